//! Pairs that keep to a line of irrational slope, as in Wythoff's game, or fill the wedge below one.

use super::Kind;
use super::grid::{Grid, Rule};
use super::guess::{plus, sum, tight};
use super::periodic::Phrase;
use crate::interp::numbers::gcd;

/// The fewest pairs that a line is fitted to.
const MIN_PAIRS: usize = 5;
const MAX_DENOMINATOR: i64 = 24;

/// n ↦ ⌊(n (`whole` + √`radicand`) + `offset`) / `denominator`⌋, for n ≥ 0.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Line {
    whole: i64,
    radicand: i64,
    offset: i64,
    denominator: i64,
}

impl Line {
    fn at(self, n: i64) -> i64 {
        let root = (i128::from(self.radicand) * i128::from(n) * i128::from(n)).isqrt();
        (i128::from(self.whole) * i128::from(n) + root + i128::from(self.offset)).div_euclid(self.denominator.into())
            as i64
    }

    /// The simplest line through all of `points`, which rise in n. With a radicand of 0 it is rational.
    fn fit(points: &[(i64, i64)]) -> Option<Line> {
        let (first, last) = (points.first()?, points.last()?);
        let (run, rise) = ((last.0 - first.0) as f64, (last.1 - first.1) as f64);
        let mut lines = Vec::new();
        for denominator in (1..=MAX_DENOMINATOR).filter(|_| points.len() >= MIN_PAIRS && first.0 >= 0) {
            for whole in -2 * MAX_DENOMINATOR..=2 * MAX_DENOMINATOR {
                let root = |rise: f64| rise / run * denominator as f64 - whole as f64;
                let [least, most] = [rise - 1.0, rise + 1.0].map(|rise| root(rise).clamp(0.0, 15.0).powi(2));
                let radicands = (least.ceil() as i64..=most as i64).filter(|_| root(rise + 1.0) >= 0.0);
                for radicand in radicands.filter(|radicand| *radicand == 0 || radicand.isqrt().pow(2) != *radicand) {
                    lines.extend(Line { whole, radicand, offset: 0, denominator }.shifted_onto(points));
                }
            }
        }
        lines.into_iter().min_by_key(|line| {
            let shifted = if line.offset % line.denominator == 0 { 0 } else { 8 };
            2 * line.denominator + line.whole.abs() + line.radicand + shifted
        })
    }

    /// With the offset that puts it through every point, if there is one.
    fn shifted_onto(self, points: &[(i64, i64)]) -> Option<Line> {
        let (mut least, mut most) = (i64::MIN, i64::MAX);
        for (n, value) in points.iter().rev() {
            let needed = value * self.denominator - Line { denominator: 1, ..self }.at(*n);
            (least, most) = (least.max(needed), most.min(needed + self.denominator - 1));
            (least <= most).then_some(())?;
        }
        let offset = (least..=most).find(|offset| offset % self.denominator == 0).unwrap_or(least);
        Some(Line { offset, ..self })
    }

    fn is_golden(self) -> bool {
        (self.radicand, self.denominator) == (5, 2) && self.whole % 2 != 0 && self.offset % 2 == 0
    }

    fn code(self, n: &str) -> String {
        let factor = tight(n);
        if self.is_golden() {
            return sum(&[(1, &format!("floor_phi({n})")), ((self.whole - 1) / 2, &factor), (self.offset / 2, "")]);
        }
        let root = format!("isqrt({} * {factor} * {factor})", self.radicand);
        let above = sum(&[(self.radicand.min(1), &root), (self.whole, &factor), (self.offset, "")]);
        if self.denominator == 1 { above } else { format!("{} // {}", tight(&above), self.denominator) }
    }

    fn slope(self) -> f64 {
        (self.whole as f64 + (self.radicand as f64).sqrt()) / self.denominator as f64
    }

    /// `(1 + √5)/2`
    fn slope_text(self) -> String {
        let root = format!("√{}", self.radicand);
        let above = sum(&[(self.whole, ""), (self.radicand.min(1), &root)]);
        if self.denominator == 1 { above } else { format!("{}/{}", tight(&above), self.denominator) }
    }

