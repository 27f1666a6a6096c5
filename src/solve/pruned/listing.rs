//! The moves of one position, as the search gets them.

use super::interval::MAX_VALUE;
use crate::base::limits::{Budget, MemoryClaim};
use crate::interp::{Outcome, Standing};
use crate::solve::SolveContext;
use crate::solve::hashed::{AGAIN, Space, UNKNOWN};
use crate::solve::search::{SearchResult, SearchStop};

/// The search declines a position whose moves take more words, since ordering them would not pay.
const MAX_WORDS: usize = 1 << 15;

/// The last word of a move. Its lowest bits say how the target stands: an `Outcome` as a number, [`Mark::OPEN`] or
/// [`Mark::UNTESTED`]. Then come `again` and the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark(pub u64);

impl Mark {
    /// No `when` rule ends the game, though the player may be stuck.
    pub const OPEN: i64 = 3;
    pub const UNTESTED: i64 = 4;
    pub const AGAIN: i64 = 8;
    pub const POINT: i64 = 16;

    pub fn new(again: bool, score: i64) -> SearchResult<Mark> {
        let fits = score.unsigned_abs() <= MAX_VALUE as u64;
        let word = || score * Mark::POINT + i64::from(again) * Mark::AGAIN + Mark::UNTESTED;
        if fits { Ok(Mark(word() as u64)) } else { Err(SearchStop::Declined) }
    }

    pub fn with_standing(self, standing: i64) -> Mark {
        Mark(self.0 & !(Mark::AGAIN as u64 - 1) | standing as u64)
    }

    #[inline]
    fn standing(self) -> i64 {
        self.0 as i64 & (Mark::AGAIN - 1)
    }

    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        [Outcome::Win, Outcome::Lose, Outcome::Draw].get(self.standing() as usize).copied()
    }

    #[inline]
    pub fn is_open(self) -> bool {
        self.standing() == Mark::OPEN
    }

    #[inline]
    pub fn again(self) -> bool {
        self.0 as i64 & Mark::AGAIN != 0
    }

    #[inline]
    pub fn score(self) -> i32 {
        (self.0 as i64 >> Mark::POINT.ilog2()) as i32
    }
}

pub struct Listing {
    /// For each move, the words of its target's key and then its [`Mark`].
    pub words: Vec<u64>,
    pub used: usize,
    memory: MemoryClaim,
}

impl Listing {
    pub fn new(budget: &Budget) -> Listing {
        Listing { words: vec![0; 256], used: 0, memory: budget.claim() }
    }

    pub fn grow(&mut self) -> SearchResult<()> {
        if self.words.len() >= MAX_WORDS {
            return Err(SearchStop::Declined);
        }
        self.memory.set(8 * 3 * self.words.len())?;
        self.words.resize(2 * self.words.len(), 0);
        Ok(())
    }

    pub fn push(&mut self, key: &[u64], mark: Mark) -> SearchResult<()> {
        if self.words.len() - self.used <= key.len() {
            self.grow()?;
        }
        self.words[self.used..][..key.len()].copy_from_slice(key);
        self.words[self.used + key.len()] = mark.0;
        self.used += key.len() + 1;
        Ok(())
    }
}

pub trait Lister {
    /// Lists the moves of a position, unless the game is over. `is_open` repeats what the position's [`Mark`] said.
    fn list(&mut self, key: &[u64], is_open: bool, listing: &mut Listing) -> SearchResult<Standing>;
}

/// Lists moves between the one-word keys that the other searches share.
pub struct SharedLister<'a, 'c, 'r> {
    pub cx: &'a mut SolveContext<'c, 'r>,
    pub keys: &'a mut Space,
}

impl Lister for SharedLister<'_, '_, '_> {
    fn list(&mut self, key: &[u64], _: bool, listing: &mut Listing) -> SearchResult<Standing> {
        let step = 1 + usize::from(self.cx.interp.rules.for_points);
        let (standing, words) = match self.keys.expand(self.cx, key[0], MAX_WORDS as u64, false) {
            Err(SearchStop::Halt(crate::base::halt::Halt::Paused)) => return Err(SearchStop::Declined),
            listed => listed?,
        };
        listing.used = 0;
        for words in words.chunks_exact(step) {
            let target = Some(words[0] & !AGAIN).filter(|target| *target != UNKNOWN).ok_or(SearchStop::Declined)?;
            listing
                .push(&[target], Mark::new(words[0] & AGAIN != 0, words.get(1).map_or(0, |score| *score as i64))?)?;
        }
        Ok(standing)
    }
}
