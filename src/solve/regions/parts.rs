//! The different regions that play has met, and the moves between them, each worked out when first needed.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::SplitResult;
use super::board::Board;
use super::shape::Describer;
use crate::base::fuel;
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::cgt::{LEFT, RIGHT};

/// A region wherever it lies: twice its number, plus 1 for the negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Part(u32);

impl Part {
    pub fn index(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn plain(self) -> Part {
        Part(self.0 & !1)
    }
}

/// Some neighbouring items of a list.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Span(u32, u32);

impl Span {
    const UNSET: Span = Span(1, 0);

    fn new(start: usize, end: usize) -> Result<Span, Limit> {
        Ok(Span(start as u32, end.try_into().map_err(|_| Limit::Memory)?))
    }

    fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

struct Entry {
    text: Span,
    /// The description is that of its negative.
    is_swapped: bool,
    is_own_negative: bool,
    size: u16,
    moves: [Span; 2],
}

#[derive(Clone, Copy)]
pub struct Move {
    pattern: u16,
    /// How promising it looks for the mover.
    pub promise: i16,
    result: Span,
}

/// The most bytes in the cache of regions by their place.
const MAX_CACHE_BYTES: usize = 1 << 24;

pub struct Parts {
    pub board: Board,
    /// That of the call at hand.
    pub budget: Budget,
    entries: Vec<Entry>,
    /// For each entry, the key of the first region that had its description.
    keys: Vec<u64>,
    texts: Vec<u8>,
    by_text: HashTable<(u32, u32)>,
    /// A key and then its part in each slot, which a later key may take over. It saves most of the describing.
    cache: Vec<u64>,
    cache_slots: usize,
    misses: usize,
    pub moves: Vec<Move>,
    pub results: Vec<Part>,
    describer: Describer,
    text: [Vec<u8>; 2],
    key: Vec<u64>,
    regions: Vec<u64>,
    set: Vec<u64>,
    memory: MemoryClaim,
    slack: usize,
    positions: u64,
}

impl Parts {
    pub fn new(budget: &Budget, board: Board) -> Parts {
        Parts {
            board,
            budget: budget.clone(),
            entries: Vec::new(),
            keys: Vec::new(),
            texts: Vec::new(),
            by_text: HashTable::new(),
            cache: Vec::new(),
            cache_slots: 0,
            misses: 0,
            moves: Vec::new(),
            results: Vec::new(),
            describer: Describer::default(),
            text: Default::default(),
            key: Vec::new(),
            regions: Vec::new(),
            set: Vec::new(),
            memory: budget.claim(),
            slack: 0,
            positions: 0,
        }
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// The number of its cells.
    pub fn size(&self, part: Part) -> usize {
        self.entries[part.index()].size.into()
    }

    #[inline]
    pub fn negative(&self, part: Part) -> Part {
        Part(part.0 ^ u32::from(!self.entries[part.index()].is_own_negative))
    }

    /// Claims memory for more items of lists that grow by doubling.
    #[inline]
    fn charge(&mut self, bytes: usize) -> Result<(), Limit> {
        if self.slack < 2 * bytes {
            self.memory.add(2 * bytes + (1 << 14))?;
            self.slack += 2 * bytes + (1 << 14);
        }
        self.slack -= 2 * bytes;
        Ok(())
    }

    /// Accounts for a position that some table is about to store.
    pub fn count_position(&mut self, bytes: usize) -> Result<(), Limit> {
        if self.positions >= self.budget.max_positions {
            return Err(Limit::Positions);
        }
        self.positions += 1;
        self.budget.count_positions(1);
        fuel::burn(bytes as u64 / 2);
        self.charge(bytes)
    }

    /// The parts of a whole position.
    pub fn of_position(&mut self, key: &[u64]) -> SplitResult<Vec<Part>> {
        self.board.misses(key).is_empty().then_some(()).ok_or(None)?;
        key.clone_into(&mut self.key);
        let found = self.split()?;
        Ok(self.results.split_off(found.0 as usize))
    }

    /// The places in `moves` of a side's moves, the most promising first.
    pub fn moves(&mut self, part: Part, side: usize) -> Result<Range<usize>, Limit> {
        let side = if self.board.is_impartial { LEFT } else { side ^ usize::from(part.is_negated()) };
        if self.entries[part.index()].moves[side] == Span::UNSET {
            self.entries[part.index()].moves[side] = self.list_moves(part, side)?;
        }
        Ok(self.entries[part.index()].moves[side].range())
    }

    /// A move is promising if it leaves the mover many moves and the opponent few.
    fn list_moves(&mut self, part: Part, side: usize) -> Result<Span, Limit> {
        let (words, first) = (self.board.key_words, self.moves.len());
        let key = part.index() * words..(part.index() + 1) * words;
        self.board.applying(&self.keys[key.clone()], &mut self.set);
        let before = self.mobility();
        self.charge(size_of::<Move>() * before[side] as usize)?;
        let listed = self.board.moves_in(&self.set, side);
        self.moves.extend(listed.map(|pattern| Move { pattern: pattern as u16, promise: 0, result: Span::UNSET }));
        for place in first..self.moves.len() {
            self.keys[key.clone()].clone_into(&mut self.key);
            self.board.play(&mut self.key, self.moves[place].pattern.into());
            self.board.applying(&self.key, &mut self.set);
            let after = self.mobility();
            let [own, theirs] = [side, 1 - side].map(|side| before[side] - after[side]);
            let promise = if self.board.is_impartial { own } else { 5 * theirs - 4 * own };
            self.moves[place].promise = promise.clamp(-1 << 14, 1 << 14) as i16;
            fuel::burn(30);
        }
        self.moves[first..].sort_by_key(|it| -it.promise);
        Span::new(first, self.moves.len())
    }

    /// The number of each side's moves in `set`.
    fn mobility(&self) -> [i32; 2] {
        let count = |own: &[u64]| own.iter().zip(&self.set).map(|(own, set)| (own & set).count_ones() as i32).sum();
        [LEFT, RIGHT].map(|side| count(&self.board.sides[side]))
    }

    pub fn has_result(&self, place: usize) -> bool {
        self.moves[place].result != Span::UNSET
    }

    /// The places in `results` of the parts that one of its moves leaves of `part.plain()`.
    #[inline]
    pub fn result(&mut self, part: Part, place: usize) -> SplitResult<Range<usize>> {
        if self.moves[place].result == Span::UNSET {
            self.keys[part.index() * self.board.key_words..][..self.board.key_words].clone_into(&mut self.key);
            self.board.play(&mut self.key, self.moves[place].pattern.into());
            self.moves[place].result = self.split()?;
        }
        Ok(self.moves[place].result.range())
    }

    /// Appends the parts of `key` to `results`, the smallest first. A part and its negative cancel, if play ends.
    fn split(&mut self) -> SplitResult<Span> {
        self.budget.poll()?;
        self.board.split(&self.key, &mut self.regions)?;
        let first = self.results.len();
        for start in (0..self.regions.len()).step_by(self.board.key_words) {
            self.charge(size_of::<Part>())?;
            let part = self.part_at(start..start + self.board.key_words)?;
            let negative = self.negative(part);
            match self.results[first..].iter().position(|other| *other == negative) {
                Some(place) if self.board.is_finite => drop(self.results.swap_remove(first + place)),
                _ => self.results.push(part),
            }
        }
        self.results[first..].sort_unstable_by_key(|part| (self.entries[part.index()].size, *part));
        Ok(Span::new(first, self.results.len())?)
    }

    /// The part that the region with this key in `regions` is.
    fn part_at(&mut self, key: Range<usize>) -> Result<Part, Limit> {
        let stride = key.len() + 1;
        if self.misses >= self.cache_slots / 2 && 16 * self.cache.len() <= MAX_CACHE_BYTES {
            self.grow_cache(stride)?;
        }
        fuel::burn(40 + 2 * stride as u64);
        let slot = self.slot(&self.regions[key.clone()]) * stride;
        if self.cache[slot..slot + key.len()].iter().eq(&self.regions[key.clone()]) {
            return Ok(Part(self.cache[slot + key.len()] as u32));
        }
        self.misses += 1;
        let part = self.identify(key.clone())?;
        self.cache[slot + key.len()] = part.0.into();
        self.cache[slot..slot + key.len()].copy_from_slice(&self.regions[key]);
        Ok(part)
    }

    fn slot(&self, key: &[u64]) -> usize {
        let hash =
            key.iter().fold(0u64, |hash, word| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        (hash >> (u64::BITS - self.cache_slots.ilog2())) as usize
    }

    #[cold]
    fn grow_cache(&mut self, stride: usize) -> Result<(), Limit> {
        let slots = (2 * self.cache_slots).max(64);
        self.charge(8 * (slots * stride - self.cache.len()))?;
        fuel::burn(4 * (slots * stride) as u64);
        let old = std::mem::replace(&mut self.cache, vec![0; slots * stride]);
        self.cache_slots = slots;
        for entry in old.chunks(stride).filter(|entry| entry.iter().any(|word| *word != 0)) {
            let slot = self.slot(&entry[..stride - 1]);
            self.cache[slot * stride..][..stride].copy_from_slice(entry);
        }
        Ok(())
    }

    /// Of a region and its negative, the one in which Left has more patterns is described, or else the lesser.
    fn identify(&mut self, key: Range<usize>) -> Result<Part, Limit> {
        self.board.settle(&self.regions[key.clone()]);
        self.set.clone_from(&self.board.live);
        let [left, right] = self.mobility();
        let (mut is_swapped, mut is_own_negative) = (left < right, self.board.is_impartial);
        self.describer.describe(&self.board, is_swapped, &mut self.text[0]);
        if left == right {
            self.describer.describe(&self.board, true, &mut self.text[1]);
            (is_swapped, is_own_negative) = (self.text[1] < self.text[0], self.text[1] == self.text[0]);
            self.text.swap(0, is_swapped.into());
        }
        let hash = FxBuildHasher.hash_one(&self.text[0]) as u32;
        let spread = |hash: u32| u64::from(hash) * 0x1_0000_0001;
        let has_text = |index: u32| self.texts[self.entries[index as usize].text.range()] == self.text[0];
        fuel::burn(100);
        if let Some(&(_, index)) = self.by_text.find(spread(hash), |(its, index)| *its == hash && has_text(*index)) {
            let is_negated = self.entries[index as usize].is_swapped != is_swapped;
            return Ok(if is_negated { self.negative(Part(2 * index)) } else { Part(2 * index) });
        }
        // The tables of the solvers have a few words for each part too.
        self.count_position(size_of::<Entry>() + 48 + 8 * key.len() + self.text[0].len())?;
        let text = Span::new(self.texts.len(), self.texts.len() + self.text[0].len())?;
        let (index, size) = (self.entries.len() as u32, self.board.open.len() as u16);
        self.texts.extend_from_slice(&self.text[0]);
        self.keys.extend_from_slice(&self.regions[key]);
        self.entries.push(Entry { text, is_swapped, is_own_negative, size, moves: [Span::UNSET; 2] });
        self.by_text.insert_unique(spread(hash), (hash, index), |(hash, _)| spread(*hash));
        Ok(Part(2 * index))
    }
}
