//! Proofs by periods.
//!
//! The claim is evaluated symbolically, so that the values of its binders fall into finitely many
//! cases, in each of which it has one truth value. A question about a growing position is answered
//! from a period that has been proved for the rules.

mod cases;
mod game;
pub(super) mod guy_smith;
pub(super) mod octal;
mod questions;
mod reason;
mod solving;

use super::{Attempt, Method, Obstacle, Proof, refutes};
use crate::base::audit::Trust;
use crate::base::limits::Budget;
use crate::interp::{Interpreter, NoQuestions, Value};
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{Claim, Clause, Rules, Target};
use crate::logic::cases::Meter;
use crate::solve::Engine;
use cases::Verdict;
use guy_smith::{FEW_HEAPS, MAX_HEAPS};
use questions::Questions;
use solving::Allowance;

/// The work that one claim may take: a few seconds.
const STEPS: u64 = 120_000_000;

/// The interpreter's steps for one game's single positions, before compiled code is asked whether they can be solved.
const SOLVING_STEPS: u64 = 1 << 24;

pub fn claim(rules: &Rules, claim: &Claim, given: &[(Target, Value)], budget: &Budget, engine: Engine) -> Attempt {
    let strategies = [None].into_iter().chain((0..rules.strategies.len()).map(Some));
    let facts: Vec<RuleFacts> = strategies.map(|strategy| RuleFacts::of(rules, strategy)).collect();
    let few = Allowance { engine, heaps: FEW_HEAPS, steps: SOLVING_STEPS, scouting: Some(budget) };
    let budget = &budget.trusting(Trust::InterpreterOnly);
    let meter = Meter::new(budget, STEPS);
    let attempt = || {
        let mut interp = Interpreter::new(rules, &facts[0], budget, NoQuestions);
        interp.start(given, &[])?;
        let mut questions = Questions::new(rules, &facts, given, &meter, few);
        let mut verdict = cases::decide(claim, None, &interp, &mut questions, &meter);
        // A long search for a period is worthwhile only if the first few thousand cases hold.
        if verdict.is_err() && questions.ran_out_of_heaps() {
            let endless = claim.clauses.iter().filter(|clause| matches!(clause, Clause::Endless(..))).count();
            let level = 1 << (FEW_HEAPS.ilog2() as usize / endless.max(1));
            verdict = cases::decide(claim, Some(level), &interp, &mut questions, &meter);
            if !matches!(verdict, Ok(Verdict::Fails(_))) {
                questions = Questions::new(rules, &facts, given, &meter, Allowance { heaps: MAX_HEAPS, ..few });
                verdict = cases::decide(claim, None, &interp, &mut questions, &meter);
            }
        }
        match verdict? {
            Verdict::Holds { cases } => Ok(Attempt::Proved(reason::proof(&questions.findings(), cases))),
            Verdict::Fails(values) => {
                match refutes(claim, &values, given, Interpreter::new(rules, &facts[0], budget, questions))? {
                    true => Ok(Attempt::Refuted(values)),
                    false => Err(Obstacle::new("a counterexample could not be confirmed")),
                }
            }
        }
    };
    attempt().unwrap_or_else(Attempt::NoProof)
}

/// Whether the case refutes the claim, going by the interpreter alone; `None` unless it tells within
/// about `steps` steps.
/// `facts` are those of free play, then those of each strategy.
pub fn is_counterexample(
    rules: &Rules,
    facts: &[RuleFacts],
    claim: &Claim,
    case: &[Value],
    given: &[(Target, Value)],
    budget: &Budget,
    steps: u64,
) -> Option<bool> {
    let budget = &budget.trusting(Trust::InterpreterOnly);
    let meter = Meter::new(budget, steps);
    let allowance = Allowance { engine: Engine::Auto, heaps: FEW_HEAPS, steps, scouting: None };
    let questions = Questions::new(rules, facts, given, &meter, allowance);
    let mut interp = Interpreter::new(rules, &facts[0], budget, questions);
    interp.fuel = Some(steps);
    refutes(claim, case, given, interp).ok()
}
