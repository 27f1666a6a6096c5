//! Specializes calls of defs, and leaves to the interpreter what does not depend on the position.

use rustc_hash::FxHashSet;

use super::lists::is_table;
use super::partial::PartialValue;
use super::{Flow, Specializer, Stop};
use crate::codegen::{Bounds, Callee, Term};
use crate::interp::Value;
use crate::lang::rules::{Clause, Expr, ExprKind, Pattern, Reads, Slot};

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
        args.resize(def.body.slots.max(def.arity), PartialValue::Unset);
        let outer = std::mem::replace(&mut self.scene.locals, args);
        self.call_depth += 1;
        let value = self.eval(&def.body.expr);
        self.call_depth -= 1;
        self.scene.locals = outer;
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

    /// The value of an expression that reads only what is known beforehand.
    pub(super) fn beforehand(&mut self, expr: &Expr) -> Option<Flow<PartialValue>> {
        fn slots(pattern: &Pattern, bound: &mut FxHashSet<Slot>) {
            match pattern {
                Pattern::Slot(slot) => bound.extend([*slot]),
                Pattern::List(parts, _) => parts.iter().for_each(|part| slots(part, bound)),
            }
        }
        if !self.runs_ahead || Reads::of(expr, &self.interp.rules.defs).position() {
            return None;
        }
        let (mut bound, mut read, mut holds) = (FxHashSet::default(), Vec::new(), false);
        expr.walk(&mut |inner| match &inner.kind {
            ExprKind::Held(_) => holds = true,
            ExprKind::Local(slot) => read.push(*slot),
            ExprKind::Let(pattern, ..) => slots(pattern, &mut bound),
            ExprKind::Comprehension(_, clauses) => clauses.iter().for_each(|clause| {
                if let Clause::Bind(pattern, _) = clause {
                    slots(pattern, &mut bound);
                }
            }),
            _ => {}
        });
        let free = read.into_iter().filter(|slot| !bound.contains(slot));
        let known: Option<Vec<(Slot, Value)>> =
            free.map(|slot| Some((slot, self.value(&self.scene.locals[slot])?))).collect();
        let known = known.filter(|_| !holds)?;
        let result = self.interp.in_frame(self.scene.locals.len(), |interp| {
            known.into_iter().for_each(|(slot, value)| *interp.local(slot) = value);
            interp.eval(expr)
        });
        Some(self.computed(result))
    }
}
