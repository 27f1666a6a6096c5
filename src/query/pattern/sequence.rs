//! Periods in the answers along one axis.

use super::formula::Operator;
use super::guess::{Guess, Phrase, Rivals, Statement};
use super::periodic::{MAX_LISTED, PeriodicFit, Places};
use super::samples::{Samples, code};
use super::subject::Subject;
use super::words::{sentence, some};
use super::{Kind, Series, recursion, sparse};
use crate::interp::Outcome;

/// Fitted to the first half of the samples, and true of the second.
pub fn period(subject: &Subject<'_>, samples: &Samples) -> Option<PeriodicFit> {
    let values = &samples.values;
    PeriodicFit::fit(subject.axes[0].low, values, values.len().div_ceil(2), samples.series != Series::Outcome)
}

pub fn guesses(subject: &Subject<'_>, samples: &Samples) -> Vec<Rivals> {
    let found = period(subject, samples);
    // A period has recursions too, which say less.
    let is_periodic = found.as_ref().is_some_and(|found| Some(believable_from(found)) <= samples.bound);
    let recursive = || (!is_periodic).then(|| recursion::guess(subject, samples)).flatten();
    if samples.series != Series::Outcome {
        return vec![found.iter().map(|found| numbers(subject, samples.series, found)).chain(recursive()).collect()];
    }
    let count = |outcome: &Outcome| samples.values.iter().filter(|value| **value == code(*outcome)).count();
    let mut seen: Vec<Outcome> = [Outcome::Lose, Outcome::Draw, Outcome::Win].into();
    seen.retain(|outcome| count(outcome) > 0);
    let periodic = found.as_ref().map(|found| outcomes(subject, found, &seen));
    let has_draws = seen.contains(&Outcome::Draw);
    // The commonest outcome is what the others leave.
    seen.sort_by_key(count);
    seen.pop();
    let mut groups: Vec<Rivals> = seen.iter().map(|outcome| sparse::guesses(subject, samples, *outcome)).collect();
    groups.resize_with(groups.len().max(1), Vec::new);
    if groups[0].is_empty() && !has_draws {
        groups[0].extend(recursive());
    }
    groups[0].splice(0..0, periodic);
    groups
}

/// Without a proof, a period must come round four times, and begin early: a long calm may be no more
/// than the gap between two rare exceptions, such as the powers of ten.
fn believable_from(found: &PeriodicFit) -> i64 {
    let head = found.from - found.low;
    found.low + (head + 4 * found.period - 1).max(if head <= 2 { 2 * head } else { 16 * head }).max(3)
}

fn facts(found: &PeriodicFit) -> Vec<(&'static str, serde_json::Value)> {
    vec![("period", found.period.into()), ("from", found.from.into())]
}

/// `from pile = 71 on`, or nothing where it holds from 0.
pub fn onset(subject: &Subject<'_>, from: i64) -> String {
    if from == 0 { String::new() } else { format!(" from {} = {from} on", subject.axes[0].binder) }
}

/// The claim that each answer of `series` is the one a period before, plus the saltus.
fn shifted(subject: &Subject<'_>, series: Series, found: &PeriodicFit) -> Statement {
    let later = subject.ask_at(series.question(), &[subject.binders()[0].plus(found.period)]);
    let body = later.equals(subject.ask(series.question()).plus(found.saltus));
    Statement::Always { lows: vec![found.from], filter: None, body, ahead: found.period }
}

fn numbers(subject: &Subject<'_>, series: Series, found: &PeriodicFit) -> Guess {
    let (name, noun, period, onset) = (&subject.binders()[0], series.noun(), found.period, onset(subject, found.from));
    let scope = if subject.is_list { format!("for {}, ", subject.describe()) } else { String::new() };
    let whole = found.formula(name, 12).map(|formula| (found.low, formula));
    let statement = match whole.or_else(|| Some((found.from, found.tail_formula(name)?))) {
        Some((low, formula)) => Statement::always(vec![low], subject.ask(series.question()).equals(formula)),
        None => shifted(subject, series, found),
    };
    let (mut facts, cycle) = (facts(found), some(found.cycle()));
    let (kind, title, words) = match (found.saltus, period) {
        (0, 1) => {
            let title = format!("the {noun} is always {cycle}{onset}");
            (Kind::Period, title, format!("{scope}the {noun} is always {cycle}{onset}"))
        }
        (0, _) => {
            let title = format!("the {noun}s have period {period}{onset}");
            (Kind::Period, title, format!("{scope}the {noun}s repeat with period {period}{onset}: {cycle}"))
        }
        (saltus, _) => {
            facts.push(("saltus", saltus.into()));
            let change = if saltus > 0 { "rises" } else { "falls" };
            let title = format!("the {noun}s have arithmetic period {period}{onset}");
            let first: Vec<i64> = (found.from..).map_while(|at| found.at(at)).take(25).collect();
            let words = format!(
                "{scope}the {noun} {change} by {} whenever {name} grows by {period}{onset}",
                saltus.unsigned_abs()
            );
            (Kind::ArithmeticPeriod, title, format!("{words}: {}", some(&first)))
        }
    };
    Guess { kind, facts, title, words: sentence(&words), statement, believable_from: believable_from(found) }
}

