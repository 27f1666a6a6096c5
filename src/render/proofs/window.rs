//! The argument of the repeated window.

use super::formula::signed;
use super::wording::{Aim, marked, paragraph, table};
use crate::base::words::grouped;
use crate::interp::Outcome;
use crate::lang::rules::Rules;
use crate::prove::evidence::{Layers, Variant};
use crate::render::paper::{Block, Prose};
use crate::render::words::player;
use crate::solve::window::Periodic;

/// The sizes in one table, and the rows in all of them.
const WIDTH: i64 = 20;
const MAX_ROWS: usize = 26;

pub fn argument(rules: &Rules, variant: &Variant, layers: &Layers, aim: Aim) -> Vec<Block> {
    let Layers { threshold, modulus, span, period, rests, .. } = *layers;
    let size = layers.counter.as_ref().map_or("the size of the heap".into(), |name| format!("${}$", signed(name)));
    let mut blocks = Vec::new();
    if let Some(strategy) = variant.strategy.map(|index| &rules.strategies[index]) {
        let owner = player(rules, Some(strategy.player));
        blocks.push(paragraph(format!(
            "Let {owner} make only the moves that `{}` allows, and always a worst one of them. That is a game of its \
             own.",
            strategy.name
        )));
    }
    let opening = match (&layers.counter, layers.holds_grundy) {
        (None, _) => aim.heaps_apart() + "We find the Grundy value of one heap; these values are the answers below. ",
        (_, true) => aim.grundy_value() + "These values are the answers below. ",
        _ => String::new(),
    };
    let rest = match rests {
        1 => String::new(),
        _ => format!(" The rest of the position takes only {} values.", grouped(rests)),
    };
    let falls =
        if span == 0 { "no move changes the size".into() } else { format!("a move lowers the size by at most {span}") };
    let reads = match modulus {
        1 => "the rules are the same at every such size".to_string(),
        _ => format!("the rules depend on the size only through its remainder modulo {modulus}"),
    };
    let follows = match (span, modulus) {
        (0, 1) => "never change".into(),
        (0, _) => "follow from that remainder".into(),
        _ => format!(
            "follow from {}the answers at the {} below it, which we call its window",
            if modulus == 1 { "" } else { "its remainder and " },
            if span == 1 { "size".into() } else { format!("{span} sizes") },
        ),
    };
    let named = if layers.counter.is_some() {
        format!("Call {size} the size. No move raises it.")
    } else {
        "No move makes a heap larger.".into()
    };
    blocks.push(paragraph(format!(
        "{opening}{named}{rest} From size {threshold} on, {falls}, and {reads}. So the answers at such a size \
         {follows}."
    )));

    // The first window that lies wholly in the period ends below this size.
    let first = threshold.max(layers.start.saturating_add(span));
    let second = first.saturating_add(period);
    blocks.extend(tables(rules, variant, layers, first, second));
    let remainders = if modulus == 1 {
        String::new()
    } else {
        format!(", and {first} and {second} have the same remainder modulo {modulus}")
    };
    let sizes =
        |end: i64| if span == 1 { format!("size {}", end - 1) } else { format!("sizes {} to {}", end - span, end - 1) };
    let equal = match span {
        0 => format!("So the answers at size {second} are those at size {first},"),
        _ => format!(
            "The answers at {} are the same as those at {}{remainders}. So sizes {first} and {second} have equal \
             windows, and hence equal answers. Then so have {} and {},",
            sizes(second),
            sizes(first),
            first.saturating_add(1),
            second.saturating_add(1),
        ),
    };
    let repeat = if period == 1 { "stay the same".into() } else { format!("repeat with period {period}") };
    blocks.push(paragraph(format!("{equal} and so on for ever: from size {} on, the answers {repeat}.", first - span)));
    blocks
}

/// The answers below `second`, with the windows of `first` and `second` in strong type.
fn tables(rules: &Rules, variant: &Variant, layers: &Layers, first: i64, second: i64) -> Vec<Block> {
    let rows = (layers.columns.len() + 1).saturating_mul((second / WIDTH + 1) as usize);
    if layers.columns.is_empty() || rows > MAX_ROWS {
        let last = grouped(second - 1);
        return vec![paragraph(format!(
            "The computer worked out the answers from size 0 up to {last}; they are too many to print."
        ))];
    }
    let letters = match variant.strategy {
        Some(_) => ["N", "Y", "N"],
        None => ["W", "L", "D"],
    };
    let cell = |entry: Option<u32>, size: i64| {
        let text = match entry {
            Some(value) if layers.holds_grundy => value.to_string(),
            Some(outcome) => letters.get(outcome as usize).copied().unwrap_or("?").into(),
            None => "?".into(),
        };
        let is_in_window = [first, second].iter().any(|end| (end - layers.span..*end).contains(&size));
        if is_in_window { Prose::default().strong(text) } else { text.into() }
    };
    let has =
        |entry: Option<u32>| layers.columns.iter().any(|(_, column)| (0..second).any(|size| column.get(size) == entry));
    let mut key = match (layers.holds_grundy, variant.strategy) {
        (true, _) => "the Grundy values".into(),
        (_, Some(index)) => format!("Y where `{}` is sure to win, and N where it is not", rules.strategies[index].name),
        _ if rules.is_puzzle() => "W where the puzzle can be solved, and L where it cannot".into(),
        _ if has(Some(Outcome::Draw as u32)) => {
            "W where the player to move wins, L where that player loses, and D for a draw".into()
        }
        _ => "W where the player to move wins, and L where that player loses".to_string(),
    };
    if has(None) {
        key += " (? marks a position without an answer, which is not needed)";
    }
    let mut blocks = vec![paragraph(format!("Working up from size 0 gives {key}:"))];
    let width = (second + second / WIDTH) / (second / WIDTH + 1);
    for from in (0..second).step_by(width.max(1) as usize) {
        let sizes = from..second.min(from + width);
        let row = |(rest, column): &(String, Periodic)| {
            let label = if layers.columns.len() == 1 { "answer".into() } else { rest_label(rest) };
            (label, sizes.clone().map(|size| cell(column.get(size), size)).collect())
        };
        blocks.push(table(marked("size"), sizes.clone(), layers.columns.iter().map(row).collect()));
    }
    blocks
}

fn rest_label(rest: &str) -> Prose {
    if rest.is_empty() { "otherwise".into() } else { Prose::default().math(signed(rest)) }
}
