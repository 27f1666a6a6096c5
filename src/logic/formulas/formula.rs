//! Conditions on sums.

use std::sync::Arc;

use super::{Atom, Sum, Var};
use crate::interp::numbers::gcd;
use crate::logic::symbolic::Linear;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    Zero,
    NotZero,
    NotNegative,
}

/// The functions that make one keep it short, and push each negation inwards. Variants that are written out stay as they are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Formula {
    Test(Sum, Sign),
    /// The variable stands for this sum.
    Is(Var, Sum),
    /// The variable stands for a statement, which is true where it is positive. No sum reads it.
    Holds(Var),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Not(Arc<Formula>),
    Iff(Arc<[Formula; 2]>),
    /// A formula that is known by a name, and the variables that it is about.
    Named(Arc<(String, Vec<Var>, Formula)>),
}

impl Formula {
    pub const TRUE: Formula = Formula::All(Vec::new());
    pub const FALSE: Formula = Formula::Any(Vec::new());

    pub fn constant(truth: bool) -> Formula {
        if truth { Formula::TRUE } else { Formula::FALSE }
    }

    pub fn as_constant(&self) -> Option<bool> {
        match self {
            Formula::All(parts) | Formula::Any(parts) if parts.is_empty() => Some(matches!(self, Formula::All(_))),
            _ => None,
        }
    }

    pub fn at_most(a: &Sum, b: &Sum) -> Formula {
        Formula::test(b.minus(a), Sign::NotNegative)
    }

    pub fn equal(a: &Sum, b: &Sum) -> Formula {
        Formula::test(a.minus(b), Sign::Zero)
    }

    /// That a variable has this value.
    pub fn is(var: Var, value: i64) -> Formula {
        Formula::equal(&Sum::var(var), &value.into())
    }

    pub fn test(mut sum: Sum, sign: Sign) -> Formula {
        let step = sum.terms.iter().fold(0, |step, (_, factor)| gcd(step, factor.unsigned_abs())) as i64;
        if step == 0 {
            return Formula::constant(sign.admits(sum.constant));
        }
        if sign != Sign::NotNegative && sum.constant % step != 0 {
            return Formula::constant(sign == Sign::NotZero);
        }
        sum = sum.quotient(step);
        if sign == Sign::NotNegative {
            return Formula::Test(sum, sign);
        }
        sum = sum.times(sum.direction().1);
        // `(n - 1) % 4 == 0` is `n % 4 == 1`.
        if let [(Atom::Remainder(parts), 1)] = &sum.terms[..]
            && let Some(modulus) = parts[1].as_constant()
        {
            if !(0..modulus).contains(&-sum.constant) {
                return Formula::constant(sign == Sign::NotZero);
            }
            let (number, direction) = parts[0].direction();
            let remainder = (direction * (-sum.constant - parts[0].constant)).rem_euclid(modulus);
            sum = number.remainder(&parts[1]).offset(-remainder);
        }
        Formula::Test(sum, sign)
    }

    pub fn all(parts: impl IntoIterator<Item = Formula>) -> Formula {
        Formula::joined(true, parts)
    }

    pub fn any(parts: impl IntoIterator<Item = Formula>) -> Formula {
        Formula::joined(false, parts)
    }

    pub(super) fn joined(is_all: bool, parts: impl IntoIterator<Item = Formula>) -> Formula {
        let mut kept: Vec<Formula> = Vec::new();
        for part in parts {
            if part.as_constant() == Some(!is_all) {
                return part;
            }
            for part in part.parts(is_all) {
                if !kept.contains(part) {
                    kept.push(part.clone());
                }
            }
        }
        match <[Formula; 1]>::try_from(kept) {
            Ok([only]) => only,
            Err(kept) if is_all => Formula::All(kept),
            Err(kept) => Formula::Any(kept),
        }
    }

