//! `whowins graph`

use std::path::PathBuf;

use super::flags::Flags;
use super::{Ended, input};
use crate::api::request::Graph;
use crate::api::{Diagnostic, Format};

/// Draw the positions and the moves between them: as DOT, or with --output as SVG or PNG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins graph nim piles=1,2,2 --output nim.svg
  whowins graph coins --depth 2 --output coins.png
  whowins graph one-stone --output one-stone.dot")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
    /// Draw only the positions within N moves of the start; their outcomes are those of the whole game
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let format = match (flags.picture(&["dot", "gv", "json", "ron"])?, flags.text_or_data()?) {
            (picture, Format::Text) => picture.unwrap_or(Format::Dot),
            (None, data) => data,
            (Some(_), _) => {
                return Err(Diagnostic::error("a picture has no --format")
                    .help("leave it out, or change --output")
                    .into());
            }
        };
        let rules = input::load_game(&self.file, &self.overrides)?;
        flags.answer(&[&self.file], &Graph { rules, format, depth: self.depth }, format)
    }
}
