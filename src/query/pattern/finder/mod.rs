//! Searches for a short formula for a set of points, or for a number at each.
//!
//! The periods that the answers show (`repeats`) suggest terms (`pool`). Comparisons of those with small numbers
//! (`atoms`) are joined into clauses that cover a sample of the set (`cover`), which are then shortened (`polish`).
//! Mistakes on the other fitted points join the sample for another try. A mistake on the outer points, which are never
//! fitted, ends the search.

mod atoms;
mod bits;
mod cover;
mod points;
mod polish;
mod pool;
mod repeats;
mod term;
mod wording;

use super::Kind;
use super::formula::Formula;
use super::grid::SampleGrid;
use super::guess::Phrase;
use super::nim_sum::zero_sum;
use super::rule::{Candidate, with_order};
use super::subject::MAX_AXES;
use super::words::listed;
use crate::base::fuel::Fuel;
use crate::interp::numbers::gcd;
use crate::lang::rules::Builtin;
use atoms::Sample;
use points::{POINT, Point, Points};
use repeats::Repeats;
use term::{Condition, Term};

/// The most work for one search, besides what it may take for each point.
const FUEL: Fuel = Fuel::seconds(1);
const FUEL_A_POINT: u64 = 1000;
/// The greatest cost of a law's clauses: about that of a table of a hundred pairs.
const MAX_COST: usize = 400;
/// What it costs to put the numbers in order; and the most that a law about those may cost for another to be sought.
const ORDER: usize = 12;
const SHORT: usize = 64;
/// The unit in which points are sampled, and mistakes are added.
const BATCH: usize = 256;
const MAX_FITS: usize = 6;

/// It holds where all the conditions of one clause do.
struct Law {
    clauses: Vec<Vec<Condition>>,
    /// The cost with the exceptions.
    price: usize,
    /// It has no exception.
    is_exact: bool,
}

impl Law {
    fn terms(&self) -> impl Iterator<Item = &Term> {
        self.clauses.iter().flatten().flat_map(Condition::terms)
    }

    /// Its period along every axis, if it reads the axes only in remainders of sums; and the sum, if there is just one.
    fn period(&self) -> Option<(i64, Option<&Term>)> {
        let (mut period, mut sums, mut open): (i64, Vec<&Term>, Vec<&Term>) = (1, Vec::new(), self.terms().collect());
        let is_linear = |term: &Term| !term.has(&|it| !matches!(it, Term::Axis(_) | Term::Sum(..)));
        while let Some(term) = open.pop() {
            match term {
                Term::Remainder(parts) if is_linear(&parts[0]) => {
                    let modulus = parts[1].as_constant()?;
                    period = (period / gcd(period as u64, modulus as u64) as i64).checked_mul(modulus)?;
                    sums.push(&parts[0]);
                }
                Term::Axis(_) => return None,
                Term::Sum(parts, _) => open.extend(parts.iter().map(|(_, part)| part)),
                Term::Xor(parts) | Term::Min(parts) | Term::Max(parts) => open.extend(parts),
                Term::Abs(part) => open.push(part),
                Term::Remainder(parts) | Term::Quotient(parts) => open.extend(parts.iter()),
            }
        }
        sums.dedup();
        Some((period, sums.first().copied().filter(|_| sums.len() == 1)))
    }

    fn holds(&self, point: &[i64]) -> bool {
        self.clauses.iter().any(|clause| clause.iter().all(|condition| condition.holds(point)))
    }
}

fn allowance(grid: &SampleGrid<'_>) -> Fuel {
    FUEL + Fuel::of_units(FUEL_A_POINT * grid.samples.values.len() as u64)
}

/// The grid, cut to where the periods that it shows are positive; with its points and those periods.
fn survey<'a>(
    grid: &SampleGrid<'a>,
    answer: &impl Fn(i64) -> i64,
    blank: Option<i64>,
) -> Option<(SampleGrid<'a>, Points<'a>, Repeats)> {
    let points = Points::new(grid, answer)?;
    let repeats = allowance(grid).allow(|| Repeats::of(&points, blank))?;
    let inner = grid.from(repeats.positive_from(&grid.lows));
    let points = if inner.lows == grid.lows { points } else { Points::new(&inner, answer)? };
    Some((inner, points, repeats))
}

