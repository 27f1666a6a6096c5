//! Writes each number that the rules compute as a linear expression, and notes which ones play depends on.

use std::collections::BTreeMap;

use super::affine::{Affine, Atom};
use super::scan::Scan;
use crate::base::deep;
use crate::ir::{Clause, Expr, Kind, Operator, Relation};
use crate::lang::rules::{Builtin, Pattern};

/// The most inequalities that are kept of one condition. Forgetting the others is always safe.
const MAX_FACTS: usize = 16;

#[derive(Clone)]
pub enum Symbolic {
    Affine(Affine),
    /// A condition: what is at least 0 where it is false, and where it is true.
    Truth([Vec<Affine>; 2]),
    /// A state variable that is a list, with the items that have been replaced.
    Items(usize, BTreeMap<usize, Affine>),
}

/// Every method gives `None` where the scan gives up.
impl Scan<'_> {
    pub fn affine(&mut self, expr: &Expr) -> Option<Affine> {
        self.eval(expr).and_then(|value| self.as_affine(value))
    }

    /// The value of an expression on which play depends.
    pub fn observed(&mut self, expr: &Expr) -> Option<Affine> {
        self.affine(expr).inspect(|value| self.observe(value))
    }

    pub fn as_affine(&mut self, value: Symbolic) -> Option<Affine> {
        match value {
            Symbolic::Affine(value) => return Some(value),
            Symbolic::Truth(_) => {}
            Symbolic::Items(variable, items) => {
                self.used_whole.insert(variable);
                self.observe_changes(variable, &items)?;
            }
        }
        Some(self.unknown(false))
    }

    /// The conditions that hold where `expr` is false, and where it is true.
    pub fn condition(&mut self, expr: &Expr) -> Option<[Vec<Affine>; 2]> {
        match self.eval(expr)? {
            Symbolic::Truth(facts) => Some(facts),
            other => self.as_affine(other).map(|value| self.observe(&value)).map(|()| Default::default()),
        }
    }

    pub fn bind(&mut self, pattern: &Pattern, value: Symbolic) -> Option<()> {
        match pattern {
            Pattern::Slot(slot) => self.path.locals[*slot] = value,
            Pattern::List(parts, _) => {
                let list = self.as_affine(value)?;
                parts.iter().try_for_each(|part| self.bind_item(part, &list))?;
            }
        }
        Some(())
    }

    pub fn bind_item(&mut self, pattern: &Pattern, list: &Affine) -> Option<()> {
        self.at_least(list).and_then(|item| deep(|| self.bind(pattern, Symbolic::Affine(item))))
    }

    /// An unknown that depends on `least`, and is no less.
    pub fn at_least(&mut self, least: &Affine) -> Option<Affine> {
        let value = self.unknown(false);
        self.observe(least);
        self.path.facts.push(value.minus(least)?);
        Some(value)
    }

    pub fn eval(&mut self, expr: &Expr) -> Option<Symbolic> {
        self.fuel = self.fuel.checked_sub(1)?;
        deep(|| {
            Some(Symbolic::Affine(match &expr.kind {
                Kind::Int(number) => (*number).into(),
                Kind::Local(slot) => return Some(self.path.locals[*slot].clone()),
                Kind::State(variable) => return Some(self.path.state[*variable].clone()),
                Kind::Param(index) => self.natural(Atom::Param(*index)),
                Kind::Arithmetic(operator, a, b) => {
                    let (a, b) = (self.affine(a)?, self.affine(b)?);
                    self.arithmetic(*operator, &a, &b)?
                }
                Kind::Compare(relation @ (Relation::Equal | Relation::AtMost | Relation::AtLeast), a, b) => {
                    let excess = self.affine(a)?.minus(&self.affine(b)?)?;
                    self.observe(&excess);
                    return Some(Symbolic::Truth(match relation {
                        Relation::Equal => [Vec::new(), vec![excess.times(-1)?, excess]],
                        Relation::AtLeast => [vec![excess.negated()?], vec![excess]],
                        _ => [vec![excess.times(-1)?.negated()?], vec![excess.times(-1)?]],
                    }));
                }
                Kind::Not(a) => return self.condition(a).map(|[no, yes]| Symbolic::Truth([yes, no])),
                Kind::If(a, b, otherwise) if matches!(otherwise.kind, Kind::Bool(false)) => {
                    let ([_, first], [_, second]) = (self.condition(a)?, self.condition(b)?);
                    return Some(Symbolic::Truth([
                        Vec::new(),
                        first.into_iter().chain(second).take(MAX_FACTS).collect(),
                    ]));
                }
                Kind::If(condition, yes, no) => self.condition(condition).and_then(|_| self.keeping_sign([yes, no]))?,
                Kind::Checked(condition, _, value) => return self.condition(condition).and_then(|_| self.eval(value)),
                Kind::Let(pattern, value, body) => {
                    self.eval(value).and_then(|value| self.bind(pattern, value))?;
                    return self.eval(body);
                }
                Kind::Index(list, place) => self.item(list, place)?,
                Kind::Function(Builtin::With, args) => return self.replaced(&args[0], &args[1], &args[2]),
                Kind::Call(def, _, args) => return self.call(*def, args),
                Kind::Range(first, last) => {
                    self.observed(last)?;
                    self.affine(first).and_then(|first| self.at_least(&first))?
                }
                Kind::Comprehension(cases) | Kind::Fold(_, cases) => {
                    for clause in &cases.clauses {
                        let value = self.observed(clause.expr())?;
                        if let Clause::Bind(pattern, _) = clause {
                            self.bind_item(pattern, &value)?;
                        }
                    }
                    self.keeping_sign([&cases.item])?
                }
                Kind::List(parts) | Kind::Function(Builtin::Min | Builtin::Max, parts) => self.keeping_sign(parts)?,
                Kind::Ask(..) | Kind::After(_) => return None,
                other => {
                    use Builtin::*;
                    other.operands().into_iter().try_for_each(|operand| self.observed(operand).map(drop))?;
                    let counts = [Abs, Gcd, Lcm, Isqrt, Popcount, Len, Fibonacci, Divisors, Digits];
                    self.unknown(matches!(other, Kind::Function(function, _) if counts.contains(function)))
                }
            }))
        })
    }

    /// An unknown that depends on `parts`, and is negative only if one of them is.
    fn keeping_sign<'e>(&mut self, parts: impl IntoIterator<Item = &'e Expr>) -> Option<Affine> {
        let mut is_natural = true;
        for part in parts {
            let part = self.observed(part)?;
            is_natural = is_natural && self.shows(&part)?;
        }
        Some(self.unknown(is_natural))
    }

    fn item(&mut self, list: &Expr, place: &Expr) -> Option<Affine> {
        match (self.eval(list)?, self.observed(place)?.constant().map(usize::try_from)) {
            (Symbolic::Items(variable, mut items), Some(Ok(place))) => {
                Some(items.remove(&place).unwrap_or_else(|| self.cell(variable, Some(place))))
            }
            (list, _) => self.as_affine(list).and_then(|list| self.at_least(&list)),
        }
    }

    fn replaced(&mut self, list: &Expr, place: &Expr, item: &Expr) -> Option<Symbolic> {
        match (self.eval(list)?, self.observed(place)?.constant().map(usize::try_from), self.affine(item)?) {
            (Symbolic::Items(variable, mut items), Some(Ok(place)), item) => {
                items.insert(place, item);
                Some(Symbolic::Items(variable, items))
            }
            (list, _, item) => {
                [self.as_affine(list)?, item].iter().for_each(|part| self.observe(part));
                Some(Symbolic::Affine(self.unknown(false)))
            }
        }
    }

    fn call(&mut self, index: usize, args: &[Expr]) -> Option<Symbolic> {
        let (def, body) = (&self.rules.defs[index], &self.game.defs[index]);
        if def.recursive || def.is_permutation {
            args.iter().try_for_each(|arg| self.observed(arg).map(drop))?;
            def.reads.params.iter().for_each(|param| self.observe(&Atom::Param(*param).into()));
            self.used_whole.extend(&def.reads.state);
            return Some(Symbolic::Affine(self.unknown(false)));
        }
        let args = args.iter().map(|arg| self.eval(arg)).collect::<Option<_>>()?;
        self.in_frame(args, body.slots, |scan| scan.eval(&body.expr))
    }

    fn arithmetic(&mut self, operator: Operator, a: &Affine, b: &Affine) -> Option<Affine> {
        match (operator, a.constant(), b.constant()) {
            (Operator::Add, ..) => return a.plus_times(1, b),
            (Operator::Subtract, ..) => return a.minus(b),
            (Operator::Multiply, Some(factor), _) => return b.times(factor),
            (Operator::Multiply, _, Some(factor)) => return a.times(factor),
            _ => [a, b].into_iter().for_each(|operand| self.observe(operand)),
        }
        match (operator, b.constant()) {
            (Operator::Quotient | Operator::Remainder, Some(divisor @ 1..)) => {
                let quotient = self.unknown(false);
                let remainder = a.plus_times(-divisor, &quotient)?;
                self.path.facts.extend([Affine::from(divisor - 1).minus(&remainder)?, remainder.clone()]);
                Some(if operator == Operator::Quotient { quotient } else { remainder })
            }
            (Operator::Power, Some(times @ 1..=4)) => {
                (1..times).try_fold(a.clone(), |power, _| self.product(&power, a))
            }
            (Operator::Multiply, _) => self.product(a, b),
            _ => {
                let is_natural = self.shows(a)? && self.shows(b)?;
                Some(self.unknown(is_natural))
            }
        }
    }

    /// Where `a >= x` and `b >= y`, `(a - x) * (b - y) >= 0` gives a linear bound on `a * b`.
    fn product(&mut self, a: &Affine, b: &Affine) -> Option<Affine> {
        let product = self.unknown(a == b);
        if let (Some(x), Some(y)) = (self.lower_bound(a)?, self.lower_bound(b)?) {
            self.path.facts.push(product.plus_times(-y, a)?.plus_times(-x, b)?.plus_times(x * y, &1.into())?);
        }
        Some(product)
    }

    /// The greatest of 0, 1 and 2 that `value` is shown to reach, if any.
    fn lower_bound(&mut self, value: &Affine) -> Option<Option<i64>> {
        for bound in [2, 1, 0] {
            if self.shows(&value.minus(&bound.into())?)? {
                return Some(Some(bound));
            }
        }
        Some(None)
    }
}
