//! Specializes the operators and functions on numbers.

use super::partial::PartialValue;
use super::{Flow, Specializer};
use crate::base::diagnostic::Span;
use crate::codegen::{Bounds, Callee, LIMIT, Op, Stmt, Term, Unary};
use crate::interp::{Value, numbers};
use crate::ir::Operator;
use crate::lang::rules::Builtin;

impl Specializer<'_, '_> {
    pub(super) fn arithmetic(&mut self, op: Operator, a: Term, b: Term) -> Flow<Term> {
        if let (Some(a), Some(b)) = (self.terms.known(a), self.terms.known(b)) {
            return self.computed(numbers::arithmetic(op.written(), a, b, Span::default()).map(Value::Int))?.term();
        }
        let result = match op {
            Operator::Add => self.terms.add(a, b),
            Operator::Subtract => self.terms.subtract(a, b),
            Operator::Multiply => self.product(a, b)?,
            Operator::Quotient => self.terms.quotient(a, b),
            Operator::Remainder => self.terms.remainder(a, b),
            Operator::Xor => self.terms.bitwise(Op::Xor, a, b),
            Operator::Power => self.power(a, b)?,
        };
        self.check_within(result, Bounds::VALUE)?;
        Ok(result)
    }

    /// Holds the factors to sizes whose product cannot pass the limit.
    fn product(&mut self, a: Term, b: Term) -> Flow<Term> {
        let size = |term: Term| self.terms.bounds(term).magnitude().max(1);
        let (small, large) = if size(a) <= size(b) { (a, b) } else { (b, a) };
        let most = if self.terms.known(small).is_some() { size(small) } else { size(small).min(LIMIT.isqrt().into()) };
        self.check_within(small, Bounds::new(-most, most))?;
        self.check_within(large, Bounds::new(-i128::from(LIMIT) / most, i128::from(LIMIT) / most))?;
        Ok(self.terms.multiply(a, b))
    }

    fn power(&mut self, base: Term, exponent: Term) -> Flow<Term> {
        match (self.terms.known(base), self.terms.known(exponent)) {
            (_, Some(times @ 1..=8)) => (1..times).try_fold(base, |total, _| self.product(total, base)),
            (Some(base @ 2..), _) => {
                let next = |power: &i64| power.checked_mul(base).filter(|power| *power <= LIMIT);
                let powers: Vec<i64> = std::iter::successors(Some(1), next).collect();
                self.check_within(exponent, Bounds::new(0, powers.len() as i64 - 1))?;
                Ok(self.terms.lookup(powers.into(), exponent))
            }
            _ => self.interpreted(Callee::Power, vec![base, exponent], Bounds::VALUE),
        }
    }

    /// Has the interpreter work out a number, which is checked to lie within `bounds`.
    pub(super) fn interpreted(&mut self, callee: Callee, args: Vec<Term>, bounds: Bounds) -> Flow<Term> {
        let found = self.sure(callee, args, Bounds::WORD);
        let number = self.terms.clamp(found, -LIMIT - 1, LIMIT + 1);
        self.check_within(number, bounds)?;
        Ok(number)
    }

    pub(super) fn interpreted_truth(&mut self, callee: Callee, args: Vec<Term>) -> Flow<PartialValue> {
        let number = self.interpreted(callee, args, Bounds::TRUTH)?;
        Ok(PartialValue::Bool(self.terms.is(number, 1)))
    }

    /// Has the interpreter work out a number that always lies within `bounds`.
    pub(super) fn sure(&mut self, callee: Callee, args: Vec<Term>, bounds: Bounds) -> Term {
        let variable = self.terms.variable(bounds);
        self.push(Stmt::Call(variable, callee, args));
        variable
    }

    /// A built-in function whose arguments are all numbers.
    pub(super) fn number_function(&mut self, function: Builtin, args: Vec<Term>) -> Flow<PartialValue> {
        use Builtin::*;
        let (a, b) = (args[0], args[args.len() - 1]);
        if matches!(function, Isqrt | Popcount) {
            self.check_within(a, Bounds::at_least(0))?;
        }
        let size = self.terms.bounds(a).hull(self.terms.bounds(b)).magnitude();
        let callee = Callee::Builtin(function);
        let number = match function {
            Abs => {
                let negative = self.terms.scale(a, -1);
                let larger = self.terms.extreme(Op::Max, a, negative);
                self.terms.refine(larger, Bounds::at_least(0));
                larger
            }
            Min | Max => {
                let op = if function == Min { Op::Min } else { Op::Max };
                args.iter().fold(a, |best, next| self.terms.extreme(op, best, *next))
            }
            Isqrt if size < 1 << 52 => self.terms.measure(Unary::SquareRoot, a),
            Isqrt => self.sure(callee, args, Bounds::new(0, size.isqrt())),
            Gcd => self.sure(callee, args, Bounds::new(0, size)),
            Popcount => self.terms.measure(Unary::Popcount, a),
            BitAnd => self.terms.bitwise(Op::BitAnd, a, b),
            BitOr => self.terms.bitwise(Op::BitOr, a, b),
            Other => {
                self.check_within(a, Bounds::TRUTH)?;
                let one = self.terms.constant(1);
                self.terms.subtract(one, a)
            }
            IsSquare if size < 1 << 52 => {
                let natural = self.terms.clamp(a, 0, LIMIT);
                let root = self.terms.measure(Unary::SquareRoot, natural);
                let square = self.terms.multiply(root, root);
                return Ok(PartialValue::Bool(self.terms.equal(square, a)));
            }
            IsPrime | IsSquare | IsPower | IsFibonacci => return Ok(PartialValue::Bool(self.test(function, args))),
            _ => self.interpreted(callee, args, Bounds::VALUE)?,
        };
        self.check_within(number, Bounds::VALUE)?;
        Ok(PartialValue::Int(number))
    }

    /// A test of a number, which never faults. Small numbers are looked up.
    fn test(&mut self, function: Builtin, args: Vec<Term>) -> Term {
        let (bounds, base) = (self.terms.bounds(args[0]), self.terms.known(args[args.len() - 1]));
        if bounds.count() > 1 << 12 || (args.len() > 1 && base.is_none()) {
            return self.sure(Callee::Builtin(function), args, Bounds::TRUTH);
        }
        let holds = |number: i128| {
            let args = [Value::Int(number as i64), Value::Int(base.unwrap_or(0))];
            crate::interp::builtins::apply(function, &args, Span::default(), self.interp.budget)
                .map_or(0, |truth| truth.int())
        };
        let table = (bounds.low..=bounds.high).map(holds).collect();
        let place = self.terms.offset(args[0], -(bounds.low as i64));
        self.terms.lookup(table, place)
    }
}
