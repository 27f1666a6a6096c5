//! `whowins table --output t.xlsx`

use super::Failure;
use super::output::Output;
use crate::base::diagnostic::Diagnostic;
use crate::query::table::{Finish, Table};
use crate::render::workbook::{Field, Sheet};
use crate::render::{rows, totals};

/// Also returns what the workbook had no room for.
pub(super) fn write(
    table: &Table<'_>,
    is_summary: bool,
    out: &mut Output,
) -> Result<(Finish, Vec<Diagnostic>), Failure> {
    if out.is_terminal() {
        return Err(Diagnostic::error("a workbook cannot be shown in a terminal")
            .help("add `--output table.xlsx`")
            .into());
    }
    let (sheet, finish) = if is_summary { of_summary(table)? } else { of_rows(table)? };
    Ok((finish, sheet.save(out)?))
}

fn of_summary(table: &Table<'_>) -> Result<(Sheet, Finish), Failure> {
    let summary = table.summary().map_err(|halt| table.job.program.error(halt))?;
    let fields = totals::summary_fields(&table.columns, &summary);
    let mut sheet = Sheet::new(&fields.iter().map(|(name, _)| name.as_str()).collect::<Vec<&str>>())?;
    sheet.push(fields.into_iter().map(|(_, number)| Field::of_integer(number)))?;
    Ok((sheet, summary.finish))
}

fn of_rows(table: &Table<'_>) -> Result<(Sheet, Finish), Failure> {
    let headings: Vec<&str> = rows::headings(table).collect();
    Sheet::check(&headings, if table.only.is_some() { 0 } else { table.rows() })?;
    let (mut sheet, mut has_room) = (Sheet::new(&headings)?, Ok(true));
    let finish = table.each_row(&mut |row| {
        if let Some(row) = row {
            has_room = sheet.push(Field::of_row(table.job.rules, row));
        }
        matches!(has_room, Ok(true))
    });
    has_room?;
    Ok((sheet, finish.map_err(|halt| table.job.program.error(halt))?))
}
