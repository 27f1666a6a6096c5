//! What stands at an editor's cursor, read as the parser reads it.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::fold::{Folded, is_line_break, starts_comment};
use super::grammar::Rule;
use super::tokens::Tokens;

/// A word and its neighbours, each in the one spelling that the parser sees.
pub struct Word {
    /// Empty where the cursor touches no word.
    pub text: String,
    /// Where it is written.
    pub place: Range<usize>,
    pub before: String,
    pub after: String,
}

/// The word that touches `offset`; `None` in a comment or a string. `text` must have passed `check_size`.
pub fn word_at(text: &str, offset: usize) -> Option<Word> {
    let source = Folded::new(text, false);
    let tokens = Tokens::new(&source);
    let count = (0..tokens.len()).take_while(|index| tokens.rule(*index) != Rule::EOI).count();
    let begun = (0..count).take_while(|index| (tokens.span(*index).start as usize) < offset).count();
    let (last, end) =
        begun.checked_sub(1).map_or((Rule::EOI, 0), |last| (tokens.rule(last), tokens.span(last).end as usize));
    // Between two tokens there are only spaces and comments.
    let gap = text.get(end..offset).unwrap_or_default().rsplit(is_line_break).next().unwrap_or_default();
    if gap.contains(starts_comment)
        || (last == Rule::string && offset < end)
        || (last == Rule::open_string && offset <= end)
    {
        return None;
    }
    let starts_word = tokens.rule(begun) == Rule::word && tokens.span(begun).start as usize == offset;
    let touched =
        if last == Rule::word && offset <= end { begun - 1..begun } else { begun..begun + usize::from(starts_word) };
    Some(Word {
        text: touched.clone().flat_map(|index| tokens.text(index).nfc()).collect(),
        place: if touched.is_empty() { offset..offset } else { tokens.span(touched.start).range() },
        before: touched.start.checked_sub(1).map_or("", |index| tokens.text(index)).into(),
        after: tokens.text(touched.end).into(),
    })
}
