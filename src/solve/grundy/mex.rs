//! The least value that no move of a position reaches.

use super::NONE;
use super::lines::LineSets;
use super::sparse::SparseSpace;
use crate::base::limits::Budget;

/// Moves of a split that are gone through before the least missing value is looked at again.
const CHUNK: i64 = 256;

/// What the runs of one loop have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RunShape {
    /// By how much each entry grows from one move to the next.
    pub steps: [i64; 2],
    /// A move leads to the nim-sum of two entries, not to one.
    pub splits: bool,
}

/// Moves whose targets lie at equal steps in the table, and whose values have not been stamped yet.
#[derive(Clone, Copy)]
pub struct MoveRun {
    pub shape: RunShape,
    pub first: [i64; 2],
    pub count: i64,
}

pub struct Mex {
    /// For each value, the stamp of the last position known to reach it. Longer than any nim-sum.
    pub seen: Vec<u32>,
    stamp: u32,
    shapes: Vec<RunShape>,
    lines: LineSets,
    sparse: SparseSpace,
    unfinished: Vec<MoveRun>,
    /// The first entry that has no value.
    first_gap: usize,
    /// The moves of runs that the last position went through one by one.
    pub moves_taken: u64,
}

impl Mex {
    pub fn new(budget: &Budget) -> Mex {
        Mex {
            seen: vec![0; 64],
            stamp: 0,
            shapes: Vec::new(),
            lines: LineSets::new(budget),
            sparse: SparseSpace::default(),
            unfinished: Vec::new(),
            first_gap: usize::MAX,
            moves_taken: 0,
        }
    }

    /// Sets the shapes, to which each run refers by its place in this list.
    pub fn expect(&mut self, shapes: Vec<RunShape>, values: &[u32]) {
        self.lines.expect(&shapes);
        self.shapes = shapes;
        self.review(values);
    }

    pub fn is_sparse(&self) -> bool {
        self.sparse.is_used()
    }

    /// Chooses the mask of the sparse-space method afresh.
    fn review(&mut self, values: &[u32]) {
        if self.first_gap == usize::MAX && self.shapes.iter().any(SparseSpace::fits) {
            self.sparse = SparseSpace::new(values, self.seen.len());
        }
    }

    /// Takes note of the newest value.
    pub fn record(&mut self, values: &[u32]) {
        let (index, value) = (values.len() - 1, values[values.len() - 1]);
        if value == NONE {
            (self.first_gap, self.sparse) = (self.first_gap.min(index), SparseSpace::default());
            return;
        }
        if 2 * value as usize >= self.seen.len() {
            self.seen.resize(2 * (value as usize + 1).next_power_of_two(), 0);
        }
        self.sparse.record(index, value);
        if values.len().is_power_of_two() {
            self.review(values);
        }
    }

    /// Starts on a position, and gives its stamp.
    pub fn begin(&mut self) -> u32 {
        self.stamp += 1;
        self.moves_taken = 0;
        self.stamp
    }

    /// The value of a position whose other moves have been stamped. A run is its shape's place, its
    /// number of moves, and its first move's entries.
    pub fn find(&mut self, values: &[u32], runs: &[[i64; 4]]) -> u32 {
        self.lines.begin();
        self.unfinished.clear();
        for [place, count, first @ ..] in runs {
            let mut run = MoveRun { shape: self.shapes[*place as usize], first: *first, count: *count };
            let top = |part: usize| first[part].max(first[part] + (count - 1) * run.shape.steps[part]) as usize;
            let sound = top(0).max(top(usize::from(run.shape.splits))) < self.first_gap;
            if sound && self.sparse.is_used() && SparseSpace::fits(&run.shape) {
                self.moves_taken += self.sparse.mark_rare(values, &run, &mut self.seen, self.stamp);
                self.unfinished.push(run);
            } else if !sound
                && (0..=usize::from(run.shape.splits))
                    .flat_map(|part| run.entries(part))
                    .any(|entry| values[entry] == NONE)
            {
                return NONE;
            } else if !(sound && self.lines.take(values, *place as usize, &run)) {
                self.moves_taken += *count as u64;
                run.mark(values, *count, &mut self.seen, self.stamp);
            }
        }
        let mut least = self.lines.floor();
        loop {
            least = self.lines.next_missing(least);
            if self.seen.get(least) == Some(&self.stamp) {
                least += 1;
                continue;
            }
            let open = self.unfinished.iter_mut().filter(|run| run.count > 0 && self.sparse.may_reach(run, least));
            let Some(run) = open.max_by_key(|run| run.count) else { return least as u32 };
            self.moves_taken += run.count.min(CHUNK) as u64;
            run.mark(values, run.count.min(CHUNK), &mut self.seen, self.stamp);
        }
    }
}

impl MoveRun {
    fn entries(&self, part: usize) -> impl Iterator<Item = usize> {
        (0..self.count).map(move |n| (self.first[part] + n * self.shape.steps[part]) as usize)
    }

    /// Stamps the values of the next `count` moves, which all have one.
    fn mark(&mut self, values: &[u32], count: i64, seen: &mut [u32], stamp: u32) {
        let (now, [a, b], [da, db]) = (MoveRun { count, ..*self }, self.first, self.shape.steps);
        (self.first, self.count) = ([a + count * da, b + count * db], self.count - count);
        // The length is a power of two; the mask spares a test of the place.
        let Some(mask) = seen.len().checked_sub(1) else { return };
        let mut stamp = |value: u32| seen[value as usize & mask] = stamp;
        match (self.shape.splits, da, db) {
            (true, 1, -1) | (true, -1, 1) => {
                let [rising, falling, moves] = if da == 1 { [a, b, count] } else { [b, a, count] }.map(|n| n as usize);
                let (rising, falling) = (
                    values[rising..][..moves].as_chunks::<4>(),
                    values[falling + 1 - moves..=falling].as_rchunks::<4>(),
                );
                for (a, b) in rising.0.iter().zip(falling.1.iter().rev()) {
                    (0..4).for_each(|place| stamp(a[place] ^ b[3 - place]));
                }
                rising.1.iter().zip(falling.0.iter().rev()).for_each(|(a, b)| stamp(a ^ b));
            }
            (true, ..) => now.entries(0).zip(now.entries(1)).for_each(|(a, b)| stamp(values[a] ^ values[b])),
            (false, ..) => now.entries(0).for_each(|entry| stamp(values[entry])),
        }
    }
}
