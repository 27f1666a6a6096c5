//! Proofs for games without a period, by finite automata that read the digits of a position.
//!
//! The rules are translated into automata (`game`), and shown to end (`termination`). An
//! automaton for the losses is guessed from solved positions (`learn`, `oracle`) and proved for all
//! (`induction`). A claim is then a formula over it (`claims`).

mod claims;
mod drawing;
mod game;
mod games;
mod induction;
mod learn;
mod oracle;
mod proved;
mod table;
mod termination;
#[cfg(test)]
mod tests;

pub use drawing::Drawing;

use crate::logic::sets::{Base, Logic, Work};
use games::ClaimGames;
use proved::ProvedAutomata;

use crate::base::audit::Trust;
use crate::base::limits::Budget;
use crate::interp::{Interpreter, Position};
use crate::lang::rules::{Builtin, Claim, Expr, ExprKind, Rules};
use crate::prove::goal::{Decision, unconfirmed};
use crate::prove::{Attempt, Goal, Method, Obstacle, Proof, Prover};
use crate::solve::{Property, Table};

/// The work allowed in one base: about a second.
const STEPS: u64 = 60_000_000;

pub struct ByAutomata;

impl Prover for ByAutomata {
    fn seeks(&self) -> &'static str {
        "an automaton"
    }

    fn attempt(&self, goal: &Goal<'_>) -> Work<Attempt> {
        let Goal { rules, claim, given, budget, engine, .. } = *goal;
        let (interp, interpreting) = (goal.start()?, &budget.trusting(Trust::InterpreterOnly));
        in_either_base(first_base(rules, claim), budget, |logic| {
            let games =
                ClaimGames { interp: interp.clone(), given, interpreting, logic, engine, entries: Default::default() };
            match claims::decide(claim, &games)? {
                Decision::Holds { cases } => Ok(Attempt::Proved(proof(&games, cases))),
                Decision::Fails(values) => {
                    goal.confirm(values, &games).map_err(|cause| Obstacle { kind: cause.kind, ..unconfirmed() })
                }
            }
        })
    }

    fn table(&self) -> Option<Box<dyn Table>> {
        Some(Box::new(ProvedAutomata::default()))
    }
}

/// A proved automaton for the losses or the Grundy values of all positions that have the shape of this reduced one.
pub fn find(interp: &Interpreter<'_>, position: &Position, property: Property) -> Option<Drawing> {
    let mut proved = ProvedAutomata::default();
    proved.prove(interp, position, property).then(|| proved.drawing(interp, position, property))?
}

/// Gives the first base's obstacle if both fail.
fn in_either_base<T>(first: Base, budget: &Budget, mut work: impl FnMut(&Logic) -> Work<T>) -> Work<T> {
    let second = if first == Base::Binary { Base::Fibonacci } else { Base::Binary };
    work(&Logic::new(first, budget, STEPS))
        .or_else(|obstacle| work(&Logic::new(second, budget, STEPS)).map_err(|_| obstacle))
}

/// The base that the claim's functions suggest.
fn first_base(rules: &Rules, claim: &Claim) -> Base {
    let mut left: Vec<&Expr> = claim.clauses.iter().map(|clause| clause.expr()).chain([&claim.body.expr]).collect();
    let (mut seen, mut base) = (vec![false; rules.defs.len()], Base::Binary);
    while let Some(expr) = left.pop() {
        expr.walk(&mut |inner| match inner.kind {
            ExprKind::Builtin(Builtin::IsFibonacci | Builtin::FloorPhi, _) => base = Base::Fibonacci,
            ExprKind::Call(def, _) if !std::mem::replace(&mut seen[def], true) => left.push(&rules.defs[def].body.expr),
            _ => {}
        });
    }
    base
}

fn proof(games: &ClaimGames<'_>, cases: u64) -> Proof {
    let (entries, base) = (games.entries.borrow(), games.logic.base.name());
    let states = |set_kind: usize| -> Option<usize> {
        let sets =
            entries.iter().flat_map(|entry| &entry.game.classes).filter_map(|class| class.proved[set_kind].as_ref());
        sets.map(|set| set.live_states().count()).reduce(|a, b| a + b)
    };
    let (subject, step) = match (states(0), states(1)) {
        (_, None) => ("losses", "no move leads from a loss to a loss, every other position has a winning move"),
        (None, _) => ("Grundy values", "each value is the least that no move leads to"),
        _ => ("losses and Grundy values", "they follow from those one move on"),
    };
    let total = states(0).unwrap_or(0) + states(1).unwrap_or(0);
    let reason = match entries.len() {
        0 => format!("The claim was decided for all numbers at once, by automata that read their {base} digits."),
        count => format!(
            "Play always ends, and automata with {total} state{} in all read the {subject}{} off a position's {base} \
             digits. For all sizes at once, {step}, and the ends agree. The claim was decided on those automata.",
            if total == 1 { "" } else { "s" },
            if count == 1 { String::new() } else { format!(" of these {count} games") },
        ),
    };
    Proof { method: Method::Automaton, period: 0, start: 0, cases, reason, automata: drawing::drawings(games) }
}
