//! Builds conditions: terms whose value is 0 or 1.

use super::{Bounds, Node, Op, Term, Terms, Unary};

impl Terms {
    pub fn truth(&self, condition: Term) -> Option<bool> {
        self.known(condition).map(|value| value != 0)
    }

    pub fn not_negative(&mut self, a: Term) -> Term {
        let bounds = self.bounds(a);
        self.make(Node::Unary(Unary::NotNegative, a), Bounds::new(bounds.low >= 0, bounds.high >= 0))
    }

    pub fn at_most(&mut self, a: Term, b: Term) -> Term {
        let room = self.subtract(b, a);
        self.not_negative(room)
    }

    pub fn less(&mut self, a: Term, b: Term) -> Term {
        let next = self.offset(a, 1);
        self.at_most(next, b)
    }

    pub fn equal(&mut self, a: Term, b: Term) -> Term {
        let difference = self.subtract(a.max(b), a.min(b));
        let bounds = self.bounds(difference);
        self.make(Node::Unary(Unary::Zero, difference), Bounds::new(bounds.only() == Some(0), bounds.holds(0)))
    }

    pub fn is(&mut self, a: Term, value: i64) -> Term {
        let value = self.constant(value);
        self.equal(a, value)
    }

    /// Whether `a`, which is known to lie within `known`, lies within `bounds`.
    pub fn inside(&mut self, a: Term, known: Bounds, bounds: Bounds) -> Term {
        let mut inside = self.constant(true);
        for (end, sign, needed) in
            [(bounds.low, 1, known.low < bounds.low), (bounds.high, -1, known.high > bounds.high)]
        {
            if needed {
                let beyond = self.offset(a, -(end as i64));
                let beyond = self.scale(beyond, sign);
                let holds = self.not_negative(beyond);
                inside = self.and(inside, holds);
            }
        }
        inside
    }

    pub fn not(&mut self, a: Term) -> Term {
        match (self.truth(a), self.node(a)) {
            (Some(truth), _) => self.constant(!truth),
            (_, &Node::Unary(Unary::Not, inner)) => inner,
            (_, &Node::Unary(Unary::NotNegative, number)) => {
                let minus_one = self.constant(-1);
                self.at_most(number, minus_one)
            }
            _ => self.make(Node::Unary(Unary::Not, a), Bounds::TRUTH),
        }
    }

    pub fn and(&mut self, a: Term, b: Term) -> Term {
        self.connect(Op::And, a, b)
    }

    pub fn or(&mut self, a: Term, b: Term) -> Term {
        self.connect(Op::Or, a, b)
    }

    /// `op` is `And` or `Or`.
    pub fn connect(&mut self, op: Op, a: Term, b: Term) -> Term {
        let decisive = op == Op::Or;
        match (self.truth(a), self.truth(b)) {
            (x, y) if x == Some(decisive) || y == Some(decisive) => self.constant(decisive),
            (Some(_), _) => self.folded(b),
            (_, Some(_)) => a,
            _ if a == b => a,
            _ => self.make(Node::Binary(op, a, b), Bounds::TRUTH),
        }
    }

    pub fn select(&mut self, condition: Term, yes: Term, no: Term) -> Term {
        self.select_within(condition, yes, no, self.bounds(yes).hull(self.bounds(no)))
    }

    /// As `select`, where the result is known to lie within `bounds`.
    pub fn select_within(&mut self, condition: Term, yes: Term, no: Term, bounds: Bounds) -> Term {
        let chosen = match self.truth(condition) {
            Some(true) => yes,
            Some(false) => no,
            None if yes == no => yes,
            None => self.intern(Node::Select(condition, yes, no)),
        };
        self.refine(chosen, bounds);
        self.folded(chosen)
    }
}
