//! What running code is given, on either back end: its buffers, and a way to call the interpreter.

use std::marker::PhantomData;

use super::{Callee, Sort, cells, scratch};
use crate::base::diagnostic::Span;
use crate::base::fuel::{self, price};
use crate::interp::{Interpreter, Oracle, Overrides, Value, builtins, numbers};
use crate::lang::rules::BinaryOp;

/// A long loop looks at its fuel and at the stop signal each time that it has burnt more than this.
pub const FUEL_BATCH: u64 = 1 << 14;

/// Why compiled code did not return a value. Each is the negative number that the code returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    /// A `Check` failed.
    Check = -1,
    /// A place was outside its buffer.
    Full = -2,
    /// The stop signal was raised, or the fuel ran out.
    Signal = -3,
}

/// Memory lent to compiled code. Machine code reads the first two fields.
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

impl<'a> Buffer<'a> {
    pub(super) const EMPTY: Buffer<'a> = Buffer { start: std::ptr::dangling_mut(), bytes: 0, lent: PhantomData };

    /// The same memory. Neither holds a reference into it for longer than one access, on one thread.
    pub(super) fn alias(&self) -> Buffer<'a> {
        Buffer { ..*self }
    }

    /// The item at `place`, if the buffer is read as items of `BYTES` bytes and has so many.
    #[inline]
    pub(super) fn item<const BYTES: usize>(&mut self, place: i64) -> Option<&mut [u8; BYTES]> {
        // SAFETY: no other reference to these bytes is alive, and they were lent as integers, which
        // have no padding and no invalid bit pattern.
        let bytes = unsafe { std::slice::from_raw_parts_mut(self.start, self.bytes) };
        bytes.as_chunks_mut().0.get_mut(usize::try_from(place as u64).ok()?)
    }
}

/// Works out the `Call`s of one run.
pub struct Callbacks<'a, 'r> {
    interp: &'a mut Interpreter<'r>,
    oracle: &'a mut dyn Oracle,
    /// Room for a question's overrides.
    asked: Overrides,
    scratch: Buffer<'a>,
}

impl<'a, 'r> Callbacks<'a, 'r> {
    /// The result of a callee that has no value.
    pub const NO_VALUE: i64 = i64::MIN;

    #[inline]
    pub fn new(interp: &'a mut Interpreter<'r>, oracle: &'a mut dyn Oracle, scratch: Buffer<'a>) -> Callbacks<'a, 'r> {
        Callbacks { interp, oracle, asked: Vec::new(), scratch }
    }

    pub fn call(&mut self, callee: &Callee, args: &[i64]) -> i64 {
        fuel::burn(price::CALLBACK);
        self.value(callee, args).map_or(Self::NO_VALUE, |value| value.int())
    }

    fn value(&mut self, callee: &Callee, args: &[i64]) -> Option<Value> {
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
            Callee::OnLists(callee, sorts, result) => self.on_lists(callee, sorts, result, args),
            Callee::Function(_) => None,
        }
    }

    fn on_lists(&mut self, callee: &Callee, sorts: &[Sort], result: &Sort, args: &[i64]) -> Option<Value> {
        let (top, words) = (usize::try_from(args[0]).ok()?, &mut args[1..].iter().copied());
        let args = sorts.iter().map(|sort| scratch::decode(&mut self.scratch, sort, words));
        let args: Vec<Value> = args.collect::<Option<_>>()?;
        let value = match callee {
            Callee::Builtin(function) => builtins::apply(*function, &args, Span::default(), self.interp.budget).ok()?,
            Callee::Def(def, _) => self.interp.call_with(*def, args).ok()?,
            _ => return None,
        };
        result.covers(&Sort::of(&value)?).then_some(())?;
        if !value.is_list() {
            return Some(value);
        }
        let mut words = Vec::new();
        let list = scratch::encode(&value, top, &mut words)?;
        let place = top + words.len();
        (place + 2 <= scratch::END).then_some(())?;
        for (word, place) in words.into_iter().chain(list).zip(top as i64..) {
            *self.scratch.item(place)? = word.to_ne_bytes();
        }
        Some(Value::Int(place as i64))
    }
}
