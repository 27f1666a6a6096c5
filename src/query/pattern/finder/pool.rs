//! The terms that a law may be made of.

use rustc_hash::FxHashSet;

use super::points::Point;
use super::repeats::Repeats;
use super::term::Term;
use crate::interp::numbers::gcd;

/// A term that is not negative at so many of the smallest points is taken never to be.
const FIRST: usize = 256;

/// Sums of these numbers with factors up to `largest`, of which the first is positive. Over more than two numbers, at
/// most one factor is above 1.
fn sums(view: &[Term], largest: i64) -> Vec<Term> {
    let (base, mut sums) = (2 * largest + 1, Vec::new());
    for number in 0..base.pow(view.len() as u32) {
        let factors: Vec<i64> = (0..view.len() as u32).map(|place| number / base.pow(place) % base - largest).collect();
        let above = |size: i64| factors.iter().filter(|factor| factor.abs() > size).count();
        if factors.iter().find(|factor| **factor != 0).is_some_and(|first| *first > 0)
            && factors.iter().fold(0, |common, factor| gcd(common, factor.unsigned_abs())) == 1
            && (view.len() == 2 || above(1) <= 1)
            && above(0) <= if above(1) == 0 { 4 } else { 3 }
        {
            sums.push(Term::sum(factors.into_iter().zip(view), 0));
        }
    }
    sums
}

/// The choices of two or more of these numbers.
fn subsets(view: &[Term]) -> impl Iterator<Item = Vec<Term>> {
    let chosen = (3..1usize << view.len()).filter(|chosen| chosen.count_ones() > 1);
    chosen.map(|chosen| (0..view.len()).filter(|place| chosen >> place & 1 == 1).map(|at| view[at].clone()).collect())
}

/// The least and the greatest of two or more of these numbers, and the distance between two.
fn extremes(view: &[Term]) -> Vec<Term> {
    let mut terms = Vec::new();
    for parts in subsets(view).filter(|parts| view.len() <= 4 || parts.len() == 2 || parts.len() == view.len()) {
        if let [one, other] = &parts[..] {
            terms.push(Term::Abs(Box::new(one.minus(other))));
        }
        terms.extend([Term::Min(parts.clone()), Term::Max(parts)]);
    }
    terms
}

