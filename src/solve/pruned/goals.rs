//! Narrows down the value of a position by asking whether it reaches one goal after another.

use super::interval::{FAR, Interval, MAX_VALUE};
use crate::interp::{Interpreter, Outcome};
use crate::solve::{Answer, Property};

/// So many goals lie right next to the last bound, which is often the value. Later ones take larger steps.
const CLOSE_GOALS: u32 = 3;

pub struct Goals {
    known: Interval,
    /// How many have been decided, and whether the last was reached.
    decided: u32,
    was_reached: bool,
    is_solitary: bool,
}

pub enum Next {
    Answer(Answer),
    Goal(i32),
}

impl Goals {
    pub fn new(interp: &Interpreter<'_>, known: Interval) -> Goals {
        let known = if interp.rules.for_points { known } else { known.meet(Interval { low: -1, high: 1 }) };
        Goals { known, decided: 0, was_reached: known.high == FAR, is_solitary: interp.rules.is_puzzle() }
    }

    pub fn learn(&mut self, goal: i32, found: Interval) {
        (self.known, self.decided, self.was_reached) = (self.known.meet(found), self.decided + 1, found.low >= goal);
    }

    /// `None` if the value is too large for this search.
    pub fn next(&self, property: Property) -> Option<Next> {
        let Interval { low, high } = self.known;
        let [worst, best] = [low, high].map(|value| Outcome::of_margin(value.into()));
        let goal = match property {
            Property::Margin if low == high => return Some(Next::Answer(Answer::Number(low.into()))),
            Property::Margin => self.for_margin()?,
            _ if worst == best => return Some(Next::Answer(property.of_outcome(best))),
            Property::Is(Outcome::Win) if high < 1 => return Some(Next::Answer(Answer::Truth(false))),
            Property::Is(Outcome::Lose) if low >= 0 => return Some(Next::Answer(Answer::Truth(false))),
            Property::Is(Outcome::Lose) => 0,
            _ => high.min(1),
        };
        Some(Next::Goal(goal))
    }

    fn for_margin(&self) -> Option<i32> {
        let (low, high) = (i64::from(self.known.low), i64::from(self.known.high));
        let step = (1i64 << (2 * self.decided.saturating_sub(CLOSE_GOALS)).min(28)).min((high - low + 1) / 2);
        let goal = match self.known {
            // With nobody to cut a line short, one walk through all of them gives the value.
            Interval { high: FAR, .. } if self.is_solitary => MAX_VALUE.into(),
            Interval::UNKNOWN => 1,
            _ if self.was_reached => low + step,
            _ => high + 1 - step,
        };
        (low < goal && goal <= high && goal.abs() <= MAX_VALUE.into()).then_some(goal as i32)
    }
}
