//! Brackets that do not pair up.

use super::explain::Failure;
use super::tokens::Tokens;
use crate::base::diagnostic::Diagnostic;
use std::ops::Range;

/// The bracket that closes `text`, if it opens one.
pub fn closer(text: &str) -> Option<&'static str> {
    match text {
        "(" => Some(")"),
        "[" => Some("]"),
        "{" => Some("}"),
        _ => None,
    }
}

pub fn is_closer(text: &str) -> bool {
    matches!(text, ")" | "]" | "}")
}

impl Tokens<'_> {
    /// The brackets that a run of tokens leaves open, outermost first.
    pub fn open_brackets(&self, run: Range<usize>) -> Vec<usize> {
        let mut open = Vec::new();
        for index in run {
            if closer(self.text(index)).is_some() {
                open.push(index);
            } else if is_closer(self.text(index)) {
                open.pop();
            }
        }
        open
    }

    /// Whether enough brackets of its kind close before `end` for `opener` and those around it.
    fn is_closed(&self, opener: usize, around: &[usize], end: usize) -> bool {
        let kind = self.text(opener);
        let count = |text: &str| (opener..end).filter(|&i| self.text(i) == text).count();
        let outer = around.iter().filter(|&&i| self.text(i) == kind).count();
        closer(kind).is_some_and(|closer| count(closer) >= count(kind) + outer)
    }

    /// A brace that lacks its `}` takes that of the block around it. The indentation tells which.
    fn brace_without_closer(&self, run: Range<usize>) -> Option<usize> {
        let mut open = Vec::new();
        let mut indent = 0;
        for index in run {
            if self.starts_line(index) {
                indent = self.indent(index);
            }
            if self.text(index) == "{" {
                open.push((index, indent));
            } else if self.text(index) == "}" {
                let (opener, opened_at) = open.pop()?;
                if !open.is_empty() && self.starts_line(index) && indent < opened_at {
                    return Some(opener);
                }
            }
        }
        None
    }
}

impl Failure<'_> {
    pub fn unbalanced(&self) -> Option<Diagnostic> {
        let (tokens, found) = (self.tokens, self.found());
        let is_stray = is_closer(found) && !self.open.iter().any(|&i| closer(tokens.text(i)) == Some(found));
        let Some((&opener, around)) = self.open.split_last() else {
            return (is_stray && !self.wants_value()).then(|| self.stray());
        };
        if tokens.is_closed(opener, around, self.end) {
            return is_stray.then(|| self.stray());
        }
        let wanted = closer(tokens.text(opener))?;
        if is_stray {
            return Some(
                self.error(self.at, format!("{} does not match {}", self.quote(self.at), self.quote(opener)))
                    .label(tokens.span(opener), "opened here")
                    .help(format!("close it with `{wanted}`")),
            );
        }
        if wanted == "}" && self.at < self.end {
            return None;
        }
        let opener =
            if wanted == "}" { tokens.brace_without_closer(opener..self.at).unwrap_or(opener) } else { opener };
        let problem = self.error(opener, format!("this {} is never closed", self.quote(opener)));
        Some(if wanted == "}" || self.at == tokens.len() {
            problem.help(format!("add the missing `{wanted}`"))
        } else {
            problem.label(tokens.span(self.at), "still open here").help(format!("add the missing `{wanted}`"))
        })
    }

    fn stray(&self) -> Diagnostic {
        let opener = ["(", "[", "{"].into_iter().find(|opener| closer(opener) == Some(self.found())).unwrap_or("(");
        self.blame(self.at, "closes nothing", format!("remove it, or add the missing `{opener}` before it"))
    }
}
