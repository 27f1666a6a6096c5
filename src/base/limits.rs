//! The limits on a job, and the stop signal that every engine polls.

use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use crate::base::audit::{Mismatch, Record, Trust};

pub const MAX_CALL_DEPTH: usize = 10_000;
pub const MAX_LIST_ITEMS: usize = 10_000_000;
pub const MAX_POSITION_ITEMS: usize = 65_536;
pub const DEFAULT_MAX_MEMORY: usize = if usize::BITS > 32 { (4u64 << 30) as usize } else { 1 << 30 };

/// Why an answer is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time allowed ran out.
    Time,
    /// The memory allowed ran out.
    Memory,
    /// A solve met more positions than allowed.
    Positions,
    /// The user stopped the job.
    Interrupted,
    /// Calls of defs went too deep.
    CallDepth,
    /// A list would have too many items.
    ListItems,
    /// A position would have too many items.
    PositionItems,
    /// The answer depends on a move that overflows 64 bits.
    Overflow,
}

impl std::fmt::Display for Limit {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Limit::Time => "the time limit was reached",
            Limit::Memory => "the memory limit was reached",
            Limit::Positions => "the limit on positions was reached",
            Limit::Interrupted => "the work was interrupted",
            Limit::CallDepth => "defs called one another more than 10,000 deep",
            Limit::ListItems => "a list would have more than 10,000,000 items",
            Limit::PositionItems => "a position would have more than 65,536 items",
            Limit::Overflow => "play reaches numbers that do not fit in 64 bits",
        })
    }
}

/// What runs the low-level code that rules are compiled to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    /// Machine code where it is available and worth its compile time, and else the portable VM.
    #[default]
    Cheapest,
    /// Machine code wherever it is available.
    Native,
    /// The portable VM alone.
    Portable,
}

/// What a job may spend. Clones share one stop signal and one memory account.
#[derive(Clone, Debug)]
pub struct Budget {
    shared: Arc<Shared>,
    pub max_memory: usize,
    /// For one solve: all the questions about one set of rule params.
    pub max_positions: u64,
    pub trust: Trust,
    pub backend: Backend,
    /// Keeps the timer thread waiting; it ends with the last clone.
    _timer: Option<Arc<mpsc::Sender<()>>>,
}

#[derive(Debug, Default)]
struct Shared {
    /// 0, or one more than a place in `SIGNALS`.
    signal: AtomicU8,
    claimed: AtomicUsize,
    positions: AtomicUsize,
    audit: Record,
}

/// A later one takes the place of an earlier one. The second is for a failed audit, which the
/// engines see as an interrupt.
const SIGNALS: [Limit; 4] = [Limit::Memory, Limit::Interrupted, Limit::Time, Limit::Interrupted];
const FAILED_AUDIT: u8 = 2;

impl Default for Budget {
    fn default() -> Budget {
        Budget::new(None, DEFAULT_MAX_MEMORY, None)
    }
}

impl Budget {
    /// The clock starts now. Only a timeout needs a thread.
    pub fn new(timeout: Option<Duration>, max_memory: usize, max_positions: Option<u64>) -> Budget {
        let shared = Arc::new(Shared::default());
        let max_positions = max_positions.unwrap_or(u64::MAX);
        let mut budget = Budget {
            shared,
            max_memory,
            max_positions,
            trust: Trust::Sampled,
            backend: Backend::Cheapest,
            _timer: None,
        };
        if let Some(timeout) = timeout {
            let (alive, waiting) = mpsc::channel::<()>();
            let timer = budget.clone();
            std::thread::spawn(move || {
                if waiting.recv_timeout(timeout) == Err(mpsc::RecvTimeoutError::Timeout) {
                    timer.stop(Limit::Time);
                }
            });
            budget._timer = Some(Arc::new(alive));
        }
        budget
    }

