//! Rules that take the nim-sum of one term for each axis.

use super::Kind;
use super::formula::{Formula, Operator};
use super::grid::SampleGrid;
use super::guess::{Guess, Statement};
use super::periodic::PeriodicFit;
use super::rule::Candidate;
use super::words::{listed, sentence};
use crate::lang::rules::{Builtin, Question};

/// A term is written out, not asked for, if its expression is no longer than this.
const MAX_TERM: usize = 60;
/// The most values of a term that may come before its period.
const MAX_HEAD: usize = 4;

/// Terms whose nim-sum is the Grundy value at every point of some samples.
#[derive(Clone)]
pub struct NimSumTerms {
    formulas: Vec<Formula>,
    /// The terms, for a sentence.
    words: String,
    terms: Vec<AxisValues>,
}

#[derive(Clone)]
enum AxisValues {
    PeriodicFit(PeriodicFit),
    /// The values from a least one on, as far as they are known.
    Known(i64, Vec<i64>),
}

impl AxisValues {
    fn at(&self, at: i64) -> Option<i64> {
        match self {
            AxisValues::PeriodicFit(found) => found.at(at),
            AxisValues::Known(low, values) => values.get(usize::try_from(at - low).ok()?).copied(),
        }
    }
}

impl NimSumTerms {
    /// Reads each term off its own axis, and tests their sum on all other points. `alone` has the
    /// values of one heap, which were followed much further.
    pub fn fit(grid: &SampleGrid<'_>, alone: Option<&PeriodicFit>) -> Option<NimSumTerms> {
        let (lows, mut parts) =
            (&grid.lows, NimSumTerms { formulas: Vec::new(), words: String::new(), terms: Vec::new() });
        let corner = grid.iter().find(|(point, _)| point == lows)?.1;
        for (axis, name) in grid.names.iter().enumerate() {
            let is_on_axis = |point: &[i64]| (0..lows.len()).all(|other| other == axis || point[other] == lows[other]);
            // The corner's value is part of every axis; the first term keeps it.
            let shared = if axis == 0 { 0 } else { corner };
            let values: Vec<i64> =
                grid.iter().filter(|(point, _)| is_on_axis(point)).map(|(_, value)| value ^ shared).collect();
            // A condition may have left some of the axis out.
            (values.len() as i64 == grid.bound - lows[axis] + 1).then_some(())?;
            let agrees =
                |found: &&PeriodicFit| values.iter().zip(lows[axis]..).all(|(value, at)| found.at(at) == Some(*value));
            let own = || PeriodicFit::fit(lows[axis], &values, values.len() - values.len() / 4, true);
            let found = alone.filter(agrees).cloned().or_else(own);
            let short =
                found.as_ref().and_then(|found| found.formula(name, MAX_HEAD)).filter(|term| term.width() <= MAX_TERM);
            let formula = short.unwrap_or_else(|| {
                let mut point: Vec<Formula> = lows.iter().map(Formula::from).collect();
                point[axis] = name.clone();
                let is_heap = grid.subject.is_list && alone.is_some_and(|found| agrees(&found));
                let asked =
                    grid.subject.ask_at(Question::Grundy, if is_heap { std::slice::from_ref(name) } else { &point });
                if shared == 0 { asked } else { Operator::Xor.of(asked, shared).grouped() }
            });
            parts.formulas.extend((formula != Formula::Int(0)).then_some(formula));
            parts.terms.push(found.map_or(AxisValues::Known(lows[axis], values), AxisValues::PeriodicFit));
        }
        parts.words = parts.shared_formula(grid).unwrap_or_else(|| listed(&parts.formulas, "and"));
        (parts.formulas.len() > 1 && grid.iter().all(|(point, value)| parts.at(point) == Some(value))).then_some(parts)
    }

    /// Names a long term once, where all the axes have it.
    fn shared_formula(&self, grid: &SampleGrid<'_>) -> Option<String> {
        let AxisValues::PeriodicFit(found) = self.terms.first()? else { return None };
        let each: Vec<Formula> = grid.names.iter().filter_map(|name| found.formula(name, MAX_HEAD)).collect();
        let (calls, n): (Vec<String>, _) =
            (grid.names.iter().map(|name| format!("g({name})")).collect(), Formula::name(grid.subject.local("n")));
        let formula = found.formula(&n, MAX_HEAD).filter(|formula| each == self.formulas && formula.width() > 16)?;
        Some(format!("{}, where g({n}) = {formula},", listed(&calls, "and")))
    }

