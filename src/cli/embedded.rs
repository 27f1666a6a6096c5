//! The solver and the command line, inside a process that belongs to another language.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

pub use super::memory::size as memory_size;
pub use super::run as command_line;
use super::{console, memory};
use crate::api::request::Column;
use crate::api::{Context, Diagnostic, Error, Limit, Options, Outcome, Rules, Shell};

const STACK_BYTES: usize = 16 << 20;
const TICK: Duration = Duration::from_millis(20);
/// A question that takes less is answered on the caller's thread, since starting another takes longer than a look-up.
const BRIEF: Duration = Duration::from_millis(1);

/// Every column of a table.
pub const COLUMNS: &[Column] = &Column::ALL;

/// A context whose caller stays free to watch for Ctrl-C, and which goes on working after a `fork`.
pub struct Guest {
    context: Context,
    timeout: Option<Duration>,
}

/// The limit on memory that the command line would take.
pub fn default_memory() -> usize {
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| memory::default_limit(0))
}

/// Whether `NAME=VALUE` can set this name.
pub fn can_set(rules: &Rules, name: &str) -> bool {
    rules.can_set(name)
}

/// How the game ends for the player to move.
pub fn outcome(context: &mut Context, rules: &Rules) -> Result<Outcome, Error> {
    context.outcome(rules)
}

impl Guest {
    /// With nothing solved.
    pub fn new(mut options: Options) -> Guest {
        // A context that starts no thread would have to read the clock, and so could run no machine code.
        let timeout = options.timeout.take();
        let shell = Shell { on_mismatch: Some(console::say), ..Shell::default() };
        Guest { context: Context::for_shell(options, shell), timeout }
    }

    /// The result of `work`, if it comes within about a millisecond.
    pub fn briefly<T>(&mut self, work: impl FnOnce(&mut Context) -> T) -> Option<T> {
        self.context.within(BRIEF, work)
    }

    /// Runs `work` on another thread, and cancels it once `is_wanted` fails. That is called now and then on this one.
    pub fn watched<T: Send>(
        &mut self,
        work: impl FnOnce(&mut Context) -> Result<T, Error> + Send,
        mut is_wanted: impl FnMut() -> bool,
    ) -> Result<T, Error> {
        // A child of `fork` has the pool of its parent, but none of its threads.
        static POOL_OWNER: OnceLock<u32> = OnceLock::new();
        if *POOL_OWNER.get_or_init(std::process::id) != std::process::id() {
            self.context.start_no_threads();
        }
        let (monitor, began, (sender, ended)) = (self.context.share_limits(), Instant::now(), mpsc::channel::<()>());
        static RUNNING: LazyLock<Arc<()>> = LazyLock::new(Arc::default);
        let (context, running, mut resident, mut company) = (&mut self.context, RUNNING.clone(), None, 1);
        let result = std::thread::scope(|scope| {
            let work = move || (work(context), sender).0;
            let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            let worker = worker.map_err(|error| Diagnostic::error(format!("cannot start a thread: {error}")))?;
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                // The engines count their tables; this catches what the interpreter holds besides. The host's own
                // threads may take memory too, so it is a last resort.
                let now = memory::resident().unwrap_or(0);
                company = company.max(Arc::strong_count(&running) - 1);
                let most = monitor.max_memory().max(default_memory()).saturating_mul(company);
                if !is_wanted() {
                    monitor.stop(Limit::Interrupted);
                } else if self.timeout.is_some_and(|timeout| began.elapsed() >= timeout) {
                    monitor.stop(Limit::Time);
                } else if now.saturating_sub(*resident.get_or_insert(now)) > most {
                    monitor.stop(Limit::Memory);
                }
            }
            worker.join().unwrap_or_else(|panic| resume_unwind(panic))
        });
        self.context.separate_limits();
        result
    }
}
