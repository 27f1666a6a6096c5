//! Pieces that the written arguments share.

use super::formula::signed;
use crate::base::words::listed;
use crate::interp::{Overrides, Value};
use crate::lang::rules::Rules;
use crate::render::paper::{Block, Prose};
use crate::render::solution::setting;

/// A sentence of our own, with `$` round its formulas and backticks round what is typed. Names and numbers may be put
/// into it, since they hold neither mark; any other text of the user's must be added to the result.
pub fn marked(text: impl AsRef<str>) -> Prose {
    let mut prose = Prose::default();
    for (place, part) in text.as_ref().split('$').enumerate().filter(|(_, part)| !part.is_empty()) {
        if place % 2 == 1 {
            prose = prose.math(part);
            continue;
        }
        for (place, part) in part.split('`').enumerate().filter(|(_, part)| !part.is_empty()) {
            prose = if place % 2 == 1 { prose.code(part) } else { prose.words(part) };
        }
    }
    prose
}

pub fn paragraph(text: impl AsRef<str>) -> Block {
    Block::Paragraph(marked(text))
}

/// A paragraph that begins with a few strong words.
pub fn step(label: &str, text: impl AsRef<str>) -> Block {
    Block::Paragraph(Prose::default().strong(label).words(" ").then(marked(text)))
}

/// `a, b and c`
pub fn joined(items: Vec<Prose>, joint: &str) -> Prose {
    let last = items.len().saturating_sub(1);
    items.into_iter().enumerate().fold(Prose::default(), |all, (place, item)| match place {
        0 => item,
        _ if place == last => all.words(format!(" {joint} ")).then(item),
        _ => all.words(", ").then(item),
    })
}

/// `$m = 3$ and $n = 2$`, for [`marked`].
pub fn settings(rules: &Rules, overrides: &Overrides) -> String {
    let each = overrides.iter().map(|(target, value)| format!("${}$", signed(setting(rules, *target, value))));
    listed(&each.collect::<Vec<String>>(), "and")
}

/// `$name = value$`, for [`marked`].
pub fn equation(name: &str, value: &Value) -> String {
    format!("${name} = {}$", signed(value.brief()))
}

/// `1, 2, 3`
pub fn series(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<String>>().join(", ")
}

/// A table whose first column holds labels.
pub fn table(corner: Prose, heads: impl IntoIterator<Item = impl ToString>, rows: Vec<(Prose, Vec<Prose>)>) -> Block {
    let head = std::iter::once(corner).chain(heads.into_iter().map(|head| head.to_string().into())).collect();
    Block::Table { head, rows: rows.into_iter().map(|(label, cells)| [vec![label], cells].concat()).collect() }
}

/// Begins the first paragraph with `opening`, and closes the last with the mark for the end of a proof.
pub fn proof(opening: &str, mut blocks: Vec<Block>) -> Vec<Block> {
    match blocks.first_mut() {
        Some(Block::Paragraph(first)) => *first = Prose::default().strong(opening).words(" ").then(first.clone()),
        _ => blocks.insert(0, Block::Paragraph(Prose::default().strong(opening))),
    }
    match blocks.last_mut() {
        Some(Block::Paragraph(last)) => *last = last.clone().words(" ∎"),
        _ => blocks.push(paragraph("∎")),
    }
    blocks
}

pub const GRUNDY_VALUE: &str = "The Grundy value of a position is the least of 0, 1, 2, … that is not the value of a \
    position one move on. The player to move loses exactly when it is 0.";

pub const SPRAGUE_GRUNDY: &str = "Every move changes one heap and looks at no other, both players have the same \
 moves, and whoever cannot move loses. So the theorem of Sprague and Grundy applies: the Grundy value of several \
 heaps is the nim-sum of their own values, which is their sum in binary without carrying.";

/// What an argument proves. A lemma comes after the Grundy value has been explained.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Theorem,
    Lemma,
}

impl Aim {
    /// The meaning of a Grundy value, where the reader has not had it yet.
    pub fn grundy_value(self) -> String {
        if self == Aim::Theorem { format!("{GRUNDY_VALUE} ") } else { String::new() }
    }

    /// Why a single heap is all that matters, where that has not been settled yet.
    pub fn heaps_apart(self) -> String {
        if self == Aim::Theorem { format!("{GRUNDY_VALUE} {SPRAGUE_GRUNDY} ") } else { String::new() }
    }

    pub fn name(self) -> &'static str {
        match self {
            Aim::Theorem => "the theorem",
            Aim::Lemma => "the lemma",
        }
    }
}
