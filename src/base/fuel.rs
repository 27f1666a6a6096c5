//! Counted work, which stands in for time wherever a choice must not depend on the machine.
//!
//! Each thread has a meter. Whatever does work burns fuel on it, at about one unit for each nanosecond
//! that the work takes on an ordinary core. Every [`Budget::poll`](super::limits::Budget::poll) burns a
//! little too, so a loop that can be stopped at all is also stopped when an allowance runs out.

use std::cell::Cell;
use std::time::Duration;

/// An amount of work, named by the time that it takes on an ordinary idle core.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fuel(u64);

/// What each kind of work burns. The prices were fitted to the processor time of a release build.
pub mod price {
    /// A look at the stop signal, with the small piece of work between two looks.
    pub const POLL: u64 = 8;
    /// One operator or statement in the interpreter.
    pub const INTERPRETER_STEP: u64 = 30;
    /// Making, comparing or hashing one item of a list.
    pub const LIST_ITEM: u64 = 3;
    /// Testing one witness of a prime, for each bit of the number.
    pub const PRIME_TEST_BIT: u64 = 8;
    /// So many statements in a round of a compiled loop burn one unit.
    pub const STATEMENTS_A_UNIT: u64 = 3;
    /// A call from compiled code to the interpreter.
    pub const CALLBACK: u64 = 30;
    /// Specializing one expression or statement of the rules.
    pub const SPECIALIZER_STEP: u64 = 300;
    /// Making one instruction of machine code.
    pub const INSTRUCTION: u64 = 3000;
    /// Storing a position in a search, and looking up the target of one of its moves.
    pub const SEARCHED_POSITION: u64 = 100;
    pub const SEARCHED_MOVE: u64 = 18;
    /// Both are doubled in a search of more positions than this, whose table no longer fits the caches.
    pub const CACHED_POSITIONS: u64 = 1 << 18;
    /// Finding the key of a position that is too large to pack into a word, besides its items.
    pub const INTERNED_POSITION: u64 = 50;
    /// The same, where there are more than `CACHED_POSITIONS`, or they are kept as the interpreter's values.
    pub const DISTANT_POSITION: u64 = 200;
    /// One pass of retrograde analysis over one stored move.
    pub const RETROGRADE_MOVE: u64 = 6;
    /// Finding one Grundy value in a table, and each move that this goes through.
    pub const MEX: u64 = 20;
    pub const MEX_MOVE: u64 = 1;
    /// Reading an entry of such a table that is not next to the last one read.
    pub const DISTANT_ENTRY: u64 = 6;
    /// Bringing the set of values on one line of such a table up to date, and searching it.
    pub const LINE_SET: u64 = 80;
    /// The prover of octal games goes through so many splits of a heap for one unit.
    pub const SPLITS_A_UNIT: u64 = 16;
    /// Storing one byte of canonical forms, with the comparisons and sums that lead to it.
    pub const GAME_VALUE_BYTE: u64 = 2;
    /// Taking one subgame out of its arena, and comparing one byte of two subgames' texts to order them.
    pub const EXPORTED_SUBGAME: u64 = 1000;
    pub const COMPARED_BYTE: u64 = 30;
    /// Finding the solver and the position that a question is about.
    pub const QUESTION: u64 = 130;
    /// One step of the prover by periods, and one of an operation on automata.
    pub const CASE_STEP: u64 = 40;
    pub const AUTOMATON_STEP: u64 = 7;
}

/// The host's clock is read, where it has to be, after this much work.
const BETWEEN_CLOCK_READINGS: u64 = 1 << 16;

struct Meter {
    burnt: Cell<u64>,
    /// The part of `burnt` that no allowance or measurement counts.
    exempt: Cell<u64>,
    /// The allowance ends when `burnt` reaches this; `u64::MAX` outside any allowance.
    end: Cell<u64>,
    /// From this reading on, a poll takes its slow path. It is never past `end`.
    checkpoint: Cell<u64>,
}

thread_local! {
    static METER: Meter = const {
        Meter { burnt: Cell::new(0), exempt: Cell::new(0), end: Cell::new(u64::MAX), checkpoint: Cell::new(0) }
    };
}

impl Fuel {
    pub const fn millis(millis: u64) -> Fuel {
        Fuel(millis * 1_000_000)
    }

    pub const fn seconds(seconds: u64) -> Fuel {
        Fuel::millis(seconds * 1000)
    }

    pub const fn of_units(units: u64) -> Fuel {
        Fuel(units)
    }

    pub const fn units(self) -> u64 {
        self.0
    }

    /// What this thread has burnt so far. Only differences mean anything.
    #[inline]
    pub fn used() -> Fuel {
        METER.with(|meter| Fuel(meter.burnt.get() - meter.exempt.get()))
    }

    /// What this thread has burnt since `self` was [`Fuel::used`].
    #[inline]
    pub fn since(self) -> Fuel {
        Fuel(Fuel::used().0.saturating_sub(self.0))
    }

