//! Draws problems with the lines of text that they concern.

use std::fmt;
use std::sync::Arc;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan,
    SpanContents,
};

use super::lines::LineIndex;
use super::{Style, words};
use crate::base::diagnostic::{Diagnostic, Severity, Span};
use crate::base::error::{Cause, Error, Source};
use crate::base::limits::Limit;

/// A label covers at most this many bytes and lines, and is shown with at most `MARGIN` bytes on each side.
const MAX_LABEL_BYTES: usize = 600;
const MAX_LABEL_LINES: usize = 6;
const MARGIN: usize = 200;
const MAX_EXCERPT_BYTES: usize = 4000;

pub fn error(error: &Error, style: Style) -> String {
    match &*error.0 {
        Cause::Invalid { problems, source, inline } => {
            let file = LineIndex::new(source);
            problems.iter().map(|problem| render(problem, &file, inline, style)).collect::<Vec<String>>().join("\n")
        }
        Cause::Limit(limit) => render(&unknown(*limit), &LineIndex::default(), "", style),
    }
}

/// The message of an error that is a limit.
pub fn unknown(limit: Limit) -> Diagnostic {
    limited("the answer is unknown", limit)
}

/// Says that `limit` is to blame for `what`, and how to raise it.
pub fn limited(what: &str, limit: Limit) -> Diagnostic {
    Diagnostic { help: words::remedy(limit).map(String::from), ..Diagnostic::error(format!("{what}: {limit}")) }
}

/// `inline` is the text that inline spans refer to.
pub fn render(problem: &Diagnostic, file: &LineIndex, inline: &str, style: Style) -> String {
    let is_inline = problem.labels.first().is_some_and(|(span, _)| span.inline);
    let argument = Arc::new(Source { name: "argument".into(), text: inline.into() });
    let index = if is_inline { &LineIndex::new(&argument) } else { file };
    let mut message = words::printable(&problem.message);
    let mut labels = Vec::new();
    for (span, label) in &problem.labels {
        let label = Some(words::printable(label)).filter(|label| !label.is_empty());
        match clip(&index.source.text, *span).filter(|_| span.inline == is_inline) {
            Some(place) if labels.is_empty() => labels.push(LabeledSpan::new_primary_with_span(label, place)),
            Some(place) => labels.push(LabeledSpan::new_with_span(label, place)),
            None if span.inline => message.extend(label.map(|label| format!("\n{label}"))),
            None => {
                let line = file.line(span.start as usize) + 1;
                message.extend(label.map(|label| format!("\nline {line} of {}: {label}", file.source.name)));
            }
        }
    }
    problem
        .notes
        .iter()
        .flat_map(|note| note.lines())
        .for_each(|note| message += &format!("\n{}", words::printable(note)));
    let drawn = Drawn { problem, message, labels, name: words::printable(&index.source.name), index };

    let theme = if style.color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let theme =
        GraphicalTheme { styles: if style.color { miette::ThemeStyles::ansi() } else { theme.styles }, ..theme };
    let handler = GraphicalReportHandler::new_themed(theme).with_width(style.width).with_links(false);
    let mut out = String::new();
    match handler.with_context_lines(1).with_break_words(false).render_report(&mut out, &drawn) {
        Ok(()) => out.lines().flat_map(|line| [line.trim_end(), "\n"]).collect(),
        Err(fmt::Error) => format!("{}\n", drawn.message),
    }
}

fn clip(text: &str, span: Span) -> Option<SourceSpan> {
    let start =
        Some(span.start as usize).filter(|start| *start <= text.len()).map(|start| text.floor_char_boundary(start))?;
    let covered = &text[start..text.floor_char_boundary((span.end as usize).clamp(start, start + MAX_LABEL_BYTES))];
    let length = covered.match_indices('\n').nth(MAX_LABEL_LINES - 1).map_or(covered.len(), |(length, _)| length);
    Some((start, length).into())
}

#[derive(Debug)]
struct Drawn<'a> {
    problem: &'a Diagnostic,
    message: String,
    labels: Vec<LabeledSpan>,
    name: String,
    index: &'a LineIndex,
}

impl fmt::Display for Drawn<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Drawn<'_> {}

impl miette::Diagnostic for Drawn<'_> {
    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.problem.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        Some(Box::new(words::printable(self.problem.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

/// Unlike miette's own reader, this counts columns in characters and shortens long lines.
impl SourceCode for Drawn<'_> {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (index, start, end) = (self.index, span.offset(), span.offset() + span.len());
        let text = index.shown();
        if text.get(start..end).is_none() || span.len() > MAX_EXCERPT_BYTES {
            return Err(MietteError::OutOfBounds);
        }
        // miette asks without context only for the line and column in the heading.
        let (first, last, column) = match before {
            0 => (start, end, index.column(start)),
            _ => {
                let first = text.floor_char_boundary(index.line_start(start).max(start.saturating_sub(MARGIN)));
                let tail = &text[end..text.floor_char_boundary(end + MARGIN)];
                (first, end + tail.find('\n').map_or(tail.len(), |newline| newline + 1), 0)
            }
        };
        let (excerpt, line) = (&text[first..last], index.line(start));
        let (name, place) = (self.name.clone(), (first, last - first).into());
        Ok(Box::new(MietteSpanContents::new_named(
            name,
            excerpt.as_bytes(),
            place,
            line,
            column,
            excerpt.lines().count() + 1,
        )))
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(error(self, Style::PLAIN).trim_end())
    }
}

/// As `Display`, so that `?` in `main` and `unwrap` print a message that people can read.
impl std::fmt::Debug for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "\n{self}")
    }
}

impl std::error::Error for Error {}
