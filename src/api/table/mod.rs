//! `table`: the same questions for every combination of some integers' values.

mod cells;
mod write;

use std::io::{self, Write};
use std::sync::Arc;

pub use cells::{Cell, Column, Row};

use super::context::Sealed;
use super::{Context, Diagnostic, Error, Format, Outcome, Report, Request, Rules, Style, Value, counted, grouped};
use crate::base::halt::Run;
use crate::base::limits::MemoryClaim;
use crate::query::table::{self as inner, Finish, Shard};
use crate::query::{Job, Swept, positions};
use crate::render::rows::TableHeader;

/// Solves for every combination of the swept values, the first name outermost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// The game. Each integer that is given a list, as by `rules.with("pile", "0..20")`, is swept.
    pub rules: Rules,
    /// The outcome alone by default.
    pub columns: Vec<Column>,
    /// Keeps only the rows with this outcome, and those left unknown.
    pub only: Option<Outcome>,
    /// `(i, n)` does part `i` of `n`, counted from 1. The parts' rows, in order, are the whole table.
    pub shard: Option<(u64, u64)>,
    /// The rows to answer, in their order, in place of a sweep.
    pub positions: Option<Positions>,
}

/// A list of positions for a [`Table`]: CSV with the names as headings, or JSON Lines.
#[derive(Clone)]
pub struct Positions {
    name: String,
    bytes: Arc<Vec<u8>>,
}

impl Positions {
    pub(crate) const MAX_BYTES: usize = positions::MAX_BYTES;

    /// Messages call the file `name`. A bad row is the error of the request that reads it.
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Positions {
        Positions { name: name.into(), bytes: Arc::new(bytes.into()) }
    }
}

impl std::fmt::Debug for Positions {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Positions").field("name", &self.name).finish_non_exhaustive()
    }
}

/// The totals of a [`Table`], which take no memory for its rows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The rows to add up.
    pub table: Table,
}

/// The answer to [`Table`]. Its formats are text, JSON, RON, CSV, XLSX, Markdown and LaTeX.
#[derive(Debug)]
pub struct Rows {
    layout: TableHeader,
    /// The swept values of one row after another, and likewise the cells.
    at: Vec<i64>,
    cells: Vec<inner::Cell>,
    gaps: Gaps,
}

/// The answer to [`Summary`]. Its formats are text, JSON, RON, CSV, XLSX, Markdown and LaTeX.
#[derive(Debug)]
pub struct Totals {
    columns: Vec<inner::Column>,
    summary: inner::Summary,
    gaps: Gaps,
}

/// What a sweep left unanswered.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gaps {
    /// No limit left a cell unknown.
    pub is_complete: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Gaps {
    /// For a sweep that was meant to have `rows` rows.
    pub(super) fn of(finish: &Finish, rows: u64) -> Gaps {
        let empty = |reason: &str| format!("Some cells are empty: {}.", reason.replacen(" here", "", 1));
        let empty = finish.gaps.undefined.iter().map(|(_, reason)| Diagnostic::remark(empty(reason)));
        let unknown = finish.stopped.or(finish.gaps.limit).map(|limit| {
            let what = match rows - finish.visited {
                0 => format!("{} of {} stayed unknown", grouped(finish.gaps.unknown), counted(rows, "row")),
                _ => format!("stopped at row {} of {}", grouped(finish.visited), grouped(rows)),
            };
            Diagnostic::limited(&what, limit)
        });
        Gaps { is_complete: finish.gaps.limit.is_none(), diagnostics: empty.chain(unknown).collect() }
    }

    /// With the warnings on its list of positions.
    fn of_table(finish: &Finish, table: &inner::Table<'_>) -> Gaps {
        let mut gaps = Gaps::of(finish, table.rows());
        gaps.diagnostics.splice(..0, table.warnings().iter().map(Diagnostic::unplaced));
        gaps
    }
}

impl Table {
    /// With the defaults.
    pub fn new(rules: &Rules) -> Table {
        Table { rules: rules.clone(), columns: vec![Column::Outcome], only: None, shard: None, positions: None }
    }

    /// The size of the positions is added to `memory`.
    fn prepare<'r>(
        &self,
        job: &'r Job<'r>,
        swept: Vec<Swept>,
        memory: &mut MemoryClaim,
    ) -> Result<inner::Table<'r>, Error> {
        let is_first = |(place, column): &(usize, &Column)| !self.columns[..*place].contains(column);
        let columns: Vec<_> = self.columns.iter().enumerate().filter(is_first).map(|(_, it)| it.inner()).collect();
        if columns.is_empty() {
            return Err(Diagnostic::error("a table needs a column").into());
        }
        let mut table = match (&self.positions, swept.first()) {
            (None, _) => inner::Table::new(job, swept, columns).map_err(|halt| job.program.error(halt))?,
            (Some(Positions { name, bytes }), None) => {
                inner::Table::listed(job, positions::Positions::read(job, name, bytes, memory)?, columns)
            }
            (Some(_), Some(Swept { name, .. })) => {
                let problem = Diagnostic::error(format!("`{name}` cannot be swept beside a list of positions"));
                return Err(problem.help("give it one value, or a column among the positions").into());
            }
        };
        table.only = self.only;
        match self.shard {
            Some((index, count)) if (1..=count).contains(&index) => table.shard(Shard { index, count }),
            Some((index, count)) => {
                return Err(Diagnostic::error(format!("there is no part {index} of {count}")).into());
            }
            None => {}
        }
        Ok(table)
    }

    fn run<T>(&self, context: &mut Context, work: impl Fn(&inner::Table<'_>) -> Run<T>) -> Result<T, Error> {
        self.rules.require_moves()?;
        context.call(&[&self.rules], |setup| {
            let (job, swept) = self.rules.sweep(setup)?;
            work(&self.prepare(&job, swept, &mut setup.budget.claim())?).map_err(|halt| job.program.error(halt))
        })
    }
}

