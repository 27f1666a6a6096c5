//! Checks the entries of a window against the moves that the interpreter lists.

use super::Window;
use crate::base::audit::Trust;
use crate::base::halt::{Halt, Run};
use crate::interp::{Interpreter, Position};
use crate::logic::Obstacle;
use crate::solve::measure::Measure;
use crate::solve::{Answer, Need, entry};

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
        let (measure, need) =
            if self.holds_grundy { (Measure::Grundy, Need::Grundy) } else { (Measure::Outcome, Need::Outcome) };
        let mut look_up = |position: &Position| {
            let entry = self.column(position)?.get(self.counter.read(position)?.max(0))?;
            match self.decode(entry, need)? {
                Answer::Outcome(outcome) => measure.at_end(outcome),
                _ => Some(entry.into()),
            }
        };
        for layer in 0..self.layers.min(self.largest) {
            interp.budget.poll()?;
            for position in self.columns.keys().filter_map(|rest| self.counter.in_layer(rest, layer)) {
                interp.spend(4)?;
                if let Some(number) = look_up(&position)
                    && !entry::follows(interp, &position, measure, number, &mut look_up)?
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
