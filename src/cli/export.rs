//! `whowins export`

use std::io::Write;
use std::path::PathBuf;

use super::options::Options;
use super::{Ended, Exit, console, input};
use crate::base::diagnostic::Diagnostic;
use crate::query::Job;
use crate::render::pages::{Excess, Lesson, MAX_BYTES, MAX_MOVES, MAX_POSITIONS, TooLarge, page};
use crate::render::words::{counted, grouped, printable};

/// Write one web page on which students play the solved game, with no install and no network
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins export one-stone --output lesson.html
  whowins export siege size=7 reach=2 -o siege.html")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let program = input::load_game(&self.file)?;
        let Some(path) = &options.output else {
            let problem = Diagnostic::error("`export` needs a file to write");
            return Err(problem.help("add `--output lesson.html`, or `--output -` for standard output").into());
        };
        options.run(&[&self.file], |out, setup| {
            let job = Job::new(&program, program.given(&self.overrides, false, setup)?.fixed, setup);
            let lesson = match Lesson::of(&job).map_err(|halt| program.error(halt))? {
                Ok(lesson) => lesson,
                Err(size) => {
                    console::error(&refusal(&size).unplaced());
                    return Ok(Exit::Limit);
                }
            };
            let page = page::standalone(&job, &lesson);
            out.write_all(page.as_bytes())?;
            out.finish()?;
            if path.as_os_str() != "-" {
                let (positions, size) =
                    (counted(lesson.positions as u64, "position"), grouped(page.len().div_ceil(1024)));
                console::say(&format!("Wrote {}: {positions}, {size} KiB", printable(&path.display().to_string())));
            }
            Ok(Exit::Done)
        })
    }
}

fn refusal(size: &TooLarge) -> Diagnostic {
    let (positions, moves, bytes) = (grouped(MAX_POSITIONS), grouped(MAX_MOVES), format!("{} MiB", MAX_BYTES >> 20));
    let excess = match size.excess {
        Excess::Positions => {
            format!("it has more than {positions} positions, counting each once for each player to move")
        }
        Excess::Moves => format!("it has more than {moves} moves"),
        Excess::Bytes => format!("its positions take more than {bytes}"),
    };
    let mut problem = Diagnostic::error(format!("this game is too large for one page: {excess}"));
    if let Some(count) = size.positions {
        problem =
            problem.note(format!("play can reach {}, as `whowins stats` counts them", counted(count, "position")));
    }
    problem
        .note(format!("a page holds {positions} positions that take up to {bytes}, and {moves} moves"))
        .help("export a smaller start, with NAME=VALUE")
}
