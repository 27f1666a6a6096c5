//! Answers the evaluator's questions about numbers for one whole case.

use std::fmt::Display;

use super::{AffineForm, Case, CaseEvaluator, Stop, Term, Try};
use crate::base::limits::{Budget, MAX_POSITION_ITEMS};
use crate::interp::{Interpreter, Oracle, numbers};
use crate::lang::rules::{Builtin, Question, Target};
use crate::logic::symbolic::{Evaluator, Theory};

/// Answers a question for a whole case.
pub trait CaseOracle {
    fn ask(&mut self, case: &Case<'_>, question: Question, overrides: &[(Target, Term)]) -> Try<Term>;
}

pub struct Cases<'a> {
    pub(super) case: &'a Case<'a>,
    /// For claims only.
    pub oracle: Option<&'a mut dyn CaseOracle>,
}

impl<'a> CaseEvaluator<'a> {
    /// Takes the interpreter's params and position.
    pub fn new<O: Oracle>(interp: &Interpreter<'a, O>, case: &'a Case<'a>) -> CaseEvaluator<'a> {
        Evaluator::with_theory(interp, Cases { case, oracle: None })
    }
}

impl Theory for Cases<'_> {
    type Number = AffineForm;

    const MAX_ITEMS: u64 = 4 * MAX_POSITION_ITEMS as u64;

    fn budget(&self) -> &Budget {
        self.case.meter.budget
    }

    #[inline]
    fn spend(&mut self, steps: u64) -> Try<()> {
        Ok(self.case.meter.spend(steps)?)
    }

    fn at_most(&mut self, a: &AffineForm, b: &AffineForm) -> Try<bool> {
        self.case.at_most(*a, *b)
    }

    fn equal(&mut self, a: &AffineForm, b: &AffineForm) -> Try<bool> {
        self.case.equal(*a, *b)
    }

    fn fixed(&mut self, number: &AffineForm, what: &dyn Display) -> Try<i64> {
        self.case.fixed(*number, what)
    }

    fn product(&mut self, a: &AffineForm, b: &AffineForm) -> Try<AffineForm> {
        let (fixed, other) = if a.constant().is_some() || self.case.is_endless(*b) { (a, b) } else { (b, a) };
        other.times(self.case.fixed(*fixed, "each factor of a product")?)
    }

    fn quotient(&mut self, number: &AffineForm, divisor: i64) -> Try<AffineForm> {
        Ok(self.case.divide(*number, divisor)?.0)
    }

    fn remainder(&mut self, number: &AffineForm, divisor: i64) -> Try<AffineForm> {
        Ok(self.case.divide(*number, divisor)?.1)
    }

    fn is_multiple(&mut self, number: &AffineForm, divisor: i64) -> Try<bool> {
        self.case.equal(self.case.divide(*number, divisor)?.1, 0)
    }

    /// Against a small positive constant, `gcd` and `bit_and` see only a remainder.
    fn function(&mut self, function: Builtin, args: &[AffineForm]) -> Try<Option<Term>> {
        let (Builtin::Gcd | Builtin::BitAnd, &[a, b]) = (function, args) else { return Ok(None) };
        let (varying, other) = if a.constant().is_some() { (b, a) } else { (a, b) };
        let Some(other @ 1..=0xffff) = other.constant() else { return Ok(None) };
        let modulus = if function == Builtin::Gcd { other } else { 2 << other.ilog2() };
        let what = format_args!("an argument of `{}`", function.name());
        let remainder = self.case.fixed(self.case.divide(varying, modulus)?.1, what)?;
        let gcd = numbers::gcd(remainder as u64, other as u64) as i64;
        Ok(Some(Term::int(if function == Builtin::Gcd { gcd } else { remainder & other })))
    }

    fn is_stuck(evaluator: &mut Evaluator<'_, Self>) -> Try<bool> {
        evaluator.has_no_move()
    }

    fn ask(evaluator: &mut Evaluator<'_, Self>, question: Question, overrides: &[(Target, Term)]) -> Try<Term> {
        let Cases { case, oracle } = &mut evaluator.theory;
        oracle.as_mut().ok_or_else(|| Stop::fault("the rules ask a question"))?.ask(case, question, overrides)
    }

    /// Otherwise every short range would be tried before the endless ones that are bound to fail.
    fn before_listing(&mut self, width: &AffineForm) -> Try<()> {
        match self.case.greatest(*width) {
            None => self.case.fixed(*width, "the length of a range").map(drop),
            Some(_) => Ok(()),
        }
    }

    fn held(&mut self, number: AffineForm) -> AffineForm {
        self.case.held(number)
    }
}
