//! Sums of multiples of variables, remainders and the like.

use std::sync::Arc;

use super::{Formula, Sign};
use crate::logic::symbolic::{Linear, Stop, Try};

pub type Var = usize;

/// A variable from here on stands for a nim-sum of numbers that grow. The rules can do no arithmetic with it.
pub const NOT_LINEAR: Var = 1 << 20;

/// The bounds on what the rules may write. They leave room to put sums into sums, three deep, within 64 bits.
const MAX_FACTOR: u64 = 1 << 8;
const MAX_CONSTANT: u64 = 1 << 20;

/// `constant` and a multiple of each atom. No factor is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sum {
    pub terms: Vec<(Atom, i64)>,
    pub constant: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Atom {
    Var(Var),
    /// The number and the modulus. Nothing is known of it where the modulus is not positive.
    Remainder(Arc<[Sum; 2]>),
    /// Rounds down. The divisor is positive.
    Quotient(Arc<Sum>, i64),
    Least(Arc<[Sum; 2]>),
    Greatest(Arc<[Sum; 2]>),
    If(Arc<(Formula, [Sum; 2])>),
}

impl From<i64> for Sum {
    fn from(constant: i64) -> Sum {
        Sum { terms: Vec::new(), constant }
    }
}

impl From<Atom> for Sum {
    fn from(atom: Atom) -> Sum {
        Sum { terms: vec![(atom, 1)], constant: 0 }
    }
}

impl Linear for Sum {
    fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    fn add_multiple(&self, factor: i64, other: &Sum) -> Try<Sum> {
        let factor = Sum::from(factor).modest()?.constant;
        self.modest()?.plus_times(factor, other.modest()?).modest().cloned()
    }
}

pub(super) fn placing(first: Var, values: &[Sum]) -> impl Fn(Var) -> Sum {
    move |var| var.checked_sub(first).and_then(|place| values.get(place).cloned()).unwrap_or(Sum::var(var))
}

pub fn not_linear() -> Stop {
    Stop::unsupported("it is not linear with remainders, since it has a nim-sum of numbers that grow")
}

impl Sum {
    pub fn var(var: Var) -> Sum {
        Atom::Var(var).into()
    }

    /// Itself, if the rules may write it.
    pub fn modest(&self) -> Try<&Sum> {
        if self.terms.iter().any(|(atom, _)| matches!(atom, Atom::Var(NOT_LINEAR..))) {
            return Err(not_linear());
        }
        let is_small = self.terms.iter().all(|(_, factor)| factor.unsigned_abs() <= MAX_FACTOR);
        let is_small = is_small && self.constant.unsigned_abs() <= MAX_CONSTANT;
        is_small.then_some(self).ok_or_else(|| Stop::unsupported("its numbers are too large for a table of cases"))
    }

    pub fn as_atom(&self) -> Option<&Atom> {
        match &self.terms[..] {
            [(atom, 1)] if self.constant == 0 => Some(atom),
            _ => None,
        }
    }

    pub fn as_var(&self) -> Option<Var> {
        if let Some(Atom::Var(var)) = self.as_atom() { Some(*var) } else { None }
    }

    /// The factor of a variable, where it stands outside any other atom.
    pub fn factor(&self, var: Var) -> i64 {
        self.terms.iter().find(|(atom, _)| *atom == Atom::Var(var)).map_or(0, |(_, factor)| *factor)
    }

    pub fn plus_times(&self, factor: i64, other: &Sum) -> Sum {
        let mut terms = self.terms.clone();
        for (atom, times) in &other.terms {
            match terms.iter_mut().find(|(own, _)| own == atom) {
                Some((_, own)) => *own += factor * times,
                None => terms.push((atom.clone(), factor * times)),
            }
        }
        terms.retain(|(_, factor)| *factor != 0);
        terms.sort();
        Sum { terms, constant: self.constant + factor * other.constant }
    }

    pub fn plus(&self, other: &Sum) -> Sum {
        self.plus_times(1, other)
    }

    pub fn minus(&self, other: &Sum) -> Sum {
        self.plus_times(-1, other)
    }

    pub fn times(&self, factor: i64) -> Sum {
        Sum::default().plus_times(factor, self)
    }

    pub fn offset(&self, by: i64) -> Sum {
        Sum { terms: self.terms.clone(), constant: self.constant + by }
    }

    /// Without its constant, and with the sign that makes the first factor positive; and that sign.
    pub fn direction(&self) -> (Sum, i64) {
        let sign = self.terms.first().map_or(1, |(_, factor)| factor.signum());
        (
            Sum { terms: self.terms.iter().map(|(atom, factor)| (atom.clone(), factor * sign)).collect(), constant: 0 },
            sign,
        )
    }

    /// A constant modulus is positive.
    pub fn remainder(&self, modulus: &Sum) -> Sum {
        let mut number = Sum::from(self.constant);
        for (atom, factor) in &self.terms {
            let is_kept_by = |inner: &Sum| match (inner.as_constant(), modulus.as_constant()) {
                (Some(inner), Some(outer)) => inner % outer == 0,
                _ => inner == modulus,
            };
            number = match atom {
                Atom::Remainder(parts) if is_kept_by(&parts[1]) => number.plus_times(*factor, &parts[0]),
                _ => number.plus_times(*factor, &atom.clone().into()),
            };
        }
        if let Some(modulus) = modulus.as_constant() {
            number.terms.retain(|(_, factor)| factor % modulus != 0);
            number.constant %= modulus;
            if number.terms.is_empty() {
                return number.constant.rem_euclid(modulus).into();
            }
        }
        Atom::Remainder(Arc::new([number, modulus.clone()])).into()
    }

