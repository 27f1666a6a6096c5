//! Proofs for games without a period, by finite automata that read the digits of a position.
//!
//! The rules are translated into automata (`game`, `reach`), and shown to end (`termination`). The losses are then
//! taken from the claim (`stated`) or guessed from solved positions (`learn`, `oracle`), and proved for all
//! (`induction`). A claim is a formula over them (`binders`, `claims`). Two arguments do without an automaton for the
//! losses: `matching` and `caps`.

mod binders;
mod caps;
mod claims;
mod drawing;
mod game;
mod games;
mod gaps;
mod induction;
mod learn;
mod matching;
mod oracle;
mod periodic;
mod proved;
mod reach;
mod reason;
mod routes;
mod stated;
mod table;
mod termination;
#[cfg(test)]
mod tests;

pub use drawing::Drawing;
pub use proved::capped_recurrence;

use games::Setting;
use proved::ProvedAutomata;

use crate::base::audit::Trust;
use crate::interp::{Interpreter, Position};
use crate::logic::sets::Work;
use crate::prove::{Attempt, Goal, Prover};
use crate::solve::{Property, Table};

/// The work allowed for an argument that has to search: about half a second.
const LEARNING_STEPS: u64 = 60_000_000;

pub struct ByAutomata;

impl Prover for ByAutomata {
    fn seeks(&self) -> &'static str {
        "an automaton"
    }

    fn attempt(&self, goal: &Goal<'_>) -> Work<Attempt> {
        Setting { goal, interp: &goal.start()?, interpreting: &goal.budget.trusting(Trust::InterpreterOnly) }.attempt()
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
