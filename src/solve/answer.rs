//! What a solver is asked, and what it answers.

use num_bigint::BigUint;

use crate::base::diagnostic::Diagnostic;
use crate::base::halt::Halt;
use crate::interp::Outcome;

/// What is asked about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    Outcome,
    /// Whether the outcome is this one. In an endless game that can be known when the outcome is not.
    Is(Outcome),
    Plies,
    Grundy,
    Margin,
    Paths,
    Positions,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// For `Property::Outcome`.
    Outcome(Outcome),
    /// For `Property::Is`.
    Truth(bool),
    /// For plies, Grundy values, margins and positions.
    Number(i64),
    /// For paths.
    Count(BigUint),
}

impl Property {
    pub fn is_outcome(self) -> bool {
        matches!(self, Property::Outcome | Property::Is(_))
    }

    /// The answer about a property for which [`Property::is_outcome`] holds.
    pub fn of_outcome(self, outcome: Outcome) -> Answer {
        match self {
            Property::Is(wanted) => Answer::Truth(wanted == outcome),
            _ => Answer::Outcome(outcome),
        }
    }

    /// The answer about the Grundy value or the outcome.
    pub fn of_grundy(self, grundy: i64) -> Answer {
        match self {
            Property::Grundy => Answer::Number(grundy),
            _ => self.of_outcome(if grundy == 0 { Outcome::Lose } else { Outcome::Win }),
        }
    }

    /// Why there is no answer where play can cycle.
    pub(super) fn cyclic(self) -> Halt {
        let reason = "play can return to an earlier position";
        match self {
            Property::Grundy => Halt::undefined("grundy", reason),
            Property::Paths => Halt::undefined("paths", reason),
            _ => Diagnostic::error(format!("this game is for points, but {reason}"))
                .help("make every move use something up, so that play ends")
                .into(),
        }
    }
}

/// Why there is no Grundy value where a `when` rule gives a win or a draw.
pub(super) fn no_grundy_at_end() -> Halt {
    Halt::undefined("grundy", "play can end other than in a loss for the player to move")
}

/// Every position that play can reach, counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Indexed by `Outcome as usize`.
    pub outcomes: [u64; 3],
    /// By the least number of moves that reaches them.
    pub by_depth: Vec<u64>,
}

/// An integer state variable that runs from `low` to `high`, both included, with `low <= high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub variable: usize,
    pub low: i64,
    pub high: i64,
}

/// The answers for a whole box of positions, counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Indexed by `Outcome as usize`.
    pub outcomes: [u64; 3],
    /// For `Property::Grundy`: how many positions have each value.
    pub by_grundy: Vec<u64>,
}

impl Tally {
    pub fn of_grundy(by_grundy: Vec<u64>) -> Tally {
        let losses = by_grundy.first().copied().unwrap_or(0);
        Tally { outcomes: [by_grundy.iter().sum::<u64>() - losses, losses, 0], by_grundy }
    }
}
