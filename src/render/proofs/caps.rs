//! The argument by Schwenk's theorem.

use super::formula::signed;
use super::wording::{marked, paragraph, series, settings, step, table};
use crate::base::words::grouped;
use crate::lang::rules::{Rules, Type};
use crate::prove::evidence::{Capped, Slope};
use crate::render::paper::{Block, Prose};

/// A longer lag has too many inequalities to print.
const MAX_LAG: usize = 12;
const SHOWN_TERMS: usize = 12;

pub fn argument(rules: &Rules, shown: &[Capped], games: usize) -> Vec<Block> {
    let lag = |game: &Capped| game.lag.map_or(usize::MAX, |(lag, _)| lag.abs_diff(4));
    let Some(game) = shown.iter().min_by_key(|game| lag(game)) else { return Vec::new() };
    let pile = match shown.iter().all(|other| other.pile == game.pile) && games == shown.len() {
        true => format!("Call ${}$ the pile.", pile(rules, game)),
        false => "Each game has a number that we call the pile.".into(),
    };
    let mut blocks = vec![
        paragraph(format!(
            "{pile} The computer checked from the rules that every move lowers the pile, that the players take \
             turns, and that whoever cannot move loses. The amounts that may be taken run from 1 without a gap. \
             After a move that takes $k$, they run up to a cap $f(k)$, or to the whole pile if that is less. This \
             $f$ never falls as $k$ grows, and $f(k) ≥ k$."
        )),
        paragraph(
            "For such a game, Schwenk's theorem (1970) says the following. Start a sequence with $a(1) = 1$. To get \
             $a(i + 1)$, add to $a(i)$ the least term $a$ with $f(a) ≥ a(i)$. Write the pile as a sum of terms, \
             always taking the largest that fits. Then the player to move wins exactly when the smallest of those \
             terms may be taken. So where any amount but the whole pile may be taken, the piles that lose are 0 and \
             the terms.",
        ),
    ];
    let which = if games > 1 && !game.variant.params.is_empty() {
        format!("Take the game with {}. ", settings(rules, &game.variant.params))
    } else {
        String::new()
    };
    blocks.push(paragraph(format!(
        "{which}Here {}, so the sequence begins {}, …",
        cap(game),
        series(game.terms.iter().take(SHOWN_TERMS))
    )));
    blocks.extend(game.lag.into_iter().flat_map(|(lag, last)| recurrence(game, lag, last)));
    if games > 1 {
        blocks.extend(others(rules, shown, games));
    }
    blocks.push(paragraph(
        "The computer compared the earlier terms one by one with those in the theorem, and checked that the theorem \
         follows.",
    ));
    blocks
}

pub fn strategy() -> Block {
    step(
        "How to win.",
        "Write the pile as a sum of terms of the sequence, always taking the largest that fits, and take the \
         smallest of them. If the rules do not allow that, you lose against best play.",
    )
}

fn pile(rules: &Rules, game: &Capped) -> String {
    let variable = &rules.state[game.pile.0];
    let total = if variable.ty == Type::Int { variable.name.clone() } else { format!("sum({})", variable.name) };
    game.pile.1.map_or(total.clone(), |goal| format!("{} − {total}", rules.params[goal].name))
}

/// `3·a`
fn times(factor: i64, term: &str) -> String {
    if factor == 1 { term.into() } else { format!("{}·{term}", signed(factor)) }
}

/// The whole part of `(rise·k + height) / run`.
fn line(Slope { rise, run, .. }: Slope, height: i64) -> String {
    let sum = match height {
        0 => times(rise, "k"),
        _ => format!("{} {} {}", times(rise, "k"), if height < 0 { "−" } else { "+" }, height.unsigned_abs()),
    };
    match (run, height) {
        (1, _) => sum,
        (_, 0) => format!("⌊{sum} / {run}⌋"),
        _ => format!("⌊({sum}) / {run}⌋"),
    }
}

