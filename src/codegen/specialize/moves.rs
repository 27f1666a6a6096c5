//! Specializes the end rules and the choice of a move.

use super::partial::PartialValue;
use super::positions::Form;
use super::{Flow, Specializer, Stop};
use crate::codegen::{Bounds, Label, Register, Stmt, Term, any_statement};
use crate::interp::{Outcome, Value};
use crate::ir::{Clause, Expr, Kind, Source, Transition};
use crate::lang::rules::Domain;

/// Where only the existence of a move matters: the register to clear, and the block to leave.
pub(super) type Probe = Option<(Register, Label)>;

/// A move whose first arguments have been chosen.
#[derive(Clone)]
pub(super) struct Choosing<'r> {
    pub transition: &'r Transition,
    pub chosen: Vec<PartialValue>,
    pub probe: Probe,
}

impl<'r> Specializer<'_, 'r> {
    pub(super) fn ends(&mut self) -> Flow<()> {
        let by_default = if self.interp.rules.for_points { Outcome::Draw } else { Outcome::Lose };
        for (place, end) in self.game.ends.iter().enumerate() {
            self.store.locals = vec![PartialValue::Unset; end.slots];
            // A last end that only says what happens anyway needs no search for a move.
            if place + 1 == self.game.ends.len() && matches!(end.condition.kind, Kind::Stuck) {
                let (code, outcome) = self.scoped(|this| this.term(&end.outcome).map(|it| this.terms.known(it)))?;
                if code.is_empty() && outcome == Some(Some(by_default as i64)) {
                    break;
                }
            }
            let condition = self.term(&end.condition)?;
            self.when(condition, PartialValue::Unset, |this| {
                let outcome = this.term(&end.outcome)?;
                this.push(Stmt::End(outcome));
                Err(Stop::Dead)
            })?;
        }
        Ok(())
    }

    pub(super) fn stuck(&mut self) -> Flow<Term> {
        let (register, found) = (self.terms.register(), self.terms.label());
        let (store, nesting, capped_by) =
            (self.store.clone(), std::mem::take(&mut self.nesting), self.capped_by.take());
        let search = self.scoped(|this| this.moves(Some((register, found))));
        (self.store, self.nesting, self.capped_by) = (store, nesting, capped_by);
        let start = self.terms.set(register, 1);
        self.push(start);
        self.push(Stmt::Block(found, search?.0));
        Ok(self.terms.get(&mut self.code, register, Bounds::TRUTH))
    }

    pub(super) fn moves(&mut self, probe: Probe) -> Flow<()> {
        for transition in &self.game.transitions {
            (self.store.locals, self.variables) = (vec![PartialValue::Unset; transition.slots], transition.variables);
            self.attempt(|this| {
                if let Some(player) = transition.player {
                    let theirs = this.terms.is(this.turn, player.into());
                    this.guard(theirs)?;
                }
                this.choose_next(&Choosing { transition, chosen: Vec::new(), probe })
            })?;
        }
        Ok(())
    }

    /// One of several ways to go on: its guards and its changes do not touch the others.
    pub(super) fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        let store = self.store.clone();
        self.narrowable = self.loops.len();
        let (code, _) = self.scoped(work)?;
        self.store = store;
        if code.iter().any(|statement| !matches!(statement, Stmt::Guard(_))) {
            self.push(Stmt::Attempt(code));
        }
        Ok(())
    }

    fn choose_next(&mut self, choosing: &Choosing<'r>) -> Flow<()> {
        let index = choosing.chosen.len();
        let Some(binder) = choosing.transition.binders.get(index) else {
            return self.finish_move(&choosing.transition.body.iter().collect::<Vec<_>>(), choosing);
        };
        let mut take = |this: &mut Self, choice: PartialValue| {
            this.store.locals[binder.slot] = choice;
            this.run_steps(&binder.steps)?;
            let mut choosing = choosing.clone();
            choosing.chosen.push(this.store.locals[index].clone());
            crate::base::deep(|| this.choose_next(&choosing))
        };
        let list = match &binder.source {
            Source::Values(list) => list,
            Source::Places(variable) => {
                // Heaps are put in order in the scratch memory, so code for each place would only be longer.
                if self.form == Form::Shapes && self.interp.domains()[*variable] == Domain::Heaps {
                    let heaps = self.store.state[*variable].clone();
                    self.store.state[*variable] = PartialValue::Stored(self.stored(&heaps)?);
                }
                let list = self.store.state[*variable].clone();
                let Some((length, items)) = self.placed(&list) else {
                    let places = self.length(&list).map(|length| self.places(length))?;
                    return self.each_value(&places, false, &mut take);
                };
                return (0..items.len() as i64).try_for_each(|place| {
                    let place = self.terms.constant(place);
                    let is_there = self.terms.less(place, length);
                    self.attempt(|this| this.guard(is_there).and_then(|()| take(this, PartialValue::Int(place))))
                });
            }
        };
        let list = match &list.kind {
            Kind::Comprehension(cases) => match self.beforehand(cases) {
                Some(known) => known?,
                None => return self.each_listed(&cases.item, &cases.clauses, &mut take),
            },
            _ => self.eval(list)?,
        };
        self.each_value(&list, true, &mut take)
    }

    /// The move is illegal if `item` equals `earlier`, where that is `present`.
    fn guard_different(&mut self, earlier: &PartialValue, item: &PartialValue, present: Term) -> Flow<()> {
        let same = self.same(earlier, item)?;
        let same = self.terms.and(present, same);
        let different = self.terms.not(same);
        self.guard(different)
    }

    /// Goes on with each item of `list`; with `distinct`, only with the first of equal ones.
    fn each_value(
        &mut self,
        list: &PartialValue,
        distinct: bool,
        take: &mut dyn FnMut(&mut Self, PartialValue) -> Flow<()>,
    ) -> Flow<()> {
        let mut list = list.clone();
        let known = self.value(&list).filter(|value| !value.built_items().is_empty());
        if let Some(value) = known.as_ref().filter(|_| distinct) {
            let mut seen = rustc_hash::FxHashSet::default();
            list = PartialValue::Known(Value::list(value.iter().filter(|item| seen.insert(item.clone())).collect()));
        }
        let most = if self.value(&list).is_some() { self.unrolled_arguments } else { self.unrolled_arguments.min(4) };
        if let Some((first, last)) = self.looped(&list, most)? {
            self.may_repeat |= distinct && matches!(list, PartialValue::Stored(_));
            return self.argument_loop(first, last, |this, counter| {
                let item = this.looped_item(&list, counter)?;
                take(this, item)
            });
        }
        let items = self.candidates(&list)?;
        let compared =
            distinct && known.is_none() && !matches!(list, PartialValue::Range(..)) && self.ascending(&list).is_none();
        let start = self.steps;
        self.may_repeat |= compared && items.len() > 16;
        for (place, (present, item)) in items.iter().enumerate() {
            self.attempt(|this| {
                this.guard(*present)?;
                for (present, earlier) in items[..place].iter().filter(|_| compared && items.len() <= 16) {
                    this.guard_different(earlier, item, *present)?;
                }
                take(this, item.clone())
            })?;
            self.foresee(start, place + 1, items.len() - place - 1)?;
        }
        Ok(())
    }

    /// Goes on with each item of a comprehension, which is never built.
    fn each_listed(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        take: &mut dyn FnMut(&mut Self, PartialValue) -> Flow<()>,
    ) -> Flow<()> {
        // The interpreter builds the whole list before it makes a move, so all its faults come first.
        let (loops, narrowable) = (std::mem::take(&mut self.loops), std::mem::take(&mut self.narrowable));
        let trial = self.scoped(|this| this.each_case(item, clauses, &mut |_, _| Ok(())));
        (self.loops, self.narrowable) = (loops, narrowable);
        let (trial, _) = trial?;
        if any_statement(&trial, &mut |statement| matches!(statement, Stmt::Check(_))) {
            self.push(Stmt::Attempt(trial));
        }
        self.may_repeat = true;
        self.each_case(item, clauses, take)
    }

    pub(super) fn each_case(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        take: &mut dyn FnMut(&mut Self, PartialValue) -> Flow<()>,
    ) -> Flow<()> {
        match clauses.split_first() {
            None => self.eval(item).and_then(|item| take(self, item)),
            Some((Clause::Bind(pattern, list), rest)) => {
                let list = self.eval(list)?;
                self.each_value(&list, false, &mut |this, value| {
                    this.bind(pattern, value)?;
                    this.each_case(item, rest, take)
                })
            }
            Some((filter, rest)) => {
                let condition = self.term(filter.expr())?;
                self.guard(condition)?;
                crate::base::deep(|| self.each_case(item, rest, take))
            }
        }
    }
}
