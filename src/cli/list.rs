//! `whowins list`

use super::Ended;
use super::flags::Flags;
use crate::api::Shipped;

/// Name the shipped games, by topic
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let format = flags.text_or_data()?;
        flags.open(&[])?.deliver(&Shipped::all()[..], format)
    }
}
