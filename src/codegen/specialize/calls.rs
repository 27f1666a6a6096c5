//! Specializes calls of defs, and leaves to the interpreter what does not depend on the position.

use super::lists::is_table;
use super::partial::PartialValue;
use super::{Flow, Specializer, Stop};
use crate::codegen::{Bounds, Callee, Term};
use crate::interp::Value;
use crate::ir::Comprehension;

const MAX_INLINED_DEPTH: usize = 64;

/// An argument with at most this many values may be taken value by value.
const MAX_CASES: u64 = 16;
const MAX_TABULATED: u64 = 1 << 14;

impl Specializer<'_, '_> {
    pub(super) fn call(&mut self, index: usize, mut args: Vec<PartialValue>) -> Flow<PartialValue> {
        let def = &self.interp.rules.defs[index];
        if def.recursive && def.reads.asks {
            return Err(Stop::Refused("a def that asks questions calls itself"));
        }
        if !def.reads.position() && !def.reads.asks {
            if let Some(values) = self.values(&args) {
                let result = self.interp.call_with(index, values);
                return self.computed(result);
            }
            if def.is_permutation {
                return self.by_cases(index, args);
            }
            if def.recursive && args.iter().all(|arg| arg.term().is_ok()) {
                return self.call_interpreter(index, &args);
            }
        }
        if def.is_permutation {
            return Err(Stop::Refused("a permutation depends on the position"));
        }
        if self.call_depth == MAX_INLINED_DEPTH {
            return Err(Stop::Refused("a def that reads the position or a list calls itself"));
        }
        let body = &self.game.defs[index];
        args.resize(body.slots.max(def.arity), PartialValue::Unset);
        let outer = std::mem::replace(&mut self.store.locals, args);
        self.call_depth += 1;
        let value = self.eval(&body.expr);
        self.call_depth -= 1;
        self.store.locals = outer;
        value
    }

    /// Calls a def for each value that its first unknown argument can have.
    fn by_cases(&mut self, index: usize, args: Vec<PartialValue>) -> Flow<PartialValue> {
        let unknown = args.iter().find(|arg| self.value(arg).is_none()).and_then(|arg| arg.term().ok());
        let few = unknown.filter(|term| self.terms.bounds(*term).count() <= MAX_CASES);
        let term = few.ok_or(Stop::Refused("a permutation depends on the position"))?;
        let least = self.terms.terms.is(term, self.terms.terms.bounds(term).low as i64);
        self.step()?;
        self.branch(least, |this, _| this.call(index, args.clone()))
    }

    /// The numbers or truth values that a def of one number gives, if it has one for each of a few.
    fn tabulated(&mut self, index: usize, args: &[PartialValue]) -> Option<Value> {
        let [PartialValue::Int(term)] = args else { return None };
        let bounds = Some(self.terms.bounds(*term)).filter(|bounds| bounds.count() <= MAX_TABULATED)?;
        let value = |number: i128| {
            self.interp.call_with(index, [Value::Int(number as i64)]).ok().filter(|value| !value.is_list())
        };
        Some(Value::list((bounds.low..=bounds.high).map(value).collect::<Option<_>>()?)).filter(is_table)
    }

    fn call_interpreter(&mut self, index: usize, args: &[PartialValue]) -> Flow<PartialValue> {
        let terms: Vec<Term> = args.iter().map(PartialValue::term).collect::<Flow<_>>()?;
        let truths: Vec<bool> = args.iter().map(|arg| matches!(arg, PartialValue::Bool(_))).collect();
        if let Some(table) = self.tabulated(index, args) {
            let place = self.terms.terms.offset(terms[0], -(self.terms.terms.bounds(terms[0]).low as i64));
            return self.item(&PartialValue::Known(table), place);
        }
        // The checked rules do not keep a def's type, so one call shows it.
        let sample = (0..4).find_map(|attempt: i128| {
            let values = terms.iter().zip(&truths).map(|(term, is_truth)| {
                let bounds = self.terms.bounds(*term);
                let number = attempt.clamp(bounds.low, bounds.high) as i64;
                if *is_truth { Value::Bool(number != 0) } else { Value::Int(number) }
            });
            let values: Vec<Value> = values.collect();
            self.interp.call_with(index, values).ok().filter(|value| !value.is_list() || value.len() > 0)
        });
        let callee = Callee::Def(index, truths);
        match sample {
            Some(Value::Int(_)) => self.interpreted(callee, terms, Bounds::VALUE).map(PartialValue::Int),
            Some(Value::Bool(_)) => self.interpreted_truth(callee, terms),
            Some(list) if matches!(list.get(0), Some(Value::Int(_))) => self.called_list(callee, terms),
            _ => Err(Stop::Refused("a def that calls itself gives a list of lists, or no value")),
        }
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
