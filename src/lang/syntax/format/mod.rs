//! The formatter. It sets spaces, indentation and the spelling of signs; the author's comments and
//! line breaks stay.

mod gap;
mod pieces;

use super::brackets::{closer, is_closer};
use super::fold::Folded;
use super::{MAX_FILE_BYTES, parse_file};
use crate::base::diagnostic::Diagnostic;
use gap::GapLine;
use pieces::{Piece, Starts, pieces};

const INDENT: usize = 4;

/// The same declarations and comments, laid out in the one style. Formatting twice changes nothing more.
pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    parse_file(text)?;
    let source = Folded::new(text, false);
    let pieces = pieces(&source);
    let tall = tall_braces(&source, &pieces);
    let mut printer = Printer::default();
    let mut end = 0;
    for (index, piece) in pieces.iter().enumerate() {
        let previous = index.checked_sub(1).map_or("", |before| pieces[before].text);
        let must_break = piece.starts == Starts::Declaration
            || piece.text == "}" && tall[index]
            || previous == "{" && tall[index - 1];
        printer.add(piece, previous, &gap::lines(source.written(end..piece.range.start)), must_break);
        end = piece.range.end;
        // The size is checked as the text grows, since indentation can multiply it.
        if printer.text.len() > MAX_FILE_BYTES {
            break;
        }
    }
    if printer.text.len() <= MAX_FILE_BYTES {
        printer.finish(gap::lines(source.written(end..source.text.len())));
    }
    if printer.text.len() > MAX_FILE_BYTES {
        let problem = Diagnostic::error("the formatted text would be larger than the limit of 1 MiB");
        return Err(vec![problem.help("leave this file as it is, or compute its long lists with a `def`")]);
    }
    Ok(printer.text)
}

/// For each piece, whether it is a brace whose partner is on another line.
fn tall_braces(source: &Folded, pieces: &[Piece]) -> Vec<bool> {
    let mut tall = vec![false; pieces.len()];
    let mut open = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        if piece.text == "{" {
            open.push(index);
        } else if piece.text == "}"
            && let Some(opener) = open.pop()
        {
            tall[index] = source.text[pieces[opener].range.end..piece.range.start].contains('\n');
            tall[opener] = tall[index];
        }
    }
    tall
}

/// The indentation of one line, as it was written and as it is now.
#[derive(Clone, Copy, Default)]
struct Margin {
    old: usize,
    new: usize,
}

#[derive(Default)]
struct Printer {
    text: String,
    line: Margin,
    /// The margin of the line on which the current statement or declaration starts.
    statement: Margin,
    /// For each open bracket, the margins of its line and of its statement.
    open: Vec<(Margin, Margin)>,
}

impl Printer {
    fn add(&mut self, piece: &Piece, previous: &str, gap: &[GapLine], must_break: bool) {
        let opener = if is_closer(piece.text) { self.open.pop() } else { None };
        if let Some((_, statement)) = opener {
            self.statement = statement;
        }
        if gap.len() > 1 || must_break {
            let old = if gap.len() > 1 || previous.is_empty() { gap[gap.len() - 1].spaces } else { self.line.old };
            let new = match (piece.starts, opener) {
                (Starts::Declaration, _) => 0,
                (Starts::Statement, _) => INDENT * self.open.len(),
                _ if piece.is_frame || piece.text == "}" => INDENT * self.open.len(),
                (_, Some((line, _))) => line.new,
                // The rest of a long statement keeps the alignment that its author gave it.
                _ => self.statement.new + old.saturating_sub(self.statement.old).max(INDENT),
            };
            let comments_at = if opener.is_some() { new + INDENT } else { new };
            let ends_blank = self.comments(&gap[..gap.len() - 1], comments_at, closer(previous).is_some());
            self.new_line(new, ends_blank && opener.is_none());
            self.line = Margin { old, new };
        } else if piece.starts == Starts::Statement && !matches!(previous, "{" | "}" | ";" | ",") {
            self.text += "; ";
        } else if !piece.is_attached && (previous, piece.text) != ("{", "}") {
            self.text.push(' ');
        }
        self.text += piece.text;
        if piece.starts != Starts::Nothing {
            self.statement = self.line;
        }
        if closer(piece.text).is_some() {
            self.open.push((self.line, self.statement));
        }
    }

    /// Writes the comments of whole lines, of which the first continues the current line. Returns
    /// whether a blank line should follow them.
    fn comments(&mut self, lines: &[GapLine], indent: usize, mut at_top: bool) -> bool {
        let mut blank = false;
        for (number, line) in lines.iter().enumerate() {
            let Some(comment) = line.comment else {
                blank = number > 0 && !at_top;
                continue;
            };
            if number == 0 && !self.text.is_empty() {
                self.text += &" ".repeat(line.spaces.max(2));
            } else {
                self.new_line(indent, blank);
                (blank, at_top) = (false, false);
            }
            self.text.extend(["#", comment]);
            if self.text.len() > MAX_FILE_BYTES {
                break;
            }
        }
        blank
    }

    fn new_line(&mut self, indent: usize, after_blank: bool) {
        if !self.text.is_empty() {
            self.text += if after_blank { "\n\n" } else { "\n" };
            self.text += &" ".repeat(indent);
        }
    }

    fn finish(&mut self, gap: Vec<GapLine>) {
        self.comments(&gap, 0, false);
        self.new_line(0, false);
    }
}
