//! A compiled program, and the choice of the back end that runs it.
//!
//! Bytecode is quick to make and machine code is quick to run. So a program starts on the VM, and
//! moves to machine code once its steps there have cost as much as compiling does. A run cannot
//! change back ends midway, so a program whose loops allow one run that long starts as machine
//! code, unless it only lists one position's moves. No clock takes part, and both back ends give the
//! same results and burn the same fuel.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::native::{self, MachineCode};
use super::runtime::Callbacks;
use super::vm::Bytecode;
use super::{Buffer, Callee, Refusal, Stmt, Stopped, Terms, any_statement, scratch};
use crate::base::fuel::{self, price};
use crate::base::limits::{Backend, Budget, MemoryClaim};
use crate::interp::{Interpreter, NoQuestions, Oracle};

/// The time that Cranelift takes, in steps of the VM: once, and for each instruction of bytecode.
const COMPILING_STEPS: u64 = 80_000;
const STEPS_PER_INSTRUCTION: u64 = 3_000;

/// About how many of Cranelift's instructions do the work of one of the VM's.
const NATIVE_PER_INSTRUCTION: usize = 4;

/// About what a copy of a program takes, for each of its terms and instructions.
const SOURCE_BYTES: usize = 160;

pub struct Executable {
    /// About its size in Cranelift's instructions, whichever back end runs it.
    pub instructions: usize,
    bytecode: Bytecode,
    /// Runs in the place of the bytecode once it is there.
    machine_code: OnceLock<MachineCode>,
    /// The steps left on the VM before machine code is made; 0 if none is to be made.
    countdown: AtomicU64,
    source: Mutex<Option<Source>>,
    /// The constant lists, if the code uses the scratch memory.
    constants: Option<Arc<Vec<i64>>>,
}

/// What machine code is made from.
struct Source {
    terms: Terms,
    code: Vec<Stmt>,
    _memory: MemoryClaim,
}

impl Executable {
    /// The code must have no `Move` or `End` left, and return no negative number.
    pub fn compile(budget: &Budget, terms: &Terms, code: &[Stmt]) -> Result<Executable, Refusal> {
        Executable::new(budget, terms, code, true)
    }

    /// For code that works on one position. The bounds on its loops are loose, and even a long run on the VM takes
    /// less than the interpreter has been taking.
    pub fn for_one_position(budget: &Budget, terms: &Terms, code: &[Stmt]) -> Result<Executable, Refusal> {
        Executable::new(budget, terms, code, false)
    }

    fn new(budget: &Budget, terms: &Terms, code: &[Stmt], may_run_long: bool) -> Result<Executable, Refusal> {
        // The ends and the moves share their terms, and only one of them may need the functions.
        let is_call = &mut |statement: &Stmt| matches!(statement, Stmt::Invoke(_, Callee::Function(_), _));
        let mut terms = Cow::Borrowed(terms);
        if !terms.functions.is_empty() && !any_statement(code, is_call) {
            terms.to_mut().functions.clear();
        }
        let terms = &*terms;
        let bytecode = Bytecode::compile(budget, terms, code)?;
        let instructions = NATIVE_PER_INSTRUCTION * bytecode.size();
        // Machine code is paid for now, whether or not it is ever made, so that the fuel that a job
        // burns does not depend on the back end.
        fuel::burn(instructions as u64 * price::INSTRUCTION);
        let break_even = COMPILING_STEPS + STEPS_PER_INSTRUCTION * bytecode.size() as u64;
        let (mut machine_code, mut source) = (None, None);
        if cfg!(feature = "jit") && budget.backend != Backend::Portable {
            if budget.backend == Backend::Cheapest && (!may_run_long || bytecode.most_steps < break_even) {
                let mut memory = budget.claim();
                let fits = memory.set(SOURCE_BYTES * (terms.count() + bytecode.size())).is_ok();
                source = fits.then(|| Source { terms: terms.clone(), code: code.to_vec(), _memory: memory });
            } else {
                machine_code = native::compile(budget, terms, code);
            }
        }
        let uses_scratch = any_statement(code, &mut |statement| {
            matches!(
                statement,
                Stmt::Invoke(..) | Stmt::Load(_, scratch::BUFFER, ..) | Stmt::Store(_, scratch::BUFFER, ..)
            )
        });
        Ok(Executable {
            constants: uses_scratch.then(|| terms.constants.clone()),
            instructions,
            bytecode,
            machine_code: machine_code.map_or_else(OnceLock::new, OnceLock::from),
            countdown: AtomicU64::new(if source.is_some() { break_even } else { 0 }),
            source: Mutex::new(source),
        })
    }

    #[cfg(test)]
    pub fn is_machine_code(&self) -> bool {
        self.machine_code.get().is_some()
    }

    /// Gives 0 where the code runs to its end. `interp` works out what the code leaves to it.
    #[inline]
    pub fn run(&self, interp: &mut Interpreter<'_>, buffers: &mut [Buffer<'_>]) -> Result<i64, Stopped> {
        self.run_asking(interp, &mut NoQuestions, buffers)
    }

    #[inline]
    pub fn run_asking(
        &self,
        interp: &mut Interpreter<'_>,
        oracle: &mut dyn Oracle,
        buffers: &mut [Buffer<'_>],
    ) -> Result<i64, Stopped> {
        let result = match &self.constants {
            None => self.run_either(interp.budget, &mut Callbacks::new(interp, oracle, Buffer::EMPTY), buffers),
            Some(constants) => scratch::with(constants, |memory| {
                let (mut all, memory) = ([Buffer::EMPTY; scratch::BUFFER + 1], Buffer::from(memory));
                all.iter_mut().zip(buffers).for_each(|(place, buffer)| *place = buffer.alias());
                all[scratch::BUFFER] = memory.alias();
                self.run_either(interp.budget, &mut Callbacks::new(interp, oracle, memory), &mut all)
            }),
        };
        match result {
            0.. => Ok(result),
            -1 => Err(Stopped::Check),
            -2 => Err(Stopped::Full),
            _ => Err(Stopped::Signal),
        }
    }

    #[inline]
    fn run_either(&self, budget: &Budget, callbacks: &mut Callbacks<'_, '_>, buffers: &mut [Buffer<'_>]) -> i64 {
        // A program can outlive the budget that it was compiled under.
        match self.machine_code.get().filter(|_| budget.backend != Backend::Portable) {
            Some(code) => code.run(callbacks, budget, buffers),
            None => self.run_bytecode(budget, callbacks, buffers),
        }
    }

    #[inline(never)]
    fn run_bytecode(&self, budget: &Budget, callbacks: &mut Callbacks<'_, '_>, buffers: &mut [Buffer<'_>]) -> i64 {
        let (result, steps) = self.bytecode.run(callbacks, budget, buffers);
        let count_down = |left: u64| (left > 0).then(|| left.saturating_sub(steps));
        // Only one thread brings the count to 0. The others stay on the VM while it compiles.
        if self.countdown.fetch_update(Relaxed, Relaxed, count_down).is_ok_and(|left| left <= steps)
            && let Some(source) = self.source.lock().ok().and_then(|mut source| source.take())
            && let Some(code) = native::compile(budget, &source.terms, &source.code)
        {
            self.machine_code.get_or_init(|| code);
        }
        result
    }
}
