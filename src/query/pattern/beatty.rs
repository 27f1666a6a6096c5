//! Pairs that keep to a line of irrational slope, as in Wythoff's game, or fill the wedge below one.

use super::Kind;
use super::formula::{Formula, Operator};
use super::grid::SampleGrid;
use super::guess::Phrase;
use super::rule::Candidate;
use crate::interp::numbers::gcd;
use crate::lang::rules::Builtin;

/// The fewest pairs that a line is fitted to.
const MIN_PAIRS: usize = 5;
const MAX_DENOMINATOR: i64 = 24;

/// n ↦ ⌊(n (`whole` + √`radicand`) + `offset`) / `denominator`⌋, for n ≥ 0.
#[derive(Clone, Copy, Debug, PartialEq)]
struct BeattyLine {
    whole: i64,
    radicand: i64,
    offset: i64,
    denominator: i64,
}

impl BeattyLine {
    fn at(self, n: i64) -> i64 {
        let root = (i128::from(self.radicand) * i128::from(n) * i128::from(n)).isqrt();
        (i128::from(self.whole) * i128::from(n) + root + i128::from(self.offset)).div_euclid(self.denominator.into())
            as i64
    }

    /// The simplest line through all of `points`, which rise in n. With a radicand of 0 it is rational.
    fn fit(points: &[(i64, i64)]) -> Option<BeattyLine> {
        let (first, last) = (points.first()?, points.last()?);
        let (run, rise) = ((last.0 - first.0) as f64, (last.1 - first.1) as f64);
        let mut lines = Vec::new();
        for denominator in (1..=MAX_DENOMINATOR).filter(|_| points.len() >= MIN_PAIRS && first.0 >= 0) {
            for whole in -2 * MAX_DENOMINATOR..=2 * MAX_DENOMINATOR {
                let root = |rise: f64| rise / run * denominator as f64 - whole as f64;
                let [least, most] = [rise - 1.0, rise + 1.0].map(|rise| root(rise).clamp(0.0, 15.0).powi(2));
                let radicands = (least.ceil() as i64..=most as i64).filter(|_| root(rise + 1.0) >= 0.0);
                for radicand in radicands.filter(|radicand| *radicand == 0 || radicand.isqrt().pow(2) != *radicand) {
                    lines.extend(BeattyLine { whole, radicand, offset: 0, denominator }.shifted_onto(points));
                }
            }
        }
        lines.into_iter().min_by_key(|line| {
            let shifted = if line.offset % line.denominator == 0 { 0 } else { 8 };
            2 * line.denominator + line.whole.abs() + line.radicand + shifted
        })
    }

    /// With the offset that puts it through every point, if there is one.
    fn shifted_onto(self, points: &[(i64, i64)]) -> Option<BeattyLine> {
        let (mut least, mut most) = (i64::MIN, i64::MAX);
        for (n, value) in points.iter().rev() {
            let needed = value * self.denominator - BeattyLine { denominator: 1, ..self }.at(*n);
            (least, most) = (least.max(needed), most.min(needed + self.denominator - 1));
            (least <= most).then_some(())?;
        }
        let offset = (least..=most).find(|offset| offset % self.denominator == 0).unwrap_or(least);
        Some(BeattyLine { offset, ..self })
    }

    fn is_golden(self) -> bool {
        (self.radicand, self.denominator) == (5, 2) && self.whole % 2 != 0 && self.offset % 2 == 0
    }

    /// Its value at `n`.
    fn formula(self, n: &Formula) -> Formula {
        let factor = n.operand();
        if self.is_golden() {
            let floor = Formula::call(Builtin::FloorPhi, [n]);
            return Formula::sum([(1, Some(&floor)), ((self.whole - 1) / 2, Some(&factor)), (self.offset / 2, None)]);
        }
        let square = Operator::Times.of(Operator::Times.of(self.radicand, &factor), &factor);
        let root = Formula::call(Builtin::Isqrt, [square]);
        let above =
            Formula::sum([(self.radicand.min(1), Some(&root)), (self.whole, Some(&factor)), (self.offset, None)]);
        if self.denominator == 1 { above } else { above.quotient(self.denominator) }
    }

    fn slope(self) -> f64 {
        (self.whole as f64 + (self.radicand as f64).sqrt()) / self.denominator as f64
    }

