//! The solver and the normal forms, against trying every value in a box.

use fastrand::Rng;

use super::{Formula, Sign, Solver, Sum};
use crate::base::limits::Budget;
use crate::logic::cases::Meter;

const VARS: usize = 3;
const SIDE: i64 = 7;

type Value = Box<dyn Fn(&[i64]) -> i64>;
type Truth = Box<dyn Fn(&[i64]) -> bool>;

/// A random sum, and what it should come to. Only with `is_free` has it remainders by the first variable, squeezed above 0.
fn sum(random: &mut Rng, depth: u32, is_free: bool) -> (Sum, Value) {
    let (var, small, modulus) = (random.usize(..VARS), random.i64(-6..=6), random.i64(1..=6));
    if depth == 0 {
        return (Sum::var(var), Box::new(move |at| at[var]));
    }
    let ((a, of_a), (b, of_b)) = (sum(random, depth - 1, is_free), sum(random, depth - 1, is_free));
    match random.u8(..9) {
        0 | 1 => (a.remainder(&modulus.into()), Box::new(move |at| of_a(at).rem_euclid(modulus))),
        2 => (a.quotient(modulus), Box::new(move |at| of_a(at).div_euclid(modulus))),
        3 if small < 0 => (Sum::extreme(false, &a, &b), Box::new(move |at| of_a(at).min(of_b(at)))),
        3 => (Sum::extreme(true, &a, &b), Box::new(move |at| of_a(at).max(of_b(at)))),
        4 if is_free => {
            (a.remainder(&Sum::var(0).offset(SIDE + 1)), Box::new(move |at| of_a(at).rem_euclid(at[0] + SIDE + 1)))
        }
        5 => (a.offset(small), Box::new(move |at| of_a(at) + small)),
        6 => {
            let choice = Sum::choice(Formula::at_most(&Sum::var(var), &small.into()), a, b);
            (choice, Box::new(move |at| if at[var] <= small { of_a(at) } else { of_b(at) }))
        }
        _ => (a.times(modulus).plus_times(small, &b), Box::new(move |at| modulus * of_a(at) + small * of_b(at))),
    }
}

fn formula(random: &mut Rng, depth: u32, is_free: bool) -> (Formula, Truth) {
    if depth == 0 {
        let (deep, bound) = (random.u32(1..=2), random.i64(-3..=5));
        let (own, value) = sum(random, deep, is_free);
        return match random.u8(..4) {
            0 | 1 => (Formula::test(own.offset(-bound), Sign::Zero), Box::new(move |at| value(at) == bound)),
            2 => (Formula::test(own.offset(-bound), Sign::NotZero), Box::new(move |at| value(at) != bound)),
            _ => (Formula::at_most(&own, &bound.into()), Box::new(move |at| value(at) <= bound)),
        };
    }
    let [(a, in_a), (b, in_b)] = [(); 2].map(|()| formula(random, depth - 1, is_free));
    match random.u8(..8) {
        0 => (a.or(&b), Box::new(move |at| in_a(at) || in_b(at))),
        1 => (Formula::iff(a, b), Box::new(move |at| in_a(at) == in_b(at))),
        2 => (a.or(&b).denied(), Box::new(move |at| !in_a(at) && !in_b(at))),
        3 => (a.negated().and(&b), Box::new(move |at| !in_a(at) && in_b(at))),
        _ => (a.and(&b), Box::new(move |at| in_a(at) && in_b(at))),
    }
}

#[test]
fn a_formula_is_refuted_just_if_no_values_satisfy_it() {
    let (budget, values, mut counts) = (Budget::default(), || -SIDE..=SIDE, [0; 2]);
    let points: Vec<[i64; VARS]> =
        values().flat_map(|a| values().flat_map(move |b| values().map(move |c| [a, b, c]))).collect();
    let bounds =
        |var| [Formula::at_most(&(-SIDE).into(), &Sum::var(var)), Formula::at_most(&Sum::var(var), &SIDE.into())];
    let within = Formula::all((0..VARS).flat_map(bounds));
    for seed in 0..600 {
        let (solver, is_free) = (Solver { meter: Meter::new(&budget, 200_000_000) }, seed % 3 == 0);
        let (own, holds) = formula(&mut Rng::with_seed(seed), 1 + seed as u32 % 2, is_free);
        let (Ok(solution), Ok(short)) = (solver.solution(&[&within, &own]), solver.simplified(&own, &within)) else {
            continue;
        };
        assert!(
            points.iter().all(|point| own.holds(point) == holds(point) && short.holds(point) == holds(point)),
            "{seed}"
        );
        match &solution {
            Some(point) => assert!(is_free || within.holds(point) && holds(point), "{seed}: {point:?} in {own:?}"),
            None => assert!(!points.iter().any(|point| holds(point)), "{seed}: {own:?}"),
        }
        counts[usize::from(solution.is_some())] += 1;
    }
    assert!(counts[0] > 100 && counts[1] > 100 && counts[0] + counts[1] > 570, "{counts:?}");
}

#[test]
fn a_region_without_integers_is_empty() {
    // Pugh's example, which has real solutions.
    let (budget, line) = (Budget::default(), |x, y| Sum::var(0).times(x).plus_times(y, &Sum::var(1)));
    let between =
        |low: i64, sum: Sum, high: i64| Formula::at_most(&low.into(), &sum).and(&Formula::at_most(&sum, &high.into()));
    let solver = Solver { meter: Meter::new(&budget, 1_000_000) };
    assert_eq!(solver.solution(&[&between(27, line(11, 13), 45), &between(-10, line(7, -9), 4)]), Ok(None));
    assert_eq!(solver.solution(&[&between(27, line(11, 13), 45), &between(-10, line(7, -9), 5)]), Ok(Some(vec![2, 1])));
}
