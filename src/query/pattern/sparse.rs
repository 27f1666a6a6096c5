//! Sizes that grow ever rarer: recurrences among them, and the well-known sets of numbers.

use super::Kind;
use super::formula::{Formula, Operator};
use super::guess::{Guess, Phrase, Rivals, Statement};
use super::periodic::among;
use super::samples::{Samples, code};
use super::sequence::{exactly, onset};
use super::subject::Subject;
use super::words::{sentence, some};
use crate::base::fuel::Fuel;
use crate::interp::{Outcome, numbers};
use crate::lang::rules::Builtin;
use crate::prove::automata::capped_recurrence;

const MAX_LAG: usize = 200;
/// For recurrences with other factors than 1, of which there are many more to fit by chance.
const MAX_WEIGHTED_LAG: usize = 12;
/// The most terms that may come before a recurrence holds.
const MAX_HEAD: usize = 1000;
const MAX_EXCEPTIONS: usize = 6;
/// The work for testing the conditions of Schwenk's theorem.
const THEOREM_FUEL: Fuel = Fuel::millis(500);

/// a(i) = `last` a(i-1) + `lagged` a(i-`lag`) + `constant`
#[derive(Clone, Copy, Debug, PartialEq)]
struct Recurrence {
    last: i64,
    lagged: i64,
    lag: usize,
    constant: i64,
}

impl Recurrence {
    /// The term after `terms`.
    fn next(self, terms: &[i64]) -> Option<i64> {
        let lagged = terms[terms.len().checked_sub(self.lag)?].checked_mul(self.lagged)?;
        terms.last()?.checked_mul(self.last)?.checked_add(lagged)?.checked_add(self.constant)
    }

    /// The place from which every term follows it.
    fn start(self, terms: &[i64]) -> usize {
        (0..terms.len()).rev().find(|at| self.next(&terms[..*at]) != Some(terms[*at])).map_or(0, |at| at + 1)
    }

    /// `term(k)` is the term `k` places back.
    fn formula(self, term: impl Fn(usize) -> Formula) -> Formula {
        let (last, lagged) = (term(1), term(self.lag));
        match self.lag {
            1 => Formula::sum([(self.last + self.lagged, Some(&last)), (self.constant, None)]),
            _ => Formula::sum([(self.last, Some(&last)), (self.lagged, Some(&lagged)), (self.constant, None)]),
        }
    }

    /// How many terms must follow it for that to be no accident.
    fn evidence(self) -> usize {
        self.lag + if (self.last, self.lagged, self.constant) == (1, 1, 0) { 4 } else { 6 }
    }

    /// Fitted to the first three quarters of all the terms up to `bound`, and tested on the rest; with its start.
    fn fit(terms: &[i64], bound: i64) -> Option<(Recurrence, usize)> {
        let part = &terms[..terms.len() - terms.len() / 4];
        let (newest, before) = part.split_last()?;
        let plain = (1..=MAX_LAG).map(|lag| Recurrence { last: 1, lagged: 1, lag, constant: 0 });
        let weights = |lag| (0..=16).flat_map(move |last| (-6..=16).map(move |lagged| (last, lagged, lag)));
        let weights = (0..=15).map(|lagged| (1, lagged, 1)).chain((2..=MAX_WEIGHTED_LAG).flat_map(weights));
        let weighted = weights.filter_map(|(last, lagged, lag)| {
            let rule = Recurrence { last, lagged, lag, constant: 0 };
            Some(Recurrence { constant: newest.checked_sub(rule.next(before)?)?, ..rule })
        });
        let widest = |terms: &[i64]| terms.windows(2).map(|pair| pair[1] - pair[0]).max();
        plain.chain(weighted).filter(|rule| rule.start(part) + 2 <= part.len()).find_map(|rule| {
            let start = rule.start(terms);
            let holds = start < part.len() && start <= MAX_HEAD && start + rule.evidence() <= terms.len();
            // Gaps that stop growing make a period, which has tests of its own.
            let thins_out = || widest(&terms[start..]) > widest(&terms[start..start.midpoint(terms.len()) + 1]);
            (holds && thins_out() && rule.next(terms).is_none_or(|next| next > bound)).then_some((rule, start))
        })
    }
}

struct Known {
    /// Such as `each power of 2`, for a claim's title.
    members: String,
    phrase: Phrase,
    holds: Box<dyn Fn(i64) -> bool>,
}

