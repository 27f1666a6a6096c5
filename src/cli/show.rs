//! `whowins show`

use super::Ended;
use super::flags::Flags;
use crate::api::Shipped;

/// Print the rules of a shipped game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  whowins show siege")]
pub struct Args {
    /// A name from `whowins list`
    name: String,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let (format, game) = (flags.text_or_data()?, Shipped::named(&self.name)?);
        flags.open(&[])?.deliver(&game, format)
    }
}
