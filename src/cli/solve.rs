//! `whowins solve`

use std::io::Write;
use std::path::PathBuf;

use super::options::Options;
use super::{Ended, Exit, input};
use crate::query::Job;
use crate::query::solution::Wanted;
use crate::render::solution;

/// Say who wins, and how
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins solve coins
  whowins solve siege gaps=5,12,10 reach=2
  whowins solve mine.game pile=100 --format json")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
    /// Go on until every best move is known, however long that takes
    #[arg(long)]
    all_moves: bool,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let (notation, program) = (options.notation()?, input::load_game(&self.file)?);
        options.run(&[&self.file], |out, setup| {
            let job = Job::new(&program, program.given(&self.overrides, false, setup)?.fixed, setup);
            let wanted = if notation.is_some() { Wanted::DATA } else { Wanted::TEXT };
            let wanted = Wanted { patience: wanted.patience.filter(|_| !self.all_moves), ..wanted };
            let solved = job.solve(wanted).map_err(|halt| program.error(halt))?;
            match notation {
                Some(notation) => notation.write(out, &solution::Data(job.rules, &solved))?,
                None => out.write_all(solution::text(&job, &solved, out.style).as_bytes())?,
            }
            out.finish()?;
            Ok(Exit::Done)
        })
    }
}