/// Lists of numbers that may stand in for the axes, beginning with the axes themselves.
fn views(axes: &[Term], repeats: &Repeats, points: &[Point<'_>]) -> Vec<Vec<Term>> {
    let mut views = vec![axes.to_vec()];
    for in_blocks in [false, true] {
        views.push(axes.iter().enumerate().map(|(axis, term)| repeats.reduced(term, axis, in_blocks)).collect());
    }
    // Where the numbers keep their order, every second gap may play as a heap does.
    let rising: Vec<usize> = (0..axes.len()).collect();
    for order in [rising.iter().rev().copied().collect(), rising].into_iter().filter(|_| axes.len() > 2) {
        if points.iter().all(|(point, _)| order.is_sorted_by(|one, other| point[*one] >= point[*other])) {
            let gap = |pair: &[usize]| Term::sum([1, -1].into_iter().zip(pair.iter().map(|axis| &axes[*axis])), 0);
            let gaps: Vec<Term> = order.chunks(2).map(gap).collect();
            views.push(gaps.iter().map(|gap| repeats.reduced(gap, order[0], true)).collect());
            views.push(gaps);
        }
    }
    views.dedup();
    views
}

/// Lists of numbers that may play as the heaps of Nim do.
pub fn heaps(repeats: &Repeats, points: &[Point<'_>]) -> Vec<Vec<Term>> {
    let axes: Vec<Term> = (0..repeats.periods.len()).map(Term::Axis).collect();
    let sets_period = |term: &Term| repeats.periods.iter().flatten().any(|period| period.has(&|part| part == term));
    let mut views = views(&axes, repeats, points);
    views.iter_mut().for_each(|view| view.retain(|term| !sets_period(term)));
    views
}

/// Remainders by a modulus that is a sum of axes, and how they compare with those axes.
fn remainders_by_sum(axes: &[Term], modulus: &Term, repeats: &Repeats, points: &[Point<'_>]) -> Vec<Term> {
    let (inner, others): (Vec<Term>, Vec<Term>) =
        axes.iter().cloned().partition(|axis| modulus.has(&|term| term == axis));
    let mut numbers = sums(&others, 1);
    numbers.extend(subsets(&others).filter(|pair| pair.len() == 2).map(|pair| pair[1].minus(&pair[0])));
    // A difference is put so that it is not negative, or else with what repeats first, as in `goal - total`.
    let repeats = |term: &Term| matches!(term, Term::Axis(axis) if repeats.periods[*axis].is_some());
    numbers.sort_by_cached_key(|number| {
        (
            points.iter().take(FIRST).any(|(point, _)| number.at(point) < 0),
            matches!(number, Term::Sum(parts, _) if !repeats(&parts[0].1)),
        )
    });
    let mut terms = Vec::new();
    for number in &numbers {
        terms.push(Term::Max(vec![number.clone(), Term::constant(0)]).remainder(modulus));
        let rest = number.remainder(modulus);
        for axis in &inner {
            terms.extend([1, 2].map(|factor| Term::sum([(1, &rest), (-factor, axis)], 0)));
        }
        terms.extend((-4..=4).map(|shift| number.plus(shift).remainder(modulus)));
    }
    terms
}

/// From the cheapest.
pub fn terms(repeats: &Repeats, points: &[Point<'_>]) -> Vec<Term> {
    let axes: Vec<Term> = (0..repeats.periods.len()).map(Term::Axis).collect();
    let largest = [1, 4, 2, 2, 1, 1][axes.len() - 1];
    let mut terms = Vec::new();
    for (index, view) in views(&axes, repeats, points).iter().enumerate() {
        terms.extend(sums(view, if index == 0 { largest } else { largest.min(2) }));
        terms.extend(extremes(view));
        terms.extend(subsets(view).map(Term::Xor));
    }
    for (shift, divisor) in [(1, 1), (-1, 1), (0, 2), (1, 2)].into_iter().filter(|_| axes.len() > 2) {
        let divided = |term: Term| if divisor == 1 { term } else { term.quotient(&Term::constant(divisor)) };
        terms.push(Term::Xor(axes.iter().map(|axis| divided(axis.plus(shift))).collect()));
    }
    for third in (0..3).filter(|_| axes.len() == 3) {
        let pair = [axes[(third + 1) % 3].clone(), axes[(third + 2) % 3].clone()];
        terms.extend(extremes(&pair).iter().map(|extreme| axes[third].minus(extreme)));
    }
    let numbers = [sums(&axes, if axes.len() == 2 { 2 } else { 1 }), extremes(&axes)].concat();
    let subtracts = |term: &Term| matches!(term, Term::Sum(parts, _) if parts.iter().any(|(factor, _)| *factor < 0));
    for modulus in repeats.moduli() {
        match modulus.as_constant() {
            // Signs make no difference to parity.
            Some(2) => terms
                .extend(numbers.iter().filter(|number| !subtracts(number)).map(|number| number.remainder(&modulus))),
            Some(_) => terms.extend(numbers.iter().map(|number| number.remainder(&modulus))),
            None => terms.extend(remainders_by_sum(&axes, &modulus, repeats, points)),
        }
    }
    // A nim-sum is of numbers from 0 on.
    let is_negative = |part: &Term| points.iter().take(FIRST).any(|(point, _)| part.at(point) < 0);
    let mut seen = FxHashSet::default();
    terms
        .retain(|term| !matches!(term, Term::Xor(parts) if parts.iter().any(is_negative)) && seen.insert(term.clone()));
    terms.sort_by_cached_key(|term| (term.cost(), matches!(term, Term::Remainder(parts) if subtracts(&parts[0]))));
    terms
}

/// Lists of terms whose values a table may list.
pub fn keys(repeats: &Repeats) -> Vec<Vec<Term>> {
    let axes: Vec<Term> = (0..repeats.periods.len()).map(Term::Axis).collect();
    let rest = |axis: usize| Some(axes[axis].remainder(repeats.periods[axis].as_ref()?));
    let mut keys: Vec<Vec<Term>> = vec![(0..axes.len()).filter_map(rest).collect()];
    for modulus in repeats.moduli().iter().filter(|modulus| modulus.as_constant().is_some()) {
        keys.push(axes.iter().map(|axis| axis.remainder(modulus)).collect());
        keys.extend(sums(&axes, 1).iter().filter(|_| axes.len() <= 3).map(|sum| vec![sum.remainder(modulus)]));
    }
    // Which of the parallel rays a point is on, and where in the period.
    for (direction, period) in &repeats.rays {
        let Some(lead) = direction.iter().position(|step| *step > 0) else { continue };
        let place = |axis: usize| match axis == lead {
            true => Some(period * direction[lead])
                .filter(|size| *size > 1)
                .map(|size| axes[lead].remainder(&Term::constant(size))),
            false => Some(Term::sum([(direction[lead], &axes[axis]), (-direction[axis], &axes[lead])], 0)),
        };
        keys.push((0..axes.len()).filter_map(place).collect());
    }
    // One axis is small, and the others repeat.
    for small in (0..axes.len()).filter(|_| axes.len() > 2) {
        let place = |axis: usize| if axis == small { Some(axes[axis].clone()) } else { rest(axis) };
        keys.push((0..axes.len()).filter_map(place).collect());
    }
    let mut seen = FxHashSet::default();
    keys.retain(|key| !key.is_empty() && seen.insert(key.clone()));
    keys
}
