//! `whowins value`

use std::io::Write;
use std::path::PathBuf;

use super::options::{Format, Options};
use super::{Ended, Exit, input};
use crate::base::diagnostic::Diagnostic;
use crate::query::Job;
use crate::render::data::Notation;
use crate::render::{thermograph, values};

/// Give a position's Conway value, its mean and its temperature
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins value domineering rows=2 cols=3
  whowins value domineering rows=3 cols=4 --output thermograph.svg
  whowins value toads-and-frogs strip=T,E,T,F,F --format json")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
}

/// How a value is reported.
pub(super) enum Shown {
    Text,
    Data(Notation),
    Thermograph,
}

impl Shown {
    pub fn of(options: &Options) -> Result<Shown, Diagnostic> {
        let ending = options.output.as_ref().and_then(|path| path.extension()).map(|end| end.to_ascii_lowercase());
        match ending.filter(|_| options.format() == Format::Text) {
            Some(ending) if ending == "svg" => Ok(Shown::Thermograph),
            Some(ending) if ending == "png" => {
                Err(Diagnostic::error("a thermograph is drawn as SVG only").help("end the file's name with .svg"))
            }
            _ => Ok(options.notation()?.map_or(Shown::Text, Shown::Data)),
        }
    }
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        let (shown, program) = (Shown::of(options)?, input::load_game(&self.file)?);
        options.run(&[&self.file], |out, setup| {
            let job = Job::new(&program, program.given(&self.overrides, false, setup)?.fixed, setup);
            let value = job.value().map_err(|halt| program.error(halt))?;
            match shown {
                Shown::Text => out.write_all(values::text(&program, &value).as_bytes())?,
                Shown::Data(notation) => notation.write(out, &values::data(&value))?,
                Shown::Thermograph => out.write_all(thermograph::svg(program.title(), &value).as_bytes())?,
            }
            out.finish()?;
            Ok(Exit::Done)
        })
    }
}
