//! Sequences that repeat from some point on, and expressions for them.

use super::formula::{Formula, Operator};
use super::guess::Phrase;
use super::words::{listed, some};

/// The most numbers that a claim spells out in one list.
pub const MAX_LISTED: usize = 100;

/// The numbers at `low`, `low + 1`, …: from `from` on, each `period` places add `saltus`.
#[derive(Clone, Debug, PartialEq)]
pub struct PeriodicFit {
    pub low: i64,
    pub from: i64,
    pub period: i64,
    pub saltus: i64,
    /// From `low` to the end of the first period.
    table: Vec<i64>,
}

/// The start and the period that leave least unexplained, if the period comes round twice.
fn least_period(values: &[i64]) -> Option<(usize, usize)> {
    // The Z-function of the reversed values: how far back from the end they agree with themselves, shifted.
    let (count, back) = (values.len(), |place: usize| values[values.len() - 1 - place]);
    let (mut agree, mut left, mut right) = (vec![0; count / 2 + 1], 0, 0);
    for shift in 1..agree.len() {
        let mut length = if shift < right { agree[shift - left].min(right - shift) } else { 0 };
        while shift + length < count && back(length) == back(shift + length) {
            length += 1;
        }
        agree[shift] = length;
        if shift + length > right {
            (left, right) = (shift, shift + length);
        }
    }
    let period = (1..agree.len()).rev().filter(|shift| agree[*shift] >= *shift).max_by_key(|shift| agree[*shift])?;
    Some((count - period - agree[period], period))
}

impl PeriodicFit {
    /// Fitted to the first `fitted` values and true of them all. With `may_rise`, the saltus need not be 0.
    pub fn fit(low: i64, values: &[i64], fitted: usize, may_rise: bool) -> Option<PeriodicFit> {
        let part = values.get(..fitted)?;
        let steps = || part.windows(2).map(|pair| pair[1].checked_sub(pair[0])).collect::<Option<Vec<i64>>>();
        let tested = |(start, period): (usize, usize)| {
            let saltus = values[start + period].checked_sub(values[start])?;
            let table = values[..start + period].to_vec();
            let found = PeriodicFit { low, from: low + start as i64, period: period as i64, saltus, table };
            values.iter().zip(low..).all(|(value, at)| found.at(at) == Some(*value)).then_some(found)
        };
        let level = least_period(part).and_then(tested);
        let rising = || least_period(&steps()?).and_then(tested);
        // A few equal values at the end are no evidence against a rise that runs through them all.
        match level {
            Some(level) if !may_rise || level.table.len() <= fitted / 2 => Some(level),
            level if may_rise => rising().filter(|found| found.saltus != 0).or(level),
            _ => None,
        }
    }

    /// `None` below `low`, or past 64 bits.
    pub fn at(&self, at: i64) -> Option<i64> {
        let rounds = (at - self.from).max(0) / self.period;
        let value = self.table.get(usize::try_from(at - rounds * self.period - self.low).ok()?)?;
        value.checked_add(rounds.checked_mul(self.saltus)?)
    }

    /// The values before `from`.
    pub fn head(&self) -> &[i64] {
        &self.table[..(self.from - self.low) as usize]
    }

    /// The values of the first period.
    pub fn cycle(&self) -> &[i64] {
        &self.table[(self.from - self.low) as usize..]
    }

    /// By remainder: the values that the repeating part, continued, has at 0, 1, …, `period - 1`.
    fn by_remainder(&self) -> Vec<i64> {
        let value = |remainder: i64| {
            let place = (remainder - self.from).rem_euclid(self.period);
            let rounds = (self.from + place).div_euclid(self.period);
            self.cycle()[place as usize].wrapping_sub(rounds.wrapping_mul(self.saltus))
        };
        (0..self.period).map(value).collect()
    }

