//! Exact integer arithmetic: the operators and the number functions.

use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fuel::{self, price};
use crate::base::halt::{Halt, Run};
use crate::base::limits::Budget;
pub use crate::cgt::mex;
use crate::lang::rules::BinaryOp;

/// Every operator but `++`.
#[inline]
pub fn arithmetic(op: BinaryOp, a: i64, b: i64, span: Span) -> Run<i64> {
    let value = match op {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Subtract => a.checked_sub(b),
        BinaryOp::Multiply => a.checked_mul(b),
        BinaryOp::Xor | BinaryOp::Join => Some(a ^ b),
        BinaryOp::Divide | BinaryOp::FloorDivide | BinaryOp::Remainder if b == 0 => {
            return Err(refusal(op, a, b, span));
        }
        BinaryOp::Divide if modulo(a, b) != 0 => return Err(refusal(op, a, b, span)),
        BinaryOp::Divide | BinaryOp::FloorDivide => floor_divide(a, b),
        BinaryOp::Remainder => Some(modulo(a, b)),
        BinaryOp::Power if b < 0 => return Err(refusal(op, a, b, span)),
        BinaryOp::Power => power(a, b),
    };
    value.ok_or_else(|| Halt::overflow(span))
}

#[cold]
fn refusal(op: BinaryOp, a: i64, b: i64, span: Span) -> Halt {
    let problem = match (op, b) {
        (BinaryOp::Power, _) => Diagnostic::error(format!("the exponent in {a} ** {b} is negative"))
            .help("there are only whole numbers; keep the exponent at 0 or above"),
        (_, 0) => Diagnostic::error(format!("{a} is divided by zero"))
            .help("rule out the zero first, with `require`, `if` or `and`"),
        _ => Diagnostic::error(format!("{a} / {b} does not come out exact")).help("write `//` to round down"),
    };
    problem.at(span).into()
}

/// Rounds down; `None` for a zero divisor or an overflow.
pub fn floor_divide(a: i64, b: i64) -> Option<i64> {
    Some(a.checked_div(b)? - i64::from(a % b != 0 && (a < 0) != (b < 0)))
}

/// Has the divisor's sign; zero for a zero divisor.
pub fn modulo(a: i64, b: i64) -> i64 {
    let rest = a.checked_rem(b).unwrap_or(0);
    if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest }
}

fn power(base: i64, exponent: i64) -> Option<i64> {
    // Past 64 only the parity matters: the base is -1, 0 or 1, or the power overflows.
    base.checked_pow(if exponent > 64 { 64 + exponent % 2 } else { exponent } as u32)
}

pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

pub fn lcm(a: u64, b: u64) -> Option<u64> {
    if a == 0 || b == 0 { Some(0) } else { (a / gcd(a, b)).checked_mul(b) }
}