/// What is known of f, for `marked`.
fn cap(game: &Capped) -> String {
    let Slope { low, high, from, .. } = game.slope;
    let formula = match low >= high {
        true => format!("$f(k) = {}$", line(game.slope, high)),
        false => format!("${} ≤ f(k) ≤ {}$", line(game.slope, low), line(game.slope, high)),
    };
    match (from, low >= high) {
        (1, true) => formula,
        _ => format!("$f(1), f(2), …$ are {}, …, with {formula} for $k ≥ {from}$", series(&game.caps)),
    }
}

/// Terms count from 1 here, and from 0 in the evidence.
fn recurrence(game: &Capped, lag: usize, last: usize) -> Vec<Block> {
    let Slope { rise, run, low, high, from } = game.slope;
    let back = |by: usize| if by == 0 { "a(i)".into() } else { format!("a(i − {by})") };
    let (newer, older) = (back(lag - 1), back(lag));
    let forms = [
        format!("{} − {}", times(rise, &newer), times(run, "a(i)")),
        format!("{} − {}", times(run, "a(i)"), times(rise, &older)),
    ];
    let least = [(-low).max(0), (high + 1).max(0)];
    let large = if from > 1 { format!("Once ${older} ≥ {from}$, that") } else { "That".into() };
    let (first, count) = (last + 1 - lag, lag + 1);
    let mut blocks = vec![paragraph(format!(
        "We show that in the end $a(i + 1) = a(i) + {newer}$. This step is right when $f({newer}) ≥ a(i) > \
         f({older})$. {large} follows from the two inequalities ${} ≥ {}$ and ${} ≥ {}$. They hold for the {count} \
         values of $i$ from {first} to {}{}",
        forms[0],
        least[0],
        forms[1],
        least[1],
        last + 1,
        if lag <= MAX_LAG { ":" } else { ", as the computer checked." },
    ))];
    if lag <= MAX_LAG {
        let term = |place: usize| i128::from(game.terms.get(place).copied().unwrap_or(0));
        let (rise, run) = (i128::from(rise), i128::from(run));
        let row = |label: &str, value: &dyn Fn(usize) -> i128| {
            (Prose::default().math(label), (last - lag..=last).map(|place| signed(value(place)).into()).collect())
        };
        let rows = vec![
            row("a(i)", &term),
            row(&forms[0], &|place| rise * term(place + 1 - lag) - run * term(place)),
            row(&forms[1], &|place| run * term(place) - rise * term(place - lag)),
        ];
        blocks.push(table(marked("$i$"), first..=last + 1, rows));
    }
    blocks.push(paragraph(format!(
        "While the step is right, each left side at $i + 1$ is the sum of its values at $i$ and at ${}$. So both \
         inequalities hold for the next $i$ too, and by induction for ever.",
        if lag == 1 { "i".into() } else { format!("i − {}", lag - 1) },
    )));
    blocks
}

fn others(rules: &Rules, shown: &[Capped], games: usize) -> Vec<Block> {
    let row = |game: &Capped| {
        let (step, held) = game.lag.map_or_else(Default::default, |(lag, last)| {
            let step = if lag == 1 { "$a(i)$".into() } else { format!("$a(i − {})$", lag - 1) };
            (step, format!("{} to {}", last + 1 - lag, last + 1))
        });
        vec![marked(settings(rules, &game.variant.params)), marked(cap(game)), marked(step), held.into()]
    };
    let cut = if games > shown.len() { format!("; the table shows the first {}", shown.len()) } else { String::new() };
    vec![
        paragraph(format!("The computer made the same checks for each of the {} games{cut}.", grouped(games))),
        Block::Table {
            head: ["Game", "Cap", "Term added to $a(i)$", "Inequalities checked for $i$"].map(marked).into(),
            rows: shown.iter().map(row).collect(),
        },
    ]
}
