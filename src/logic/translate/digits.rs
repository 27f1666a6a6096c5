//! The state of one fork, and the tests that divide it.

use super::forks::Decision;
use super::{DigitEvaluator, Forking, Pairing, SetOracle, Stop, Suppositions, Try};
use crate::interp::{Interpreter, Oracle, Value};
use crate::lang::facts::RuleFacts;
use crate::lang::rules::Target;
use crate::logic::sets::{Automaton, LinearExpr, Logic, NOT_LINEAR, Set, Test, Var};
use crate::logic::symbolic::Evaluator;

/// A number that stays within this size is tried value by value where nothing else applies.
pub(super) const FEW: i64 = 64;

/// What is known of the variables on the present fork.
pub struct Digits<'a> {
    pub(super) logic: &'a Logic,
    /// For claims only: the job's overrides, and the facts of free play and then of each strategy.
    pub given: &'a [(Target, Value)],
    pub facts: &'a [RuleFacts],
    /// Answers a claim's questions. Without one, every answer is supposed in turn.
    pub oracle: Option<&'a dyn SetOracle>,
    pub suppositions: Suppositions,
    /// A param that play reads may take endlessly many values.
    pub frees_params: bool,
    pub pairing: Pairing,
    /// The values that take this fork. Never empty.
    pub path: Set,
    /// The variables in use are those below this.
    pub vars: Var,
    pub(super) trail: Vec<Decision>,
    /// How many of the trail's decisions this run has passed.
    pub(super) passed: usize,
    /// How many explorations are under way, one inside another.
    pub(super) depth: usize,
}

impl<'a> DigitEvaluator<'a> {
    /// Takes the interpreter's params and types, if it has been started.
    pub fn new<O: Oracle>(interp: &Interpreter<'a, O>, logic: &'a Logic) -> DigitEvaluator<'a> {
        Evaluator::with_theory(interp, Digits::on(logic, Automaton::everything()))
    }
}

impl<'a> Digits<'a> {
    pub fn on(logic: &'a Logic, path: Set) -> Digits<'a> {
        let (given, facts, oracle, suppositions, frees_params, pairing, vars, trail, passed, depth) =
            Default::default();
        Digits { logic, given, facts, oracle, suppositions, frees_params, pairing, path, vars, trail, passed, depth }
    }

    /// Forks by the result of a test.
    pub(super) fn passes(&mut self, form: &LinearExpr, test: Test) -> Try<bool> {
        test.plainly(form).map_or_else(|| self.within(|this| this.set_of(form, test)), Ok)
    }

    /// Keeps only the values that pass a test.
    pub fn assume(&mut self, form: &LinearExpr, test: Test) -> Try<()> {
        match test.plainly(form) {
            Some(true) => Ok(()),
            Some(false) => Err(Stop::Empty),
            None => self.restrict(|this| this.set_of(form, test)),
        }
    }

    pub(super) fn assume_at_most(&mut self, a: &LinearExpr, b: &LinearExpr) -> Try<()> {
        self.assume(&b.minus(a)?, Test::NotNegative)
    }

    /// Whether every value on the fork passes the test. It divides nothing.
    pub(super) fn always(&mut self, form: &LinearExpr, test: Test) -> Try<bool> {
        test.plainly(form)
            .map_or_else(|| self.finds(|this| this.logic.is_subset(&this.path, &this.set_of(form, test)?)), Ok)
    }

    /// Whether the number is small enough on the whole fork to be tried value by value.
    pub(super) fn is_few(&mut self, number: &LinearExpr) -> Try<bool> {
        Ok(number.terms.is_empty()
            || number.terms.iter().all(|(var, _)| *var < NOT_LINEAR)
                && self.always(&LinearExpr::from(FEW).minus(number)?, Test::NotNegative)?
                && self.always(&number.offset(FEW)?, Test::NotNegative)?)
    }

    pub(super) fn fresh(&mut self) -> Var {
        self.vars += 1;
        self.vars - 1
    }
}