/// A rule for the points that have the wanted value, but for a few small ones; and the part of the grid that it is for.
/// Where `is_early`, more data are to come.
pub fn rule<'a>(grid: &SampleGrid<'a>, wanted: i64, is_early: bool) -> Option<(SampleGrid<'a>, Candidate)> {
    let (grid, data, repeats) = survey(grid, &|value| i64::from(value == wanted), Some(0))?;
    if let Some(rule) = summed(&grid, &data, &repeats) {
        return Some((grid, rule));
    }
    let fitted = |points: &[Point<'a>]| allowance(&grid).allow(|| fit(&data, points, &repeats));
    let ordered = data.in_order();
    let rising = ordered.as_deref().and_then(fitted);
    // The order takes some explaining, so a law without it is better if it is not much longer.
    let plain = rising.as_ref().is_none_or(|law| law.price <= SHORT).then(|| fitted(&data.all)).flatten();
    let most = match &rising {
        Some(law) => law.price + ORDER,
        None if is_early && ordered.is_some() => SHORT,
        None => usize::MAX,
    };
    let (law, is_ordered) = match plain.filter(|law| law.price <= most) {
        Some(law) => (law, false),
        None => (rising?, true),
    };
    let names = if is_ordered { in_order(&grid, &law) } else { grid.names.clone() };
    let Phrase { formula, words } = wording::phrase(&law.clauses, &names)?;
    let (mut kind, mut title) = (Kind::Formula, "follow a formula".to_string());
    let whole = if is_ordered { with_order(&grid.names, &names, formula.clone()) } else { formula.clone() };
    let mut facts = vec![("formula", whole.to_string().into())];
    if let Some((period, sum)) = law.period().filter(|_| !is_ordered) {
        (kind, title) = (Kind::Period, format!("have period {period}"));
        facts.push(("period", period.into()));
        facts.extend(sum.map(|sum| ("in", sum.formula(&names).to_string().into())));
    }
    let rule = Candidate::new(kind, &title, formula, words, move |point| {
        let mut numbers = [0; MAX_AXES];
        numbers[..point.len()].copy_from_slice(point);
        if is_ordered {
            numbers[..point.len()].sort_unstable();
        }
        law.holds(&numbers)
    });
    Some((grid, Candidate { facts, order: is_ordered.then_some(names), ..rule }))
}

/// The rule of Nim, normal or misère, on three or more numbers made from the axes.
fn summed(grid: &SampleGrid<'_>, data: &Points<'_>, repeats: &Repeats) -> Option<Candidate> {
    let views = pool::heaps(repeats, &data.all).into_iter().filter(|heaps| heaps.len() > 2);
    views.flat_map(|heaps| [(heaps.clone(), false), (heaps, true)]).find_map(|(heaps, is_misere)| {
        let formulas: Vec<Formula> = heaps.iter().map(|heap| heap.formula(&grid.names)).collect();
        let (total, largest) = (Term::Xor(heaps.clone()), Term::Max(heaps));
        let holds = move |point: &[i64]| total.at(point) == i64::from(is_misere && largest.at(point) <= 1);
        let is_right = data.all.iter().rev().all(|(point, answer)| holds(point) == (*answer == 1));
        is_right.then(|| zero_sum(&formulas, &listed(&formulas, "and"), is_misere, holds))
    })
}

/// What the axes' values are called, from the least to the greatest.
fn in_order(grid: &SampleGrid<'_>, law: &Law) -> Vec<Formula> {
    let (local, count) = (|name: &str| Formula::name(grid.subject.local(name)), grid.names.len());
    let is_read = |axis: usize| law.terms().any(|term| term.reads(axis));
    match count {
        _ if count == 2 || law.is_exact && !(1..count - 1).any(is_read) => {
            let function = |place: usize| if place == 0 { Builtin::Min } else { Builtin::Max };
            (0..count).map(|place| Formula::call(function(place), &grid.names)).collect()
        }
        3 => ["low", "mid", "high"].map(local).into(),
        _ => (1..=count).map(|place| local(&format!("s{place}"))).collect(),
    }
}

/// A law that is right at all of these points outside the corner.
fn fit<'a>(data: &Points<'a>, points: &[Point<'a>], repeats: &Repeats) -> Option<Law> {
    let (corner, last_fitted) = ((data.span / 4).max(2), data.span * 3 / 4);
    let below = |height: i64| points.partition_point(|(point, _)| data.height(point) < height);
    let (inner, held_out) = points.split_at(below(last_fitted + 1));
    let (small, fitted) = inner.split_at_checked(below(corner))?;
    [0, 1].iter().all(|wanted| held_out.iter().any(|(_, answer)| answer == wanted)).then_some(())?;
    let (terms, keys) = (pool::terms(repeats, points), pool::keys(repeats));
    let mut chosen = first_sample(data, small, fitted, corner);
    for _ in 0..MAX_FITS {
        chosen.sort_by_key(|(point, answer)| (data.height(point) < corner, *answer));
        let sample = Sample::new(data, &chosen, corner, &terms)?;
        let clauses = sample.polish(cover::cover(&sample, &keys, MAX_COST)?)?;
        let price = sample.price(&clauses);
        let conditions = |clause: cover::Clause| clause.into_iter().map(|atom| atom.condition).collect();
        let law = Law { clauses: clauses.into_iter().map(conditions).collect(), price, is_exact: false };
        data.spend(points.len() * law.clauses.len() * POINT)?;
        let is_wrong = |(point, answer): &Point<'_>| law.holds(point) != (*answer == 1);
        let wrong = data.pick(fitted.iter().copied().filter(is_wrong), BATCH);
        if wrong.is_empty() {
            let (is_right, is_exact) = (!held_out.iter().any(is_wrong), !small.iter().any(is_wrong));
            return is_right.then_some(Law { is_exact, ..law });
        }
        chosen.extend(wrong);
    }
    None
}

/// The smallest points of the corner; and of the others some that are wanted, some next to those, and some more.
fn first_sample<'a>(data: &Points<'a>, small: &[Point<'a>], fitted: &[Point<'a>], corner: i64) -> Vec<Point<'a>> {
    let with = |wanted: i64| fitted.iter().copied().filter(move |(_, answer)| *answer == wanted);
    let wanted = data.pick(with(1), 3 * BATCH);
    let directions: Vec<Vec<i64>> = (0..data.axes()).map(|axis| data.along(axis)).collect();
    let is_rising = small.iter().chain(fitted).all(|(point, _)| point.is_sorted());
    let heights = corner..=fitted.last().map_or(0, |(point, _)| data.height(point));
    let mut near = Vec::new();
    for (point, _) in &wanted {
        near.extend(
            directions.iter().flat_map(|direction| [1, -1].map(|times| data.moved(point, direction, times))).flatten(),
        );
    }
    near.retain(|(point, answer)| {
        *answer == 0 && heights.contains(&data.height(point)) && (point.is_sorted() || !is_rising)
    });
    let (near, others) = (data.pick(near.into_iter(), 3 * BATCH), data.pick(with(0), 4 * BATCH));
    [&small[..small.len().min(3 * BATCH)], &wanted, &near, &others].concat()
}

