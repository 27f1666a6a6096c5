//! Has Cranelift compile a program and its functions, and owns the memory that holds them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};

use cranelift_codegen::ir::{AbiParam, FuncRef, Signature, types::I64};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module};

use super::statements::{Lowering, MAX_INSTRUCTIONS, Used};
use super::{Entry, MachineCode};
use crate::base::limits::Budget;
use crate::codegen::{Function, Stmt, Term, Terms};

/// The system has refused to make memory executable.
static FORBIDDEN: AtomicBool = AtomicBool::new(false);

static TARGET: LazyLock<Option<OwnedTargetIsa>> = LazyLock::new(|| {
    let mut flags = settings::builder();
    let verify = if cfg!(debug_assertions) { "true" } else { "false" };
    for (name, value) in [
        ("opt_level", "speed"),
        ("enable_verifier", verify),
        ("unwind_info", "false"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ] {
        flags.set(name, value).ok()?;
    }
    let target = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
    (target.pointer_type() == I64).then_some(target)
});

pub struct Memory {
    module: Mutex<Option<JITModule>>,
    /// The tables must outlive the code, which holds their addresses.
    _tables: Vec<Arc<[i64]>>,
}

impl Drop for Memory {
    fn drop(&mut self) {
        if let Some(module) = self.module.get_mut().ok().and_then(Option::take) {
            // SAFETY: the only pointer into the module is `MachineCode::entry`, which goes with `self`.
            unsafe { module.free_memory() };
        }
    }
}

/// Gives `None` if the processor, the system, the memory limit or the code's length does not allow it.
pub fn compile(budget: &Budget, terms: &Terms, code: &[Stmt]) -> Option<MachineCode> {
    let target = TARGET.clone().filter(|_| !FORBIDDEN.load(Relaxed))?;
    // The default provider of memory returns the system's refusals, where the arena panics.
    let module = JITModule::new(JITBuilder::with_isa(target, cranelift_module::default_libcall_names()));
    let mut memory = Memory { module: Mutex::new(Some(module)), _tables: terms.tables.clone() };
    let module = memory.module.get_mut().ok()?.as_mut()?;
    let functions = terms.functions.iter().map(|function| (&function.parameters[..], &function.code[..]));
    let sources: Vec<Source<'_>> = functions.chain([(&[][..], code)]).collect();
    let declare = |source: &Source<'_>| module.declare_anonymous_function(&signature(module, source)).ok();
    let ids: Vec<FuncId> = sources.iter().map(declare).collect::<Option<_>>()?;
    let (mut used, mut frames) = (Used::default(), Vec::new());
    for (place, source) in sources.into_iter().enumerate() {
        frames.push(define(module, budget, terms, source, (&ids, place), &mut used)?);
    }
    // This is where a system that forbids executable memory says so.
    module.finalize_definitions().inspect_err(|_| FORBIDDEN.store(true, Relaxed)).ok()?;
    let address = module.get_finalized_function(*ids.last()?);
    // SAFETY: the last function was defined with four word-sized arguments and a word-sized result, in
    // the platform's C calling convention.
    let entry = unsafe { std::mem::transmute::<*const u8, Entry>(address) };
    let own = frames.pop()?;
    let stack = frames.into_iter().max().map(|frame| own + (Function::MAX_DEPTH as usize + 1) * frame);
    Some(MachineCode { entry, callees: used.callees, buffers: used.buffers, stack, _memory: memory })
}

/// A function's parameters, and its code.
type Source<'a> = (&'a [Term], &'a [Stmt]);

/// The four arguments of the program come first, in every function.
fn signature(module: &JITModule, (parameters, _): &Source<'_>) -> Signature {
    let (params, returns) = (vec![AbiParam::new(I64); 4 + parameters.len()], vec![AbiParam::new(I64)]);
    Signature { params, returns, ..module.make_signature() }
}

/// Compiles the function `ids[place]`, and gives the most bytes that a call of it puts on the stack.
fn define(
    module: &mut JITModule,
    budget: &Budget,
    terms: &Terms,
    source: Source<'_>,
    (ids, place): (&[FuncId], usize),
    used: &mut Used,
) -> Option<usize> {
    let mut context = cranelift_codegen::Context::new();
    context.func.signature = signature(module, &source);
    let callable = ids[..terms.functions.len()].iter();
    let functions: Vec<FuncRef> = callable.map(|id| module.declare_func_in_func(*id, &mut context.func)).collect();
    let mut scratch = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    // Half of the spare memory is left for what the process holds besides its tables.
    let (room, mut working_memory) = (budget.spare_memory() / 2, budget.claim());
    let bytes = Lowering::function(&mut builder, terms, source, (&functions, used), room);
    if builder.func.dfg.num_insts() > MAX_INSTRUCTIONS || bytes > room || working_memory.set(bytes).is_err() {
        return None;
    }
    builder.seal_all_blocks();
    builder.finalize(module.target_config());
    let defined = module.define_function(ids[place], &mut context);
    debug_assert!(defined.is_ok(), "{defined:?}");
    defined.ok()?;
    let frame = context.compiled_code()?.buffer.frame_layout()?.frame_to_fp_offset;
    Some(frame as usize + 8 * source.0.len() + 64)
}
