//! Dense tables: every position of a box, solved in an order in which moves lead backwards. No key
//! and no move is stored. An entry that rests on a fault, or on a move that leaves the box or the
//! order, has no value, and a question about it goes to another engine.

mod audit;
mod build;
mod cap;
mod engine;
mod entries;
mod entry;
mod lines;
mod numbers;
mod outcomes;
mod plan;
mod sieve;
mod table;
mod tally;

pub use lines::{Line, most_values};
pub use plan::Plan;

use super::SolveContext;
use super::costs::FUEL_PER_MOVE;
use super::grundy::RunTable;
use super::measure::Measure;
use crate::base::fuel::Fuel;
use crate::base::limits::{Budget, Limit};
use crate::codegen::Auditor;
use crate::codegen::cells::{self, Cell};
use crate::codegen::{Bounds, Executable};
use crate::interp::{Interpreter, Position};
use audit::TableAudit;
use cap::PrevCells;
use table::EntryTable;

/// A table is filled at least this far, so that the first audit has large entries to draw.
const FIRST_FILL: u64 = 1 << 12;

/// After a plan that came to nothing, the searches get this many times its fuel before the next. After one that
/// gave a table they get as much as it took, so that small tables are not compiled one after another.
const WAIT_FACTOR: u64 = 8;

/// The tables of one game, at most one for each measure and each shape of position.
#[derive(Default)]
pub struct Dense {
    boxes: Vec<SolvedBox>,
    /// What the cells are, and bounds on those of the positions that have been asked or announced.
    cells: Vec<Cell>,
    asked: Vec<Bounds>,
    announced: Vec<Vec<i64>>,
    /// By measure: no table is planned again before the cost model has this many moves.
    retry_at: [u64; 4],
    /// The wait after the last plan, which doubles while plans fail.
    patience: u64,
    refused: Option<build::Refused>,
    row: Vec<i64>,
}

struct SolvedBox {
    measure: Measure,
    plan: Plan,
    content: Content,
    audit: TableAudit,
}

/// Capped rules have a table of their own for the positions that have a previous move.
#[derive(Clone, Copy)]
enum Part {
    Main,
    AfterMove,
}

impl Part {
    const ALL: [Part; 2] = [Part::Main, Part::AfterMove];
}

enum Content {
    Plain(Box<EntryTable>),
    /// Grundy values along lines of moves.
    Runs(Box<RunTable>),
    Capped(Box<CappedTables>),
}

struct CappedTables {
    prev: PrevCells,
    least: EntryTable,
    cap: Executable,
    /// The outcomes without a previous move, and the box of those positions.
    first: Option<(EntryTable, Plan)>,
}

impl Dense {
    pub fn announce(&mut self, interp: &Interpreter<'_>, corners: &[Position]) {
        let row = |corner: &Position| {
            cells::flatten(interp.rules, interp.facts, corner, &mut self.row);
            self.row.clone()
        };
        self.announced = corners.iter().map(row).collect();
    }

    /// The number of a position that lies in a table, and the table's measure.
    #[inline]
    pub fn get(
        &mut self,
        interp: &mut Interpreter<'_>,
        position: &Position,
        measure: Measure,
    ) -> Result<Option<(Measure, i64)>, Limit> {
        if !self.boxes.is_empty() {
            cells::flatten(interp.rules, interp.facts, position, &mut self.row);
        }
        for (place, solved) in self.boxes.iter_mut().enumerate().filter(|(_, solved)| solved.measure.covers(measure)) {
            match solved.get(interp, &mut self.row) {
                Ok(None) => {}
                Ok(Some(number)) => return Ok(Some((solved.measure, number))),
                Err(limit) => {
                    self.boxes.remove(place);
                    return Err(limit);
                }
            }
        }
        Ok(None)
    }

    /// Builds a table that holds `positions`, if the work so far pays for it, or with `at_any_cost`
    /// if it fits in memory. Returns whether there is a new one.
    pub fn grow(
        &mut self,
        job: &mut SolveContext<'_, '_>,
        positions: &[Position],
        measure: Measure,
        at_any_cost: bool,
    ) -> bool {
        if job.costs.moves < self.retry_at[measure as usize] && !at_any_cost {
            return false;
        }
        let mut is_new = false;
        for position in positions {
            cells::flatten(job.interp.rules, job.interp.facts, position, &mut self.row);
            is_new |= !self.boxes.iter().any(|solved| solved.measure == measure && solved.holds(&self.row));
            self.include(job.interp);
        }
        if !is_new {
            return false;
        }
        let began = Fuel::used();
        let built =
            self.build(job, measure, at_any_cost) && self.boxes.last().is_some_and(|solved| solved.holds(&self.row));
        self.patience = if built { 256 } else { self.patience.max(256).saturating_mul(2) };
        let spent = began.since().units() / FUEL_PER_MOVE;
        let wait = self.patience.max(spent.saturating_mul(if built { 1 } else { WAIT_FACTOR }));
        self.retry_at[measure as usize] = job.costs.moves.saturating_add(wait);
        built
    }

