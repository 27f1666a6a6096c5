//! Has Cranelift compile one function, and owns the memory that holds it.

use std::sync::{Arc, LazyLock, Mutex};

use cranelift_codegen::ir::{AbiParam, types::I64};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;

use super::statements::{Lowered, Lowering, MAX_INSTRUCTIONS};
use super::{Entry, Executable};
use crate::base::fuel::{self, price};
use crate::base::limits::Budget;
use crate::codegen::{Refusal, Stmt, Terms};

fn forbidden() -> Refusal {
    Executable::unavailable("this system does not let programs make machine code")
}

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

struct Memory {
    module: Mutex<Option<JITModule>>,
    /// The code holds their addresses.
    _tables: Vec<Arc<[i64]>>,
}

impl Drop for Memory {
    fn drop(&mut self) {
        if let Some(module) = self.module.get_mut().ok().and_then(Option::take) {
            // SAFETY: the only pointer into the module is `Executable::entry`, which goes with `self`.
            unsafe { module.free_memory() };
        }
    }
}

pub fn compile(budget: &Budget, terms: &Terms, code: &[Stmt]) -> Result<Executable, Refusal> {
    let target = TARGET.clone().ok_or_else(|| Executable::unavailable("there is no compiler for this processor"))?;
    let mut context = cranelift_codegen::Context::new();
    let signature = &mut context.func.signature;
    signature.call_conv = target.default_call_conv();
    signature.params = vec![AbiParam::new(I64); 4];
    signature.returns = vec![AbiParam::new(I64)];

    let mut scratch = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    // The other half is for what the process holds besides its tables.
    let (room, mut working_memory) = (budget.spare_memory() / 2, budget.claim());
    let Lowered { callees, buffers, bytes } = Lowering::function(&mut builder, terms, code, room);
    let instructions = builder.func.dfg.num_insts();
    if instructions > MAX_INSTRUCTIONS {
        return Err("the code would be too long");
    }
    if bytes > room || working_memory.set(bytes).is_err() {
        return Err("compiling would pass the memory limit");
    }
    builder.seal_all_blocks();
    fuel::burn(instructions as u64 * price::INSTRUCTION);
    builder.finalize(target.frontend_config());

    // The default provider of memory returns the system's refusals, where the arena panics.
    let mut module = JITModule::new(JITBuilder::with_isa(target, cranelift_module::default_libcall_names()));
    let address = module.declare_anonymous_function(&context.func.signature).ok().and_then(|function| {
        let defined = module.define_function(function, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        defined.ok()?;
        // This is where a system that forbids executable memory says so.
        module.finalize_definitions().map_err(|_| forbidden()).ok()?;
        Some(module.get_finalized_function(function))
    });
    let memory = Memory { module: Mutex::new(Some(module)), _tables: terms.tables.clone() };
    // SAFETY: the function was defined with four word-sized arguments and a word-sized result, in
    // the platform's C calling convention.
    let entry = unsafe {
        std::mem::transmute::<*const u8, Entry>(
            address.ok_or_else(|| Executable::missed().unwrap_or("the compiler failed"))?,
        )
    };
    Ok(Executable { entry, instructions, callees, buffers, _memory: Box::new(memory) })
}
