//! The sparse-space method for moves that split a heap in two.
//!
//! A mask sorts heaps into common and rare ones, by the parity of the masked bits of their value and
//! perhaps of their size. The odd ones are common. Two of them give an even nim-sum, so all odd values
//! are found among the few splits that have a rare part. Any mask gives right answers;
//! a good one gives them fast.

use super::mex::{MoveRun, RunShape};

/// Masks are tried on this many low bits of the values.
const MAX_BITS: u32 = 12;

#[derive(Default)]
pub struct SparseSpace {
    /// Over a value shifted left by one, with the size's parity in the lowest bit; 0 if unused.
    mask: usize,
    /// The rare heaps' sizes, ascending, each with its value.
    rare: Vec<(u32, u32)>,
}

impl SparseSpace {
    pub fn fits(shape: &RunShape) -> bool {
        shape.splits && matches!(shape.steps, [1, -1] | [-1, 1])
    }

    /// With the mask that leaves the fewest rare heaps, if those are few. `values` are below `span`.
    pub fn new(values: &[u32], span: usize) -> SparseSpace {
        // The Walsh-Hadamard transform gives, for every mask, even heaps less odd ones.
        let mut excess = vec![0i64; (2 * span).min(1 << MAX_BITS)];
        let size = excess.len();
        values.iter().enumerate().for_each(|(heap, value)| excess[tagged(heap, *value as usize) % size] += 1);
        for half in (0..size.ilog2()).map(|bit| 1 << bit) {
            for low in (0..size).filter(|place| place & half == 0) {
                (excess[low], excess[low + half]) =
                    (excess[low] + excess[low + half], excess[low] - excess[low + half]);
            }
        }
        // Only a mask under which the common heaps are odd keeps them apart from their nim-sums.
        let mask = (2..size).min_by_key(|mask| excess[*mask]).filter(|mask| -2 * excess[*mask] > values.len() as i64);
        let mut sparse = SparseSpace { mask: mask.unwrap_or(0), rare: Vec::new() };
        values.iter().enumerate().for_each(|(heap, value)| sparse.record(heap, *value));
        sparse
    }

    pub fn is_used(&self) -> bool {
        self.mask != 0
    }

    fn is_odd(&self, size: usize, value: usize) -> bool {
        (tagged(size, value) & self.mask).count_ones() % 2 == 1
    }

    pub fn record(&mut self, heap: usize, value: u32) {
        if self.is_used() && !self.is_odd(heap, value as usize) {
            self.rare.push((heap as u32, value));
        }
    }

    /// Stamps the values of the run's moves that leave a rare heap. Returns how many those are.
    pub fn mark_rare(&self, values: &[u32], run: &MoveRun, seen: &mut [u32], stamp: u32) -> u64 {
        let total = (run.first[0] + run.first[1]) as usize;
        let [one, other] = [0, 1].map(|part| {
            let (first, last) = (run.first[part], run.first[part] + (run.count - 1) * run.shape.steps[part]);
            let place = |size: i64| self.rare.partition_point(|(heap, _)| i64::from(*heap) < size);
            place(first.min(last))..place(first.max(last) + 1)
        });
        // A heap in both ranges gives the same pair twice.
        let before = other.start..one.start.clamp(other.start, other.end);
        let after = one.end.clamp(before.end, other.end)..other.end;
        let Some(mask) = seen.len().checked_sub(1) else { return 0 };
        let count = one.len() + before.len() + after.len();
        for places in [one, before, after] {
            for (heap, value) in &self.rare[places] {
                seen[(value ^ values[total - *heap as usize]) as usize & mask] = stamp;
            }
        }
        count as u64
    }

    /// Whether two common parts of the run can have this nim-sum.
    pub fn may_reach(&self, run: &MoveRun, value: usize) -> bool {
        !self.is_odd((run.first[0] + run.first[1]) as usize, value)
    }
}

fn tagged(size: usize, value: usize) -> usize {
    value << 1 | (size % 2)
}
