//! What is known of the terms at one point of a program.

use super::{Bounds, Node, Op, Term, Terms, Unary};

/// How far a fact is followed into the terms it is made of.
const REACH: u32 = 6;

impl Terms {
    pub fn bounds(&self, term: Term) -> Bounds {
        let Node::Sum(parts, constant) = self.node(term) else { return self.entry(term).bounds };
        let multiple = |(part, factor): &(Term, i64)| self.entry(*part).bounds.times(Bounds::point(*factor));
        let mut bounds = parts.iter().map(multiple).fold(Bounds::point(0), Bounds::plus);
        if let Some((core, sign)) = core_of(parts)
            && let Some(core) = self.shared.get(&core)
        {
            bounds = bounds.meet(self.entry(*core).bounds.times(Bounds::point(sign)));
        }
        bounds.plus(Bounds::point(*constant))
    }

    /// Notes that `term` lies within `bounds`.
    pub fn refine(&mut self, term: Term, bounds: Bounds) {
        let (term, bounds) = match self.node(term) {
            Node::Sum(_, _) if self.bounds(term).within(bounds) => return,
            Node::Sum(parts, constant) => {
                let rest = bounds.plus(Bounds::point(-i128::from(*constant)));
                match (&parts[..], core_of(parts)) {
                    ([(part, factor)], _) => (*part, rest.over(*factor)),
                    (_, Some((core, sign))) => (self.intern(core), rest.over(sign)),
                    _ => return,
                }
            }
            _ => (term, bounds),
        };
        let entry = &mut self.entries[term.0 as usize];
        if !entry.bounds.within(bounds) {
            self.trail.push((term, entry.bounds));
            entry.bounds = entry.bounds.meet(bounds);
        }
    }

    /// A point to which [`Terms::forget`] can return.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn forget(&mut self, mark: usize) {
        for (term, bounds) in self.trail.drain(mark..).rev() {
            self.entries[term.0 as usize].bounds = bounds;
        }
    }

    pub fn assume(&mut self, condition: Term, truth: bool) {
        self.deduce(condition, truth, REACH);
    }

    fn deduce(&mut self, condition: Term, truth: bool, reach: u32) {
        self.refine(condition, Bounds::point(truth));
        let Some(reach) = reach.checked_sub(1) else { return };
        match *self.node(condition) {
            Node::Unary(Unary::Not, inner) => self.deduce(inner, !truth, reach),
            Node::Unary(Unary::NotNegative, number) => {
                self.confine(number, if truth { Bounds::at_least(0) } else { Bounds::at_most(-1) }, reach)
            }
            Node::Unary(Unary::Zero, number) => match self.bounds(number) {
                _ if truth => self.confine(number, Bounds::point(0), reach),
                Bounds { low: 0, .. } => self.confine(number, Bounds::at_least(1), reach),
                Bounds { high: 0, .. } => self.confine(number, Bounds::at_most(-1), reach),
                _ => {}
            },
            Node::Binary(op @ (Op::And | Op::Or), a, b) => {
                let both = truth == (op == Op::And);
                for (one, other) in [(a, b), (b, a)] {
                    if both || self.known(other) == Some(i64::from(!truth)) {
                        self.deduce(one, truth, reach);
                    }
                }
            }
            _ => {}
        }
    }

    /// Notes that `number` lies within `bounds`, and what follows for its parts.
    fn confine(&mut self, number: Term, bounds: Bounds, reach: u32) {
        self.refine(number, bounds);
        let (parts, constant) = self.as_sum(number);
        if parts.len() > 4 || reach == 0 {
            return;
        }
        for (place, (part, factor)) in parts.iter().enumerate() {
            let mut others = parts.clone();
            others.remove(place);
            let rest = self.sum(others, constant);
            self.refine(*part, bounds.plus(self.bounds(rest).times(Bounds::point(-1))).over(*factor));
            // What is at most a minimum is at most each operand.
            if let Node::Binary(op @ (Op::Min | Op::Max), a, b) = *self.node(*part)
                && factor.unsigned_abs() == 1
            {
                let from_below = (op == Op::Min) == (*factor > 0);
                let side = if from_below { Bounds::at_least(bounds.low) } else { Bounds::at_most(bounds.high) };
                for operand in [a, b] {
                    if let Some(whole) = self.exact_sum(rest, operand, *factor) {
                        self.confine(whole, side, reach - 1);
                    }
                }
            }
        }
    }
}

/// The sum that holds the facts about every sum of these parts or their negatives, and the sign
/// that turns it into this one.
fn core_of(parts: &[(Term, i64)]) -> Option<(Node, i64)> {
    let sign = parts.get(1)?.1.signum();
    let upright = parts.iter().map(|(part, factor)| Some((*part, factor.checked_mul(sign)?)));
    Some((Node::Sum(upright.collect::<Option<_>>()?, 0), sign))
}
