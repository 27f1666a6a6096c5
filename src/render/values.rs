//! The reports of `value` and `sum`.

use std::cmp::Ordering;

use serde_json::{Value as Json, json};

use super::words::{aligned, grouped, printable};
use crate::cgt::{LEFT, MAX_TEXT, RIGHT};
use crate::query::Program;
use crate::query::sums::{Described, Summed, WinningMove};

const SIDES: [&str; 2] = ["Left", "Right"];
/// Text lists no more winning moves of one player.
const MAX_MOVES: usize = 20;
/// Text shows no more characters of a value.
const MAX_SHOWN: usize = 2000;

/// How a report names one game of a sum.
pub struct PartName {
    pub name: String,
    pub negated: bool,
}

fn class(sign: Option<Ordering>) -> &'static str {
    sign.map_or("N", |sign| ["R", "P", "L"][(sign as i8 + 1) as usize])
}

fn relation(sign: Option<Ordering>) -> (&'static str, &'static str) {
    match sign {
        Some(Ordering::Less) => ("<", "less than"),
        Some(Ordering::Equal) => ("=", "equal to"),
        Some(Ordering::Greater) => (">", "greater than"),
        None => ("||", "confused with"),
    }
}

pub fn shown(text: &Option<String>) -> String {
    match text {
        Some(text) if text.len() > MAX_SHOWN => {
            let start: String = text.chars().take(MAX_SHOWN).collect();
            format!("{start}… ({} characters; --format json has them all)", grouped(text.len()))
        }
        _ => text.clone().unwrap_or_else(|| format!("(more than {} characters)", grouped(MAX_TEXT))),
    }
}

pub fn data(value: &Described) -> Json {
    json!({
        "value": value.text,
        "class": class(value.sign),
        "mean": value.thermograph.mean.to_string(),
        "temperature": value.thermograph.temperature.to_string(),
        "left_stop": value.stops[LEFT].to_string(),
        "right_stop": value.stops[RIGHT].to_string(),
        "birthday": value.birthday,
    })
}

fn facts(value: &Described, players: [&str; 2]) -> String {
    let winner = match value.sign {
        None => "whoever starts wins".into(),
        Some(Ordering::Equal) => "whoever starts loses".into(),
        Some(sign) => format!("{} wins, whoever starts", players[usize::from(sign.is_lt())]),
    };
    let lines = [
        ("class", format!("{}: {winner}", class(value.sign))),
        ("stops", format!("left {}, right {}", value.stops[LEFT], value.stops[RIGHT])),
        ("mean", value.thermograph.mean.to_string()),
        ("temperature", value.thermograph.temperature.to_string()),
        ("birthday", value.birthday.to_string()),
    ];
    aligned(&lines.map(|(name, text)| vec![name.into(), text]))
}

pub fn text(program: &Program, value: &Described) -> String {
    let players = [LEFT, RIGHT].map(|side| program.rules().players[side].as_str());
    let mut out = format!("{}: {}\n\n{}", printable(program.title()), shown(&value.text), facts(value, players));
    if program.facts(None).not_impartial.is_some() && players != SIDES {
        out += &format!("\n{} is Left, and {} is Right.\n", players[LEFT], players[RIGHT]);
    }
    out
}

/// Where `compared`, the parts are those of a difference.
pub fn sum_data(parts: &[PartName], summed: &Summed, compared: bool) -> Json {
    let mut report = data(&summed.total);
    if compared {
        report["relation"] = relation(summed.total.sign).0.into();
    }
    let part = |(part, value): (&PartName, _)| json!({"game": part.name, "negated": part.negated, "value": value});
    report["parts"] = parts.iter().zip(&summed.parts).map(part).collect();
    let moves = |side: usize| -> Json {
        summed.winning[side].iter().map(|won| json!({"part": won.part + 1, "move": won.name, "to": won.to})).collect()
    };
    report["winning_moves"] = json!({"left": moves(LEFT), "right": moves(RIGHT)});
    report
}

pub fn sum_text(parts: &[PartName], summed: &Summed, compared: bool) -> String {
    let line = |(place, (part, value)): (usize, (&PartName, _))| {
        let name = format!("{} {}", if part.negated { '-' } else { '+' }, printable(&part.name));
        vec![(place + 1).to_string(), name, shown(value)]
    };
    let mut out = match compared {
        true => format!("The first game is {} the second.\n\nDifference", relation(summed.total.sign).1),
        false => "Sum".into(),
    };
    out += &format!(": {}\n\n{}\nParts:\n", shown(&summed.total.text), facts(&summed.total, SIDES));
    out += &aligned(&parts.iter().zip(&summed.parts).enumerate().map(line).collect::<Vec<Vec<String>>>());
    for (player, moves) in SIDES.iter().zip(&summed.winning) {
        let line = |won: &WinningMove| {
            let (part, to) = (format!("in part {}:", won.part + 1), format!("to {}", shown(&won.to)));
            vec![part, won.name.iter().chain([&to]).cloned().collect::<Vec<String>>().join(" ")]
        };
        out += &match moves.len() {
            0 => format!("\nMoving first, {player} loses.\n"),
            _ => format!("\nMoving first, {player} wins with any of:\n"),
        };
        out += &aligned(&moves.iter().take(MAX_MOVES).map(line).collect::<Vec<Vec<String>>>());
        if moves.len() > MAX_MOVES {
            out += &format!("  … {} more; --format json lists them\n", grouped(moves.len() - MAX_MOVES));
        }
    }
    out
}
