//! A table of two names as a grid: the first runs down, and the second across.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::rows::{RowWriter, TableHeader, at_width, write_at, write_cell};
use super::words::gap;
use crate::interp::Outcome;
use crate::query::table::{Cell, Column, Row};

/// A table with more values across is written a row to a line.
const MAX_ACROSS: u64 = 10_000;
/// Numbers are held back, up to this many, to see how wide they are.
const MAX_HELD: usize = 1 << 16;

pub struct Grid<'t> {
    table: &'t TableHeader,
    /// Cells not yet written, each with the value of the first name.
    held: Vec<(i64, String)>,
    /// The widths of the labels on the left and of a cell; `None` until the heading is written.
    widths: Option<(usize, usize)>,
    has_unknown: bool,
}

impl<'t> Grid<'t> {
    pub fn new(table: &'t TableHeader) -> Option<Grid<'t>> {
        let fits = table.across()?.len() <= MAX_ACROSS;
        fits.then_some(Grid { table, held: Vec::new(), widths: None, has_unknown: false })
    }

    fn across(&self) -> usize {
        self.table.swept[1].values.len() as usize
    }

    fn label(&self, name: usize, value: i64) -> String {
        let mut label = String::new();
        write_at(&mut label, self.table, name, value);
        label
    }

    fn heading(&self, out: &mut dyn Write) -> io::Result<(usize, usize)> {
        let (table, across) = (self.table, &self.table.swept[1]);
        let corner = format!("{} \\ {}", table.swept[0].name, across.name);
        let players = table.rules().players.iter().filter(|_| table.columns[0] == Column::Winner);
        let widest = self.held.iter().map(|(_, cell)| cell).chain(players).map(|text| text.width()).max();
        let widths = (corner.width().max(at_width(table, 0)), at_width(table, 1).max(widest.unwrap_or(0)));
        let labels = across.values.iter().map(|value| self.label(1, value.int()));
        write_line(out, widths, &corner, labels)?;
        Ok(widths)
    }

    fn write_held(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let widths = self.widths.map_or_else(|| self.heading(out), Ok)?;
        self.widths = Some(widths);
        for line in std::mem::take(&mut self.held).chunks(self.across()) {
            write_line(out, widths, &self.label(0, line[0].0), line.iter().map(|(_, cell)| cell))?;
        }
        Ok(())
    }
}

fn write_line(
    out: &mut dyn Write,
    widths: (usize, usize),
    label: &str,
    cells: impl Iterator<Item: AsRef<str>>,
) -> io::Result<()> {
    let mut line = format!("{}{label} ", gap(label, widths.0));
    for cell in cells {
        line.extend(std::iter::repeat_n(' ', 1 + widths.1.saturating_sub(cell.as_ref().width())));
        line.push_str(cell.as_ref());
    }
    writeln!(out, "{}", line.trim_end())
}

impl RowWriter for Grid<'_> {
    fn row(&mut self, out: &mut dyn Write, row: Row<'_>) -> io::Result<()> {
        let mut text = String::new();
        match &row.cells[0] {
            Cell::Outcome(Outcome::Win) => text.push('.'),
            Cell::Outcome(Outcome::Lose) => text.push('L'),
            Cell::Outcome(Outcome::Draw) => text.push('D'),
            Cell::Unknown => text.push('?'),
            cell => write_cell(&mut text, self.table.rules(), cell),
        }
        self.has_unknown |= row.cells[0] == Cell::Unknown;
        self.held.push((row.at[0], text));
        let widths_vary = !matches!(self.table.columns[0], Column::Outcome | Column::Winner);
        let may_wait = widths_vary && self.widths.is_none() && self.held.len() < MAX_HELD;
        if self.held.len().is_multiple_of(self.across()) && !may_wait { self.write_held(out) } else { Ok(()) }
    }

    fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.write_held(out)?;
        let unknown = if self.has_unknown { "   ? unknown" } else { "" };
        match self.table.columns[0] {
            Column::Outcome => writeln!(out, "\nFor the player to move:   . win   L lose   D draw{unknown}"),
            column => writeln!(out, "\nEach cell: {}{unknown}", column.name()),
        }
    }
}
