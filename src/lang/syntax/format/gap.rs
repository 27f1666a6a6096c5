//! What was written between two pieces: spaces, line breaks and comments.

use crate::lang::syntax::fold::is_line_break;

/// The part of one line that lies in a gap.
pub struct GapLine<'a> {
    /// The columns of space at its start.
    pub spaces: usize,
    /// What follows the `#`.
    pub comment: Option<&'a str>,
}

/// One more line than the gap has line breaks. The last holds a comment only at the end of the file.
pub fn lines(gap: &str) -> Vec<GapLine<'_>> {
    gap.split("\r\n")
        .flat_map(|part| part.split(is_line_break))
        .map(|line| {
            let (space, comment) = match line.split_once(['#', '＃']) {
                Some((space, comment)) => (space, Some(comment.trim_end())),
                None => (line, None),
            };
            GapLine { spaces: space.chars().map(width).sum(), comment }
        })
        .collect()
}

fn width(space: char) -> usize {
    match space {
        '\t' => super::INDENT,
        '\u{3000}' => 2,
        _ => usize::from(space.is_whitespace()),
    }
}