    /// Raises the stop signal for time, memory or an interrupt.
    pub fn stop(&self, limit: Limit) {
        let place = SIGNALS.iter().rposition(|signal| *signal == limit).unwrap_or(SIGNALS.len() - 1);
        self.shared.signal.fetch_max(place as u8 + 1, Relaxed);
    }

    /// Lowers a signal raised for memory, once memory has been given back.
    pub fn resume(&self) {
        let _ = self.shared.signal.compare_exchange(1, 0, Relaxed, Relaxed);
    }

    /// The same limits, accounts and stop signal, with another reliance on compiled code.
    pub fn trusting(&self, trust: Trust) -> Budget {
        Budget { trust, ..self.clone() }
    }

    /// The same limits, accounts and stop signal, with another back end for compiled code.
    pub fn running_on(self, backend: Backend) -> Budget {
        Budget { backend, ..self }
    }

    #[inline]
    pub fn audit(&self) -> &Record {
        &self.shared.audit
    }

    /// Stops the work on every thread, because it rests on faulty code. Returns the limit that they see.
    pub fn stop_for(&self, mismatch: Mismatch) -> Limit {
        self.shared.audit.put(mismatch);
        self.shared.signal.fetch_max(FAILED_AUDIT, Relaxed);
        Limit::Interrupted
    }

    /// Once the work has ended: the mismatch that spoils it, if any. The signal for it is lowered.
    pub fn take_mismatch(&self) -> Option<Mismatch> {
        let _ = self.shared.signal.compare_exchange(FAILED_AUDIT, 0, Relaxed, Relaxed);
        self.shared.audit.take()
    }

    #[inline]
    pub fn poll(&self) -> Result<(), Limit> {
        match self.shared.signal.load(Relaxed) {
            0 => Ok(()),
            raised => Err(SIGNALS[raised as usize - 1]),
        }
    }

    /// Whether the job has been called off from outside, which a failed audit only looks like.
    pub fn is_interrupted(&self) -> bool {
        usize::from(self.shared.signal.load(Relaxed)) == SIGNALS.len()
    }

    /// Not zero once work should stop. Compiled code reads it directly.
    pub fn signal(&self) -> &AtomicU8 {
        &self.shared.signal
    }

    /// Bytes that no table has claimed.
    pub fn spare_memory(&self) -> usize {
        self.max_memory.saturating_sub(self.shared.claimed.load(Relaxed))
    }

    /// An empty claim on the memory account.
    pub fn claim(&self) -> MemoryClaim {
        MemoryClaim { shared: self.shared.clone(), limit: self.max_memory, bytes: 0 }
    }

    /// Adds to the count that a progress display shows.
    pub fn count_positions(&self, more: usize) {
        self.shared.positions.fetch_add(more, Relaxed);
    }

    pub fn positions_counted(&self) -> usize {
        self.shared.positions.load(Relaxed)
    }
}

/// Memory that one table has announced, before allocating it. Dropping gives it back.
#[derive(Debug)]
pub struct MemoryClaim {
    shared: Arc<Shared>,
    limit: usize,
    bytes: usize,
}

impl MemoryClaim {
    /// Makes the claim `bytes` in all; on failure it stays as it was.
    pub fn set(&mut self, bytes: usize) -> Result<(), Limit> {
        let (held, limit) = (self.bytes, self.limit);
        let fits = |total: usize| (total - held).checked_add(bytes).filter(|new| *new <= limit || bytes <= held);
        self.shared.claimed.fetch_update(Relaxed, Relaxed, fits).map_err(|_| Limit::Memory)?;
        self.bytes = bytes;
        Ok(())
    }

    pub fn add(&mut self, bytes: usize) -> Result<(), Limit> {
        self.set(self.bytes.saturating_add(bytes))
    }
}

impl Drop for MemoryClaim {
    fn drop(&mut self) {
        self.shared.claimed.fetch_sub(self.bytes, Relaxed);
    }
}
