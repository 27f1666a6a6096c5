//! Engines that explore what play reaches from one position, for so much fuel at a time.

use super::hashed::Space;
use super::{Answer, Census, Property, SolveContext};
use crate::base::halt::Halt;
use crate::base::limits::{Budget, Limit};
use crate::interp::Position;

/// The moves that the first turn of a question may list.
pub const FIRST_TURN: u64 = 1 << 10;

/// Why a search stopped without an answer.
#[derive(Debug)]
pub enum SearchStop {
    /// `Halt::Paused` if more fuel may help.
    Halt(Halt),
    /// This search cannot tell, but another may.
    Declined,
    /// A position, given as its cells, does not fit the layout of keys. The caller widens the
    /// layout, which changes every key, and tries again.
    Misfit(Vec<i64>),
}

impl<T: Into<Halt>> From<T> for SearchStop {
    fn from(halt: T) -> SearchStop {
        SearchStop::Halt(halt.into())
    }
}

pub type SearchResult<T> = Result<T, SearchStop>;

/// What the planner offers a search in one turn.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// The size of the whole turn, in moves. It grows from one turn to the next.
    pub moves: u64,
    /// The part of that which the searches before this one leave to it; less where its moves are dear.
    pub share: u64,
    /// No search before this one is still working on the question.
    pub is_first: bool,
    /// The fuel of this search's last run on this question.
    pub last_fuel: Option<u64>,
}

/// What becomes of the later searches in the list when one gives up for lack of room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaterSearches {
    /// All of them run, even those that had given up, since there is more room now.
    Restart,
    /// Those that are still running go on.
    Continue,
    /// They would meet the same limit.
    GiveUp,
}

/// An engine that runs in turns, and keeps its work from one turn and one question to the next.
/// It serves one game, and must stay correct after the stop signal has cut its work short.
///
/// `keys` gives each position a one-word key and lists the moves between keys. The searches of
/// one game share it, so the moves are compiled only once.
pub trait Search: Send + 'static {
    /// False where it is known beforehand to decline.
    fn accepts(&self, _cx: &SolveContext<'_, '_>, _need: Property) -> bool {
        true
    }

    /// Whether it is for games whose numbers grow without end. It is slow, and takes little of its share
    /// unless the numbers do grow.
    fn is_for_endless_games(&self) -> bool {
        false
    }

    /// The fuel that it takes of this turn, in its own unit; `None` to wait for a larger turn.
    fn fuel(&self, turn: &Turn) -> Option<u64>;

    /// Works on the question until it has the answer, or pauses when about `fuel` is spent.
    fn run(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        keys: &mut Space,
        position: &Position,
        property: Property,
        fuel: u64,
    ) -> SearchResult<Answer>;

    /// After a pause: the share of the turn that it leaves to the later searches.
    fn share_left(&self, turn: &Turn) -> u64 {
        turn.share
    }

    /// Called as it gives up on a question in which some search has met a limit; `own` is the limit
    /// that stopped this one, if any. Unless it returns `None`, all keys are dropped to make room.
    fn after_limit(&self, _own: Option<Limit>) -> Option<LaterSearches> {
        None
    }

    /// Drops whatever it has stored by key, because the keys have changed.
    fn forget_keys(&mut self, _budget: &Budget) {}

    /// Counts every position that play can reach, and with `solve` their outcomes.
    fn census(
        &mut self,
        _cx: &mut SolveContext<'_, '_>,
        _keys: &mut Space,
        _position: &Position,
        _solve: bool,
    ) -> SearchResult<Census> {
        Err(SearchStop::Declined)
    }
}
