//! Proofs of claims over endless ranges: by periods, and where that fails by automata.
//!
//! No value comes from compiled code: whatever is solved for a proof is solved with the interpreter.

mod attempt;
pub mod automata;
mod periods;
#[cfg(test)]
mod tests;

pub use crate::logic::{Obstacle, ObstacleKind};
pub use attempt::{Attempt, Method, Proof};
pub use periods::is_counterexample;

use crate::base::halt::Run;
use crate::base::limits::Budget;
use crate::interp::{Interpreter, Oracle, Value};
use crate::lang::rules::{Claim, Clause, Rules, Target};
use crate::solve::Engine;

/// Tries to prove or refute a claim that has an endless binder, under the overrides `given`.
/// It reports no fault and no limit: either gives `NoProof`, and a search then meets it again.
pub fn claim(rules: &Rules, claim: &Claim, given: &[(Target, Value)], budget: &Budget, engine: Engine) -> Attempt {
    if engine == Engine::Reference {
        return Attempt::NoProof(Obstacle::new("the reference engine takes no shortcut"));
    }
    match periods::claim(rules, claim, given, budget, engine) {
        Attempt::NoProof(first) if first.kind != ObstacleKind::Fault => {
            let both = |second: Obstacle| match second.reason == first.reason {
                true => first,
                false => Obstacle {
                    kind: second.kind,
                    reason: format!("for a period, {}; for an automaton, {}", first.reason, second.reason),
                    span: second.span.or(first.span),
                },
            };
            automata::claim(rules, claim, given, budget, engine).unwrap_or_else(|o| Attempt::NoProof(both(o)))
        }
        attempt => attempt,
    }
}

/// Whether the interpreter finds that these values of the binders pass the filters and fail the claim.
pub fn refutes(
    claim: &Claim,
    values: &[Value],
    given: &[(Target, Value)],
    mut interp: Interpreter<'_, impl Oracle>,
) -> Run<bool> {
    interp.start(given, &[])?;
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
