//! Sweeps: the same questions about every combination of some integers' values.

mod block;
mod cell;
mod compare;
mod games;
mod listed;
mod summary;
mod walk;

pub use block::Shard;
pub use cell::{Cell, Column, Gaps};
pub use compare::{Comparison, compare};
pub use summary::Summary;

use super::ordered::Emit;
use super::{Job, Session, Swept};
use crate::base::diagnostic::Diagnostic;
use crate::base::fuel::Fuel;
use crate::base::halt::{Halt, Run};
use crate::base::limits::Limit;
use crate::interp::{Outcome, Value};
use block::Block;
use listed::Listed;
use walk::Walk;

pub struct Table<'r> {
    pub job: &'r Job<'r>,
    pub swept: Vec<Swept>,
    pub columns: Vec<Column>,
    /// Leaves out the rows known to have another outcome.
    pub only: Option<Outcome>,
    /// The rows, in order.
    blocks: Vec<Block>,
    /// For each axis of the blocks: whether its values make different games. Each swept name is an axis.
    changes_rules: Vec<bool>,
    listed: Option<Listed>,
}

#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// For each name, what [`Swept::value`] takes.
    pub at: &'a [i64],
    pub cells: &'a [Cell],
}

/// How a sweep went.
#[derive(Clone, Debug, Default)]
pub struct Finish {
    pub gaps: Gaps,
    /// Rows that were gone through, whether known or not.
    pub visited: u64,
    /// A limit that ended it early.
    pub stopped: Option<Limit>,
}

/// Rows on their way from a worker to the reader.
#[derive(Default)]
struct Batch {
    rows: usize,
    at: Vec<i64>,
    cells: Vec<Cell>,
    finish: Finish,
}

const BATCH_ROWS: usize = 2048;
/// Slow rows are not held back for more work than this, once the next is done.
const BATCH_FUEL: Fuel = Fuel::millis(20);
/// A sweep that stops this near its end lists the rest as unknown, and so keeps its shape.
const MAX_LISTED_AFTER_STOP: u64 = 1000;

impl Finish {
    fn merge(&mut self, later: Finish) {
        self.gaps.merge(later.gaps);
        self.visited += later.visited;
        self.stopped = self.stopped.or(later.stopped);
    }
}

impl<'r> Table<'r> {
    pub fn new(job: &'r Job<'r>, swept: Vec<Swept>, columns: Vec<Column>) -> Run<Table<'r>> {
        let rows = swept.iter().try_fold(1u64, |rows, swept| rows.checked_mul(swept.values.len()));
        if rows.is_none_or(|rows| rows > i64::MAX as u64) {
            return Err(Diagnostic::error("this table would have more than 2**63 rows")
                .help("use shorter ranges")
                .into());
        }
        let blocks = vec![Block(swept.iter().map(|swept| 0..swept.values.len()).collect())];
        let changes_rules = swept.iter().map(|swept| job.changes_solver(swept.target)).collect();
        Ok(Table { job, swept, columns, only: None, blocks, changes_rules, listed: None })
    }

    /// Keeps one shard of the rows.
    pub fn shard(&mut self, shard: Shard) {
        let outer = self.outer().iter().filter(|outer| **outer).count();
        self.blocks = self.blocks.iter().flat_map(|block| block.shard(shard, outer)).collect();
    }

    /// The number of rows, before `only` leaves any out.
    pub fn rows(&self) -> u64 {
        self.blocks.iter().map(Block::rows).sum()
    }

    /// The names at the front whose values make different games.
    fn outer(&self) -> Vec<bool> {
        (0..self.changes_rules.len()).map(|name| self.changes_rules[..=name].iter().all(|changes| *changes)).collect()
    }

    /// Calls `visit` with each row in order, until it returns false. It gets `None` where the next
    /// row may be a while.
    pub fn each_row(&self, visit: &mut dyn FnMut(Option<Row<'_>>) -> bool) -> Run<Finish> {
        if let ([block], Some(_)) = (&self.blocks[..], &self.listed) {
            let walk = Walk::over(self, block, false);
            if walk.is_reordered() {
                return self.each_row_afterwards(walk, block, visit);
            }
        }
        let (mut finish, mut fault, mut wanted) = (Finish::default(), None, true);
        let (names, columns) = (self.swept.len(), self.columns.len());
        self.each_game(&self.outer(), |session, block, emit| self.fill(session, block, emit), &mut |batch: Run<
            Batch,
        >| {
            let Ok(batch) = batch.map_err(|halt| fault = Some(halt)) else { return false };
            wanted = (0..batch.rows).all(|row| {
                visit(Some(Row {
                    at: &batch.at[row * names..][..names],
                    cells: &batch.cells[row * columns..][..columns],
                }))
            }) && visit(None);
            finish.merge(batch.finish);
            wanted && finish.stopped.is_none()
        });
        if wanted && finish.stopped.is_some() && self.rows() - finish.visited <= MAX_LISTED_AFTER_STOP {
            self.list_unknown(&mut finish, visit);
        }
        fault.map_or(Ok(finish), Err)
    }

    fn fill(&self, session: &mut Session<'r>, block: &Block, emit: &mut Emit<'_, Run<Batch>>) {
        let mut walk = Walk::over(self, block, false);
        let (mut batch, mut began) = (Batch::default(), Fuel::used());
        loop {
            let step = walk.step(session);
            if step == Ok(true) && walk.passes() {
                batch.rows += 1;
                batch.at.extend(&walk.at);
                batch.cells.append(&mut walk.cells);
            }
            if step != Ok(true) || batch.rows >= BATCH_ROWS || began.since() >= BATCH_FUEL {
                batch.finish = std::mem::take(&mut walk.finish);
                if !emit(Ok(std::mem::take(&mut batch))) || step == Ok(false) {
                    return;
                }
                began = Fuel::used();
            }
            if let Err(halt) = step {
                emit(Err::<Batch, Halt>(halt));
                return;
            }
        }
    }

    fn list_unknown(&self, finish: &mut Finish, visit: &mut dyn FnMut(Option<Row<'_>>) -> bool) {
        let cells = vec![Cell::Unknown; self.columns.len()];
        for mut row in finish.visited..self.rows() {
            let mut blocks = self.blocks.iter();
            let Some(block) = blocks.find(|block| row.checked_sub(block.rows()).map(|rest| row = rest).is_none())
            else {
                return;
            };
            let places = block.places(row);
            let at: Vec<i64> = (0..self.swept.len()).map(|name| self.entry(name, &places).0).collect();
            finish.visited += 1;
            finish.gaps.unknown += 1;
            if !visit(Some(Row { at: &at, cells: &cells })) {
                return;
            }
        }
    }

    /// What the row at `places` holds for a name, and the value for which that stands.
    #[inline]
    fn entry(&self, name: usize, places: &[u64]) -> (i64, Value) {
        let place = places[if self.listed.is_some() { 0 } else { name }];
        match self.swept[name].values.get(place) {
            Some(Value::Int(number)) => (number, Value::Int(number)),
            other => (place as i64, other.unwrap_or(Value::Int(0))),
        }
    }

    fn value(&self, name: usize, place: u64) -> i64 {
        self.swept[name].values.get(place).map_or(0, |value| value.int())
    }
}
