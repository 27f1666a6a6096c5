//! Answers along one axis that follow from those at a fraction of the size, as in G(n) = G(n // 12).

use super::formula::{Formula, Operator};
use super::guess::{Guess, Statement};
use super::samples::{Samples, code};
use super::sequence::onset;
use super::subject::Subject;
use super::words::{listed, sentence, some};
use super::{Kind, Series};
use crate::interp::Outcome;
use crate::lang::rules::Question;

const MAX_DIVISOR: i64 = 256;
/// The most remainders that have a rule of their own.
const MAX_CASES: i64 = 8;
/// The most sizes that may come before a recursion holds.
const MAX_HEAD: i64 = 64;

/// The answer at `divisor * k + remainder` is `factor * G(index) + slope * k + constant`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Case {
    factor: i64,
    /// `times * k + shift`
    index: (i64, i64),
    slope: i64,
    constant: i64,
}

struct Sequence<'a> {
    low: i64,
    values: &'a [i64],
}

/// With one case, that serves for every remainder.
#[derive(Debug, PartialEq)]
struct Recursion {
    divisor: i64,
    cases: Vec<Case>,
    from: i64,
}

impl Case {
    /// With `k` for the quotient, and `answer` for the answer at an index.
    fn formula(self, k: &Formula, answer: &impl Fn(Formula) -> Formula) -> Formula {
        let times = |factor: i64| (factor, Some(if factor == 1 { k.clone() } else { k.operand() }));
        let ((scale, scaled), (slope, sloped)) = (times(self.index.0), times(self.slope));
        let earlier = answer(Formula::sum([(scale, scaled.as_ref()), (self.index.1, None)]));
        Formula::sum([(self.factor, Some(&earlier)), (slope, sloped.as_ref()), (self.constant, None)])
    }
}

impl Sequence<'_> {
    fn at(&self, size: i64) -> Option<i64> {
        self.values.get(usize::try_from(size - self.low).ok()?).copied()
    }

    /// What the answer at `size` has beyond what the case gives without its constant.
    fn excess(&self, case: Case, divisor: i64, size: i64) -> Option<i64> {
        let k = size / divisor;
        let index = Some(case.index.0 * k + case.index.1).filter(|index| *index < size);
        let earlier = if case.factor == 0 { 0 } else { self.at(index?)?.checked_mul(case.factor)? };
        self.at(size)?.checked_sub(earlier)?.checked_sub(case.slope.checked_mul(k)?)
    }

    /// The case with the constant that makes it right at every `step`-th size from `first` on, but for a few early
    /// ones; and the size after the last of those.
    fn fit(&self, case: Case, divisor: i64, first: i64, step: i64) -> Option<(Case, i64)> {
        let sizes = (first..self.low + self.values.len() as i64).step_by(step as usize);
        let head = MAX_HEAD.min(self.values.len() as i64 / 16);
        let mut later = sizes.clone().skip((head / step + 1) as usize);
        let constant = self.excess(case, divisor, later.next()?)?;
        let is_right = |size: &i64| self.excess(case, divisor, *size) == Some(constant);
        later.all(|size| is_right(&size)).then_some(())?;
        let wrong = sizes.take((head / step + 1) as usize).filter(|size| !is_right(size)).last();
        Some((Case { constant, ..case }, wrong.map_or(self.low, |size| size + 1)))
    }

    /// One rule for all sizes.
    fn whole(&self, may_rise: bool) -> Option<Recursion> {
        (2..=MAX_DIVISOR).find_map(|divisor| {
            let (case, from) =
                self.fit(Case { factor: 1, index: (1, 0), slope: 0, constant: 0 }, divisor, self.low, 1)?;
            (may_rise || case.constant == 0).then(|| Recursion { divisor, cases: vec![case], from })
        })
    }

    /// A rule for each remainder.
    fn by_remainder(&self) -> Option<Recursion> {
        (2..=MAX_CASES).find_map(|divisor| {
            let linear = (0..=divisor).map(|slope| Case { factor: 0, index: (0, 0), slope, constant: 0 });
            let shifts = || (0..divisor).chain([-1, divisor]);
            let indices = || (1..divisor).flat_map(|times| shifts().map(move |shift| (times, shift)));
            let recursive = |factor| indices().map(move |index| Case { factor, index, slope: 0, constant: 0 });
            let choices: Vec<Case> = linear.chain([1, 2, -1].into_iter().flat_map(recursive)).collect();
            let fitted = |remainder: i64| {
                let first = self.low + (remainder - self.low).rem_euclid(divisor);
                choices.iter().find_map(|case| self.fit(*case, divisor, first, divisor))
            };
            let (cases, starts): (Vec<Case>, Vec<i64>) = (0..divisor).map(fitted).collect::<Option<_>>()?;
            let from = starts.into_iter().max()?;
            cases.iter().any(|case| case.factor != 0).then_some(Recursion { divisor, cases, from })
        })
    }
}

