//! Specializes comprehensions, and the functions that reduce a list to one value.

use super::partial::PartialValue;
use super::{Flow, Specializer, Stop};
use crate::codegen::{Bounds, LIMIT, Op, Stmt, Term};
use crate::ir::{Clause, Comprehension, Expr, Operator};
use crate::lang::rules::Builtin;

/// Gives the total of the part of a fold that belongs to one item.
type Part<'a, S> = dyn FnMut(&mut S, PartialValue) -> Flow<Term> + 'a;

impl Specializer<'_, '_> {
    pub(super) fn comprehension(&mut self, cases: &Comprehension) -> Flow<PartialValue> {
        let mut items = Vec::new();
        self.collect(&cases.item, &cases.clauses, &mut items)?;
        Ok(self.filtered(items))
    }

    /// Appends each item that the clauses can give, with the condition under which they do.
    fn collect(&mut self, item: &Expr, clauses: &[Clause], items: &mut Vec<(Term, PartialValue)>) -> Flow<()> {
        let Some((clause, rest)) = clauses.split_first() else {
            items.push((self.terms.constant(true), self.eval(item)?));
            return Ok(());
        };
        let (pattern, cases) = match clause {
            Clause::Bind(pattern, list) => {
                let list = self.eval(list)?;
                (Some(pattern), self.candidates(&list)?)
            }
            _ => (None, vec![(self.term(clause.expr())?, PartialValue::Unset)]),
        };
        for (condition, value) in cases {
            let first = items.len();
            self.when(condition, PartialValue::Unset, |this| {
                pattern.map_or(Ok(()), |pattern| this.bind(pattern, value.clone()))?;
                crate::base::deep(|| this.collect(item, rest, items)).map(|()| PartialValue::Unset)
            })?;
            // Inside the arm the condition is assumed, so joining it there would drop it.
            for (present, _) in &mut items[first..] {
                *present = self.terms.and(condition, *present);
            }
        }
        Ok(())
    }

    pub(super) fn fold_cases(&mut self, function: Builtin, cases: &Comprehension) -> Flow<PartialValue> {
        let total = self.total_of_cases(function, &cases.item, &cases.clauses)?;
        self.finish(function, total)
    }

    pub(super) fn fold_list(&mut self, function: Builtin, list: &PartialValue) -> Flow<PartialValue> {
        let total = self.total(function, list, &mut |_, item| item.term())?;
        self.finish(function, total)
    }

    fn total_of_cases(&mut self, function: Builtin, item: &Expr, clauses: &[Clause]) -> Flow<Term> {
        match clauses.split_first() {
            None if function == Builtin::Len => self.eval(item).map(|_| self.terms.constant(1)),
            None => self.term(item),
            Some((Clause::Bind(pattern, list), rest)) => {
                let list = self.eval(list)?;
                self.total(function, &list, &mut |this, value| {
                    this.bind(pattern, value)?;
                    crate::base::deep(|| this.total_of_cases(function, item, rest))
                })
            }
            Some((filter, rest)) => {
                let (condition, nothing) = (self.term(filter.expr())?, self.identity(function));
                self.extend(function, nothing, condition, &mut |this| this.total_of_cases(function, item, rest))
            }
        }
    }

    fn total(&mut self, function: Builtin, list: &PartialValue, part: &mut Part<'_, Self>) -> Flow<Term> {
        if let Some((first, last)) = self.looped(list, self.unrolled_folds)? {
            return self.total_in_loop(function, list, (first, last), part);
        }
        let mut total = self.identity(function);
        for (present, item) in self.candidates(list)? {
            total = self.extend(function, total, present, &mut |this| part(this, item.clone()))?;
        }
        Ok(total)
    }

    /// Takes `part` into `total` where `present` holds and the total is not decided yet.
    fn extend(
        &mut self,
        function: Builtin,
        total: Term,
        present: Term,
        part: &mut dyn FnMut(&mut Self) -> Flow<Term>,
    ) -> Flow<Term> {
        let nothing = self.identity(function);
        let wrap = if matches!(function, Builtin::All | Builtin::Any) { PartialValue::Bool } else { PartialValue::Int };
        let mut more = |this: &mut Self| this.when(present, wrap(nothing), |this| part(this).map(wrap));
        if matches!(function, Builtin::All | Builtin::Any) {
            let decisive = function == Builtin::Any;
            return self
                .branch(
                    total,
                    |this, truth| if truth == decisive { Ok(this.constant_truth(truth)) } else { more(this) },
                )?
                .term();
        }
        let more = more(self)?.term()?;
        self.combine(function, total, more)
    }