    /// It holds where all these do, if `is_all`, and else where any does.
    pub fn parts(&self, is_all: bool) -> &[Formula] {
        match self {
            Formula::All(parts) if is_all => parts,
            Formula::Any(parts) if !is_all => parts,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn and(&self, other: &Formula) -> Formula {
        Formula::all([self.clone(), other.clone()])
    }

    pub fn or(&self, other: &Formula) -> Formula {
        Formula::any([self.clone(), other.clone()])
    }

    pub fn iff(a: Formula, b: Formula) -> Formula {
        match (a.as_constant(), b.as_constant()) {
            (Some(truth), _) => {
                if truth {
                    b
                } else {
                    b.negated()
                }
            }
            (_, Some(truth)) => {
                if truth {
                    a
                } else {
                    a.negated()
                }
            }
            _ => Formula::Iff(Arc::new([a, b])),
        }
    }

    pub fn negated(&self) -> Formula {
        match self {
            Formula::Test(sum, Sign::Zero) => Formula::Test(sum.clone(), Sign::NotZero),
            Formula::Test(sum, Sign::NotZero) => Formula::Test(sum.clone(), Sign::Zero),
            Formula::Test(sum, Sign::NotNegative) => Formula::Test(sum.times(-1).offset(-1), Sign::NotNegative),
            Formula::All(parts) => Formula::any(parts.iter().map(Formula::negated)),
            Formula::Any(parts) => Formula::all(parts.iter().map(Formula::negated)),
            Formula::Not(inner) => (**inner).clone(),
            Formula::Iff(sides) => Formula::iff(sides[0].clone(), sides[1].negated()),
            Formula::Is(..) | Formula::Holds(_) | Formula::Named(_) => self.denied(),
        }
    }

    /// Its negation, with itself exactly as it is written.
    pub fn denied(&self) -> Formula {
        Formula::Not(Arc::new(self.clone()))
    }

    /// `yes` where the condition holds, and else `no`.
    pub fn choice(condition: &Formula, yes: &Formula, no: &Formula) -> Formula {
        if yes == no {
            return yes.clone();
        }
        for is_all in [true, false] {
            let (shared, own): (Vec<Formula>, Vec<Formula>) =
                yes.parts(is_all).iter().cloned().partition(|part| no.parts(is_all).contains(part));
            if !shared.is_empty() {
                let other = no.parts(is_all).iter().filter(|part| !shared.contains(part)).cloned();
                let rest = Formula::choice(condition, &Formula::joined(is_all, own), &Formula::joined(is_all, other));
                return Formula::joined(is_all, shared.into_iter().chain([rest]));
            }
        }
        match (yes.as_constant(), no.as_constant()) {
            (Some(true), _) => condition.or(no),
            (_, Some(true)) => condition.negated().or(yes),
            _ => condition.and(yes).or(&condition.negated().and(no)),
        }
    }

    /// With `value` in the place of each variable, in normal form. A statement's variable gets a constant or a variable.
    pub fn with(&self, value: &dyn Fn(Var) -> Sum) -> Formula {
        match self {
            Formula::Test(sum, sign) => Formula::test(sum.with(value), *sign),
            Formula::Is(var, sum) => Formula::equal(&value(*var), &sum.with(value)),
            Formula::Holds(var) => {
                value(*var).as_var().map_or(Formula::constant(value(*var).constant > 0), Formula::Holds)
            }
            Formula::All(parts) => Formula::all(parts.iter().map(|part| part.with(value))),
            Formula::Any(parts) => Formula::any(parts.iter().map(|part| part.with(value))),
            Formula::Not(inner) => inner.with(value).negated(),
            Formula::Iff(sides) => Formula::iff(sides[0].with(value), sides[1].with(value)),
            Formula::Named(named) => named.2.with(value),
        }
    }

    /// With these sums in the places of the variables from `first` on.
    pub fn given(&self, first: Var, values: &[Sum]) -> Formula {
        self.with(&super::sum::placing(first, values))
    }

    /// See [`Sum::replaced`].
    pub fn replaced(&self, new: &mut dyn FnMut(Atom) -> Atom) -> Formula {
        match self {
            Formula::Test(sum, sign) => Formula::Test(sum.replaced(new), *sign),
            Formula::Is(var, sum) => Formula::Is(*var, sum.replaced(new)),
            Formula::Holds(_) => self.clone(),
            Formula::All(parts) => Formula::All(parts.iter().map(|part| part.replaced(new)).collect()),
            Formula::Any(parts) => Formula::Any(parts.iter().map(|part| part.replaced(new)).collect()),
            Formula::Not(inner) => inner.replaced(new).denied(),
            Formula::Iff(sides) => Formula::Iff(Arc::new([sides[0].replaced(new), sides[1].replaced(new)])),
            Formula::Named(named) => {
                Formula::Named(Arc::new((named.0.clone(), named.1.clone(), named.2.replaced(new))))
            }
        }
    }

    /// Exactly as it is written, but about the variables `vars` in the place of the first ones.
    pub fn about(&self, vars: &[Var]) -> Formula {
        self.replaced(&mut |atom| match atom {
            Atom::Var(var) => Atom::Var(vars.get(var).copied().unwrap_or(var)),
            other => other,
        })
    }

    /// Visits each part that has no formula directly inside.
    pub fn each_test(&self, visit: &mut dyn FnMut(&Formula)) {
        match self {
            Formula::Test(..) | Formula::Is(..) | Formula::Holds(_) => visit(self),
            Formula::All(parts) | Formula::Any(parts) => parts.iter().for_each(|part| part.each_test(visit)),
            Formula::Not(inner) => inner.each_test(visit),
            Formula::Iff(sides) => sides.iter().for_each(|side| side.each_test(visit)),
            Formula::Named(named) => named.2.each_test(visit),
        }
    }

    /// Visits each outermost sum.
    pub fn each_sum(&self, visit: &mut dyn FnMut(&Sum)) {
        self.each_test(&mut |test| match test {
            Formula::Test(sum, _) => visit(sum),
            Formula::Is(var, sum) => [&Sum::var(*var), sum].into_iter().for_each(&mut *visit),
            Formula::Holds(var) => visit(&Sum::var(*var)),
            _ => {}
        });
    }

    pub fn each_atom(&self, visit: &mut dyn FnMut(&Atom)) {
        self.each_sum(&mut |sum| sum.each_atom(visit));
    }

    /// The variables that it reads, in ascending order.
    pub fn vars(&self) -> Vec<Var> {
        let mut vars = Vec::new();
        self.each_atom(&mut |atom| vars.extend(if let Atom::Var(var) = atom { Some(*var) } else { None }));
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    /// How many atoms it is written with.
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.each_atom(&mut |_| size += 1);
        size
    }

    /// See [`Sum::at`].
    pub fn holds(&self, values: &[i64]) -> bool {
        match self {
            Formula::Test(sum, sign) => sign.admits(sum.at(values)),
            Formula::Is(var, sum) => Sum::var(*var).at(values) == sum.at(values),
            Formula::Holds(var) => Sum::var(*var).at(values) > 0,
            Formula::All(parts) => parts.iter().all(|part| part.holds(values)),
            Formula::Any(parts) => parts.iter().any(|part| part.holds(values)),
            Formula::Not(inner) => !inner.holds(values),
            Formula::Iff(sides) => sides[0].holds(values) == sides[1].holds(values),
            Formula::Named(named) => named.2.holds(values),
        }
    }
}

impl Sign {
    fn admits(self, value: i64) -> bool {
        match self {
            Sign::Zero => value == 0,
            Sign::NotZero => value != 0,
            Sign::NotNegative => value >= 0,
        }
    }
}
