//! `whowins explain`

use std::path::PathBuf;

use super::flags::Flags;
use super::{Ended, input};
use crate::api::request::Explain;

/// Say why a position is won or lost: the winning move, and the answer to each reply
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins explain coins bowl=10
  whowins explain one-stone x=5 y=3 --depth 2
  whowins explain nim piles=3,5,7")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
    /// How many replies in a row to answer
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    depth: u16,
    /// The most replies to list in one position
    #[arg(long, value_name = "N", default_value = "20", value_parser = clap::value_parser!(u16).range(1..))]
    replies: u16,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let (format, rules) = (flags.text_or_data()?, input::load_game(&self.file, &self.overrides)?);
        flags.answer(&[&self.file], &Explain { rules, depth: self.depth, replies: self.replies }, format)
    }
}