/// Miller-Rabin with the first twelve primes as witnesses, which is exact below 2^64.
pub fn is_prime(n: i64) -> bool {
    const WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(n @ 2..) = u64::try_from(n) else { return false };
    if let Some(factor) = WITNESSES.iter().find(|prime| n % **prime == 0) {
        return n == *factor;
    }
    if n < 41 * 41 {
        return true;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    WITNESSES.iter().all(|witness| {
        let step = |x: u64, bit: u32| if odd >> bit & 1 == 1 { times(times(x, x), *witness) } else { times(x, x) };
        fuel::burn(price::PRIME_TEST_BIT * u64::from(n.ilog2()));
        let first = (0..=odd.ilog2()).rev().fold(1, step);
        first == 1
            || std::iter::successors(Some(first), |x| Some(times(*x, *x))).take(twos as usize).any(|x| x == n - 1)
    })
}

/// Ascending; `n` is not negative.
pub fn divisors(mut n: i64, budget: &Budget) -> Run<Vec<i64>> {
    let mut all = if n == 0 { Vec::new() } else { vec![1] };
    let mut prime = 2;
    while n > 1 {
        if is_prime(n) {
            prime = n;
        }
        while n % prime != 0 {
            prime += 1;
            budget.poll()?;
        }
        let without = all.len();
        while n % prime == 0 {
            n /= prime;
            let first = all.len() - without;
            all.extend_from_within(first..);
            all[first + without..].iter_mut().for_each(|divisor| *divisor *= prime);
        }
    }
    all.sort_unstable();
    Ok(all)
}

/// Whether `n` is `base` to some exponent of 0 or more.
pub fn is_power(n: i64, base: i64) -> bool {
    std::iter::successors(Some(1i64), |power| power.checked_mul(base)).take(65).any(|power| power == n)
}

/// 0, 1, 1, 2, … as far as they fit.
pub fn fibonacci_numbers() -> impl Iterator<Item = i64> {
    std::iter::successors(Some((1i64, 0i64)), |(before, now)| Some((*now, before.checked_add(*now)?)))
        .map(|(_, now)| now)
}

/// Rising numbers that go on by a(i) = a(i - 1) + a(i - lag) after the first few.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence {
    pub first: Vec<i64>,
    pub lag: usize,
}

impl Recurrence {
    /// A longer lag would make the terms below 2^63 too many to list.
    const MAX_LAG: i64 = 10_000;

    /// The error says what is needed, to follow the name of a function.
    pub fn new(first: Vec<i64>, lag: i64) -> Result<Recurrence, String> {
        let positive = first.iter().filter(|term| **term > 0).count();
        if !(1..=Self::MAX_LAG).contains(&lag) {
            Err(format!("needs a lag from 1 to {}, not {lag}", Self::MAX_LAG))
        } else if !first.is_sorted_by(|a, b| a < b) || first.first().is_some_and(|term| *term < 0) {
            Err("needs first terms that rise, from 0 or more".into())
        } else if positive < lag as usize {
            Err(format!("needs as many positive first terms as the lag, {lag}, but has {positive}"))
        } else {
            Ok(Recurrence { first, lag: lag as usize })
        }
    }

    /// The terms that are at most `last`.
    pub fn up_to(&self, last: i64) -> Vec<i64> {
        let mut terms = self.first.clone();
        while let Some(next) =
            terms[terms.len() - 1].checked_add(terms[terms.len() - self.lag]).filter(|next| *next <= last)
        {
            terms.push(next);
        }
        crate::base::fuel::burn(terms.len() as u64);
        terms.truncate(terms.partition_point(|term| *term <= last));
        terms
    }
}

/// Exactly ⌊nφ⌋.
pub fn floor_phi(n: i64) -> Option<i64> {
    let size = u128::from(n.unsigned_abs());
    let below = i64::try_from((size + (size * size).checked_mul(5)?.isqrt()) / 2).ok()?;
    Some(if n < 0 { -below - 1 } else { below })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_and_divisors_match_trial_division() {
        for n in 0..5000 {
            let expected: Vec<i64> = (1..=n).filter(|d| n % d == 0).collect();
            assert_eq!(is_prime(n), expected.len() == 2, "{n}");
            assert_eq!(divisors(n, &Budget::default()).unwrap(), expected);
        }
        assert!(is_prime((1 << 61) - 1));
        assert!(!is_prime(149_491 * 747_451 * 34_233_211));
    }

    #[test]
    fn floor_phi_is_exact_where_floats_are_not() {
        // F(n)·φ lies just above F(n + 1) for odd n, and just below for even n.
        let numbers: Vec<i64> = fibonacci_numbers().collect();
        assert_eq!(numbers.len(), 93);
        for n in 1..92 {
            assert_eq!(floor_phi(numbers[n]), Some(numbers[n + 1] - i64::from(n % 2 == 0)));
        }
        assert_eq!([floor_phi(-1), floor_phi(0), floor_phi(i64::MAX)], [Some(-2), Some(0), None]);
    }
}
