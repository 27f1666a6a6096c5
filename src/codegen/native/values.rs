//! Turns terms into Cranelift's instructions.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use cranelift_frontend::Variable;

use super::statements::Lowering;
use crate::codegen::available::Key;
use crate::codegen::{Node, Op, Term, Unary};

impl Lowering<'_, '_> {
    pub fn number(&mut self, number: i64) -> Value {
        self.out.ins().iconst(I64, number)
    }

    pub fn variable(&mut self, term: Term) -> Variable {
        let variable = self.variables.get(&term).copied().unwrap_or_else(|| self.declare());
        *self.variables.entry(term).or_insert(variable)
    }

    pub fn value(&mut self, term: Term) -> Value {
        if let Node::Variable(_) = self.terms.node(term) {
            let variable = self.variable(term);
            return self.out.use_var(variable);
        }
        let value = match self.available.recall(term, false) {
            Some((Key::Part(_, done, _), start)) => {
                let rest = self.terms.as_sum(term).0.into_iter().filter(|part| !done.contains(part));
                self.add_parts(start, rest.collect())
            }
            Some((_, value)) => return value,
            None => crate::base::deep(|| self.word(term)),
        };
        self.available.remember(Key::Word(term), value);
        value
    }

    /// The term as a truth value: one byte, which is 0 or 1.
    pub fn condition(&mut self, term: Term) -> Value {
        self.available.recall(term, true).map(|(_, value)| value).unwrap_or_else(|| {
            let value = crate::base::deep(|| self.test(term));
            self.available.remember(Key::Condition(term), value);
            value
        })
    }

    fn word(&mut self, term: Term) -> Value {
        match self.terms.node(term) {
            node if node.is_condition() => {
                let condition = self.condition(term);
                self.out.ins().uextend(I64, condition)
            }
            Node::Variable(_) => self.value(term),
            Node::Sum(parts, constant) => self.sum(parts, *constant),
            Node::Unary(op, a) => {
                let a = self.value(*a);
                match op {
                    Unary::SquareRoot => {
                        let real = self.out.ins().fcvt_from_sint(F64, a);
                        let root = self.out.ins().sqrt(real);
                        self.out.ins().fcvt_to_sint_sat(I64, root)
                    }
                    Unary::Popcount => self.out.ins().popcnt(a),
                    Unary::TrailingZeros => self.out.ins().ctz(a),
                    _ => a,
                }
            }
            Node::Binary(op, a, b) => self.binary(*op, *a, *b),
            Node::Select(condition, yes, no) => {
                let (condition, yes, no) = (self.condition(*condition), self.value(*yes), self.value(*no));
                self.out.ins().select(condition, yes, no)
            }
            Node::Lookup(table, place) => {
                let place = self.value(*place);
                self.item(*table, place)
            }
        }
    }

    /// The item of a table at `place`, or its last item if the place is outside.
    pub fn item(&mut self, table: usize, place: Value) -> Value {
        let table = &self.terms.tables[table];
        let last = self.number(table.len() as i64 - 1);
        let place = self.out.ins().umin(place, last);
        let offset = self.out.ins().ishl_imm_u(place, 3);
        let address = self.out.ins().iadd_imm_s(offset, table.as_ptr() as i64);
        self.out.ins().load(I64, MemFlagsData::trusted().with_readonly().with_can_move(), address, 0)
    }

    pub fn sum(&mut self, parts: &[(Term, i64)], constant: i64) -> Value {
        let start = self.number(constant);
        self.add_parts(start, parts.to_vec())
    }

    /// Adds first what changes least often, so that sums share their beginnings.
    fn add_parts(&mut self, mut total: Value, mut parts: Vec<(Term, i64)>) -> Value {
        parts.sort_by_key(|(part, _)| self.terms.newest(*part));
        for (part, factor) in parts {
            let part = self.value(part);
            let multiple = match factor.unsigned_abs() {
                size if size.is_power_of_two() => self.out.ins().ishl_imm_u(part, i64::from(size.ilog2())),
                size => self.out.ins().imul_imm_s(part, size as i64),
            };
            total =
                if factor < 0 { self.out.ins().isub(total, multiple) } else { self.out.ins().iadd(total, multiple) };
        }
        total
    }

    fn binary(&mut self, op: Op, a: Term, b: Term) -> Value {
        let (x, y) = (self.value(a), self.value(b));
        let divisor = match self.terms.node(b) {
            Node::Sum(parts, constant) if parts.is_empty() => Some(*constant),
            _ => None,
        };
        match op {
            Op::Multiply => self.out.ins().imul(x, y),
            Op::Quotient(operands) => self.quotient(x, y, divisor, operands),
            Op::Remainder(operands) => self.remainder(x, y, divisor, operands),
            Op::Min => self.out.ins().smin(x, y),
            Op::Max => self.out.ins().smax(x, y),
            Op::Xor => self.out.ins().bxor(x, y),
            Op::BitAnd | Op::And => self.out.ins().band(x, y),
            Op::BitOr | Op::Or => self.out.ins().bor(x, y),
            Op::ShiftLeft => self.out.ins().ishl(x, y),
            Op::ShiftRight => self.out.ins().ushr(x, y),
        }
    }

    fn test(&mut self, term: Term) -> Value {
        match *self.terms.node(term) {
            Node::Sum(ref parts, constant) if parts.is_empty() => self.out.ins().iconst(I8, i64::from(constant != 0)),
            Node::Unary(Unary::NotNegative, number) => self.compare(IntCC::SignedGreaterThanOrEqual, number),
            Node::Unary(Unary::Zero, number) => self.compare(IntCC::Equal, number),
            Node::Unary(Unary::Not, inner) => match *self.terms.node(inner) {
                Node::Unary(Unary::Zero, number) => self.compare(IntCC::NotEqual, number),
                _ => {
                    let inner = self.condition(inner);
                    self.out.ins().icmp_imm_s(IntCC::Equal, inner, 0)
                }
            },
            Node::Binary(op @ (Op::And | Op::Or), a, b) => {
                let (a, b) = (self.condition(a), self.condition(b));
                if op == Op::And { self.out.ins().band(a, b) } else { self.out.ins().bor(a, b) }
            }
            _ => self.compare(IntCC::NotEqual, term),
        }
    }

    /// Compares `number` with zero. An equation may have one part moved to the other side.
    fn compare(&mut self, relation: IntCC, number: Term) -> Value {
        let (mut parts, constant) = self.terms.as_sum(number);
        let newest = (0..parts.len()).max_by_key(|place| self.terms.newest(parts[*place].0));
        let movable =
            matches!(relation, IntCC::Equal | IntCC::NotEqual) && self.available.recall(number, false).is_none();
        let Some(place) = newest.filter(|place| movable && parts[*place].1.unsigned_abs() == 1) else {
            let number = self.value(number);
            return self.out.ins().icmp_imm_s(relation, number, 0);
        };
        let (part, sign) = parts.remove(place);
        parts.iter_mut().for_each(|(_, factor)| *factor = factor.wrapping_mul(-sign));
        let (part, rest) = (self.value(part), self.sum(&parts, constant.wrapping_mul(-sign)));
        self.out.ins().icmp(relation, part, rest)
    }
}
