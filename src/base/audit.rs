//! How far a job relies on compiled code, and what its audits have found.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Trust {
    /// The interpreter repeats a sample of the work.
    #[default]
    Sampled,
    /// The interpreter checks every result.
    Verified,
    /// Nothing is compiled.
    InterpreterOnly,
}

impl Trust {
    pub fn verifying(everything: bool) -> Trust {
        if everything { Trust::Verified } else { Trust::Sampled }
    }
}

/// Where compiled code and the interpreter disagreed. It displays as the warning that users get.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub file: String,
    /// Such as `in the position pile = 1`.
    pub place: String,
}

impl std::fmt::Display for Mismatch {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Mismatch { file, place } = self;
        write!(
            out,
            "warning: compiled code disagreed with the interpreter on {file}, {place}\n  \
             Its results are dropped, and the interpreter does the work again, which is slower.\n  \
             This is a fault in whowins {}. Please report it, with the rule file and the command.",
            env!("CARGO_PKG_VERSION")
        )
    }
}

/// Shared by all the threads of a job.
#[derive(Debug, Default)]
pub struct Record {
    /// The first mismatch that has not been dealt with.
    mismatch: Mutex<Option<Mismatch>>,
    has_mismatch: AtomicBool,
    has_failed: AtomicBool,
    programs: AtomicU64,
    checks: AtomicU64,
    nanoseconds: AtomicU64,
}

impl Record {
    /// Counts a compiled program, and returns how many there are now.
    pub fn count_program(&self) -> u64 {
        self.programs.fetch_add(1, Relaxed) + 1
    }

    pub fn count_check(&self, time: Duration) {
        self.checks.fetch_add(1, Relaxed);
        self.nanoseconds.fetch_add(time.as_nanos() as u64, Relaxed);
    }

    /// How many compiled programs have been put to work.
    pub fn programs(&self) -> u64 {
        self.programs.load(Relaxed)
    }

    /// How many checks there have been, and the time that they took.
    pub fn checks(&self) -> (u64, Duration) {
        (self.checks.load(Relaxed), Duration::from_nanos(self.nanoseconds.load(Relaxed)))
    }

    /// Whether the work in progress rests on faulty code.
    #[inline]
    pub fn has_mismatch(&self) -> bool {
        self.has_mismatch.load(Relaxed)
    }

    /// Whether there has been a mismatch, even one that has been dealt with.
    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }

    pub fn put(&self, mismatch: Mismatch) {
        self.mismatch.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(mismatch);
        self.has_mismatch.store(true, Relaxed);
        self.has_failed.store(true, Relaxed);
    }

    pub fn take(&self) -> Option<Mismatch> {
        self.has_mismatch.store(false, Relaxed);
        self.mismatch.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
