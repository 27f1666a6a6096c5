//! A certificate, as a proof in words and tables.

mod data;
mod table;
pub mod wording;

pub use data::data;

use super::wording::{Aim, marked, paragraph, proof, step};
use crate::base::words::listed;
use crate::lang::rules::Rules;
use crate::logic::formulas::{Formula, Sum};
use crate::prove::certificate::{Certificate, Role};
use crate::render::paper::Block;
use wording::Wording;

/// A formula with more atoms than this is left to the table.
const SHORT: usize = 12;
/// So many winning cases are spelled out as the strategy.
const SPELLED_CASES: usize = 4;

/// From the first word of the proof to its closing mark, and then the strategy in words.
pub fn argument(rules: &Rules, certificate: &Certificate, aim: Aim) -> Vec<Block> {
    let (wording, nim) = (Wording::new(rules, certificate), certificate.game.layout.var(Role::Nim));
    if let Some(table) = table::values(wording).filter(|_| certificate.law.is_whole) {
        let check = "In each row of the table, no move leads to the row's own value, and from each of its positions some move leads \
            to each smaller value. The other columns give the values that the legal moves can lead to. Every move makes \
            the position smaller, so working up from the smallest positions, the table has the right value for them all.";
        let opening = paragraph(format!("{}{}", aim.grundy_value(), positions(wording, false)));
        let close = format!("Every position fits a row. Looking up those that {0} asks about gives {0}.", aim.name());
        return proof(
            "Proof.",
            vec![
                opening,
                step("Play ends.", ending(wording, false)),
                step("The values.", check),
                table,
                paragraph(close),
            ],
        );
    }
    let sum = nim.map_or(String::new(), |var| {
        format!(
            "By the theorem of Sprague and Grundy, a position has the Grundy value ${0}$ exactly when it is lost with a heap of \
             ${0}$ counters beside it, from which a player may take any number instead of moving. We write that move as \
             $nim(taken)$, and solve this larger game. ",
            certificate.game.layout.numbers[var].name
        )
    });
    let (reading, tables) = table::tables(wording.lettered());
    let letter = |(atom, letter)| format!("${letter}$ for ${}$", wording.sum(&Sum::from(atom)));
    let letters: Vec<String> = wording.lettered().letters().into_iter().map(letter).collect();
    let letters = if letters.is_empty() { String::new() } else { format!("Write {}. ", listed(&letters, "and")) };
    let mut blocks = vec![paragraph(sum + &positions(wording, true)), step("Play ends.", ending(wording, true))];
    blocks.push(step("The cases.", format!("{letters}{} {reading}", plan(certificate))));
    blocks.extend(tables.into_iter().filter(|table| !matches!(table, Block::Table { rows, .. } if rows.is_empty())));
    blocks.push(step("Conclusion.", conclusion(wording, aim)));
    let mut blocks = proof("Proof.", blocks);
    if nim.is_none() && !certificate.law.wins.is_empty() {
        blocks.push(Block::Statement("Strategy", marked(strategy(wording.lettered()))));
    }
    blocks
}

