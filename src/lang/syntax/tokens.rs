//! The folded text as tokens, for measuring depth, explaining a failure and resuming after it.

use super::fold::Folded;
use super::grammar::{self, Rule};
use crate::base::diagnostic::Span;
use std::ops::Range;

pub const DECLARATION_WORDS: [&str; 13] = [
    "game",
    "players",
    "param",
    "state",
    "def",
    "permutation",
    "move",
    "when",
    "claim",
    "refute",
    "strategy",
    "symmetry",
    "view",
];

struct Token {
    rule: Rule,
    range: Range<usize>,
    starts_line: bool,
}

/// Any index past the last token stands for the end of the text, an empty token.
pub struct Tokens<'a> {
    pub source: &'a Folded<'a>,
    tokens: Vec<Token>,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a Folded<'a>) -> Tokens<'a> {
        let mut tokens: Vec<Token> = Vec::new();
        for pair in grammar::parse(Rule::all_tokens, &source.text).into_iter().flatten() {
            let range = pair.as_span().start()..pair.as_span().end();
            let starts_line = tokens.last().is_none_or(|last| source.text[last.range.end..range.start].contains('\n'));
            tokens.push(Token { rule: pair.as_rule(), range, starts_line });
        }
        Tokens { source, tokens }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// The token that holds the folded `offset`, or else the next one.
    pub fn at_offset(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.range.end <= offset)
    }

    fn range(&self, index: usize) -> Range<usize> {
        let end = self.tokens.last().map_or(0, |token| token.range.end);
        self.tokens.get(index).map_or(end..end, |token| token.range.clone())
    }

    pub fn start(&self, index: usize) -> usize {
        self.range(index).start
    }

    pub fn text(&self, index: usize) -> &'a str {
        &self.source.text[self.range(index)]
    }

    pub fn written(&self, index: usize) -> &'a str {
        self.source.written(self.range(index))
    }

    pub fn span(&self, index: usize) -> Span {
        self.source.span(self.range(index))
    }

    /// The kind of a token: `word`, `number`, `string`, `open_string`, `symbol` or `EOI`.
    pub fn rule(&self, index: usize) -> Rule {
        self.tokens.get(index).map_or(Rule::EOI, |token| token.rule)
    }

    pub fn starts_line(&self, index: usize) -> bool {
        self.tokens.get(index).is_none_or(|token| token.starts_line)
    }

    /// The first token of the line that holds `index`.
    pub fn line_start(&self, index: usize) -> usize {
        (0..=index).rfind(|&i| self.starts_line(i)).unwrap_or(0)
    }

    /// The spaces before the line that holds `index`.
    pub fn indent(&self, index: usize) -> usize {
        self.source.text[..self.start(self.line_start(index))].bytes().rev().take_while(|&byte| byte == b' ').count()
    }

    /// Whether this is a word that may serve as a name.
    pub fn is_name(&self, index: usize) -> bool {
        self.rule(index) == Rule::word && !grammar::is_reserved(self.text(index))
    }

    /// Whether a value ends with this token, unless it is a contextual keyword.
    pub fn ends_value(&self, index: usize) -> bool {
        matches!(self.text(index), ")" | "]" | "true" | "false" | "turn" | "last" | "opening" | "stuck")
            || matches!(self.rule(index), Rule::number | Rule::string)
            || self.is_name(index)
    }

    /// Whether this is the `[` of `xs[i]`.
    pub fn is_index(&self, index: usize) -> bool {
        self.text(index) == "[" && index > 0 && self.ends_value(index - 1)
    }

    /// Whether this is either half of `take.k`, where a keyword is not one.
    pub fn is_in_member(&self, index: usize) -> bool {
        self.rule(index) == Rule::word && (self.text(index + 1) == "." || index > 0 && self.text(index - 1) == ".")
    }

    /// Whether a line starts here with a declaration's keyword, perhaps misspelt, that is not being
    /// used as a name.
    pub fn starts_declaration(&self, index: usize) -> bool {
        if !self.starts_line(index) || self.rule(index) != Rule::word {
            return false;
        }
        let (word, next) = (self.text(index), index + 1);
        if !DECLARATION_WORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word)) {
            let has_subject = !self.starts_line(next) && (self.is_name(next) || self.rule(next) == Rule::string);
            return has_subject && nearest(word, &DECLARATION_WORDS).is_some();
        }
        self.rule(next) != Rule::symbol || word == "when" && matches!(self.text(next), "(" | "[" | "-" | "!")
    }

    /// Where a declaration that starts at `first` and goes wrong at `at` seems to end: at the next
    /// one that is not indented under it, or at the end of the text.
    pub fn end_of_declaration(&self, first: usize, at: usize) -> usize {
        let indent = self.indent(first);
        let comment_end = (self.text(at) == "/*")
            .then(|| (at..self.len()).find(|&i| self.text(i).ends_with('*') && self.text(i + 1).starts_with('/')));
        (comment_end.flatten().unwrap_or(at).max(first + 1)..self.len())
            .find(|&i| self.starts_declaration(i) && self.indent(i) <= indent)
            .unwrap_or(self.len())
    }
}

/// The keyword that `word` is, apart from capitals and a typing error.
pub fn nearest(word: &str, keywords: &[&'static str]) -> Option<&'static str> {
    if word.len() > 16 {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let distances = keywords.iter().map(|&keyword| (strsim::osa_distance(&word, keyword), keyword));
    distances.filter(|(distance, keyword)| *distance <= keyword.len() / 4).min().map(|(_, keyword)| keyword)
}

/// A user's text in backquotes, shortened to fit in a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}
