//! One open file: its problems, and its places as the protocol counts them, in UTF-16 units.

use std::ops::Range;

use serde_json::{Value as Json, json};

use super::words::{self, Symbol};
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::lang::{check, syntax};

const MARK: char = '\u{FEFF}';

pub struct Document {
    /// Decoded: no byte-order mark, and lines end in LF. Empty if the file was refused.
    pub text: String,
    /// From the last text that parsed, since a name is wanted just when its line is unfinished.
    pub symbols: Vec<Symbol>,
    /// The editor may have a newer text, in a message that could not be read.
    pub is_stale: bool,
    problems: Vec<Diagnostic>,
    line_starts: Vec<usize>,
    /// The units that byte-order marks take on the first line.
    marks: usize,
    line_end: &'static str,
}

impl Document {
    pub fn new(written: &str, earlier: Option<Document>) -> Document {
        let mut symbols = earlier.map(|earlier| earlier.symbols).unwrap_or_default();
        let (text, problems) = match syntax::decode(written.as_bytes()) {
            Err(problem) => (String::new(), vec![problem]),
            Ok(text) => {
                let tree = syntax::parse_file(&text).inspect(|tree| symbols = words::symbols(&text, tree));
                let checked = tree.and_then(|tree| check::check(&tree));
                (text, checked.map_or_else(|errors| errors, |checked| checked.warnings))
            }
        };
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let marks = written.chars().take_while(|c| *c == MARK).count();
        let line_end = if written.contains("\r\n") { "\r\n" } else { "\n" };
        Document { text, symbols, is_stale: false, problems, line_starts, marks, line_end }
    }

    fn position(&self, offset: usize) -> Json {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|start| *start <= offset) - 1;
        let units = self.text[self.line_starts[line]..offset].encode_utf16().count();
        json!({"line": line, "character": units + if line == 0 { self.marks } else { 0 }})
    }

    pub fn range(&self, bytes: Range<usize>) -> Json {
        json!({"start": self.position(bytes.start), "end": self.position(bytes.end)})
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, position: &Json) -> Option<usize> {
        let (line, character) = (position["line"].as_u64()? as usize, position["character"].as_u64()? as usize);
        let start = self.line_starts.get(line).copied().unwrap_or(self.text.len());
        let mut units = if line == 0 { self.marks } else { 0 };
        let is_before = |c: &char| {
            units += c.len_utf16();
            *c != '\n' && units <= character
        };
        Some(start + self.text[start..].chars().take_while(is_before).map(char::len_utf8).sum::<usize>())
    }

    pub fn diagnostics(&self, uri: &str) -> Json {
        let diagnostic = |problem: &Diagnostic| {
            let main = problem.labels.first();
            let label = main.map(|(_, label)| label.clone()).filter(|label| !label.is_empty());
            let lines = [problem.message.clone()].into_iter().chain(label).chain(problem.notes.iter().cloned());
            let lines: Vec<String> = lines.chain(problem.help.iter().map(|help| format!("help: {help}"))).collect();
            let related = problem.labels.iter().skip(1).map(
                |(span, label)| json!({"location": {"uri": uri, "range": self.range(span.range())}, "message": label}),
            );
            json!({
                "range": self.range(main.map_or(0..0, |(span, _)| span.range())),
                "severity": if problem.severity == Severity::Error { 1 } else { 2 },
                "source": "whowins",
                "message": lines.join("\n"),
                "relatedInformation": related.collect::<Json>(),
            })
        };
        self.problems.iter().map(diagnostic).collect()
    }

    /// The edits that tidy the file: none if it is tidy, or has a syntax error.
    pub fn formatting(&self) -> Json {
        let tidy = syntax::format(&self.text).ok().filter(|tidy| *tidy != self.text && !self.text.is_empty());
        let edit = |tidy: String| json!({"range": self.range(0..self.text.len()), "newText": tidy.replace('\n', self.line_end)});
        tidy.into_iter().map(edit).collect()
    }
}
