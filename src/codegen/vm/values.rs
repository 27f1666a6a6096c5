//! Turns terms into instructions.

use super::statements::Lowering;
use super::{ONE, Opcode, Operands, Reg, ZERO, plain};
use crate::codegen::available::Key;
use crate::codegen::terms::Operands as Division;
use crate::codegen::{Node, Op, Term, Unary};

/// A sum of registers, and of products of two.
#[derive(Default)]
struct Addends {
    singles: Vec<Reg>,
    products: Vec<[Reg; 2]>,
}

impl Addends {
    /// Whether `x` can hold them all, with the help of `d` if that is free.
    fn fit(&self, with_d: bool) -> bool {
        self.products.len() <= 1 && self.singles.len() + self.products.len() <= 2 + usize::from(with_d)
    }

    /// Takes out as many as one instruction adds up. `d` is the last to be filled.
    fn take(&mut self) -> Operands {
        let a = self.singles.pop().unwrap_or(ZERO);
        let [b, c] = self.products.pop().or_else(|| Some([self.singles.pop()?, ONE])).unwrap_or([ZERO; 2]);
        [a, b, c, self.singles.pop().unwrap_or(ZERO)]
    }
}

impl Lowering<'_> {
    pub fn variable(&mut self, term: Term) -> Reg {
        *self.variables.entry(term).or_insert_with(|| self.out.reserve(1))
    }

    /// The register that holds the term, if one does without any further instruction.
    pub fn at_hand(&mut self, term: Term) -> Option<Reg> {
        match self.terms.node(term) {
            Node::Variable(_) => Some(self.variable(term)),
            Node::Sum(parts, constant) if parts.is_empty() => Some(self.out.constant(*constant)),
            _ => match self.available.recall(term, false)? {
                (Key::Part(..), _) => None,
                (_, register) => Some(register),
            },
        }
    }

    /// A register that holds the term until the scope ends.
    pub fn value(&mut self, term: Term) -> Reg {
        self.at_hand(term).unwrap_or_else(|| {
            let (opcode, operands) = crate::base::deep(|| self.last_instruction(term));
            let register = self.temporary(opcode, operands);
            self.available.remember(Key::Word(term), register);
            register
        })
    }

    pub fn assign(&mut self, register: Reg, term: Term) {
        let (opcode, operands) = match self.at_hand(term) {
            Some(value) => (Opcode::Add, plain(value, ZERO)),
            None => self.last_instruction(term),
        };
        self.out.emit(opcode, register, operands);
    }

    /// Computes a loop's invariant, and makes it available.
    pub fn hoist(&mut self, key: Key) {
        match &key {
            Key::Word(term) | Key::Condition(term) => _ = self.value(*term),
            Key::Part(_, parts, constant) => {
                let addends = self.addends_of(parts, *constant);
                let operands = self.add_up(addends);
                let register = self.temporary(Opcode::Add, operands);
                self.available.remember(key, register);
            }
        }
    }

    /// Operands for which `x + d` is the term.
    pub fn as_sum(&mut self, term: Term) -> Operands {
        self.fitted(term, true)
    }

    /// Operands for which `x` is the term, with this `d`.
    pub fn as_x(&mut self, term: Term, d: Reg) -> Operands {
        let [a, b, c, _] = self.fitted(term, false);
        [a, b, c, d]
    }

    fn fitted(&mut self, term: Term, with_d: bool) -> Operands {
        let mut addends = self.addends(term);
        if addends.fit(with_d) { addends.take() } else { plain(self.value(term), ZERO) }
    }

    fn temporary(&mut self, opcode: Opcode, operands: Operands) -> Reg {
        let register = self.out.temporary();
        self.out.emit(opcode, register, operands);
        register
    }

    fn addends(&mut self, term: Term) -> Addends {
        let (mut parts, constant) = self.terms.as_sum(term);
        let Some((key, start)) = self.available.recall(term, false) else { return self.addends_of(&parts, constant) };
        parts.retain(|part| matches!(&key, Key::Part(_, done, _) if !done.contains(part)));
        let mut addends = self.addends_of(&parts, 0);
        addends.singles.push(start);
        addends
    }

    fn addends_of(&mut self, parts: &[(Term, i64)], constant: i64) -> Addends {
        let mut addends = Addends::default();
        addends.singles.extend((constant != 0).then(|| self.out.constant(constant)));
        for &(part, factor) in parts {
            match (self.terms.node(part), factor) {
                (&Node::Binary(Op::Multiply, a, b), 1) if self.at_hand(part).is_none() => {
                    addends.products.push([self.value(a), self.value(b)])
                }
                (_, 1) => addends.singles.push(self.value(part)),
                _ => addends.products.push([self.value(part), self.out.constant(factor)]),
            }
        }
        addends
    }

    /// Adds up all but what the returned operands do.
    fn add_up(&mut self, mut addends: Addends) -> Operands {
        let mut total = None;
        while !addends.fit(true) {
            let total = *total.get_or_insert_with(|| self.out.temporary());
            self.out.emit(Opcode::Add, total, addends.take());
            addends.singles.push(total);
        }
        addends.take()
    }

    /// Emits all but the last instruction of a term, and returns that one.
    fn last_instruction(&mut self, term: Term) -> (Opcode, Operands) {
        match *self.terms.node(term) {
            Node::Variable(_) | Node::Sum(..) => self.sum(term),
            Node::Unary(op, a) => {
                let opcode = match op {
                    Unary::Opaque => Opcode::Add,
                    Unary::NotNegative => Opcode::IsNotNegative,
                    Unary::Zero | Unary::Not => Opcode::IsZero,
                    Unary::SquareRoot => Opcode::SquareRoot,
                    Unary::Popcount => Opcode::Popcount,
                    Unary::TrailingZeros => Opcode::TrailingZeros,
                };
                (opcode, self.as_sum(a))
            }
            Node::Binary(op, a, b) => self.binary(term, op, a, b),
            Node::Select(condition, yes, no) => {
                (Opcode::Select, [self.value(condition), self.value(yes), ZERO, self.value(no)])
            }
            Node::Lookup(table, place) => self.with_constant(Opcode::Lookup, place, table as i64),
        }
    }

    fn sum(&mut self, term: Term) -> (Opcode, Operands) {
        let addends = self.addends(term);
        (Opcode::Add, self.add_up(addends))
    }

    pub fn with_constant(&mut self, opcode: Opcode, x: Term, d: i64) -> (Opcode, Operands) {
        let d = self.out.constant(d);
        (opcode, self.as_x(x, d))
    }

    fn binary(&mut self, term: Term, op: Op, a: Term, b: Term) -> (Opcode, Operands) {
        let power_of_two = match self.terms.node(b) {
            Node::Sum(parts, power @ 1..) if parts.is_empty() && power.count_ones() == 1 => Some(*power),
            _ => None,
        };
        let opcode = match (op, power_of_two) {
            (Op::Multiply, _) => return self.sum(term),
            (Op::Quotient(_), Some(power)) => {
                return self.with_constant(Opcode::ShiftRightSigned, a, power.ilog2().into());
            }
            (Op::Remainder(_), Some(power)) => return self.with_constant(Opcode::BitAnd, a, power - 1),
            (Op::Quotient(Division::Small), _) => Opcode::SmallQuotient,
            (Op::Remainder(Division::Small), _) => Opcode::SmallRemainder,
            (Op::Quotient(_), _) => Opcode::Quotient,
            (Op::Remainder(_), _) => Opcode::Remainder,
            (Op::Min, _) => Opcode::Min,
            (Op::Max, _) => Opcode::Max,
            (Op::Xor, _) => Opcode::Xor,
            (Op::BitAnd, _) => Opcode::BitAnd,
            (Op::BitOr, _) => Opcode::BitOr,
            (Op::And, _) => Opcode::And,
            (Op::Or, _) => Opcode::Or,
            (Op::ShiftLeft, _) => Opcode::ShiftLeft,
            (Op::ShiftRight, _) => Opcode::ShiftRight,
        };
        // Only `x` can take in a sum, so where the order is free, a term that is at hand goes to `d`.
        let commutes = matches!(op, Op::Min | Op::Max | Op::Xor | Op::BitAnd | Op::BitOr);
        let (x, d) = if commutes && self.at_hand(a).is_some() { (b, a) } else { (a, b) };
        let d = self.value(d);
        (opcode, self.as_x(x, d))
    }
}
