//! Specializes the ways through a list, and the functions that reduce one to a single value.

use super::partial::{MAX_ITEMS, PartialValue};
use super::tables::is_table;
use super::{Flow, Specializer};
use crate::codegen::{Bounds, LIMIT, Op, Stmt, Term};
use crate::ir::{Clause, Comprehension, Expr, Operator};
use crate::lang::rules::Builtin;

/// Gives the total of the part of a fold that belongs to one item.
type Part<'a, S> = dyn FnMut(&mut S, PartialValue) -> Flow<Term> + 'a;

impl Specializer<'_, '_> {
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

    pub(super) fn total(&mut self, function: Builtin, list: &PartialValue, part: &mut Part<'_, Self>) -> Flow<Term> {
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
        let mut more = |this: &mut Self| {
            this.when(present, wrap(nothing), |this| {
                let top = this.top;
                part(this).map(wrap).inspect(|_| this.top = top)
            })
        };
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
        let mut bounds = self.terms.bounds(nothing);
        let repeat = self.loop_of(first, last, |this, variable| {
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
        })?;
        self.push(Stmt::Set(register, nothing));
        self.push(Stmt::Block(done, vec![repeat]));
        Ok(self.terms.get(&mut self.code, register, bounds))
    }

    /// The first and last value of a counter that runs through `list`, unless the list is better
    /// taken item by item: it has at most `most` candidates, or its items are apart already.
    pub(super) fn looped(&mut self, list: &PartialValue, most: u64) -> Flow<Option<(Term, Term)>> {
        let long = match list {
            PartialValue::Range(low, high) => Bounds::new(0, self.terms.gap(*high, *low).high).count() > most,
            PartialValue::Known(value) => {
                let is_plain = is_table(value) || self.is_compact || value.len() > MAX_ITEMS;
                value.len() > most.max(self.unrolled_folds) && is_plain
            }
            PartialValue::Stored(list) => self.terms.known(list.length).is_none_or(|length| length as u64 > most),
            _ => false,
        };
        long.then(|| self.counted_over(list)).transpose()
    }

    /// The first and last value of a counter that runs through `list`.
    pub(super) fn counted_over(&mut self, list: &PartialValue) -> Flow<(Term, Term)> {
        if let PartialValue::Range(low, high) = list {
            return Ok((*low, *high));
        }
        let length = self.length(list)?;
        Ok((self.terms.constant(0), self.terms.offset(length, -1)))
    }

    /// A loop whose body is never left by a guard.
    fn loop_of(&mut self, first: Term, last: Term, body: impl FnOnce(&mut Self, Term) -> Flow<()>) -> Flow<Stmt> {
        let (rounds, variable) = (Bounds::new(0, self.terms.gap(last, first).high).count(), self.counter(first, last));
        self.nesting += 1;
        let body = self.scoped(|this| {
            let inside = this.between(first, variable, last);
            this.terms.assume(inside, true);
            body(this, variable)
        });
        self.nesting -= 1;
        Ok(self.terms.repeat(variable, first, last, rounds, body?.0))
    }

    /// Runs `body` in a loop from `first` to `last`.
    pub(super) fn counted(
        &mut self,
        first: Term,
        last: Term,
        body: impl FnOnce(&mut Self, Term) -> Flow<()>,
    ) -> Flow<()> {
        if self.terms.gap(last, first).high >= 0 {
            let repeat = self.loop_of(first, last, body)?;
            self.push(repeat);
        }
        Ok(())
    }

    pub(super) fn each_place(&mut self, count: Term, body: impl FnOnce(&mut Self, Term) -> Flow<()>) -> Flow<()> {
        let (first, last) = (self.terms.constant(0), self.terms.offset(count, -1));
        self.counted(first, last, body)
    }

    /// Runs `body` for each item. All that lasts of its work is in registers and in the scratch memory.
    pub(super) fn for_each(
        &mut self,
        list: &PartialValue,
        body: &mut dyn FnMut(&mut Self, PartialValue) -> Flow<()>,
    ) -> Flow<()> {
        if let Some((first, last)) = self.looped(list, self.unrolled_folds.min(16))? {
            return self.counted(first, last, |this, counter| {
                this.looped_item(list, counter).and_then(|item| body(this, item))
            });
        }
        self.candidates(list)?.into_iter().try_for_each(|(present, item)| {
            self.step()?;
            self.only_if(present, |this| body(this, item.clone()))
        })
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
