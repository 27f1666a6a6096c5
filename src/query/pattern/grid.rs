//! Rules for the answers over several axes.

use serde_json::Value as Json;

use super::formula::{Formula, Operator};
use super::guess::{Guess, Phrase, Rivals, Statement};
use super::periodic::PeriodicFit;
use super::samples::{Samples, code, level};
use super::sequence::exactly;
use super::subject::Subject;
use super::words::{joined, listed, sentence};
use super::{Kind, Series, beatty, nim_sum};
use crate::interp::Outcome;
use crate::lang::rules::Builtin;

/// A rule may leave out this many of each axis' least values.
const MAX_EDGE: i64 = 2;
/// A rule may fail up to this level, and an eighth of the way to the bound.
const MAX_CORNER: i64 = 16;
/// The most points that a claim lists.
const MAX_POINTS: usize = 24;

/// A function of a point.
pub type OfPoint<T> = Box<dyn Fn(&[i64]) -> T>;

/// A condition that may describe the points with some outcome.
pub struct Candidate {
    pub kind: Kind,
    pub facts: Vec<(&'static str, Json)>,
    /// Ends the title "the losses …".
    pub title: String,
    /// `Err` for all points or none.
    pub phrase: Result<Phrase, bool>,
    pub holds: OfPoint<bool>,
}

/// The samples from some least values on.
pub struct SampleGrid<'a> {
    pub subject: &'a Subject<'a>,
    pub samples: &'a Samples,
    pub names: Vec<Formula>,
    pub lows: Vec<i64>,
    pub bound: i64,
}

impl Candidate {
    pub fn new(
        kind: Kind,
        title: &str,
        formula: Formula,
        words: String,
        holds: impl Fn(&[i64]) -> bool + 'static,
    ) -> Candidate {
        Candidate {
            kind,
            facts: Vec::new(),
            title: title.into(),
            phrase: Ok(Phrase { formula, words }),
            holds: Box::new(holds),
        }
    }
}

impl<'a> SampleGrid<'a> {
    pub fn new(subject: &'a Subject<'a>, samples: &'a Samples, edge: i64) -> SampleGrid<'a> {
        let lows = subject.lows().iter().map(|low| low + edge).collect();
        SampleGrid { subject, samples, names: subject.binders(), lows, bound: samples.bound.unwrap_or(0) }
    }

    /// By rising level.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&'a [i64], i64)> + Clone {
        self.samples.iter().filter(|(point, _)| point.iter().zip(&self.lows).all(|(at, low)| at >= low))
    }

