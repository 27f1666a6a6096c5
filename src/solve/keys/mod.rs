//! Packs a position into a few words, its key, and compiles the rules to work on keys.

mod program;

pub use program::KeyedProgram;

use crate::codegen::Bounds;
use crate::codegen::cells::{self, Cell, Role};
use crate::interp::Interpreter;
use crate::lang::rules::Domain;

/// The bits of each word that a key uses; the top two are always clear.
pub const WORD_BITS: u32 = 62;

pub const MAX_WORDS: usize = 8;

/// Bits that a cell without bounds of its own gets for growth, where the word has them.
const SPARE_BITS: u32 = 6;

/// Where one cell lies in a key. It is stored less the low end of its bounds.
#[derive(Clone, Copy)]
pub struct BitField {
    pub bounds: Bounds,
    pub word: usize,
    pub shift: u32,
    pub bits: u32,
}

pub struct Layout {
    pub fields: Vec<BitField>,
    words: usize,
    cells: Vec<Cell>,
    /// The values that each cell has been seen to need.
    seen: Vec<Bounds>,
}

impl Layout {
    /// A layout with room for `row` and for the rows that `earlier` was made for; `None` if
    /// [`MAX_WORDS`] are not enough.
    pub fn new(interp: &Interpreter<'_>, row: &[i64], earlier: Option<&Layout>) -> Option<Layout> {
        let mut cells = Vec::new();
        cells::describe(interp, row, &mut cells);
        if interp.domains().iter().any(Domain::has_heaps) || earlier.is_some_and(|earlier| earlier.cells != cells) {
            return None;
        }
        let mut seen: Vec<Bounds> = row.iter().map(|value| Bounds::point(*value)).collect();
        seen.iter_mut()
            .zip(earlier.iter().flat_map(|layout| &layout.seen))
            .for_each(|(new, old)| *new = new.hull(*old));
        if cells.iter().filter(|cell| cell.bounds.count() > 1).count() > MAX_WORDS * WORD_BITS as usize {
            return None;
        }
        // The items of a list tend to take one another's values, so they get equal room if they can.
        let alike = |cell: &Cell| {
            cells.iter().zip(&seen).filter(|(other, _)| *other == cell).map(|(_, seen)| *seen).reduce(Bounds::hull)
        };
        let shared: Vec<Bounds> = cells.iter().filter_map(alike).collect();
        let plans = || (0..=SPARE_BITS).rev().map(|spare| (&shared, spare)).chain([(&seen, 0)]);
        let fitted = |words| Some((plans().find_map(|(needs, spare)| pack(&cells, needs, spare, words))?, words));
        let (fields, words) = (1..=MAX_WORDS).find_map(fitted)?;
        Some(Layout { fields, words, cells, seen })
    }

    /// The length of a key.
    pub fn words(&self) -> usize {
        self.words
    }

    /// The fields of the cells of a row, one for each, if all the rows that fit have the same lengths.
    pub fn fixed_fields(&self) -> Option<&[BitField]> {
        Some(&self.fields)
    }

    /// Writes the key of `row`, and says whether the row fits.
    pub fn pack(&self, row: &[i64], key: &mut [u64]) -> bool {
        key.fill(0);
        let mut put = |(field, value): (&BitField, &i64)| {
            let fits = field.bounds.holds(*value);
            key[field.word] |= (value.wrapping_sub(field.bounds.low as i64) as u64) << field.shift;
            fits
        };
        row.len() == self.fields.len() && self.fields.iter().zip(row).all(&mut put)
    }

    /// As [`Layout::pack`], where a key is one word.
    pub fn key(&self, row: &[i64]) -> Option<u64> {
        let mut key = [0];
        self.pack(row, &mut key).then_some(key[0])
    }

    pub fn row(&self, key: &[u64]) -> Vec<i64> {
        let value = |field: &BitField| {
            (key[field.word] >> field.shift & ((1 << field.bits) - 1)) as i64 + field.bounds.low as i64
        };
        self.fields.iter().map(value).collect()
    }
}

fn pack(cells: &[Cell], needs: &[Bounds], spare: u32, words: usize) -> Option<Vec<BitField>> {
    let bits_for = |count: i128| (count as u128).next_power_of_two().ilog2();
    let (mut word, mut shift) = (0, 0);
    let field = |(cell, need): (&Cell, &Bounds)| {
        let reach = 1i128 << (bits_for(need.magnitude().max(1) + 1) + spare);
        let roomy = cell.bounds.meet(Bounds::new(-reach, reach - 1));
        let bounds = if cell.role == Role::Length || cell.bounds.count() <= 16 { cell.bounds } else { roomy };
        let bits = bits_for(bounds.count().into());
        if shift + bits > WORD_BITS {
            (word, shift) = (word + 1, 0);
        }
        let field = BitField { bounds, word, shift, bits };
        shift += bits;
        (word < words && shift <= WORD_BITS && bounds.within(Bounds::VALUE)).then_some(field)
    };
    cells.iter().zip(needs).map(field).collect()
}
