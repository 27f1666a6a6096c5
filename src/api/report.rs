//! Writing answers in the commands' formats.

use std::io::{self, Write};

use serde::Serialize;

use super::context::Sealed;
use super::{Diagnostic, Error, Style};
use crate::render::data::Notation;
use crate::render::typeset::Markup;

/// A format that an answer can be written in. Each kind of answer has only some of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For people. Its wording may change in any release.
    #[default]
    Text,
    /// As `--format json`.
    Json,
    /// As `--format ron`.
    Ron,
    /// For tables and their summaries.
    Csv,
    /// An Excel workbook, for tables and their summaries. It needs the feature `xlsx`.
    Xlsx,
    /// For plots, graphs and thermographs.
    Svg,
    /// For plots and graphs. It needs the feature `raster`.
    Png,
    /// Graphviz's language, for graphs and the automata behind proofs.
    Dot,
    /// For an exported game, and for proofs.
    Html,
    /// For proofs and tables, with tables as GitHub has them.
    Markdown,
    /// For proofs: a whole document, whose first line says which engine it needs. For tables: one environment.
    Latex,
    /// For proofs: one file that Lean 4 checks without Mathlib.
    Lean,
}

impl Format {
    pub(super) fn notation(self) -> Option<Notation> {
        match self {
            Format::Json => Some(Notation::Json),
            Format::Ron => Some(Notation::Ron),
            _ => None,
        }
    }

    pub(super) fn markup(self) -> Option<Markup> {
        match self {
            Format::Markdown => Some(Markup::Markdown),
            Format::Latex => Some(Markup::Latex),
            _ => None,
        }
    }

    pub(super) fn refusal(self) -> io::Error {
        let name = format!("{self:?}").to_uppercase();
        io::Error::new(io::ErrorKind::Unsupported, format!("this answer cannot be written as {name}"))
    }

    /// Writes an answer whose formats are text, JSON and RON.
    pub(super) fn write<D: Serialize>(
        self,
        out: &mut dyn Write,
        text: impl FnOnce() -> String,
        data: impl FnOnce() -> D,
    ) -> io::Result<()> {
        match self.notation() {
            Some(notation) => notation.write(out, &data()),
            None if self == Format::Text => out.write_all(text().as_bytes()),
            None => Err(self.refusal()),
        }
    }
}

/// An answer that can be written as the command line writes it.
pub trait Report {
    /// Fails with [`io::ErrorKind::Unsupported`], having written nothing, if the answer has no such format.
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.write_styled(format, Style::PLAIN, out, Sealed)
    }

    /// As [`Report::write`], for any format but the binary ones, XLSX and PNG.
    fn render(&self, format: Format) -> Result<String, Error> {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes).map_err(|error| Diagnostic::error(error.to_string()))?;
        String::from_utf8(bytes).map_err(|_| Diagnostic::error("this format is not text").help("use `write`").into())
    }

    /// False if a limit left some of the answer unknown. What is known is right all the same.
    fn is_complete(&self) -> bool {
        true
    }

    /// What the command prints on standard error beside the answer, such as why part of it is unknown.
    fn diagnostics(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    #[doc(hidden)]
    fn write_styled(&self, format: Format, style: Style, out: &mut dyn Write, _: Sealed) -> io::Result<()>;
}

/// Where a shell has results written while they are being worked out.
pub(crate) trait Outlet: Write + Send + Sized {
    fn style(&self) -> Style;

    /// Takes back what the request at hand has written. It rests on faulty code, and will be written again.
    fn retract(&mut self);

    /// Lets all that has been written through to the reader, so that a message can follow it.
    fn release(&mut self) -> io::Result<()>;

    /// Shows a message apart from the results.
    fn tell(&mut self, diagnostic: &Diagnostic);

    /// Writes a whole answer, in this outlet's style.
    fn report(&mut self, answer: &(impl Report + ?Sized), format: Format) -> io::Result<()> {
        answer.write_styled(format, self.style(), self, Sealed)
    }
}

/// What ends work that writes as it goes.
pub(crate) enum Failure {
    Error(Error),
    /// Writing the results failed.
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Error(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        Failure::Error(diagnostic.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

impl super::Context {
    /// As `Context::call`, for work that writes to `out`. Before a second run, the first one's results are retracted.
    pub(super) fn stream<O: Outlet, T>(
        &mut self,
        rules: &super::Rules,
        out: &mut O,
        mut work: impl FnMut(&crate::query::Setup, &mut O) -> T,
    ) -> T {
        self.call(&[rules], |setup| {
            let result = work(setup, out);
            if setup.budget.audit().has_mismatch() {
                out.retract();
            }
            result
        })
    }
}
