//! `whowins table`

use std::path::{Path, PathBuf};

use super::flags::{Flags, one_of};
use super::{Ended, input};
use crate::api::request::{Column, Table};
use crate::api::{Diagnostic, Format, Outcome};

/// Solve for every value of some integers, or for a list of positions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins table coins bowl=0..20 --show winner,plies
  whowins table one-stone x=0..20 y=0..20 --show grundy
  whowins table multiplier m=1..5 steps=2..100 --only lose --format csv
  whowins table one-stone x=0..1000 y=0..1000 --summary
  whowins table nim --positions mine.csv --show grundy --output mine.tex
  whowins table domineering rows=2 cols=1..5 --show value --output values.xlsx")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    /// Sweeps an integer that is given a list, as in `pile=0..20`, the first outermost; sets any other name
    #[arg(value_name = "NAME=VALUE")]
    overrides: Vec<String>,
    /// Answer the rows of this file, or with `-` of standard input: CSV with the names as headings, or JSON Lines
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// The columns, separated by commas
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', default_value = "outcome")]
    #[arg(value_parser = one_of(&Column::ALL, Column::name))]
    show: Vec<Column>,
    /// Keep only the rows with this outcome, and those left unknown
    #[arg(long, value_name = "OUTCOME")]
    #[arg(value_parser = one_of(&[Outcome::Win, Outcome::Lose, Outcome::Draw], Outcome::name))]
    only: Option<Outcome>,
    /// Print totals instead of rows
    #[arg(long)]
    summary: bool,
    /// Do part I of N, counted from 1; the parts' rows, in order, are the whole table
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        if self.file == Path::new("-") && self.positions.as_ref() == Some(&self.file) {
            let problem = Diagnostic::error("the rules and the positions cannot both come from standard input");
            return Err(problem.help("name a file for one of them").into());
        }
        let (format, rules) = (flags.format_or_markup(), input::load_game(&self.file, &self.overrides)?);
        let positions = self.positions.as_deref().map(input::positions).transpose()?;
        let mut out = flags.open(&[&self.file].into_iter().chain(&self.positions).collect::<Vec<&PathBuf>>())?;
        if format == Format::Xlsx && out.is_terminal() {
            let problem = Diagnostic::error("a workbook cannot be shown in a terminal");
            return Err(problem.help("add `--output table.xlsx`").into());
        }
        let (mut context, monitor) = flags.start(flags.shell())?;
        let table = Table { rules, columns: self.show, only: self.only, shard: self.shard, positions };
        out.streaming(&monitor, |out| {
            let gaps = context.write_table(&table, self.summary, format, out)?;
            out.conclude(gaps.is_complete, &gaps.diagnostics)
        })
    }
}

fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let shard = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    shard.filter(|(index, count)| (1..=*count).contains(index)).ok_or("write I/N with I from 1 to N, such as 1/4")
}