/// For outcomes, there must be no draw.
pub fn guess(subject: &Subject<'_>, samples: &Samples) -> Option<Guess> {
    let (low, series, values) = (subject.axes[0].low, samples.series, &samples.values[..]);
    let (sequence, is_outcome) = (Sequence { low, values }, series == Series::Outcome);
    (low >= 0).then_some(())?;
    let Recursion { divisor, cases, from } =
        sequence.whole(!is_outcome).or_else(|| (!is_outcome).then(|| sequence.by_remainder())?)?;
    // It must have been seen to pass a change on twice.
    let changes = values.windows(2).zip(low + 1..).filter(|(pair, size)| pair[0] != pair[1] && *size >= from);
    let believable_from = changes.map(|(_, size)| size).nth(3)?.max(4 * divisor * from.max(1));
    let (name, head) = (&subject.binders()[0], &values[..(from - low) as usize]);
    let ask = |index: Formula| match series {
        Series::Outcome => subject.ask_at(Question::Loses, &[index]),
        _ => subject.ask_at(series.question(), &[index]),
    };
    let mut each = cases.iter().map(|case| case.formula(&name.quotient(divisor), &ask)).enumerate().rev();
    let last = each.next()?.1;
    let value = each.fold(last, |other, (rest, own)| {
        Formula::If(Box::new([name.remainder(divisor).equals(rest as i64), own, other]))
    });
    let letter = if series == Series::Grundy { "G" } else { "M" };
    let (call, k) = (|index: Formula| Formula::Name(format!("{letter}({index})")), Formula::name(subject.local("k")));
    let equations: Vec<String> = match &cases[..] {
        [only] => vec![format!("{} = {}", call(name.clone()), only.formula(&name.quotient(divisor), &call))],
        _ => {
            let size = |rest: i64| Formula::sum([(divisor, Some(&k)), (rest, None)]);
            cases
                .iter()
                .zip(0..)
                .map(|(case, rest)| format!("{} = {}", call(size(rest)), case.formula(&k, &call)))
                .collect()
        }
    };
    let (onset, equations) =
        (onset(subject, from), listed(&equations, "and").replace(&format!(" * {k}"), &k.to_string()));
    let mut facts = vec![("divisor", divisor.into()), ("from", from.into())];
    let start = if low == 0 { String::new() } else { format!(", from {name} = {low}") };
    let (title, words, body) = if is_outcome {
        let losses: Vec<i64> = (low..from).filter(|size| sequence.at(*size) == Some(code(Outcome::Lose))).collect();
        let title = format!("the outcome at {name} is that at {}{onset}", name.quotient(divisor));
        let before = match losses.is_empty() {
            true => format!("Before that{start}, it never happens that {}", subject.says(Outcome::Lose)),
            false => {
                format!(
                    "Before that{start}, {} exactly when {name} is {}",
                    subject.says(Outcome::Lose),
                    listed(&losses, "or")
                )
            }
        };
        (title.clone(), format!("{title}. {before}"), Operator::Iff.of(ask(name.clone()), value))
    } else {
        facts.extend([("formula", equations.as_str().into()), ("first_terms", head.into())]);
        let words = format!("the {} {} follows {equations}{onset}", series.noun(), call(name.clone()));
        let words = if head.is_empty() { words } else { format!("{words}. Before that{start}, it is {}", some(head)) };
        (format!("the {}s follow {equations}{onset}", series.noun()), words, ask(name.clone()).equals(value))
    };
    let scope = if subject.is_list { format!("for {}, ", subject.describe()) } else { String::new() };
    let (words, statement) = (sentence(&format!("{scope}{words}")), Statement::always(vec![from], body));
    Some(Guess { kind: Kind::Recursion, facts, title, words, statement, believable_from })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_remainder_gets_its_rule() {
        // Kimberling's paraphrases: 0, 0, 1, 0, 2, 1, 3, 0, 4, …
        let mut values: Vec<i64> = (0..500).map(|n: i64| n >> (n.trailing_ones() + 1)).collect();
        let even = Case { factor: 0, index: (0, 0), slope: 1, constant: 0 };
        let odd = Case { factor: 1, index: (1, 0), slope: 0, constant: 0 };
        let found = Sequence { low: 0, values: &values }.by_remainder();
        assert_eq!(found, Some(Recursion { divisor: 2, cases: vec![even, odd], from: 0 }));
        values[499] += 1;
        assert_eq!(Sequence { low: 0, values: &values }.by_remainder(), None);
    }
}
