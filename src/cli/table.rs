//! `whowins table`

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::options::{Format, Options};
use super::output::Output;
use super::{Ended, Exit, Failure, console, input, workbook};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Source;
use crate::interp::Outcome;
use crate::query::Job;
use crate::query::table::{Column, Finish, Shard, Table};
use crate::render::words::{counted, grouped, remedy};
use crate::render::{rows, totals};

/// Solve for every value of some integers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins table coins bowl=0..20 --show winner,plies
  whowins table one-stone x=0..20 y=0..20 --show grundy
  whowins table multiplier m=1..5 steps=2..100 --only lose --format csv
  whowins table one-stone x=0..1000 y=0..1000 --summary
  whowins table domineering rows=2 cols=1..5 --show value --output values.xlsx")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    /// Sweeps an integer that is given a list, as in `pile=0..20`, the first outermost; sets any other name
    #[arg(value_name = "NAME=VALUE")]
    overrides: Vec<String>,
    /// The columns, separated by commas
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', default_value = "outcome", value_parser = column())]
    show: Vec<Column>,
    /// Keep only the rows with this outcome, and those left unknown
    #[arg(long, value_name = "OUTCOME", value_parser = outcome())]
    only: Option<Outcome>,
    /// Print totals instead of rows
    #[arg(long)]
    summary: bool,
    /// Do part I of N, counted from 1; the parts' rows, in order, are the whole table
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let program = input::load_game(&self.file)?;
        options.run(&[&self.file], |out, setup| {
        let given = program.given(&self.overrides, true, setup)?;
        if given.swept.is_empty() {
            console::say(
                "Nothing is swept, so the table has one row. To sweep, give an integer a range, as in `pile=0..20`.",
            );
        }
        let job = Job::new(&program, given.fixed, setup);
        let is_first = |(place, column): &(usize, &Column)| !self.show[..*place].contains(column);
        let columns = self.show.iter().enumerate().filter(is_first).map(|(_, column)| *column).collect();
        let mut table = Table::new(&job, given.swept, columns).map_err(|halt| program.error(halt))?;
        table.only = self.only;
        self.shard.into_iter().for_each(|shard| table.shard(shard));

        let (finish, left_out) = match options.format() {
            Format::Xlsx => workbook::write(&table, self.summary, out)?,
            format if self.summary => (write_summary(&table, format, out)?, Vec::new()),
            format => (write_rows(&table, format, out)?, Vec::new()),
        };
        out.finish_as(finish.gaps.limit.is_none() && left_out.is_empty())?;
        left_out.iter().for_each(|problem| console::problem(problem, &Source::default()));
        Ok(report_gaps(&finish, table.rows()).max(if left_out.is_empty() { Exit::Done } else { Exit::Limit }))
})
    }
}

fn write_summary(table: &Table<'_>, format: Format, out: &mut Output) -> Result<Finish, Failure> {
    let summary = table.summary().map_err(|halt| table.job.program.error(halt))?;
    match format.notation() {
        Some(notation) => notation.write(out, &totals::summary_data(&table.columns, &summary))?,
        None if format == Format::Csv => out.write_all(totals::summary_csv(&table.columns, &summary).as_bytes())?,
        None => out.write_all(totals::summary_text(&table.columns, &summary).as_bytes())?,
    }
    Ok(summary.finish)
}

fn write_rows(table: &Table<'_>, format: Format, out: &mut Output) -> Result<Finish, Failure> {
    let mut writer = match format.notation() {
        Some(notation) => rows::data(table, notation),
        None if format == Format::Csv => rows::csv(table),
        None => rows::text(table),
    };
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
    Ok(finish.map_err(|halt| table.job.program.error(halt))?)
}

/// Says why cells are empty or unknown.
pub(super) fn report_gaps(finish: &Finish, rows: u64) -> Exit {
    for (_, reason) in &finish.gaps.undefined {
        console::say(&format!("Some cells are empty: {}.", reason.replacen(" here", "", 1)));
    }
    let Some(limit) = finish.stopped.or(finish.gaps.limit) else { return Exit::Done };
    let mut problem = Diagnostic::error(match rows - finish.visited {
        0 => format!("{} of {} stayed unknown: {limit}", grouped(finish.gaps.unknown), counted(rows, "row")),
        _ => format!("stopped at row {} of {}: {limit}", grouped(finish.visited), grouped(rows)),
    });
    problem.help = remedy(limit).map(String::from);
    console::problem(&problem, &Source::default());
    Exit::Limit
}

pub(super) fn column() -> impl TypedValueParser<Value = Column> {
    PossibleValuesParser::new(Column::ALL.iter().map(|column| column.name()))
        .try_map(|name| Column::ALL.iter().copied().find(|column| column.name() == name).ok_or("no such column"))
}

fn outcome() -> impl TypedValueParser<Value = Outcome> {
    let all = [Outcome::Win, Outcome::Lose, Outcome::Draw];
    PossibleValuesParser::new(all.map(Outcome::name))
        .try_map(move |name| all.into_iter().find(|outcome| outcome.name() == name).ok_or("no such outcome"))
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let read = |(index, count): (&str, &str)| Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? });
    let shard = text.split_once('/').and_then(read).filter(|shard| (1..=shard.count).contains(&shard.index));
    shard.ok_or("write I/N with I from 1 to N, such as 1/4")
}
