//! `whowins explain`

use std::io::Write;
use std::path::PathBuf;

use super::options::Options;
use super::{Ended, Exit, input};
use crate::query::Job;
use crate::query::teach::explain::{Extent, explain};
use crate::render::explanation;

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
    pub(super) fn run(self, options: &Options) -> Ended {
        let (notation, program) = (options.notation()?, input::load_game(&self.file)?);
        options.run(&[&self.file], |out, setup| {
            let job = Job::new(&program, program.given(&self.overrides, false, setup)?.fixed, setup);
            let extent = Extent { depth: self.depth.into(), replies: self.replies.into() };
            let explained = explain(&job, extent).map_err(|halt| program.error(halt))?;
            match notation {
                Some(notation) => notation.write(out, &explanation::data(job.rules, &explained))?,
                None => out.write_all(explanation::text(&job, &explained, out.style).as_bytes())?,
            }
            out.finish()?;
            Ok(Exit::Done)
        })
    }
}