    fn at(&self, point: &[i64]) -> Option<i64> {
        self.terms.iter().zip(point).try_fold(0, |total, (term, at)| Some(total ^ term.at(*at)?))
    }

    /// The last level up to which every term is known.
    pub fn known_up_to(&self) -> i64 {
        let last = |term: &AxisValues| match term {
            AxisValues::PeriodicFit(_) => i64::MAX,
            AxisValues::Known(low, values) => low + values.len() as i64 - 1,
        };
        self.terms.iter().map(last).min().unwrap_or(i64::MAX)
    }

    pub fn guess(&self, grid: &SampleGrid<'_>) -> Guess {
        Guess {
            kind: Kind::NimSum,
            facts: vec![("terms", printed(&self.formulas))],
            title: "the Grundy value is a nim-sum".into(),
            words: sentence(&format!(
                "{}the Grundy value is the nim-sum of {}",
                grid.scope(),
                self.words.trim_end_matches(',')
            )),
            statement: Statement::always(
                grid.lows.clone(),
                grid.subject.ask(Question::Grundy).equals(nim_sum(&self.formulas)),
            ),
            believable_from: grid.believable_from(grid.subject.greatest_low()),
        }
    }

    /// The losses are where the sum is 0.
    pub fn rule(&self) -> Candidate {
        let parts = self.clone();
        zero_sum(&self.formulas, &self.words, false, move |point| parts.at(point) == Some(0))
    }
}

pub fn nim_sum(terms: &[Formula]) -> Formula {
    let plain = |term: &Formula| if matches!(term, Formula::Sum(_)) { term.operand() } else { term.clone() };
    Operator::Xor.chain(terms.iter().map(plain)).unwrap_or(Formula::Int(0))
}

pub fn printed(terms: &[Formula]) -> serde_json::Value {
    terms.iter().map(Formula::to_string).collect()
}

pub fn zero_sum(
    terms: &[Formula],
    words: &str,
    is_misere: bool,
    holds: impl Fn(&[i64]) -> bool + 'static,
) -> Candidate {
    let (mut goal, mut words) = (Formula::Int(0), format!("the nim-sum of {words} is 0"));
    if is_misere {
        goal = Operator::AtMost.of(Formula::call(Builtin::Max, terms), 1).choose(1, 0);
        words += ", except that it must be 1 where none of them is above 1";
    }
    let rule = Candidate::new(Kind::NimSum, "follow a nim-sum", nim_sum(terms).equals(goal), words, holds);
    Candidate { facts: vec![("terms", printed(terms)), ("misere", is_misere.into())], ..rule }
}

/// The nim-sums that games often have, for where there is no Grundy value to read the terms from: of
/// some of the axes, or of all their remainders, quotients or neighbours; in normal and misère play.
pub fn usual_rules(names: &[Formula], lows: &[i64]) -> Vec<Candidate> {
    let all = (1usize << names.len()) - 1;
    // The chosen axes, then `(axis + shift) // divisor % modulus`, where a modulus of 0 is none.
    let subsets = (3..=all).rev().filter(|chosen| chosen.count_ones() > 1).map(|chosen| (chosen, 0, 1, 0));
    let remainders = (2..=16).map(|modulus| (all, 0, 1, modulus));
    let others = [(1, 1), (-1, 1), (-2, 1), (0, 2), (1, 2), (0, 3)].map(|(shift, divisor)| (all, shift, divisor, 0));
    let mut rules = Vec::new();
    for (chosen, shift, divisor, modulus) in subsets.chain(remainders).chain(others) {
        let axes: Vec<usize> = (0..names.len()).filter(|axis| chosen >> axis & 1 == 1).collect();
        let term = |axis: &usize| match (names[*axis].plus(shift), divisor, modulus) {
            (shifted, 1, 0) => shifted,
            (shifted, 1, _) => shifted.remainder(modulus),
            (shifted, ..) => shifted.quotient(divisor),
        };
        let formulas: Vec<Formula> = axes.iter().map(term).collect();
        for is_misere in [false, true].into_iter().filter(|_| lows.iter().all(|low| low + shift >= 0)) {
            let axes = axes.clone();
            rules.push(zero_sum(&formulas, &listed(&formulas, "and"), is_misere, move |point| {
                let terms = axes.iter().map(|axis| (point[*axis] + shift) / divisor);
                let terms = terms.map(|term| if modulus == 0 { term } else { term % modulus });
                let (total, largest) = terms.fold((0, 0), |(total, largest), term| (total ^ term, term.max(largest)));
                total == i64::from(is_misere && largest <= 1)
            }));
        }
    }
    rules
}
