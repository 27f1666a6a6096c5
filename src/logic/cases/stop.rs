//! Why a symbolic evaluation gave no value, and the work that it may do.

use std::cell::Cell;

use crate::base::diagnostic::Span;
use crate::base::fuel::{self, price};
use crate::base::halt::Halt;
use crate::base::limits::Budget;
use crate::logic::{Obstacle, ObstacleKind};

/// How to divide a case. Each names symbols of the case that was being evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// Below this positive threshold, and from it on.
    At(usize, i64),
    /// By the remainder modulo this number.
    Remainders(usize, i64),
    /// Into `first >= second` and `first < second`. Both are endless.
    Order(usize, usize),
}

#[derive(Debug)]
pub enum Stop {
    /// The path differs within the case.
    Split(Split),
    /// The case holds no values.
    Empty,
    /// The interpreter would report a fault or an overflow.
    Fault(Box<Obstacle>),
    /// As `Halt::MissingPrev`.
    MissingPrev,
    Obstacle(Box<Obstacle>),
}

pub type Try<T> = Result<T, Stop>;

impl Stop {
    pub(super) fn fault() -> Stop {
        Stop::Fault(Box::new(Obstacle::fault()))
    }

    /// Points at `span`, unless it points somewhere already.
    pub fn or_at(mut self, span: Span) -> Stop {
        if let Stop::Fault(obstacle) | Stop::Obstacle(obstacle) = &mut self {
            obstacle.span.get_or_insert(span);
        }
        self
    }

    pub fn into_obstacle(self) -> Obstacle {
        match self {
            Stop::Fault(obstacle) | Stop::Obstacle(obstacle) => *obstacle,
            _ => Obstacle::fault(),
        }
    }
}

impl From<Obstacle> for Stop {
    fn from(obstacle: Obstacle) -> Stop {
        Stop::Obstacle(Box::new(obstacle))
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        match halt {
            Halt::Limit(_) | Halt::Paused => Obstacle::from(halt).into(),
            _ => Stop::Fault(Box::new(halt.into())),
        }
    }
}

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
        self.budget.poll().map_err(Halt::from)?;
        let left = self.left.get().checked_sub(steps);
        self.left
            .set(left.ok_or_else(|| Obstacle::of(ObstacleKind::OutOfFuel, "there are too many cases to go through"))?);
        Ok(())
    }
}
