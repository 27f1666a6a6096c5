//! What the builders of declarations, statements and expressions share.

use super::fold::Folded;
use super::grammar::{Pair, Pairs, Rule, is_mark};
use super::limits::{MAX_HEIGHT, too_tall};
use super::tree::{Name, Pattern};
use crate::base::diagnostic::{Diagnostic, Span};
use std::iter::Peekable;
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

pub type Built<T> = Result<T, Diagnostic>;

/// The children of a match, without keywords and punctuation.
pub struct Parts<'a>(Peekable<Pairs<'a>>);

impl<'a> Parts<'a> {
    pub fn new(pairs: Pairs<'a>) -> Parts<'a> {
        Parts(pairs.peekable())
    }

    pub fn of(pair: Pair<'a>) -> Parts<'a> {
        Parts::new(pair.into_inner())
    }

    pub fn peek(&mut self) -> Option<&Pair<'a>> {
        while self.0.next_if(|pair| is_mark(pair.as_rule())).is_some() {}
        self.0.peek()
    }

    /// The next part, which the grammar requires.
    pub fn required(&mut self) -> Pair<'a> {
        self.next().expect("the grammar requires this part")
    }

    /// The next part, if it matched `rule`.
    pub fn optional(&mut self, rule: Rule) -> Option<Pair<'a>> {
        if self.peek()?.as_rule() == rule { self.0.next() } else { None }
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.0.find(|pair| !is_mark(pair.as_rule()))
    }
}

/// Turns the matches of one parse into a tree.
pub struct TreeBuilder<'a> {
    pub source: &'a Folded<'a>,
    /// Where in the folded text the parse began.
    base: usize,
    /// How many `not` and `-` enclose the current operand.
    pub prefixes: usize,
    /// A bound on the height of what has been built in the current `subtree`.
    height: usize,
}

impl<'a> TreeBuilder<'a> {
    pub fn new(source: &'a Folded<'a>, base: usize) -> TreeBuilder<'a> {
        TreeBuilder { source, base, prefixes: 0, height: 0 }
    }

    /// Where a match lies in the folded text, without the spaces after it.
    pub fn range(&self, pair: &Pair) -> Range<usize> {
        let start = self.base + pair.as_span().start();
        start..start + pair.as_str().trim_end().len()
    }

    pub fn span(&self, pair: &Pair) -> Span {
        self.source.span(self.range(pair))
    }

    pub fn name(&self, pair: Pair) -> Name {
        self.name_at(self.range(&pair))
    }

    pub fn name_at(&self, range: Range<usize>) -> Name {
        Name { text: self.source.text[range.clone()].nfc().collect(), span: self.source.span(range) }
    }

    pub fn pattern(&self, pair: Pair) -> Pattern {
        if pair.as_rule() == Rule::name {
            return Pattern::Name(self.name(pair));
        }
        let span = self.span(&pair);
        crate::base::deep(|| Pattern::List(Parts::of(pair).map(|part| self.pattern(part)).collect(), span))
    }

    /// Runs `work` with room on the stack, measuring its height apart from that of its siblings.
    pub fn subtree<T>(&mut self, work: impl FnOnce(&mut Self) -> Built<T>) -> Built<T> {
        let siblings = std::mem::take(&mut self.height);
        let built = crate::base::deep(|| work(self));
        self.height = self.height.max(siblings);
        built
    }

    /// Must be called before `levels` nodes are stacked on top of the current subtree.
    pub fn rise(&mut self, levels: usize, span: Span) -> Built<()> {
        self.height += levels;
        if self.height > MAX_HEIGHT { Err(too_tall(span)) } else { Ok(()) }
    }
}
