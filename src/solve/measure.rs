//! The numbers that engines store for a position, each worked out from those of its successors.

use super::{Answer, Property};
use crate::base::halt::Run;
use crate::interp::{Interpreter, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// 1 for a win, 0 for a draw, -1 for a loss.
    Outcome,
    /// As the outcome, times [`NEVER`] less the plies, so that the mover takes the largest.
    Plies,
    Grundy,
    Margin,
}

/// More plies than any game that fits in memory has.
pub const NEVER: i64 = 1 << 60;

impl Measure {
    /// The cheapest measure that answers `property`.
    pub fn of(property: Property, interp: &Interpreter<'_>) -> Option<Measure> {
        match property {
            Property::Paths | Property::Positions => None,
            _ if interp.rules.for_points => Some(Measure::Margin),
            Property::Plies => Some(Measure::Plies),
            Property::Grundy => Some(Measure::Grundy),
            _ => Some(Measure::Outcome),
        }
    }

    /// Whether its numbers answer the questions that `other`'s do.
    pub fn covers(self, other: Measure) -> bool {
        self == other || other == Measure::Outcome
    }

    /// The number of a position where the game is over; `None` if there is none.
    pub fn at_end(self, outcome: Outcome) -> Option<i64> {
        let sign = match outcome {
            Outcome::Win => 1,
            Outcome::Lose => -1,
            Outcome::Draw => 0,
        };
        match self {
            Measure::Outcome | Measure::Margin => Some(sign),
            Measure::Plies => Some(sign * NEVER),
            Measure::Grundy => (outcome == Outcome::Lose).then_some(0),
        }
    }

    pub fn outcome(self, number: i64) -> Outcome {
        Outcome::of_margin(if self == Measure::Grundy && number == 0 { -1 } else { number })
    }

    pub fn answer(self, number: i64, property: Property, interp: &Interpreter<'_>) -> Run<Answer> {
        let outcome = self.outcome(number);
        match property {
            Property::Outcome | Property::Is(_) => Ok(property.of_outcome(outcome)),
            Property::Plies => {
                super::no_plies(outcome, interp.facts).map_or(Ok(Answer::Number(NEVER - number.abs())), Err)
            }
            _ => Ok(Answer::Number(number)),
        }
    }
}
