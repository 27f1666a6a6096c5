//! For each line of moves, the set of values on the stretch that was last asked about. The next
//! position on the line mostly asks about the same stretch and one more entry.

use super::mex::{MoveRun, RunShape};
use crate::base::fuel::{self, price};
use crate::base::limits::{Budget, MemoryClaim};

/// A run of fewer moves is as quick to go through one by one.
const MIN_MOVES: i64 = 8;

#[derive(Clone, Default)]
struct ValueSet {
    /// The entries from `far` up to, but not including, `end`.
    far: usize,
    end: usize,
    bits: Vec<u64>,
    /// The words before this one are full.
    full: usize,
    /// Some value occurs twice, so dropping an entry may leave its value in the set.
    repeats: bool,
    /// The stamp of the last position that used this set. One position can use it for one run only.
    stamp: u64,
}

pub struct LineSets {
    /// By shape, then by the remainder of an entry by the stride; empty for other shapes than lines.
    stretches: Vec<Vec<ValueSet>>,
    /// The stretches of the position at hand.
    taken: Vec<(usize, usize)>,
    stamp: u64,
    memory: MemoryClaim,
}

impl LineSets {
    pub fn new(budget: &Budget) -> LineSets {
        LineSets { stretches: Vec::new(), taken: Vec::new(), stamp: 0, memory: budget.claim() }
    }

    pub fn expect(&mut self, shapes: &[RunShape]) {
        let _ = self.memory.set(0);
        let each = |shape: &RunShape| {
            let stride = if shape.splits { 0 } else { shape.steps[0].unsigned_abs() as usize };
            let fits = self.memory.add(stride.saturating_mul(size_of::<ValueSet>())).is_ok();
            vec![ValueSet::default(); if fits { stride } else { 0 }]
        };
        self.stretches = shapes.iter().map(each).collect();
    }

    pub fn begin(&mut self) {
        self.stamp += 1;
        self.taken.clear();
    }

    /// Counts a run's values as reached, unless it returns false.
    pub fn take(&mut self, values: &[u32], shape: usize, run: &MoveRun) -> bool {
        let stride = self.stretches[shape].len();
        if stride == 0 || run.count < MIN_MOVES {
            return false;
        }
        let far = run.first[0].min(run.first[0] + (run.count - 1) * run.shape.steps[0]) as usize;
        let (end, remainder) = (far + run.count as usize * stride, far as u32 % stride as u32);
        let stretch = &mut self.stretches[shape][remainder as usize];
        if std::mem::replace(&mut stretch.stamp, self.stamp) == self.stamp {
            return false;
        }
        let room = stretch.bits.capacity();
        stretch.shift(values, far, end, stride);
        if stretch.bits.capacity() > room && self.memory.add(8 * (stretch.bits.capacity() - room)).is_err() {
            *stretch = ValueSet::default();
            return false;
        }
        self.taken.push((shape, remainder as usize));
        true
    }

    /// All values below this are reached.
    pub fn floor(&self) -> usize {
        self.taken.iter().map(|(shape, remainder)| 64 * self.stretches[*shape][*remainder].full).max().unwrap_or(0)
    }

    /// The least value from `least` on that no stretch holds.
    #[inline]
    pub fn next_missing(&self, from: usize) -> usize {
        let mut least = from;
        loop {
            let word =
                |(shape, remainder): &(usize, usize)| self.stretches[*shape][*remainder].bits.get(least / 64).copied();
            let held = self.taken.iter().filter_map(word).fold(0, |all, word| all | word);
            match !held >> (least % 64) {
                0 => least = least / 64 * 64 + 64,
                missing => {
                    fuel::burn(price::MEX_MOVE * ((least - from) / 64) as u64);
                    return least + missing.trailing_zeros() as usize;
                }
            }
        }
    }
}

impl ValueSet {
    fn shift(&mut self, values: &[u32], far: usize, end: usize, stride: usize) {
        let shrinks = far > self.far || end < self.end;
        if far >= self.end || end <= self.far || (shrinks && self.repeats) {
            self.bits.clear();
            (self.far, self.end, self.full, self.repeats) = (far, far, 0, false);
        }
        let each = if stride > 1 { price::DISTANT_ENTRY } else { price::MEX_MOVE };
        fuel::burn(
            price::LINE_SET + each * ((self.far.abs_diff(far) + self.end.abs_diff(end)) >> stride.ilog2()) as u64,
        );
        for entry in (self.far..far).step_by(stride).chain((end..self.end).step_by(stride)) {
            let value = values[entry] as usize;
            self.bits[value / 64] &= !(1 << (value % 64));
            self.full = self.full.min(value / 64);
        }
        for entry in (far..self.far).step_by(stride).chain((self.end..end).step_by(stride)) {
            let value = values[entry] as usize;
            if value / 64 >= self.bits.len() {
                self.bits.resize(value / 64 + 1, 0);
            }
            self.repeats |= self.bits[value / 64] >> (value % 64) & 1 == 1;
            self.bits[value / 64] |= 1 << (value % 64);
        }
        self.full += self.bits[self.full..].iter().take_while(|word| **word == u64::MAX).count();
        (self.far, self.end) = (far, end);
    }
}