/// Sets of numbers that the language can name, as conditions on `variable + shift`.
fn known(variable: &Formula, shift: i64) -> Vec<Known> {
    let (n, mut sets) = (variable.plus(shift), Vec::new());
    let mut add = |formula: Formula, times: &str, noun: &str, holds: Box<dyn Fn(i64) -> bool>| {
        let phrase = Phrase { formula, words: format!("{n} is {times}a {noun}") };
        sets.push(Known {
            members: format!("{times}each {noun}"),
            phrase,
            holds: Box::new(move |at| holds(at + shift)),
        });
    };
    let test = |function, number: &Formula| Formula::call(function, [number]);
    let is_square = |n: i64| n.checked_isqrt().is_some_and(|root| root * root == n);
    for (factor, base) in (1..=9).flat_map(|factor| (2..=10).map(move |base| (factor, base))) {
        let is_power = |number: Formula| Formula::call(Builtin::IsPower, [number, Formula::Int(base)]);
        let (formula, times) = match factor {
            1 => (is_power(n.clone()), String::new()),
            _ => (
                Operator::And.of(n.remainder(factor).equals(0), is_power(n.quotient(factor))),
                format!("{factor} times "),
            ),
        };
        let holds = move |n: i64| n % factor == 0 && numbers::is_power(n / factor, base);
        add(formula, &times, &format!("power of {base}"), Box::new(holds));
    }
    let is_fibonacci = |n: i64| numbers::fibonacci_numbers().find(|number| *number >= n) == Some(n);
    add(test(Builtin::IsFibonacci, &n), "", "Fibonacci number", Box::new(is_fibonacci));
    add(test(Builtin::IsSquare, &n), "", "square", Box::new(is_square));
    let is_triangular = move |n: i64| is_square(n.saturating_mul(8).saturating_add(1));
    add(
        test(Builtin::IsSquare, &Formula::sum([(8, Some(&n)), (1, None)])),
        "",
        "triangular number",
        Box::new(is_triangular),
    );
    add(test(Builtin::IsPrime, &n), "", "prime", Box::new(numbers::is_prime));
    for (parity, word) in [(0, "even"), (1, "odd")] {
        let ones = test(Builtin::Popcount, &n).remainder(2).equals(i64::from(parity));
        let noun = format!("number with an {word} count of ones in binary");
        add(ones, "", &noun, Box::new(move |n| n >= 0 && n.count_ones() % 2 == parity));
        let zeros = test(Builtin::IsSquare, &Formula::call(Builtin::Gcd, [n.clone(), Operator::Power.of(2, 62)]));
        let noun = format!("number that ends in an {word} count of zeros in binary");
        add(
            if parity == 0 { zeros } else { zeros.negated() },
            "",
            &noun,
            Box::new(move |n| n.trailing_zeros() % 2 == parity),
        );
    }
    sets
}

/// The known set with the fewest exceptions, all among the first few terms; and the last of them.
fn closed_form(variable: &Formula, low: i64, bound: i64, terms: &[i64]) -> Option<(Known, i64)> {
    let tested = terms.get(terms.len().checked_sub(5)?..)?;
    let with_exceptions = |mut set: Known| {
        tested.iter().all(|term| (set.holds)(*term)).then_some(())?;
        let (mut missing, mut extra, mut rest) = (Vec::new(), Vec::new(), terms.iter().peekable());
        for at in low..=bound {
            match (rest.next_if_eq(&&at).is_some(), (set.holds)(at)) {
                (is, should) if is == should => continue,
                (true, _) => extra.push(at),
                (false, _) => missing.push(at),
            }
            (at < tested[0].min(terms[terms.len() / 2]) && missing.len() + extra.len() <= MAX_EXCEPTIONS)
                .then_some(())?;
        }
        for (values, negated, operator, joint) in
            [(&missing, true, Operator::And, " and "), (&extra, false, Operator::Or, ", or ")]
        {
            if !values.is_empty() {
                set.phrase = Phrase::join([set.phrase, among(variable, values, negated)], operator, joint)?;
            }
        }
        Some((missing.len() + extra.len(), set, missing.into_iter().chain(extra).max().unwrap_or(low)))
    };
    let sets = [0, 1, -1, 2, -2, 3, -3].into_iter().flat_map(|shift| known(variable, shift));
    sets.filter_map(with_exceptions).min_by_key(|(exceptions, ..)| *exceptions).map(|(_, set, last)| (set, last))
}

/// A recurrence without factors that gives just these losing sizes up to `bound`, with its start and its terms. It is the one
/// that Schwenk's theorem gives, which may begin far beyond the data, or else the fitted one.
fn lagged(
    subject: &Subject<'_>,
    terms: &[i64],
    fitted: Option<(Recurrence, usize)>,
    bound: i64,
) -> Option<(Recurrence, usize, Vec<i64>)> {
    let by_theorem = || {
        let (interp, position) = subject.start_at(&[bound])?;
        (!interp.facts.keeps_prev.is_empty() || position.state.len() > 1).then_some(())?;
        subject
            .job
            .within(THEOREM_FUEL * subject.job.budget.effort, || Ok(capped_recurrence(&interp, &position)))
            .ok()?
    };
    let by_data =
        fitted.and_then(|(rule, start)| numbers::Recurrence::new(terms[..start].to_vec(), rule.lag as i64).ok());
    [by_theorem(), by_data].into_iter().flatten().find_map(|sequence| {
        let mut all = sequence.up_to(i64::MAX);
        all.retain(|term| *term >= subject.axes[0].low.max(1));
        all.splice(..0, terms.first().copied().filter(|first| *first == 0));
        let rule = Recurrence { last: 1, lagged: 1, lag: sequence.lag, constant: 0 };
        let (start, fits) = (rule.start(&all), all[..all.partition_point(|term| *term <= bound)] == *terms);
        (fits && start < all.len()).then_some((rule, start, all))
    })
}