    /// Runs `work`, in which polls fail with `Limit::OutOfFuel` once this much is burnt. An enclosing
    /// allowance still holds. The work stays on this thread, so that it always stops at the same place.
    pub fn allow<T>(self, work: impl FnOnce() -> T) -> T {
        let _restore = Restore::new(false);
        METER.with(|meter| {
            meter.set_end(meter.end.get().min(meter.burnt.get().saturating_add(self.0).min(u64::MAX - 1)));
        });
        work()
    }
}

impl From<Duration> for Fuel {
    fn from(time: Duration) -> Fuel {
        Fuel(u64::try_from(time.as_nanos()).unwrap_or(u64::MAX))
    }
}

impl std::ops::Add for Fuel {
    type Output = Fuel;

    fn add(self, more: Fuel) -> Fuel {
        Fuel(self.0.saturating_add(more.0))
    }
}

impl std::ops::Mul<u32> for Fuel {
    type Output = Fuel;

    fn mul(self, times: u32) -> Fuel {
        Fuel(self.0.saturating_mul(times.into()))
    }
}

impl std::ops::Div<u32> for Fuel {
    type Output = Fuel;

    fn div(self, parts: u32) -> Fuel {
        Fuel(self.0 / u64::from(parts))
    }
}

impl Meter {
    fn set_end(&self, end: u64) {
        self.end.set(end);
        self.checkpoint.set(self.checkpoint.get().min(end));
    }
}

/// Puts the enclosing allowance back, even after a panic.
struct Restore {
    end: u64,
    used: Fuel,
    exempt: u64,
    refunds: bool,
}

impl Restore {
    fn new(refunds: bool) -> Restore {
        METER.with(|meter| Restore { end: meter.end.get(), used: Fuel::used(), exempt: meter.exempt.get(), refunds })
    }
}

impl Drop for Restore {
    fn drop(&mut self) {
        METER.with(|meter| {
            if self.refunds {
                meter.exempt.set(meter.burnt.get() - self.used.0);
            }
            let later = self.end.saturating_add(meter.exempt.get() - self.exempt);
            meter.set_end(if self.end == u64::MAX { u64::MAX } else { later.min(u64::MAX - 1) });
        });
    }
}

/// Counts `units` of work; see [`price`]. The next poll notices if that ends an allowance.
#[inline]
pub fn burn(units: u64) {
    METER.with(|meter| meter.burnt.set(meter.burnt.get().saturating_add(units)));
}

/// Runs `work` outside any allowance or measurement. It is for work that has a bound of its own,
/// and whose amount may differ from one run to the next.
pub fn exempt<T>(work: impl FnOnce() -> T) -> T {
    let _restore = Restore::new(true);
    METER.with(|meter| meter.end.set(u64::MAX));
    work()
}

/// Whether this thread is inside [`Fuel::allow`].
pub fn is_rationed() -> bool {
    METER.with(|meter| meter.end.get() != u64::MAX)
}

/// The units that this thread may still burn.
#[inline]
pub fn left() -> u64 {
    METER.with(|meter| meter.end.get().saturating_sub(meter.burnt.get()))
}

/// Burns the price of a poll, and returns whether the allowance or the clock needs a look.
#[inline]
pub(super) fn is_at_checkpoint() -> bool {
    burn(price::POLL);
    METER.with(|meter| meter.burnt.get() >= meter.checkpoint.get())
}

pub(super) fn pass_checkpoint() {
    METER.with(|meter| {
        meter.checkpoint.set(meter.end.get().min(meter.burnt.get().saturating_add(BETWEEN_CLOCK_READINGS)))
    });
}

/// All of this thread's work as a time, for a host that has no clock.
pub(super) fn as_clock() -> Duration {
    METER.with(|meter| Duration::from_nanos(meter.burnt.get()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits::{Budget, Limit};

    fn polls_until_stopped(budget: &Budget) -> u64 {
        (0..).find(|_| budget.poll() == Err(Limit::OutOfFuel)).unwrap()
    }

    #[test]
    fn an_allowance_stops_a_loop_that_only_polls_and_is_lifted_afterwards() {
        let budget = Budget::default();
        assert_eq!(Fuel(100_000 * price::POLL).allow(|| polls_until_stopped(&budget)), 99_999);
        assert_eq!(budget.poll(), Ok(()));
        assert!(!is_rationed());
    }

    #[test]
    fn an_inner_allowance_draws_on_the_outer_one() {
        Fuel(1000).allow(|| {
            Fuel(300).allow(|| burn(200));
            assert_eq!(left(), 800);
            assert_eq!(Fuel(5000).allow(left), 800);
        });
    }

    #[test]
    fn exempt_work_is_neither_stopped_nor_measured() {
        let (budget, before) = (Budget::default(), Fuel::used());
        Fuel(1000).allow(|| {
            Fuel(10).allow(|| exempt(|| (burn(1 << 30), assert_eq!(budget.poll(), Ok(())))));
            assert_eq!(left(), 1000);
            burn(1000);
            assert_eq!(budget.poll(), Err(Limit::OutOfFuel));
        });
        assert_eq!(before.since(), Fuel(1000 + price::POLL));
    }
}
