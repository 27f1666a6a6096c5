//! Numbers made from a point, and conditions on them.

use std::rc::Rc;

use crate::lang::rules::Builtin;
use crate::query::pattern::formula::{Formula, Operator};
use crate::query::pattern::nim_sum::nim_sum;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Axis(usize),
    /// Terms with their factors, and a constant.
    Sum(Vec<(i64, Term)>, i64),
    Xor(Vec<Term>),
    Min(Vec<Term>),
    Max(Vec<Term>),
    Abs(Box<Term>),
    Remainder(Box<[Term; 2]>),
    Quotient(Box<[Term; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Equal,
    AtLeast,
    AtMost,
    NotEqual,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Compare(Rc<Term>, Relation, i64),
    /// The terms have the values of one of the rows, which are in order.
    Among(Vec<Term>, Vec<Vec<i64>>),
}

/// What a number adds to a formula's cost, which is about the effort of reading it.
fn cost_of(number: i64) -> usize {
    usize::from(number != 0) + usize::from(number.abs() > 2)
}

impl Term {
    pub fn constant(number: i64) -> Term {
        Term::Sum(Vec::new(), number)
    }

    /// The terms times their factors, with those that are added first.
    pub fn sum<'a>(parts: impl IntoIterator<Item = (i64, &'a Term)>, constant: i64) -> Term {
        let mut parts: Vec<(i64, Term)> =
            parts.into_iter().filter(|(factor, _)| *factor != 0).map(|(factor, term)| (factor, term.clone())).collect();
        parts.sort_by_key(|(factor, _)| *factor < 0);
        match &parts[..] {
            [(1, only)] if constant == 0 => only.clone(),
            _ => Term::Sum(parts, constant),
        }
    }

    pub fn plus(&self, constant: i64) -> Term {
        match self {
            Term::Sum(parts, own) => Term::Sum(parts.clone(), own + constant),
            _ => Term::sum([(1, self)], constant),
        }
    }

    pub fn minus(&self, other: &Term) -> Term {
        Term::sum([(1, self), (-1, other)], 0)
    }

    pub fn remainder(&self, divisor: &Term) -> Term {
        Term::Remainder(Box::new([self.clone(), divisor.clone()]))
    }

    pub fn quotient(&self, divisor: &Term) -> Term {
        Term::Quotient(Box::new([self.clone(), divisor.clone()]))
    }

    pub fn as_constant(&self) -> Option<i64> {
        match self {
            Term::Sum(parts, constant) if parts.is_empty() => Some(*constant),
            _ => None,
        }
    }

    /// Whether it, or a term within it, passes the test.
    pub fn has(&self, test: &impl Fn(&Term) -> bool) -> bool {
        test(self)
            || match self {
                Term::Axis(_) => false,
                Term::Sum(parts, _) => parts.iter().any(|(_, part)| part.has(test)),
                Term::Xor(parts) | Term::Min(parts) | Term::Max(parts) => parts.iter().any(|part| part.has(test)),
                Term::Abs(inner) => inner.has(test),
                Term::Remainder(parts) | Term::Quotient(parts) => parts.iter().any(|part| part.has(test)),
            }
    }

    pub fn reads(&self, axis: usize) -> bool {
        self.has(&|term| *term == Term::Axis(axis))
    }

    /// A division by 0 gives 0. The claim is evaluated afresh, so no answer rests on that.
    pub fn at(&self, point: &[i64]) -> i64 {
        match self {
            Term::Axis(axis) => point[*axis],
            Term::Sum(parts, constant) => {
                parts.iter().fold(*constant, |total, (factor, part)| total + factor * part.at(point))
            }
            Term::Xor(parts) => parts.iter().fold(0, |total, part| total ^ part.at(point)),
            Term::Min(parts) => parts.iter().fold(i64::MAX, |least, part| least.min(part.at(point))),
            Term::Max(parts) => parts.iter().fold(i64::MIN, |most, part| most.max(part.at(point))),
            Term::Abs(inner) => inner.at(point).abs(),
            Term::Remainder(parts) => parts[0].at(point).checked_rem_euclid(parts[1].at(point)).unwrap_or(0),
            Term::Quotient(parts) => parts[0].at(point).checked_div_euclid(parts[1].at(point)).unwrap_or(0),
        }
    }

    pub fn cost(&self) -> usize {
        // Remainders and the like are readily compared, but anything else that is made of them is a puzzle.
        let nested = |part: &Term| part.cost() + 2 * usize::from(!matches!(part, Term::Axis(_)));
        match self {
            Term::Axis(_) => 2,
            Term::Sum(parts, constant) => {
                let is_difference = matches!(parts[..], [(1, _), (-1, _)] | [_]);
                let cost = |part: &Term| if is_difference { part.cost() } else { nested(part) };
                let part = |(factor, part): &(i64, Term)| cost(part) + 2 * cost_of(factor.abs() - 1);
                parts.iter().map(part).sum::<usize>() + cost_of(*constant)
            }
            Term::Xor(parts) if parts.len() == 2 => parts.iter().map(nested).sum::<usize>() + 3,
            Term::Xor(parts) => parts.iter().map(Term::cost).sum::<usize>() + 2,
            Term::Min(parts) | Term::Max(parts) => parts.iter().map(nested).sum::<usize>() + 1,
            Term::Abs(inner) => match &**inner {
                Term::Sum(parts, _) => parts.iter().map(|(_, part)| nested(part)).sum::<usize>() + 1,
                other => nested(other) + 1,
            },
            Term::Remainder(parts) | Term::Quotient(parts) => parts[0].cost() + parts[1].cost(),
        }
    }

    /// With these expressions for the axes.
    pub fn formula(&self, names: &[Formula]) -> Formula {
        let each = |parts: &[Term]| parts.iter().map(|part| part.formula(names)).collect::<Vec<Formula>>();
        match self {
            Term::Axis(axis) => names[*axis].clone(),
            Term::Sum(parts, constant) => {
                let parts: Vec<_> = parts.iter().map(|(factor, part)| (*factor, part.formula(names))).collect();
                Formula::sum(parts.iter().map(|(factor, part)| (*factor, Some(part))).chain([(*constant, None)]))
            }
            Term::Xor(parts) => nim_sum(&each(parts)),
            Term::Min(parts) => Formula::call(Builtin::Min, each(parts)),
            Term::Max(parts) => Formula::call(Builtin::Max, each(parts)),
            Term::Abs(inner) => Formula::call(Builtin::Abs, [inner.formula(names)]),
            Term::Remainder(parts) => parts[0].formula(names).remainder(parts[1].formula(names)),
            Term::Quotient(parts) => {
                Operator::Quotient.of(parts[0].formula(names).operand(), parts[1].formula(names).operand())
            }
        }
    }
}

