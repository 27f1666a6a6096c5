//! The work that an argument by cases may do.

use std::cell::Cell;

use crate::base::fuel::{self, price};
use crate::base::limits::Budget;
use crate::logic::{Obstacle, ObstacleKind};

/// Counts work, in steps of about one operator, and watches the stop signal.
pub struct Meter<'b> {
    pub budget: &'b Budget,
    left: Cell<u64>,
}

impl<'b> Meter<'b> {
    pub fn new(budget: &'b Budget, steps: u64) -> Meter<'b> {
        Meter { budget, left: Cell::new(steps) }
    }

    pub fn left(&self) -> u64 {
        self.left.get()
    }

    #[inline]
    pub fn spend(&self, steps: u64) -> Result<(), Obstacle> {
        fuel::burn(steps.min(self.left.get()) * price::CASE_STEP);
        self.budget.poll()?;
        let left = self.left.get().checked_sub(steps);
        self.left
            .set(left.ok_or_else(|| Obstacle::of(ObstacleKind::OutOfFuel, "there are too many cases to go through"))?);
        Ok(())
    }
}
