//! A table as an Excel workbook, in which text stays text. Until it is saved, its rows wait in a
//! temporary file without a name, so they take no memory and leave nothing behind.

use std::cell::Cell as Flag;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use num_bigint::BigInt;
use rust_xlsxwriter::{Format, Workbook, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::rows::{TableHeader, write_cell};
use super::words::{counted, grouped};
use crate::base::diagnostic::Diagnostic;
use crate::interp::Value;
use crate::query::Swept;
use crate::query::table::{Cell, Row};

/// The rows of a sheet below its heading, its columns, and the UTF-16 units in a cell.
const MAX_ROWS: u32 = (1 << 20) - 1;
const MAX_COLUMNS: usize = 1 << 14;
const MAX_TEXT: usize = 32_767;
/// A spreadsheet keeps 15 digits, and shows a number from `LONG` on as `1E+11` unless told otherwise.
const INEXACT: u64 = 10u64.pow(15);
const LONG: u64 = 10u64.pow(11);
const MAX_WIDTH: usize = 60;

const USE_CSV: &str = "write CSV, which has no such limit";

/// What one cell holds.
pub enum Field {
    Number(i64),
    /// An empty text is an empty cell.
    Text(String),
}

impl Field {
    pub fn of_integer(number: Option<BigInt>) -> Field {
        let Some(number) = number else { return Field::Text(String::new()) };
        i64::try_from(&number).map_or_else(|_| Field::Text(number.to_string()), Field::Number)
    }

    pub fn of_row<'a>(table: &'a TableHeader, row: Row<'a>) -> impl Iterator<Item = Field> + 'a {
        let cell = |cell: &Cell| match cell {
            Cell::Number(number) => Field::Number(*number),
            Cell::Count(count) => Field::of_integer(Some(count.clone().into())),
            _ => {
                let mut text = String::new();
                write_cell(&mut text, table.rules(), cell);
                Field::Text(text)
            }
        };
        let at = |(swept, at): (&Swept, &i64)| match swept.value(*at) {
            Value::Int(number) => Field::Number(number),
            value => Field::Text(value.to_string()),
        };
        table.swept.iter().zip(row.at).map(at).chain(row.cells.iter().map(cell))
    }
}

pub struct Sheet {
    book: Workbook,
    /// The number of rows below the heading.
    rows: u32,
    /// The width of each column's longest field, in characters.
    widths: Vec<usize>,
    /// An upper bound on the size of the rows as XML.
    bytes: u64,
    is_overfull: bool,
    long_cells: u64,
}

impl Sheet {
    /// Refuses, before any work, a table that cannot fit. `rows` is the least that it will have.
    pub fn check(headings: &[&str], rows: u64) -> Result<(), Diagnostic> {
        let refusal =
            |most: String, help: &str| Err(Diagnostic::error(format!("an .xlsx sheet holds {most}")).help(help));
        if rows > MAX_ROWS.into() {
            let most = format!("{} rows, and this table has {}", grouped(MAX_ROWS), grouped(rows));
            refusal(most, "write CSV, or keep fewer rows with --shard, --only or --summary")
        } else if headings.len() > MAX_COLUMNS {
            refusal(
                format!("{} columns, and this table has {}", grouped(MAX_COLUMNS), grouped(headings.len())),
                USE_CSV,
            )
        } else if !headings.iter().all(|heading| fits(heading)) {
            refusal(format!("{} characters in a cell, and a swept name has more", grouped(MAX_TEXT)), USE_CSV)
        } else {
            Ok(())
        }
    }

    pub fn new(headings: &[&str]) -> io::Result<Sheet> {
        let (mut book, bold) = (Workbook::new(), Format::new().set_bold());
        guarded(|| {
            let sheet = book.add_worksheet_with_constant_memory()?.set_name("table")?.set_freeze_panes(1, 0)?;
            sheet.write_row_with_format(0, 0, headings.iter().copied(), &bold).map(drop)
        })?;
        let widths = headings.iter().map(|heading| heading.width()).collect();
        Ok(Sheet { book, rows: 0, widths, bytes: 0, is_overfull: false, long_cells: 0 })
    }

    /// Returns false if the sheet has no room for the row.
    pub fn push(&mut self, fields: impl Iterator<Item = Field>) -> io::Result<bool> {
        if self.rows == MAX_ROWS {
            self.is_overfull = true;
            return Ok(false);
        }
        self.rows += 1;
        guarded(|| (0..).zip(fields).try_for_each(|(column, field)| self.write(column, field))).map(|()| true)
    }

    fn write(&mut self, column: u16, field: Field) -> Result<(), XlsxError> {
        let text = match &field {
            Field::Number(number) => &number.to_string(),
            Field::Text(text) if fits(text) => text,
            Field::Text(_) => {
                self.long_cells += 1;
                "too long"
            }
        };
        let (sheet, width) = (self.book.worksheet_from_index(0)?, &mut self.widths[usize::from(column)]);
        *width = text.width().max(*width);
        self.bytes += text.len() as u64 + 100;
        match field {
            Field::Number(number) if number.unsigned_abs() < LONG => {
                sheet.write_number(self.rows, column, number as f64)
            }
            Field::Number(number) if number.unsigned_abs() < INEXACT => {
                sheet.write_number_with_format(self.rows, column, number as f64, &Format::new().set_num_format("0"))
            }
            _ if text.is_empty() => return Ok(()),
            _ => sheet.write_string(self.rows, column, text),
        }
        .map(drop)
    }

    /// Returns a problem for each part of the table that the workbook lacks.
    pub fn save(mut self, out: &mut (impl Write + Send)) -> io::Result<Vec<Diagnostic>> {
        let mut out = ErrorTrap { out, result: Ok(()) };
        guarded(|| {
            let sheet = self.book.worksheet_from_index(0)?;
            for (column, width) in (0..).zip(&self.widths) {
                sheet.set_column_width(column, (width + 2).clamp(8, MAX_WIDTH) as f64)?;
            }
            self.book.use_zip_large_file(self.bytes > u32::MAX.into()).save_to_writer(&mut out)
        })?;
        out.result?;
        let rows =
            self.is_overfull.then(|| format!("stopped after {} rows: an .xlsx sheet holds no more", grouped(MAX_ROWS)));
        let cells = (self.long_cells > 0).then(|| {
            let (cells, most) = (counted(self.long_cells, "cell"), grouped(MAX_TEXT));
            format!("`too long` stands in {cells}: an .xlsx cell holds {most} characters")
        });
        Ok(rows.into_iter().chain(cells).map(|message| Diagnostic::error(message).help(USE_CSV)).collect())
    }
}

/// Keeps the first error from the zip library, which would print it in its own words.
struct ErrorTrap<W> {
    out: W,
    result: io::Result<()>,
}

impl<W: Write> Write for ErrorTrap<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.result.is_ok() {
            self.result = self.out.write_all(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn fits(text: &str) -> bool {
    text.len() <= MAX_TEXT || text.encode_utf16().count() <= MAX_TEXT
}

/// The library panics where its temporary file cannot be written, as on a full disk. This makes that an error.
fn guarded(work: impl FnOnce() -> Result<(), XlsxError>) -> io::Result<()> {
    thread_local!(static IS_GUARDED: Flag<bool> = const { Flag::new(false) });
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                report(panic);
            }
        }));
    });
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(false);
    match result {
        Ok(Ok(())) => Ok(()),
        Err(_) | Ok(Err(XlsxError::TempFileError(..))) => Err(io::Error::other(
            "the folder for temporary files is missing, full or read-only; make room there, or write CSV",
        )),
        Ok(Err(other)) => Err(io::Error::other(other)),
    }
}
