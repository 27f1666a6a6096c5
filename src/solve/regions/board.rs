//! Plays patterns on a board, and splits it into regions. Sets of patterns are bits, so a step treats 64 at once.
//!
//! A *key* stands for a position or a region: the set of its patterns, then a field for each cell, which holds
//! 1 + its value, or 0 if the cell is no part of it.

use super::patterns::{self, Kind, Pattern, ValueSet, bits};
use super::{SplitResult, ending};
use crate::base::fuel;
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::cgt::{LEFT, RIGHT};

pub struct Board {
    pub patterns: Vec<Pattern>,
    /// The players have the same moves, and only Left's are kept.
    pub is_impartial: bool,
    /// Play is known to end.
    pub is_finite: bool,
    /// The words in a set of patterns, and in a key.
    pub set_words: usize,
    pub key_words: usize,
    /// A cell's field has `1 << field_log` bits.
    field_log: usize,
    /// For each cell, the number that a value has once alike values are merged.
    classes: Vec<Vec<usize>>,
    cells: Vec<CellRows>,
    /// The moves of each side.
    pub sides: [Vec<u64>; 2],
    /// What [`Board::settle`] found: the patterns that may come to apply, and the key's cells.
    pub live: Vec<u64>,
    pub open: Vec<OpenCell>,
    touching: Vec<u64>,
    _memory: MemoryClaim,
}

/// Sets of the patterns that concern one cell, each cut to the `width` words from `first`.
struct CellRows {
    first: usize,
    width: usize,
    /// For each value, those that do not allow it.
    forbidding: Vec<u64>,
    /// The changes of value that patterns make, and those that make each.
    steps: Vec<(ValueSet, ValueSet)>,
    stepping: Vec<u64>,
}

#[derive(Clone, Copy)]
pub struct OpenCell {
    pub cell: u16,
    pub value: u8,
    /// Every value that it may come to hold, and its own.
    pub future: ValueSet,
}

/// Sets of at most this many words are kept whole, and have code of their own.
const FEW_WORDS: usize = 2;

impl CellRows {
    fn new(count: usize, users: &[(usize, patterns::Effect)], set_words: usize) -> CellRows {
        let (first, width) = match (users.first(), users.last()) {
            _ if set_words <= FEW_WORDS => (0, set_words),
            (Some((first, _)), Some((last, _))) => (first / 64, last / 64 - first / 64 + 1),
            _ => (0, 0),
        };
        let mut rows =
            CellRows { first, width, forbidding: vec![0; count * width], steps: Vec::new(), stepping: Vec::new() };
        for (index, effect) in users {
            let (word, bit) = (index / 64 - first, 1 << (index % 64));
            for from in 0..count {
                match effect.after(from) {
                    None => rows.forbidding[from * width + word] |= bit,
                    Some(to) if to != from => {
                        let step = (1 << from, 1 << to);
                        let place = rows.steps.iter().position(|it| *it == step).unwrap_or(rows.steps.len());
                        if place == rows.steps.len() {
                            rows.steps.push(step);
                            rows.stepping.resize(rows.steps.len() * width, 0);
                        }
                        rows.stepping[place * width + word] |= bit;
                    }
                    Some(_) => {}
                }
            }
        }
        rows
    }

    /// `N` is the width of every set, or 0 if they are cut.
    #[inline(always)]
    fn window<const N: usize>(&self) -> (usize, usize) {
        if N == 0 { (self.first, self.width) } else { (0, N) }
    }
}

