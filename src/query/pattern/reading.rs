//! What a proved automaton shows, where no formula was found.

use super::confirm::{Examined, Examiner, rationed};
use super::formula::{Formula, Operator};
use super::guess::{Guess, Statement};
use super::regex::Regex;
use super::samples::{Samples, code};
use super::subject::Subject;
use super::words::{joined, listed, some, tuple};
use super::{ClaimText, Kind, Reading, Series, Standing};
use crate::base::fuel::Fuel;
use crate::interp::Outcome;
use crate::prove::automata::{self, Drawing};
use crate::solve::{Engine, Property};

/// The most losses that are listed, and the longest regular expression that is shown.
const FIRST: usize = 12;
const MAX_EXPRESSION: usize = 60;

/// Tries to prove an automaton for the positions like the largest that was solved.
pub fn of(
    subject: &Subject<'_>,
    samples: &Samples,
    examiner: &mut Examiner<'_>,
    allowance: Option<Fuel>,
) -> Option<Reading> {
    let (job, series) = (subject.job, samples.series);
    let is_one_game = !subject.targets.iter().any(|target| job.changes_rules(*target));
    (is_one_game && series != Series::Margin && job.setup.engine != Engine::Reference).then_some(())?;
    let (interp, position) =
        subject.start_at(samples.iter().map(|(point, _)| point).max_by_key(|point| point.iter().min())?)?;
    let property = if series == Series::Grundy { Property::Grundy } else { Property::Outcome };
    let drawing = rationed(job, allowance, || Ok(automata::find(&interp, &position, property))).ok()??;
    drawing.within.is_none().then_some(())?;

    let states = 1 + drawing.transitions.iter().map(|(.., to)| *to).max().unwrap_or(0);
    let expression = (series == Series::Outcome).then(|| Regex::of(&drawing, states)).flatten();
    let expression = expression.map(|regex| regex.to_string()).filter(|text| text.len() <= MAX_EXPRESSION);
    let mut losses = samples.iter().filter(|(_, value)| series == Series::Outcome && *value == code(Outcome::Lose));
    let first: Vec<Vec<i64>> = losses.by_ref().map(|(point, _)| point.to_vec()).take(FIRST).collect();
    let mut words = proved(subject, &drawing, states, expression.as_deref());
    if series == Series::Grundy && samples.is_sequence() && subject.region.is_none() {
        words += &format!(" The values from {} on are {}", subject.describe_at(&subject.lows()), some(&samples.values));
    } else if !first.is_empty() {
        let points = joined(first.iter().map(|point| tuple(point)), ", ");
        let (names, end) = (tuple(&subject.binders()), if losses.next().is_some() { ", …" } else { "." });
        words += &format!(" The first losses among the positions studied are at {names} = {points}{end}");
    }
    Some(Reading { states, words, expression, first, claim: claim(subject, series, examiner), drawing })
}

/// What is proved, in words.
fn proved(subject: &Subject<'_>, drawing: &Drawing, states: usize, expression: Option<&str>) -> String {
    let Drawing { base, position, .. } = drawing;
    let tracks: Vec<Formula> = (0..subject.axes.len()).map(|axis| Formula::Name(format!("n{axis}"))).collect();
    // The automaton has names of its own, for a position that may have more to it than what grows.
    let (numbers, place) = match joined(subject.settings(&tracks).iter().map(|(_, it)| it), ", ") == *position {
        true => (listed(&subject.binders(), "and"), String::new()),
        false => {
            let numbers: Vec<&String> = drawing.numbers.iter().filter(|name| *name != "grundy").collect();
            (listed(&numbers, "and"), format!(", in every position of the form {position}"))
        }
    };
    let (plural, what) =
        (if states == 1 { "" } else { "s" }, if drawing.set == "losses" { "losses" } else { "Grundy values" });
    let mut words = format!(
        "It is proved, though, that an automaton with {states} state{plural} reads the {what} off the {base} digits of \
         {numbers}{place}."
    );
    if let Some(expression) = expression {
        words += &format!(
            " From {numbers} = 1 on, {} exactly when those digits match the regular expression `{expression}`.",
            subject.says(Outcome::Lose)
        );
    }
    words
}

/// A claim that says little, but whose proof needs the automaton.
fn claim(subject: &Subject<'_>, series: Series, examiner: &mut Examiner<'_>) -> Option<ClaimText> {
    let (title, body) = match series {
        Series::Outcome => {
            ("no game is drawn", Operator::Or.of(subject.ask_is(Outcome::Lose), subject.ask_is(Outcome::Win)))
        }
        _ => ("every position has a Grundy value", Operator::AtLeast.of(subject.ask(series.question()), 0)),
    };
    let (title, statement) = (title.into(), Statement::always(subject.lows(), body));
    let guess =
        Guess { kind: Kind::Formula, facts: Vec::new(), title, words: String::new(), statement, believable_from: 0 };
    match examiner.prove(subject, &guess, series) {
        Examined::Stands(claim, Standing::Proved(proof)) if !proof.automata.is_empty() => Some(claim),
        _ => None,
    }
}
