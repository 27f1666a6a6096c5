//! Proofs by automata against published results and against the reference engine.

mod claims;
mod seeded;

use crate::interp::Value;
use crate::prove::Attempt;
use crate::query::Program;

fn load(text: &str) -> Program {
    Program::load("test", text.as_bytes()).unwrap_or_else(|error| panic!("{error:?} in\n{text}"))
}

/// Of `claim "…" for CLAIM` under `rules`.
fn attempt(rules: &str, claim: &str) -> Attempt {
    let program = load(&format!("{rules}\nclaim \"it is so\" for {claim}"));
    crate::prove::tests::attempt_by(&super::ByAutomata, &program, &program.rules().claims[0])
}

#[track_caller]
fn proved(rules: &str, claim: &str) {
    let attempt = attempt(rules, claim);
    assert!(matches!(attempt, Attempt::Proved(_)), "{claim}: {attempt:?}");
}

#[track_caller]
fn refuted(rules: &str, claim: &str, at: &[i64]) {
    assert_eq!(attempt(rules, claim), Attempt::Refuted(at.iter().copied().map(Value::Int).collect()), "{claim}");
}

#[track_caller]
fn no_proof(rules: &str, claim: &str, because: &str) {
    match attempt(rules, claim) {
        Attempt::NoProof(obstacle) if obstacle.to_string().contains(because) => {}
        other => panic!("{claim}: {other:?}"),
    }
}
