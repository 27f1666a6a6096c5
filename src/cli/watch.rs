//! Repeats a command whenever its files change.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use super::flags::Flags;
use super::{Ended, Exit, console, report};
use crate::api::{Context, Failure, Limit, Monitor, Shell};

const POLL: Duration = Duration::from_millis(200);

/// Each file with its size and time, if it is there.
type Stamps = Vec<(PathBuf, Option<(u64, Option<SystemTime>)>)>;

fn stamps(files: Vec<PathBuf>) -> Stamps {
    let stamp = |path: &PathBuf| std::fs::metadata(path).ok().map(|about| (about.len(), about.modified().ok()));
    let either = |path: PathBuf| stamp(&path).or_else(|| stamp(&path.with_added_extension("game")));
    files.into_iter().map(|path| (path.clone(), either(path))).collect()
}

/// A change during a run cuts it short. Ends at Ctrl-C, with the status of the last run.
pub(super) fn repeat(
    flags: &Flags,
    files: impl Fn() -> Vec<PathBuf> + Sync,
    run: impl Fn(&mut Context, &Monitor) -> Ended,
) -> Ended {
    loop {
        let seen = stamps(files());
        let (mut context, monitor) = flags.start(Shell { exits_on_stop: false, ..flags.shell() })?;
        let (changed, given_up) = (AtomicBool::new(false), AtomicBool::new(false));
        let exit = std::thread::scope(|scope| -> Result<Exit, Failure> {
            scope.spawn(|| {
                while !monitor.is_interrupted() && !given_up.load(Relaxed) {
                    std::thread::sleep(POLL);
                    if stamps(files()) != seen {
                        changed.store(true, Relaxed);
                        monitor.stop(Limit::Interrupted);
                    }
                }
            });
            console::allow_progress(true);
            let exit = match run(&mut context, &monitor) {
                Err(failure @ Failure::Error(_)) => report(failure),
                ended => ended.inspect_err(|_| given_up.store(true, Relaxed))?,
            };
            console::allow_progress(false);
            if !monitor.is_interrupted() {
                console::say("Waiting for a change; Ctrl-C ends.");
            }
            Ok(exit)
        })?;
        if !changed.into_inner() {
            return Ok(exit);
        }
        // An editor may save in several steps.
        std::thread::sleep(POLL / 4);
        console::say(&format!("\n{}", "─".repeat(40)));
    }
}
