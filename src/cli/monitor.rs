//! What runs beside the work: the watch on memory, and the progress display.

use std::sync::{Mutex, Once, OnceLock};
use std::time::Duration;

use super::{console, memory, signals};
use crate::api::{Diagnostic, Limit, Monitor};

const TICK: Duration = Duration::from_millis(20);
/// Freed memory is seldom returned to the system, so after a stop only this much growth counts.
const SLACK: usize = 4 << 20;

/// The work at hand, and the resident size at which it is stopped.
static WATCHED: Mutex<Option<(Monitor, usize)>> = Mutex::new(None);

/// Makes `monitor` the one that is watched.
pub fn watch(monitor: &Monitor) {
    static STARTED: Once = Once::new();
    if let Ok(mut watched) = WATCHED.lock() {
        *watched = Some((monitor.clone(), monitor.max_memory()));
    }
    signals::listen();
    // Under `--watch` a signal may come between two runs.
    if signals::received() {
        monitor.stop(Limit::Interrupted);
    }
    // If the system refuses a thread, there is no progress display and no watch on memory.
    STARTED.call_once(|| {
        let _ = std::thread::Builder::new().spawn(|| {
            loop {
                std::thread::sleep(TICK);
                tick();
            }
        });
    });
}

/// Sets the size of the pool that solves and sweeps use. Only the first call counts.
pub fn start_threads(threads: usize) -> Result<(), Diagnostic> {
    static STARTED: OnceLock<Result<(), Diagnostic>> = OnceLock::new();
    let start = || {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        pool.map_err(|error| {
            Diagnostic::error(format!("cannot start {threads} threads: {error}")).help("lower --threads")
        })
    };
    STARTED.get_or_init(start).clone()
}

/// The monitor of the latest work.
pub fn latest() -> Option<Monitor> {
    WATCHED.lock().ok()?.as_ref().map(|(monitor, _)| monitor.clone())
}

/// Stops the work as a limit does. Returns false if there is none.
pub fn interrupt() -> bool {
    let Ok(watched) = WATCHED.lock() else { return false };
    watched.as_ref().inspect(|(monitor, _)| monitor.stop(Limit::Interrupted)).is_some()
}

fn tick() {
    let Ok(mut watched) = WATCHED.lock() else { return };
    let Some((monitor, most)) = &mut *watched else { return };
    let resident = memory::resident().unwrap_or(0);
    if resident > *most {
        monitor.stop(Limit::Memory);
        *most = resident + SLACK;
    }
    *most = (*most).min(resident + SLACK).max(monitor.max_memory());
    let counts = monitor.counts();
    drop(watched);
    console::show_progress(counts.done, counts.total, counts.positions);
}