    fn combine(&mut self, function: Builtin, total: Term, more: Term) -> Flow<Term> {
        match function {
            Builtin::Min => Ok(self.terms.extreme(Op::Min, total, more)),
            Builtin::Max => Ok(self.terms.extreme(Op::Max, total, more)),
            Builtin::All | Builtin::Any => Ok(more),
            Builtin::Product => self.arithmetic(Operator::Multiply, total, more),
            Builtin::NimSum => self.arithmetic(Operator::Xor, total, more),
            _ => self.arithmetic(Operator::Add, total, more),
        }
    }

    /// The total of no items; for `min` and `max`, a number past every value.
    fn identity(&mut self, function: Builtin) -> Term {
        self.terms.constant(match function {
            Builtin::Min => LIMIT + 1,
            Builtin::Max => -LIMIT - 1,
            Builtin::Product | Builtin::All => 1,
            _ => 0,
        })
    }

    fn finish(&mut self, function: Builtin, total: Term) -> Flow<PartialValue> {
        self.check_within(total, Bounds::VALUE)?;
        Ok(if matches!(function, Builtin::All | Builtin::Any) {
            PartialValue::Bool(total)
        } else {
            PartialValue::Int(total)
        })
    }

    fn total_in_loop(
        &mut self,
        function: Builtin,
        list: &PartialValue,
        (first, last): (Term, Term),
        part: &mut Part<'_, Self>,
    ) -> Flow<Term> {
        let (register, done, nothing) = (self.terms.register(), self.terms.label(), self.identity(function));
        let rounds = Bounds::new(0, self.terms.gap(last, first).high).count();
        let variable = self.counter(first, last);
        let mut bounds = self.terms.bounds(nothing);
        self.nesting += 1;
        let body = self.scoped(|this| {
            let inside = this.between(first, variable, last);
            this.terms.assume(inside, true);
            let item = this.looped_item(list, variable)?;
            let more = part(this, item)?;
            let each = this.terms.bounds(more);
            bounds = match function {
                Builtin::Min | Builtin::Max | Builtin::All | Builtin::Any => bounds.hull(each),
                Builtin::Product | Builtin::NimSum => Bounds::VALUE,
                _ => Bounds::VALUE.meet(each.times(Bounds::new(0, rounds))),
            };
            // A sum that cannot pass the limit even in the last round needs no check.
            let before = this.terms.get(&mut this.code, register, bounds);
            let total = this.combine(function, before, more)?;
            this.push(Stmt::Set(register, total));
            if matches!(function, Builtin::All | Builtin::Any) {
                let decided = this.terms.is(total, (function == Builtin::Any).into());
                this.push(Stmt::when(decided, vec![Stmt::Exit(done)]));
            }
            Ok(())
        });
        self.nesting -= 1;
        let repeat = self.terms.repeat(variable, first, last, rounds, body?.0);
        self.push(Stmt::Set(register, nothing));
        self.push(Stmt::Block(done, vec![repeat]));
        Ok(self.terms.get(&mut self.code, register, bounds))
    }

    /// The first and last value of a counter that runs through `list`, unless the list is better
    /// taken item by item: it has at most `most` candidates, or items that are not numbers.
    pub(super) fn looped(&mut self, list: &PartialValue, most: u64) -> Flow<Option<(Term, Term)>> {
        let long = match list {
            PartialValue::Range(low, high) => {
                return Ok(
                    Some((*low, *high)).filter(|_| Bounds::new(0, self.terms.gap(*high, *low).high).count() > most)
                );
            }
            PartialValue::Known(value) => value.len() > most.max(self.unrolled_folds) && super::lists::is_table(value),
            PartialValue::Called(..) => true,
            PartialValue::Unset => return Err(Stop::Refused("the length of a list depends on the position")),
            _ => false,
        };
        let length = self.length(list)?;
        Ok(long.then(|| (self.terms.constant(0), self.terms.offset(length, -1))))
    }

    /// A variable for the values from `first` to `last`.
    pub(super) fn counter(&mut self, first: Term, last: Term) -> Term {
        let low = Bounds::VALUE.meet(self.terms.bounds(first)).low;
        let high = Bounds::VALUE.meet(self.terms.bounds(last)).high;
        // Never a single value, which would be folded before the loop has made it true.
        self.terms.variable(Bounds::new(low, high.max(low + 1)))
    }

    pub(super) fn looped_item(&mut self, list: &PartialValue, counter: Term) -> Flow<PartialValue> {
        if matches!(list, PartialValue::Range(..)) { Ok(PartialValue::Int(counter)) } else { self.item(list, counter) }
    }
}
