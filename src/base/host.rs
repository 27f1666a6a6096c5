//! All that the core takes from the system it runs on: a clock, threads, and room on the stack.
//!
//! No other code below the shells may touch these; `clippy.toml` holds that.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::cell::OnceCell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::Builder;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::fuel;

/// WebAssembly without a system interface has no clock, no threads, and a stack of a fixed size.
const IS_BARE: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

/// How often [`Host::watch`] asks whether to go on waiting.
pub const WATCH_INTERVAL: Duration = Duration::from_millis(20);

thread_local! {
    /// On a thread of [`Host::with_workers`]: how many of the host's threads its crew leaves idle.
    static IDLE: OnceCell<Arc<AtomicUsize>> = const { OnceCell::new() };
}

/// Where the library gets the time and its threads.
///
/// The default is the system's clock and rayon's current pool. In WebAssembly, which has neither, it is
/// [`Host::without_clock`]. The clock serves timeouts only, and no answer depends on it or on the threads.
#[derive(Clone)]
pub struct Host {
    clock: Arc<dyn Fn() -> Duration + Send + Sync>,
    has_threads: bool,
}

impl Default for Host {
    fn default() -> Host {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        if IS_BARE { Host::without_clock() } else { Host { clock: Arc::new(|| START.elapsed()), has_threads: true } }
    }
}

impl std::fmt::Debug for Host {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Host").field("has_threads", &self.has_threads).finish_non_exhaustive()
    }
}

impl Host {
    /// All work is done on the calling thread. `clock` gives the time since any fixed moment, and
    /// is read now and then while a timeout runs.
    pub fn single_threaded(clock: impl Fn() -> Duration + Send + Sync + 'static) -> Host {
        Host { clock: Arc::new(clock), has_threads: false }
    }

    /// As [`Host::single_threaded`]. A timeout ends after the work that an ordinary core does in that time.
    pub fn without_clock() -> Host {
        Host::single_threaded(fuel::as_clock)
    }

    /// For deadlines, and for figures that only report how long something took.
    pub(crate) fn now(&self) -> Duration {
        (self.clock)()
    }

    /// How many threads may share the work at hand. Work on an allowance of fuel has one.
    pub(crate) fn threads(&self) -> usize {
        if self.has_threads && !fuel::is_rationed() { rayon::current_num_threads() } else { 1 }
    }

    /// The results of `work` on each item, in order, from all the threads.
    pub(crate) fn map<I: Send, T: Send>(
        &self,
        items: impl IntoIterator<Item = I>,
        work: impl Fn(I) -> T + Sync,
    ) -> Vec<T> {
        let items: Vec<I> = items.into_iter().collect();
        if fuel::is_rationed() {
            return items.into_iter().map(work).collect();
        }
        // This thread's share of the work depends on the number of threads, so it is not measured.
        fuel::exempt(|| match self.has_threads {
            true => items.into_par_iter().map(&work).collect(),
            false => items.into_iter().map(&work).collect(),
        })
    }

    /// Runs `own` on this thread while up to `count` new ones run `worker`, and waits for them all.
    /// Returns `None`, having run nothing, if no thread starts.
    pub(crate) fn with_workers<T>(&self, count: usize, worker: impl Fn() + Sync, own: impl FnOnce() -> T) -> Option<T> {
        if !self.has_threads {
            return None;
        }
        let idle = Arc::new(AtomicUsize::new(self.threads().saturating_sub(count)));
        let worker = || {
            IDLE.with(|crew| _ = crew.set(idle.clone()));
            worker();
            idle.fetch_add(1, Relaxed);
        };
        std::thread::scope(|scope| {
            let started = (0..count).filter(|_| Builder::new().spawn_scoped(scope, worker).is_ok()).count();
            (started > 0).then(own)
        })
    }

    /// Takes the threads that have nothing else to do, if there are any.
    pub(crate) fn helpers(&self) -> Option<Helpers> {
        if !self.has_threads || fuel::is_rationed() {
            return None;
        }
        let crew = IDLE.with(|crew| crew.get().cloned());
        let count = crew.as_ref().map_or_else(|| self.threads() - 1, |idle| idle.swap(0, Relaxed));
        (count > 0).then(|| Helpers { count, crew })
    }

    /// Has another thread call `ring` after `delay`, unless the alarm is dropped first. `None` if no thread starts.
    pub(crate) fn alarm(&self, delay: Duration, ring: impl FnOnce() + Send + 'static) -> Option<Alarm> {
        let (sender, receiver) = mpsc::channel();
        let wait = move || {
            if receiver.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
                ring();
            }
        };
        (self.has_threads && Builder::new().spawn(wait).is_ok()).then_some(Alarm { _sender: sender })
    }

    /// Runs work that cannot poll the stop signal, on a thread of its own if one starts. That thread is left
    /// to itself once `keep_waiting` fails. Gives `None` if it panics.
    pub(crate) fn watch<T: Send + 'static, E>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        mut keep_waiting: impl FnMut() -> Result<(), E>,
    ) -> Result<Option<T>, E> {
        const STACK_BYTES: usize = 8 << 20;
        let (work, (sender, receiver)) = (Arc::new(Mutex::new(Some(work))), mpsc::channel());
        let run = move || work.lock().ok().and_then(|mut work| work.take()).map(|work| work());
        let elsewhere = run.clone();
        let thread = Builder::new().stack_size(STACK_BYTES);
        if !self.has_threads || thread.spawn(move || drop(sender.send(elsewhere()))).is_err() {
            return Ok(with_stack(STACK_BYTES / 2, STACK_BYTES, run));
        }
        loop {
            match receiver.recv_timeout(WATCH_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => keep_waiting()?,
                result => return Ok(result.ok().flatten()),
            }
        }
    }
}

/// Threads that may help this one. Dropping it gives them back.
pub(crate) struct Helpers {
    count: usize,
    crew: Option<Arc<AtomicUsize>>,
}

impl Helpers {
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// Runs `own` on this thread while those of the helpers that start run `help`, and waits for them all.
    pub(crate) fn assist<T>(&self, help: impl Fn() + Sync, own: impl FnOnce() -> T) -> T {
        std::thread::scope(|scope| {
            (0..self.count).for_each(|_| drop(Builder::new().spawn_scoped(scope, &help)));
            own()
        })
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        self.crew.iter().for_each(|idle| _ = idle.fetch_add(self.count, Relaxed));
    }
}

/// Dropping it ends the thread that waits to ring.
#[derive(Debug)]
pub(crate) struct Alarm {
    _sender: mpsc::Sender<()>,
}

/// Runs `work` with at least `needed` bytes of stack, on a new stack of `fresh` bytes if there are fewer.
/// In WebAssembly the new stack is one that the embedder lends, if it does.
#[inline]
pub fn with_stack<T>(needed: usize, fresh: usize, work: impl FnOnce() -> T) -> T {
    #[cfg(not(target_family = "wasm"))]
    return stacker::maybe_grow(needed, fresh, work);
    #[cfg(target_family = "wasm")]
    return (needed, fresh, super::lent_stacks::nested(work)).2;
}
