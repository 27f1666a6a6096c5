//! Machine code for a program, and the boundary at which Rust calls it.
//!
//! The code touches only the buffers that it is given, and tests every place against their
//! lengths, so a mistake in an engine cannot corrupt memory.

mod division;
mod fuel;
mod hoist;
mod module;
mod statements;
mod values;

use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::AtomicU8;

use super::runtime::Callbacks;
use super::{Buffer, Callee};
use crate::base::limits::Budget;
pub use module::compile;

type Interpret = extern "C" fn(&mut Boundary<'_, '_, '_>, usize, *const i64) -> i64;
type Entry = unsafe extern "C" fn(*const Buffer<'_>, &Gauge<'_>, &mut Boundary<'_, '_, '_>, Interpret) -> i64;

/// The stack that is left for a call back to the interpreter, which gets more by itself.
const CALLBACK_STACK: usize = 1 << 17;

pub struct MachineCode {
    entry: Entry,
    /// With the number of arguments that the code passes to each.
    callees: Vec<(Callee, usize)>,
    /// How many buffers the code uses.
    buffers: usize,
    /// The most bytes of stack that it needs, if it has functions.
    stack: Option<usize>,
    /// Keeps the code and its tables alive.
    _memory: module::Memory,
}

/// What tells machine code when to stop.
#[repr(C)]
struct Gauge<'a> {
    /// The code takes its work off this, and stops soon after it turns negative.
    fuel: Cell<i64>,
    signal: &'a AtomicU8,
}

/// What machine code passes back when it calls the interpreter.
struct Boundary<'a, 'r, 'g> {
    callbacks: &'g mut Callbacks<'a, 'r>,
    callees: &'g [(Callee, usize)],
    /// `Gauge::fuel`, which the callbacks' work comes off too, and how much of it that has been.
    fuel: &'g Cell<i64>,
    called_back: i64,
    /// A panic cannot unwind through machine code, so it waits here until the code has returned.
    panic: Option<Box<dyn Any + Send>>,
}

impl MachineCode {
    #[inline]
    pub fn run(&self, callbacks: &mut Callbacks<'_, '_>, budget: &Budget, buffers: &mut [Buffer<'_>]) -> i64 {
        assert!(buffers.len() >= self.buffers);
        let fuel = crate::base::fuel::left().min(i64::MAX as u64) as i64;
        let gauge = Gauge { fuel: fuel.into(), signal: budget.signal() };
        let mut boundary =
            Boundary { callbacks, callees: &self.callees, fuel: &gauge.fuel, called_back: 0, panic: None };
        // SAFETY: `entry` was compiled with this signature and lives as long as `self`. It reads
        // the first `self.buffers` descriptors and stays within the memory that they lend.
        let mut enter = || unsafe { (self.entry)(buffers.as_ptr(), &gauge, &mut boundary, interpret) };
        let result = match self.stack {
            Some(bytes) => crate::base::host::with_stack(bytes + CALLBACK_STACK, 2 * (bytes + CALLBACK_STACK), enter),
            None => enter(),
        };
        crate::base::fuel::burn((fuel - boundary.called_back).abs_diff(gauge.fuel.get()));
        if let Some(panic) = boundary.panic {
            resume_unwind(panic);
        }
        result
    }
}

/// After a panic no callee has a value, so the interpreter is not entered again.
extern "C" fn interpret(boundary: &mut Boundary<'_, '_, '_>, index: usize, args: *const i64) -> i64 {
    if boundary.panic.is_some() {
        return Callbacks::NO_VALUE;
    }
    let call = AssertUnwindSafe(|| {
        let (callee, count) = &boundary.callees[index];
        // SAFETY: machine code has just written this callee's arguments to an aligned stack slot.
        let args = unsafe { std::slice::from_raw_parts(args, *count) };
        let before = crate::base::fuel::left();
        let value = boundary.callbacks.call(callee, args);
        let burnt = before.saturating_sub(crate::base::fuel::left()).min(1 << 40) as i64;
        boundary.fuel.set(boundary.fuel.get() - burnt);
        boundary.called_back += burnt;
        value
    });
    catch_unwind(call).unwrap_or_else(|panic| {
        boundary.panic = Some(panic);
        Callbacks::NO_VALUE
    })
}
