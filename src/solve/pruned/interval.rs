//! What is known of the value of a position: its margin, or 1, 0 and -1 for a win, a draw and a loss.

use crate::interp::Outcome;
use crate::solve::measure::Measure;

/// Stands for "no bound".
pub const FAR: i32 = 1 << 30;

/// The search declines scores and goals beyond this, so that no sum of two overflows.
pub const MAX_VALUE: i32 = FAR / 4;

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i32,
    pub high: i32,
}

impl Interval {
    pub const UNKNOWN: Interval = Interval { low: -FAR, high: FAR };

    /// The best of no moves.
    pub const NO_MOVE: Interval = Interval { low: -FAR, high: -FAR };

    #[inline]
    pub fn at_end(outcome: Outcome) -> Interval {
        let value = Measure::Outcome.at_end(outcome).unwrap_or(0) as i32;
        Interval { low: value, high: value }
    }

    /// Whether it tells if the value reaches `goal`.
    #[inline]
    pub fn decides(self, goal: i32) -> bool {
        self.low >= goal || self.high < goal
    }

    #[inline]
    pub fn meet(self, other: Interval) -> Interval {
        Interval { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// For the better of two moves.
    #[inline]
    pub fn best(self, other: Interval) -> Interval {
        Interval { low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    /// What a move to this position is worth to the mover. A bound that leaves the range is weakened.
    #[inline]
    pub fn for_mover(self, again: bool, score: i32) -> Interval {
        let (low, high) = if again { (self.low, self.high) } else { (-self.high, -self.low) };
        if score == 0 {
            return Interval { low, high };
        }
        Interval {
            low: if low == -FAR { low } else { (low + score).clamp(-FAR, FAR - 1) },
            high: if high == FAR { high } else { (high + score).clamp(1 - FAR, FAR) },
        }
    }

    /// The word is 0 where nothing is known.
    #[inline]
    pub fn to_word(self) -> u64 {
        u64::from(self.low.abs_diff(-FAR)) << 32 | u64::from(self.high.abs_diff(FAR))
    }

    #[inline]
    pub fn from_word(word: u64) -> Interval {
        Interval {
            low: (-FAR).wrapping_add_unsigned((word >> 32) as u32),
            high: FAR.wrapping_sub_unsigned(word as u32),
        }
    }
}
