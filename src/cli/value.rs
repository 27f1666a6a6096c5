//! `whowins value`

use std::path::PathBuf;

use super::flags::Flags;
use super::{Ended, input};
use crate::api::request::Valuation;
use crate::api::{Diagnostic, Format};

/// Give a position's Conway value, its mean and its temperature
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins value domineering rows=2 cols=3
  whowins value domineering rows=3 cols=4 --output thermograph.svg
  whowins value toads-and-frogs strip=T,E,T,F,F --format json")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let (format, rules) = (format(flags)?, input::load_game(&self.file, &self.overrides)?);
        flags.answer(&[&self.file], &Valuation { rules }, format)
    }
}

/// How a value is reported: as text, as data, or as its thermograph.
pub(super) fn format(flags: &Flags) -> Result<Format, Diagnostic> {
    match flags.ending().filter(|_| flags.format() == Format::Text).as_deref() {
        Some("svg") => Ok(Format::Svg),
        Some("png") => {
            Err(Diagnostic::error("a thermograph is drawn as SVG only").help("end the file's name with .svg"))
        }
        _ => flags.text_or_data(),
    }
}
