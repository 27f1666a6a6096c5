//! The periodicity theorem of Guy and Smith, and the Grundy values that it is applied to.
//!
//! Let a move take at most `t`. If `G(n + p) = G(n)` for `s <= n < 2s + p + t`, with `s >= 1`, then
//! it is so for all `n >= s`: each move from a larger heap of `n + p` leaves a heap of at least
//! `s + p`, and with `p` less in that heap it is a move from `n`, of the same value; and conversely.
//!
//! The values come from the interpreter for the small heaps, and from the octal code for the rest.
//! The compiler has no part in them.

use super::octal::Octal;
use crate::base::fuel::{self, price};
use crate::base::halt::Halt;
use crate::base::limits::Budget;
use crate::logic::Obstacle;
use crate::solve::window::Periodic;

/// The most heaps whose values are worked out in search of a period.
pub const MAX_HEAPS: usize = 1 << 17;
/// The heaps of a first search, which takes a few milliseconds.
pub const FEW_HEAPS: usize = 1 << 12;

/// For this many regular heaps, the value from the octal code is compared with the interpreter's.
const COMPARED: usize = 64;
/// The ways to split a heap that are searched for a value at a time.
const BATCH: usize = 128;

/// The Grundy values of an octal game's heaps, from the empty one up.
pub struct HeapValues {
    pub octal: Octal,
    values: Vec<u32>,
    /// A power of two that is above every value, and so above every nim-sum.
    ceiling: usize,
}

impl HeapValues {
    /// `interpreted` gives the value of one heap from the rules.
    pub fn new(
        octal: Octal,
        interpreted: &mut dyn FnMut(usize) -> Result<u32, Obstacle>,
    ) -> Result<HeapValues, Obstacle> {
        if octal.regular_from.max(octal.reach) >= MAX_HEAPS as i64 {
            let size = octal.regular_from;
            return Err(Obstacle::new(format!("the moves are irregular up to heaps of {size}, too far to go")));
        }
        if interpreted(0)? != 0 {
            return Err(Obstacle::new("there is a move from an empty heap"));
        }
        let (regular_from, mut heaps) =
            (octal.regular_from as usize, HeapValues { octal, values: vec![0], ceiling: 1 });
        for size in 1..regular_from + COMPARED {
            let value = interpreted(size)?;
            if size >= regular_from && heaps.next_value() != value {
                return Err(Obstacle::new(format!("the octal code and the rules disagree on a heap of {size}")));
            }
            heaps.push(value);
        }
        Ok(heaps)
    }

    fn push(&mut self, value: u32) {
        self.values.push(value);
        self.ceiling = self.ceiling.max((value as usize + 1).next_power_of_two());
    }

    /// The value of the next heap, which is a regular one: the least that no move leads to.
    fn next_value(&self) -> u32 {
        let (values, mut reached, mut splits) = (&self.values, vec![false; self.ceiling + 1], Vec::new());
        for (taken, heaps_left) in self.octal.moves() {
            match (values.len().saturating_sub(taken), heaps_left) {
                (rest @ 1.., 1) => reached[values[rest] as usize] = true,
                // The smaller part counts up from 1, and the larger one down.
                (rest @ 2.., 2) => splits.push((&values[1..=rest / 2], &values[rest - rest / 2..rest])),
                _ => {}
            }
        }
        let batches = || splits.iter().flat_map(|(smaller, larger)| smaller.chunks(BATCH).zip(larger.rchunks(BATCH)));
        let mut least = 0;
        loop {
            least += reached[least..].iter().take_while(|reached| **reached).count();
            // Testing a batch for one value is much quicker than noting all its values.
            let Some((smaller, larger)) = batches().find(|(a, b)| has_sum(a, b, least as u32)) else {
                return least as u32;
            };
            smaller.iter().zip(larger.iter().rev()).for_each(|(a, b)| reached[(a ^ b) as usize] = true);
        }
    }

    /// About the steps of an interpreter that would take as long as getting this heap's value does.
    pub fn steps_to(&self, size: usize) -> u64 {
        (size as u64).pow(2).saturating_sub((self.values.len() as u64).pow(2)) / 256
    }

    /// The value of a heap below `MAX_HEAPS`.
    pub fn get(&mut self, size: usize, budget: &Budget) -> Result<u32, Obstacle> {
        while self.values.len() <= size {
            budget.poll().map_err(Halt::from)?;
            fuel::burn(self.values.len() as u64 / price::SPLITS_A_UNIT);
            self.push(self.next_value());
        }
        Ok(self.values[size])
    }

    /// The values of every size of heap, if the first `most` establish a period.
    pub fn period(&mut self, most: usize, budget: &Budget) -> Result<Option<Periodic>, Obstacle> {
        let (reach, regular_from) = (self.octal.reach as usize, self.octal.regular_from as usize);
        loop {
            if let Some((start, period)) = proved_period(&self.values, reach, regular_from) {
                return Ok(Some(Periodic::new(self.values.clone(), start, period)));
            }
            let known = self.values.len();
            if known >= most {
                return Ok(None);
            }
            self.get((known + known / 16 + 64).min(most) - 1, budget)?;
        }
    }
}

/// Whether `sum` is the nim-sum of an item of `rising` and the item as far from the end of `falling`.
fn has_sum(rising: &[u32], falling: &[u32], sum: u32) -> bool {
    rising.iter().zip(falling.iter().rev()).fold(0u32, |count, (a, b)| count.wrapping_add(u32::from(a ^ b == sum))) > 0
}

/// A start and a period for which `values` meet the theorem's condition. The moves that it matches
/// are from heaps that lie past those compared, so these must have the regular moves.
pub(in crate::prove) fn proved_period(values: &[u32], reach: usize, regular_from: usize) -> Option<(usize, usize)> {
    let latest_start = |period: usize| {
        let compared = values.len().checked_sub(period).filter(|compared| *compared >= regular_from)?;
        Some((compared.checked_sub(period + reach)? / 2, period)).filter(|(start, _)| *start >= 1)
    };
    (1..)
        .map_while(latest_start)
        .find(|(start, period)| values[start + period..] == values[*start..values.len() - period])
}
