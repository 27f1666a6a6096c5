//! An automaton in words and as a table.

use std::collections::BTreeMap;

use super::{Block, Prose};
use crate::prove::automata::Drawing;

/// A longer table would be of no use on paper.
const MAX_LISTED_STATES: usize = 120;

pub fn states(drawing: &Drawing) -> usize {
    let named = drawing.transitions.iter().map(|(from, _, to)| *from.max(to)).chain(drawing.accepting.iter().copied());
    named.max().unwrap_or(0) + 1
}

/// The digits that lead from one state to another.
pub fn arrows(drawing: &Drawing) -> BTreeMap<(usize, usize), Vec<&str>> {
    let mut arrows: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for (from, digits, to) in &drawing.transitions {
        arrows.entry((*from, *to)).or_default().push(digits);
    }
    arrows
}

/// What it reads, and how.
pub fn reading(drawing: &Drawing) -> Prose {
    let Drawing { position, base, numbers, .. } = drawing;
    let order = if numbers.len() > 1 { " side by side" } else { "" };
    Prose::from("The automaton for ")
        .math(position)
        .words(format!(". It starts in state 0, and reads the {base} digits of "))
        .math(numbers.join(", "))
        .words(format!("{order}, highest first. "))
}

/// A row for each state, where there is no picture.
pub fn tabulated(drawing: &Drawing) -> Vec<Block> {
    let count = states(drawing);
    if count > MAX_LISTED_STATES {
        let saving = reading(drawing).words(format!("Its {count} states are too many to show here; "));
        return vec![Block::Paragraph(saving.code("whowins check FILE --automata F.dot").words(" saves its drawing."))];
    }
    let arrows = arrows(drawing);
    let row = |state: usize| {
        let steps =
            arrows.range((state, 0)..(state + 1, 0)).map(|((_, to), digits)| format!("{} → {to}", digits.join(", ")));
        let accepts = if drawing.accepting.contains(&state) { "yes" } else { "no" };
        vec![state.to_string().into(), accepts.into(), steps.collect::<Vec<String>>().join("; ").into()]
    };
    let head = ["State", "Accepts", "Digits → next state"].map(Prose::from).into();
    vec![
        Block::Paragraph(reading(drawing).words("Digits that are not listed reject.")),
        Block::Table { head, rows: (0..count).map(row).collect() },
    ]
}