/// `loses(n) <=> …`, and the same in words.
pub fn exactly(subject: &Subject<'_>, outcome: Outcome, condition: Result<Phrase, bool>) -> Phrase {
    let (asked, says) = (subject.ask_is(outcome), subject.says(outcome));
    match condition {
        Ok(Phrase { formula, words }) => {
            Phrase { formula: Operator::Iff.of(asked, formula), words: format!("{says} exactly when {words}") }
        }
        Err(true) => Phrase { formula: asked, words: format!("{says} in every case") },
        Err(false) => Phrase { formula: asked.negated(), words: format!("it never happens that {says}") },
    }
}

/// `seen` has the outcomes that occur, wins last.
fn outcomes(subject: &Subject<'_>, found: &PeriodicFit, seen: &[Outcome]) -> Guess {
    let (name, period, onset) = (&subject.binders()[0], found.period, onset(subject, found.from));
    let mut sets: Vec<(Outcome, Places)> =
        seen.iter().map(|outcome| (*outcome, found.places_of(code(*outcome)))).collect();
    let mut facts = facts(found);
    if let Some((_, losses)) = sets.iter().find(|(outcome, _)| *outcome == Outcome::Lose) {
        facts.push(("losing_remainders", (0..period).filter(|at| losses.without_exceptions().contains(*at)).collect()));
    }
    // With two outcomes, one says it all; but a claim about losses alone cannot tell wins from draws.
    if sets.len() > 1 && seen.contains(&Outcome::Win) {
        sets.pop();
    }
    let is_whole = sets.iter().all(|(_, places)| places.exceptions() <= MAX_LISTED / 2);
    if !is_whole {
        sets.iter_mut().for_each(|(_, places)| *places = places.without_exceptions());
    }
    let parts: Vec<Phrase> =
        sets.iter().map(|(outcome, places)| exactly(subject, *outcome, places.phrase(name))).collect();
    let is_short = |places: &Places| {
        places.remainders().len().min(places.period() as usize - places.remainders().len()) <= MAX_LISTED
    };
    let body = match &parts[..] {
        [only] => Some(only.formula.clone()),
        _ => Operator::And.chain(parts.iter().map(|part| part.formula.clone().grouped())),
    };
    let first = if is_whole { found.low } else { found.from };
    let statement = match body.filter(|_| sets.iter().all(|(_, places)| is_short(places))) {
        Some(body) => Statement::always(vec![first], body),
        None => shifted(subject, Series::Outcome, found),
    };
    let list = if subject.is_list { format!("for {}, ", subject.describe()) } else { String::new() };
    let scope = if first == 0 { list } else { format!("{list}from {name} = {first} on, ") };
    let said: Vec<&str> = parts.iter().map(|part| part.words.as_str()).collect();
    let mut words = sentence(&format!("{scope}{}", said.join("; ")));
    // A claim about one outcome leaves open which of the other two the remaining sizes have.
    let only = if let [(outcome, _)] = sets[..] { Some(outcome) } else { None };
    let noun = only.map_or("outcomes", |outcome| if outcome == Outcome::Lose { "losses" } else { "draws" });
    let title = match period {
        1 if only.is_some_and(|outcome| found.at(found.from) != Some(code(outcome))) => {
            format!("there are no {noun}{onset}")
        }
        1 => format!("the outcome stays the same{onset}"),
        _ => format!("the {noun} have period {period}{onset}"),
    };
    if period > 1 && (found.from > found.low || parts.len() > 1) {
        words = format!("{words} {}", sentence(&title));
    }
    Guess { kind: Kind::Period, facts, title, words, statement, believable_from: believable_from(found) }
}
