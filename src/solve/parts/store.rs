//! Gives each part of one kind a number.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::base::fuel::{self, price};
use crate::base::limits::{Budget, Limit, MemoryClaim};

/// The number of the part that has no cells and no moves. It stands for the lack of a part.
pub const NOTHING: u32 = 0;

/// A part's bytes besides its cells, here and in the searches, with room for tables that are growing.
const PART_BYTES: usize = 96;

/// The direct index takes rows of at most so many cells, and at most so many entries for each stored part.
pub const DIRECT_CELLS: usize = 6;
const SPARSEST: usize = 1 << 10;
const MAX_DIRECT_BITS: u32 = 24;

/// Comes before a cell that does not fit one byte.
const WIDE: u8 = u8::MAX;

pub struct Store {
    /// The cells of part `n` are spelled from `starts[n]` to `starts[n + 1]`.
    bytes: Vec<u8>,
    starts: Vec<usize>,
    index: HashTable<u32>,
    /// For each part, the sum of its cells, which stands for its size.
    pub weights: Vec<u32>,
    direct: Direct,
    /// For compiled code: the length of the rows in the direct index, then each cell's number of values and its stride.
    pub layout: [u32; 1 + 2 * DIRECT_CELLS],
    drops_zero: bool,
    memory: MemoryClaim,
    /// So many parts and bytes have been claimed for.
    room: (usize, usize),
}

/// Remembers the numbers of short rows of small cells, by those cells' bits.
#[derive(Default)]
struct Direct {
    /// For each cell; the rows are as long as the first that was stored.
    bits: Vec<u32>,
    /// One more than a part's number; 0 where that is not remembered.
    entries: Vec<u32>,
    /// The bits that the rows so far would need.
    wanted: Vec<u32>,
}

impl Direct {
    #[inline(always)]
    fn place(&self, row: &[i64]) -> Option<usize> {
        (row.len() == self.bits.len()).then_some(())?;
        let (mut place, mut spill) = (0u64, 0);
        for (cell, bits) in row.iter().zip(&self.bits) {
            place = place << bits | *cell as u64;
            spill |= *cell as u64 >> bits;
        }
        (spill == 0).then_some(place as usize)
    }

    fn note(&mut self, row: &[i64]) {
        if self.wanted.is_empty() && row.len() <= DIRECT_CELLS {
            self.wanted.resize(row.len(), 0);
        }
        if row.len() == self.wanted.len() {
            let bits = |cell: i64| u64::try_from(cell).map_or(0, |cell| u64::BITS - cell.leading_zeros());
            self.wanted.iter_mut().zip(row).for_each(|(wanted, cell)| *wanted = bits(*cell).max(*wanted));
        }
    }
}

