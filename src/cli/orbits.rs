//! `whowins orbits`

use std::io::Write;
use std::path::PathBuf;

use super::options::{Options, count};
use super::{Ended, Exit, console, input};
use crate::base::diagnostic::Diagnostic;
use crate::query::Job;
use crate::query::teach::orbits::orbits;
use crate::render::orbits as report;
use crate::render::words::{counted, grouped, remedy};

/// Follow rules with one move a position to their fixed points and cycles
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins orbits card-trick place=0..20
  whowins orbits collatz n=1..10000 --format json
  whowins orbits faro n=8")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    /// Starts from each value of an integer that is given a list, as in `n=1..100`; sets any other name
    #[arg(value_name = "NAME=VALUE")]
    overrides: Vec<String>,
    /// Give up on a start after this many new positions
    #[arg(long, value_name = "N", default_value = "10**6", value_parser = count)]
    steps: u64,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let (notation, program) = (options.notation()?, input::load_game(&self.file)?);
        options.run(&[&self.file], |out, setup| {
            let given = program.given(&self.overrides, true, setup)?;
            let job = Job::new(&program, given.fixed, setup);
            let found = orbits(&job, &given.swept, self.steps).map_err(|halt| program.error(halt))?;
            match notation {
                Some(notation) => notation.write(out, &report::data(job.rules, &found))?,
                None => out.write_all(report::text(&job, &found).as_bytes())?,
            }
            out.finish_as(found.unknown == 0)?;
            let Some((first, limit)) = &found.first_unknown else { return Ok(Exit::Done) };
            let (why, help) = match limit {
                Some(limit) => (limit.to_string(), remedy(*limit)),
                None => (
                    format!("no position came twice in {}", counted(self.steps, "move")),
                    Some("raise it with --steps"),
                ),
            };
            let problem = Diagnostic::error(format!(
                "{} of {} stayed unknown: {why}",
                grouped(found.unknown),
                counted(found.starts, "start")
            ));
            let note = (found.starts > 1).then(|| format!("the first is {}", report::start(job.rules, first)));
            let problem = Diagnostic { notes: note.into_iter().collect(), ..problem };
            console::problem(&Diagnostic { help: help.map(String::from), ..problem }, &program.source);
            Ok(Exit::Limit)
        })
    }
}