    fn is_phi(self) -> bool {
        (self.whole, self.radicand, self.denominator) == (1, 5, 2)
    }

    /// `⌊n·α⌋`, and what α is.
    fn words(self, n: &str) -> (String, String) {
        let (letter, name) = if self.is_phi() { ("φ", ", the golden ratio") } else { ("α", "") };
        let product = format!("{}·{letter}", tight(n));
        let floor = match (self.offset % self.denominator, self.offset / self.denominator) {
            (0, shift) => plus(&format!("⌊{product}⌋"), shift),
            _ => format!("⌊{product} + {}/{}⌋", self.offset, self.denominator).replace("+ -", "- "),
        };
        (floor, format!("{letter} = {} ≈ {:.4}{name}", self.slope_text(), self.slope()))
    }

    fn rule(self, title: &str, phrase: Phrase, holds: impl Fn(&[i64]) -> bool + 'static) -> Rule {
        let title = if self.is_phi() { "follow the golden ratio" } else { title };
        let kind = if self.radicand == 0 { Kind::Formula } else { Kind::Beatty };
        let exact = self.slope_text().replace(&format!("√{}", self.radicand), &format!("sqrt({})", self.radicand));
        let facts = vec![("slope", self.slope().into()), ("exact_slope", exact.into())];
        Rule { facts, ..Rule::new(kind, title, phrase.code, phrase.words, holds) }
    }
}

/// The points on one side of the diagonal, or on both alike, as a smaller and a larger number.
#[derive(Clone)]
struct Side {
    small: String,
    large: String,
    gap: String,
    split: fn(&[i64]) -> (i64, i64),
}