    /// `(1 + √5)/2`
    fn slope_text(self) -> String {
        self.slope_with(format!("√{}", self.radicand))
    }

    fn slope_with(self, root: String) -> String {
        let above = Formula::sum([(self.whole, None), (self.radicand.min(1), Some(&Formula::Name(root)))]);
        if self.denominator == 1 { above.to_string() } else { format!("{}/{}", above.operand(), self.denominator) }
    }

    fn is_phi(self) -> bool {
        (self.whole, self.radicand, self.denominator) == (1, 5, 2)
    }

    /// `⌊n·α⌋`, and what α is.
    fn words(self, n: &Formula) -> (String, String) {
        let (letter, name) = if self.is_phi() { ("φ", ", the golden ratio") } else { ("α", "") };
        let product = format!("{}·{letter}", n.operand());
        let floor = match (self.offset % self.denominator, self.offset / self.denominator) {
            (0, shift) => Formula::Name(format!("⌊{product}⌋")).plus(shift).to_string(),
            _ => format!("⌊{}/{}⌋", Formula::Name(product).plus(self.offset), self.denominator),
        };
        (floor, format!("{letter} = {} ≈ {:.4}{name}", self.slope_text(), self.slope()))
    }

    fn rule(self, title: &str, phrase: Phrase, holds: impl Fn(&[i64]) -> bool + 'static) -> Candidate {
        let title = if self.is_phi() { "follow the golden ratio" } else { title };
        let kind = if self.radicand == 0 { Kind::Formula } else { Kind::Beatty };
        let exact = self.slope_with(format!("sqrt({})", self.radicand));
        let facts = vec![("slope", self.slope().into()), ("exact_slope", exact.into())];
        Candidate { facts, ..Candidate::new(kind, title, phrase.formula, phrase.words, holds) }
    }
}

/// The points on one side of the diagonal, or on both alike, as a smaller and a larger number.
#[derive(Clone)]
struct Side {
    small: Formula,
    large: Formula,
    gap: Formula,
    split: fn(&[i64]) -> (i64, i64),
}

