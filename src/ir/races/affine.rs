//! Linear expressions over a position and its params, and what follows from some being at least 0.

use std::collections::{BTreeMap, BTreeSet};

use crate::interp::numbers::gcd;

/// An atom that is a list stands for the least number in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    Param(usize),
    /// A state variable before the move, or the item at one place of it.
    State(usize, Option<usize>),
    /// Any other value, such as an argument or a product.
    Other(u32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Affine {
    /// No factor is zero.
    factors: BTreeMap<Atom, i64>,
    constant: i64,
}

impl From<i64> for Affine {
    fn from(constant: i64) -> Affine {
        Affine { factors: BTreeMap::new(), constant }
    }
}

impl From<Atom> for Affine {
    fn from(atom: Atom) -> Affine {
        Affine { factors: [(atom, 1)].into(), constant: 0 }
    }
}

impl Affine {
    pub fn constant(&self) -> Option<i64> {
        self.factors.is_empty().then_some(self.constant)
    }

    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        self.factors.keys().copied()
    }

    pub fn factor(&self, atom: Atom) -> i128 {
        self.factors.get(&atom).map_or(0, |factor| (*factor).into())
    }

    /// `self + times * other`, unless a number overflows.
    pub fn plus_times(&self, times: i64, other: &Affine) -> Option<Affine> {
        let mut sum = self.clone();
        for (atom, factor) in &other.factors {
            let own = sum.factors.entry(*atom).or_default();
            *own = own.checked_add(factor.checked_mul(times)?)?;
        }
        sum.factors.retain(|_, factor| *factor != 0);
        sum.constant = sum.constant.checked_add(other.constant.checked_mul(times)?)?;
        Some(sum)
    }

    pub fn minus(&self, other: &Affine) -> Option<Affine> {
        self.plus_times(-1, other)
    }

    pub fn times(&self, factor: i64) -> Option<Affine> {
        Affine::default().plus_times(factor, self)
    }

    /// What is at least 0 exactly where this is not.
    pub fn negated(&self) -> Option<Affine> {
        Affine::from(-1).minus(self)
    }

    /// The same inequality over the integers, with the least factors.
    fn reduced(mut self) -> Affine {
        let common = self.factors.values().fold(0, |common, factor| gcd(common, factor.unsigned_abs()));
        if let Ok(common @ 2..) = i64::try_from(common) {
            self.factors.values_mut().for_each(|factor| *factor /= common);
            self.constant = self.constant.div_euclid(common);
        }
        self
    }
}

/// Whether `wanted` is shown to be at least 0 wherever all `facts` are, by Fourier-Motzkin elimination.
/// Each inequality that it looks at costs one of `fuel`. `None` if that runs out, or a number overflows.
pub fn implies(facts: &[Affine], wanted: &Affine, fuel: &mut usize) -> Option<bool> {
    if let Some(constant) = wanted.constant() {
        return Some(constant >= 0);
    }
    let mut rows: BTreeSet<Affine> = facts.iter().cloned().chain([wanted.negated()?]).map(Affine::reduced).collect();
    loop {
        *fuel = fuel.checked_sub(rows.len())?;
        if rows.iter().any(|row| row.constant().is_some_and(|constant| constant < 0)) {
            return Some(true);
        }
        // For each atom, how many rows bound it from below and from above.
        let mut counts: BTreeMap<Atom, [usize; 2]> = BTreeMap::new();
        for (atom, factor) in rows.iter().flat_map(|row| &row.factors) {
            counts.entry(*atom).or_default()[usize::from(*factor < 0)] += 1;
        }
        let before = rows.len();
        rows.retain(|row| row.atoms().all(|atom| !counts[&atom].contains(&0)));
        if rows.len() < before {
            continue;
        }
        let Some((atom, [lows, highs])) = counts.into_iter().min_by_key(|(_, [lows, highs])| lows * highs) else {
            return Some(false);
        };
        *fuel = fuel.checked_sub(lows * highs)?;
        let bounds: Vec<Affine> = rows.extract_if(.., |row| row.factor(atom) != 0).collect();
        for low in bounds.iter().filter(|row| row.factor(atom) > 0) {
            for high in bounds.iter().filter(|row| row.factor(atom) < 0) {
                let scaled = low.times(high.factors[&atom].checked_neg()?)?;
                rows.insert(scaled.plus_times(low.factors[&atom], high)?.reduced());
            }
        }
    }
}