    /// An expression for the values from `from` on, unless it would be long.
    pub fn tail_formula(&self, variable: &Formula) -> Option<Formula> {
        let (period, saltus) = (self.period, self.saltus);
        if self.cycle().len() > MAX_LISTED {
            return None;
        }
        let mut table = self.by_remainder();
        let mut rise = (saltus, variable.quotient(period).grouped());
        if saltus % period == 0 {
            rise = (saltus / period, variable.operand());
            table.iter_mut().zip(0i64..).for_each(|(value, at)| *value = value.wrapping_sub(at.wrapping_mul(rise.0)));
        }
        let shift = |shift: &i64| table.iter().zip(0..).all(|(value, at)| *value == (at + shift) % period);
        let rest = match (0..period).find(shift) {
            _ if table.iter().all(|value| *value == table[0]) => (table[0], None),
            Some(shift) => (1, Some(variable.plus(shift).remainder(period))),
            None => (1, Some(Formula::list(&table).index(variable.remainder(period)))),
        };
        Some(match (rise.0, rest.0) {
            (1, 0) if saltus == period => variable.clone(),
            (1, 0) => variable.quotient(period),
            _ => Formula::sum([(rise.0, Some(&rise.1)), (rest.0, rest.1.as_ref())]),
        })
    }

    /// An expression for all the values, if at most `longest_head` come before `from`.
    pub fn formula(&self, variable: &Formula, longest_head: usize) -> Option<Formula> {
        let tail = self.tail_formula(variable)?;
        let head = match self.head() {
            [] => return Some(tail),
            head if head.len() > longest_head => return None,
            [first, rest @ ..] if rest.iter().all(|value| value == first) => first.into(),
            head => Formula::list(head).index(variable.plus(-self.low)),
        };
        Some(Operator::Less.of(variable, self.from).choose(head, tail))
    }

    /// Where the value is `wanted`, for a saltus of 0.
    pub fn places_of(&self, wanted: i64) -> Places {
        let is_wanted: Vec<bool> = self.by_remainder().iter().map(|value| *value == wanted).collect();
        let repeats = |period: &usize| {
            is_wanted.len().is_multiple_of(*period) && is_wanted[*period..] == is_wanted[..is_wanted.len() - period]
        };
        let period = (1..=is_wanted.len()).find(repeats).unwrap_or(1);
        let mut places = Places { by_remainder: is_wanted[..period].to_vec(), ..Places::default() };
        for (value, at) in self.head().iter().zip(self.low..) {
            match (*value == wanted, places.has_remainder(at)) {
                (true, false) => places.extra.push(at),
                (false, true) => places.missing.push(at),
                _ => {}
            }
        }
        // Two or more exceptions that are all there could be make a threshold.
        let are_all = |exceptions: &[i64], usual: bool| {
            let below = exceptions.last().map(|last| last + 1).filter(|_| exceptions.len() > 1)?;
            let possible = (self.low..below).filter(|at| places.has_remainder(*at) == usual).count();
            (possible == exceptions.len()).then_some(below)
        };
        let has_no_hole = |below: &i64| places.missing.iter().all(|at| at >= below);
        let thresholds = (are_all(&places.missing, true), are_all(&places.extra, false).filter(has_no_hole));
        (places.least, places.all_below) = thresholds;
        places.least.inspect(|_| places.missing.clear());
        places.all_below.inspect(|_| places.extra.clear());
        places
    }
}

/// The numbers that have one of some remainders, with exceptions.
#[derive(Clone, Debug, Default)]
pub struct Places {
    by_remainder: Vec<bool>,
    /// The remainders count from here on.
    least: Option<i64>,
    missing: Vec<i64>,
    all_below: Option<i64>,
    extra: Vec<i64>,
}

impl Places {
    pub fn of_remainders(period: i64, remainders: &[i64]) -> Places {
        Places { by_remainder: (0..period).map(|at| remainders.contains(&at)).collect(), ..Places::default() }
    }

    pub fn period(&self) -> i64 {
        self.by_remainder.len() as i64
    }

    pub fn remainders(&self) -> Vec<i64> {
        (0..self.period()).filter(|at| self.has_remainder(*at)).collect()
    }

    pub fn exceptions(&self) -> usize {
        self.missing.len() + self.extra.len()
    }

    fn has_remainder(&self, at: i64) -> bool {
        self.by_remainder[at.rem_euclid(self.period()) as usize]
    }

