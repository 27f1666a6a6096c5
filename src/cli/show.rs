//! `whowins show`

use super::Ended;
use super::options::Options;
use crate::api::Shipped;

/// Print the rules of a shipped game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  whowins show siege")]
pub struct Args {
    /// A name from `whowins list`
    name: String,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let (format, game) = (options.text_or_data()?, Shipped::named(&self.name)?);
        options.open(&[])?.deliver(&game, format)
    }
}