impl Store {
    /// With `drops_zero`, the row `[0]` is [`NOTHING`].
    pub fn new(budget: &Budget, drops_zero: bool) -> Store {
        Store {
            bytes: Vec::new(),
            starts: vec![0, 0],
            index: HashTable::new(),
            weights: vec![0],
            direct: Direct::default(),
            layout: [0; 1 + 2 * DIRECT_CELLS],
            drops_zero,
            memory: budget.claim(),
            room: (0, 0),
        }
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    #[inline(always)]
    pub fn number(&mut self, budget: &Budget, row: &[i64]) -> Result<u32, Limit> {
        let place = self.direct.place(row);
        match place.and_then(|place| self.direct.entries.get(place)) {
            Some(entry @ 1..) => Ok(entry - 1),
            _ => self.look_up(budget, row),
        }
    }

    /// The number of the part that has this place in the direct index.
    #[inline(always)]
    pub fn number_at(&mut self, budget: &Budget, place: usize) -> Result<u32, Limit> {
        match self.direct.entries.get(place) {
            Some(entry @ 1..) => Ok(entry - 1),
            _ => self.look_up_place(budget, place),
        }
    }

    #[cold]
    fn look_up_place(&mut self, budget: &Budget, mut place: usize) -> Result<u32, Limit> {
        let row = &mut [0; DIRECT_CELLS][..self.direct.bits.len()];
        for (cell, bits) in row.iter_mut().zip(&self.direct.bits).rev() {
            (*cell, place) = ((place % (1 << bits)) as i64, place >> bits);
        }
        self.look_up(budget, row)
    }

    fn look_up(&mut self, budget: &Budget, row: &[i64]) -> Result<u32, Limit> {
        let is_large = self.len() as u64 > price::CACHED_POSITIONS;
        fuel::burn(if is_large { price::DISTANT_POSITION / 2 } else { price::SEARCHED_MOVE } + row.len() as u64);
        let number = if row.is_empty() || self.drops_zero && row == [0] { NOTHING } else { self.hashed(budget, row)? };
        if let Some(entry) = self.direct.place(row).and_then(|place| self.direct.entries.get_mut(place)) {
            *entry = number + 1;
        }
        Ok(number)
    }

    fn hashed(&mut self, budget: &Budget, row: &[i64]) -> Result<u32, Limit> {
        if self.len() >= self.room.0 || self.bytes.len() + 9 * row.len() > self.room.1 {
            self.claim((2 * self.len() + 32, 2 * self.bytes.len() + 18 * row.len() + 256), self.direct.entries.len())?;
        }
        let Store { bytes, starts, index, .. } = self;
        let start = bytes.len();
        for cell in row {
            match u8::try_from(*cell) {
                Ok(byte) if byte != WIDE => bytes.push(byte),
                _ => bytes.extend([WIDE].into_iter().chain(cell.to_le_bytes())),
            }
        }
        let spelled = |part: &u32| &bytes[starts[*part as usize]..starts[*part as usize + 1]];
        let hash = FxBuildHasher.hash_one(&bytes[start..]);
        let (found, number) = (index.find(hash, |part| *spelled(part) == bytes[start..]), starts.len() as u32 - 1);
        if found.is_some() || u64::from(number) > budget.max_positions.min(1 << 30) {
            bytes.truncate(start);
            return found.copied().ok_or(Limit::Positions);
        }
        index.insert_unique(hash, number, |part| FxBuildHasher.hash_one(spelled(part)));
        starts.push(bytes.len());
        let weight = row.iter().fold(0u64, |sum, cell| sum.saturating_add(cell.unsigned_abs()));
        self.weights.push(u32::try_from(weight).unwrap_or(u32::MAX));
        self.direct.note(row);
        fuel::burn(price::INTERNED_POSITION);
        Ok(number)
    }

    fn claim(&mut self, room: (usize, usize), entries: usize) -> Result<(), Limit> {
        self.memory.set(PART_BYTES * room.0 + 2 * room.1 + 4 * entries)?;
        self.room = room;
        Ok(())
    }

    /// Widens the direct index if that now pays, which changes every place in it.
    pub fn review(&mut self) {
        let mut bits: u32 = self.direct.wanted.iter().sum();
        if bits <= MAX_DIRECT_BITS
            && self.direct.wanted != self.direct.bits
            && 1 << bits <= SPARSEST.saturating_mul(self.len())
            && self.claim(self.room, 1 << bits).is_ok()
        {
            self.direct.bits.clone_from(&self.direct.wanted);
            self.direct.entries = vec![0; 1 << bits];
            self.layout[0] = self.direct.bits.len() as u32;
            for (cell, own) in self.layout[1..].as_chunks_mut().0.iter_mut().zip(&self.direct.bits) {
                bits -= own;
                *cell = [1 << own, 1 << bits];
            }
        }
    }

    pub fn read(&self, part: u32, row: &mut Vec<i64>) {
        row.clear();
        let mut bytes = &self.bytes[self.starts[part as usize]..self.starts[part as usize + 1]];
        while let [first, rest @ ..] = bytes {
            let wide = rest.split_first_chunk().filter(|_| *first == WIDE);
            row.push(wide.map_or((*first).into(), |(cell, _)| i64::from_le_bytes(*cell)));
            bytes = wide.map_or(rest, |(_, later)| later);
        }
    }
}
