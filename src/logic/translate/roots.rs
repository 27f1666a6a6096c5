//! The multiples of √2 and of the golden ratio, which shifting a number's digits gives.

use super::{Digits, Forking, Stop, Try};
use crate::interp::numbers::gcd;
use crate::logic::sets::{Base, LinearExpr, Test, Var};
use crate::logic::symbolic::Theory;

/// A variable this far above another stands for its square. Only `isqrt` can read it.
const SQUARE: Var = 1 << 30;

/// The form as a multiple of one whose numbers have no common divisor, and whose first factor is positive.
fn primitive(form: &LinearExpr) -> Option<(i64, LinearExpr)> {
    let common =
        form.terms.iter().fold(form.constant.unsigned_abs(), |common, term| gcd(common, term.1.unsigned_abs()));
    let factor = i64::try_from(common).ok()? * form.terms.first()?.1.signum();
    let terms = form.terms.iter().map(|(var, times)| (*var, times / factor)).collect();
    Some((factor, LinearExpr { constant: form.constant / factor, terms }))
}

impl Digits<'_> {
    /// The product of two multiples of one number.
    pub(super) fn square(&mut self, a: &LinearExpr, b: &LinearExpr) -> Try<Option<LinearExpr>> {
        let (Some((first, root)), Some((second, other))) = (primitive(a), primitive(b)) else { return Ok(None) };
        if root != other {
            return Ok(None);
        }
        let size = if self.passes(&root, Test::NotNegative)? { root } else { root.times(-1)? };
        Ok(Some(LinearExpr::var(SQUARE + self.variable(&size)?).times(first)?.times(second)?))
    }

    /// `isqrt` of a square times 1, 2 or 5.
    pub(super) fn root(&mut self, number: &LinearExpr) -> Try<Option<LinearExpr>> {
        let (0, &[(square @ SQUARE.., factor @ 1..)]) = (number.constant, &number.terms[..]) else { return Ok(None) };
        let whole = |radicand: i64| Some((factor / radicand).isqrt()).filter(|root| root * root * radicand == factor);
        let Some((radicand, times)) = [1, 2, 5].into_iter().find_map(|radicand| Some((radicand, whole(radicand)?)))
        else {
            return Ok(None);
        };
        let n = LinearExpr::var(square - SQUARE).times(times)?;
        Ok(Some(match radicand {
            1 => n,
            2 => self.stretched(&n, Base::Pell, "a multiple of the square root of 2")?.minus(&n)?,
            _ => self.stretched(&n.times(2)?, Base::Fibonacci, "a multiple of the square root of 5")?.minus(&n)?,
        }))
    }

    /// ⌊nφ⌋ in the Fibonacci system, and ⌊n (1 + √2)⌋ in Pell's. For n ≥ 1 that is n − 1 with a zero after its digits,
    /// and then 1 or 2 more.
    pub(super) fn stretched(&mut self, number: &LinearExpr, base: Base, user: &str) -> Try<LinearExpr> {
        self.needs(base, user)?;
        if self.equal(number, &0.into())? {
            return Ok(0.into());
        }
        let positive = self.passes(number, Test::NotNegative)?;
        let before = if positive { number.offset(-1)? } else { number.mirrored()? };
        let shifted = self.define(&mut |this, shifted| {
            let vars = [this.variable(&before)?, shifted];
            this.restrict(|this| this.logic.shifted(vars))
        })?;
        let floor = shifted.offset(if base == Base::Pell { 2 } else { 1 })?;
        Ok(if positive { floor } else { floor.mirrored()? })
    }

    pub(super) fn needs(&self, base: Base, user: &str) -> Try<()> {
        (self.logic.base == base)
            .then_some(())
            .ok_or_else(|| Stop::unsupported(format!("{user} needs {} digits", base.name())))
    }
}
