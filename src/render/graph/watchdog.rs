//! Holds work that cannot look at the stop signal to the limits.

use crate::base::diagnostic::Diagnostic;
use crate::base::halt::Run;
use crate::base::host::WATCH_INTERVAL;
use crate::base::limits::{Budget, Limit};

/// After a limit the work gets half a second more, so that a small graph is drawn with what is known.
const GRACE: u128 = 500 / WATCH_INTERVAL.as_millis();

/// Runs `work` on a thread of its own, where the host has one. At a limit that thread is left to itself.
pub fn within_limits<T: Send + 'static>(budget: &Budget, work: impl FnOnce() -> T + Send + 'static) -> Run<T> {
    // Memory that the solver ran out of is no reason to stop this at once.
    let (was_short, mut late) = (budget.stopped() == Some(Limit::Memory), 0);
    let result = budget.host().watch(work, || {
        let Some(limit) = budget.stopped() else { return Ok(()) };
        late += 1;
        if late > GRACE || (limit == Limit::Memory && !was_short) { Err(limit) } else { Ok(()) }
    })?;
    Ok(result
        .ok_or_else(|| Diagnostic::error("cannot lay the graph out: the layout failed").help("write a .dot file"))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_never_ends_is_given_up_at_a_limit() {
        for limit in [Limit::Time, Limit::Memory, Limit::Interrupted] {
            let (budget, (_release, held)) = (Budget::default(), std::sync::mpsc::channel::<()>());
            let stopper = budget.clone();
            let work = move || {
                stopper.stop(limit);
                held.recv().is_ok()
            };
            assert_eq!(within_limits(&budget, work), Err(limit.into()));
        }
    }
}
