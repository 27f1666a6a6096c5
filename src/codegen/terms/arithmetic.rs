//! Builds arithmetic terms. The exact value of every operand must fit a word.

use std::sync::Arc;

use super::{Bounds, Node, Op, Operands, Term, Terms, Unary};
use crate::interp::numbers;

/// Longer sums are not opened up, so that a chain of additions stays linear in size.
const MAX_PARTS: usize = 24;

impl Terms {
    /// `parts` are in order, and none is a sum or has the factor zero.
    pub(super) fn sum(&mut self, parts: Vec<(Term, i64)>, constant: i64) -> Term {
        match parts[..] {
            [(part, 1)] if constant == 0 => part,
            _ => self.intern(Node::Sum(parts, constant)),
        }
    }

    /// `a + factor * b`, unless a factor or the constant would overflow.
    pub(super) fn exact_sum(&mut self, a: Term, b: Term, factor: i64) -> Option<Term> {
        let ((mut parts, constant), (more, other)) = (self.as_sum(a), self.as_sum(b));
        for (part, times) in more {
            let times = times.checked_mul(factor)?;
            match parts.binary_search_by_key(&part, |(part, _)| *part) {
                Ok(place) => parts[place].1 = parts[place].1.checked_add(times)?,
                Err(place) => parts.insert(place, (part, times)),
            }
        }
        parts.retain(|(_, times)| *times != 0);
        let constant = constant.checked_add(other.checked_mul(factor)?)?;
        (parts.len() <= MAX_PARTS).then(|| self.sum(parts, constant))
    }

    /// `a + factor * b`.
    pub fn add_multiple(&mut self, a: Term, b: Term, factor: i64) -> Term {
        let bounds = self.bounds(a).plus(self.bounds(b).times(Bounds::point(factor)));
        let total = self.exact_sum(a, b, factor).unwrap_or_else(|| {
            let [a, b] = [a, b].map(|operand| self.opaque(operand));
            let mut parts = if a == b { vec![(a, factor.wrapping_add(1))] } else { vec![(a, 1), (b, factor)] };
            parts.retain(|(_, times)| *times != 0);
            parts.sort_unstable();
            self.sum(parts, 0)
        });
        self.refine(total, bounds);
        self.folded(total)
    }

    /// The same number, as one part of the sums that are made from it.
    pub fn opaque(&mut self, a: Term) -> Term {
        let opaque = self.intern(Node::Unary(Unary::Opaque, a));
        self.refine(opaque, self.bounds(a).wrapped());
        opaque
    }

    pub fn add(&mut self, a: Term, b: Term) -> Term {
        self.add_multiple(a, b, 1)
    }

    pub fn subtract(&mut self, a: Term, b: Term) -> Term {
        self.add_multiple(a, b, -1)
    }

    pub fn offset(&mut self, a: Term, by: i64) -> Term {
        let by = self.constant(by);
        self.add(a, by)
    }

    pub fn scale(&mut self, a: Term, factor: i64) -> Term {
        let zero = self.constant(0);
        self.add_multiple(zero, a, factor)
    }

    pub fn multiply(&mut self, a: Term, b: Term) -> Term {
        match (self.known(a), self.known(b)) {
            (Some(factor), _) => self.scale(b, factor),
            (_, Some(factor)) => self.scale(a, factor),
            _ => {
                let (x, y) = (self.bounds(a), self.bounds(b));
                let bounds = if a == b { x.times(y).meet(Bounds::at_least(0)) } else { x.times(y) };
                self.make(Node::Binary(Op::Multiply, a.min(b), a.max(b)), bounds.wrapped())
            }
        }
    }

    fn operands(&self, a: Term, b: Term) -> Operands {
        match (self.bounds(a), self.bounds(b)) {
            (x, y) if x.hull(y).within(Bounds::new(0, i32::MAX)) => Operands::Small,
            (_, y) if y.low > 0 => Operands::PositiveDivisor,
            _ => Operands::Any,
        }
    }

    /// Rounds down. The divisor is not zero.
    pub fn quotient(&mut self, a: Term, b: Term) -> Term {
        let (x, y) = (self.bounds(a), self.bounds(b));
        if y.only() == Some(1) {
            return a;
        }
        let bounds = match x.only().zip(y.only()).and_then(|(a, b)| numbers::floor_divide(a, b)) {
            Some(value) => Bounds::point(value),
            None if y.low > 0 && x.within(Bounds::WORD) => {
                let ends = |n: i128| Bounds::point(n.div_euclid(y.low)).hull(Bounds::point(n.div_euclid(y.high)));
                ends(x.low).hull(ends(x.high))
            }
            None => Bounds::new(-x.magnitude(), x.magnitude()).wrapped(),
        };
        let (mut parts, constant) = self.as_sum(a);
        if let Some(divisor) = y.only().filter(|divisor| *divisor > 0 && x.within(Bounds::WORD))
            && parts.iter().all(|(_, factor)| factor % divisor == 0)
        {
            parts.iter_mut().for_each(|(_, factor)| *factor /= divisor);
            let quotient = self.sum(parts, constant.div_euclid(divisor));
            self.refine(quotient, bounds);
            return self.folded(quotient);
        }
        let b = self.folded(b);
        self.make(Node::Binary(Op::Quotient(self.operands(a, b)), a, b), bounds)
    }

