//! `whowins eval`

use std::path::PathBuf;

use super::flags::Flags;
use super::{Ended, input};
use crate::api::request::Eval;

/// Print the value of an expression, which may ask questions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins eval multiplier '[steps for steps in 2..100 if loses(steps)]'
  whowins eval siege 'best(advance.k)' size=19")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    /// An expression of the rule language; put it in quotes
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let (format, rules) = (flags.text_or_data()?, input::load(&self.file, &self.overrides)?);
        flags.answer(&[&self.file], &Eval { rules, expression: self.expression }, format)
    }
}