impl Side {
    /// The fitted pairs with the wanted outcome, from the smallest.
    fn pairs(&self, grid: &Grid<'_>, wanted: i64) -> Vec<(i64, i64)> {
        let mut pairs: Vec<(i64, i64)> =
            grid.fitted().filter(|(_, value)| *value == wanted).map(|(point, _)| (self.split)(point)).collect();
        pairs.retain(|(small, large)| small <= large);
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// The n-th pair is `step * n + first` apart, and its smaller number is on a line.
    fn beatty(&self, grid: &Grid<'_>, wanted: i64) -> Option<Rule> {
        let pairs = self.pairs(grid, wanted);
        let pairs = &pairs[(pairs.len() / 4).min(4)..];
        let gaps: Vec<i64> = pairs.iter().map(|(small, large)| large - small).collect();
        let step = gaps.get(1)? - gaps[0];
        (step > 0 && gaps.windows(2).all(|pair| pair[1] - pair[0] == step)).then_some(())?;
        let (first, line) = [0, -1, 1, -2, 2].into_iter().find_map(|rounds| {
            let first = gaps[0] % step + rounds * step;
            let points: Vec<(i64, i64)> =
                pairs.iter().zip(&gaps).map(|(pair, gap)| ((gap - first) / step, pair.0)).collect();
            Some((first, Line::fit(&points).filter(|line| line.radicand != 0 || rounds == 0)?))
        })?;
        let (beyond, mut conditions) = (plus(&self.gap, -first), Vec::new());
        if first > 0 || !self.gap.starts_with("abs(") {
            conditions.push(format!("{} >= {first}", self.gap));
        }
        if step > 1 {
            conditions.push(format!("{} % {step} == 0", tight(&beyond)));
        }
        let (n, index) =
            (grid.subject.local("n"), if step == 1 { beyond } else { format!("{} // {step}", tight(&beyond)) });
        conditions.push(match line.is_golden() && line.whole == 1 || !index.contains(" // ") && line.radicand == 0 {
            true => format!("{} == {}", self.small, line.code(&index)),
            false => format!("(let {n} = {index}; {} == {})", self.small, line.code(&n)),
        });
        let ((floor, slope), apart) = (line.words(&n), sum(&[(step, &n), (first, "")]));
        let words = format!(
            "{} is {floor} and {} is {apart} more, for some {n} = 0, 1, 2, …, where {slope}",
            self.small, self.large
        );
        let split = self.split;
        let mut rule = line.rule("are Beatty pairs", Phrase { code: conditions.join(" and "), words }, move |point| {
            let (small, large) = split(point);
            let beyond = large - small - first;
            beyond >= 0 && beyond % step == 0 && small == line.at(beyond / step)
        });
        rule.facts.push(("step", step.into()));
        Some(rule)
    }

    /// For each smaller number, the larger runs from just above it up to a line.
    fn wedge(&self, grid: &Grid<'_>, wanted: i64) -> Option<Rule> {
        let pairs = self.pairs(grid, wanted);
        let rows = pairs.chunk_by(|a, b| a.0 == b.0).filter_map(|row| Some((*row.first()?, *row.last()?)));
        // A row that reaches the end of the fitted points may go on beyond them.
        let rows: Vec<_> = rows.skip(2).take_while(|(_, last)| last.1 < grid.middle()).collect();
        let least_gap = rows.first().map(|((small, large), _)| large - small)?;
        let line = Line::fit(&rows.iter().map(|(_, last)| *last).collect::<Vec<_>>())?;
        let line = Some(line)
            .filter(|line| line.radicand != 0 || gcd(line.whole.unsigned_abs(), line.denominator as u64) == 1)?;
        let (least, (floor, slope)) = (plus(&self.small, least_gap), line.words(&self.small));
        let code = format!("{least} <= {} <= {}", self.large, line.code(&self.small));
        let words = format!("{} is from {least} to {floor}, where {slope}", self.large);
        let split = self.split;
        Some(line.rule("fill a wedge", Phrase { code, words }, move |point| {
            let (small, large) = split(point);
            small + least_gap <= large && large <= line.at(small)
        }))
    }
}

/// Rules for the points of a plane that have the wanted outcome.
pub fn rules(grid: &Grid<'_>, wanted: i64) -> Vec<Rule> {
    let [x, y] = &grid.names[..] else { return Vec::new() };
    if grid.lows.iter().any(|low| *low < 0) {
        return Vec::new();
    }
    let both = Side {
        small: format!("min({x}, {y})"),
        large: format!("max({x}, {y})"),
        gap: format!("abs({x} - {y})"),
        split: |point| (point[0].min(point[1]), point[0].max(point[1])),
    };
    let above =
        Side { small: x.clone(), large: y.clone(), gap: format!("{y} - {x}"), split: |point| (point[0], point[1]) };
    let below =
        Side { small: y.clone(), large: x.clone(), gap: format!("{x} - {y}"), split: |point| (point[1], point[0]) };
    let fit = |side: &Side| side.beatty(grid, wanted).or_else(|| side.wedge(grid, wanted));
    let mut rules: Vec<Rule> = fit(&both).into_iter().collect();
    match (fit(&above), fit(&below)) {
        (Some(above), Some(below)) => rules.extend(either(above, below)),
        (above, below) => rules.extend(above.or(below)),
    }
    rules
}

/// For a game whose two sides of the diagonal differ.
fn either(above: Rule, below: Rule) -> Option<Rule> {
    let phrase = super::periodic::join(&[above.phrase.ok()?, below.phrase.ok()?], " or ", "; or ")?;
    let (first, second) = (above.holds, below.holds);
    let rule = Rule::new(above.kind, "keep to two lines", phrase.code, phrase.words, move |point| {
        first(point) || second(point)
    });
    Some(Rule { facts: above.facts, ..rule })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slopes_are_recognised_exactly() {
        for (slope, text) in [(2f64.sqrt(), "√2"), ((13f64.sqrt() - 1.0) / 2.0, "(-1 + √13)/2"), (1.5, "3/2")] {
            let points: Vec<(i64, i64)> = (3..40).map(|n| (n, (n as f64 * slope) as i64)).collect();
            assert_eq!(Line::fit(&points).map(Line::slope_text).as_deref(), Some(text));
        }
    }
}
