//! The report of `orbits`.

use serde_json::{Value as Json, json};

use super::data;
use super::solution::{setting, settings};
use super::words::{counted, grouped, printable, wrapped};
use crate::interp::{Overrides, Position};
use crate::lang::rules::Rules;
use crate::query::Program;
use crate::query::teach::orbits::{Cycle, Orbits};

/// The most cycles, positions of one cycle and lengths of tails that text lists.
const MAX_LISTED: usize = 20;

pub fn data(rules: &Rules, orbits: &Orbits) -> Json {
    let named = |values: &Overrides| -> Json {
        values.iter().map(|(target, value)| (rules.target_name(*target), data::value(value))).collect()
    };
    let states =
        |cycle: &Cycle| -> Json { cycle.positions.iter().map(|position| data::state(rules, position)).collect() };
    let basin = |cycle: &Cycle| json!({"starts": cycle.starts, "params": named(&cycle.params)});
    let fixed = orbits.cycles.iter().filter(|cycle| cycle.positions.len() == 1);
    json!({
        "starts": orbits.starts,
        "fixed_points": Json::from_iter(fixed.map(|cycle| data::state(rules, &cycle.positions[0]))),
        "cycles": Json::from_iter(orbits.cycles.iter().map(states)),
        "basins": Json::from_iter(orbits.cycles.iter().map(basin)),
        "stops": orbits.stops,
        "longest_tail": orbits.by_tail.len().checked_sub(1),
        "longest_tail_from": orbits.longest.as_ref().map(|(start, _)| named(start)),
        "by_tail": orbits.by_tail,
        "unknown": orbits.unknown,
    })
}

/// `n = 27`, or `the start` where nothing is swept.
pub fn start(rules: &Rules, values: &Overrides) -> String {
    let parts: Vec<String> = values.iter().map(|(target, value)| setting(rules, *target, value)).collect();
    if parts.is_empty() { "the start".into() } else { parts.join(", ") }
}

pub fn text(program: &Program, given: &Overrides, orbits: &Orbits) -> String {
    let rules = program.rules();
    let about = [settings(rules, given), vec![counted(orbits.starts, "start")]].concat();
    let mut out = format!("{}: {}\n", printable(program.title()), about.join(", "));
    for Cycle { positions, params, starts } in orbits.cycles.iter().take(MAX_LISTED) {
        let kind = if positions.len() == 1 {
            "A fixed point".into()
        } else {
            format!("A cycle of {}", grouped(positions.len()))
        };
        let game = if params.is_empty() { String::new() } else { format!(" for {}", start(rules, params)) };
        out += &format!("\n{kind}{game}, reached from {}:\n", counted(*starts, "start"));
        let round = positions.iter().chain(positions.first().filter(|_| positions.len() > 1));
        out += &chain(
            rules,
            orbits,
            &round.take(MAX_LISTED + 1).collect::<Vec<&Position>>(),
            positions.len() > MAX_LISTED,
        );
    }
    if orbits.cycles.len() > MAX_LISTED {
        out += &format!("\n… and {} more; --format json lists them.\n", grouped(orbits.cycles.len() - MAX_LISTED));
    }
    if orbits.stops > 0 {
        out += &format!("\nA position without a move is reached from {}.\n", counted(orbits.stops, "start"));
    }
    match (&orbits.longest, orbits.by_tail.len().saturating_sub(1)) {
        (Some((from, positions)), tail @ 1..) => {
            let known = if orbits.unknown > 0 { " known" } else { "" };
            out += &format!(
                "\nThe longest{known} tail has {}, from {}:\n",
                counted(tail as u64, "move"),
                start(rules, from)
            );
            out += &chain(rules, orbits, &positions.iter().collect::<Vec<&Position>>(), positions.len() <= tail);
        }
        (Some(_), _) if orbits.unknown == 0 => out += "\nNo start has a tail.\n",
        _ => {}
    }
    if orbits.starts > 1 && (2..=MAX_LISTED).contains(&orbits.by_tail.len()) {
        out += "\n  tail  starts\n";
        out.extend(
            orbits.by_tail.iter().enumerate().map(|(tail, starts)| format!("  {tail:4}  {:>6}\n", grouped(starts))),
        );
    }
    out
}

/// `n = 1 → 4 → 2` where a position is one number, and else a position to a line.
fn chain(rules: &Rules, orbits: &Orbits, positions: &[&Position], goes_on: bool) -> String {
    let mut parts: Vec<String> = positions.iter().map(|position| position.describe(rules, &orbits.facts)).collect();
    let is_short = parts.iter().all(|part| !part.contains(','));
    for part in parts.iter_mut().skip(1).filter(|_| is_short) {
        *part = part.split_once(" = ").map_or(part.clone(), |(_, value)| value.into());
    }
    parts.extend(goes_on.then(|| "…".into()));
    match is_short {
        true => wrapped(&parts.join(" → "), 100).iter().map(|line| format!("  {line}\n")).collect(),
        false => format!("    {}\n", parts.join("\n  → ")),
    }
}
