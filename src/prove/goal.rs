//! What a prover is given, and the steps that all provers share.

use super::{Attempt, Obstacle};
use crate::base::halt::Run;
use crate::base::limits::Budget;
use crate::interp::{Interpreter, NoQuestions, Oracle, Value};
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{Claim, Clause, Rules, Target};
use crate::solve::Engine;

/// A claim to be decided, with its rules and limits.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub rules: &'a Rules,
    /// Those of free play, then those of play under each strategy.
    pub facts: &'a [RuleFacts],
    pub claim: &'a Claim,
    /// The user's overrides of params and state.
    pub given: &'a [(Target, Value)],
    pub budget: &'a Budget,
    pub engine: Engine,
}

/// What a prover found after dividing the binders' values into cases.
pub enum Decision {
    Holds {
        cases: u64,
    },
    /// The binders' values in the first counterexample, which is yet to be confirmed.
    Fails(Vec<Value>),
}

impl Decision {
    pub fn of(counterexample: Option<Vec<Value>>, cases: u64) -> Result<Decision, Obstacle> {
        match counterexample {
            Some(values) => Ok(Decision::Fails(values)),
            None if cases == 0 => Err(Obstacle::new("the claim has no cases: its binders and filters admit no values")),
            None => Ok(Decision::Holds { cases }),
        }
    }
}

impl<'a> Goal<'a> {
    /// An interpreter of free play that has not been started.
    pub fn interpreter<O: Oracle>(&self, oracle: O) -> Interpreter<'a, O> {
        Interpreter::new(self.rules, &self.facts[0], self.budget, oracle)
    }

    /// An interpreter at the start of the game.
    pub fn start(&self) -> Run<Interpreter<'a>> {
        let mut interp = self.interpreter(NoQuestions);
        interp.start(self.given, &[])?;
        Ok(interp)
    }

    /// Whether `interp` finds that these values of the binders pass the filters and fail the claim.
    pub fn is_refuted_by(&self, values: &[Value], mut interp: Interpreter<'_, impl Oracle>) -> Run<bool> {
        let claim = self.claim;
        interp.start(self.given, &[])?;
        interp.in_frame(claim.body.slots, |interp| {
            claim.binders.iter().zip(values).for_each(|((_, slot), value)| *interp.local(*slot) = value.clone());
            for clause in &claim.clauses {
                if matches!(clause, Clause::Filter(_)) && !interp.truth(clause.expr())? {
                    return Ok(false);
                }
            }
            Ok(!interp.truth(&claim.body.expr)?)
        })
    }

    /// Accepts a counterexample only if the interpreter agrees, with its questions answered by `oracle`.
    pub fn confirm(&self, values: Vec<Value>, oracle: impl Oracle) -> Result<Attempt, Obstacle> {
        match self.is_refuted_by(&values, self.interpreter(oracle))? {
            true => Ok(Attempt::Refuted(values)),
            false => Err(unconfirmed()),
        }
    }
}

pub fn unconfirmed() -> Obstacle {
    Obstacle::new("a counterexample could not be confirmed")
}
