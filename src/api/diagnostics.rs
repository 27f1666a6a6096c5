//! Errors and warnings as data.

use std::fmt;
use std::sync::Arc;

use super::{Error, Style};
use crate::base::diagnostic::{self as inner, Span};
use crate::base::error::{Cause, Source};
use crate::render::diagnostic;
use crate::render::lines::LineIndex;

/// One message for the user. It displays as the command line prints it, with the lines that it concerns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How grave it is.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The places that it concerns, if any. The first is the main one.
    pub labels: Vec<Label>,
    /// Circumstances, such as the position and the move at which a fault arose.
    pub notes: Vec<String>,
    /// How to put it right.
    pub help: Option<String>,
    texts: Arc<Texts>,
}

/// How grave a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The answer is missing, wholly or in part.
    Error,
    /// Something is allowed, but probably not meant.
    Warning,
    /// A remark on the answer.
    Note,
}

/// A run of text that a [`Diagnostic`] points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// What is said of it; often empty.
    pub text: String,
    /// Its first character.
    pub start: Location,
    /// Just after its last character.
    pub end: Location,
    /// It lies not in the rule file, but in the expression or the `NAME=VALUE` that was given beside it.
    pub in_argument: bool,
}

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// In bytes of UTF-8, leaving out a byte-order mark and the CR of each CRLF.
    pub offset: usize,
}

/// The texts that labels point into.
#[derive(Default)]
struct Texts {
    file: Arc<LineIndex>,
    argument: Arc<Source>,
}

impl fmt::Debug for Texts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.source.name.fmt(out)
    }
}

impl Diagnostic {
    /// The name of the rule file that was being read or run, if any.
    pub fn file(&self) -> Option<&str> {
        Some(self.texts.file.source.name.as_str()).filter(|name| !name.is_empty())
    }

    pub(crate) fn error(message: impl Into<String>) -> Diagnostic {
        Diagnostic::unplaced(&inner::Diagnostic::error(message))
    }

    pub(crate) fn warning(message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(message) }
    }

    pub(super) fn remark(message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Note, ..Diagnostic::error(message) }
    }

    /// Says that `limit` is to blame for `what`, and how to raise it.
    pub(super) fn limited(what: &str, limit: super::Limit) -> Diagnostic {
        Diagnostic::unplaced(&diagnostic::limited(what, limit))
    }

    pub(crate) fn note(mut self, text: impl Into<String>) -> Diagnostic {
        self.notes.push(text.into());
        self
    }

    pub(crate) fn help(self, text: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(text.into()), ..self }
    }

    pub(super) fn unplaced(diagnostic: &inner::Diagnostic) -> Diagnostic {
        Diagnostic::located(diagnostic, &Arc::default(), "")
    }

    pub(super) fn located(diagnostic: &inner::Diagnostic, file: &Arc<LineIndex>, argument: &str) -> Diagnostic {
        let argument = Arc::new(Source { name: String::new(), text: argument.into() });
        let inline = LineIndex::new(&argument);
        let label = |(span, text): &(Span, String)| {
            let index = if span.inline { &inline } else { &**file };
            let at = |offset| Location { line: index.line(offset) + 1, column: index.column(offset) + 1, offset };
            Label {
                text: text.clone(),
                start: at(span.range().start),
                end: at(span.range().end),
                in_argument: span.inline,
            }
        };
        Diagnostic {
            severity: match diagnostic.severity {
                inner::Severity::Error => Severity::Error,
                inner::Severity::Warning => Severity::Warning,
            },
            message: diagnostic.message.clone(),
            labels: diagnostic.labels.iter().map(label).collect(),
            notes: diagnostic.notes.clone(),
            help: diagnostic.help.clone(),
            texts: Arc::new(Texts { file: file.clone(), argument }),
        }
    }

    fn to_inner(&self) -> inner::Diagnostic {
        let label = |Label { text, start, end, in_argument }: &Label| {
            (Span { start: start.offset as u32, end: end.offset as u32, inline: *in_argument }, text.clone())
        };
        inner::Diagnostic {
            severity: if self.severity == Severity::Error { inner::Severity::Error } else { inner::Severity::Warning },
            message: self.message.clone(),
            labels: self.labels.iter().map(label).collect(),
            notes: self.notes.clone(),
            help: self.help.clone(),
        }
    }

    pub(crate) fn styled(&self, style: Style) -> String {
        match self.severity {
            Severity::Note => format!("{}\n", self.message),
            _ => diagnostic::render(&self.to_inner(), &self.texts.file, &self.texts.argument.text, style),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.styled(Style::PLAIN).trim_end())
    }
}

impl std::error::Error for Diagnostic {}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Error::invalid(vec![diagnostic.to_inner()], &diagnostic.texts.file.source, &diagnostic.texts.argument.text)
    }
}

impl Error {
    /// Its messages, in the order of the file. There is at least one.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        match &*self.0 {
            Cause::Limit(limit) => vec![Diagnostic::unplaced(&diagnostic::unknown(*limit))],
            Cause::Invalid { problems, source, inline } => {
                let file = Arc::new(LineIndex::new(source));
                problems.iter().map(|problem| Diagnostic::located(problem, &file, inline)).collect()
            }
        }
    }

    pub(crate) fn styled(&self, style: Style) -> String {
        diagnostic::error(self, style)
    }
}
