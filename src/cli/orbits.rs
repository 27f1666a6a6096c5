//! `whowins orbits`

use std::path::PathBuf;

use super::flags::{Flags, count};
use super::{Ended, input};
use crate::api::request::Orbits;

/// Follow rules with one move a position to their fixed points and cycles
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins orbits card-trick place=0..20
  whowins orbits collatz n=1..10000 --format json
  whowins orbits faro n=8")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    /// Starts from each value of an integer that is given a list, as in `n=1..100`; sets any other name
    #[arg(value_name = "NAME=VALUE")]
    overrides: Vec<String>,
    /// Give up on a start after this many new positions
    #[arg(long, value_name = "N", default_value = "10**6", value_parser = count)]
    steps: u64,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let (format, rules) = (flags.text_or_data()?, input::load_game(&self.file, &self.overrides)?);
        flags.answer(&[&self.file], &Orbits { rules, steps: self.steps }, format)
    }
}
