//! One spelling for every sign, with the way back to the text as written.

use crate::base::diagnostic::Span;
use std::ops::Range;

/// Text without comments, whose only spaces outside strings are ` ` and `\n`, and whose quotes,
/// full-width forms and mathematical signs are ASCII. What is inside a string keeps its meaning.
pub struct Folded<'a> {
    pub text: String,
    original: &'a str,
    /// For each byte of `text`, and for its end, the offset of the original character.
    origins: Vec<u32>,
    pub inline: bool,
}

impl<'a> Folded<'a> {
    /// `original` must have passed `check_size`.
    pub fn new(original: &'a str, inline: bool) -> Folded<'a> {
        let mut folded = Folded { text: String::new(), original, origins: Vec::new(), inline };
        let mut at = 0;
        while let Some(c) = original[at..].chars().next() {
            let rest = &original[at..];
            at += match plain(c) {
                '#' => {
                    folded.push(" ", at);
                    rest.find(is_line_break).unwrap_or(rest.len())
                }
                '"' => folded.string(at, c),
                // `≠` in decomposed form.
                '=' if rest.starts_with("=\u{338}") => folded.replace("=\u{338}", "!=", at),
                '≠' => folded.replace("≠", "!=", at),
                '≤' | '≦' | '⩽' => folded.replace(&rest[..c.len_utf8()], "<=", at),
                '≥' | '≧' | '⩾' => folded.replace(&rest[..c.len_utf8()], ">=", at),
                other => {
                    folded.push_char(other, at);
                    c.len_utf8()
                }
            };
        }
        folded.origins.push(original.len() as u32);
        folded
    }

    /// Where a range of the folded text was written.
    pub fn span(&self, range: Range<usize>) -> Span {
        Span { start: self.origins[range.start], end: self.origins[range.end], inline: self.inline }
    }

    /// How a range of the folded text was written.
    pub fn written(&self, range: Range<usize>) -> &'a str {
        &self.original[self.span(range).range()]
    }

    fn push(&mut self, text: &str, origin: usize) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), origin as u32);
    }

    fn push_char(&mut self, c: char, origin: usize) {
        self.push(c.encode_utf8(&mut [0; 4]), origin);
    }

    fn replace(&mut self, written: &str, text: &str, origin: usize) -> usize {
        self.push(text, origin);
        written.len()
    }

    /// Copies the string that opens at `start`, up to its closing quote or the end of the line, and
    /// returns its written length.
    fn string(&mut self, start: usize, opener: char) -> usize {
        let first = start + opener.len_utf8();
        let body = &self.original[first..];
        // Between a matched pair of typographic quotes, a straight quote is text.
        let next_quote = || body.chars().find(|&c| is_line_break(c) || (c != '"' && plain(c) == '"'));
        let is_paired = opener != '"' && matches!(next_quote(), Some('”' | '＂'));
        let closes = |c| if c == '"' { !is_paired } else { opener != '"' && plain(c) == '"' };

        self.push("\"", start);
        let mut escaped = false;
        for (offset, c) in body.char_indices() {
            let at = first + offset;
            match c {
                _ if is_line_break(c) => return at - start,
                _ if escaped => self.push_char(c, at),
                _ if closes(c) => {
                    self.push("\"", at);
                    return at + c.len_utf8() - start;
                }
                '"' => self.push("\\\"", at),
                _ => self.push_char(c, at),
            }
            escaped = c == '\\' && !escaped;
        }
        self.original.len() - start
    }
}

pub fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub fn starts_comment(c: char) -> bool {
    plain(c) == '#'
}

/// The ASCII character that `c` is a form of, if any.
pub fn plain(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        '−' | '–' => '-',
        '×' => '*',
        '。' => '.',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '\u{200B}' | '\u{2060}' | '\u{FEFF}' => ' ',
        _ if is_line_break(c) => '\n',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
