//! Which rows of a table a piece of work covers.

use std::ops::Range;

/// For each swept name, a run of places in its list of values. None is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Block(pub Vec<Range<u64>>);

/// Part `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Block {
    pub fn rows(&self) -> u64 {
        self.count(&vec![true; self.0.len()])
    }

    /// The number of combinations of the chosen names' values.
    pub fn count(&self, chosen: &[bool]) -> u64 {
        self.0.iter().zip(chosen).filter(|(_, chosen)| **chosen).map(|(run, _)| run.end - run.start).product()
    }

    /// The places of one row, counted from the block's first.
    pub fn places(&self, row: u64) -> Vec<u64> {
        self.largest_at(row, 1).0.iter().map(|run| run.start).collect()
    }

    /// Moves `places` to the next row, the last name fastest. Returns false after the last row.
    #[inline]
    pub fn advance(&self, places: &mut [u64]) -> bool {
        for (place, run) in places.iter_mut().zip(&self.0).rev() {
            *place += 1;
            if *place < run.end {
                return true;
            }
            *place = run.start;
        }
        false
    }

    /// The parts in which each chosen name has one value.
    pub fn split<'a>(&'a self, chosen: &'a [bool]) -> impl Iterator<Item = Block> + 'a {
        (0..self.count(chosen)).map(move |mut number| {
            let mut part = self.clone();
            for (run, _) in part.0.iter_mut().zip(chosen).rev().filter(|(_, chosen)| **chosen) {
                let size = run.end - run.start;
                let place = run.start + number % size;
                (*run, number) = (place..place + 1, number / size);
            }
            part
        })
    }

    /// As `split`, but a part has up to `most` combinations of the chosen names' values, which follow one another.
    pub fn groups<'a>(&'a self, chosen: &'a [bool], most: u64) -> impl Iterator<Item = Block> + 'a {
        let runs = self.0.iter().zip(chosen).filter(|(_, chosen)| **chosen).map(|(run, _)| run.clone());
        let (whole, mut next) = (Block(runs.collect()), 0);
        std::iter::from_fn(move || {
            let group = (next < whole.rows()).then(|| whole.largest_at(next, most))?;
            next += group.rows();
            let mut part = self.clone();
            let runs = part.0.iter_mut().zip(chosen).filter(|(_, chosen)| **chosen);
            runs.zip(group.0).for_each(|((run, _), own)| *run = own);
            Some(part)
        })
    }

    /// A shard's rows, which are consecutive. Shards are cut between values of the outermost
    /// names: of at least `names` of them, and of as few as leave no shard empty.
    pub fn shard(&self, shard: Shard, names: usize) -> Vec<Block> {
        let groups = |names: usize| self.count(&vec![true; names]);
        let names = (names..self.0.len()).find(|names| groups(*names) >= shard.count).unwrap_or(self.0.len());
        let cut = |index: u64| {
            let group = (u128::from(groups(names)) * u128::from(index)).div_ceil(u128::from(shard.count));
            group as u64 * (self.rows() / groups(names))
        };
        let (mut row, end) = (cut(shard.index - 1), cut(shard.index));
        let mut blocks = Vec::new();
        while row < end {
            let block = self.largest_at(row, end - row);
            row += block.rows();
            blocks.push(block);
        }
        blocks
    }

    /// The largest block of at most `most` consecutive rows that begins with this row.
    fn largest_at(&self, mut row: u64, mut most: u64) -> Block {
        let mut block = self.clone();
        for run in block.0.iter_mut().rev() {
            let size = run.end - run.start;
            let (offset, taken) = (row % size, most.min(size - row % size));
            *run = run.start + offset..run.start + offset + taken;
            (row, most) = (row / size, if taken == size { most / size } else { 1 });
        }
        block
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(block: &Block) -> Vec<Vec<u64>> {
        block.split(&[true; 3]).map(|row| row.places(0)).collect()
    }

    #[test]
    fn shards_laid_end_to_end_are_the_whole() {
        let whole = Block(vec![0..3, 0..4, 0..5]);
        for (count, names) in (1..70).flat_map(|count| (0..=3).map(move |names| (count, names))) {
            let blocks = (1..=count).flat_map(|index| whole.shard(Shard { index, count }, names));
            assert_eq!(blocks.flat_map(|block| rows(&block)).collect::<Vec<_>>(), rows(&whole), "{count} {names}");
        }
    }
}
