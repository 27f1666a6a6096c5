//! Bounds on the values of positions, in a table that threads share and that forgets when it is full.
//!
//! A bucket is a header, then the whole keys of three positions, then their bounds. The header holds what each entry
//! cost to find, and a count of writes that is odd during one. A reader believes an entry only if the count was even
//! and has not moved, so bounds are never taken for those of another key.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::interval::Interval;
use crate::base::fuel;
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::solve::hashed::hints;

const WAYS: usize = 3;
const COST_BITS: usize = 6;
const COST_MASK: u64 = (1 << COST_BITS) - 1;
const WRITING: u64 = 1 << (WAYS * COST_BITS);

const LINE_WORDS: usize = 8;
const FIRST_BUCKETS: usize = 1 << 8;

/// Up to this size a table stays in the caches, and grows early and fast.
const CACHED_BYTES: usize = 16 << 20;

/// What the process takes besides the memory that is claimed. A table that fills the limit must leave room for it.
const UNCLAIMED_BYTES: usize = 24 << 20;

/// What a bucket of a new table burns, with its part in moving the entries.
const BUCKET_PRICE: u64 = 16;

#[repr(align(128))]
pub struct Table<const N: usize> {
    words: Vec<AtomicU64>,
    /// The first word that begins a line of the cache.
    start: usize,
    buckets: usize,
    /// The entries that have been made, and the count at which the table should grow.
    added: Count,
    room: u64,
    _memory: MemoryClaim,
}

/// All threads write to it, so it keeps away from what they read.
#[derive(Default)]
#[repr(align(128))]
struct Count(AtomicU64);

#[inline]
pub fn hash<const N: usize>(key: &[u64; N]) -> u64 {
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = key.iter().fold(0, |hash: u64, word| {
        let product = (hash ^ word).wrapping_mul(SPREAD);
        product ^ product >> 32
    });
    mixed.wrapping_mul(SPREAD)
}

impl<const N: usize> Table<N> {
    const BUCKET_WORDS: usize = (1 + WAYS * (N + 1)).next_multiple_of(2);

    pub fn new(budget: &Budget) -> Result<Table<N>, Limit> {
        Table::with_buckets(budget, FIRST_BUCKETS)
    }

    fn with_buckets(budget: &Budget, buckets: usize) -> Result<Table<N>, Limit> {
        let (length, mut memory) = (buckets * Self::BUCKET_WORDS + LINE_WORDS, budget.claim());
        memory.set(8 * length)?;
        let mut words = Vec::new();
        words.try_reserve_exact(length).map_err(|_| Limit::Memory)?;
        hints::use_large_pages(words.spare_capacity_mut());
        words.resize_with(length, AtomicU64::default);
        fuel::burn(BUCKET_PRICE * buckets as u64);
        let start = words.as_ptr().align_offset(8 * LINE_WORDS).min(LINE_WORDS);
        // A large table loses little by being overfull, since the entries that go are the cheapest.
        let room = if 8 * length < CACHED_BYTES { 3 * buckets / 2 } else { 4 * buckets } as u64;
        Ok(Table { words, start, buckets, added: Count::default(), room, _memory: memory })
    }

    pub fn is_cached(&self) -> bool {
        8 * self.words.len() < CACHED_BYTES
    }

    #[inline]
    fn bucket(&self, key: &[u64; N]) -> &[AtomicU64] {
        let place = ((u128::from(hash(key)) * self.buckets as u128) >> 64) as usize;
        &self.words[self.start + place * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS]
    }

    #[inline]
    fn way(bucket: &[AtomicU64], key: &[u64; N]) -> Option<usize> {
        (0..WAYS).find(|way| (0..N).all(|word| bucket[1 + way * N + word].load(Relaxed) == key[word]))
    }

    #[inline]
    pub fn prefetch(&self, key: &[u64; N]) {
        let bucket = self.bucket(key);
        hints::prefetch(bucket.first());
        hints::prefetch(bucket.get(WAYS * N).filter(|_| N > 1));
    }

    #[inline]
    pub fn get(&self, key: &[u64; N]) -> Interval {
        let bucket = self.bucket(key);
        let header = bucket[0].load(Acquire);
        let Some(way) = Self::way(bucket, key) else { return Interval::UNKNOWN };
        let bounds = bucket[1 + WAYS * N + way].load(Relaxed);
        fence(Acquire);
        let is_sound = header & WRITING == 0 && bucket[0].load(Relaxed) == header;
        if is_sound { Interval::from_word(bounds) } else { Interval::UNKNOWN }
    }

    /// Adds bounds that took `work` positions to find, unless another thread is writing to their bucket. Returns
    /// whether that made a new entry.
    #[inline]
    pub fn put(&self, key: &[u64; N], bounds: Interval, work: u64) -> bool {
        let bucket = self.bucket(key);
        let header = bucket[0].load(Relaxed) & !WRITING;
        if bucket[0].compare_exchange(header, header | WRITING, Acquire, Relaxed).is_err() {
            return false;
        }
        fence(Release);
        let (found, cost_of) = (Self::way(bucket, key), |way: usize| header >> (way * COST_BITS) & COST_MASK);
        let way = found.unwrap_or_else(|| (0..WAYS).min_by_key(|way| cost_of(*way)).unwrap_or(0));
        let (entry, mut cost) = (&bucket[1 + WAYS * N + way], u64::from((work | 1).ilog2() + 1).min(COST_MASK));
        if found.is_some() {
            entry.store(bounds.meet(Interval::from_word(entry.load(Relaxed))).to_word(), Relaxed);
            cost = cost.max(cost_of(way));
        } else {
            (0..N).for_each(|word| bucket[1 + way * N + word].store(key[word], Relaxed));
            entry.store(bounds.to_word(), Relaxed);
        }
        let costs = header ^ (cost ^ cost_of(way)) << (way * COST_BITS);
        bucket[0].store(costs.wrapping_add(2 * WRITING), Release);
        found.is_none()
    }

    /// Takes note of new entries.
    pub fn count(&self, added: u64) {
        self.added.0.fetch_add(added, Relaxed);
    }

    pub fn is_crowded(&self) -> bool {
        self.added.0.load(Relaxed) > self.room
    }

    /// Moves to a larger table if the memory allows, leaving some for other engines.
    pub fn grow(&mut self, budget: &Budget) -> Result<(), Limit> {
        let wanted = self.buckets.saturating_mul(if self.is_cached() { 4 } else { 2 });
        let spare = budget.spare_memory();
        let bytes = (spare.saturating_sub(UNCLAIMED_BYTES) / 3 * 2).max(spare / 8);
        let buckets = wanted.min(bytes / (8 * Self::BUCKET_WORDS));
        let larger = (buckets > self.buckets + self.buckets / 4).then(|| Table::with_buckets(budget, buckets).ok());
        let Some(larger) = larger.flatten() else {
            self.room = self.room.saturating_mul(2);
            return Ok(());
        };
        let mut added = 0;
        for bucket in self.words[self.start..].chunks_exact(Self::BUCKET_WORDS).take(self.buckets) {
            budget.poll()?;
            for way in 0..WAYS {
                if let cost @ 1.. = bucket[0].load(Relaxed) >> (way * COST_BITS) & COST_MASK {
                    let key = std::array::from_fn(|word| bucket[1 + way * N + word].load(Relaxed));
                    let bounds = Interval::from_word(bucket[1 + WAYS * N + way].load(Relaxed));
                    added += u64::from(larger.put(&key, bounds, 1 << (cost - 1)));
                }
            }
        }
        larger.count(added);
        *self = larger;
        Ok(())
    }
}
