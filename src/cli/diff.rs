//! `whowins diff`

use std::io::Write;
use std::path::PathBuf;

use super::options::{Options, count};
use super::{Ended, Exit, input, table};
use crate::base::diagnostic::Diagnostic;
use crate::query::Job;
use crate::query::table::{Column, Table, compare};
use crate::render::differences;

/// Find the first positions at which two games' outcomes part
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins diff normal.game misere.game pile=0..100
  whowins diff multiplier multiplier steps=2..100 -a m=2 -b m=3

Exit status 1 means that they differ.")]
pub struct Args {
    #[arg(value_name = "A", help = input::FILE)]
    file_a: PathBuf,
    /// Another, or the same with other params
    #[arg(value_name = "B")]
    file_b: PathBuf,
    /// Sweeps or sets a name in both games, as in `table`
    #[arg(value_name = "NAME=VALUE")]
    overrides: Vec<String>,
    /// Sets a name in A alone
    #[arg(short = 'a', value_name = "NAME=VALUE")]
    in_a: Vec<String>,
    /// Sets a name in B alone
    #[arg(short = 'b', value_name = "NAME=VALUE")]
    in_b: Vec<String>,
    /// What to compare
    #[arg(long, value_name = "COLUMN", default_value = "outcome", value_parser = table::column())]
    show: Column,
    /// Stop after this many differences
    #[arg(long, value_name = "N", default_value = "10", value_parser = count)]
    first: u64,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        if [&self.file_a, &self.file_b].iter().all(|file| file.as_os_str() == "-") {
            let problem = Diagnostic::error("standard input can be read only once");
            return Err(problem.help("save the rules in a file, and name it twice").into());
        }
        let (notation, a, b) = (options.notation()?, input::load_game(&self.file_a)?, input::load_game(&self.file_b)?);
        options.run(&[&self.file_a, &self.file_b], |out, setup| {
            let given_a = a.given(&[&self.overrides[..], &self.in_a].concat(), true, setup)?;
            let given_b = b.given(&[&self.overrides[..], &self.in_b].concat(), true, setup)?;
            let [swept_a, swept_b] =
                [&given_a, &given_b].map(|given| given.swept.iter().map(|swept| (&swept.name, &swept.values)));
            if !swept_a.eq(swept_b) {
                let problem = Diagnostic::error("the two games would be swept over different values");
                return Err(problem.help("write the ranges in numbers, and give -a and -b single values").into());
            }
            let (job_a, job_b) = (Job::new(&a, given_a.fixed, setup), Job::new(&b, given_b.fixed, setup));
            let table_a = Table::new(&job_a, given_a.swept, vec![self.show]).map_err(|halt| a.error(halt))?;
            let table_b = Table::new(&job_b, given_b.swept, vec![self.show]).map_err(|halt| b.error(halt))?;
            let tables = [&table_a, &table_b];
            let comparison = compare(tables, self.first)?;
            match notation {
                Some(notation) => notation.write(out, &differences::data(tables, &comparison))?,
                None => out.write_all(differences::text(tables, &comparison).as_bytes())?,
            }
            out.finish_as(comparison.finish.gaps.limit.is_none())?;
            let rows = if comparison.finish.stopped.is_some() { table_a.rows() } else { comparison.finish.visited };
            let exit = table::report_gaps(&comparison.finish, rows);
            Ok(if comparison.differences.is_empty() { exit } else { Exit::Contrary })
        })
    }
}
