//! `whowins graph`

use std::io::Write;
use std::path::PathBuf;

use super::options::Options;
use super::picture::Kind;
use super::{Ended, Exit, console, input};
use crate::base::diagnostic::Diagnostic;
use crate::query::Job;
use crate::render::graph::{Graph, Size};
use crate::render::words::remedy;

/// Draw the positions and the moves between them: as DOT, or with --output as SVG or PNG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins graph nim piles=1,2,2 --output nim.svg
  whowins graph coins --depth 2 --output coins.png
  whowins graph one-stone --output one-stone.dot")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
    /// Draw only the positions within N moves of the start; their outcomes are those of the whole game
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let (kind, notation) = (Kind::of(options, &["dot", "gv", "json", "ron"])?, options.notation()?);
        if kind.is_some() && notation.is_some() {
            return Err(Diagnostic::error("a picture has no --format").help("leave it out, or change --output").into());
        }
        let program = input::load_game(&self.file)?;
        options.run(&[&self.file], |out, setup| {
            let job = Job::new(&program, program.given(&self.overrides, false, setup)?.fixed, setup);
            let most = if kind.is_some() { Size::PICTURE } else { Size::DATA };
            let graph = Graph::new(&job, self.depth, most).map_err(|halt| program.error(halt))?;
            match (kind, notation) {
                (Some(kind), _) => kind.write(&job, graph.picture().map_err(|halt| program.error(halt))?, out)?,
                (None, Some(notation)) => notation.write(out, &graph.data())?,
                (None, None) => out.write_all(graph.dot().as_bytes())?,
            }
            out.finish_as(graph.limit.is_none())?;
            let Some(limit) = graph.limit else { return Ok(Exit::Done) };
            let problem = Diagnostic::error(format!("part of the graph stayed unknown: {limit}"));
            console::problem(&Diagnostic { help: remedy(limit).map(String::from), ..problem }, &program.source);
            Ok(Exit::Limit)
        })
    }
}