impl Condition {
    pub fn holds(&self, point: &[i64]) -> bool {
        match self {
            Condition::Compare(term, Relation::Equal, number) => term.at(point) == *number,
            Condition::Compare(term, Relation::AtLeast, number) => term.at(point) >= *number,
            Condition::Compare(term, Relation::AtMost, number) => term.at(point) <= *number,
            Condition::Compare(term, Relation::NotEqual, number) => term.at(point) != *number,
            Condition::Among(terms, rows) => {
                let mut row = [0; super::MAX_AXES];
                terms.iter().zip(&mut row).for_each(|(term, value)| *value = term.at(point));
                rows.binary_search_by(|other| other[..].cmp(&row[..terms.len()])).is_ok()
            }
        }
    }

    pub fn cost(&self) -> usize {
        match self {
            Condition::Compare(term, relation, number) => {
                term.cost() + 2 + cost_of(*number) + 2 * usize::from(*relation == Relation::NotEqual)
            }
            Condition::Among(terms, rows) => Condition::table_cost(terms, rows.len()),
        }
    }

    pub fn terms(&self) -> &[Term] {
        match self {
            Condition::Compare(term, ..) => std::slice::from_ref(term),
            Condition::Among(terms, _) => terms,
        }
    }

    pub fn table_cost(terms: &[Term], rows: usize) -> usize {
        terms.iter().map(Term::cost).sum::<usize>() + (rows + 2) * (terms.len() + 1) - 2
    }

    /// The condition that one of the two holds, where both list values of the same terms.
    pub fn or(&self, other: &Condition) -> Option<Condition> {
        let table = |condition: &Condition| match condition {
            Condition::Compare(term, Relation::Equal, number) => Some((vec![Term::clone(term)], vec![vec![*number]])),
            Condition::Compare(..) => None,
            Condition::Among(terms, rows) => Some((terms.clone(), rows.clone())),
        };
        let ((terms, mut rows), (others, more)) = (table(self)?, table(other)?);
        rows.extend(more);
        rows.sort_unstable();
        rows.dedup();
        (terms == others).then_some(Condition::Among(terms, rows))
    }
}
