//! Shares a search among threads.
//!
//! Each thread walks from the root and says which positions it is in. The first move of a position often decides it,
//! so all of them search that together; later moves they share out. They pass on results only through the table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

const SLOT_BITS: u32 = 12;

/// Set in a slot if the position follows the first move that was tried.
const FIRST: u64 = 1;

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
    pub fn enter(&self, hash: u64, is_first: bool) -> bool {
        self.slot(hash).compare_exchange(0, hash & !FIRST | u64::from(is_first), Relaxed, Relaxed).is_ok()
    }

    pub fn leave(&self, hash: u64) {
        self.slot(hash).store(0, Relaxed);
    }

    /// The place of the move to search next, given the hash of each target and each rank.
    pub fn choose(&self, moves: impl Iterator<Item = (u64, f32)>, is_first: bool) -> usize {
        let mut best: Option<(usize, f32)> = None;
        for (place, (hash, rank)) in moves.enumerate() {
            let slot = self.slot(hash).load(Relaxed);
            if slot == hash | FIRST && is_first {
                return place;
            }
            if slot | FIRST != hash | FIRST && best.is_none_or(|(_, most)| rank > most) {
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
