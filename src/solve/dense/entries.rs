//! The entries of a dense table, as Rust and as compiled code read them.

use crate::base::limits::{Limit, MemoryClaim};
use crate::codegen::{Bounds, Builder, Op, Stmt, Term, Width};

/// The buffers of the code that fills a table: its arguments come first.
pub const TABLE: usize = 1;
pub const SCRATCH: usize = 2;

/// An outcome in two bits. A fresh table is all losses, and an entry is neither a win nor a loss
/// exactly if it is at least `DRAW`.
pub const LOSE: i64 = 0;
pub const WIN: i64 = 1;
pub const DRAW: i64 = 2;
pub const NO_OUTCOME: i64 = 3;

pub struct Entries {
    pub bytes: Vec<u8>,
    /// `None` for outcomes, four to a byte.
    width: Option<Width>,
}

impl Entries {
    pub fn new(size: u64, width: Option<Width>, memory: &mut MemoryClaim) -> Result<Entries, Limit> {
        let bytes = width.map_or(size.div_ceil(4), |width| size * width as u64);
        let bytes = usize::try_from(bytes).map_err(|_| Limit::Memory)?;
        memory.add(bytes)?;
        Ok(Entries { bytes: vec![0; bytes], width })
    }

    #[inline]
    pub fn get(&self, index: u64) -> i64 {
        // With four to a byte, there may be more outcomes than a `usize` counts.
        let (byte, place) = ((index / 4) as usize, index as usize);
        match self.width {
            None => (self.bytes[byte] >> (index % 4 * 2) & 3).into(),
            Some(Width::One) => self.bytes[place].into(),
            Some(Width::Two) => u16::from_ne_bytes(self.bytes.as_chunks().0[place]).into(),
            Some(Width::Four) => u32::from_ne_bytes(self.bytes.as_chunks().0[place]).into(),
            Some(Width::Eight) => i64::from_ne_bytes(self.bytes.as_chunks().0[place]),
        }
    }

    /// Adds to `counts` how often each outcome occurs in a run of entries.
    pub fn count_outcomes(&self, run: std::ops::Range<u64>, counts: &mut [u64; 4]) {
        let first = run.start.next_multiple_of(32).min(run.end);
        let words = &self.bytes.as_chunks::<8>().0[(first / 32) as usize..][..((run.end - first) / 32) as usize];
        for word in words.iter().map(|word| u64::from_ne_bytes(*word)) {
            let (low, high) = (word, word >> 1);
            for (count, bits) in counts.iter_mut().zip([!low & !high, low & !high, !low & high, low & high]) {
                *count += u64::from((bits & 0x5555_5555_5555_5555).count_ones());
            }
        }
        let rest = (run.start..first).chain(first + 32 * words.len() as u64..run.end);
        rest.for_each(|index| counts[self.get(index) as usize] += 1);
    }
}

/// The place of an outcome's byte, and of the outcome within it.
fn byte_and_shift(terms: &mut Builder, index: Term) -> (Term, Term) {
    let (two, three) = (terms.constant(2), terms.constant(3));
    let within = terms.bitwise(Op::BitAnd, index, three);
    (terms.shift(Op::ShiftRight, index, two), terms.scale(within, 2))
}

pub fn load_outcome(terms: &mut Builder, code: &mut Vec<Stmt>, index: Term) -> Term {
    let ((place, shift), three) = (byte_and_shift(terms, index), terms.constant(3));
    let byte = terms.load(code, TABLE, Width::One, place);
    let shifted = terms.shift(Op::ShiftRight, byte, shift);
    terms.bitwise(Op::BitAnd, shifted, three)
}

/// Combines an entry with `bits` by `op`, which is `BitOr` or `Xor`.
pub fn update_outcome(terms: &mut Builder, code: &mut Vec<Stmt>, index: Term, op: Op, bits: Term) {
    let (place, shift) = byte_and_shift(terms, index);
    let (byte, bits) = (terms.load(code, TABLE, Width::One, place), terms.shift(Op::ShiftLeft, bits, shift));
    code.push(Stmt::Store(terms.bitwise(op, byte, bits), TABLE, Width::One, place));
}

/// The entry for an `Outcome` given as a number.
pub fn outcome_entry(terms: &mut Builder, outcome: Term) -> Term {
    terms.lookup([WIN, LOSE, DRAW].into(), outcome)
}

/// The bounds of an outcome's two bits.
pub const OUTCOME: Bounds = Bounds { low: 0, high: 3 };
