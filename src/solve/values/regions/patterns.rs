//! Turns the rules into patterns on a board whose cells fit one word.

use rustc_hash::FxHashMap;

use super::paths::{Path, evaluate, gather, paths};
use crate::cgt::{LEFT, RIGHT};
use crate::codegen::cells::{self, Role};
use crate::codegen::{Bounds, Builder, Program, specialize};
use crate::interp::Interpreter;
use crate::lang::rules::Domain;

/// The most values that a cell may take, and that the cells of one move may take together.
const MAX_CELL_VALUES: u64 = 16;
const MAX_CASES: u64 = 1 << 10;
const MAX_PATTERNS: usize = 1 << 12;
const MAX_TERMS: usize = 512;

/// Where the bits `reads` of a key equal `wants`, `side` may turn over the bits `flips`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MovePattern {
    pub reads: u64,
    wants: u64,
    pub flips: u64,
    /// All the bits of the cells that it changes, which it also reads. With none, it stands for
    /// anything that patterns cannot express: a fault, a pass, or a cell that outgrows its bits.
    pub changes: u64,
    pub side: usize,
}

impl MovePattern {
    /// Whether it matches `key` outside the bits `changing`.
    #[inline]
    pub fn may_match(&self, key: u64, changing: u64) -> bool {
        (key ^ self.wants) & self.reads & !changing == 0
    }
}

/// Each cell's role, and the values that patterns are made for.
pub struct CellRanges(Vec<(Role, Bounds)>);

pub struct Board {
    fields: Vec<CellBits>,
    pub patterns: Vec<MovePattern>,
}

#[derive(Clone, Copy)]
struct CellBits {
    bounds: Bounds,
    shift: u32,
    mask: u64,
}

impl CellRanges {
    /// A cell gets its whole type if that is small, and else runs from 0 to its variable's values.
    pub fn around(interp: &Interpreter<'_>, row: &[i64]) -> Option<CellRanges> {
        if interp.domains().iter().any(Domain::has_heaps) || row.len() > 256 {
            return None;
        }
        let mut cells = Vec::new();
        cells::describe(interp, row, &mut cells);
        let bounded = cells.iter().zip(row).map(|(cell, value)| {
            let alike = cells.iter().zip(row).filter(|(other, _)| other.role == cell.role);
            let bounds = match cell.role {
                Role::State(_) if cell.bounds.count() <= MAX_CELL_VALUES => cell.bounds,
                Role::State(_) => {
                    alike.map(|(_, value)| Bounds::point(*value)).fold(Bounds::TRUTH, Bounds::hull).meet(cell.bounds)
                }
                _ => Bounds::point(*value),
            };
            (bounds.count() <= MAX_CELL_VALUES).then_some((cell.role, bounds))
        });
        bounded.collect::<Option<_>>().map(CellRanges)
    }

    pub fn covers(&self, other: &CellRanges) -> bool {
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(|(a, b)| a.0 == b.0 && b.1.within(a.1))
    }
}

impl CellBits {
    fn bits(&self, value: i64) -> u64 {
        ((value - self.bounds.low as i64) as u64) << self.shift
    }
}

impl Board {
    /// `None` unless the only end is being stuck, and each move concerns a few cells.
    pub fn new(interp: &mut Interpreter<'_>, ranges: &CellRanges) -> Option<Board> {
        let (mut board, mut used) = (Board { fields: Vec::new(), patterns: Vec::new() }, 0);
        for (_, bounds) in &ranges.0 {
            let bits = bounds.count().next_power_of_two().ilog2();
            let shift = if bits == 0 { 0 } else { used };
            used = Some(used + bits).filter(|used| *used <= u64::BITS)?;
            board.fields.push(CellBits { bounds: *bounds, shift, mask: ((1 << bits) - 1) << shift });
        }
        for side in [LEFT, RIGHT] {
            let turn = Bounds::point(side as i64);
            let bounds: Vec<Bounds> =
                ranges.0.iter().map(|(role, bounds)| if *role == Role::Turn { turn } else { *bounds }).collect();
            let program = specialize(interp, &bounds, None, Builder::default()).ok()?;
            if !program.ends.is_empty() {
                return None;
            }
            for path in paths(&program.moves)? {
                interp.budget.poll().ok()?;
                board.add(ranges, &program, &path, side)?;
            }
        }
        board.patterns.sort_unstable();
        board.patterns.dedup();
        Some(board)
    }

    /// Whether the patterns are made for these cells.
    pub fn holds(&self, row: &[i64]) -> bool {
        row.len() == self.fields.len() && self.fields.iter().zip(row).all(|(field, value)| field.bounds.holds(*value))
    }

    pub fn key(&self, row: &[i64]) -> u64 {
        self.fields.iter().zip(row).map(|(field, value)| field.bits(*value)).sum()
    }

    /// Tries a path with every choice of values for the cells that it concerns.
    fn add(&mut self, ranges: &CellRanges, program: &Program, path: &Path<'_>, side: usize) -> Option<()> {
        let (terms, before) = (&program.builder.terms, &program.cells);
        let to = path.to.filter(|to| to.changes.len() == before.len());
        let is_state = |place: &usize| matches!(ranges.0[*place].0, Role::State(_));
        let written = (0..before.len()).filter(is_state).filter_map(|place| Some((place, to?.cells[place])));
        let written: Vec<_> = written.filter(|(place, after)| *after != before[*place]).collect();
        let mut order = Vec::new();
        let tested = path.conditions.iter().map(|(condition, _)| *condition);
        for term in tested.chain(written.iter().flat_map(|(place, after)| [before[*place], *after])) {
            gather(terms, term, &mut order);
            (order.len() <= MAX_TERMS).then_some(())?;
        }
        let is_read = |place: &usize| self.fields[*place].mask != 0 && order.contains(&before[*place]);
        let read: Vec<_> = (0..before.len()).filter(is_read).map(|place| (before[place], self.fields[place])).collect();
        let cases = read.iter().fold(1u64, |cases, (_, field)| cases.saturating_mul(field.bounds.count()));
        let reads = read.iter().map(|(_, field)| field.mask).sum();
        let mut values = FxHashMap::default();
        for mut case in 0..Some(cases).filter(|cases| *cases <= MAX_CASES)? {
            let mut pattern = MovePattern { reads, wants: 0, flips: 0, changes: 0, side };
            for (cell, field) in &read {
                let value = field.bounds.low as i64 + (case % field.bounds.count()) as i64;
                case /= field.bounds.count();
                pattern.wants |= field.bits(value);
                values.insert(*cell, value);
            }
            for term in &order {
                values.insert(*term, evaluate(terms, *term, &values)?);
            }
            if path.conditions.iter().any(|(condition, truth)| (values[condition] != 0) != *truth) {
                continue;
            }
            if written.iter().all(|(place, after)| self.fields[*place].bounds.holds(values[after])) {
                for (field, after) in written.iter().map(|(place, after)| (self.fields[*place], values[after])) {
                    let flips = (pattern.wants & field.mask) ^ field.bits(after);
                    pattern.flips |= flips;
                    pattern.changes |= if flips == 0 { 0 } else { field.mask };
                }
            }
            self.patterns.push(pattern);
        }
        (self.patterns.len() <= MAX_PATTERNS).then_some(())
    }
}