    /// Widens `asked` to hold `row` and the announced positions.
    fn include(&mut self, interp: &Interpreter<'_>) {
        let mut cells = Vec::new();
        cells::describe(interp, &self.row, &mut cells);
        if cells != self.cells || self.asked.len() != self.row.len() {
            (self.cells, self.asked) = (cells, self.row.iter().map(|cell| Bounds::point(*cell)).collect());
        }
        let announced = std::mem::take(&mut self.announced);
        for row in announced.iter().filter(|row| row.len() == self.row.len()).chain([&self.row]) {
            for ((asked, cell), value) in self.asked.iter_mut().zip(&self.cells).zip(row) {
                *asked = cell.bounds.meet(asked.hull(Bounds::point(*value)));
            }
        }
    }
}

impl SolvedBox {
    fn new(budget: &Budget, measure: Measure, plan: Plan, content: Content) -> SolvedBox {
        let instructions = match &content {
            Content::Plain(table) => table.instructions(),
            Content::Runs(table) => table.instructions(),
            Content::Capped(tables) => tables.least.instructions(),
        };
        SolvedBox { measure, plan, content, audit: TableAudit::new(Auditor::of_program(budget, instructions)) }
    }

    fn holds(&self, row: &[i64]) -> bool {
        self.plan.holds(row)
            || matches!(&self.content, Content::Capped(tables) if tables.first.as_ref().is_some_and(|(_, plan)| plan.holds(row)))
    }

    /// The part that holds a position.
    #[inline]
    fn part(&self, row: &[i64]) -> Part {
        match &self.content {
            Content::Capped(tables) if row[tables.prev.present] == 1 => Part::AfterMove,
            _ => Part::Main,
        }
    }

    /// The entries of a part before this one are final.
    #[inline]
    fn filled(&self, part: Part) -> u64 {
        match (&self.content, part) {
            (Content::Capped(tables), Part::AfterMove) => tables.least.filled,
            (_, Part::AfterMove) => 0,
            (Content::Runs(table), Part::Main) => table.filled(),
            (_, Part::Main) => self.table().map_or(0, |table| table.filled),
        }
    }

    #[inline]
    fn get(&mut self, interp: &mut Interpreter<'_>, row: &mut [i64]) -> Result<Option<i64>, Limit> {
        if !self.holds(row) {
            return Ok(None);
        }
        let index = self.plan.index(row);
        Ok(self.fill(interp, self.part(row), index)?.then(|| self.read(interp, row, index)).flatten())
    }

    /// The number of the position with these cells and this index, which has been filled.
    #[inline]
    fn read(&self, interp: &mut Interpreter<'_>, row: &mut [i64], index: u64) -> Option<i64> {
        let (Content::Capped(tables), Part::AfterMove) = (&self.content, self.part(row)) else {
            return self.number(index);
        };
        let (least, cap) = (tables.least.get(index)?, tables.cap.run(interp, &mut [row.into()]).ok()?);
        Some(if least <= cap { 1 } else { -1 })
    }

    /// Makes the entries of a part final up to `index`, and audits them. Returns whether they are final.
    #[inline]
    fn fill(&mut self, interp: &mut Interpreter<'_>, part: Part, index: u64) -> Result<bool, Limit> {
        let last = index.max(FIRST_FILL.min(self.plan.size) - 1);
        let is_final = match (&mut self.content, part) {
            (Content::Plain(table), _) => table.fill(interp, &self.plan, last, None)?,
            (Content::Runs(table), _) => table.fill_box(interp, &self.plan, last).map(|()| true)?,
            (Content::Capped(tables), Part::AfterMove) => tables.least.fill(interp, &self.plan, last, None)?,
            (Content::Capped(tables), Part::Main) => {
                let Some((first, _)) = &mut tables.first else { return Ok(false) };
                let ahead = first.reach(&self.plan, last);
                tables.least.fill(interp, &self.plan, ahead, None)?
                    && first.fill(interp, &self.plan, last, Some(&mut tables.least.entries.bytes))?
            }
        };
        self.audit(interp, index).map(|()| is_final)
    }

    fn table(&self) -> Option<&EntryTable> {
        match &self.content {
            Content::Plain(table) => Some(table),
            Content::Capped(tables) => tables.first.as_ref().map(|(table, _)| table),
            Content::Runs(_) => None,
        }
    }

    /// The number in an entry of the main part, which must have been filled.
    #[inline]
    fn number(&self, index: u64) -> Option<i64> {
        if let Content::Runs(table) = &self.content {
            return table.get(index);
        }
        let entry = self.table()?.get(index)?;
        Some(if self.measure == Measure::Outcome { [-1, 1, 0][entry as usize] } else { entry })
    }
}
