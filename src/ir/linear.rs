//! The normal form of linear terms, so that a fact does not depend on how a sum is written.
//!
//! It is a view of an expression, not a replacement for it: the partial sums as written decide
//! where the interpreter overflows.

use super::{Expr, Kind, Operator};
use crate::base::deep;

/// `constant + factor * operand + …`
#[derive(Clone, Debug)]
pub struct LinearTerm<'e> {
    pub constant: i64,
    /// No operand is a sum, a difference, a literal or a literal multiple. No name comes twice or with
    /// the factor 0. Any other operand may fault, and so stays whatever its factor.
    pub parts: Vec<(&'e Expr, i64)>,
}

impl<'e> LinearTerm<'e> {
    /// For an integer. Where a factor would not fit in 64 bits, the whole is one operand.
    pub fn of(expr: &'e Expr) -> LinearTerm<'e> {
        let opened = match &expr.kind {
            Kind::Int(constant) => Some(LinearTerm { constant: *constant, parts: Vec::new() }),
            Kind::Arithmetic(operator @ (Operator::Add | Operator::Subtract | Operator::Multiply), a, b) => {
                let (a, b) = deep(|| (LinearTerm::of(a), LinearTerm::of(b)));
                let zero = LinearTerm { constant: 0, parts: Vec::new() };
                match (operator, a.as_constant(), b.as_constant()) {
                    (Operator::Add, ..) => a.add_multiple(1, &b),
                    (Operator::Subtract, ..) => a.add_multiple(-1, &b),
                    (_, Some(factor), _) => zero.add_multiple(factor, &b),
                    (_, _, factor) => factor.and_then(|factor| zero.add_multiple(factor, &a)),
                }
            }
            _ => None,
        };
        opened.unwrap_or(LinearTerm { constant: 0, parts: vec![(expr, 1)] })
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.parts.is_empty().then_some(self.constant)
    }

    /// `self + factor * other`, unless a number would overflow.
    pub fn add_multiple(mut self, factor: i64, other: &LinearTerm<'e>) -> Option<LinearTerm<'e>> {
        self.constant = self.constant.checked_add(other.constant.checked_mul(factor)?)?;
        for (operand, times) in &other.parts {
            let times = times.checked_mul(factor)?;
            match self.parts.iter_mut().find(|(known, _)| is_same_name(known, operand)) {
                Some((_, sum)) => *sum = sum.checked_add(times)?,
                None => self.parts.push((operand, times)),
            }
        }
        self.parts.retain(|(operand, times)| *times != 0 || !operand.is_atom());
        Some(self)
    }
}

fn is_same_name(a: &Expr, b: &Expr) -> bool {
    use Kind::*;
    matches!((&a.kind, &b.kind), (Local(a), Local(b)) | (Param(a), Param(b)) | (State(a), State(b)) if a == b)
}
