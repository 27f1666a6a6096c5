//! Rules for the answers over several axes.

use super::formula::{Formula, Operator};
use super::guess::{Guess, Phrase, Rivals, Statement};
use super::nim_sum::NimSumTerms;
use super::periodic::PeriodicFit;
use super::rule::{Candidate, MAX_POINTS, OfPoint};
use super::samples::{Samples, code, level};
use super::subject::Subject;
use super::{Kind, Series, beatty, finder, nim_sum, numbers};
use crate::interp::Outcome;
use crate::lang::rules::Builtin;

/// A rule may leave out this many of each axis' least values.
const MAX_EDGE: i64 = 2;
/// A rule may fail up to this level, and an eighth of the way to the bound.
const MAX_CORNER: i64 = 16;
/// A rule that leaves out an edge counts as this much wider.
const EDGE_WIDTH: usize = 30;

/// The samples from some least values on.
pub struct SampleGrid<'a> {
    pub subject: &'a Subject<'a>,
    pub samples: &'a Samples,
    pub names: Vec<Formula>,
    pub lows: Vec<i64>,
    pub bound: i64,
}

impl<'a> SampleGrid<'a> {
    pub fn new(subject: &'a Subject<'a>, samples: &'a Samples) -> SampleGrid<'a> {
        // A condition may let no point through from some level on.
        let bound = samples.iter().next_back().map_or(0, |(point, _)| level(point));
        SampleGrid { subject, samples, names: subject.binders(), lows: subject.lows(), bound }
    }

    /// The part from these least values on.
    pub fn from(&self, lows: Vec<i64>) -> SampleGrid<'a> {
        SampleGrid { lows, names: self.names.clone(), ..*self }
    }

    /// Whether it has enough levels to fit a rule to some and test it on others.
    fn is_wide(&self) -> bool {
        self.first_level() + 2 <= self.bound
    }

