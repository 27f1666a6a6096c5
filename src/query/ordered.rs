//! Works on several games at once, and hands over the results in order.
//!
//! A worker waits when it is too far ahead, so memory does not grow with the results. Waiting
//! would starve the host's pool that large solves use, so workers are threads beside it, as many
//! as it has.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};

use super::Job;
use crate::base::limits::Limit;

/// Units that may be begun before the oldest is handed over, for each worker.
const UNITS_AHEAD: usize = 16;
/// Results that one unit may hold back.
const RESULTS_AHEAD: usize = 16;

/// Takes a result, and returns whether more are wanted.
pub type Emit<'a, T> = dyn FnMut(T) -> bool + 'a;

impl Job<'_> {
    /// The number of workers for `units` separate solves; 1 means the calling thread.
    pub(super) fn workers(&self, units: u64) -> usize {
        if units < 2 { 1 } else { self.budget.host().threads().min(usize::try_from(units).unwrap_or(usize::MAX)) }
    }

    /// Calls `work` on each unit, and `take` on all that it emits, as one thread would. Each
    /// worker has a `begin()` of its own. Work in progress is called off once `take` returns false.
    pub(super) fn in_order<U: Send, S, T: Send>(
        &self,
        workers: usize,
        units: impl Iterator<Item = U> + Send,
        begin: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, U, &mut Emit<'_, T>) + Sync,
        take: &mut Emit<'_, T>,
    ) {
        let (queue, queued) = sync_channel::<Receiver<T>>(UNITS_AHEAD * workers);
        // Taken away with the last unit, which ends the queue.
        let source = Mutex::new(Some((units, queue)));
        let next = || {
            let mut source = source.lock().ok()?;
            let (mut units, queue) = source.take()?;
            let (unit, (results, receiver)) = (units.next()?, sync_channel(RESULTS_AHEAD));
            queue.send(receiver).ok()?;
            *source = Some((units, queue));
            Some((unit, results))
        };
        let worker = || {
            let mut state = begin();
            while let Some((unit, results)) = next() {
                work(&mut state, unit, &mut |result| results.send(result).is_ok());
            }
        };
        let collect = || {
            if !queued.into_iter().flatten().all(&mut *take) {
                self.budget.stop(Limit::Recalled);
            }
        };
        let threaded = workers > 1 && self.budget.host().with_workers(workers, worker, collect).is_some();
        self.budget.resume(Limit::Recalled);
        if let (false, Ok(Some((units, _)))) = (threaded, source.into_inner()) {
            let (mut state, mut wanted) = (begin(), true);
            for unit in units {
                work(&mut state, unit, &mut |result| {
                    wanted = wanted && take(result);
                    wanted
                });
                if !wanted {
                    break;
                }
            }
        }
    }
}
