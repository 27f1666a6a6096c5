//! Has Cranelift compile one function, and owns the memory that holds it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};

use cranelift_codegen::ir::{AbiParam, types::I64};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;

use super::statements::{Lowered, Lowering, MAX_INSTRUCTIONS};
use super::{Entry, MachineCode};
use crate::base::limits::Budget;
use crate::codegen::{Stmt, Terms};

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
    let mut context = cranelift_codegen::Context::new();
    let signature = &mut context.func.signature;
    signature.call_conv = target.default_call_conv();
    signature.params = vec![AbiParam::new(I64); 4];
    signature.returns = vec![AbiParam::new(I64)];

    let mut scratch = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    // Half of the spare memory is left for what the process holds besides its tables.
    let (room, mut working_memory) = (budget.spare_memory() / 2, budget.claim());
    let Lowered { callees, buffers, bytes } = Lowering::function(&mut builder, terms, code, room);
    if builder.func.dfg.num_insts() > MAX_INSTRUCTIONS || bytes > room || working_memory.set(bytes).is_err() {
        return None;
    }
    builder.seal_all_blocks();
    builder.finalize(target.frontend_config());

    // The default provider of memory returns the system's refusals, where the arena panics.
    let mut module = JITModule::new(JITBuilder::with_isa(target, cranelift_module::default_libcall_names()));
    let address = module.declare_anonymous_function(&context.func.signature).ok().and_then(|function| {
        let defined = module.define_function(function, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        defined.ok()?;
        // This is where a system that forbids executable memory says so.
        module.finalize_definitions().inspect_err(|_| FORBIDDEN.store(true, Relaxed)).ok()?;
        Some(module.get_finalized_function(function))
    });
    let memory = Memory { module: Mutex::new(Some(module)), _tables: terms.tables.clone() };
    // SAFETY: the function was defined with four word-sized arguments and a word-sized result, in
    // the platform's C calling convention.
    let entry = unsafe { std::mem::transmute::<*const u8, Entry>(address?) };
    Some(MachineCode { entry, callees, buffers, _memory: memory })
}