    /// The parts without the first few values of each axis, from the largest.
    pub fn inner(&self) -> impl Iterator<Item = SampleGrid<'a>> {
        (1..=MAX_EDGE).map(|edge| self.from(self.lows.iter().map(|low| low + edge).collect())).filter(Self::is_wide)
    }

    /// The part without the faces that have nothing but draws, as where a param of 0 lets a player pass for ever.
    fn without_drawn_faces(&self) -> SampleGrid<'a> {
        let least = |(axis, low): (usize, &i64)| {
            let decided = self.iter().filter(|(_, value)| *value != code(Outcome::Draw)).map(|(point, _)| point[axis]);
            let has_draws = self.iter().any(|(point, value)| point[axis] == *low && value == code(Outcome::Draw));
            decided.min().filter(|least| has_draws && *least <= low + MAX_EDGE).unwrap_or(*low)
        };
        self.from(self.lows.iter().enumerate().map(least).collect())
    }

    /// By rising level.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&'a [i64], i64)> + Clone {
        self.samples.iter().filter(|(point, _)| point.iter().zip(&self.lows).all(|(at, low)| at >= low))
    }

    pub fn first_level(&self) -> i64 {
        level(&self.lows)
    }

    /// Rules are fitted up to this level.
    pub fn middle(&self) -> i64 {
        self.bound - (self.bound - self.first_level()) / 2
    }

    pub fn fitted(&self) -> impl Iterator<Item = (&'a [i64], i64)> + Clone {
        let middle = self.middle();
        self.iter().take_while(move |(point, _)| level(point) <= middle)
    }

    pub fn believable_from(&self, corner: i64) -> i64 {
        self.first_level() + 3.max(4 * (corner - self.first_level()))
    }

    /// `for gaps = [a, b], `, and the least values where they are not 0.
    pub fn scope(&self) -> String {
        let least = self.names.iter().zip(&self.lows).filter(|(_, low)| **low != 0);
        let list = self.subject.is_list.then(|| self.subject.describe());
        let parts: Vec<String> = list.into_iter().chain(least.map(|(name, low)| format!("{name} >= {low}"))).collect();
        if parts.is_empty() { String::new() } else { format!("for {}, ", parts.join(", ")) }
    }

    /// The least level from which the rule is right, if that is early enough.
    fn right_from(&self, rule: &Candidate, outcome: Outcome) -> Option<i64> {
        let (first, from, wanted) = (self.first_level(), rule.right_from(self, outcome), code(outcome));
        let allowed = ((self.bound - first) / 8).clamp(1 + i64::from(rule.phrase.is_ok()), MAX_CORNER);
        let mut tested = self.iter().rev().take_while(|(point, _)| level(point) > self.middle());
        let is_tested = rule.phrase.is_err()
            || tested.clone().any(|(_, value)| value == wanted) && tested.any(|(_, value)| value != wanted);
        (from - first <= allowed && is_tested).then_some(from)
    }

    /// Numbers made from a point, on one of which the answer may depend: each with its expression.
    pub fn measures(&self) -> Vec<(Formula, OfPoint<i64>)> {
        let (axes, mut measures) = (self.names.len(), Vec::<(Formula, OfPoint<i64>)>::new());
        let choices: &[i64] = if axes == 2 { &[0, 1, -1, 2, -2, 3, -3] } else { &[0, 1, -1] };
        let digit = |number: usize, axis: usize| choices[number / choices.len().pow(axis as u32) % choices.len()];
        let mut all: Vec<Vec<i64>> = (1..choices.len().pow(axes as u32))
            .map(|number| (0..axes).map(|axis| digit(number, axis)).collect())
            .collect();
        all.retain(|factors| factors.iter().any(|f| f.abs() == 1) && factors.iter().find(|f| **f != 0) > Some(&0));
        all.sort_by_key(|factors| factors.iter().map(|factor| 2 * factor.abs() + i64::from(*factor < 0)).sum::<i64>());
        for factors in all {
            let sum = Formula::sum(factors.iter().copied().zip(self.names.iter().map(Some)));
            measures.push((sum, Box::new(move |point| point.iter().zip(&factors).map(|(at, f)| at * f).sum())));
        }
        let least = |point: &[i64]| point.iter().copied().min().unwrap_or(0);
        let [min, max] = [Builtin::Min, Builtin::Max].map(|function| Formula::call(function, &self.names));
        measures.push((min.clone(), Box::new(least)));
        measures.push((max.clone(), Box::new(level)));
        measures.push((max.minus(&min), Box::new(move |point| level(point) - least(point))));
        measures
    }

    /// The answers as a sequence in one measure, if on the fitted points they depend on it alone.
    pub fn along(&self, measure: &OfPoint<i64>, answer: impl Fn(i64) -> i64, may_rise: bool) -> Option<PeriodicFit> {
        let mut answers = std::collections::BTreeMap::new();
        for (point, value) in self.fitted() {
            (*answers.entry(measure(point)).or_insert(answer(value)) == answer(value)).then_some(())?;
        }
        let low = *answers.keys().next()?;
        let values: Vec<i64> =
            answers.iter().zip(low..).map_while(|((at, value), next)| (*at == next).then_some(*value)).collect();
        PeriodicFit::fit(low, &values, values.len(), may_rise)
    }

    fn linear_rules(&self, wanted: i64) -> Vec<Candidate> {
        let rule = |(variable, measure): (Formula, OfPoint<i64>)| {
            let places = self.along(&measure, |value| i64::from(value == wanted), false)?.places_of(1);
            let Phrase { formula, words } = places.phrase(&variable).ok().filter(|_| places.exceptions() <= 8)?;
            let (period, title) = (places.period(), format!("depend on {variable} alone"));
            let kind = if period > 1 { Kind::Period } else { Kind::Formula };
            let mut rule = Candidate::new(kind, &title, formula, words, move |point| places.contains(measure(point)));
            rule.facts =
                [("period", period.into()), ("in", variable.to_string().into())][usize::from(period == 1)..].into();
            Some(rule)
        };
        self.measures().into_iter().filter_map(rule).collect()
    }

    /// The outcome depends on the remainders of all the axes by one modulus.
    fn table_rule(&self, wanted: i64) -> Option<Candidate> {
        (2..=(self.middle() - self.first_level() + 1).min(48) / 2).find_map(|period| {
            let remainders = move |point: &[i64]| point.iter().map(|at| at.rem_euclid(period)).collect::<Vec<i64>>();
            let mut table = std::collections::BTreeMap::new();
            for (point, value) in self.fitted() {
                (*table.entry(remainders(point)).or_insert(value == wanted) == (value == wanted)).then_some(())?;
            }
            table.retain(|_, is_wanted| *is_wanted);
            let listed = Formula::list(table.keys().map(Formula::list));
            let point = Formula::list(self.names.iter().map(|name| name.remainder(period)));
            let words =
                format!("the remainders of {} on division by {period} are among {listed}", Formula::list(&self.names));
            (1..=4 * MAX_POINTS).contains(&table.len()).then_some(())?;
            let holds = move |point: &[i64]| table.contains_key(&remainders(point));
            let rule = Candidate::new(
                Kind::Period,
                &format!("have period {period}"),
                Operator::In.of(point, listed),
                words,
                holds,
            );
            Some(Candidate { facts: vec![("period", period.into())], ..rule })
        })
    }

    /// The rule that is right from the lowest level; the earliest, where several are.
    fn best(&self, outcome: Outcome, parts: Option<&NimSumTerms>) -> Option<Guess> {
        let wanted = code(outcome);
        let mut rules = vec![Candidate::constant(false), Candidate::constant(true)];
        rules.extend(parts.filter(|_| outcome == Outcome::Lose).map(NimSumTerms::rule));
        rules.extend(self.linear_rules(wanted));
        rules.extend(nim_sum::usual_rules(&self.names, &self.lows));
        rules.extend(beatty::rules(self, wanted));
        rules.extend(self.table_rule(wanted));
        let mut best: Option<(i64, Candidate)> = None;
        for rule in rules {
            let Some(from) = self.right_from(&rule, outcome) else { continue };
            if best.as_ref().is_none_or(|(least, _)| from < *least) {
                best = Some((from, rule));
            }
            if from == self.first_level() {
                break;
            }
        }
        best.map(|(from, rule)| rule.guess(self, outcome, from))
    }

    /// What the search for a formula finds.
    fn found(&self, outcome: Outcome, is_early: bool) -> Option<Guess> {
        let (grid, rule) = finder::rule(self, code(outcome), is_early)?;
        let from = rule.right_from(&grid, outcome);
        Some(rule.guess(&grid, outcome, from))
    }

    /// A rule of a well-known kind, unless the search finds a shorter one. Where `is_early`, it must cover the edges.
    fn rivals(&self, outcome: Outcome, parts: Option<&NimSumTerms>, is_early: bool) -> Rivals {
        let known = self.best(outcome, parts);
        let is_exact = |known: &Guess| known.facts.contains(&("from", self.first_level().into()));
        if known
            .as_ref()
            .is_some_and(|known| known.kind == Kind::Beatty || known.kind == Kind::NimSum && is_exact(known))
        {
            return known.into_iter().collect();
        }
        let width = |guess: &Guess| match &guess.statement {
            Statement::Always { filter: None, body, lows, .. } => {
                body.width() + if *lows == self.lows { 0 } else { EDGE_WIDTH }
            }
            _ => usize::MAX,
        };
        let body = |guess: &Guess| guess.claim(self.subject, None).map(|claim| claim.body);
        let grid = if outcome == Outcome::Lose { self.without_drawn_faces() } else { self.from(self.lows.clone()) };
        let trimmed = || self.inner().find_map(|grid| grid.best(outcome, parts));
        match (known, grid.found(outcome, is_early)) {
            (Some(known), Some(found)) if width(&found) <= width(&known) && body(&found) != body(&known) => {
                vec![found.of_kind(&known)]
            }
            (Some(known), _) => vec![known],
            (None, Some(found)) => match trimmed() {
                // Where play may go on for ever at an edge, only the rest may have a proof.
                Some(known) if self.has_draws() => vec![found.of_kind(&known), known],
                Some(known) => vec![found.of_kind(&known)],
                None => vec![found],
            },
            (None, None) => (!is_early).then(trimmed).flatten().into_iter().collect(),
        }
    }

    fn has_draws(&self) -> bool {
        self.samples.values.contains(&code(Outcome::Draw))
    }
}

/// `parts` are those of the Grundy values, where they are a nim-sum. Where `is_early`, more data are to come.
pub fn guesses(grid: &SampleGrid<'_>, parts: Option<&NimSumTerms>, is_early: bool) -> Vec<Rivals> {
    if !grid.is_wide() {
        return vec![Vec::new()];
    }
    if grid.samples.series != Series::Outcome {
        return vec![numbers::guess(grid, parts).into_iter().collect()];
    }
    let outcomes = [Outcome::Lose].into_iter().chain(grid.has_draws().then_some(Outcome::Draw));
    outcomes.map(|outcome| grid.rivals(outcome, parts, is_early)).collect()
}
