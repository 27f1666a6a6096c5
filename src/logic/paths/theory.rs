//! Answers the evaluator's questions about numbers by forking.

use std::fmt::Display;

use super::{SymbolicPosition, Term, Tree};
use crate::base::limits::Budget;
use crate::interp::Value;
use crate::ir::Expr;
use crate::lang::rules::{Builtin, Question, Target};
use crate::logic::formulas::{Formula, Solver, Sum, Var};
use crate::logic::symbolic::{Evaluator, Linear, Stop, Theory, Try};

/// A number that must have one value is tried with each, if it stays this near 0.
const MAX_TRIED: i64 = 64;

pub struct Paths<'a> {
    pub solver: &'a Solver<'a>,
    pub given: &'a [(Target, Value)],
    /// What holds on this fork.
    pub known: Vec<Formula>,
    /// The variable that is 1 where no move is legal, and else 0.
    pub stuck: Option<Var>,
    /// The variables that were tried value by value.
    pub tried: Vec<Var>,
    pub asked: Vec<Asked>,
    /// The first variable that is not in use.
    pub vars: Var,
    /// The operands of each nim-sum that has a variable.
    pub(super) nim_sums: Vec<Vec<Sum>>,
    /// The answer to each test so far, those that could go one way only included.
    pub(super) trail: Vec<bool>,
    pub(super) passed: usize,
    /// The test at which the run stopped, and the answers before it.
    pub(super) undecided: Option<(Formula, Vec<bool>)>,
}

/// The params and the position.
pub type Start = (Vec<Term>, SymbolicPosition);

/// A position that a claim asks about.
#[derive(Clone, Debug)]
pub struct Asked {
    pub start: Tree<Start>,
    /// The forks on which it is asked about.
    pub when: Formula,
    /// The variable for its Grundy value, if that is what is asked.
    pub grundy: Option<Var>,
    /// The variables for the statements that the player to move loses, and wins.
    pub loses: Var,
    pub wins: Var,
}

impl Asked {
    /// The start on the fork where the most heaps are left.
    pub fn fullest(&self) -> Option<&Start> {
        let size = |start: &&Start| start.1.state.iter().map(|term| term.numbers().len()).sum::<usize>();
        self.start.leaves().into_iter().rev().max_by_key(size)
    }
}

impl<'a> Paths<'a> {
    pub fn new(solver: &'a Solver<'a>, given: &'a [(Target, Value)], vars: Var) -> Paths<'a> {
        let (known, tried, asked, nim_sums, trail) = Default::default();
        Paths { solver, given, known, stuck: None, tried, asked, vars, nim_sums, trail, passed: 0, undecided: None }
    }

    pub fn context(&self) -> Formula {
        Formula::all(self.known.iter().cloned())
    }

    /// The least and the greatest value on this fork, if all can be tried.
    pub(super) fn few_values(&self, number: &Sum) -> Try<Option<(i64, i64)>> {
        let [low, high] = self.solver.range(number, &self.context(), MAX_TRIED)?;
        Ok(low.zip(high))
    }

    pub fn fresh(&mut self) -> Var {
        self.vars += 1;
        self.vars - 1
    }

    /// Whether the test holds on this fork. Where it can go either way, the run stops, to be repeated for each.
    pub fn decide(&mut self, test: Formula) -> Try<bool> {
        self.decided(test, false)
    }

    fn decided(&mut self, test: Formula, always_forks: bool) -> Try<bool> {
        if let Some(truth) = test.as_constant() {
            return Ok(truth);
        }
        if self.passed == self.trail.len() {
            let context = self.context();
            let truth = match !always_forks && self.solver.implies(&context, &test)? {
                false if always_forks || !self.solver.excludes(&[&context, &test])? => {
                    self.undecided = Some((test, self.trail.clone()));
                    return Err(Stop::Empty);
                }
                truth => truth,
            };
            self.trail.push(truth);
        }
        let truth = self.trail[self.passed];
        self.passed += 1;
        self.known.push(if truth { test } else { test.negated() });
        Ok(truth)
    }
}

impl Theory for Paths<'_> {
    type Number = Sum;

    const MAX_ITEMS: u64 = 1024;

    fn budget(&self) -> &Budget {
        self.solver.meter.budget
    }

    fn spend(&mut self, steps: u64) -> Try<()> {
        Ok(self.solver.meter.spend(4 * steps)?)
    }

    fn at_most(&mut self, a: &Sum, b: &Sum) -> Try<bool> {
        match (self.is_nim_sum(a), self.is_nim_sum(b)) {
            (true, _) => self.nim_sum_at_most(a, b),
            (_, true) => Ok(!self.nim_sum_at_most(b, &a.add_constant(-1)?)?),
            _ => self.decide(Formula::at_most(a.modest()?, b.modest()?)),
        }
    }

    fn equal(&mut self, a: &Sum, b: &Sum) -> Try<bool> {
        if self.is_nim_sum(a) || self.is_nim_sum(b) {
            return self.cancel(a, b);
        }
        self.decide(Formula::equal(a.modest()?, b.modest()?))
    }

    fn fixed(&mut self, number: &Sum, what: &dyn Display) -> Try<i64> {
        if let Some(value) = number.as_constant() {
            return Ok(value);
        }
        let Some((low, high)) = self.few_values(number.modest()?)? else {
            return Err(Stop::unsupported(format!(
                "it is not linear with remainders, since {what} takes too many values"
            )));
        };
        self.tried.extend(number.vars());
        for value in low..high {
            if self.equal(number, &value.into())? {
                return Ok(value);
            }
        }
        // The last value is named too, so that no fork needs to say what the number is not.
        let is_last = low == high || self.decided(Formula::equal(number, &high.into()), true)?;
        is_last.then_some(high).ok_or_else(|| Stop::fault("a number has no value"))
    }

