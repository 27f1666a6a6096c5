//! Proofs against published periods and against the reference engine.

mod conditions;
mod generate;
mod octal;
mod seeded;

use super::{Attempt, Obstacles, Proof, Prover};
use crate::interp::Value;
use crate::lang::rules::{Claim, Clause};
use crate::query::{Job, Program, Setup};
use crate::solve::Engine;

fn load(text: &str) -> Program {
    Program::load("test", text.as_bytes()).unwrap_or_else(|error| panic!("{error:?} in\n{text}"))
}

fn reference() -> Setup {
    Setup { engine: Engine::Reference, ..Setup::default() }
}

fn attempt(program: &Program, claim: &Claim) -> Attempt {
    attempt_by(&super::periods::ByPeriods, program, claim)
}

pub(super) fn attempt_by(prover: &dyn Prover, program: &Program, claim: &Claim) -> Attempt {
    let attempt = prover.attempt(&Job::new(program, Vec::new(), &Setup::default()).goal(claim));
    attempt.unwrap_or_else(|obstacle| Attempt::NoProof(Obstacles::ByProver(vec![(prover.seeks(), obstacle)])))
}

/// Of `claim "…" for CLAIM` under `rules`.
fn attempt_text(rules: &str, claim: &str) -> Attempt {
    let program = load(&format!("{rules}\nclaim \"it is so\" for {claim}"));
    attempt(&program, &program.rules().claims[0])
}

#[track_caller]
fn proved(rules: &str, claim: &str) -> Proof {
    match attempt_text(rules, claim) {
        Attempt::Proved(proof) => proof,
        other => panic!("{claim}: {other:?}"),
    }
}

#[track_caller]
fn refuted(rules: &str, claim: &str, at: &[i64]) {
    let expected = Attempt::Refuted(at.iter().copied().map(Value::Int).collect());
    assert_eq!(attempt_text(rules, claim), expected, "{claim}");
}

#[track_caller]
fn no_proof(rules: &str, claim: &str, because: &str) {
    match attempt_text(rules, claim) {
        Attempt::NoProof(obstacle) if obstacle.to_string().contains(because) => {}
        other => panic!("{claim}: {other:?}"),
    }
}

/// By the interpreter and the reference engine: the first counterexample in which no endless
/// binder is above `bound`. No binder starts below 0.
fn first_counterexample(
    job: &Job<'_>,
    claim: &Claim,
    bound: i64,
) -> Result<Option<Vec<Value>>, crate::base::halt::Halt> {
    let is_endless = |clause: &Clause| if let Clause::Endless(slot, _) = clause { Some(*slot) } else { None };
    let endless: Vec<usize> = claim.clauses.iter().filter_map(is_endless).collect();
    let mut tuples: Vec<Vec<i64>> = vec![Vec::new()];
    for _ in &endless {
        tuples = tuples.iter().flat_map(|tuple| (0..=bound).map(move |next| [&tuple[..], &[next]].concat())).collect();
    }
    tuples.sort_by_key(|tuple| tuple.iter().max().copied());
    job.evaluator()?.in_frame(claim.body.slots, |interp| {
        for shell in tuples.chunk_by(|a, b| a.iter().max() == b.iter().max()) {
            let mut failures = Vec::new();
            for tuple in shell {
                endless.iter().zip(tuple).for_each(|(slot, value)| *interp.local(*slot) = Value::Int(*value));
                interp.each_case(&claim.clauses, &mut |interp| {
                    if !interp.truth(&claim.body.expr)? {
                        failures.push(claim.binders.iter().map(|(_, slot)| interp.local(*slot).clone()).collect());
                    }
                    Ok(true)
                })?;
            }
            // The finite binders of these tests run through ascending lists.
            if let Some(first) = failures.into_iter().min() {
                return Ok(Some(first));
            }
        }
        Ok(None)
    })
}
