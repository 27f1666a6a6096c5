//! An automaton in words and as a table.

use std::collections::{BTreeMap, BTreeSet};

use super::{Block, Prose};
use crate::prove::automata::Drawing;

/// A longer table would be of no use on paper.
const MAX_LISTED_STATES: usize = 120;
/// Up to this many combinations of digits have a column each.
const MAX_COLUMNS: usize = 9;
/// A picture of more would be a tangle.
const MAX_DRAWN_STATES: usize = 30;
const MAX_DRAWN_ARROWS: usize = 80;

/// In order, from the start.
pub fn states(drawing: &Drawing) -> Vec<usize> {
    let named = drawing.transitions.iter().flat_map(|(from, _, to)| [*from, *to]);
    named.chain([0]).collect::<BTreeSet<usize>>().into_iter().collect()
}

pub fn is_small(drawing: &Drawing) -> bool {
    states(drawing).len() <= MAX_DRAWN_STATES && arrows(drawing).len() <= MAX_DRAWN_ARROWS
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
fn reading(drawing: &Drawing) -> Prose {
    let Drawing { position, base, numbers, .. } = drawing;
    let order = if numbers.len() > 1 { " side by side" } else { "" };
    Prose::from("The automaton for ")
        .math(position)
        .words(format!(". It starts in state 0, and reads the {base} digits of "))
        .math(numbers.join(", "))
        .words(format!("{order}, highest first. "))
}

/// What stands under its picture.
pub fn caption(drawing: &Drawing) -> Prose {
    reading(drawing).words("It accepts if it ends in a double ring, and rejects where no arrow fits.")
}

/// A row for each state, where there is no picture.
pub fn tabulated(drawing: &Drawing) -> Vec<Block> {
    let states = states(drawing);
    let count = states.len();
    if count > MAX_LISTED_STATES {
        let saving = reading(drawing).words(format!("Its {count} states are too many to show here; "));
        return vec![Block::Paragraph(saving.code("whowins check FILE --automata F.dot").words(" saves its drawing."))];
    }
    let letters: BTreeSet<&str> = drawing.transitions.iter().map(|(_, digits, _)| digits.as_str()).collect();
    let (arrows, is_grid) = (arrows(drawing), letters.len() <= MAX_COLUMNS);
    let row = |state: usize| {
        let steps = || arrows.range((state, 0)..(state + 1, 0)).map(|((_, to), digits)| (to, digits));
        let next =
            |letter| steps().find(|(_, digits)| digits.contains(letter)).map_or("–".into(), |(to, _)| to.to_string());
        let listed = || steps().map(|(to, digits)| format!("{} → {to}", digits.join(", "))).collect::<Vec<String>>();
        let cells = if is_grid { letters.iter().map(next).collect() } else { vec![listed().join("; ")] };
        let accepts = if drawing.accepting.contains(&state) { "yes" } else { "no" };
        [state.to_string(), accepts.into()].into_iter().chain(cells).map(Prose::from).collect()
    };
    let (columns, key) = match is_grid {
        true => {
            (letters.iter().copied().collect(), "The table gives the next state for the digits read; a dash rejects.")
        }
        false => (vec!["Digits → next state"], "Digits that are not listed reject."),
    };
    let head = ["State", "Accepts"].into_iter().chain(columns).map(Prose::from).collect();
    vec![
        Block::Paragraph(reading(drawing).words(key)),
        Block::Table { head, rows: states.into_iter().map(row).collect() },
    ]
}
