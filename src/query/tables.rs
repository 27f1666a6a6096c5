//! Solvers' tables that outlive the call which built them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::Job;
use super::session::GameKey;
use super::spot::Detached;
use crate::base::audit::Trust;
use crate::base::limits::Backend;
use crate::base::memory::MemoryAccount;
use crate::solve::Engine;

/// With more games than this, the half that was used longest ago is dropped.
const MAX_GAMES: usize = 1024;

/// Keeps what calls have solved, so that later calls on the same games need not solve it again; see
/// [`Setup::keeping`](super::Setup::keeping). It serves any number of programs. Clones are the same store.
///
/// Its tables count against each call's memory limit, and are dropped when a call needs their memory or an
/// audit fails. A call takes a game's tables out while it uses them, so calls may run at the same time.
#[derive(Clone)]
pub struct Tables {
    shelf: Arc<Mutex<Shelf>>,
    pub(super) account: MemoryAccount,
}

#[derive(Default)]
struct Shelf {
    /// Each with the value of `stored` when it was put here.
    games: FxHashMap<(Conditions, GameKey), (u64, Detached)>,
    stored: u64,
}

/// What a solver's state depends on besides its game. A job gets only tables built under its own conditions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Conditions {
    program: u64,
    engine: Engine,
    trust: Trust,
    backend: Backend,
    max_memory: usize,
    max_positions: u64,
}

impl Conditions {
    fn of(job: &Job<'_>) -> Conditions {
        Conditions {
            program: job.program.id,
            engine: job.setup.engine,
            trust: job.budget.trust,
            backend: job.budget.backend,
            max_memory: job.budget.max_memory,
            max_positions: job.budget.max_positions,
        }
    }
}

impl Default for Tables {
    fn default() -> Tables {
        let shelf = Arc::new(Mutex::default());
        // The tables' claims hold the account, so the account must not hold the tables.
        let weak = Arc::downgrade(&shelf);
        let evict = move || drop(weak.upgrade().map(|shelf| std::mem::take(&mut lock(&shelf).games)));
        Tables { shelf, account: MemoryAccount::evicting(evict) }
    }
}

impl Tables {
    /// Drops all the tables that no call is using. Returns whether there were any.
    pub fn clear(&self) -> bool {
        !std::mem::take(&mut lock(&self.shelf).games).is_empty()
    }

    /// The memory that the tables have claimed, with those that calls are using.
    pub fn bytes(&self) -> usize {
        self.account.claimed()
    }

    pub(super) fn take(&self, job: &Job<'_>, game: &GameKey) -> Option<Detached> {
        lock(&self.shelf).games.remove(&(Conditions::of(job), game.clone())).map(|(_, solver)| solver)
    }

    pub(super) fn put(&self, job: &Job<'_>, game: GameKey, solver: Detached) {
        let Shelf { games, stored } = &mut *lock(&self.shelf);
        *stored += 1;
        games.insert((Conditions::of(job), game), (*stored, solver));
        if games.len() > MAX_GAMES {
            games.retain(|_, (time, _)| *stored - *time < MAX_GAMES as u64 / 2);
        }
    }
}

fn lock(shelf: &Mutex<Shelf>) -> MutexGuard<'_, Shelf> {
    shelf.lock().unwrap_or_else(PoisonError::into_inner)
}
