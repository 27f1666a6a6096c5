//! Linear forms in variables that range over the natural numbers.

use super::{Obstacle, Var, Work};
use crate::logic::symbolic::{Linear, Try};

/// Variables from here on have no track. Each stands for a product of natural numbers, which a test must first resolve.
pub const NOT_LINEAR: Var = 1 << 24;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LinearExpr {
    pub constant: i64,
    /// Each variable with its factor, in ascending order of variable. No factor is 0.
    pub terms: Vec<(Var, i64)>,
}

impl From<i64> for LinearExpr {
    fn from(constant: i64) -> LinearExpr {
        LinearExpr { constant, terms: Vec::new() }
    }
}

impl Linear for LinearExpr {
    fn as_constant(&self) -> Option<i64> {
        self.as_constant()
    }

    fn add_multiple(&self, factor: i64, other: &LinearExpr) -> Try<LinearExpr> {
        Ok(self.plus_times(factor, other)?)
    }
}

impl LinearExpr {
    pub fn var(var: Var) -> LinearExpr {
        LinearExpr { constant: 0, terms: vec![(var, 1)] }
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn as_var(&self) -> Option<Var> {
        match self.terms[..] {
            [(var, 1)] if self.constant == 0 && var < NOT_LINEAR => Some(var),
            _ => None,
        }
    }

    /// `self + factor * other`
    pub fn plus_times(&self, factor: i64, other: &LinearExpr) -> Work<LinearExpr> {
        let add = |a: i64, b: i64| b.checked_mul(factor).and_then(|b| a.checked_add(b)).ok_or_else(Obstacle::too_large);
        let mut terms = self.terms.clone();
        for (var, times) in &other.terms {
            match terms.binary_search_by_key(var, |term| term.0) {
                Ok(place) => terms[place].1 = add(terms[place].1, *times)?,
                Err(place) => terms.insert(place, (*var, add(0, *times)?)),
            }
        }
        terms.retain(|term| term.1 != 0);
        Ok(LinearExpr { constant: add(self.constant, other.constant)?, terms })
    }

    pub fn plus(&self, other: &LinearExpr) -> Work<LinearExpr> {
        self.plus_times(1, other)
    }

    pub fn minus(&self, other: &LinearExpr) -> Work<LinearExpr> {
        self.plus_times(-1, other)
    }

    pub fn times(&self, factor: i64) -> Work<LinearExpr> {
        LinearExpr::default().plus_times(factor, self)
    }

    pub fn offset(&self, by: i64) -> Work<LinearExpr> {
        self.plus(&by.into())
    }

    /// With `value(var)` in the place of each variable.
    pub fn substitute(&self, mut value: impl FnMut(Var) -> Work<LinearExpr>) -> Work<LinearExpr> {
        let add = |sum: LinearExpr, (var, factor): &(Var, i64)| sum.plus_times(*factor, &value(*var)?);
        self.terms.iter().try_fold(self.constant.into(), add)
    }

    /// `-1 - self`, which is negative exactly where `self` is not.
    pub fn mirrored(&self) -> Work<LinearExpr> {
        LinearExpr::from(-1).minus(self)
    }

    /// The value where variable `i` is `values[i]`.
    pub fn at(&self, values: &[i64]) -> Work<i64> {
        let add =
            |sum: i64, (var, factor): &(Var, i64)| sum.checked_add(factor.checked_mul(*values.get(*var as usize)?)?);
        self.terms.iter().try_fold(self.constant, add).ok_or_else(Obstacle::too_large)
    }
}
