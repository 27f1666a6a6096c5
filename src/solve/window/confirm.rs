//! Checks the entries of a window against the moves that the interpreter lists.

use super::{Window, countdown};
use crate::base::audit::Trust;
use crate::base::halt::{Halt, Run};
use crate::interp::{Interpreter, Position};
use crate::logic::Obstacle;
use crate::solve::measure::Measure;
use crate::solve::{Answer, Property, entry};

impl Window {
    /// Goes through the layers that were solved, from the lowest, for `steps` steps of the
    /// interpreter; or through all of them where every result is to be verified.
    pub fn confirm(&self, interp: &mut Interpreter<'_>, steps: u64) -> Result<(), Obstacle> {
        let steps = if interp.budget.trust == Trust::Verified { u64::MAX } else { steps };
        match interp.with_fuel(steps, |interp| self.follows_from_moves(interp)).0 {
            Ok(true) | Err(Halt::Paused) => Ok(()),
            Ok(false) => Err(Obstacle::new("the repeating answers and the interpreter disagree")),
            Err(halt) => Err(halt.into()),
        }
    }

    fn follows_from_moves(&self, interp: &mut Interpreter<'_>) -> Run<bool> {
        let (measure, property) =
            if self.holds_grundy { (Measure::Grundy, Property::Grundy) } else { (Measure::Outcome, Property::Outcome) };
        let look_up = |position: &Position| {
            let entry = self.column(position)?.get(self.counter.read(position)?.max(0))?;
            match self.decode(entry, property)? {
                Answer::Outcome(outcome) => measure.at_end(outcome),
                _ => Some(entry.into()),
            }
        };
        for layer in 0..self.layers.min(self.largest) {
            interp.budget.poll()?;
            for position in self.columns.keys().filter_map(|rest| self.counter.in_layer(rest, layer)) {
                interp.spend(4)?;
                let Some(number) = look_up(&position) else { continue };
                let follows = countdown::at_distances(interp, &self.races, &position, |interp, position, goals| {
                    entry::follows(interp, position, measure, number, &mut |to| look_up(&goals.mirrored(to.clone())?))
                });
                if !follows? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
