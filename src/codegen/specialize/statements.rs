//! Specializes the steps of a transition.

use super::moves::Choosing;
use super::partial::{PartialValue, UNKNOWN_LENGTH};
use super::positions::Form;
use super::{Flow, Specializer};
use crate::base::deep;
use crate::codegen::{Bounds, Term};
use crate::ir::{Action, Kind, Step};
use crate::lang::rules::{Builtin, Type};

/// A `for` whose rounds depend on the position is written out if it can have at most so many.
const MAX_UNSURE_ROUNDS: u64 = 12;

impl<'r> Specializer<'_, 'r> {
    /// Runs what is left of a move. Where an `if` can leave a list with two different lengths,
    /// and lengths must be known, each side gets its own copy of the rest.
    pub(super) fn finish_move(&mut self, steps: &[&'r Step], choosing: &Choosing<'r>) -> Flow<()> {
        for (place, step) in steps.iter().enumerate() {
            if let Action::If(condition, yes, no) = &step.action
                && self.form == Form::Lengths
                && step.any(&mut |inner| self.may_resize(inner))
            {
                let (condition, before) = (self.term(condition)?, self.store.clone());
                let rest = |this: &mut Self, truth: bool| {
                    this.store = before.clone();
                    let rest = if truth { yes } else { no }.iter().chain(steps[place + 1..].iter().copied());
                    deep(|| this.finish_move(&rest.collect::<Vec<_>>(), choosing)).map(|()| PartialValue::Unset)
                };
                return self.branch(condition, rest).map(drop);
            }
            self.run_step(step)?;
        }
        self.arrive(choosing)
    }

    fn may_resize(&self, step: &Step) -> bool {
        let Action::Update(variable, value) = &step.action else { return false };
        let keeps_length = matches!(&value.kind, Kind::Function(Builtin::With, args)
            if matches!(args[0].kind, Kind::State(same) if same == *variable));
        !keeps_length && matches!(self.interp.rules.state[*variable].ty, Type::List(_))
    }

    pub(super) fn run_steps(&mut self, steps: &[Step]) -> Flow<()> {
        deep(|| steps.iter().try_for_each(|step| self.run_step(step)))
    }

    fn run_step(&mut self, step: &Step) -> Flow<()> {
        match &step.action {
            Action::Guard(condition) => self.term(condition).and_then(|condition| self.guard(condition)),
            Action::GuardNatural(value) => {
                self.eval(value).and_then(|value| self.demand_within(&value, Bounds::at_least(0), Self::guard))
            }
            Action::Bind(pattern, value) => self.eval(value).and_then(|value| self.bind(pattern, value)),
            Action::Update(variable, value) => self.eval(value).map(|value| self.store.state[*variable] = value),
            Action::If(condition, yes, no) => {
                let condition = self.term(condition)?;
                self.either(condition, |this, truth| this.run_steps(if truth { yes } else { no }))
            }
            Action::For(pattern, list, body) => {
                let list = self.eval(list)?;
                let most = if self.value(&list).is_some() {
                    self.unrolled_folds
                } else {
                    self.unrolled_folds.min(MAX_UNSURE_ROUNDS)
                };
                if self.looped(&list, most)?.is_some() {
                    return self.run_loop(pattern, &list, body);
                }
                self.candidates(&list)?.into_iter().try_for_each(|(present, item)| {
                    self.step()?;
                    self.either(present, |this, truth| match truth {
                        true => this.bind(pattern, item.clone()).and_then(|()| this.run_steps(body)),
                        false => Ok(()),
                    })
                })
            }
        }
    }

    /// Runs `work` for each truth value that `condition` can have, and merges the changes.
    fn either(&mut self, condition: Term, mut work: impl FnMut(&mut Self, bool) -> Flow<()>) -> Flow<()> {
        if let Some(truth) = self.terms.truth(condition) {
            return work(self, truth);
        }
        let before = self.store.clone();
        let merged = self.branch(condition, |this, truth| {
            this.store = before.clone();
            work(this, truth)?;
            let kept = this.store.state.iter().chain(&this.store.locals[..this.variables]);
            Ok(PartialValue::list(kept.cloned().collect()))
        })?;
        let parts = self.items(&merged)?;
        let (state, variables) = parts.split_at_checked(before.state.len()).ok_or(UNKNOWN_LENGTH)?;
        (self.store.state, self.store.locals) = (state.to_vec(), variables.to_vec());
        self.store.locals.resize(before.locals.len(), PartialValue::Unset);
        Ok(())
    }
}
