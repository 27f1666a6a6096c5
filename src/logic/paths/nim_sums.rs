//! Nim-sums of numbers that grow. Such a sum is not linear, but that it equals another may be.
//!
//! So it gets a variable that no arithmetic takes, and is worked out only in a comparison.

use super::Paths;
use crate::logic::formulas::{Formula, NOT_LINEAR, Sum, not_linear};
use crate::logic::symbolic::{Linear, Theory, Try};

impl Paths<'_> {
    /// The numbers of which this is the nim-sum.
    fn operands(&self, number: &Sum) -> Vec<Sum> {
        let place = number.as_var().and_then(|var| var.checked_sub(NOT_LINEAR));
        place.map_or(vec![number.clone()], |place| self.nim_sums[place].clone())
    }

    pub(super) fn is_nim_sum(&self, number: &Sum) -> bool {
        number.as_var().is_some_and(|var| var >= NOT_LINEAR)
    }

    fn grows(&self, number: &Sum) -> Try<bool> {
        Ok(self.few_values(number.modest()?)?.is_none())
    }

    /// `None` if neither grows.
    pub(super) fn nim_sum(&mut self, a: &Sum, b: &Sum) -> Try<Option<Sum>> {
        let operands = [self.operands(a), self.operands(b)].concat();
        if !operands.iter().try_fold(false, |grows, number| Try::Ok(self.grows(number)? || grows))? {
            return Ok(None);
        }
        let place = self.nim_sums.iter().position(|known| *known == operands).unwrap_or(self.nim_sums.len());
        self.nim_sums.extend((place == self.nim_sums.len()).then_some(operands));
        Ok(Some(Sum::var(NOT_LINEAR + place)))
    }

    /// Whether the nim-sum of the two is 0.
    pub(super) fn cancel(&mut self, a: &Sum, b: &Sum) -> Try<bool> {
        let (mut growing, mut others, mut total) = (Vec::new(), Vec::new(), 0);
        for number in [self.operands(a), self.operands(b)].concat() {
            (if self.grows(&number)? { &mut growing } else { &mut others }).push(number);
        }
        growing.resize_with(growing.len().max(2), || others.pop().unwrap_or_default());
        for number in &others {
            total ^= self.fixed(number, &"an operand of `xor`")?;
        }
        let ([a, b], 0..) = (&growing[..], total) else {
            return Err(not_linear());
        };
        // The total changes only the lowest digits.
        let digits = self.remainder(b, (total as u64 + 1).next_power_of_two() as i64)?;
        let digits = self.fixed(&digits, &"an operand of `xor`")?;
        self.decide(Formula::equal(a, &b.add_constant((digits ^ total) - digits)?))
    }

    /// Whether a nim-sum of natural numbers is at most a constant below 1.
    pub(super) fn nim_sum_at_most(&mut self, number: &Sum, bound: &Sum) -> Try<bool> {
        for operand in self.operands(number) {
            if !self.at_most(&0.into(), &operand)? {
                return Err(not_linear());
            }
        }
        match bound.as_constant() {
            Some(0) => self.cancel(number, bound),
            Some(..0) => Ok(false),
            _ => Err(not_linear()),
        }
    }
}
