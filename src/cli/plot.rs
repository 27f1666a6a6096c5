//! `whowins plot`

use std::path::PathBuf;

use super::flags::{Flags, one_of};
use super::{Ended, input};
use crate::api::request::{Column, Plot};
use crate::api::{Diagnostic, Format, Outlet};

/// Draw outcomes or values: in the terminal, or with --output as SVG or PNG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins plot coins bowl=0..20
  whowins plot one-stone x=0..30 y=0..30 --output losses.svg
  whowins plot one-stone x=0..999 y=0..999 --show grundy --output values.png
  whowins plot subtract-square pile=0..2000 --show grundy --output scatter.svg")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    /// Sweeps one or two integers, as in `x=0..20`, the first across and the second up; sets any other name
    #[arg(value_name = "NAME=VALUE")]
    overrides: Vec<String>,
    /// What to draw
    #[arg(long, value_name = "COLUMN", default_value = "outcome", value_parser = one_of(&Plot::COLUMNS, Column::name))]
    show: Column,
    /// With one name: draw numbers as a strip of cells, not as a scatter
    #[arg(long)]
    strip: bool,
    /// With one name: draw a strip in rows of N cells, so that a period of N shows as columns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Plot::MAX_WRAP))]
    wrap: Option<u64>,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        if flags.format() != Format::Text {
            let problem = Diagnostic::error("`plot` writes pictures, not data");
            return Err(problem.help("`whowins table` takes the same ranges").into());
        }
        let format = flags.picture(&["txt"])?.unwrap_or(Format::Text);
        let rules = input::load_game(&self.file, &self.overrides)?;
        let mut out = flags.open(&[&self.file])?;
        let request = Plot { rules, format, column: self.show, strip: self.strip, wrap: self.wrap, style: out.style() };
        out.deliver(&flags.context()?.ask(&request)?, format)
    }
}
