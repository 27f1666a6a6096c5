//! A condition on several axes, and the guess that it makes with its exceptions.

use serde_json::Value as Json;

use super::Kind;
use super::formula::{Formula, Operator};
use super::grid::SampleGrid;
use super::guess::{Guess, Phrase, Statement};
use super::samples::{code, level};
use super::sequence::exactly;
use super::words::{joined, listed, sentence, tuple};
use crate::interp::Outcome;
use crate::lang::rules::Builtin;

/// The most points that a claim lists.
pub const MAX_POINTS: usize = 24;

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
    /// What the phrase calls the axes' values from the least to the greatest, if it speaks of those alone.
    pub order: Option<Vec<Formula>>,
    pub holds: OfPoint<bool>,
}

impl Candidate {
    pub fn new(
        kind: Kind,
        title: &str,
        formula: Formula,
        words: String,
        holds: impl Fn(&[i64]) -> bool + 'static,
    ) -> Candidate {
        let (phrase, holds) = (Ok(Phrase { formula, words }), Box::new(holds));
        Candidate { kind, facts: Vec::new(), title: title.into(), phrase, order: None, holds }
    }

    /// It holds at all points, or at none.
    pub fn constant(all: bool) -> Candidate {
        let (title, holds) = (if all { "are almost everywhere" } else { "are few" }.into(), Box::new(move |_: &_| all));
        Candidate { kind: Kind::Formula, facts: Vec::new(), title, phrase: Err(all), order: None, holds }
    }

    /// The least level from which it is right.
    pub fn right_from(&self, grid: &SampleGrid<'_>, outcome: Outcome) -> i64 {
        let wrong = grid.iter().rev().find(|(point, value)| (self.holds)(point) != (*value == code(outcome)));
        wrong.map_or(grid.first_level(), |(point, _)| level(point) + 1)
    }

    /// It is right from the level `from`.
    pub fn guess(self, grid: &SampleGrid<'_>, outcome: Outcome, from: i64) -> Guess {
        let corner = grid.iter().take_while(|(point, _)| level(point) < from);
        let wrong = corner.filter(|(point, value)| (self.holds)(point) != (*value == code(outcome)));
        let wrong: Vec<&[i64]> = wrong.map(|(at, _)| at).filter(|at| self.order.is_none() || at.is_sorted()).collect();
        let (mut scope, mut filter, mut phrase) = (grid.scope(), None, self.phrase);
        let (names, largest) = (self.order.as_ref().unwrap_or(&grid.names), Formula::call(Builtin::Max, &grid.names));
        if wrong.len() > MAX_POINTS {
            scope = format!("{scope}with {largest} >= {from}, ");
            filter = Some(Operator::AtLeast.of(largest, from));
        } else if !wrong.is_empty() {
            phrase = Ok(mended(phrase, names, &wrong, &self.holds));
        }
        if let (Ok(Phrase { formula, .. }), Some([Formula::Name(_), ..])) = (&mut phrase, self.order.as_deref()) {
            *formula = with_order(&grid.names, names, formula.clone());
            scope = format!("{scope}with {} put in order as {}, ", listed(&grid.names, "and"), joined(names, " <= "));
        }
        let Phrase { formula, words } = exactly(grid.subject, outcome, phrase);
        let mut facts = vec![("sizes", outcome.name().into())];
        facts.extend(self.facts);
        facts.push(("from", from.into()));
        Guess {
            kind: self.kind,
            facts,
            title: format!("the {} {}", if outcome == Outcome::Lose { "losses" } else { "draws" }, self.title),
            words: sentence(&format!("{scope}{words}")),
            statement: Statement::Always { lows: grid.lows.clone(), filter, body: formula, ahead: 0 },
            believable_from: grid.believable_from(from),
        }
    }
}

/// The formula, with `order` bound to the values of the axes from the least to the greatest, if it consists of names.
pub fn with_order(axes: &[Formula], order: &[Formula], formula: Formula) -> Formula {
    let [Formula::Name(_), ..] = order else { return formula };
    let sorted = Formula::call(Builtin::Sorted, [Formula::list(axes)]);
    Formula::Let(Formula::list(order).to_string(), Box::new([sorted, formula]))
}

/// The phrase, turned round at the `wrong` points.
fn mended(phrase: Result<Phrase, bool>, names: &[Formula], wrong: &[&[i64]], holds: &OfPoint<bool>) -> Phrase {
    let among = |points: &[&[i64]], operator: Operator| match names {
        [only] => operator.of(only, Formula::list(points.concat())),
        _ if points.len() == 1 => {
            let operator = if operator == Operator::In { Operator::Equal } else { Operator::NotEqual };
            operator.of(Formula::list(names), Formula::list(points[0]))
        }
        _ => operator.of(Formula::list(names), Formula::list(points.iter().map(|point| Formula::list(*point)))),
    };
    let points = listed(&wrong.iter().map(|point| tuple(point)).collect::<Vec<String>>(), "or");
    let (missing, extra): (Vec<&[i64]>, Vec<&[i64]>) = wrong.iter().partition(|point| holds(point));
    let these = |not: &str| format!("{} is {not}{points}", tuple(names));
    match phrase {
        Err(true) => Phrase { formula: among(&missing, Operator::NotIn), words: these("not ") },
        Err(false) => Phrase { formula: among(&extra, Operator::In), words: these("") },
        Ok(Phrase { mut formula, words }) => {
            if !missing.is_empty() {
                formula = Operator::And.of(formula.grouped(), among(&missing, Operator::NotIn));
            }
            if !extra.is_empty() {
                formula = Operator::Or.of(formula, among(&extra, Operator::In));
            }
            let joint = match (missing.is_empty(), extra.is_empty()) {
                (true, _) => "or when",
                (_, true) => "except where",
                _ => "but it is the other way round where",
            };
            Phrase { formula, words: format!("{words}; {joint} {}", these("")) }
        }
    }
}