    pub fn contains(&self, at: i64) -> bool {
        self.has_remainder(at) && self.least.is_none_or(|least| at >= least) && !self.missing.contains(&at)
            || self.all_below.is_some_and(|below| at < below)
            || self.extra.contains(&at)
    }

    /// The repeating part alone.
    pub fn without_exceptions(&self) -> Places {
        Places { by_remainder: self.by_remainder.clone(), ..Places::default() }
    }

    /// `Err` where it holds of all numbers, or of none.
    pub fn phrase(&self, variable: &Formula) -> Result<Phrase, bool> {
        let (period, remainders) = (self.period(), self.remainders());
        let others: Vec<i64> = (0..period).filter(|at| !self.has_remainder(*at)).collect();
        let mut all = Vec::new();
        if period > 1 {
            let negated = others.len() < remainders.len() && (others.len() == 1 || remainders.len() > 8);
            let (shown, not) = if negated { (&others, "not ") } else { (&remainders, "") };
            let words = match shown[..] {
                [0] => format!("{variable} is {not}a multiple of {period}"),
                _ => format!(
                    "{variable} divided by {period} leaves {} {}",
                    if negated { "anything but" } else { "remainder" },
                    choice(shown)
                ),
            };
            all.push(Phrase { formula: among(&variable.remainder(period), shown, negated).formula, words });
        }
        all.extend(self.least.map(|least| compared(variable, Operator::AtLeast, "at least", least)));
        all.extend((!self.missing.is_empty()).then(|| among(variable, &self.missing, true)));
        if !remainders.is_empty() && all.is_empty() {
            return Err(true);
        }
        let mut any: Vec<Phrase> = Phrase::join(all, Operator::And, " and ").into_iter().collect();
        any.extend(self.all_below.map(|below| compared(variable, Operator::AtMost, "at most", below - 1)));
        any.extend((!self.extra.is_empty()).then(|| among(variable, &self.extra, false)));
        Phrase::join(any, Operator::Or, ", or ").ok_or(false)
    }
}

fn compared(variable: &Formula, operator: Operator, words: &str, bound: i64) -> Phrase {
    Phrase { formula: operator.of(variable, bound), words: format!("{variable} is {words} {bound}") }
}

fn choice(values: &[i64]) -> String {
    if values.len() <= 24 { listed(values, "or") } else { some(values) }
}

/// `n == 3`, `n not in [1, 2]`
pub fn among(variable: &Formula, values: &[i64], negated: bool) -> Phrase {
    let formula = match (values, negated) {
        ([only], false) => Operator::Equal.of(variable, only),
        ([only], true) => Operator::NotEqual.of(variable, only),
        (_, false) => Operator::In.of(variable, Formula::list(values)),
        (_, true) => Operator::NotIn.of(variable, Formula::list(values)),
    };
    Phrase { formula, words: format!("{variable} is {}{}", if negated { "not " } else { "" }, choice(values)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_period_and_its_start_are_the_least() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..500 {
            let (start, period) = (random.usize(0..12), random.usize(1..12));
            let mut values: Vec<i64> = (0..start + period).map(|_| random.i64(0..2)).collect();
            (start + period..100).for_each(|at| values.push(values[at - period]));
            let repeats =
                |start: usize, period: usize| (start..100 - period).all(|at| values[at] == values[at + period]);
            let period = (1..).find(|period| repeats(start, *period)).unwrap();
            let start = (0..).find(|start| repeats(*start, period)).unwrap();
            let found = PeriodicFit::fit(0, &values, 50, false).unwrap();
            assert_eq!((found.from, found.period), (start as i64, period as i64), "{values:?}");
            let places = found.places_of(1);
            assert!(values.iter().zip(0..).all(|(value, at)| places.contains(at) == (*value == 1)), "{values:?}");
        }
    }

    #[test]
    fn a_period_that_fails_on_the_rest_is_dropped() {
        let values: Vec<i64> = (0..40).map(|at| if at == 33 { 9 } else { at % 5 }).collect();
        assert_eq!(PeriodicFit::fit(0, &values, 20, true), None);
    }
}
