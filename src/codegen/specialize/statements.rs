//! Specializes the body of a move.

use super::moves::Choosing;
use super::partial::{PartialValue, UNKNOWN_LENGTH};
use super::{Flow, Specializer, Stop};
use crate::codegen::Term;
use crate::lang::rules::{BinaryOp, Domain, Expr, Statement, StatementKind, Type, Variable};

impl<'r> Specializer<'_, 'r> {
    /// Runs what is left of a move. Where an `if` can leave a list with two different lengths,
    /// each side gets its own copy of the rest.
    pub(super) fn finish_move(&mut self, statements: &[&'r Statement], choosing: &Choosing<'r>) -> Flow<()> {
        for (place, statement) in statements.iter().enumerate() {
            if let StatementKind::If(condition, yes, no) = &statement.kind
                && self.may_resize(statement)
            {
                let (condition, before) = (self.term(condition)?, self.scene.clone());
                let rest = |this: &mut Self, truth: bool| {
                    this.scene = before.clone();
                    let rest = if truth { yes } else { no }.iter().chain(statements[place + 1..].iter().copied());
                    crate::base::deep(|| this.finish_move(&rest.collect::<Vec<_>>(), choosing))
                        .map(|()| PartialValue::Unset)
                };
                return self.branch(condition, rest).map(drop);
            }
            self.statement(statement)?;
        }
        self.arrive(choosing)
    }

    fn may_resize(&self, statement: &Statement) -> bool {
        let mut resizes = false;
        statement.walk(&mut |inner| match &inner.kind {
            StatementKind::Split(..) => resizes = true,
            StatementKind::Assign { variable: Variable::State(index), places, .. } if places.is_empty() => {
                resizes |= matches!(self.interp.rules.state[*index].ty, Type::List(_))
            }
            _ => {}
        });
        resizes
    }

    fn statements(&mut self, statements: &[Statement]) -> Flow<()> {
        crate::base::deep(|| statements.iter().try_for_each(|statement| self.statement(statement)))
    }

    fn statement(&mut self, statement: &Statement) -> Flow<()> {
        self.step()?;
        match &statement.kind {
            StatementKind::Require(condition) => self.require(condition)?,
            StatementKind::Assign { variable, places, op, value } => self.assign(*variable, places, *op, value)?,
            StatementKind::Let(pattern, value) => self.eval(value).and_then(|value| self.bind(pattern, value))?,
            StatementKind::If(condition, yes, no) => {
                let condition = self.term(condition)?;
                self.either(condition, |this, truth| this.statements(if truth { yes } else { no }))?;
            }
            StatementKind::For(pattern, list, body) => {
                let list = self.eval(list)?;
                for (present, item) in self.candidates(&list)? {
                    self.either(present, |this, truth| match truth {
                        true => this.bind(pattern, item.clone()).and_then(|()| this.statements(body)),
                        false => Ok(()),
                    })?;
                }
            }
            StatementKind::Split(argument, parts) => self.split(*argument, parts)?,
            StatementKind::Again => self.scene.again = self.terms.constant(true),
            StatementKind::Score(points) => {
                let points = self.term(points)?;
                self.scene.score = self.arithmetic(BinaryOp::Add, self.scene.score, points)?;
            }
        }
        Ok(())
    }

    /// Runs `work` for each truth value that `condition` can have, and merges the changes.
    fn either(&mut self, condition: Term, mut work: impl FnMut(&mut Self, bool) -> Flow<()>) -> Flow<()> {
        if let Some(truth) = self.terms.truth(condition) {
            return work(self, truth);
        }
        let before = self.scene.clone();
        let merged = self.branch(condition, |this, truth| {
            this.scene = before.clone();
            work(this, truth)?;
            let scene = &this.scene;
            let resized =
                |(old, new): (&PartialValue, &PartialValue)| matches!((old, new), (PartialValue::List(a), PartialValue::List(b)) if a.len() != b.len());
            if scene.held != before.held
                || (!scene.held.is_empty() && before.state.iter().zip(&scene.state).any(resized))
            {
                return Err(UNKNOWN_LENGTH);
            }
            let parts = scene.state.iter().chain(&scene.locals).cloned();
            Ok(PartialValue::list(parts.chain([PartialValue::Bool(scene.again), PartialValue::Int(scene.score)]).collect()))
        })?;
        let parts = self.items(&merged)?;
        let (state, rest) = parts.split_at(before.state.len());
        let [locals @ .., again, score] = rest else { return Err(UNKNOWN_LENGTH) };
        let (again, score) = (again.term()?, score.term()?);
        self.scene = super::Scene { state: state.to_vec(), locals: locals.to_vec(), again, score, ..before };
        Ok(())
    }

    fn assign(&mut self, variable: Variable, places: &[Expr], op: Option<BinaryOp>, value: &Expr) -> Flow<()> {
        let mut path: Vec<Term> = places.iter().map(|place| self.term(place)).collect::<Flow<_>>()?;
        let value = self.eval(value)?;
        let state = match variable {
            Variable::Local(slot) => {
                self.scene.locals[slot] = self.assigned(&self.scene.locals[slot].clone(), &path, op, &value, false)?;
                return Ok(());
            }
            Variable::State(index) => index,
            Variable::Held(argument) => {
                let (index, place) = self.scene.held[argument];
                path.insert(0, self.terms.constant(place as i64));
                index
            }
        };
        let natural = *self.interp.domains()[state].leaves() == Domain::Nat;
        self.scene.state[state] = self.assigned(&self.scene.state[state].clone(), &path, op, &value, natural)?;
        Ok(())
    }

    /// `old` with the part at `path` assigned to.
    fn assigned(
        &mut self,
        old: &PartialValue,
        path: &[Term],
        op: Option<BinaryOp>,
        value: &PartialValue,
        natural: bool,
    ) -> Flow<PartialValue> {
        if let Some((place, rest)) = path.split_first() {
            let inner = self.index(old, *place)?;
            let inner = self.assigned(&inner, rest, op, value, natural)?;
            return self.changed(old, *place, &inner);
        }
        let new = op.map_or_else(|| Ok(value.clone()), |op| self.binary(op, old, value))?;
        if natural {
            self.guard_natural(&new)?;
        }
        Ok(new)
    }

    fn guard_natural(&mut self, value: &PartialValue) -> Flow<()> {
        let mut row = Vec::new();
        self.spell(value, &mut row, &mut Vec::new())?;
        row.into_iter().try_for_each(|number| {
            let natural = self.terms.not_negative(number);
            self.guard(natural)
        })
    }

    fn split(&mut self, argument: usize, parts: &[Expr]) -> Flow<()> {
        let parts = self.eval_all(parts)?;
        if !parts.iter().all(|part| matches!(part, PartialValue::Int(_))) {
            return Err(Stop::Refused("it splits into other things than numbers"));
        }
        parts.iter().try_for_each(|part| self.guard_natural(part))?;
        let (variable, place) = self.scene.held[argument];
        for later in self.scene.held.iter_mut().filter(|held| held.0 == variable && held.1 > place) {
            later.1 = later.1 + parts.len() - 1;
        }
        let mut items = self.items(&self.scene.state[variable].clone())?;
        items.splice(place..=place, parts);
        self.scene.state[variable] = PartialValue::list(items);
        Ok(())
    }
}