/// Guesses about the sizes that have this outcome.
pub fn guesses(subject: &Subject<'_>, samples: &Samples, outcome: Outcome) -> Rivals {
    let (name, low, bound) = (subject.axes[0].binder.clone(), subject.axes[0].low, samples.bound.unwrap_or(0));
    let terms: Vec<i64> = samples.iter().filter(|(_, value)| *value == code(outcome)).map(|(at, _)| at[0]).collect();
    let sizes = match outcome {
        Outcome::Lose => "losing sizes",
        Outcome::Win => "winning sizes",
        Outcome::Draw => "drawn sizes",
    };
    let scope = if low == 0 { String::new() } else { format!("from {name} = {low} on, ") };
    let described = |rule: Recurrence, start: usize, terms: &[i64], statement: Statement, believable_from: i64| {
        let formula = format!("a(i) = {}", rule.formula(|back| Formula::Name(format!("a(i-{back})"))));
        let from = terms[start];
        let mut facts = vec![("sizes", outcome.name().into()), ("lag", rule.lag.into()), ("from", from.into())];
        facts.extend([("formula", formula.as_str().into()), ("first_terms", terms[..=start].into())]);
        let words = format!("{scope}{} when {name} is {}", subject.says(outcome), some(terms).trim_end_matches(", …"));
        let title = format!("the {sizes} follow {formula} from {from} on");
        let words = format!("{} {}", sentence(&format!("{words}, …")), sentence(&title));
        Guess { kind: Kind::Recurrence, facts, title, words, statement, believable_from }
    };
    let fitted = Recurrence::fit(&terms, bound);
    // Only a proof can make it stand. Without one, the next guess checks the same on a range.
    let endless = (outcome == Outcome::Lose).then(|| lagged(subject, &terms, fitted, bound)).flatten().map(
        |(rule, start, terms)| {
            let args = [Formula::name(&name), Formula::list(&terms[..start]), Formula::Int(rule.lag as i64)];
            let body = Operator::Iff.of(subject.ask_is(outcome), Formula::call(Builtin::InRecurrence, args));
            described(rule, start, &terms, Statement::always(vec![low], body), i64::MAX)
        },
    );
    let recurrence = fitted.map(|(rule, start)| {
        let own = terms.clone();
        let (a, i, asked, terms) = (subject.local("a"), subject.local("i"), subject.ask_is(outcome), terms.clone());
        let (name, believable_from) = (name.clone(), terms[start + rule.evidence() - 1]);
        let body = move |bound: i64| {
            let (count, first) = (terms.partition_point(|term| *term <= bound) as i64, start as i64);
            let sizes = Formula::Filter(name.clone(), Box::new([Operator::Range.of(low, bound), asked.clone()]));
            let term = |back: usize| Formula::name(&a).index(Formula::name(&i).plus(-(back as i64)));
            let is_complete = Formula::call(Builtin::Len, [Formula::name(&a)]).equals(count);
            let begins =
                Formula::name(&a).index(Operator::Range.of(0, first - 1)).equals(Formula::list(&terms[..start]));
            let later = Operator::Range.of(first, count - 1);
            let follows = Formula::All(i.clone(), Box::new([later, term(0).equals(rule.formula(term))]));
            Formula::Let(a.clone(), Box::new([sizes, Operator::And.of(Operator::And.of(is_complete, begins), follows)]))
        };
        described(rule, start, &own, Statement::UpTo(Box::new(body)), believable_from)
    });
    let closed = closed_form(&Formula::name(&name), low, bound, &terms).map(|(set, last_exception)| {
        let Phrase { formula, words } = exactly(subject, outcome, Ok(set.phrase));
        let mut guess = Guess {
            kind: Kind::Formula,
            facts: vec![("sizes", outcome.name().into())],
            title: format!("the {sizes} come from {}{}", set.members, onset(subject, low)),
            words: sentence(&format!("{scope}{words}")),
            statement: Statement::always(vec![low], formula),
            believable_from: terms.iter().copied().filter(|term| *term > last_exception).nth(4).unwrap_or(bound),
        };
        if let Some(recurrence) = &recurrence {
            (guess.kind, guess.facts) = (recurrence.kind, recurrence.facts.clone());
            guess.title = recurrence.title.clone();
            guess.words = format!("{} {}", guess.words, sentence(&recurrence.title));
        }
        guess
    });
    closed.into_iter().chain(endless).chain(recurrence).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recurrences_are_found_with_their_start() {
        let pell = [0, 3, 4, 5, 12, 29, 70, 169, 408, 985, 2378, 5741, 13860, 33461, 80782];
        let rule = Recurrence { last: 2, lagged: 1, lag: 2, constant: 0 };
        assert_eq!(Recurrence::fit(&pell, 100_000), Some((rule, 5)));
        assert_eq!(Recurrence::fit(&pell, 200_000), None, "195,025 is missing");
        assert_eq!(Recurrence::fit(&(0..50).map(|i| 4 * i).collect::<Vec<i64>>(), 197), None, "a period");
    }
}
