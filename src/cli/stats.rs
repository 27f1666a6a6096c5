//! `whowins stats`

use std::io::Write;
use std::path::PathBuf;

use super::options::Options;
use super::{Ended, Exit, input};
use crate::query::Job;
use crate::render::totals;

/// Solve every position that play can reach, and count them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins stats siege
  whowins stats tic-tac-toe --up-to-symmetry
  whowins stats one-stone x=100 y=100 --format json")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
    /// Count as one the positions that the file's `symmetry` takes to one another
    #[arg(long, alias = "symmetry")]
    up_to_symmetry: bool,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let (notation, program) = (options.notation()?, input::load_game(&self.file)?);
        options.run(&[&self.file], |out, setup| {
            let given = program.given(&self.overrides, false, setup)?;
            let job = Job::new(&program, given.fixed, setup);
            let census = if self.up_to_symmetry { job.census_up_to_symmetry() } else { job.census() };
            let census = census.map_err(|halt| program.error(halt))?;
            match notation {
                Some(notation) => notation.write(out, &totals::census_data(&census))?,
                None => out.write_all(totals::census_text(&program, &census, self.up_to_symmetry).as_bytes())?,
            }
            out.finish()?;
            Ok(Exit::Done)
        })
    }
}