/// An expression for the values.
pub struct Expression<'a> {
    /// The part of the grid that it is for.
    pub grid: SampleGrid<'a>,
    pub phrase: Phrase,
    /// Its terms, if it is a nim-sum.
    pub summed: Option<Vec<Formula>>,
}

/// The cheapest term that has the value at every point, give or take a constant.
pub fn expression<'a>(grid: &SampleGrid<'a>) -> Option<Expression<'a>> {
    let (grid, data, repeats) = survey(grid, &|value| value, None)?;
    let mut terms = pool::terms(&repeats, &data.all);
    // The values may rise in steps, each as long as one of the numbers that make up the period.
    let divisors = (0..data.axes()).filter(|axis| data.lows[*axis] > 0).map(Term::Axis).chain([Term::constant(2)]);
    let plain: Vec<Term> = terms.iter().filter(|term| matches!(term, Term::Remainder(_))).cloned().collect();
    terms.extend(divisors.flat_map(|divisor| plain.iter().map(move |term| term.quotient(&divisor))));
    let (first, value) = *data.all.first()?;
    data.all.iter().any(|(_, other)| *other != value).then_some(())?;
    let spread = data.pick(data.all.iter().copied(), BATCH);
    let term = terms.iter().find_map(|term| {
        let constant = value.checked_sub(term.at(first)).filter(|constant| constant.unsigned_abs() <= 1 << 32)?;
        let is_right = |(point, value): &Point<'_>| term.at(point) + constant == *value;
        (spread.iter().all(is_right) && data.all.iter().all(is_right)).then(|| term.plus(constant))
    })?;
    let phrase = Phrase { formula: term.formula(&grid.names), words: wording::spoken(&term, &grid.names) };
    let summed = match &term {
        Term::Xor(parts) => Some(parts.iter().map(|part| part.formula(&grid.names)).collect()),
        _ => None,
    };
    Some(Expression { grid, phrase, summed })
}

/// For each axis, the least value from which the values repeat along it, and their period.
pub fn periods(grid: &SampleGrid<'_>) -> Option<Vec<(i64, i64)>> {
    let (_, data, repeats) = survey(grid, &|value| value, None)?;
    let of_axis = |axis: usize| {
        let direction = data.along(axis);
        let (_, period) = repeats.rays.iter().find(|(ray, _)| *ray == direction)?;
        data.spend(data.all.len() * POINT)?;
        let differs =
            |(point, value): &&Point<'_>| data.moved(point, &direction, *period).is_some_and(|other| other.1 != *value);
        let from = data.all.iter().filter(differs).map(|(point, _)| point[axis] + 1).max().unwrap_or(data.lows[axis]);
        (from - data.lows[axis] <= data.span / 4 && from + 2 * period <= grid.bound).then_some((from, *period))
    };
    (0..data.axes()).map(of_axis).collect()
}
