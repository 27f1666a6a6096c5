//! Finds remainders that are the same for all values of the variables, as that of `k * (k + 1)` by 2 is.
//!
//! The remainder of a polynomial follows from the remainders of its unknowns, so trying each of those
//! settles it. Remainders that the facts fix, as after `require n % 4 == 1`, rule some of them out.

use super::{Bounds, Node, Op, Operands, Term, Terms};
use crate::interp::numbers::lcm;

/// The most combinations of remainders that are tried.
const MAX_TRIALS: u64 = 1 << 12;
/// The most sums and products in one polynomial.
const MAX_OPERATIONS: usize = 48;
/// How many of the latest remainders are searched for facts.
const MAX_FACTS: usize = 16;

enum Polynomial {
    /// By its place among the unknowns.
    Unknown(usize),
    Sum(Vec<(Polynomial, i64)>, i64),
    Product(Box<[Polynomial; 2]>),
}

impl Terms {
    /// `number % divisor`, if it is shown to have one value. The divisor is positive.
    pub(super) fn constant_remainder(&self, number: Term, divisor: i64) -> Option<i64> {
        let (parts, constant) = self.as_sum(number);
        if parts.iter().all(|(_, factor)| factor % divisor == 0) && self.bounds(number).within(Bounds::WORD) {
            return Some(constant.rem_euclid(divisor));
        }
        let mut unknowns = Vec::new();
        let polynomial = self.polynomial(number, divisor, &mut unknowns, &mut 0);
        let power = unknowns.len().max(1) as u32;
        let is_feasible = |modulus: &u64| modulus.checked_pow(power).is_some_and(|trials| trials <= MAX_TRIALS);
        if !is_feasible(&(divisor as u64)) {
            return None;
        }

        let (mut modulus, mut facts) = (divisor, Vec::new());
        for (dividend, by, rest) in self.known_remainders() {
            let mut more = unknowns.clone();
            let dividend = self.polynomial(dividend, by, &mut more, &mut 0);
            if let Some(common) = lcm(modulus as u64, by as u64).filter(is_feasible).filter(|_| more == unknowns) {
                modulus = common as i64;
                facts.push((dividend, by, rest));
            }
        }
        let choices: Vec<Vec<i64>> = unknowns.iter().map(|unknown| self.residues(*unknown, modulus)).collect();
        let choose = |mut trial: usize| -> Vec<i64> {
            let next = |choices: &Vec<i64>| {
                let place = trial % choices.len();
                trial /= choices.len();
                choices[place]
            };
            choices.iter().map(next).collect()
        };
        let mut remainders = (0..choices.iter().map(Vec::len).product())
            .map(choose)
            .filter(|values| facts.iter().all(|(dividend, by, rest)| dividend.modulo(*by, values) == *rest))
            .map(|values| polynomial.modulo(divisor, &values));
        let first = remainders.next()?;
        remainders.all(|other| other == first).then_some(first)
    }

    /// The dividend and the divisor, if `term` is a true remainder by a positive constant.
    fn as_remainder(&self, term: Term) -> Option<(Term, i64)> {
        let Node::Binary(Op::Remainder(operands), dividend, divisor) = *self.node(term) else { return None };
        let range = if operands == Operands::Small { Bounds::new(0, i32::MAX) } else { Bounds::WORD };
        Some((dividend, self.known(divisor).filter(|divisor| *divisor > 0 && self.bounds(dividend).within(range))?))
    }

    /// Dividends with their divisors, and the remainders that the facts give them.
    fn known_remainders(&self) -> impl Iterator<Item = (Term, i64, i64)> {
        self.remainders.iter().rev().take(MAX_FACTS).filter_map(|term| {
            let (rest, (dividend, divisor)) = (self.known(*term)?, self.as_remainder(*term)?);
            Some((dividend, divisor, rest))
        })
    }

    /// A polynomial that is congruent to `term`. What may wrap round, or is no sum or product, is an unknown.
    fn polynomial(&self, term: Term, modulus: i64, unknowns: &mut Vec<Term>, operations: &mut usize) -> Polynomial {
        *operations += 1;
        let is_small = *operations <= MAX_OPERATIONS;
        let fits = |bounds: Bounds| is_small && bounds.within(Bounds::WORD);
        let mut inner = |term: Term| self.polynomial(term, modulus, unknowns, operations);
        match (self.node(term), self.as_remainder(term)) {
            (Node::Sum(parts, constant), _) if fits(self.bounds(term)) => {
                let parts = parts.iter().filter(|(_, factor)| factor % modulus != 0);
                Polynomial::Sum(parts.map(|(part, factor)| (inner(*part), *factor)).collect(), *constant)
            }
            (Node::Binary(Op::Multiply, a, b), _) if fits(self.bounds(*a).times(self.bounds(*b))) => {
                Polynomial::Product(Box::new([*a, *b].map(inner)))
            }
            (_, Some((dividend, divisor))) if is_small && divisor % modulus == 0 => inner(dividend),
            _ => Polynomial::Unknown(unknowns.iter().position(|unknown| *unknown == term).unwrap_or_else(|| {
                unknowns.push(term);
                unknowns.len() - 1
            })),
        }
    }

