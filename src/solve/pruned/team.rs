//! Shares a search among threads.
//!
//! Each thread walks from the root and says which positions it is in. Where a move is likely to decide its position,
//! all of them search that together; other moves they share out. They pass on results only through the table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

const SLOT_BITS: u32 = 12;

/// Set in a slot if the position follows a move that is likely to reach its goal.
const LIKELY: u64 = 1;

/// A move is likely if it reaches its goal more often than this.
const LIKELY_ODDS: f32 = 0.3;

/// The odds follow about so many of the latest results.
const RECENT_RESULTS: f32 = 64.0;

/// How often a move that takes some work reaches its goal: by player, and by the moves that have failed before it.
#[derive(Clone, Copy)]
pub struct Odds([[f32; 4]; 2]);

impl Odds {
    pub const UNKNOWN: Odds = Odds([[0.5; 4]; 2]);

    fn of(&mut self, is_root_player: bool, failed: usize) -> &mut f32 {
        &mut self.0[usize::from(is_root_player)][failed.min(3)]
    }

    #[inline]
    pub fn learn(&mut self, is_root_player: bool, failed: usize, has_succeeded: bool) {
        let odds = self.of(is_root_player, failed);
        *odds += (f32::from(u8::from(has_succeeded)) - *odds) / RECENT_RESULTS;
    }

    #[inline]
    pub fn is_likely(mut self, is_root_player: bool, failed: usize) -> bool {
        *self.of(is_root_player, failed) > LIKELY_ODDS
    }
}

#[repr(align(128))]
pub struct Team {
    /// The hashes of positions that are being searched. They only guide the order of moves.
    busy: Vec<AtomicU64>,
    has_stopped: AtomicBool,
}

impl Team {
    pub fn new() -> Team {
        Team { busy: (0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect(), has_stopped: AtomicBool::new(false) }
    }

    pub fn stop(&self) {
        self.has_stopped.store(true, Relaxed);
    }

    pub fn has_stopped(&self) -> bool {
        self.has_stopped.load(Relaxed)
    }

    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.busy[(hash >> (64 - SLOT_BITS)) as usize]
    }

    /// Says that a position is being searched, unless its slot is taken. Returns whether it must be left again.
    pub fn enter(&self, hash: u64, is_likely: bool) -> bool {
        self.slot(hash).compare_exchange(0, hash & !LIKELY | u64::from(is_likely), Relaxed, Relaxed).is_ok()
    }

    pub fn leave(&self, hash: u64) {
        self.slot(hash).store(0, Relaxed);
    }

    /// The place of the move to search next, given the hash of each target and each rank.
    pub fn choose(&self, moves: impl Iterator<Item = (u64, f32)>) -> usize {
        let mut best: Option<(usize, f32)> = None;
        for (place, (hash, rank)) in moves.enumerate() {
            let slot = self.slot(hash).load(Relaxed);
            if slot == hash | LIKELY {
                return place;
            }
            if slot | LIKELY != hash | LIKELY && best.is_none_or(|(_, most)| rank > most) {
                best = Some((place, rank));
            }
        }
        best.map_or(0, |(place, _)| place)
    }
}

/// Stops the team when it is dropped, so that a panic on one thread does not leave the others searching.
pub struct Leader<'a>(pub &'a Team);

impl Drop for Leader<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}