    /// Has the sign of the divisor, which is not zero.
    pub fn remainder(&mut self, a: Term, b: Term) -> Term {
        let (x, y) = (self.bounds(a), self.bounds(b));
        let bounds = match x.only().zip(y.only()) {
            Some((a, b)) => Bounds::point(numbers::modulo(a, b)),
            None if x.low >= 0 && x.high < y.low => return a,
            None if x.low >= 0 && y.low > 0 => Bounds::new(0, x.high.min(y.high - 1)),
            None => Bounds::new((y.low + 1).min(0), (y.high - 1).max(0)),
        };
        let constant = y.only().filter(|divisor| *divisor > 0).and_then(|divisor| self.constant_remainder(a, divisor));
        if let Some(remainder) = constant {
            return self.constant(remainder);
        }
        let b = self.folded(b);
        self.make(Node::Binary(Op::Remainder(self.operands(a, b)), a, b), bounds.wrapped())
    }

    /// `op` is `Min` or `Max`.
    pub fn extreme(&mut self, op: Op, a: Term, b: Term) -> Term {
        let (x, y) = (self.bounds(a), self.bounds(b));
        let gap = self.gap(a, b);
        if gap.high <= 0 || gap.low >= 0 {
            return if (gap.high <= 0) == (op == Op::Min) { a } else { b };
        }
        let pick = if op == Op::Min { i128::min } else { i128::max };
        let bounds = Bounds::new(pick(x.low, y.low), pick(x.high, y.high));
        self.make(Node::Binary(op, a.min(b), a.max(b)), bounds)
    }

    pub fn clamp(&mut self, a: Term, low: i64, high: i64) -> Term {
        let (low, high) = (self.constant(low), self.constant(high));
        let raised = self.extreme(Op::Max, a, low);
        self.extreme(Op::Min, raised, high)
    }

    /// Bounds on `a - b`, seeing through minimums, choices and quotients in `a`.
    pub fn gap(&mut self, a: Term, b: Term) -> Bounds {
        self.gap_within(a, b, 3)
    }

    fn gap_within(&mut self, a: Term, b: Term, reach: u32) -> Bounds {
        let mut plain = self.bounds(a).plus(self.bounds(b).times(Bounds::point(-1)));
        if let Some(difference) = self.exact_sum(a, b, -1) {
            plain = plain.meet(self.bounds(difference));
        }
        let Some(reach) = reach.checked_sub(1) else { return plain };
        plain.meet(match *self.node(a) {
            Node::Binary(op @ (Op::Min | Op::Max), x, y) => {
                let (x, y) = (self.gap_within(x, b, reach), self.gap_within(y, b, reach));
                let pick = if op == Op::Min { i128::min } else { i128::max };
                Bounds::new(pick(x.low, y.low), pick(x.high, y.high))
            }
            Node::Select(_, x, y) => self.gap_within(x, b, reach).hull(self.gap_within(y, b, reach)),
            Node::Binary(Op::Quotient(_), x, y) if x == b && self.bounds(x).low >= 0 && self.bounds(y).low > 0 => {
                Bounds::at_most(0)
            }
            _ => plain,
        })
    }

    /// `op` is `Xor`, `BitAnd` or `BitOr`.
    pub fn bitwise(&mut self, op: Op, a: Term, b: Term) -> Term {
        let (x, y) = (self.bounds(a).wrapped(), self.bounds(b).wrapped());
        let all_ones = ((x.hull(y).magnitude() + 1) as u128).next_power_of_two() as i128 - 1;
        let bounds = match (op, x.only(), y.only()) {
            (Op::Xor, Some(a), Some(b)) => Bounds::point(a ^ b),
            (Op::BitAnd, Some(a), Some(b)) => Bounds::point(a & b),
            (_, Some(a), Some(b)) => Bounds::point(a | b),
            (Op::Xor | Op::BitOr, Some(0), _) => return b,
            (Op::BitAnd, ..) if x.low >= 0 || y.low >= 0 => Bounds::new(
                0,
                [x, y].iter().filter(|side| side.low >= 0).fold(all_ones, |most, side| side.high.min(most)),
            ),
            _ if x.low >= 0 && y.low >= 0 => Bounds::new(0, all_ones),
            _ => Bounds::new(-all_ones - 1, all_ones),
        };
        self.make(Node::Binary(op, a.min(b), a.max(b)), bounds)
    }

    /// `op` is `ShiftLeft` or `ShiftRight`, which fills with zeros.
    pub fn shift(&mut self, op: Op, a: Term, by: Term) -> Term {
        self.intern(Node::Binary(op, a, by))
    }

    /// `op` is `SquareRoot`, `Popcount` or `TrailingZeros`.
    pub fn measure(&mut self, op: Unary, a: Term) -> Term {
        let x = self.bounds(a);
        let bounds = match op {
            Unary::SquareRoot => Bounds::new(x.low.max(0).isqrt(), x.high.max(0).isqrt()),
            _ => Bounds::new(0, 64),
        };
        self.make(Node::Unary(op, a), bounds)
    }

    /// `place` is within `items`, which is not empty.
    pub fn lookup(&mut self, items: Arc<[i64]>, place: Term) -> Term {
        let places = Bounds::new(0, items.len() as i64 - 1).meet(self.bounds(place));
        let seen = items[places.low as usize..=places.high as usize].iter().map(|item| Bounds::point(*item));
        let bounds = seen.reduce(Bounds::hull).unwrap_or(Bounds::WORD);
        let table = self.table(items);
        self.make(Node::Lookup(table, place), bounds)
    }
}