impl Board {
    /// `counts` has the number of each cell's values. With one side, the patterns serve both players.
    pub fn new(
        budget: &Budget,
        mut patterns: Vec<Pattern>,
        mut counts: Vec<usize>,
        sides: usize,
    ) -> Result<Board, Limit> {
        patterns::join(budget, &mut patterns, &counts)?;
        let is_finite = ending::play_ends(budget, &patterns, &counts)?;
        let classes = patterns::merge_values(&mut patterns, &mut counts);
        patterns::join(budget, &mut patterns, &counts)?;
        let moves_of = |side: usize| {
            patterns.iter().filter(move |it| it.side == side && it.kind == Kind::Move).map(|pattern| &pattern.items)
        };
        let is_impartial = sides == 1 || moves_of(LEFT).eq(moves_of(RIGHT));
        patterns.retain(|pattern| !is_impartial || pattern.side == LEFT || pattern.kind != Kind::Move);

        let set_words = patterns.len().div_ceil(64).max(1);
        let mut memory = budget.claim();
        let of_cell = |count: &usize| 128 + 8 * set_words * count * count;
        let of_pattern = |pattern: &Pattern| 64 + 32 * pattern.items.len();
        memory.set(counts.iter().map(of_cell).chain(patterns.iter().map(of_pattern)).sum())?;
        let (mut users, mut sides) = (vec![Vec::new(); counts.len()], [vec![0; set_words], vec![0; set_words]]);
        for (index, pattern) in patterns.iter().enumerate() {
            pattern.items.iter().for_each(|(cell, effect)| users[*cell].push((index, *effect)));
            sides[pattern.side][index / 64] |= u64::from(pattern.kind == Kind::Move) << (index % 64);
        }
        let field_log = if counts.iter().all(|count| *count < 4) { 1 } else { 2 };
        Ok(Board {
            cells: counts.iter().zip(&users).map(|(count, users)| CellRows::new(*count, users, set_words)).collect(),
            key_words: set_words + (counts.len() << field_log).div_ceil(64),
            live: vec![0; set_words],
            touching: vec![0; set_words],
            open: Vec::new(),
            patterns,
            is_impartial,
            is_finite,
            set_words,
            field_log,
            classes,
            sides,
            _memory: memory,
        })
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// The word of a key that holds a cell's field, and the field's first bit there.
    #[inline(always)]
    fn field(&self, cell: usize) -> (usize, usize) {
        (self.set_words + (cell << self.field_log) / 64, (cell << self.field_log) % 64)
    }

    #[inline(always)]
    fn field_mask(&self) -> u64 {
        (1 << (1 << self.field_log)) - 1
    }

    /// The key of a whole position.
    pub fn key(&self, values: impl Iterator<Item = usize>) -> Vec<u64> {
        let mut key = vec![0; self.key_words];
        (0..self.patterns.len()).for_each(|index| key[index / 64] |= 1 << (index % 64));
        for (cell, value) in values.enumerate() {
            let (word, shift) = self.field(cell);
            key[word] |= (self.classes[cell][value] as u64 + 1) << shift;
        }
        key
    }

    /// Visits the cells of a key, with their values.
    #[inline(always)]
    fn each_cell(&self, key: &[u64], mut visit: impl FnMut(usize, usize)) {
        let (log, mask) = (self.field_log, self.field_mask());
        for (place, mut word) in key[self.set_words..].iter().copied().enumerate() {
            while word != 0 {
                let shift = word.trailing_zeros() as usize >> log << log;
                visit((64 * place + shift) >> log, (word >> shift & mask) as usize - 1);
                word &= !(mask << shift);
            }
        }
    }

    /// Makes a move that applies.
    #[inline]
    pub fn play(&self, key: &mut [u64], pattern: usize) {
        for (cell, effect) in &self.patterns[pattern].items {
            let (word, shift) = self.field(*cell);
            let held = key[word] >> shift & self.field_mask();
            if held != 0 {
                key[word] ^= (held ^ (effect.0 >> (4 * (held - 1)) & 15)) << shift;
            }
        }
    }

    /// Finds the patterns that apply now.
    pub fn applying(&self, key: &[u64], set: &mut Vec<u64>) {
        set.clear();
        set.extend_from_slice(&key[..self.set_words]);
        match self.set_words {
            1 => self.drop_forbidden::<1>(key, set),
            2 => self.drop_forbidden::<2>(key, set),
            _ => self.drop_forbidden::<0>(key, set),
        }
    }

    #[inline(always)]
    fn drop_forbidden<const N: usize>(&self, key: &[u64], set: &mut [u64]) {
        let mut work = 10;
        self.each_cell(key, |cell, value| {
            let rows = &self.cells[cell];
            let (first, width) = rows.window::<N>();
            (0..width).for_each(|word| set[first + word] &= !rows.forbidding[value * width + word]);
            work += 2 + width;
        });
        fuel::burn(work as u64);
    }

    /// The moves of `side` in a set of patterns.
    pub fn moves_in(&self, set: &[u64], side: usize) -> impl Iterator<Item = usize> {
        let own = &self.sides[if self.is_impartial { LEFT } else { side }];
        (0..set.len()).flat_map(move |word| bits(set[word] & own[word]).map(move |bit| 64 * word + bit))
    }

    /// What play from a whole position may come to, other than moves.
    pub fn misses(&mut self, key: &[u64]) -> Vec<Kind> {
        self.settle(key);
        let is_live = |index: &usize| self.live[index / 64] >> (index % 64) & 1 == 1;
        let kinds = (0..self.patterns.len()).filter(is_live).map(|index| self.patterns[index].kind);
        kinds.filter(|kind| *kind != Kind::Move).collect()
    }

    /// Works out `live` and `open`: the least sets such that a pattern is live if each of its cells may hold a value
    /// that it allows, and a cell may hold what a live pattern makes of such a value.
    pub fn settle(&mut self, key: &[u64]) {
        match self.set_words {
            1 => self.settle_with::<1>(key),
            2 => self.settle_with::<2>(key),
            _ => self.settle_with::<0>(key),
        }
    }

    #[inline(always)]
    fn settle_with<const N: usize>(&mut self, key: &[u64]) {
        let mut open = std::mem::take(&mut self.open);
        open.clear();
        self.each_cell(key, |cell, value| {
            open.push(OpenCell { cell: cell as u16, value: value as u8, future: 1 << value })
        });
        let words = if N == 0 { self.set_words } else { N };
        let (live, earlier) = (&mut self.live[..words], &mut self.touching[..words]);
        earlier.fill(0);
        let mut work = 10;
        loop {
            live.copy_from_slice(&key[..words]);
            for open in &open {
                let rows = &self.cells[open.cell as usize];
                let (first, width) = rows.window::<N>();
                for word in 0..width {
                    live[first + word] &=
                        !bits(open.future).fold(!0, |all, it| all & rows.forbidding[it * width + word]);
                }
                work += 3 + 2 * width;
            }
            if live.iter().eq(&*earlier) {
                break;
            }
            earlier.copy_from_slice(live);
            for open in &mut open {
                let rows = &self.cells[open.cell as usize];
                let (first, width) = rows.window::<N>();
                loop {
                    let before = open.future;
                    for (step, (from, to)) in rows.steps.iter().enumerate() {
                        let users =
                            (0..width).fold(0, |any, it| any | live[first + it] & rows.stepping[step * width + it]);
                        open.future |= if (open.future & from != 0) & (users != 0) { *to } else { 0 };
                    }
                    work += 1 + rows.steps.len() * (2 + width);
                    if rows.steps.len() < 2 || open.future == before {
                        break;
                    }
                }
            }
        }
        fuel::burn(work as u64);
        self.open = open;
    }

    /// Puts the keys of the regions in `regions`, end to end. A cell belongs to one only if it may change and some
    /// live pattern then minds; it ties together the patterns that mind and those that change it.
    pub fn split(&mut self, key: &[u64], regions: &mut Vec<u64>) -> SplitResult<()> {
        self.settle(key);
        regions.clear();
        match self.set_words {
            1 => self.group::<1>(regions),
            2 => self.group::<2>(regions),
            _ => self.group::<0>(regions),
        }
        // A move that belongs to no region can be made for ever.
        let grouped = |word: usize| regions.iter().skip(word).step_by(self.key_words).fold(0, |all, set| all | set);
        (0..self.set_words).all(|word| grouped(word) == self.live[word]).then_some(()).ok_or(None)
    }

    #[inline(always)]
    fn group<const N: usize>(&mut self, regions: &mut Vec<u64>) {
        let (stride, mut work) = (self.key_words, 10);
        for open in self.open.iter().filter(|open| open.future & (open.future - 1) != 0) {
            let (rows, (field, shift)) = (&self.cells[open.cell as usize], self.field(open.cell as usize));
            let (first, width) = rows.window::<N>();
            let (live, touching) = (&self.live[first..first + width], &mut self.touching[..width]);
            for word in 0..width {
                touching[word] =
                    live[word] & bits(open.future).fold(0, |any, it| any | rows.forbidding[it * width + word]);
            }
            if touching.iter().all(|word| *word == 0) {
                continue;
            }
            for (step, _) in rows.steps.iter().enumerate().filter(|(_, (from, _))| open.future & from != 0) {
                (0..width).for_each(|word| touching[word] |= live[word] & rows.stepping[step * width + word]);
            }
            let (mut home, mut start) = (None, 0);
            while start < regions.len() {
                work += 1 + width;
                if (0..width).any(|word| regions[start + first + word] & touching[word] != 0) {
                    if let Some(home) = home {
                        let last = regions.len() - stride;
                        for word in 0..stride {
                            regions[home + word] |= regions[start + word];
                            regions[start + word] = regions[last + word];
                        }
                        regions.truncate(last);
                        continue;
                    }
                    home = Some(start);
                }
                start += stride;
            }
            let home = home.unwrap_or_else(|| {
                regions.resize(start + stride, 0);
                start
            });
            (0..width).for_each(|word| regions[home + first + word] |= touching[word]);
            regions[home + field] |= (u64::from(open.value) + 1) << shift;
            work += 6 + (2 + rows.steps.len()) * width;
        }
        fuel::burn(work as u64);
    }
}
