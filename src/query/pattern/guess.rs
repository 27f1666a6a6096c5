//! A pattern that the data bear out, on its way to being a claim.

use serde_json::Value as Json;

use super::formula::{Formula, Operator};
use super::subject::Subject;
use super::words::listed;
use super::{ClaimText, Kind};

pub struct Guess {
    pub kind: Kind,
    pub facts: Vec<(&'static str, Json)>,
    /// The claim's own text.
    pub title: String,
    pub words: String,
    pub statement: Statement,
    /// The least bound at which the data alone make it believable.
    pub believable_from: i64,
}

/// Guesses that say much the same, the best first. At most one of them is reported.
pub type Rivals = Vec<Guess>;

pub enum Statement {
    /// True for all values of the axes from `lows` on. The body asks about values up to `ahead` further.
    Always { lows: Vec<i64>, filter: Option<Formula>, body: Formula, ahead: i64 },
    /// A body without binders, for the data up to a bound.
    UpTo(Box<dyn Fn(i64) -> Formula>),
}

/// A condition, as a claim and as a teacher would put it.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub formula: Formula,
    pub words: String,
}

impl Phrase {
    /// The parts with `operator` between their formulas and `joint` between their words; `None` if there are none.
    pub fn join(parts: impl IntoIterator<Item = Phrase>, operator: Operator, joint: &str) -> Option<Phrase> {
        parts.into_iter().reduce(|left, right| Phrase {
            formula: operator.of(left.formula, right.formula),
            words: format!("{}{joint}{}", left.words, right.words),
        })
    }
}

impl Statement {
    pub fn always(lows: Vec<i64>, body: Formula) -> Statement {
        Statement::Always { lows, filter: None, body, ahead: 0 }
    }
}

impl Guess {
    /// With the kind and the facts of another guess about the same answers, which stay true however those are put.
    pub fn of_kind(mut self, other: &Guess) -> Guess {
        let is_new = |(name, _): &&(&str, Json)| self.facts.iter().all(|(own, _)| own != name);
        let more: Vec<_> = other.facts.iter().filter(is_new).cloned().collect();
        self.facts.extend(more);
        // The other's facts are known only from its own start.
        let other_from = other.facts.iter().find(|(name, _)| *name == "from").and_then(|(_, from)| from.as_i64());
        if let Some((_, from)) = self.facts.iter_mut().find(|(name, _)| *name == "from") {
            *from = from.as_i64().max(other_from).into();
        }
        Guess { kind: other.kind, ..self }
    }

    /// Prints the claim, which is endless without a bound; `None` where it cannot be stated so.
    pub fn claim(&self, subject: &Subject<'_>, bound: Option<i64>) -> Option<ClaimText> {
        let fixed = subject.fixed();
        let with = if fixed.is_empty() { String::new() } else { format!("with {}, ", listed(&fixed, "and")) };
        let up_to = bound.map(|bound| format!(", up to {bound}")).unwrap_or_default();
        let start = format!("claim \"{with}{}{up_to}\"", self.title);
        Some(match &self.statement {
            Statement::UpTo(body) => ClaimText { head: format!("{start}:"), body: body(bound?).to_string() },
            Statement::Always { lows, filter, body, ahead } => {
                let high = bound.map(|bound| (bound - ahead).to_string()).unwrap_or_default();
                let binder = |(name, low)| format!("{name} in {low}..{high}");
                let binders: Vec<String> = subject.binders().iter().zip(lows).map(binder).collect();
                let clauses = match (&subject.region, filter) {
                    (Some(region), _) => region.clauses(binders, filter.as_ref()),
                    (None, Some(filter)) => format!("{} if {filter}", binders.join(", ")),
                    (None, None) => binders.join(", "),
                };
                ClaimText { head: format!("{start} for {clauses}:"), body: body.to_string() }
            }
        })
    }
}
