//! Why a symbolic evaluation gave no value.

use crate::base::diagnostic::Span;
use crate::base::halt::Halt;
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
    /// The evaluation would take different paths for different values of the unknowns.
    Split(Split),
    /// No values of the unknowns come this way.
    Empty,
    /// The interpreter would report a fault or an overflow.
    Fault(Box<Obstacle>),
    Obstacle(Box<Obstacle>),
}

pub type Try<T> = Result<T, Stop>;

impl Stop {
    /// `what` is a clause that says what goes wrong.
    #[cold]
    pub fn fault(what: &str) -> Stop {
        Stop::Fault(Box::new(Obstacle::fault_because(what)))
    }

    /// The theory does not cover what the rules do here.
    #[cold]
    pub fn unsupported(reason: impl Into<String>) -> Stop {
        Obstacle::new(reason).into()
    }

    /// Points at `span`, unless it points somewhere already.
    pub fn or_at(mut self, span: Span) -> Stop {
        if let Stop::Fault(obstacle) | Stop::Obstacle(obstacle) = &mut self {
            obstacle.span.get_or_insert(span);
        }
        self
    }

    /// Points nowhere, so that `or_at` can give it a place.
    pub fn unplaced(mut self) -> Stop {
        if let Stop::Fault(obstacle) | Stop::Obstacle(obstacle) = &mut self {
            obstacle.span = None;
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
        match Obstacle::from(halt) {
            fault if fault.kind == ObstacleKind::Fault => Stop::Fault(Box::new(fault)),
            obstacle => obstacle.into(),
        }
    }
}