/// What a position is made of.
fn positions(wording: Wording<'_>, has_nim: bool) -> String {
    let (game, layout) = (&wording.certificate.game, &wording.certificate.game.layout);
    let is_shown = |role: Role| has_nim || role != Role::Nim;
    let parts =
        layout.numbers.iter().filter(|number| number.role != Role::Param && is_shown(number.role)).map(|number| {
            let meaning = match number.role {
                Role::Turn => " (the player to move)".into(),
                Role::Again => " (whether the player to move also moved last)".into(),
                Role::Opening => " (whether no move has been made)".into(),
                Role::Prev(_) => {
                    format!(" (which we take as ${}$ where there is none)", wording.sum(&layout.none.into()))
                }
                _ => String::new(),
            };
            format!("${}${meaning}", number.name)
        });
    let mut text = format!("A position is given by {}.", listed(&parts.collect::<Vec<String>>(), "and"));
    if layout.numbers.iter().any(|number| matches!(number.role, Role::Heap { of: 2.., .. })) {
        text += " We number the heaps in any order, and let them keep their numbers; one that is gone counts as 0.";
    }
    let fixed: Vec<String> = layout.fixed.iter().map(|(name, value)| super::wording::equation(name, value)).collect();
    if !fixed.is_empty() {
        text += &format!(" Here {}.", listed(&fixed, "and"));
    }
    // That a truth value or a player is 0 or 1 goes without saying.
    let is_told = |part: &&Formula| {
        let roles: Vec<Role> = part.vars().into_iter().map(|var| layout.numbers[var].role).collect();
        let is_flag = matches!(roles[..], [role] if role.is_truth() || role == Role::Turn);
        !is_flag && roles.into_iter().all(is_shown)
    };
    let (mut always, mut implied) = (Vec::new(), Vec::<(Formula, Formula)>::new());
    for part in game.valid.parts(true).iter().filter(is_told) {
        let [unless, then] = part.parts(false) else {
            always.push(part.clone());
            continue;
        };
        match implied.iter_mut().find(|(premise, _)| *premise == unless.negated()) {
            Some((_, all)) => *all = all.and(then),
            None => implied.push((unless.negated(), then.clone())),
        }
    }
    if !always.is_empty() {
        text += &format!(" At the start and after every move, ${}$.", wording.formula(&Formula::all(always)));
    }
    let implied = implied
        .iter()
        .map(|(premise, all)| format!(" If ${}$, then ${}$.", wording.formula(premise), wording.formula(all)));
    text + &implied.collect::<String>()
}

fn ending(wording: Wording<'_>, has_nim: bool) -> String {
    let Certificate { over, won, measures, game, .. } = wording.certificate;
    let nim = game.layout.var(Role::Nim).filter(|_| !has_nim);
    let said = |sum: &Sum| wording.sum(&nim.map_or(sum.clone(), |nim| sum.given(nim, &[0.into()])));
    let falls = match &measures.iter().map(said).collect::<Vec<String>>()[..] {
        [first, second] => format!(
            "Every move lowers ${first}$, or keeps it and lowers ${second}$. Neither is lowered once it is below 0"
        ),
        measure => format!("Every move lowers ${}$, and there is no move where that is below 0", measure.concat()),
    };
    let ends = match won.as_constant() {
        _ if !has_nim => String::new(),
        _ if *over == Formula::FALSE => " Whoever cannot move loses.".into(),
        has_won => {
            let result = match has_won {
                Some(has_won) => (if has_won { "won" } else { "lost" }).into(),
                None => format!("won if ${}$, and otherwise lost", wording.formula(won)),
            };
            let stuck = if wording.certificate.can_be_stuck { " Elsewhere, whoever cannot move loses." } else { "" };
            format!(" The game is over when ${}$. The player to move has then {result}.{stuck}", wording.formula(over))
        }
    };
    let stops = match &game.stops {
        stops if *stops == Formula::FALSE => String::new(),
        stops => format!(" The game itself is over, and has no move, when ${}$.", wording.formula(stops)),
    };
    format!("{falls}. So no game goes on for ever.{stops}{ends}")
}

/// What the table shows.
fn plan(certificate: &Certificate) -> String {
    let Certificate { law, over, game, .. } = certificate;
    let (which, ends) = match *over == Formula::FALSE {
        true => ("position", ["", ""]),
        false => ("position in which the game is not over", [", or loses at once", ", or that wins at once"]),
    };
    let rows = match law.is_whole {
        true => format!("Every {which} fits a row below, and belongs to the first that it fits."),
        false => {
            format!("A {which} belongs to the first row below that it fits. Some fit none, but we will not meet those.")
        }
    };
    let (lost, won) = if game.again == Formula::TRUE { ("an L", "a W") } else { ("a W", "an L") };
    let again = if game.again.as_constant().is_none() {
        " But a move after which its player goes again keeps the letter."
    } else {
        ""
    };
    format!(
        "{rows} We show that the player to move loses in the L cases and wins in the W cases. Every move from an L case leads \
         to {lost} case{}. Each W case has a move that leads to {won} case{}.{again}",
        ends[0], ends[1]
    )
}