    fn first_level(&self) -> i64 {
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
    fn right_from(&self, rule: &Candidate, wanted: i64) -> Option<i64> {
        let first = self.first_level();
        let wrong = self.iter().rev().find(|(point, value)| (rule.holds)(point) != (*value == wanted));
        let from = wrong.map_or(first, |(point, _)| level(point) + 1);
        let allowed = ((self.bound - first) / 8).clamp(1 + i64::from(rule.phrase.is_ok()), MAX_CORNER);
        let mut tested = self.iter().rev().take_while(|(point, _)| level(point) > self.middle());
        let is_tested = rule.phrase.is_err()
            || tested.clone().any(|(_, value)| value == wanted) && tested.any(|(_, value)| value != wanted);
        (from - first <= allowed && is_tested).then_some(from)
    }

    fn guess(&self, rule: Candidate, outcome: Outcome, from: i64) -> Guess {
        let corner = self.iter().take_while(|(point, _)| level(point) < from);
        let wrong = corner.filter(|(point, value)| (rule.holds)(point) != (*value == code(outcome)));
        let wrong: Vec<&[i64]> = wrong.map(|(point, _)| point).collect();
        let (mut scope, mut filter, mut phrase) = (self.scope(), None, rule.phrase);
        let (point, largest) = (Formula::list(&self.names), Formula::call(Builtin::Max, &self.names));
        let mut but = String::new();
        if wrong.len() > MAX_POINTS {
            scope = format!("{scope}with {largest} >= {from}, ");
            filter = Some(Operator::AtLeast.of(largest, from));
        } else if !wrong.is_empty() {
            let among = |points: &[&[i64]], operator: Operator| {
                operator.of(&point, Formula::list(points.iter().map(|point| Formula::list(*point))))
            };
            let pairs: Vec<String> = wrong.iter().map(|point| format!("({})", joined(*point, ", "))).collect();
            let pairs = listed(&pairs, "or");
            let (missing, extra): (Vec<&[i64]>, Vec<&[i64]>) = wrong.iter().partition(|point| (rule.holds)(point));
            let these = |not: &str| format!("({}) is {not}{pairs}", joined(&self.names, ", "));
            phrase = Ok(match phrase {
                Err(true) => Phrase { formula: among(&missing, Operator::NotIn), words: these("not ") },
                Err(false) => Phrase { formula: among(&extra, Operator::In), words: these("") },
                Ok(Phrase { mut formula, words }) => {
                    if !missing.is_empty() {
                        formula = Operator::And.of(formula.grouped(), among(&missing, Operator::NotIn));
                    }
                    if !extra.is_empty() {
                        formula = Operator::Or.of(formula, among(&extra, Operator::In));
                    }
                    but = format!("; but it is the other way round where {}", these(""));
                    Phrase { formula, words }
                }
            });
        }
        let Phrase { formula, words } = exactly(self.subject, outcome, phrase);
        let mut facts = vec![("sizes", outcome.name().into())];
        facts.extend(rule.facts);
        facts.push(("from", from.into()));
        Guess {
            kind: rule.kind,
            facts,
            title: format!("the {} {}", if outcome == Outcome::Lose { "losses" } else { "draws" }, rule.title),
            words: sentence(&format!("{scope}{words}{but}")),
            statement: Statement::Always { lows: self.lows.clone(), filter, body: formula, ahead: 0 },
            believable_from: self.believable_from(from),
        }
    }

    /// Numbers made from a point, on one of which the answer may depend: each with its expression.
    fn measures(&self) -> Vec<(Formula, OfPoint<i64>)> {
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
    fn along(&self, measure: &OfPoint<i64>, answer: impl Fn(i64) -> i64, may_rise: bool) -> Option<PeriodicFit> {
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

    /// One axis sets the modulus for the other, as a reach does for a pile.
    fn modulus_rules(&self) -> Vec<Candidate> {
        let mut rules = Vec::new();
        for (pile, reach) in [(0, 1), (1, 0)].into_iter().filter(|_| self.names.len() == 2) {
            for (factor, more) in (1..=3).flat_map(|factor| (-1..=3).map(move |more| (factor, more))) {
                for shift in (-4..=4).filter(|_| factor * self.lows[reach] + more > 0) {
                    let (number, modulus) = (
                        self.names[pile].plus(shift),
                        Formula::sum([(factor, Some(&self.names[reach])), (more, None)]),
                    );
                    let formula = number.remainder(&modulus).equals(0);
                    let words = format!("{number} is a multiple of {modulus}");
                    let holds = move |point: &[i64]| (point[pile] + shift) % (factor * point[reach] + more) == 0;
                    rules.push(Candidate::new(
                        Kind::Formula,
                        &format!("repeat every {modulus}"),
                        formula,
                        words,
                        holds,
                    ));
                }
            }
        }
        rules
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
    fn best(&self, outcome: Outcome, parts: Option<&nim_sum::NimSumTerms>) -> Option<Guess> {
        let wanted = code(outcome);
        let constant = |all: bool| {
            let title = if all { "are almost everywhere" } else { "are few" }.into();
            Candidate { kind: Kind::Formula, facts: Vec::new(), title, phrase: Err(all), holds: Box::new(move |_| all) }
        };
        let mut rules = vec![constant(false), constant(true)];
        rules.extend(parts.filter(|_| outcome == Outcome::Lose).map(nim_sum::NimSumTerms::rule));
        rules.extend(self.linear_rules(wanted));
        rules.extend(nim_sum::usual_rules(&self.names, &self.lows));
        rules.extend(beatty::rules(self, wanted));
        rules.extend(self.modulus_rules());
        rules.extend(self.table_rule(wanted));
        let mut best: Option<(i64, Candidate)> = None;
        for rule in rules {
            let Some(from) = self.right_from(&rule, wanted) else { continue };
            if best.as_ref().is_none_or(|(least, _)| from < *least) {
                best = Some((from, rule));
            }
            if from == self.first_level() {
                break;
            }
        }
        best.map(|(from, rule)| self.guess(rule, outcome, from))
    }

    /// The numbers are a function of one measure.
    fn linear_numbers(&self) -> Option<Guess> {
        let series = self.samples.series;
        self.measures().into_iter().find_map(|(variable, measure)| {
            let found = self.along(&measure, |value| value, true)?;
            let formula = found.formula(&variable, 8)?;
            self.iter().all(|(point, value)| found.at(measure(point)) == Some(value)).then_some(())?;
            let mut facts =
                vec![("period", found.period.into()), ("from", found.from.into()), ("in", variable.to_string().into())];
            facts.extend((found.saltus != 0).then(|| ("saltus", found.saltus.into())));
            Some(Guess {
                kind: if found.saltus == 0 { Kind::Period } else { Kind::ArithmeticPeriod },
                facts,
                title: format!("the {} depends on {variable} alone", series.noun()),
                words: sentence(&format!("{}the {} is {formula}", self.scope(), series.noun())),
                statement: Statement::always(self.lows.clone(), self.subject.ask(series.question()).equals(formula)),
                believable_from: self.believable_from(self.first_level()),
            })
        })
    }
}

/// `parts` are those of the Grundy values, where they are a nim-sum.
pub fn guesses(subject: &Subject<'_>, samples: &Samples, parts: Option<&nim_sum::NimSumTerms>) -> Vec<Rivals> {
    let grids = || {
        (0..=MAX_EDGE)
            .map(|edge| SampleGrid::new(subject, samples, edge))
            .filter(|grid| grid.first_level() + 2 <= grid.bound)
    };
    if samples.series != Series::Outcome {
        let summed = parts
            .filter(|_| samples.series == Series::Grundy)
            .map(|parts| parts.guess(&SampleGrid::new(subject, samples, 0)));
        return vec![summed.or_else(|| grids().find_map(|grid| grid.linear_numbers())).into_iter().collect()];
    }
    let has_draws = samples.values.contains(&code(Outcome::Draw));
    let outcomes = [Outcome::Lose].into_iter().chain(has_draws.then_some(Outcome::Draw));
    outcomes.map(|outcome| grids().find_map(|grid| grid.best(outcome, parts)).into_iter().collect()).collect()
}
