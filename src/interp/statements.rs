//! Runs the body of a move.

use super::builtins::place_in;
use super::eval::binary;
use super::moves::Listing;
use super::{Interpreter, Oracle, Value};
use crate::base::diagnostic::Span;
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Limit, MAX_POSITION_ITEMS};
use crate::lang::rules::{BinaryOp, Expr, Statement, StatementKind, Variable};

impl<O: Oracle> Interpreter<'_, O> {
    /// Returns whether the move is still legal.
    pub(super) fn execute(&mut self, statements: &[Statement], listing: &mut Listing<'_>) -> Run<bool> {
        for statement in statements {
            if !crate::base::deep(|| self.statement(statement, listing))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn statement(&mut self, statement: &Statement, listing: &mut Listing<'_>) -> Run<bool> {
        self.spend(1)?;
        match &statement.kind {
            StatementKind::Require(condition) => return Ok(self.verdict(condition)? != Some(false)),
            StatementKind::Assign { variable, places, op, value } => {
                listing.changed |= !matches!(variable, Variable::Local(_));
                return self.assign(*variable, places, *op, value, statement.span);
            }
            StatementKind::Let(pattern, value) => {
                let value = self.eval(value)?;
                self.bind(pattern, value)?;
            }
            StatementKind::If(condition, yes, no) => {
                let arm = if self.truth(condition)? { yes } else { no };
                return self.execute(arm, listing);
            }
            StatementKind::For(pattern, list, body) => {
                for item in self.eval(list)?.iter() {
                    self.budget.poll()?;
                    self.spend(1)?;
                    self.bind(pattern, item)?;
                    if !self.execute(body, listing)? {
                        return Ok(false);
                    }
                }
            }
            StatementKind::Split(argument, parts) => {
                listing.changed = true;
                return self.split(*argument, parts);
            }
            StatementKind::Again => listing.again = true,
            StatementKind::Score(points) => {
                let total = listing.score.checked_add(self.int(points)?);
                listing.score = total.ok_or_else(|| Halt::overflow(statement.span))?;
            }
        }
        Ok(true)
    }

    fn assign(
        &mut self,
        variable: Variable,
        places: &[Expr],
        op: Option<BinaryOp>,
        value: &Expr,
        span: Span,
    ) -> Run<bool> {
        let numbers = self.eval_all(places)?;
        let value = self.eval(value)?;
        let (mut target, state) = match variable {
            Variable::Local(slot) => (self.local(slot), None),
            Variable::State(index) => (&mut self.position.state[index], Some(index)),
            Variable::Held(argument) => {
                let (index, place) = self.held[argument];
                (&mut self.position.state[index].items_mut()?[place], Some(index))
            }
        };
        for (number, place) in numbers.iter().zip(places) {
            let place = place_in(target, number.int(), place.span)?;
            target = &mut target.items_mut()?[place as usize];
        }
        *target = match op {
            Some(op) => binary(op, target, &value, span)?,
            None => value,
        };
        let stored = target.clone();
        Ok(!state.is_some_and(|index| self.domains[index].goes_negative(&stored)))
    }

    fn split(&mut self, argument: usize, parts: &[Expr]) -> Run<bool> {
        let parts = self.eval_all(parts)?;
        let (variable, place) = self.held[argument];
        if parts.iter().any(|part| part.int() < 0 || self.domains[variable].goes_negative(part)) {
            return Ok(false);
        }
        for later in self.held.iter_mut().filter(|held| held.0 == variable && held.1 > place) {
            later.1 = later.1 + parts.len() - 1;
        }
        let items: &mut Vec<Value> = self.position.state[variable].items_mut()?;
        items.splice(place..=place, parts);
        if items.len() > 2 * MAX_POSITION_ITEMS { Err(Limit::PositionItems.into()) } else { Ok(true) }
    }
}
