//! Splits a formula into the parts that are set differently.

/// The words of a formula that are not the file's names.
const WORDS: &str = "abs all and any are count else even every false for gcd if in is max min mod no none not odd of or \
                     otherwise some sum then to true when where with xor";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'t> {
    /// In italics.
    Name(&'t str),
    Word(&'t str),
    /// A digit, a sign or a space.
    Mark(char),
}

pub fn pieces(mut formula: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some(first) = formula.chars().next() {
        let is_inner = |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '_';
        let length = if first.is_alphabetic() { formula.find(|c| !is_inner(c)) } else { Some(first.len_utf8()) };
        let (text, rest) = formula.split_at(length.unwrap_or(formula.len()));
        pieces.push(match first.is_alphabetic() {
            true if WORDS.split(' ').any(|word| word == text) => Piece::Word(text),
            true => Piece::Name(text),
            false => Piece::Mark(first),
        });
        formula = rest;
    }
    pieces
}
