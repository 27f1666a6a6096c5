//! Handles by which other threads follow a context's work.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Engine, Limit, counted};
use crate::base::audit::Trust;
use crate::query::Setup;

/// How far a context has got with its latest request. Clones follow the same context.
#[derive(Clone, Default)]
pub struct Progress(Arc<Mutex<Latest>>);

#[derive(Default)]
struct Latest {
    running: Option<Monitor>,
    /// The counts with which the last request ended.
    ended: Counts,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub done: u64,
    /// 0 where it is not known.
    pub total: u64,
    pub positions: u64,
}

impl Progress {
    /// The rows of a sweep that are done, or roughly the cases of the claim at hand.
    pub fn done(&self) -> u64 {
        self.counts().done
    }

    /// What [`Progress::done`] will come to, if that is known.
    pub fn total(&self) -> Option<u64> {
        Some(self.counts().total).filter(|total| *total > 0)
    }

    /// Roughly how many positions the request has solved. Those that were already in a table do not count.
    pub fn positions(&self) -> u64 {
        self.counts().positions
    }

    fn counts(&self) -> Counts {
        let latest = self.latest();
        latest.running.as_ref().map_or(latest.ended, Monitor::counts)
    }

    /// Shows the counts of `setup` while `work` runs. Afterwards it lets go of the setup, whose timer then ends.
    pub(super) fn follow<T>(&self, setup: &Setup, work: impl FnOnce() -> T) -> T {
        self.latest().running = Some(Monitor::of(setup));
        let result = work();
        let ended = self.counts();
        *self.latest() = Latest { running: None, ended };
        result
    }

    fn latest(&self) -> MutexGuard<'_, Latest> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Progress {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Counts { done, total, positions } = self.counts();
        out.debug_struct("Progress").field("done", &done).field("total", &total).field("positions", &positions).finish()
    }
}

/// A shell's hold on the requests that share one set of limits; see `Context::share_limits`.
#[derive(Clone)]
pub(crate) struct Monitor(Setup);

impl Monitor {
    pub(super) fn of(setup: &Setup) -> Monitor {
        Monitor(Setup { tables: None, ..setup.clone() })
    }

    pub fn counts(&self) -> Counts {
        let (progress, positions) = (&self.0.progress, self.0.budget.positions_counted() as u64);
        Counts { done: progress.done.load(Relaxed), total: progress.total.load(Relaxed), positions }
    }

    pub fn max_memory(&self) -> usize {
        self.0.budget.max_memory
    }

    /// Stops the work for a reason that only the shell can see: a signal, or the size of the process.
    pub fn stop(&self, reason: Limit) {
        self.0.budget.stop(reason);
    }

    pub fn is_stopped(&self) -> bool {
        self.0.budget.poll().is_err()
    }

    pub fn is_interrupted(&self) -> bool {
        self.0.budget.is_interrupted()
    }

    /// Whether results may be written before an audit finds that they rest on faulty code.
    pub fn may_retract(&self) -> bool {
        self.0.budget.trust == Trust::Sampled && self.0.engine != Engine::Reference
    }

    /// Whether an audit has failed, so that what the request at hand has written will be retracted.
    pub fn has_failed_audit(&self) -> bool {
        self.0.budget.audit().has_mismatch()
    }

    /// A line on how much of the compiled code's work the interpreter has repeated, if any code was compiled.
    pub fn audit_note(&self) -> Option<String> {
        let audit = Some(self.0.budget.audit()).filter(|audit| audit.programs() > 0)?;
        let (programs, (checks, time)) = (counted(audit.programs(), "program"), audit.checks());
        let (checks, milliseconds) = (counted(checks, "check"), time.as_secs_f64() * 1e3);
        Some(format!("audit of {programs}: {checks} by the interpreter, in {milliseconds:.3} ms"))
    }
}
