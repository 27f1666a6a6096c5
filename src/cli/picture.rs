//! The files that `plot` and `graph` write.

use std::io::Write;

use super::options::Options;
use super::output::Output;
use super::{Failure, console};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::{Error, Source};
use crate::query::Job;
use crate::render::picture::{Picture, require_png};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Svg,
    Png,
}

impl Kind {
    /// By the ending of `--output`; `None` for no ending, or one of `others`.
    pub fn of(options: &Options, others: &[&str]) -> Result<Option<Kind>, Diagnostic> {
        let Some(ending) = options.output.as_ref().and_then(|path| path.extension()) else { return Ok(None) };
        match ending.to_string_lossy().to_lowercase().as_str() {
            "svg" => Ok(Some(Kind::Svg)),
            "png" => require_png().map(|()| Some(Kind::Png)),
            other if others.contains(&other) => Ok(None),
            other => {
                let problem = Diagnostic::error(format!("this command cannot write a .{other} file"));
                Err(problem.help(format!("give --output one of the endings .svg, .png, .{}", others.join(", ."))))
            }
        }
    }

    pub fn write(self, job: &Job<'_>, picture: Picture, out: &mut Output) -> Result<(), Failure> {
        if self == Kind::Svg {
            return Ok(out.write_all(picture.svg(job.budget).map_err(Error::from)?.as_bytes())?);
        }
        let (bytes, warning) = picture.png(job.budget).map_err(|halt| job.program.error(halt))?;
        warning.iter().for_each(|warning| console::problem(warning, &Source::default()));
        Ok(out.write_all(&bytes)?)
    }
}
