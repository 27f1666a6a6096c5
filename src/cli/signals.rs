//! Ctrl-C, SIGTERM and SIGHUP. Each stops the work as a limit does, so that the results so far are kept.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use super::{Exit, draft, monitor};

/// A process that must end is ended by force once it has saved nothing for this many ticks.
const PATIENCE: u32 = 150;
const TICK: Duration = Duration::from_millis(20);

static RECEIVED: AtomicBool = AtomicBool::new(false);
static WAITING: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Signal {
    CtrlC,
    /// SIGTERM or SIGHUP, by its number.
    #[cfg(unix)]
    End(i32),
}

/// Installs the handlers, once. If the system refuses a thread or a handler, signals keep their default effect.
pub fn listen() {
    static STARTED: Once = Once::new();
    STARTED.call_once(system::listen);
}

pub fn received() -> bool {
    RECEIVED.load(SeqCst)
}

/// Runs `read`, which waits for a person. There is no work to stop meanwhile, so a forced end comes at once.
pub fn while_waiting<T>(read: impl FnOnce() -> T) -> T {
    WAITING.store(true, SeqCst);
    let result = read();
    WAITING.store(false, SeqCst);
    result
}

fn handle(signal: Signal) {
    let is_first = !RECEIVED.swap(true, SeqCst);
    if !monitor::interrupt() {
        return draft::abandon(false, || system::die(signal));
    }
    if is_first && signal == Signal::CtrlC {
        return;
    }
    // More signals change nothing from here on: `timeout` and a closing terminal each send two.
    let (mut written, mut idle) = (draft::written(), 0);
    while idle < PATIENCE && !WAITING.load(SeqCst) {
        std::thread::sleep(TICK);
        let before = std::mem::replace(&mut written, draft::written());
        idle = if written == before { idle + 1 } else { 0 };
    }
    // Nothing is printed here, since a full pipe may be the very thing that the work is stuck on.
    draft::abandon(true, || if signal == Signal::CtrlC { give_up() } else { system::die(signal) });
}

fn give_up() {
    std::process::exit(Exit::Limit.code().into());
}

#[cfg(unix)]
mod system {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    use super::{Signal, give_up, handle};

    pub fn listen() {
        let Ok(mut signals) = Signals::new([0; 0]) else { return };
        let wanted = signals.handle();
        let each = move || {
            signals
                .forever()
                .for_each(|number| handle(if number == SIGINT { Signal::CtrlC } else { Signal::End(number) }))
        };
        if std::thread::Builder::new().spawn(each).is_err() {
            return;
        }
        // Under `nohup` a hangup must stay ignored. Where the system does not say if it is, it is left alone.
        let ignored = ignored().unwrap_or(1 << (SIGHUP - 1));
        for number in [SIGTERM, SIGHUP].into_iter().filter(|number| ignored >> (number - 1) & 1 == 0).chain([SIGINT]) {
            let _ = wanted.add_signal(number);
        }
    }

    /// A bit for each signal that the process ignores, from signal 1 up.
    fn ignored() -> Option<u128> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        u128::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()
    }

    /// Ends as if there were no handler, which also tells a shell to put the terminal back in order.
    pub fn die(signal: Signal) {
        let number = if let Signal::End(number) = signal { number } else { SIGINT };
        let _ = signal_hook::low_level::emulate_default_handler(number);
        give_up();
    }
}

#[cfg(not(unix))]
mod system {
    use super::{Signal, give_up, handle};

    pub fn listen() {
        let _ = ctrlc::set_handler(|| handle(Signal::CtrlC));
    }

    pub fn die(_: Signal) {
        give_up();
    }
}
