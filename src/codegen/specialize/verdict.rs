//! Specializes the three-valued conditions of `require`.

use super::partial::PartialValue;
use super::{Flow, Specializer, Stop};
use crate::codegen::Term;
use crate::lang::rules::{CompareOp, Expr, ExprKind, LogicOp};

/// Both hold where the condition turns on a missing `prev.k`.
#[derive(Clone, Copy)]
struct Verdict {
    maybe_true: Term,
    maybe_false: Term,
}

impl Verdict {
    fn negated(self, negate: bool) -> Verdict {
        if negate { Verdict { maybe_true: self.maybe_false, maybe_false: self.maybe_true } } else { self }
    }
}

/// An operand of a comparison: whether it has a value, and the value.
type Operand = (Term, PartialValue);

impl Specializer<'_, '_> {
    pub(super) fn require(&mut self, condition: &Expr) -> Flow<()> {
        if let ExprKind::Logic(LogicOp::And, a, b) = &condition.kind {
            return crate::base::deep(|| self.require(a).and_then(|()| self.require(b)));
        }
        let met = match soft_read(condition) {
            Some(_) => self.verdict(condition)?.maybe_true,
            None => self.term(condition)?,
        };
        self.guard(met)
    }

    fn verdict(&mut self, expr: &Expr) -> Flow<Verdict> {
        self.step()?;
        crate::base::deep(|| match &expr.kind {
            ExprKind::Not(a) => Ok(self.verdict(a)?.negated(true)),
            ExprKind::Logic(LogicOp::Iff, a, b) => {
                let (a, b) = (self.verdict(a)?, self.verdict(b)?);
                let [maybe_true, maybe_false] = [b, b.negated(true)].map(|b| {
                    let (both, neither) =
                        (self.terms.and(a.maybe_true, b.maybe_true), self.terms.and(a.maybe_false, b.maybe_false));
                    self.terms.or(both, neither)
                });
                Ok(Verdict { maybe_true, maybe_false })
            }
            // `a or b` is `not (not a and not b)`, and `a => b` is `not (a and not b)`.
            ExprKind::Logic(op, a, b) => {
                let dual = *op != LogicOp::And;
                let left = self.verdict(a)?.negated(*op == LogicOp::Or);
                Ok(self.conjoin(left, |this| Ok(this.verdict(b)?.negated(dual)))?.negated(dual))
            }
            ExprKind::Compare(first, links) => {
                let first = self.operand(first)?;
                self.links(&first, links)
            }
            _ => {
                let (present, value) = self.operand(expr)?;
                self.unless_missing(present, |_| value.term())
            }
        })
    }

    /// `left and right`, where `right` is evaluated only if `left` is not false.
    fn conjoin(&mut self, left: Verdict, mut right: impl FnMut(&mut Self) -> Flow<Verdict>) -> Flow<Verdict> {
        let (never, always) = (self.constant_truth(false), self.constant_truth(true));
        let both = self.when(left.maybe_true, PartialValue::list(vec![never, always]), |this| {
            let right = right(this)?;
            let maybe_false = this.terms.or(left.maybe_false, right.maybe_false);
            Ok(PartialValue::list(vec![PartialValue::Bool(right.maybe_true), PartialValue::Bool(maybe_false)]))
        })?;
        let both = self.items(&both)?;
        Ok(Verdict { maybe_true: both[0].term()?, maybe_false: both[1].term()? })
    }

    fn links(&mut self, left: &Operand, links: &[(CompareOp, Expr)]) -> Flow<Verdict> {
        let ((op, next), rest) = (&links[0], &links[1..]);
        let right = self.operand(next)?;
        let present = self.terms.and(left.0, right.0);
        let verdict = self.unless_missing(present, |this| this.compare(*op, &left.1, &right.1))?;
        if rest.is_empty() {
            Ok(verdict)
        } else {
            self.conjoin(verdict, |this| crate::base::deep(|| this.links(&right, rest)))
        }
    }

    fn unless_missing(&mut self, present: Term, mut test: impl FnMut(&mut Self) -> Flow<Term>) -> Flow<Verdict> {
        let missing = self.terms.not(present);
        let never = self.constant_truth(false);
        let holds = match self.terms.truth(present) {
            Some(false) => never.term()?,
            _ => test(self)?,
        };
        let fails = self.terms.not(holds);
        Ok(Verdict { maybe_true: self.terms.or(missing, holds), maybe_false: self.terms.or(missing, fails) })
    }

    fn operand(&mut self, expr: &Expr) -> Flow<Operand> {
        let attempt = |this: &mut Self| match this.eval(expr) {
            Err(Stop::Missing) => Ok(None),
            value => value.map(Some),
        };
        let present = match soft_read(expr) {
            Some(argument) => self.previous(argument)?.0,
            None => self.terms.constant(true),
        };
        if self.terms.truth(present).is_some() {
            let value = attempt(self)?;
            return Ok((self.terms.constant(value.is_some()), value.unwrap_or(PartialValue::Unset)));
        }
        // Where it is missing, the operand still runs up to the read, and may fault on the way.
        let mut found = PartialValue::Unset;
        let number = self.branch(present, |this, truth| match (attempt(this)?, truth) {
            (Some(value), true) => {
                found = value;
                Ok(found.clone())
            }
            (None, false) => Ok(match found {
                PartialValue::Int(_) => PartialValue::Int(this.terms.constant(0)),
                _ => found.clone(),
            }),
            _ => Err(Stop::Refused("`prev` is read under a condition")),
        })?;
        Ok((present, number))
    }
}

/// The first argument that `expr` reads as a `prev.k` that may be missing.
fn soft_read(expr: &Expr) -> Option<usize> {
    let mut first = None;
    expr.walk(&mut |inner| {
        if let ExprKind::Prev { argument, soft: true } = inner.kind {
            first.get_or_insert(argument);
        }
    });
    first
}
