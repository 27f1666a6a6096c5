//! Holds work that cannot look at the stop signal to the limits.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::base::diagnostic::Diagnostic;
use crate::base::halt::Run;
use crate::base::limits::{Budget, Limit};

const TICK: Duration = Duration::from_millis(20);
/// After a limit the work gets this many ticks more, so that a small graph is drawn with what is known.
const GRACE: u32 = 25;

/// Runs `work` on a thread of its own. At a limit that thread is left to itself, until the process ends.
pub fn heeding<T: Send + 'static>(budget: &Budget, work: impl FnOnce() -> T + Send + 'static) -> Run<T> {
    let (sender, receiver) = mpsc::channel();
    let failed = |why: String| Diagnostic::error(format!("cannot lay the graph out: {why}")).help("write a .dot file");
    // Memory that the solver ran out of is no reason to stop this at once.
    let was_short = budget.poll() == Err(Limit::Memory);
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    thread.spawn(move || drop(sender.send(work()))).map_err(|error| failed(error.to_string()))?;
    let mut late = 0;
    loop {
        match receiver.recv_timeout(TICK) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Disconnected) => return Err(failed("the layout failed".into()).into()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        let Err(limit) = budget.poll() else { continue };
        late += 1;
        if late > GRACE || (limit == Limit::Memory && !was_short) {
            return Err(limit.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_never_ends_is_given_up_at_a_limit() {
        for limit in [Limit::Time, Limit::Memory, Limit::Interrupted] {
            let (budget, (_release, held)) = (Budget::default(), mpsc::channel::<()>());
            let stopper = budget.clone();
            let work = move || {
                stopper.stop(limit);
                held.recv().is_ok()
            };
            assert_eq!(heeding(&budget, work), Err(limit.into()));
        }
    }
}
