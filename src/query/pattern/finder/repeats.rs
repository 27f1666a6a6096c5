//! The periods with which the answers repeat far out in some directions. They only suggest terms.

use super::points::{POINT, Point, Points};
use super::term::Term;

const MAX_PERIOD: i64 = 64;
/// The most points on which a period is tried.
const TRIED: usize = 2048;
/// Where a period is sought, until one is found: from how far along a ray, and how far to its side, in 24ths of the
/// way to the bound.
const REGIONS: [(i64, i64); 4] = [(0, 24), (6, 24), (8, 8), (12, 3)];
/// In a plane, these directions are tried besides the axes and the diagonal.
const SLANTS: [[i64; 2]; 6] = [[1, 2], [2, 1], [1, 3], [3, 1], [2, 3], [3, 2]];

pub struct Repeats {
    /// For each axis, a period above 1. It is a constant, or a sum of other axes, as a reach sets it for a pile.
    pub periods: Vec<Option<Term>>,
    /// For each axis, a divisor such that only the quotient matters.
    pub blocks: Vec<i64>,
    /// Directions, with the constant period along each.
    pub rays: Vec<(Vec<i64>, i64)>,
}

impl Repeats {
    /// Answers of `blank` are the common ones, which say little.
    pub fn of(points: &Points<'_>, blank: Option<i64>) -> Option<Repeats> {
        let telling = points.pick(points.all.iter().copied().filter(|(_, answer)| Some(*answer) != blank), TRIED);
        let (axes, constants) = (points.axes(), (1..=MAX_PERIOD).map(Term::constant).collect::<Vec<Term>>());
        let mut repeats = Repeats { periods: Vec::new(), blocks: Vec::new(), rays: Vec::new() };
        for axis in 0..axes {
            let direction = points.along(axis);
            let period = period(points, &telling, &direction, &[&constants[..], &sums(axes, axis)].concat());
            repeats.blocks.push(block(points, &telling, axis));
            repeats.rays.extend(period.as_ref().and_then(Term::as_constant).map(|period| (direction, period)));
            repeats.periods.push(period.filter(|period| period.as_constant() != Some(1)));
        }
        let slants = SLANTS.iter().filter(|_| axes == 2).map(|slant| slant.to_vec());
        for direction in (axes > 1).then(|| vec![1; axes]).into_iter().chain(slants) {
            let period = period(points, &telling, &direction, &constants).as_ref().and_then(Term::as_constant);
            repeats.rays.extend(period.map(|period| (direction, period)));
        }
        points.spend(0).map(|()| repeats)
    }

    /// Every period above 1, once, after the moduli that are always worth a try.
    pub fn moduli(&self) -> Vec<Term> {
        let constants = (2..=4).chain(self.rays.iter().map(|(_, period)| *period)).filter(|period| *period > 1);
        let mut moduli = Vec::new();
        for modulus in constants.map(Term::constant).chain(self.periods.iter().flatten().cloned()) {
            if !moduli.contains(&modulus) {
                moduli.push(modulus);
            }
        }
        moduli
    }

    /// What matters of a number that repeats as this axis does: its remainder, or with `in_blocks` that one's quotient.
    pub fn reduced(&self, term: &Term, axis: usize, in_blocks: bool) -> Term {
        let rest = self.periods[axis].as_ref().map_or_else(|| term.clone(), |period| term.remainder(period));
        if in_blocks && self.blocks[axis] > 1 { rest.quotient(&Term::constant(self.blocks[axis])) } else { rest }
    }

    /// The least values from `lows` on at which every period is positive.
    pub fn positive_from(&self, lows: &[i64]) -> Vec<i64> {
        let mut lows = lows.to_vec();
        for period in self.periods.iter().flatten() {
            for least in [1, 2] {
                if period.at(&lows) < 1 {
                    let read = lows.iter_mut().enumerate().filter(|(axis, _)| period.reads(*axis));
                    read.for_each(|(_, low)| *low = least.max(*low));
                }
            }
        }
        lows
    }
}

/// Sums of one or two axes other than this one, from the smallest.
fn sums(axes: usize, axis: usize) -> Vec<Term> {
    let others: Vec<Term> = (0..axes).filter(|other| *other != axis).map(Term::Axis).collect();
    let mut sums = Vec::new();
    for constant in -1..=4 {
        for (place, first) in others.iter().enumerate() {
            sums.extend((1..=4).map(|factor| Term::sum([(factor, first)], constant)));
            for second in &others[place + 1..] {
                let factors = [(1, 1), (1, 2), (2, 1), (2, 2)];
                sums.extend(factors.map(|(one, other)| Term::sum([(one, first), (other, second)], constant)));
            }
        }
    }
    sums.sort_by_key(|sum| sum.at(&[10; super::MAX_AXES]));
    sums
}

/// The first of the candidates that is a period in the largest region in which any is.
fn period(points: &Points<'_>, telling: &[Point<'_>], direction: &[i64], candidates: &[Term]) -> Option<Term> {
    let longest = direction.iter().copied().max()?;
    REGIONS.iter().find_map(|(start, width)| {
        let is_inside = |point: &[i64]| {
            let offsets = || point.iter().zip(&points.lows).map(|(at, low)| at - low).zip(direction);
            let along = offsets().filter(|(_, step)| **step > 0).map(|(at, step)| at / step).min().unwrap_or(0);
            let aside = offsets().map(|(at, step)| at - along * step).max().unwrap_or(0);
            along * longest * 24 >= start * points.span && (*width == 24 || aside * 24 <= width * points.span)
        };
        points.spend(telling.len() * 4 * POINT)?;
        let tried: Vec<Point<'_>> = telling.iter().copied().filter(|(point, _)| is_inside(point)).collect();
        let is_period = |period: &&Term| {
            let Some(compared) = agreeing(points, &tried, direction, period, &is_inside) else { return false };
            if period.as_constant().is_some() {
                return compared.len() * 2 >= tried.len();
            }
            // A sum is compared where it is small. If a constant does as well there, that says nothing.
            let is_constant = |size: i64| {
                agreeing(points, &compared, direction, &Term::constant(size), &is_inside)
                    .is_some_and(|all| !all.is_empty())
            };
            compared.len() * 8 >= tried.len() && !(1..=MAX_PERIOD.min(points.span / 3)).any(is_constant)
        };
        candidates.iter().find(is_period).cloned()
    })
}

/// Each point once for each neighbour that it has a period away; `None` if one of those has another answer.
fn agreeing<'a>(
    points: &Points<'_>,
    tried: &[Point<'a>],
    direction: &[i64],
    period: &Term,
    is_inside: &impl Fn(&[i64]) -> bool,
) -> Option<Vec<Point<'a>>> {
    let mut compared = Vec::new();
    for &(point, answer) in tried {
        points.spend(2 * POINT)?;
        let size = period.at(point);
        let others = [size, -size].map(|times| points.moved(point, direction, times).filter(|_| size > 0));
        for (_, other) in others.into_iter().flatten().filter(|(other, _)| is_inside(other)) {
            (other == answer).then(|| compared.push((point, answer)))?;
        }
    }
    Some(compared)
}

fn block(points: &Points<'_>, telling: &[Point<'_>], axis: usize) -> i64 {
    let direction = points.along(axis);
    let is_block = |size: &i64| {
        telling.iter().all(|(point, answer)| {
            let mates = (0..*size).map(|place| points.moved(point, &direction, place - point[axis].rem_euclid(*size)));
            mates.flatten().all(|(_, other)| other == *answer)
        })
    };
    (2..=6).rev().find(is_block).unwrap_or(1)
}
