//! Packs the cells of a position into one word.

use crate::codegen::Bounds;
use crate::codegen::cells::{self, Cell, Role};
use crate::interp::Interpreter;
use crate::lang::rules::Domain;

const KEY_BITS: u32 = 62;

/// Bits that a cell without bounds of its own gets for growth, where the word has them.
const SPARE_BITS: u32 = 6;

/// Where one cell lies in a key. It is stored less the low end of its bounds.
#[derive(Clone, Copy)]
pub struct BitField {
    pub bounds: Bounds,
    pub shift: u32,
    pub bits: u32,
}

pub struct Layout {
    pub fields: Vec<BitField>,
    cells: Vec<Cell>,
    /// The values that each cell has been seen to need.
    seen: Vec<Bounds>,
}

impl Layout {
    /// A layout with room for `row` and for the rows that `earlier` was made for; `None` if a word is not enough.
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
        if cells.iter().filter(|cell| cell.bounds.count() > 1).count() > KEY_BITS as usize {
            return None;
        }
        // The items of a list tend to take one another's values, so they get equal room if they can.
        let alike = |cell: &Cell| {
            cells.iter().zip(&seen).filter(|(other, _)| *other == cell).map(|(_, seen)| *seen).reduce(Bounds::hull)
        };
        let shared: Vec<Bounds> = cells.iter().filter_map(alike).collect();
        let plans = (0..=SPARE_BITS).rev().map(|spare| (&shared, spare)).chain([(&seen, 0)]);
        let fields = plans.into_iter().find_map(|(needs, spare)| pack(&cells, needs, spare))?;
        Some(Layout { fields, cells, seen })
    }

    pub fn key(&self, row: &[i64]) -> Option<u64> {
        let bits = |(field, value): (&BitField, &i64)| {
            field.bounds.holds(*value).then(|| ((*value - field.bounds.low as i64) as u64) << field.shift)
        };
        (row.len() == self.fields.len()).then(|| self.fields.iter().zip(row).map(bits).sum())?
    }

    pub fn row(&self, key: u64) -> Vec<i64> {
        let value = |field: &BitField| (key >> field.shift & ((1 << field.bits) - 1)) as i64 + field.bounds.low as i64;
        self.fields.iter().map(value).collect()
    }
}

fn pack(cells: &[Cell], needs: &[Bounds], spare: u32) -> Option<Vec<BitField>> {
    let bits_for = |count: i128| (count as u128).next_power_of_two().ilog2();
    let mut shift = 0;
    let field = |(cell, need): (&Cell, &Bounds)| {
        let reach = 1i128 << (bits_for(need.magnitude().max(1) + 1) + spare);
        let roomy = cell.bounds.meet(Bounds::new(-reach, reach - 1));
        let bounds = if cell.role == Role::Length || cell.bounds.count() <= 16 { cell.bounds } else { roomy };
        let field = BitField { bounds, shift, bits: bits_for(bounds.count().into()) };
        shift += field.bits;
        (shift <= KEY_BITS && bounds.within(Bounds::VALUE)).then_some(field)
    };
    cells.iter().zip(needs).map(field).collect()
}
