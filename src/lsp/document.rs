//! One open file: its problems, and its places as the protocol counts them, in UTF-16 units.

use std::ops::Range;

use serde_json::{Value as Json, json};

use crate::api::editor::{Analysis, Completion, WordKind};
use crate::api::{Diagnostic, Label, Severity};

const MARK: char = '\u{FEFF}';

pub struct OpenFile {
    analysis: Analysis,
    /// The editor may have a newer text, in a message that could not be read.
    pub is_stale: bool,
    line_starts: Vec<usize>,
    /// The units that byte-order marks take on the first line.
    marks: usize,
    line_end: &'static str,
}

impl OpenFile {
    pub fn new(written: &str, earlier: Option<OpenFile>) -> OpenFile {
        let analysis = Analysis::new(written, earlier.map(|earlier| earlier.analysis));
        let line_starts = [0].into_iter().chain(analysis.text().match_indices('\n').map(|(at, _)| at + 1)).collect();
        let marks = written.chars().take_while(|c| *c == MARK).count();
        let line_end = if written.contains("\r\n") { "\r\n" } else { "\n" };
        OpenFile { analysis, is_stale: false, line_starts, marks, line_end }
    }

    fn position(&self, offset: usize) -> Json {
        let offset = self.analysis.text().floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|start| *start <= offset) - 1;
        let units = self.analysis.text()[self.line_starts[line]..offset].encode_utf16().count();
        json!({"line": line, "character": units + if line == 0 { self.marks } else { 0 }})
    }

    fn range(&self, bytes: Range<usize>) -> Json {
        json!({"start": self.position(bytes.start), "end": self.position(bytes.end)})
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, position: &Json) -> Option<usize> {
        let (line, character) = (position["line"].as_u64()? as usize, position["character"].as_u64()? as usize);
        let start = self.line_starts.get(line).copied().unwrap_or(self.analysis.text().len());
        let mut units = if line == 0 { self.marks } else { 0 };
        let is_before = |c: &char| {
            units += c.len_utf16();
            *c != '\n' && units <= character
        };
        Some(start + self.analysis.text()[start..].chars().take_while(is_before).map(char::len_utf8).sum::<usize>())
    }

    pub fn diagnostics(&self, uri: &str) -> Json {
        let diagnostic = |problem: &Diagnostic| {
            let main = problem.labels.first();
            let label = main.map(|label| label.text.clone()).filter(|label| !label.is_empty());
            let lines = [problem.message.clone()].into_iter().chain(label).chain(problem.notes.iter().cloned());
            let lines: Vec<String> = lines.chain(problem.help.iter().map(|help| format!("help: {help}"))).collect();
            let related = problem.labels.iter().skip(1).map(
                |label| json!({"location": {"uri": uri, "range": self.range(bytes(label))}, "message": label.text}),
            );
            json!({
                "range": self.range(main.map_or(0..0, bytes)),
                "severity": if problem.severity == Severity::Error { 1 } else { 2 },
                "source": "whowins",
                "message": lines.join("\n"),
                "relatedInformation": related.collect::<Json>(),
            })
        };
        self.analysis.diagnostics.iter().map(diagnostic).collect()
    }

    pub fn hover(&self, offset: usize) -> Json {
        let hover = |(place, meaning)| json!({"contents": markdown(meaning), "range": self.range(place)});
        self.analysis.hover(offset).map(hover).unwrap_or_default()
    }

    pub fn completions(&self, offset: usize) -> Json {
        let item = |Completion { word, kind, meaning }| {
            let mut item = json!({"label": word, "kind": completion_kind(kind)});
            if let Some(meaning) = meaning {
                item["documentation"] = markdown(meaning);
            }
            item
        };
        self.analysis.completions(offset).into_iter().map(item).collect()
    }

    /// The edits that tidy the file: none if it is tidy, or has a syntax error.
    pub fn formatting(&self) -> Json {
        let edit = |tidy: String| json!({"range": self.range(0..self.analysis.text().len()), "newText": tidy.replace('\n', self.line_end)});
        self.analysis.formatted().into_iter().map(edit).collect()
    }
}

fn bytes(label: &Label) -> Range<usize> {
    label.start.offset..label.end.offset
}

fn markdown(text: String) -> Json {
    json!({"kind": "markdown", "value": text})
}

/// The protocol's number for it.
fn completion_kind(kind: WordKind) -> u8 {
    match kind {
        WordKind::Move => 2,
        WordKind::Function => 3,
        WordKind::Argument => 5,
        WordKind::Variable => 6,
        WordKind::Keyword => 14,
        WordKind::Player => 20,
        WordKind::Constant => 21,
    }
}
