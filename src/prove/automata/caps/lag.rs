//! Shows that the losing sizes keep to a(i) = a(i - 1) + a(i - lag) for ever.
//!
//! The term after a(t) adds a(t + 1 - lag) if f(a(t + 1 - lag)) ≥ a(t) > f(a(t - lag)). Where f lies between two parallel
//! lines, each of the two follows from a linear form of the terms being large enough. Those forms obey the recurrence
//! too. So once they are large enough, and not negative, for more than `lag` terms in a row, their sums stay so.

use super::Caps;
use crate::interp::numbers::Recurrence;
use crate::logic::sets::{Automaton, LinearExpr, Logic, Test, Work};
use crate::prove::evidence::{Capped, Slope, Variant};

/// The slope is read off the caps from here on.
const FAR: i64 = 1 << 30;
const MAX_DENOMINATOR: i64 = 256;

impl Caps {
    /// f(k), or 2^52 if that is less.
    fn cap(&self, k: i64) -> i64 {
        let raise = |cap: i64, bit: u32| {
            if self.too_much.contains(self.base, &[k, cap + (1 << bit)]) { cap } else { cap + (1 << bit) }
        };
        (0..52).rev().fold(0, raise)
    }

    /// Guessed from a few caps, and then proved.
    pub fn slope(&self, logic: &Logic) -> Work<Option<Slope>> {
        let rise = |run: i64| self.cap(FAR + run) - self.cap(FAR);
        let is_period = |run: &i64| rise(*run) < 1 << 20 && rise(run << 20) == rise(*run) << 20;
        let Some(run) = (1..=MAX_DENOMINATOR).find(is_period) else { return Ok(None) };
        let rise = rise(run);
        let heights: Vec<i64> = (FAR..FAR + run).map(|k| run * self.cap(k) - rise * k).collect();
        let [low, high] =
            [heights.iter().min().map_or(0, |least| least + run - 1), heights.iter().copied().max().unwrap_or(0)];
        let under = |height: i64| {
            logic.test(&LinearExpr { constant: height, terms: vec![(0, rise), (1, -run)] }, Test::NotNegative)
        };
        let unforeseen = logic.without(&logic.without(&Automaton::everything(), &under(high)?)?, &self.too_much)?;
        let wrong = logic.or(&logic.and(&self.too_much, &under(low)?)?, &unforeseen)?;
        for from in (0..30).map(|bit| 1 << bit) {
            if logic.such_that(&wrong, &LinearExpr::var(0).offset(-from)?, Test::NotNegative)?.is_empty() {
                return Ok(Some(Slope { rise, run, low, high, from }));
            }
        }
        Ok(None)
    }

    /// The place of a term after which every term follows the recurrence with this lag.
    fn settles(&self, slope: &Slope, lag: usize) -> Option<usize> {
        let [rise, run] = [slope.rise, slope.run].map(i128::from);
        let term = |place: usize| i128::from(self.terms[place]);
        let holds_at = |t: usize| {
            self.terms[t - lag] >= slope.from
                && rise * term(t + 1 - lag) - run * term(t) >= (-slope.low).max(0).into()
                && run * term(t) - rise * term(t - lag) >= (slope.high + 1).max(0).into()
        };
        let mut in_a_row = 0;
        (lag..self.terms.len()).find(|t| {
            in_a_row = if holds_at(*t) { in_a_row + 1 } else { 0 };
            in_a_row > lag
        })
    }

    pub fn evidence(&self, variant: Variant, slope: Slope, lag: Option<usize>) -> Capped {
        const SHOWN: usize = 12;
        let lag = lag.and_then(|lag| Some((lag, self.settles(&slope, lag)?)));
        let terms = self.terms.iter().copied().take(lag.map_or(0, |(_, last)| last + 2).max(SHOWN)).collect();
        Capped { variant, pile: self.pile, caps: (1..=6).map(|k| self.cap(k)).collect(), slope, terms, lag }
    }

    /// A size above which the sequence has just the terms that the game has.
    pub fn agrees_above(&self, slope: &Slope, sequence: &Recurrence) -> Option<i64> {
        let bound = self.terms[self.settles(slope, sequence.lag)?].max(*sequence.first.last()?);
        let (own, other) = (self.terms_up_to(bound), sequence.up_to(bound));
        own.ends_with(&other[other.len() - sequence.lag..]).then_some(bound)
    }

    pub fn terms_up_to(&self, bound: i64) -> &[i64] {
        &self.terms[..self.terms.partition_point(|term| *term <= bound)]
    }

    /// The recurrence that the last terms follow, with as few first terms as it needs. It is a guess.
    pub fn recurrence(&self) -> Option<Recurrence> {
        let (terms, count) = (&self.terms, self.terms.len());
        let lag = count - 1 - terms.binary_search(&(terms[count - 1] - terms[count.checked_sub(2)?])).ok()?;
        let first = (lag..count).rfind(|at| terms[*at] - terms[at - 1] != terms[at - lag]).map_or(lag, |at| at + 1);
        Recurrence::new(terms[..first].to_vec(), lag as i64).ok()
    }
}
