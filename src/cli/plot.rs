//! `whowins plot`

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::options::{Format, Options};
use super::picture::Kind;
use super::table::report_gaps;
use super::{Ended, input};
use crate::base::diagnostic::Diagnostic;
use crate::query::Job;
use crate::query::table::Column;
use crate::render::plot::{COLUMNS, MAX_SIDE, Plot, Shape};

/// Draw outcomes or values: in the terminal, or with --output as SVG or PNG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins plot coins bowl=0..20
  whowins plot one-stone x=0..30 y=0..30 --output losses.svg
  whowins plot one-stone x=0..999 y=0..999 --show grundy --output values.png
  whowins plot subtract-square pile=0..2000 --show grundy --output scatter.svg")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    /// Sweeps one or two integers, as in `x=0..20`, the first across and the second up; sets any other name
    #[arg(value_name = "NAME=VALUE")]
    overrides: Vec<String>,
    /// What to draw
    #[arg(long, value_name = "COLUMN", default_value = "outcome", value_parser = column())]
    show: Column,
    /// With one name: draw numbers as a strip of cells, not as a scatter
    #[arg(long)]
    strip: bool,
    /// With one name: draw a strip in rows of N cells, so that a period of N shows as columns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_SIDE))]
    wrap: Option<u64>,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        if options.format() != Format::Text {
            return Err(Diagnostic::error("`plot` writes pictures, not data")
                .help("`whowins table` takes the same ranges")
                .into());
        }
        let (kind, program) = (Kind::of(options, &["txt"])?, input::load_game(&self.file)?);
        options.run(&[&self.file], |out, setup| {
            let given = program.given(&self.overrides, true, setup)?;
            let shape = match (&given.swept[..], self.wrap) {
                (_, None) if !self.strip => Shape::Usual,
                ([_, _, ..], _) => {
                    return Err(Diagnostic::error("a strip has one name").help("leave out --strip and --wrap").into());
                }
                ([swept], Some(wrap)) if swept.values.len() > wrap * MAX_SIDE => {
                    let problem = Diagnostic::error(format!("this strip would have more than {MAX_SIDE} rows"));
                    return Err(problem.help("raise --wrap, or use a shorter range").into());
                }
                (_, wrap) => Shape::Strip(wrap.map(|wrap| wrap as usize)),
            };
            let job = Job::new(&program, given.fixed, setup);
            let plot = Plot::new(&job, given.swept, self.show).map_err(|halt| program.error(halt))?;
            match kind {
                Some(kind) => kind.write(&job, plot.picture(shape), out)?,
                None => out.write_all(plot.text(shape, out.style).as_bytes())?,
            }
            out.finish_as(plot.finish.gaps.limit.is_none())?;
            Ok(report_gaps(&plot.finish, plot.count as u64))
        })
    }
}

fn column() -> impl TypedValueParser<Value = Column> {
    PossibleValuesParser::new(COLUMNS.iter().map(|column| column.name()))
        .try_map(|name| COLUMNS.iter().copied().find(|column| column.name() == name).ok_or("no such column"))
}
