//! Writes tables: from their stored rows, or for a shell as the rows come.

use std::io::{self, Write};

use super::{Gaps, Table, Totals};
use crate::api::{Context, Diagnostic, Failure, Format, Outlet};
use crate::query::table as inner;
use crate::render::rows::{self, RowWriter, TableHeader};
use crate::render::{totals, typeset};

const NOTHING_SWEPT: &str =
    "Nothing is swept, so the table has one row. To sweep, give an integer a range, as in `pile=0..20`.";

fn row_writer(layout: &TableHeader, format: Format) -> io::Result<Box<dyn RowWriter + '_>> {
    match (format, format.notation()) {
        (_, Some(notation)) => Ok(rows::data(layout, notation)),
        (Format::Csv, _) => Ok(rows::csv(layout)),
        (Format::Text, _) => Ok(rows::text(layout)),
        _ => format.markup().map(|markup| typeset::rows(layout, markup)).ok_or_else(|| format.refusal()),
    }
}

pub(super) fn stored_rows<'a>(
    layout: &TableHeader,
    mut rows: impl Iterator<Item = inner::Row<'a>>,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    #[cfg(feature = "xlsx")]
    if format == Format::Xlsx {
        return workbook::save_whole(workbook::of_stored(layout, rows)?, out);
    }
    let mut writer = row_writer(layout, format)?;
    rows.try_for_each(|row| writer.row(out, row))?;
    writer.end(out)
}

pub(super) fn stored_totals(totals: &Totals, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let Totals { columns, summary, .. } = totals;
    if let Some(markup) = format.markup() {
        return typeset::record(&totals::summary_record(columns, summary), markup, out);
    }
    match format {
        #[cfg(feature = "xlsx")]
        Format::Xlsx => workbook::save_whole(workbook::of_totals(totals)?, out),
        Format::Csv => out.write_all(totals::summary_csv(columns, summary).as_bytes()),
        _ => format.write(out, || totals::summary_text(columns, summary), || totals::summary_data(columns, summary)),
    }
}

impl Context {
    /// Writes a table's rows as they come, so that they take no memory; or with `is_summary`, its totals.
    pub(crate) fn write_table(
        &mut self,
        request: &Table,
        is_summary: bool,
        format: Format,
        out: &mut impl Outlet,
    ) -> Result<Gaps, Failure> {
        let rules = &request.rules;
        self.stream(rules, out, |setup, out| {
            let (job, swept) = rules.sweep(setup)?;
            if swept.is_empty() && request.positions.is_none() {
                out.tell(&Diagnostic::remark(NOTHING_SWEPT));
            }
            let mut memory = setup.budget.claim();
            let table = request.prepare(&job, swept, &mut memory)?;
            let layout = TableHeader::of(&rules.program, &table);
            let summary = is_summary.then(|| Totals::of(&table).map_err(|halt| job.program.error(halt))).transpose()?;
            match (summary, format) {
                #[cfg(feature = "xlsx")]
                (Some(totals), Format::Xlsx) => workbook::save(workbook::of_totals(&totals)?, totals.gaps, out),
                #[cfg(feature = "xlsx")]
                (None, Format::Xlsx) => workbook::stream(&table, &layout, out),
                (Some(totals), _) => Ok(stored_totals(&totals, format, out).map(|()| totals.gaps)?),
                (None, _) => stream_rows(&table, &mut *row_writer(&layout, format)?, out),
            }
        })
    }
}

fn stream_rows(table: &inner::Table<'_>, writer: &mut dyn RowWriter, out: &mut dyn Write) -> Result<Gaps, Failure> {
    let (mut written, mut any) = (Ok(()), false);
    let finish = table.each_row(&mut |row| {
        any |= row.is_some();
        written = match row {
            Some(row) => writer.row(out, row),
            None => out.flush(),
        };
        written.is_ok()
    });
    written?;
    if finish.is_ok() || any {
        writer.end(out)?;
    }
    Ok(Gaps::of_table(&finish.map_err(|halt| table.job.program.error(halt))?, table))
}

#[cfg(feature = "xlsx")]
mod workbook {
    use super::{Diagnostic, Failure, Gaps, Outlet, TableHeader, Totals, Write, inner, io, rows, totals};
    use crate::render::workbook::{Field, Sheet};

    pub fn of_totals(totals: &Totals) -> io::Result<Sheet> {
        let fields = totals::summary_fields(&totals.columns, &totals.summary);
        let mut sheet = Sheet::new(&fields.iter().map(|(name, _)| name.as_str()).collect::<Vec<&str>>())?;
        sheet.push(fields.into_iter().map(|(_, number)| Field::of_integer(number)))?;
        Ok(sheet)
    }

    pub fn of_stored<'a>(layout: &TableHeader, mut rows: impl Iterator<Item = inner::Row<'a>>) -> io::Result<Sheet> {
        let headings: Vec<&str> = rows::headings(layout).collect();
        Sheet::check(&headings, rows.size_hint().0 as u64).map_err(|problem| io::Error::other(problem.message))?;
        let mut sheet = Sheet::new(&headings)?;
        rows.try_for_each(|row| sheet.push(Field::of_row(layout, row)).map(drop))?;
        Ok(sheet)
    }

    /// Fails if the workbook has no room for some of the table.
    pub fn save_whole(sheet: Sheet, out: &mut dyn Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        match sheet.save(&mut bytes)?.pop() {
            Some(left_out) => Err(io::Error::other(left_out.message)),
            None => out.write_all(&bytes),
        }
    }

    pub fn stream(table: &inner::Table<'_>, layout: &TableHeader, out: &mut impl Outlet) -> Result<Gaps, Failure> {
        let headings: Vec<&str> = rows::headings(layout).collect();
        let least = if layout.only.is_some() { 0 } else { layout.rows };
        Sheet::check(&headings, least).map_err(|problem| problem.unplaced())?;
        let (mut sheet, mut has_room) = (Sheet::new(&headings)?, Ok(true));
        let finish = table.each_row(&mut |row| {
            if let Some(row) = row {
                has_room = sheet.push(Field::of_row(layout, row));
            }
            matches!(has_room, Ok(true))
        });
        has_room?;
        save(sheet, Gaps::of_table(&finish.map_err(|halt| layout.program.error(halt))?, table), out)
    }

    /// Adds what the workbook has no room for to `gaps`.
    pub fn save(sheet: Sheet, mut gaps: Gaps, out: &mut impl Outlet) -> Result<Gaps, Failure> {
        let left_out = sheet.save(out)?;
        gaps.is_complete &= left_out.is_empty();
        gaps.diagnostics.splice(..0, left_out.iter().map(Diagnostic::unplaced));
        Ok(gaps)
    }
}