impl Side {
    /// The fitted pairs with the wanted outcome, from the smallest.
    fn pairs(&self, grid: &SampleGrid<'_>, wanted: i64) -> Vec<(i64, i64)> {
        let mut pairs: Vec<(i64, i64)> =
            grid.fitted().filter(|(_, value)| *value == wanted).map(|(point, _)| (self.split)(point)).collect();
        pairs.retain(|(small, large)| small <= large);
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// The n-th pair is `step * n + first` apart, and its smaller number is on a line.
    fn beatty(&self, grid: &SampleGrid<'_>, wanted: i64) -> Option<Candidate> {
        let pairs = self.pairs(grid, wanted);
        let pairs = &pairs[(pairs.len() / 4).min(4)..];
        let gaps: Vec<i64> = pairs.iter().map(|(small, large)| large - small).collect();
        let step = gaps.get(1)? - gaps[0];
        (step > 0 && gaps.windows(2).all(|pair| pair[1] - pair[0] == step)).then_some(())?;
        let (first, line) = [0, -1, 1, -2, 2].into_iter().find_map(|rounds| {
            let first = gaps[0] % step + rounds * step;
            let points: Vec<(i64, i64)> =
                pairs.iter().zip(&gaps).map(|(pair, gap)| ((gap - first) / step, pair.0)).collect();
            Some((first, BeattyLine::fit(&points).filter(|line| line.radicand != 0 || rounds == 0)?))
        })?;
        let (beyond, mut conditions) = (self.gap.plus(-first), Vec::new());
        if first > 0 || !matches!(self.gap, Formula::Call(Builtin::Abs, _)) {
            conditions.push(Operator::AtLeast.of(&self.gap, first));
        }
        if step > 1 {
            conditions.push(beyond.remainder(step).equals(0));
        }
        let (local, index) = (grid.subject.local("n"), if step == 1 { beyond } else { beyond.quotient(step) });
        let (n, on_line) = (Formula::name(&local), |n: &Formula| self.small.clone().equals(line.formula(n)));
        conditions.push(match line.is_golden() && line.whole == 1 || step == 1 && line.radicand == 0 {
            true => on_line(&index),
            false => Formula::Let(local, Box::new([index, on_line(&n)])).grouped(),
        });
        let ((floor, slope), apart) = (line.words(&n), Formula::sum([(step, Some(&n)), (first, None)]));
        let words = format!(
            "{} is {floor} and {} is {apart} more, for some {n} = 0, 1, 2, …, where {slope}",
            self.small, self.large
        );
        let split = self.split;
        let mut rule =
            line.rule("are Beatty pairs", Phrase { formula: Operator::And.chain(conditions)?, words }, move |point| {
                let (small, large) = split(point);
                let beyond = large - small - first;
                beyond >= 0 && beyond % step == 0 && small == line.at(beyond / step)
            });
        rule.facts.push(("step", step.into()));
        Some(rule)
    }

    /// For each smaller number, the larger runs from just above it up to a line.
    fn wedge(&self, grid: &SampleGrid<'_>, wanted: i64) -> Option<Candidate> {
        let pairs = self.pairs(grid, wanted);
        let rows = pairs.chunk_by(|a, b| a.0 == b.0).filter_map(|row| Some((*row.first()?, *row.last()?)));
        // A row that reaches the end of the fitted points may go on beyond them.
        let rows: Vec<_> = rows.skip(2).take_while(|(_, last)| last.1 < grid.middle()).collect();
        let least_gap = rows.first().map(|((small, large), _)| large - small)?;
        let line = BeattyLine::fit(&rows.iter().map(|(_, last)| *last).collect::<Vec<_>>())?;
        let line = Some(line)
            .filter(|line| line.radicand != 0 || gcd(line.whole.unsigned_abs(), line.denominator as u64) == 1)?;
        let (least, (floor, slope)) = (self.small.plus(least_gap), line.words(&self.small));
        let formula = Formula::Between(Box::new([least.clone(), self.large.clone(), line.formula(&self.small)]));
        let words = format!("{} is from {least} to {floor}, where {slope}", self.large);
        let split = self.split;
        Some(line.rule("fill a wedge", Phrase { formula, words }, move |point| {
            let (small, large) = split(point);
            small + least_gap <= large && large <= line.at(small)
        }))
    }
}

/// Rules for the points of a plane that have the wanted outcome.
pub fn rules(grid: &SampleGrid<'_>, wanted: i64) -> Vec<Candidate> {
    let [x, y] = &grid.names[..] else { return Vec::new() };
    if grid.lows.iter().any(|low| *low < 0) {
        return Vec::new();
    }
    let both = Side {
        small: Formula::call(Builtin::Min, [x, y]),
        large: Formula::call(Builtin::Max, [x, y]),
        gap: Formula::call(Builtin::Abs, [x.minus(y)]),
        split: |point| (point[0].min(point[1]), point[0].max(point[1])),
    };
    let above = Side { small: x.clone(), large: y.clone(), gap: y.minus(x), split: |point| (point[0], point[1]) };
    let below = Side { small: y.clone(), large: x.clone(), gap: x.minus(y), split: |point| (point[1], point[0]) };
    let fit = |side: &Side| side.beatty(grid, wanted).or_else(|| side.wedge(grid, wanted));
    let mut rules: Vec<Candidate> = fit(&both).into_iter().collect();
    match (fit(&above), fit(&below)) {
        (Some(above), Some(below)) => rules.extend(either(above, below)),
        (above, below) => rules.extend(above.or(below)),
    }
    rules
}

/// For a game whose two sides of the diagonal differ.
fn either(above: Candidate, below: Candidate) -> Option<Candidate> {
    let phrase = Phrase::join([above.phrase.ok()?, below.phrase.ok()?], Operator::Or, "; or ")?;
    let (first, second) = (above.holds, below.holds);
    let rule = Candidate::new(above.kind, "keep to two lines", phrase.formula, phrase.words, move |point| {
        first(point) || second(point)
    });
    Some(Candidate { facts: above.facts, ..rule })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slopes_are_recognised_exactly() {
        for (slope, text) in [(2f64.sqrt(), "√2"), ((13f64.sqrt() - 1.0) / 2.0, "(-1 + √13)/2"), (1.5, "3/2")] {
            let points: Vec<(i64, i64)> = (3..40).map(|n| (n, (n as f64 * slope) as i64)).collect();
            assert_eq!(BeattyLine::fit(&points).map(BeattyLine::slope_text).as_deref(), Some(text));
        }
    }
}
