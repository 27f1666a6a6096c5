//! Packs a position into a few words, its key, and compiles the rules to work on keys.

mod program;
mod seen;

pub use program::KeyedProgram;

use crate::codegen::cells;
use crate::codegen::{Bounds, Shape};
use crate::interp::Interpreter;
use crate::ir;
use seen::{Room, Seen};

/// The bits of each word that a key uses; the top two are always clear.
pub const WORD_BITS: u32 = 62;

pub const MAX_WORDS: usize = 8;

/// Bits that a cell without bounds of its own gets for growth, where the words have them.
const SPARE_BITS: u32 = 6;

/// The most cells, of which lengths that never change take no bits.
const MAX_CELLS: usize = 1024;

/// Where one cell lies in a key. It is stored less the low end of its bounds.
#[derive(Clone, Copy)]
pub struct BitField {
    pub bounds: Bounds,
    pub word: usize,
    pub shift: u32,
    pub bits: u32,
}

pub struct Layout {
    /// One for each cell of the shapes.
    pub fields: Vec<BitField>,
    words: usize,
    /// One for each of `cells::parts`, with the place of its first cell.
    shapes: Vec<(Shape, usize)>,
    seen: Vec<Seen>,
}

impl Layout {
    /// A layout with room for `row` and for the rows that `earlier` was made for. `None` if [`MAX_WORDS`]
    /// are not enough, or if their lengths differ though no move can change a length.
    pub fn new(interp: &Interpreter<'_>, row: &[i64], earlier: Option<&Layout>) -> Option<Layout> {
        if row.len() > MAX_CELLS {
            return None;
        }
        let (parts, rest): (Vec<cells::Part<'_>>, _) = (cells::parts(interp).collect(), &mut row.iter());
        let read = |(place, part): (usize, &cells::Part<'_>)| {
            let mut seen = Seen::read(part.ty, interp.domains().get(place), rest);
            earlier.inspect(|layout| seen.add_earlier(&layout.seen[place]));
            seen
        };
        let seen: Vec<Seen> = parts.iter().enumerate().map(read).collect();
        if earlier.is_some() && seen.iter().any(Seen::varies) && !ir::may_change_lengths(interp.rules, interp.facts) {
            return None;
        }
        // The items of a list tend to take one another's values, so they get equal room if they can.
        let rooms = (0..=SPARE_BITS).rev().map(|spare| (spare, true)).chain([(0, false)]);
        let shapes = |(spare, is_shared): (u32, bool)| {
            let shape = |(seen, part): (&Seen, &cells::Part<'_>)| {
                seen.shape(&Room { allowed: part.leaf.bounds, shared: seen.numbers().filter(|_| is_shared), spare })
            };
            let shapes: Vec<Shape> = seen.iter().zip(&parts).map(shape).collect();
            Some((pack(&shapes)?, shapes))
        };
        let words = |fields: &[BitField]| fields.last().map_or(1, |field| field.word + 1);
        let (fields, shapes) = rooms.filter_map(shapes).min_by_key(|(fields, _)| words(fields))?;
        let start = |next: &mut usize, shape: Shape| Some((std::mem::replace(next, *next + shape.size()), shape));
        let shapes = shapes.into_iter().scan(0, start).map(|(first, shape)| (shape, first)).collect();
        Some(Layout { words: words(&fields), fields, shapes, seen })
    }

    /// The length of a key.
    pub fn words(&self) -> usize {
        self.words
    }

    /// The fields of the cells of a row, one for each, if all the rows that fit have the same lengths.
    pub fn fixed_fields(&self) -> Option<&[BitField]> {
        self.shapes.iter().all(|(shape, _)| shape.is_fixed()).then_some(&self.fields)
    }

    /// Writes the key of `row`, and says whether the row fits.
    pub fn pack(&self, row: &[i64], key: &mut [u64]) -> bool {
        key.fill(0);
        let mut put = |place: usize, value: i64| {
            let field = &self.fields[place];
            field
                .bounds
                .holds(value)
                .then(|| key[field.word] |= ((value - field.bounds.low as i64) as u64) << field.shift)
        };
        let rest = &mut row.iter();
        self.shapes.iter().all(|(shape, first)| shape.spread(rest, *first, &mut put).is_some())
    }

    /// As [`Layout::pack`], where a key is one word.
    pub fn key(&self, row: &[i64]) -> Option<u64> {
        let mut key = [0];
        self.pack(row, &mut key).then_some(key[0])
    }

    pub fn row(&self, key: &[u64]) -> Vec<i64> {
        let cell = |place: usize| {
            let field = &self.fields[place];
            (key[field.word] >> field.shift & ((1 << field.bits) - 1)) as i64 + field.bounds.low as i64
        };
        let mut row = Vec::with_capacity(self.fields.len());
        self.shapes.iter().for_each(|(shape, first)| shape.gather(&cell, *first, &mut row));
        row
    }
}

fn bits_for(count: i128) -> u32 {
    (count as u128).next_power_of_two().ilog2()
}

fn pack(shapes: &[Shape]) -> Option<Vec<BitField>> {
    (shapes.iter().map(Shape::size).fold(0, usize::saturating_add) <= MAX_CELLS).then_some(())?;
    let (mut cells, mut word, mut shift) = (Vec::new(), 0, 0);
    shapes.iter().for_each(|shape| shape.cells(&mut cells));
    let field = |bounds: Bounds| {
        let bits = bits_for(bounds.count().into());
        if shift + bits > WORD_BITS {
            (word, shift) = (word + 1, 0);
        }
        shift += bits;
        let fits = word < MAX_WORDS && shift <= WORD_BITS && bounds.within(Bounds::VALUE);
        fits.then_some(BitField { bounds, word, shift: shift - bits, bits })
    };
    cells.into_iter().map(field).collect()
}
