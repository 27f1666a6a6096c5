//! Finds a node by its key: in a hash table, or directly once short keys are many.

use rustc_hash::FxHashMap;

use super::hints::{prefetch, zeros};
use crate::base::limits::Limit;

/// The direct table is taken when at least one of this many keys is in use.
const SPARSEST: usize = 256;

#[derive(Default)]
pub struct Index {
    /// One more than the node of each key below its length; 0 for none.
    direct: Vec<u32>,
    /// The other keys.
    hashed: FxHashMap<u64, u32>,
}

impl Index {
    pub fn get(&self, key: u64) -> Option<u32> {
        match usize::try_from(key).ok().and_then(|key| self.direct.get(key)) {
            Some(entry) => entry.checked_sub(1),
            None => self.hashed.get(&key).copied(),
        }
    }

    /// Says that `key` will be looked up soon.
    #[inline]
    pub fn expect(&self, key: u64) {
        prefetch(self.direct.get(key as usize));
    }

    fn slot(&mut self, key: u64) -> Option<&mut u32> {
        self.direct.get_mut(usize::try_from(key).ok()?)
    }

    #[inline]
    pub fn get_or_insert(&mut self, key: u64, node: u32) -> u32 {
        let Some(entry) = self.slot(key) else { return *self.hashed.entry(key).or_insert(node) };
        *entry += u32::from(*entry == 0) * (node + 1);
        *entry - 1
    }

    pub fn remove(&mut self, key: u64) {
        match self.slot(key) {
            Some(entry) => *entry = 0,
            None => drop(self.hashed.remove(&key)),
        }
    }

    /// How many nodes it can hold without growing.
    pub fn capacity(&self) -> usize {
        self.direct.len() + self.hashed.capacity()
    }

    /// Grows to hold `nodes`, having asked `claim` for the bytes that it will take.
    pub fn make_room(
        &mut self,
        nodes: usize,
        key_bits: Option<u32>,
        claim: &mut dyn FnMut(usize) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        if nodes <= self.capacity() || !self.direct.is_empty() {
            return claim(4 * self.direct.len() + 20 * self.hashed.capacity());
        }
        let keys = key_bits.filter(|bits| *bits <= 28).map(|bits| 1usize << bits);
        if let Some(keys) =
            keys.filter(|keys| *keys <= SPARSEST.saturating_mul(nodes) && claim(4 * keys + 20 * nodes).is_ok())
        {
            self.direct = zeros(keys);
            std::mem::take(&mut self.hashed).into_iter().for_each(|(key, node)| _ = self.get_or_insert(key, node));
            return Ok(());
        }
        claim(60 * nodes)?;
        self.hashed.reserve(nodes.saturating_sub(self.hashed.len()));
        Ok(())
    }
}