    fn product(&mut self, a: &Sum, b: &Sum) -> Try<Sum> {
        let what = "each factor of a product";
        match (a.as_constant(), b.as_constant()) {
            (Some(factor), _) => b.scale(factor),
            (_, Some(factor)) => a.scale(factor),
            _ if self.few_values(a.modest()?)?.is_none() => a.scale(self.fixed(b, &what)?),
            _ => b.scale(self.fixed(a, &what)?),
        }
    }

    fn quotient(&mut self, number: &Sum, divisor: i64) -> Try<Sum> {
        Ok(number.scale(divisor.signum())?.quotient(Sum::from(divisor).modest()?.constant.abs()))
    }

    fn remainder(&mut self, number: &Sum, divisor: i64) -> Try<Sum> {
        let modulus = Sum::from(divisor).scale(divisor.signum())?;
        number.scale(divisor.signum())?.remainder(&modulus).scale(divisor.signum())
    }

    fn is_multiple(&mut self, number: &Sum, divisor: i64) -> Try<bool> {
        let remainder = self.remainder(number, divisor)?;
        self.equal(&remainder, &0.into())
    }

    fn free_remainder(&mut self, number: &Sum, modulus: &Sum) -> Try<Option<Sum>> {
        match modulus.as_constant() {
            Some(_) => Ok(None),
            None if self.at_most(&1.into(), modulus)? => Ok(Some(number.modest()?.remainder(modulus.modest()?))),
            None => Err(Stop::fault("a modulus is not positive")),
        }
    }

    fn extreme(&mut self, is_greater: bool, a: &Sum, b: &Sum) -> Option<Sum> {
        Some(Sum::extreme(is_greater, a.modest().ok()?, b.modest().ok()?))
    }

    fn function(&mut self, function: Builtin, args: &[Sum]) -> Try<Option<Term>> {
        let (Builtin::NimSum, [a, b]) = (function, args) else { return Ok(None) };
        Ok(self.nim_sum(a, b)?.map(Term::Int))
    }

    fn leaves_free(&mut self, _: &Term) -> Try<bool> {
        Ok(true)
    }

    fn is_stuck(evaluator: &mut Evaluator<'_, Self>) -> Try<bool> {
        let stuck = evaluator.theory.stuck.ok_or_else(|| Stop::unsupported("it reads `stuck` outside an end"))?;
        evaluator.theory.decide(Formula::is(stuck, 1))
    }

    fn condition(evaluator: &mut Evaluator<'_, Self>, expr: &Expr) -> Try<bool> {
        match evaluator.is_compound(expr).then(|| evaluator.written_out(expr)).transpose()? {
            Some([holds, faults]) if !evaluator.theory.decide(faults.clone())? => evaluator.theory.decide(holds),
            Some(_) => Err(Stop::fault("a condition cannot be worked out")),
            None => evaluator.eval(expr).map(|term| term.truth()),
        }
    }

    fn ask(evaluator: &mut Evaluator<'_, Self>, question: Question, overrides: &[(Target, Term)]) -> Try<Term> {
        use Question::*;
        if !matches!(question, Wins | Loses | Draws | Winner | Grundy) {
            return Err(Stop::unsupported(format!("it asks about `{}`, and not only about who wins", question.name())));
        }
        let Asked { grundy, loses, wins, .. } = evaluator.asked(overrides, question == Grundy)?;
        let mut is = |statement: Var| evaluator.theory.decide(Formula::Holds(statement));
        let side = match (grundy, question) {
            (Some(value), _) => return Ok(Term::Int(Sum::var(value))),
            (_, Wins) => return is(wins).map(Term::Bool),
            (_, Loses) => return is(loses).map(Term::Bool),
            (_, Draws) => return Ok(Term::Bool(!is(wins)? && !is(loses)?)),
            _ if is(wins)? => 0,
            _ if !is(loses)? || evaluator.rules.is_puzzle() => return Ok(Term::int(-1)),
            _ => 1,
        };
        let saved = (evaluator.scene.clone(), evaluator.environment.clone());
        evaluator.start_at(evaluator.facts, evaluator.theory.given, overrides)?;
        let winner = evaluator.scene.turn ^ side;
        (evaluator.scene, evaluator.environment) = saved;
        Ok(Term::int(winner.into()))
    }
}

impl Evaluator<'_, Paths<'_>> {
    /// Notes the position, unless it has been asked about before.
    fn asked(&mut self, overrides: &[(Target, Term)], is_grundy: bool) -> Try<Asked> {
        let start = self.explore(&mut |this| {
            this.start_at(this.facts, this.theory.given, overrides)?;
            Ok((this.environment.params.clone(), this.scene.clone()))
        })?;
        if self.theory.decide(start.faults())? {
            return Err(Stop::fault("a start is outside its type"));
        }
        let (when, theory) = (self.theory.context(), &mut self.theory);
        let is_same = |known: &&mut Asked| known.start == start && known.grundy.is_some() == is_grundy;
        if let Some(known) = theory.asked.iter_mut().find(is_same) {
            known.when = known.when.or(&when);
            return Ok(known.clone());
        }
        let (grundy, loses, wins) = (is_grundy.then(|| theory.fresh()), theory.fresh(), theory.fresh());
        let asked = Asked { start, when, grundy, loses, wins };
        theory.asked.push(asked.clone());
        Ok(asked)
    }
}
