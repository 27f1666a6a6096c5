//! Sums of a number, a multiple of up and a nimber, whose arithmetic needs no search.

use super::{Bounded, Dyadic, LEFT, Side};
use crate::base::limits::Limit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Simple {
    pub number: Dyadic,
    /// Never `i64::MIN`.
    pub ups: i64,
    pub star: u64,
}

impl From<Dyadic> for Simple {
    fn from(number: Dyadic) -> Simple {
        Simple { number, ups: 0, star: 0 }
    }
}

/// 1 for Left, who likes large values, and -1 for Right.
pub fn sign(side: Side) -> i8 {
    if side == LEFT { 1 } else { -1 }
}

/// The least integer from 0 up that is not among `values`.
pub fn mex(values: impl ExactSizeIterator<Item = i64>) -> i64 {
    let mut seen = vec![false; values.len() + 1];
    for value in values {
        if let Some(entry) = usize::try_from(value).ok().and_then(|place| seen.get_mut(place)) {
            *entry = true;
        }
    }
    seen.iter().take_while(|seen| **seen).count() as i64
}

impl Simple {
    pub fn is_number(self) -> bool {
        self.ups == 0 && self.star == 0
    }

    pub fn negated(self) -> Simple {
        Simple { number: -self.number, ups: -self.ups, star: self.star }
    }

    pub fn plus(self, other: Simple) -> Bounded<Simple> {
        let ups = self.ups.checked_add(other.ups).filter(|ups| *ups != i64::MIN).ok_or(Limit::Overflow)?;
        Ok(Simple { number: self.number.plus(other.number)?, ups, star: self.star ^ other.star })
    }

    pub fn at_most(self, other: Simple) -> bool {
        match (i128::from(other.ups) - i128::from(self.ups), self.star ^ other.star) {
            _ if self.number != other.number => self.number < other.number,
            (0, star) => star == 0,
            (1, star) => star != 1,
            (ups, _) => ups > 0,
        }
    }

    pub fn birthday(self) -> Bounded<u64> {
        let ups = self.ups.unsigned_abs();
        let star = if ups == 0 { self.star } else { (self.star ^ (ups & 1)).max(1) };
        ups.checked_add(star).and_then(|days| days.checked_add(self.number.birthday())).ok_or(Limit::Overflow)
    }

    /// One of the options of the canonical form, counted from 0.
    pub fn option(self, side: Side, place: usize) -> Bounded<Option<Simple>> {
        let (toward, place) = (sign(side), place as u64);
        let nimber = |count: u64| (place < count).then_some(Simple { star: place, ..self.number.into() });
        Ok(match (self.ups * i64::from(toward), self.star) {
            (0, 0) => {
                let has_move = self.number.as_integer().is_none_or(|n| n.signum() == i64::from(toward));
                let step = self.number.grain().times(toward)?;
                (place == 0 && has_move).then(|| self.number.minus(step)).transpose()?.map(Simple::from)
            }
            (0, star) => nimber(star),
            (1, 1) => nimber(2),
            (1.., _) | (-1, 1) => nimber(1),
            (_, star) => (place == 0).then_some(Simple { ups: self.ups + i64::from(toward), star: star ^ 1, ..self }),
        })
    }
}
