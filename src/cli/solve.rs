//! `whowins solve`

use std::path::PathBuf;

use super::flags::{Effort, Flags};
use super::{Ended, Exit, input};
use crate::api::request::Solve;
use crate::api::{Format, Outlet};

/// Say who wins, and how
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins solve coins
  whowins solve siege gaps=5,12,10 reach=2
  whowins solve mine.game pile=100 --format json")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
    /// Go on until every best move is known, however long that takes
    #[arg(long)]
    all_moves: bool,
    #[command(flatten)]
    effort: Effort,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let (format, rules) = (flags.text_or_data()?, input::load_game(&self.file, &self.overrides)?);
        let request = Solve { rules, all_moves: self.all_moves, line: format == Format::Text };
        let (solved, mut out) = self.effort.added_to(flags).ask(&[&self.file], &request)?;
        out.report(&solved, format)?;
        // The outcome is the result, and the report itself says if some best moves are unknown.
        out.finish()?;
        Ok(Exit::Done)
    }
}
