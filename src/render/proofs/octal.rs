//! The argument by the theorem of Guy and Smith.

use super::wording::{Aim, marked, paragraph, series, table};
use crate::base::words::{counted, grouped, listed};
use crate::prove::evidence::OctalValues;
use crate::render::paper::{Block, Prose};
use crate::solve::window::Periodic;

/// The most columns of a table of values, and the most rows.
const MAX_COLUMNS: i64 = 18;
const MAX_ROWS: i64 = 10;
const MAX_AMOUNTS: usize = 8;

pub fn argument(octal: &OctalValues, aim: Aim) -> Vec<Block> {
    let (values, reach) = (&octal.values, octal.reach);
    let (start, period) = (values.start().max(1), values.period());
    let bound = 2 * start + period + reach;
    let compared = bound.max(octal.regular_from);
    let code = octal.code.as_ref().map_or("an octal game".into(), |code| format!("the octal game {code}"));
    let small = match octal.regular_from > bound {
        true => format!(" Since smaller heaps have other moves, we must compare up to $n = {}$ as well.", compared - 1),
        false => String::new(),
    };
    let mut blocks = vec![
        paragraph(format!("{}Write $G(n)$ for the Grundy value of one heap of $n$.", aim.heaps_apart())),
        paragraph(format!(
            "From a heap of {} or more, {}. These are the moves of {code}, and none takes more than {reach}. For \
             such a game, the theorem of Guy and Smith says: if no move takes more than $t$, and $G(n + p) = G(n)$ \
             for all $n$ with $s ≤ n < 2·s + p + t$, where $s ≥ 1$, then $G(n + p) = G(n)$ for all $n ≥ s$. The \
             reason is that a move from a still larger heap of $n + p$ leaves a heap of at least $s + p$. With $p$ \
             less in that heap it is a move from $n$, to the same value, and the other way round.{small}",
            octal.regular_from,
            moves(octal),
        )),
    ];
    blocks.extend(tabulated(values));
    blocks.push(paragraph(format!(
        "Take $s = {start}$, $p = {period}$ and $t = {reach}$. The computer worked out the values up to $G({})$, and \
         found $G(n + {period}) = G(n)$ for every $n$ from {start} to {}. By the theorem, this goes on for ever.",
        compared + period - 1,
        compared - 1,
    )));
    blocks
}

fn moves(octal: &OctalValues) -> String {
    let mut amounts: Vec<usize> = octal.moves.iter().map(|(taken, _)| *taken).collect();
    amounts.dedup();
    if amounts.is_empty() || amounts.len() > MAX_AMOUNTS {
        return "each move takes one of a fixed set of amounts, and the amount decides whether it may leave one heap, \
         or any two"
            .into();
    }
    let kinds = [
        ([true, false], "as one heap"),
        ([false, true], "as any two heaps"),
        ([true, true], "as one heap or as any two"),
    ];
    let kind = |(leaves, how): &([bool; 2], &str)| {
        let has = |taken: &&usize| [1, 2].map(|left| octal.moves.contains(&(**taken, left))) == *leaves;
        let amounts: Vec<&usize> = amounts.iter().filter(has).collect();
        (!amounts.is_empty()).then(|| format!("take {} and leave the rest {how}", listed(&amounts, "or")))
    };
    format!("the moves are exactly these: {}", kinds.iter().filter_map(kind).collect::<Vec<String>>().join("; or "))
}

/// The values by period, with those that break the pattern in strong type.
fn tabulated(values: &Periodic) -> Vec<Block> {
    let (start, period) = (values.start(), values.period());
    let regular = |size: i64| values.get(start + (size - start).rem_euclid(period));
    let text = |value: Option<u32>| value.map_or("?".into(), |value| value.to_string());
    let cell = |size: i64| match values.get(size) {
        value if value == regular(size) => text(value).into(),
        value => Prose::default().strong(text(value)),
    };
    let exceptions: Vec<i64> = (0..start).filter(|size| values.get(*size) != regular(*size)).collect();
    let rows = (start + period - 1) / period + 1;
    let parts = (period + MAX_COLUMNS - 1) / MAX_COLUMNS;
    let width = (period + parts - 1) / parts;
    let is_whole = rows * parts <= MAX_ROWS && period > 2;
    if !is_whole && parts > MAX_ROWS / 2 {
        return vec![paragraph("The table of values is too large to print.")];
    }
    let opening = match (is_whole, exceptions.len()) {
        (true, 0) => "The table gives $G(n)$, where $n$ is the number at the left plus the one at the top.".into(),
        (true, _) => "The table gives $G(n)$, where $n$ is the number at the left plus the one at the top. Every \
         later row is like the last."
            .into(),
        (false, 0) => format!("The table gives $G(n)$ by the remainder of $n$ modulo {period}."),
        (false, count @ ..=16) => {
            let each = exceptions.iter().map(|size| format!("$G({size}) = {}$", text(values.get(*size))));
            format!(
                "The table gives $G(n)$ by the remainder of $n$ modulo {period}, with {}: {}.",
                counted(count as u64, "exception"),
                series(each)
            )
        }
        (false, count) => format!(
            "The table gives $G(n)$ for $n ≥ {start}$, by the remainder of $n$ modulo {period}. Among the smaller \
             heaps are {} exceptions, too many to print.",
            grouped(count)
        ),
    };
    let mut blocks = vec![paragraph(opening)];
    for from in (0..period).step_by(width as usize) {
        let columns = from..period.min(from + width);
        let row = |row: i64| {
            ((row * period).to_string().into(), columns.clone().map(|column| cell(row * period + column)).collect())
        };
        blocks.push(match is_whole {
            true => {
                table(marked("$n$"), columns.clone().map(|column| format!("+{column}")), (0..rows).map(row).collect())
            }
            false => {
                let cells = columns.clone().map(|column| text(regular(column)).into()).collect();
                table(marked(format!("$n mod {period}$")), columns, vec![(marked("$G(n)$"), cells)])
            }
        });
    }
    blocks
}
