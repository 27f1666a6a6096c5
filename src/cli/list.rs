//! `whowins list`

use super::Ended;
use super::options::Options;
use crate::api::Shipped;

/// Name the shipped games, by topic
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let format = options.text_or_data()?;
        options.open(&[])?.deliver(&Shipped::all()[..], format)
    }
}
