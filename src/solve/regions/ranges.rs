//! Chooses the values that cells may take, and turns the rules into a board for those.

use super::board::Board;
use super::patterns::{Kind, MAX_VALUES, Pattern};
use super::{SplitResult, paths};
use crate::base::saturated;
use crate::codegen::cells::{self, Role};
use crate::codegen::{Bounds, Builder, Program, specialize};
use crate::interp::Interpreter;

/// The steps that following any code may take. Moves get more, for each of their terms and each pair of cells, so that
/// giving up costs about as much as compiling them does.
const FREE_STEPS: u64 = 1 << 13;
const STEPS_A_TERM: u64 = 64;
const STEPS_A_PAIR: u64 = 128;
const MAX_STEPS: u64 = 1 << 25;

const MAX_CELLS: usize = 1024;
const MAX_WIDENINGS: usize = 4;

/// The rules are specialized for these values at least, so that the same code serves when play brings them in.
const LIKELY_VALUES: Bounds = Bounds { low: 0, high: 3 };

/// Each cell's role, and the values that patterns are made for.
#[derive(Clone)]
pub struct CellRanges {
    roles: Vec<Role>,
    types: Vec<Bounds>,
    ranges: Vec<Bounds>,
}

impl CellRanges {
    /// A cell gets its whole type if that is small, and else runs from 0 to its variable's values.
    pub fn around(interp: &Interpreter<'_>, row: &[i64]) -> Option<CellRanges> {
        let mut cells = Vec::new();
        cells::describe(interp, (row.len() <= MAX_CELLS).then_some(row)?, &mut cells);
        let mut hulls = vec![Bounds::TRUTH; interp.rules.state.len()];
        for (cell, value) in cells.iter().zip(row) {
            if let Role::State(variable) = cell.role {
                hulls[variable] = hulls[variable].hull(Bounds::point(*value));
            }
        }
        let range = |(cell, value): (&cells::Cell, &i64)| match cell.role {
            Role::State(_) if cell.bounds.count() <= MAX_VALUES as u64 => cell.bounds,
            Role::State(variable) => hulls[variable].meet(cell.bounds),
            Role::Turn | Role::Repeats => Bounds::point(0),
            _ => Bounds::point(*value),
        };
        let ranges = cells.iter().zip(row).map(range).collect();
        let (roles, types) = cells.iter().map(|cell| (cell.role, cell.bounds)).unzip();
        Some(CellRanges { roles, types, ranges }).filter(CellRanges::are_small)
    }

    fn are_small(&self) -> bool {
        self.ranges.iter().all(|range| range.count() <= MAX_VALUES as u64)
    }

    /// Whether the row has these lists, and its values lie within the ranges.
    pub fn holds(&self, row: &[i64]) -> bool {
        let fits = |((role, range), value): ((&Role, &Bounds), &i64)| *role == Role::Turn || range.holds(*value);
        row.len() == self.roles.len() && self.roles.iter().zip(&self.ranges).zip(row).all(fits)
    }

    /// The numbers that patterns have for the values of a row which the ranges hold.
    pub fn numbered(&self, row: &[i64]) -> impl Iterator<Item = usize> {
        let number = |(range, value): (&Bounds, &i64)| (i128::from(*value).min(range.high) - range.low) as usize;
        self.ranges.iter().zip(row).map(number)
    }

    /// Makes room for a value in all the cells of one variable.
    fn widen(&mut self, cell: usize, value: i64) {
        let cells = self.ranges.iter_mut().zip(&self.roles).filter(|(_, role)| **role == self.roles[cell]);
        cells.for_each(|(range, _)| *range = range.hull(Bounds::point(value)));
    }

    /// A board for `row`. The ranges are widened for as long as play from there may leave them.
    pub fn board(&mut self, interp: &mut Interpreter<'_>, row: &[i64]) -> SplitResult<Board> {
        let (mut programs, mut covered) = (Vec::new(), Vec::<Bounds>::new());
        for _ in 0..=MAX_WIDENINGS {
            if programs.is_empty() || self.ranges.iter().zip(&covered).any(|(range, bounds)| !range.within(*bounds)) {
                let likely = |cell: usize| match self.roles[cell] {
                    Role::State(_) => self.ranges[cell].hull(LIKELY_VALUES).meet(self.types[cell]),
                    _ => self.ranges[cell],
                };
                (programs, covered) = (Vec::new(), (0..row.len()).map(likely).collect());
            }
            // One side serves for both if the rules do not read whose turn it is.
            let (sides, mut patterns) = (1 + usize::from(interp.facts.keeps_turn), Vec::new());
            for side in 0..sides {
                if side == programs.len() {
                    programs.push(self.specialize(interp, &covered, side)?);
                }
                let own = self.patterns(&programs[side], side);
                interp.budget.poll()?;
                patterns.extend(own.ok_or(None)?);
            }
            let counts = self.ranges.iter().map(|range| saturated(range.count())).collect();
            let mut board = Board::new(interp.budget, patterns, counts, sides)?;
            let misses = board.misses(&board.key(self.numbered(row)));
            if !misses.iter().any(|kind| matches!(kind, Kind::Misfit(..))) {
                return Ok(board);
            }
            for kind in misses {
                if let Kind::Misfit(cell, value) = kind {
                    self.widen(cell, value);
                }
            }
            self.are_small().then_some(()).ok_or(None)?;
        }
        Err(None)
    }

    fn specialize(&self, interp: &mut Interpreter<'_>, bounds: &[Bounds], side: usize) -> SplitResult<Program> {
        let fixed =
            |(role, bounds): (&Role, &Bounds)| if *role == Role::Turn { Bounds::point(side as i64) } else { *bounds };
        let bounds: Vec<Bounds> = self.roles.iter().zip(bounds).map(fixed).collect();
        let program = specialize(interp, &bounds, None, Builder::default());
        interp.budget.poll()?;
        program.ok().filter(|program| program.cells.len() == bounds.len()).ok_or(None)
    }

    /// `None` unless each move concerns a few cells, and each end only says that a player without a move has lost.
    fn patterns(&self, program: &Program, side: usize) -> Option<Vec<Pattern>> {
        let cells = (&self.roles[..], &self.ranges[..]);
        let ends = paths::patterns(program, &program.ends, cells, side, FREE_STEPS)?;
        ends.iter().all(|end| end.kind == Kind::Loss).then_some(())?;
        let steps = STEPS_A_TERM * program.builder.count() as u64 + STEPS_A_PAIR * (self.roles.len() as u64).pow(2);
        let moves = paths::patterns(program, &program.moves, cells, side, MAX_STEPS.min(FREE_STEPS + steps))?;
        let is_stuck = |end: &Pattern| program.budget.poll().is_ok() && moves.iter().all(|it| it.excludes(end));
        ends.iter().all(is_stuck).then_some(moves)
    }
}