fn conclusion(wording: Wording<'_>, aim: Aim) -> String {
    let (Certificate { statement, game, starts, law, .. }, aim) = (wording.certificate, aim.name());
    let mut text = String::from(match game.again.as_constant() {
        Some(true) => {
            "From a W case the player can keep to W cases, and from an L case can never reach one. As play ends, just the W cases can be solved."
        }
        _ => {
            "A player in a W case always has a move, and can see to it that the opponent only ever moves from L cases. \
             As play ends, that player wins. From an L case, the opponent wins in the same way."
        }
    });
    for (place, (position, lost)) in statement.positions.iter().zip(starts).enumerate() {
        let values = position.iter().enumerate().filter_map(|(var, sum)| {
            let (name, value) = (&game.layout.numbers[var].name, wording.of_claim(|names| names.sum(sum)));
            (*name != value).then(|| match sum.size() {
                0 if game.layout.numbers[var].role.is_truth() => format!("${name} = {}$", sum.constant == 1),
                0 => format!("${}$", wording.formula(&Formula::is(var, sum.constant))),
                _ if sum
                    .vars()
                    .iter()
                    .any(|var| game.layout.numbers.iter().any(|it| statement.binders.get(*var) == Some(&it.name))) =>
                {
                    format!("${value}$ in place of ${name}$")
                }
                _ => format!("${name} = {value}$"),
            })
        });
        let which = match (&values.collect::<Vec<String>>()[..], place) {
            ([], 0) => format!("So the position in {aim}"),
            ([], _) => "Its other position".into(),
            (values, 0) => format!("Now {aim} is about the position with {}. That", listed(values, "and")),
            (values, _) => format!("It is also about the one with {}. That", listed(values, "and")),
        };
        let said = match (lost.as_constant(), law.is_whole) {
            (Some(true), _) => "is always lost".into(),
            (Some(false), true) => "is never lost".into(),
            (None, true) if lost.size() <= 2 * SHORT => {
                format!("is lost exactly when ${}$", wording.of_claim(|it| it.formula(lost)))
            }
            (None, false) if lost.size() <= 2 * SHORT => {
                format!("is lost when ${}$, and won in the W cases", wording.of_claim(|it| it.formula(lost)))
            }
            _ => "can be looked up in the table".into(),
        };
        text += &format!(" {which} {said}.");
    }
    format!("{text} This gives {aim}.")
}

fn strategy(wording: Wording<'_>) -> String {
    let Certificate { law, game, .. } = wording.certificate;
    let aim = match law.lost.size() <= SHORT && law.lost.as_constant().is_none() && game.again == Formula::FALSE {
        true => format!("Always leave your opponent a position in which ${}$. ", wording.formula(&law.lost)),
        false => String::new(),
    };
    if law.wins.len() > SPELLED_CASES || law.wins.iter().any(|row| row.condition.size() > SHORT / 2) {
        return format!("{aim}On each turn, find the first row above that fits. If it is a W case, make its move.");
    }
    let rows = law.wins.iter().enumerate().map(|(place, row)| {
        let play = format!("play ${}$", wording.written(&game.moves[row.kind], Some(&row.args)));
        match row.condition.as_constant() {
            Some(_) if place == 0 => play,
            Some(_) => format!("otherwise {play}"),
            None => format!("if ${}$, {play}", wording.formula(&row.condition)),
        }
    });
    format!("{aim}In a W case: {}.", rows.collect::<Vec<String>>().join("; "))
}