    /// The divisor is positive.
    pub fn quotient(&self, divisor: i64) -> Sum {
        if self.terms.iter().any(|(_, factor)| factor % divisor != 0) {
            return Atom::Quotient(Arc::new(self.clone()), divisor).into();
        }
        let terms = self.terms.iter().map(|(atom, factor)| (atom.clone(), factor / divisor)).collect();
        Sum { terms, constant: self.constant.div_euclid(divisor) }
    }

    pub fn extreme(is_greater: bool, a: &Sum, b: &Sum) -> Sum {
        match a.minus(b).as_constant() {
            Some(gap) => (if (gap > 0) == is_greater { a } else { b }).clone(),
            None if is_greater => Atom::Greatest(Arc::new([a.clone(), b.clone()])).into(),
            None => Atom::Least(Arc::new([a.clone(), b.clone()])).into(),
        }
    }

    pub fn choice(condition: Formula, yes: Sum, no: Sum) -> Sum {
        match condition.as_constant() {
            _ if yes == no => yes,
            Some(true) => yes,
            Some(false) => no,
            None => Atom::If(Arc::new((condition, [yes, no]))).into(),
        }
    }

    /// With `value` in the place of each variable, in normal form.
    pub fn with(&self, value: &dyn Fn(Var) -> Sum) -> Sum {
        let of = |atom: &Atom| match atom {
            Atom::Var(var) => value(*var),
            Atom::Remainder(parts) => match parts.each_ref().map(|part| part.with(value)) {
                [number, modulus] if modulus.as_constant().is_some_and(|modulus| modulus < 1) => number,
                [number, modulus] => number.remainder(&modulus),
            },
            Atom::Quotient(number, divisor) => number.with(value).quotient(*divisor),
            Atom::Least(parts) | Atom::Greatest(parts) => {
                Sum::extreme(matches!(atom, Atom::Greatest(_)), &parts[0].with(value), &parts[1].with(value))
            }
            Atom::If(parts) => Sum::choice(parts.0.with(value), parts.1[0].with(value), parts.1[1].with(value)),
        };
        self.terms.iter().fold(self.constant.into(), |sum: Sum, (atom, factor)| sum.plus_times(*factor, &of(atom)))
    }

    /// With these sums in the places of the variables from `first` on.
    pub fn given(&self, first: Var, values: &[Sum]) -> Sum {
        self.with(&placing(first, values))
    }

    /// With each atom replaced, the inner ones first, and all else exactly as it is written.
    pub fn replaced(&self, new: &mut dyn FnMut(Atom) -> Atom) -> Sum {
        let mut terms = Vec::new();
        for (atom, factor) in &self.terms {
            let mut both = |parts: &[Sum; 2]| [parts[0].replaced(new), parts[1].replaced(new)];
            let atom = match atom {
                Atom::Var(_) => atom.clone(),
                Atom::Remainder(parts) => Atom::Remainder(Arc::new(both(parts))),
                Atom::Least(parts) => Atom::Least(Arc::new(both(parts))),
                Atom::Greatest(parts) => Atom::Greatest(Arc::new(both(parts))),
                Atom::Quotient(number, divisor) => Atom::Quotient(Arc::new(number.replaced(new)), *divisor),
                Atom::If(parts) => {
                    let arms = both(&parts.1);
                    Atom::If(Arc::new((parts.0.replaced(new), arms)))
                }
            };
            terms.push((new(atom), *factor));
        }
        Sum { terms, constant: self.constant }
    }

    /// Visits each atom, the inner ones first.
    pub fn each_atom(&self, visit: &mut dyn FnMut(&Atom)) {
        for (atom, _) in &self.terms {
            match atom {
                Atom::Var(_) => {}
                Atom::Quotient(number, _) => number.each_atom(visit),
                Atom::Remainder(parts) | Atom::Least(parts) | Atom::Greatest(parts) => {
                    parts.iter().for_each(|part| part.each_atom(visit));
                }
                Atom::If(parts) => {
                    parts.0.each_sum(&mut |sum| sum.each_atom(visit));
                    parts.1.iter().for_each(|part| part.each_atom(visit));
                }
            }
            visit(atom);
        }
    }

    /// The variables that it reads, in ascending order.
    pub fn vars(&self) -> Vec<Var> {
        Formula::Test(self.clone(), Sign::Zero).vars()
    }

    pub fn reads(&self, var: Var) -> bool {
        let mut reads = false;
        self.each_atom(&mut |atom| reads |= *atom == Atom::Var(var));
        reads
    }

    /// How many atoms it is written with.
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.each_atom(&mut |_| size += 1);
        size
    }

    /// Its value where variable `i` is `values[i]`. This only guides a search, so it may wrap.
    pub fn at(&self, values: &[i64]) -> i64 {
        let of = |atom: &Atom| match atom {
            Atom::Var(var) => values.get(*var).copied().unwrap_or(0),
            Atom::Remainder(parts) => parts[0].at(values).checked_rem_euclid(parts[1].at(values)).unwrap_or(0),
            Atom::Quotient(number, divisor) => number.at(values).div_euclid(*divisor),
            Atom::Least(parts) => parts[0].at(values).min(parts[1].at(values)),
            Atom::Greatest(parts) => parts[0].at(values).max(parts[1].at(values)),
            Atom::If(parts) => parts.1[usize::from(!parts.0.holds(values))].at(values),
        };
        self.terms.iter().fold(self.constant, |sum, (atom, factor)| sum.wrapping_add(factor.wrapping_mul(of(atom))))
    }
}
