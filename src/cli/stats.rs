//! `whowins stats`

use std::path::PathBuf;

use super::flags::Flags;
use super::{Ended, input};
use crate::api::request::Stats;

/// Solve every position that play can reach, and count them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins stats siege
  whowins stats tic-tac-toe --up-to-symmetry
  whowins stats one-stone x=100 y=100 --format json")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
    /// Count as one the positions that the file's `symmetry` takes to one another
    #[arg(long, alias = "symmetry")]
    up_to_symmetry: bool,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let (format, rules) = (flags.text_or_data()?, input::load_game(&self.file, &self.overrides)?);
        flags.answer(&[&self.file], &Stats { rules, up_to_symmetry: self.up_to_symmetry }, format)
    }
}
