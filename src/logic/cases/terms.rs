//! Terms and scenes within one case, for the provers that build and take apart their own.

use std::convert::Infallible;
use std::fmt::Display;

use super::{AffineForm, Case, CaseEvaluator, Cases, SymbolicPosition, Term, Try};
use crate::interp::{Interpreter, Overrides, Position, Value};
use crate::ir::Race;
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{Domain, Target};
use crate::logic::symbolic::Lists;

fn base(form: &AffineForm) -> Result<i64, Infallible> {
    Ok(form.base)
}

impl Term {
    /// The value where every symbol is 0.
    pub fn base(&self) -> Value {
        let Ok(value) = self.to_value(&mut base);
        value
    }
}

impl SymbolicPosition {
    /// The position where every symbol is 0, reduced.
    pub fn base(&self, facts: &RuleFacts) -> Position {
        let Ok(mut position) = self.to_position(&mut base);
        position.reduce(facts);
        position
    }

    /// The position that a question asks about, and the params. It also starts `interp`, so that it has the params
    /// that play reads. Only the state, params that merely set it, and the goals of `races` may vary within the case.
    pub fn start(
        case: &Case<'_>,
        interp: &mut Interpreter<'_>,
        given: &[(Target, Value)],
        asked: &[(Target, Term)],
        races: &[Race],
    ) -> Try<(SymbolicPosition, Vec<Term>)> {
        for (target, term) in
            asked.iter().filter(|(target, _)| !matches!(target.whole(), Target::Param(_) | Target::State(_)))
        {
            case.value(term, format_args!("`{}`", interp.rules.target_name(*target)))?;
        }
        let mut evaluator = CaseEvaluator::new(interp, case);
        evaluator.start_state(interp.facts, given, asked, races)?;
        let (state, params) = (evaluator.scene.state, evaluator.environment.params);
        interp.start(given, &asked.iter().map(|(target, term)| (*target, term.base())).collect::<Overrides>())?;
        Ok((SymbolicPosition { state, ..SymbolicPosition::from(&interp.position) }, params))
    }
}

impl Case<'_> {
    fn theory(&self) -> Cases<'_> {
        Cases { case: self, oracle: None }
    }

    /// The one value of `term`, which `what` describes.
    pub fn value(&self, term: &Term, what: impl Display) -> Try<Value> {
        self.theory().value(term, &what)
    }

    /// Builds every range inside, puts heaps in ascending order and drops the empty ones.
    pub fn tidy(&self, term: &mut Term, domain: &Domain<i64>) -> Try<()> {
        self.theory().tidy(term, domain)
    }

    /// Any item of `list`, as `pick` takes any integer.
    pub fn pick_from(&self, list: &Term) -> Try<Term> {
        if let Term::Range(ends) = list {
            return self.pick(ends.0, Some(ends.1)).map(Term::Int);
        }
        let last = list.built_items().len() as i64 - 1;
        self.theory().item(list, &self.pick(0.into(), Some(last.into()))?)
    }
}
