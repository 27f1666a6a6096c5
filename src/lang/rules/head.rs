//! How a move's arguments are written. Play needs none of this: each name in a pattern is a plain argument.

use std::ops::Range;

use super::{Move, Pattern, Slot};

/// What stands between two commas of a move's head. A slot is also a place in `Move::args`.
#[derive(Clone, Debug)]
pub enum HeadPart {
    Plain(Slot),
    /// `[a, b] in LIST`. One argument chooses the item, and each name in the pattern then has one value to choose.
    Unpacked(Slot, Pattern),
    /// `[a, b] in LIST`, where the list is written as one loop inside another, which the names run through.
    Looped(Range<Slot>),
}

impl Move {
    /// `take(3)`, `go([1, 2])` or `deal`, given the text of each argument.
    pub fn written(&self, text: &dyn Fn(Slot) -> String) -> String {
        let part = |part: &HeadPart| match part {
            HeadPart::Plain(slot) | HeadPart::Unpacked(slot, _) => text(*slot),
            HeadPart::Looped(slots) => format!("[{}]", slots.clone().map(text).collect::<Vec<String>>().join(", ")),
        };
        match self.head.len() {
            0 => self.name.clone(),
            _ => format!("{}({})", self.name, self.head.iter().map(part).collect::<Vec<String>>().join(", ")),
        }
    }
}
