//! Learns which moves tend to reach their goal, so that they are tried first.
//!
//! A move is told by what it adds to the key, so it is the same move wherever it is made. Two moves may share a
//! record, since the order changes no answer.

use super::listing::Mark;
use super::table::hash;

const MOVE_BITS: u32 = 12;
const REPLY_BITS: u32 = 14;

/// How much a move's record as a reply to the previous move counts, beside its record anywhere.
const REPLY_WEIGHT: f32 = 0.5;

/// A record weighs no more than this, so that it follows the search from one part of the game to the next.
const MAX_WEIGHT: f32 = 1_000_000.0;

/// The weight of having no opinion.
const PRIOR_WEIGHT: f32 = 2.0;

#[derive(Clone)]
pub struct History {
    /// For each move and each pair of moves: the mean of 1 for success and -1 for failure, and the weight so far.
    records: Vec<[f32; 2]>,
}

/// The places of a move's two records.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    own: u16,
    reply: u16,
}

impl Traits {
    /// `hash` tells the move, which follows `previous`.
    #[inline]
    fn new(hash: u64, previous: Traits) -> Traits {
        let reply = (hash >> 32) as u32 ^ u32::from(previous.own).wrapping_mul(0x9e37_79b9);
        Traits { own: (hash >> (64 - MOVE_BITS)) as u16, reply: (1 << MOVE_BITS) + (reply >> (32 - REPLY_BITS)) as u16 }
    }
}

impl History {
    pub const BYTES: usize = 8 * ((1 << MOVE_BITS) + (1 << REPLY_BITS));

    pub fn new() -> History {
        History { records: vec![[0.0; 2]; History::BYTES / 8] }
    }

    #[inline]
    pub fn rank(&self, traits: Traits) -> f32 {
        self.records[usize::from(traits.own)][0] + REPLY_WEIGHT * self.records[usize::from(traits.reply)][0]
    }

    /// A result that took more `work` counts for more.
    #[inline]
    pub fn learn(&mut self, traits: Traits, has_succeeded: bool, work: u32) {
        let (result, weight) = (if has_succeeded { 1.0 } else { -1.0 }, (work as f32).sqrt());
        for place in [traits.own, traits.reply] {
            let [mean, total] = &mut self.records[usize::from(place)];
            *mean += (result - *mean) * weight / (*total + weight + PRIOR_WEIGHT);
            *total = (*total + weight).min(MAX_WEIGHT);
        }
    }
}

/// What counts for a move before anything has been learnt, beside a record that runs from -1 to 1.
#[derive(Clone, Copy)]
pub struct Leanings {
    pub again: f32,
    pub point: f32,
    /// For each bit of the key that it changes.
    pub change: f32,
    /// Keys are mere numbers, so a move is told by its place in the list.
    pub by_place: bool,
}

impl Leanings {
    /// Of equal moves, the one that is listed first ranks highest.
    #[inline]
    pub fn judge<const N: usize>(
        &self,
        (from, previous): (&[u64; N], Traits),
        to: &[u64; N],
        mark: Mark,
        place: usize,
    ) -> (Traits, f32) {
        const PLACE: f32 = 1e-5;
        let change: [u64; N] = std::array::from_fn(|word| to[word].wrapping_sub(from[word]));
        let identity = if self.by_place { hash(&[place as u64, mark.0]) } else { hash(&change) };
        let mut rank = self.point * mark.score() as f32 - PLACE * place as i32 as f32;
        if mark.again() {
            rank += self.again;
        }
        if self.change != 0.0 {
            rank += self.change * (0..N).map(|word| (to[word] ^ from[word]).count_ones()).sum::<u32>() as f32;
        }
        (Traits::new(identity, previous), rank)
    }
}
