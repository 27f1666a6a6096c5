//! Machine code for a program, and the boundary at which Rust calls it.
//!
//! The code touches only the buffers that it is given, and tests every place against their
//! lengths, so a mistake in an engine cannot corrupt memory.

#[cfg(feature = "jit")]
mod division;
#[cfg(feature = "jit")]
mod fuel;
#[cfg(feature = "jit")]
mod hoist;
#[cfg(feature = "jit")]
mod module;
#[cfg(feature = "jit")]
mod statements;
#[cfg(feature = "jit")]
mod values;

use std::marker::PhantomData;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU8;

use super::{Callee, Refusal, Stmt, Terms, cells};
use crate::base::diagnostic::Span;
use crate::base::limits::Budget;
use crate::interp::{Interpreter, NoQuestions, Oracle, Overrides, Value, builtins, numbers};
use crate::lang::rules::BinaryOp;

/// Why compiled code did not return a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    /// A `Check` failed.
    Check = -1,
    /// A place was outside its buffer.
    Full = -2,
    /// The stop signal was raised, or the fuel ran out.
    Signal = -3,
}

/// Memory lent to compiled code.
#[repr(C)]
pub struct Buffer<'a> {
    start: *mut u8,
    bytes: usize,
    lent: PhantomData<&'a mut [u8]>,
}

/// Only types for which every bit pattern is a value.
macro_rules! buffers {
    ($($item:ty),*) => {$(
        impl<'a> From<&'a mut [$item]> for Buffer<'a> {
            fn from(items: &'a mut [$item]) -> Buffer<'a> {
                Buffer { bytes: size_of_val(items), start: items.as_mut_ptr().cast(), lent: PhantomData }
            }
        }
    )*};
}

buffers!(u8, u32, i64, u64);

/// What compiled code passes back when it calls the interpreter.
struct Host<'a, 'r> {
    interp: &'a mut Interpreter<'r>,
    oracle: &'a mut dyn Oracle,
    /// Room for a question's overrides.
    asked: Overrides,
    callees: &'a [(Callee, usize)],
    /// The last list that was made, since its items are asked for one by one.
    list: Option<(&'a Callee, Vec<i64>, Value)>,
}

/// What tells compiled code when to stop.
#[repr(C)]
struct Gauge<'a> {
    /// The code takes its work off this, and stops soon after it turns negative.
    fuel: i64,
    signal: &'a AtomicU8,
}

type Interpret = extern "C" fn(&mut Host<'_, '_>, usize, *const i64) -> i64;
type Entry = unsafe extern "C" fn(*const Buffer<'_>, &mut Gauge<'_>, &mut Host<'_, '_>, Interpret) -> i64;

static UNAVAILABLE: OnceLock<Refusal> = OnceLock::new();

pub struct Executable {
    entry: Entry,
    /// How many of Cranelift's instructions it was made from.
    pub instructions: usize,
    /// With the number of arguments that the code passes to each.
    callees: Vec<(Callee, usize)>,
    /// How many buffers the code uses.
    buffers: usize,
    /// Keeps the code and its tables alive.
    _memory: Box<dyn Send + Sync>,
}

impl Executable {
    /// The code must have no `Move` or `End` left, and return no negative number.
    pub fn compile(budget: &Budget, terms: &Terms, code: &[Stmt]) -> Result<Executable, Refusal> {
        if let Some(reason) = Executable::missed() {
            return Err(reason);
        }
        #[cfg(feature = "jit")]
        return module::compile(budget, terms, code);
        #[cfg(not(feature = "jit"))]
        return Err((budget, terms, code, Executable::unavailable("this build has no compiler")).3);
    }

    fn unavailable(reason: Refusal) -> Refusal {
        UNAVAILABLE.get_or_init(|| reason)
    }

    /// Why no code can be compiled here, once some has been wanted.
    pub fn missed() -> Option<Refusal> {
        UNAVAILABLE.get().copied()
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
        assert!(buffers.len() >= self.buffers);
        let fuel = crate::base::fuel::left().min(i64::MAX as u64) as i64;
        let mut gauge = Gauge { fuel, signal: interp.budget.signal() };
        let mut host = Host { interp, oracle, asked: Vec::new(), callees: &self.callees, list: None };
        // SAFETY: `entry` was compiled with this signature and lives as long as `self`. It reads
        // the first `self.buffers` descriptors and stays within the memory that they lend.
        let result = unsafe { (self.entry)(buffers.as_ptr(), &mut gauge, &mut host, interpret) };
        crate::base::fuel::burn(fuel.abs_diff(gauge.fuel));
        match result {
            value @ 0.. => Ok(value),
            -1 => Err(Stopped::Check),
            -2 => Err(Stopped::Full),
            _ => Err(Stopped::Signal),
        }
    }
}

extern "C" fn interpret(host: &mut Host<'_, '_>, index: usize, args: *const i64) -> i64 {
    let (callee, count) = &host.callees[index];
    // SAFETY: compiled code has just written this callee's arguments to an aligned stack slot.
    let args = unsafe { std::slice::from_raw_parts(args, *count) };
    host.value(callee, args).map_or(i64::MIN, |value| value.int())
}

impl<'a> Host<'a, '_> {
    fn value(&mut self, callee: &'a Callee, args: &[i64]) -> Option<Value> {
        let span = Span::default();
        match callee {
            Callee::Builtin(function) => {
                let values = [Value::Int(args[0]), Value::Int(args[args.len() - 1])];
                builtins::apply(*function, &values[..args.len()], span, self.interp.budget).ok()
            }
            Callee::Power => numbers::arithmetic(BinaryOp::Power, args[0], args[1], span).ok().map(Value::Int),
            Callee::Def(def, truths) => {
                let typed =
                    |(arg, is_truth): (&i64, &bool)| if *is_truth { Value::Bool(*arg != 0) } else { Value::Int(*arg) };
                self.interp.call_with(*def, args.iter().zip(truths).map(typed)).ok()
            }
            Callee::Ask(question, targets) => {
                let (rules, row) = (self.interp.rules, &mut args.iter().copied());
                self.asked.clear();
                self.asked.extend(targets.iter().map(|target| (*target, cells::take(rules.target_type(*target), row))));
                self.oracle.answer(*question, &self.asked).ok()
            }
            Callee::Length(list) => i64::try_from(self.list(list, args)?.len()).ok().map(Value::Int),
            Callee::Item(list) => {
                let (place, args) = args.split_last()?;
                self.list(list, args)?.get(*place as u64)
            }
        }
    }

    fn list(&mut self, callee: &'a Callee, args: &[i64]) -> Option<&Value> {
        if !self.list.as_ref().is_some_and(|(last, last_args, _)| *last == callee && last_args == args) {
            self.list = Some((callee, args.to_vec(), self.value(callee, args)?));
        }
        self.list.as_ref().map(|(_, _, list)| list)
    }
}
