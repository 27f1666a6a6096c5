//! `whowins diff`

use std::path::PathBuf;

use super::flags::{Flags, count, one_of};
use super::{Ended, Exit, input};
use crate::api::Diagnostic;
use crate::api::request::{Column, Diff};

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
    #[arg(long, value_name = "COLUMN", default_value = "outcome", value_parser = one_of(&Column::ALL, Column::name))]
    show: Column,
    /// Stop after this many differences
    #[arg(long, value_name = "N", default_value = "10", value_parser = count)]
    first: u64,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        if [&self.file_a, &self.file_b].iter().all(|file| file.as_os_str() == "-") {
            let problem = Diagnostic::error("standard input can be read only once");
            return Err(problem.help("save the rules in a file, and name it twice").into());
        }
        let format = flags.text_or_data()?;
        let a = input::load_game(&self.file_a, &[&self.overrides[..], &self.in_a].concat())?;
        let b = input::load_game(&self.file_b, &[&self.overrides[..], &self.in_b].concat())?;
        let request = Diff { rules: [a, b], column: self.show, first: self.first };
        let (differences, mut out) = flags.ask(&[&self.file_a, &self.file_b], &request)?;
        let exit = out.deliver(&differences, format)?;
        Ok(if differences.iter().len() == 0 { exit } else { Exit::Contrary })
    }
}