    /// The remainders that an unknown can leave; at least one.
    fn residues(&self, unknown: Term, modulus: i64) -> Vec<i64> {
        let bounds = self.bounds(unknown).wrapped();
        let mut values: Vec<i64> = match self.node(unknown) {
            Node::Lookup(table, _) if self.tables[*table].len() as u64 <= MAX_TRIALS => self.tables[*table].to_vec(),
            _ => (bounds.low as i64..=bounds.high as i64).take(modulus as usize).collect(),
        };
        values.iter_mut().for_each(|value| *value = value.rem_euclid(modulus));
        values.sort_unstable();
        values.dedup();
        values
    }
}

impl Polynomial {
    /// `modulus` is at most `MAX_TRIALS`, so nothing overflows.
    fn modulo(&self, modulus: i64, values: &[i64]) -> i64 {
        let of = |part: &Polynomial| part.modulo(modulus, values);
        let value = match self {
            Polynomial::Unknown(place) => values[*place],
            Polynomial::Sum(parts, constant) => {
                parts.iter().map(|(part, factor)| of(part) * (factor % modulus)).sum::<i64>() + constant % modulus
            }
            Polynomial::Product(factors) => of(&factors[0]) * of(&factors[1]),
        };
        value.rem_euclid(modulus)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VALUES: std::ops::RangeInclusive<i64> = -24..=24;

    /// A random term in two variables, and its value at each point.
    fn random(terms: &mut Terms, dice: &mut fastrand::Rng, variables: [Term; 2], depth: u32) -> (Term, Vec<i64>) {
        if depth == 0 {
            let (which, shift) = (dice.usize(..3) / 2, dice.i64(-2..=2));
            let values = VALUES.flat_map(|x| VALUES.map(move |y| [x, y][which] + shift));
            return (terms.offset(variables[which], shift), values.collect());
        }
        let [(a, left), (b, right)] = [(); 2].map(|()| random(terms, dice, variables, depth - 1));
        let number = dice.i64(2..=6);
        let constant = terms.constant(number);
        let (term, value): (Term, fn(i64, i64, i64) -> i64) = match dice.u8(..6) {
            0 => (terms.remainder(a, constant), |a, _, number| a.rem_euclid(number)),
            1 => (terms.quotient(a, constant), |a, _, number| a.div_euclid(number)),
            2 => (terms.add_multiple(a, b, number), |a, b, number| a + number * b),
            _ => (terms.multiply(a, b), |a, b, _| a * b),
        };
        (term, left.into_iter().zip(right).map(|(a, b)| value(a, b, number)).collect())
    }

    #[test]
    fn a_constant_remainder_holds_at_every_point_that_the_facts_allow() {
        let mut found = 0;
        for seed in 0..600 {
            let (terms, dice) = (&mut Terms::default(), &mut fastrand::Rng::with_seed(seed));
            let variables = [(); 2].map(|()| terms.variable(Bounds::new(*VALUES.start(), *VALUES.end())));
            let (tested, tested_values) = random(terms, dice, variables, seed as u32 % 2);
            let (by, rest) = (dice.i64(2..=4), dice.i64(0..=1));
            let divisor = terms.constant(by);
            let remainder = terms.remainder(tested, divisor);
            let fact = terms.is(remainder, rest);
            terms.assume(fact, true);

            let (number, values) = random(terms, dice, variables, 2);
            for divisor in 2..=6 {
                let Some(constant) = terms.constant_remainder(number, divisor) else { continue };
                let mut allowed = values.iter().zip(&tested_values).filter(|(_, tested)| tested.rem_euclid(by) == rest);
                assert!(allowed.all(|(value, _)| value.rem_euclid(divisor) == constant), "seed {seed}, by {divisor}");
                found += 1;
            }
        }
        assert!(found > 100, "only {found} remainders are constant");
    }

    #[test]
    fn a_product_that_may_wrap_round_is_no_polynomial() {
        for (most, expected) in [(1 << 20, Some(0)), (1 << 21, None)] {
            let terms = &mut Terms::default();
            let first = terms.variable(Bounds::new(0, most));
            let factors = [1, 2].map(|more| terms.offset(first, more));
            let product = factors.into_iter().fold(first, |product, factor| terms.multiply(product, factor));
            assert_eq!(terms.constant_remainder(product, 6), expected);
        }
    }
}
