//! Comments in the style of other languages.

use super::explain::Failure;
use super::grammar::Rule;
use crate::base::diagnostic::Diagnostic;

impl Failure<'_> {
    pub fn foreign_comment(&self) -> Option<Diagnostic> {
        let starts_line = self.tokens.starts_line(self.at) && !self.tokens.source.inline;
        let is_docstring = self.found() == "\"\"" && self.following().starts_with('"');
        if self.found() == "/*" || is_docstring || starts_line && matches!(self.found(), "--" | "%") {
            return Some(self.blame(self.at, "does not start a comment", "start each line of a comment with `#`"));
        }
        let slashes = self.slashes_of_comment()?;
        Some(self.blame(slashes, "does not start a comment", "start a comment with `#`; `//` divides and rounds down"))
    }

    /// As `//` is an operator, the parse fails some words into such a comment, or on the next line.
    fn slashes_of_comment(&self) -> Option<usize> {
        let tokens = self.tokens;
        if self.found() == "//" {
            return (!self.wants_value() || tokens.starts_line(self.at) || self.previous() == ",").then_some(self.at);
        }
        // A word of the comment, such as `move`, was taken for the start of this declaration.
        if let Some(slashes) = (tokens.line_start(self.first)..self.first).rfind(|&i| tokens.text(i) == "//")
            && (slashes + 1..self.first).all(|i| tokens.rule(i) == Rule::word)
        {
            return Some(slashes);
        }
        let before = self.at.checked_sub(1)?;
        let line = tokens.line_start(before);
        let slashes = (line..self.at).rfind(|&i| tokens.text(i) == "//")?;
        if slashes == line {
            return Some(slashes);
        }
        let is_plain = |i: usize| tokens.rule(i) != Rule::symbol;
        if matches!(self.inside(), "(" | "[") || !(slashes + 1..self.at).all(is_plain) {
            return None;
        }
        let is_prose = if tokens.starts_line(self.at) {
            self.at - slashes > 2
        } else {
            is_plain(self.at) || matches!(self.found(), "," | "." | "'" | "。" | "、")
        };
        is_prose.then_some(slashes)
    }
}
