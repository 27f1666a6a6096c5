//! Works out a file's `view` in a position.

use std::ops::RangeInclusive;

use serde_json::{Value as Json, json};

use crate::base::diagnostic::Diagnostic;
use crate::base::fuel::Fuel;
use crate::base::halt::{Halt, Run};
use crate::interp::builtins::permutation_flaw;
use crate::interp::{Interpreter, Position, Value};
use crate::lang::rules::{View, ViewKind};
use crate::query::Job;

const MAX_TRACK: i64 = 300;
const MAX_SIDE: i64 = 60;
const MAX_LANES: u64 = 20;
const MAX_BOARD_SIDE: i64 = 30;
const MAX_CARDS: i64 = 52;

/// For each position: its picture, or `{"fault": why}`, or null if the file has no view. Whatever
/// the view does, it takes no more work than `allowance` and stops no other work.
pub fn pictures<'p>(
    job: &Job<'_>,
    interp: &mut Interpreter<'_>,
    positions: impl ExactSizeIterator<Item = &'p Position>,
    allowance: Fuel,
) -> Vec<Json> {
    let count = positions.len();
    let Some(view) = &job.rules.view else { return vec![Json::Null; count] };
    let mut drawn = Vec::new();
    let _ = job.within(allowance, || {
        for position in positions {
            job.budget.poll()?;
            interp.position.clone_from(position);
            let parts: Run<Vec<Value>> = view.parts.iter().map(|part| interp.evaluate(part)).collect();
            job.budget.poll()?;
            drawn.push(parts.and_then(|parts| picture(view, &parts)).unwrap_or_else(fault));
        }
        Ok(())
    });
    drawn.resize(count, json!({"fault": "it takes too long to work out"}));
    drawn
}

fn fault(mut halt: Halt) -> Json {
    let why = match halt {
        Halt::Limit(limit) => limit.to_string(),
        _ => halt.problem_mut().map(|problem| problem.message.clone()).unwrap_or_default(),
    };
    json!({"fault": why})
}

fn picture(view: &View, parts: &[Value]) -> Run<Json> {
    let words = |index: usize| view.form.parts[index].0.trim_end_matches(',');
    let number = |index: usize, range| within(words(index), parts[index].int(), range);
    let list = |index: usize, most: u64| {
        within(&format!("the number of items in {}", words(index)), length(&parts[index]), 1..=most as i64)?;
        parts[index].to_ints()
    };
    Ok(match view.form.kind {
        ViewKind::Counters => json!({"kind": "counters", "pile": parts[0].to_string()}),
        ViewKind::Track => json!({"kind": "track", "steps": number(0, 0..=MAX_TRACK)?}),
        ViewKind::Grid => json!({"kind": "grid", "x": number(0, 0..=MAX_SIDE)?, "y": number(1, 0..=MAX_SIDE)?}),
        ViewKind::Gaps => {
            json!({"kind": "gaps", "gaps": all_within("a gap", list(0, MAX_LANES)?, 0..=MAX_SIDE - 2)?})
        }
        ViewKind::Lanes => {
            let size = number(2, 1..=MAX_SIDE)?;
            let stones = |index| -> Run<Vec<i64>> {
                Ok(list(index, MAX_LANES)?.into_iter().map(|place| place.clamp(-1, size)).collect())
            };
            let (black, white) = (stones(0)?, stones(1)?);
            within("the number of white stones", white.len() as i64, black.len() as i64..=black.len() as i64)?;
            json!({"kind": "lanes", "black": black, "white": white, "size": size})
        }
        ViewKind::Board => {
            let width = number(1, 1..=MAX_BOARD_SIDE)?;
            let cells: Vec<String> = list(0, (width * MAX_BOARD_SIDE) as u64)?.iter().map(i64::to_string).collect();
            json!({"kind": "board", "cells": cells, "width": width})
        }
        ViewKind::Cards => cards(parts)?,
    })
}

fn cards(parts: &[Value]) -> Run<Json> {
    let size = within("the number of cards", parts[1].get(0).as_ref().map_or(0, length), 1..=MAX_CARDS)?;
    within("the number of piles", length(&parts[1]), 1..=size)?;
    let whole_deck = |what: &str, list: &Value| within(what, length(list), size..=size).and_then(|_| list.to_ints());
    let mut shuffles = Vec::new();
    for shuffle in parts[1].iter() {
        let shuffle = whole_deck("the length of a shuffle", &shuffle)?;
        if let Some(flaw) = permutation_flaw(&shuffle) {
            return Err(Diagnostic::error(format!("a shuffle is not a permutation: {flaw}")).into());
        }
        shuffles.push(shuffle);
    }
    let deck = parts.get(2).map(|deck| all_within("a card", whole_deck("the size of the deck", deck)?, 1..=MAX_CARDS));
    let place = within("the chosen card's place", parts[0].int(), 0..=size - 1)?;
    Ok(json!({"kind": "cards", "place": place, "shuffles": shuffles, "deck": deck.transpose()?}))
}

fn length(list: &Value) -> i64 {
    i64::try_from(list.len()).unwrap_or(i64::MAX)
}

fn within(what: &str, number: i64, range: RangeInclusive<i64>) -> Run<i64> {
    let (low, high) = (range.start(), range.end());
    let wanted = || if low == high { format!("not {low}") } else { format!("outside {low}..{high}") };
    if range.contains(&number) {
        Ok(number)
    } else {
        Err(Diagnostic::error(format!("{what} is {number}, {}", wanted())).into())
    }
}

fn all_within(what: &str, numbers: Vec<i64>, range: RangeInclusive<i64>) -> Run<Vec<i64>> {
    numbers.into_iter().map(|number| within(what, number, range.clone())).collect()
}
