//! Specializes calls of defs, and leaves to the interpreter what does not depend on the position.

use super::partial::PartialValue;
use super::{Flow, Specializer, Stop, TOO_LONG};
use crate::codegen::{Bounds, Callee, Sort, Stmt, Term, any_statement};
use crate::interp::Value;
use crate::ir::Comprehension;

const MAX_INLINED_DEPTH: usize = 64;

/// An argument with at most this many values may be taken value by value.
const MAX_CASES: u64 = 16;

/// The most entries in the table of a def, and in that of one which calls itself.
const MAX_TABULATED: u64 = 1 << 12;
const MAX_TABULATED_RECURSIVE: u64 = 1 << 14;

/// A def that takes no more steps than this, and needs no loop, is better inlined than looked up.
const CHEAP_STEPS: usize = 40;

/// The interpreter's steps for a call that only shows the sort of a def's value.
const MAX_SAMPLE_WORK: u64 = 1 << 21;

impl Specializer<'_, '_> {
    pub(super) fn call(&mut self, index: usize, args: Vec<PartialValue>) -> Flow<PartialValue> {
        let def = &self.interp.rules.defs[index];
        if def.recursive && def.reads.asks {
            return Err(Stop::Refused("a def that asks questions calls itself"));
        }
        let is_pure = !def.reads.position() && !def.reads.asks;
        if is_pure && let Some(values) = self.values(&args) {
            let result = self.interp.call_with(index, values);
            return self.computed(result);
        }
        let cases = self.cases(&args).filter(|_| is_pure).unwrap_or(u64::MAX);
        if def.is_permutation {
            return if cases <= MAX_CASES { self.by_cases(index, args) } else { self.permutation(index, args) };
        }
        if def.recursive {
            let table = (cases <= MAX_TABULATED_RECURSIVE).then(|| self.tabulated(index, &args)).flatten();
            let remembered = table.or_else(|| is_pure.then(|| self.call_interpreter(index, &args)).flatten());
            return remembered.unwrap_or_else(|| self.call_recursive(index, args));
        }
        if cases <= MAX_TABULATED {
            let cheap = self.trial(CHEAP_STEPS, |this| {
                let start = this.code.len();
                let value = this.inline(index, args.clone())?;
                let is_slow = &mut |it: &Stmt| matches!(it, Stmt::Loop(_) | Stmt::Call(..) | Stmt::Invoke(..));
                if any_statement(&this.code[start..], is_slow) { Err(TOO_LONG) } else { Ok(value) }
            });
            if let Some(value) =
                if let Err(Stop::Refused(_)) = cheap { self.tabulated(index, &args) } else { Some(cheap) }
            {
                return value;
            }
        }
        self.inline(index, args)
    }

    pub(super) fn inline(&mut self, index: usize, mut args: Vec<PartialValue>) -> Flow<PartialValue> {
        if self.call_depth == MAX_INLINED_DEPTH {
            return Err(Stop::Refused("defs call one another too deeply"));
        }
        let body = &self.game.defs[index];
        args.resize(body.slots.max(args.len()), PartialValue::Unset);
        let outer = std::mem::replace(&mut self.store.locals, args);
        self.call_depth += 1;
        let value = self.eval(&body.expr);
        self.call_depth -= 1;
        self.store.locals = outer;
        value
    }

    /// Lists the images, and has the interpreter see that they are a permutation.
    fn permutation(&mut self, index: usize, args: Vec<PartialValue>) -> Flow<PartialValue> {
        let images = self.inline(index, args)?;
        self.builtin(crate::lang::rules::Builtin::Inverse, std::slice::from_ref(&images)).map(|_| images)
    }

    /// Calls a def for each value that its first unknown argument can have.
    fn by_cases(&mut self, index: usize, args: Vec<PartialValue>) -> Flow<PartialValue> {
        let unknown = args.iter().find(|arg| self.value(arg).is_none()).and_then(|arg| arg.term().ok());
        let term = unknown.ok_or(TOO_LONG)?;
        let least = self.terms.terms.is(term, self.terms.terms.bounds(term).low as i64);
        self.step()?;
        self.branch(least, |this, _| this.call(index, args.clone()))
    }

    /// Leaves a recursive def of numbers to the interpreter, which remembers its results.
    fn call_interpreter(&mut self, index: usize, args: &[PartialValue]) -> Option<Flow<PartialValue>> {
        let terms: Vec<Term> = args.iter().map(|arg| arg.term().ok()).collect::<Option<_>>()?;
        let truths: Vec<bool> = args.iter().map(|arg| matches!(arg, PartialValue::Bool(_))).collect();
        // The checked rules do not keep a def's type, so a few calls show it.
        let mut sort = Sort::Nothing;
        for attempt in [1, 2, 3, 0] {
            let values = terms.iter().zip(&truths).map(|(term, is_truth)| {
                let bounds = self.terms.bounds(*term);
                let number = attempt.clamp(bounds.low, bounds.high) as i64;
                if *is_truth { Value::Bool(number != 0) } else { Value::Int(number) }
            });
            let values: Vec<Value> = values.collect();
            let (sample, _) = self.interp.with_fuel(MAX_SAMPLE_WORK, |interp| interp.call_with(index, values));
            sort = sample.ok().and_then(|value| sort.join(&Sort::of(&value)?)).unwrap_or(sort);
            if is_complete(&sort) {
                break;
            }
        }
        let (callee, sort) = (Callee::Def(index, truths), is_complete(&sort).then(|| sort.unbounded())?);
        Some(match sort {
            Sort::Int(_) => self.interpreted(callee, terms, Bounds::VALUE).map(PartialValue::Int),
            Sort::Bool => self.interpreted_truth(callee, terms),
            _ => self.interpreted_on_lists(callee, args, sort),
        })
    }

    /// The value of a loop that reads only what is known beforehand.
    pub(super) fn beforehand(&mut self, cases: &Comprehension) -> Option<Flow<PartialValue>> {
        let constant = cases.constant.as_ref().filter(|_| self.runs_ahead)?;
        let known: Vec<Value> =
            constant.free.iter().map(|slot| self.value(&self.store.locals[*slot])).collect::<Option<_>>()?;
        let result = self.interp.in_frame(self.store.locals.len(), |interp| {
            constant.free.iter().zip(known).for_each(|(slot, value)| *interp.local(*slot) = value);
            interp.eval(&constant.written)
        });
        Some(self.computed(result))
    }
}

/// Whether the sort says what its innermost lists hold.
fn is_complete(mut sort: &Sort) -> bool {
    while let Sort::List(_, items) = sort {
        sort = items;
    }
    *sort != Sort::Nothing
}