impl Request for Table {
    type Answer = Rows;

    fn answer(&self, context: &mut Context, _: Sealed) -> Result<Rows, Error> {
        self.run(context, |table| {
            let (mut at, mut cells, mut memory, mut room) = (Vec::new(), Vec::new(), table.job.budget.claim(), Ok(()));
            let finish = table.each_row(&mut |row| {
                let Some(row) = row else { return true };
                // A vector that grows may take twice what it holds.
                room = memory.add(2 * (size_of_val(row.at) + size_of_val(row.cells)));
                at.extend(row.at);
                cells.extend_from_slice(row.cells);
                room.is_ok()
            })?;
            room?;
            Ok(Rows {
                layout: TableHeader::of(&self.rules.program, table),
                at,
                cells,
                gaps: Gaps::of_table(&finish, table),
            })
        })
    }
}

impl Rows {
    /// The swept names, in the order of [`Row::at`].
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.layout.swept.iter().map(|swept| swept.name.as_str())
    }

    /// In order. If a limit ended the sweep long before its end, the last rows are missing.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row> {
        let cell = |cell| Cell::new(self.layout.rules(), cell);
        self.stored().map(move |row| Row { at: row.at.into(), cells: row.cells.iter().map(cell).collect() })
    }

    /// The columns, in the order of [`Row::cells`].
    pub fn columns(&self) -> impl ExactSizeIterator<Item = Column> {
        let outer = |own: &inner::Column| Column::ALL.into_iter().find(|it| it.inner() == *own);
        self.layout.columns.iter().filter_map(outer).collect::<Vec<Column>>().into_iter()
    }

    /// Each row's value of the name at this place among [`Rows::names`], which must have such a place.
    pub fn values(&self, name: usize) -> impl ExactSizeIterator<Item = Value> {
        self.stored().map(move |row| Value::new(&self.layout.swept[name].value(row.at[name])))
    }

    /// Each row's answer in the column at this place among [`Rows::columns`], which must have such a place.
    pub fn cells(&self, column: usize) -> impl ExactSizeIterator<Item = Cell> {
        self.stored().map(move |row| Cell::new(self.layout.rules(), &row.cells[column]))
    }

    fn stored(&self) -> impl ExactSizeIterator<Item = inner::Row<'_>> {
        let (names, rows) = (self.layout.swept.len(), self.cells.chunks(self.layout.columns.len()));
        rows.enumerate().map(move |(row, cells)| inner::Row { at: &self.at[row * names..][..names], cells })
    }
}

impl Report for Rows {
    fn write_styled(&self, format: Format, _: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()> {
        write::stored_rows(&self.layout, self.stored(), format, out)
    }

    fn is_complete(&self) -> bool {
        self.gaps.is_complete
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.gaps.diagnostics.clone()
    }
}

impl Summary {
    /// Of this table.
    pub fn new(table: Table) -> Summary {
        Summary { table }
    }
}

impl Request for Summary {
    type Answer = Totals;

    fn answer(&self, context: &mut Context, _: Sealed) -> Result<Totals, Error> {
        self.table.run(context, Totals::of)
    }
}

impl Totals {
    fn of(table: &inner::Table<'_>) -> Run<Totals> {
        let summary = table.summary()?;
        Ok(Totals { columns: table.columns.clone(), gaps: Gaps::of_table(&summary.finish, table), summary })
    }

    /// How many rows have this outcome for the player to move.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.summary.outcomes[outcome as usize]
    }

    /// How many rows have an outcome that is not known.
    pub fn unknown(&self) -> u64 {
        self.summary.unknown
    }

    /// The least, the greatest and the sum of a column's known numbers; `None` if it has none.
    pub fn range(&self, column: Column) -> Option<[Cell; 3]> {
        let place = self.columns.iter().position(|own| *own == column.inner())?;
        Some(<[_; 3]>::from(self.summary.totals[place].get()?).map(Cell::of_integer))
    }
}

impl Report for Totals {
    fn write_styled(&self, format: Format, _: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()> {
        write::stored_totals(self, format, out)
    }

    fn is_complete(&self) -> bool {
        self.gaps.is_complete
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.gaps.diagnostics.clone()
    }
}
