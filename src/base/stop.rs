//! The signal that stops a call's work on every thread, and the handle that cancels calls.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::limits::Limit;

/// Each has the bit of its place. Where several are raised, the last is the one reported.
const REASONS: [Limit; 6] =
    [Limit::Memory, Limit::Recalled, Limit::FailedAudit, Limit::Time, Limit::Cancelled, Limit::Interrupted];

/// The reasons to stop that are in force. Each is raised and lowered apart from the others.
#[derive(Debug, Default)]
pub(super) struct StopSignal(pub AtomicU8);

impl StopSignal {
    /// A limit that is no reason to stop a whole call counts as the last.
    fn bit(reason: Limit) -> u8 {
        1 << REASONS.iter().position(|known| *known == reason).unwrap_or(REASONS.len() - 1)
    }

    pub fn raise(&self, reason: Limit) {
        self.0.fetch_or(StopSignal::bit(reason), Relaxed);
    }

    pub fn lower(&self, reason: Limit) {
        self.0.fetch_and(!StopSignal::bit(reason), Relaxed);
    }

    #[inline]
    pub fn reason(&self) -> Option<Limit> {
        self.0.load(Relaxed).checked_ilog2().map(|place| REASONS[place as usize])
    }
}

/// Stops calls from any thread; they end with [`Limit::Cancelled`]. Clones are the same handle.
#[derive(Clone, Debug, Default)]
pub struct CancelHandle(Arc<Mutex<Calls>>);

#[derive(Debug, Default)]
struct Calls {
    is_cancelled: bool,
    running: Vec<Weak<StopSignal>>,
}

impl CancelHandle {
    /// Stops the calls that run with this handle, and later ones until [`CancelHandle::reset`].
    pub fn cancel(&self) {
        let mut calls = self.calls();
        calls.is_cancelled = true;
        calls.running.drain(..).filter_map(|signal| signal.upgrade()).for_each(|signal| signal.raise(Limit::Cancelled));
    }

    /// Lets later calls run. Those that have been cancelled stay so.
    pub fn reset(&self) {
        self.calls().is_cancelled = false;
    }

    /// Whether it has been cancelled, and not reset since.
    pub fn is_cancelled(&self) -> bool {
        self.calls().is_cancelled
    }

    pub(super) fn attach(&self, signal: &Arc<StopSignal>) {
        let mut calls = self.calls();
        if calls.is_cancelled {
            signal.raise(Limit::Cancelled);
        }
        calls.running.retain(|signal| signal.strong_count() > 0);
        calls.running.push(Arc::downgrade(signal));
    }

    fn calls(&self) -> MutexGuard<'_, Calls> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
