//! A certificate, as a proof in words and tables.

mod data;
mod table;
pub mod wording;

pub use data::data;

use crate::lang::rules::Rules;
use crate::logic::formulas::{Formula, Sum};
use crate::prove::certificate::{Certificate, Role};
use crate::render::paper::{Block, Prose};
use wording::Wording;

/// A formula with more atoms than this is left to the table.
const SHORT: usize = 12;
/// So many winning cases are spelled out as the strategy.
const SPELLED_CASES: usize = 4;

/// From the first word of the proof to its closing mark, and then the strategy in words.
pub fn argument(rules: &Rules, certificate: &Certificate) -> Vec<Block> {
    let wording = Wording::new(rules, certificate);
    let mut blocks = vec![Block::Statement("Proof", positions(wording))];
    blocks.extend([ending(wording), plan(wording)].map(Block::Paragraph));
    blocks.extend([table::table(wording), Block::Paragraph(conclusion(wording))]);
    if certificate.game.layout.var(Role::Nim).is_none() && !certificate.law.wins.is_empty() {
        blocks.push(Block::Statement("Strategy", strategy(wording)));
    }
    blocks
}

fn listed(items: impl IntoIterator<Item = Prose>) -> Prose {
    let items: Vec<Prose> = items.into_iter().collect();
    let count = items.len();
    let joint = |place: usize| {
        if place == 0 {
            ""
        } else if place + 1 == count {
            " and "
        } else {
            ", "
        }
    };
    items.into_iter().enumerate().fold(Prose::default(), |all, (place, item)| all.words(joint(place)).then(item))
}

fn math(text: impl Into<String>) -> Prose {
    Prose::default().math(text)
}

/// What a position is made of.
fn positions(wording: Wording<'_>) -> Prose {
    let (game, mut text) = (&wording.certificate.game, Prose::default());
    let layout = &game.layout;
    if let Some(nim) = layout.var(Role::Nim).map(|var| &layout.numbers[var].name) {
        text = text.words("By the theorem of Sprague and Grundy, a position has the Grundy value ").math(nim);
        text = text
            .words(" exactly when it is lost if a heap of ")
            .math(nim)
            .words(" counters lies beside it, and a player may take any number ");
        text = text
            .math("taken")
            .words(" of those instead of moving. We call that ")
            .math("nim(taken)")
            .words(", and solve this larger game. ");
    }
    let parts = layout.numbers.iter().filter(|number| number.role != Role::Param).map(|number| {
        let name = math(&number.name);
        match number.role {
            Role::Turn => name.words(" (the player to move)"),
            Role::Again => name.words(" (whether that player also moved last)"),
            Role::Opening => name.words(" (whether no move has been made)"),
            Role::Prev(argument) => {
                let argument = &wording.rules.arguments[argument].name;
                name.words(" (the ")
                    .math(argument)
                    .words(" of the previous move, or ")
                    .math(wording.sum(&layout.none.into()))
                    .words(" if there is none)")
            }
            _ => name,
        }
    });
    text = text.words("A position is given by ").then(listed(parts)).words(". ");
    if layout.numbers.iter().any(|number| matches!(number.role, Role::Heap { of: 2.., .. })) {
        text = text.words("The heaps are numbered from the smallest up, and one that is gone counts as 0. ");
    }
    let fixed: Vec<Prose> = layout.fixed.iter().map(|(name, value)| math(format!("{name} = {value}"))).collect();
    if !fixed.is_empty() {
        text = text.words("Here ").then(listed(fixed)).words(". ");
    }
    // That a truth value or a player is 0 or 1 goes without saying.
    let is_plain = |part: &&Formula| {
        let is_number = |var: &usize| {
            matches!(
                layout.numbers[*var].role,
                Role::Param | Role::State | Role::Heap { .. } | Role::Prev(_) | Role::Nim
            )
        };
        matches!(part, Formula::Any(_)) || part.vars().iter().any(is_number)
    };
    match Formula::all(game.valid.parts(true).iter().filter(is_plain).cloned()) {
        valid if valid.as_constant().is_some() => text,
        valid => text.words("At the start and after every move, ").math(wording.formula(&valid)).words("."),
    }
}

fn ending(wording: Wording<'_>) -> Prose {
    let (certificate, text) = (wording.certificate, Prose::default().strong("Play ends. "));
    let text = match &certificate.measures[..] {
        [first, second] => {
            let text = text
                .words("Every move lowers ")
                .math(wording.sum(first))
                .words(", or keeps it and lowers ")
                .math(wording.sum(second));
            text.words(". Neither can be lowered once it is below 0, so no game goes on for ever. ")
        }
        measures => {
            let measure = wording.sum(measures.first().unwrap_or(&Sum::default()));
            text.words("Every move lowers ")
                .math(measure)
                .words(", and no move is made once that is below 0. So no game goes on for ever. ")
        }
    };
    let Certificate { over, won, .. } = certificate;
    if *over == Formula::FALSE {
        return text.words(if wording.rules.is_puzzle() {
            "A player who cannot move fails."
        } else {
            "Whoever cannot move loses."
        });
    }
    let text = text.words("The game is over when ").math(wording.formula(over)).words(". The player to move has then ");
    let text = match won.as_constant() {
        Some(has_won) => text.words(if has_won { "won." } else { "lost." }),
        None => text.words("won if ").math(wording.formula(won)).words(", and otherwise lost."),
    };
    if certificate.law.losses.iter().any(|loss| loss.replies.is_empty()) {
        text.words(" Elsewhere, a player who cannot move loses.")
    } else {
        text
    }
}

/// What the table shows.
fn plan(wording: Wording<'_>) -> Prose {
    let (Certificate { law, over, game, .. }, text) = (wording.certificate, Prose::default().strong("The cases. "));
    let which = if *over == Formula::FALSE { "position" } else { "position in which the game is not over" };
    let text = match law.is_whole {
        true => {
            text.words(format!("Every {which} fits a row of the table, and belongs to the first row that it fits. "))
        }
        false => text.words(format!(
            "A {which} belongs to the first row of the table that it fits. Some fit none, but we will not meet those. "
        )),
    };
    let ends = if *over == Formula::FALSE {
        ["", ""]
    } else {
        [", or ends the game with a loss for the player who made it", ", or wins at once"]
    };
    let text = match game.again.as_constant() {
        Some(true) => text.words(format!(
            "Every move from an L case leads to an L case{}. Each W case has a move to a W case{}. ",
            ends[0], ends[1]
        )),
        _ => text.words(format!(
            "Every move from an L case leads to a W case{}. Each W case has a move to an L case{}. ",
            ends[0], ends[1]
        )),
    };
    let text = if game.again.as_constant().is_none() {
        text.words("But a move after which the same player goes again keeps the letter. ")
    } else {
        text
    };
    text.words("The last column shows both, and can be checked against the rules row by row.")
}

fn conclusion(wording: Wording<'_>) -> Prose {
    let Certificate { statement, game, starts, law, .. } = wording.certificate;
    let mut text = Prose::default().strong("Conclusion. ").words(match game.again.as_constant() {
        Some(true) => "From a W case one can stay in W cases, and from an L case one can never reach them. As play ends, just the W cases can be solved. ",
        _ => "A player in a W case can always hand the opponent an L case, and whatever the opponent does hands back a W case. \
              So that player is never stuck or beaten, and as play ends, wins. In an L case the opponent wins in the same way. ",
    });
    let is_plain = |position: &[Sum]| {
        position
            .iter()
            .zip(&game.layout.numbers)
            .all(|(sum, number)| wording.of_claim(|names| names.sum(sum)) == number.name)
    };
    for (place, (position, lost)) in statement.positions.iter().zip(starts).enumerate() {
        let values = position.iter().enumerate().filter_map(|(var, sum)| {
            let (name, value) = (&game.layout.numbers[var].name, wording.of_claim(|names| names.sum(sum)));
            let constant = (sum.size() == 0).then(|| wording.formula(&Formula::is(var, sum.constant)));
            (*name != value).then(|| constant.map_or_else(|| math(value).words(" for ").math(name), math))
        });
        text = match (is_plain(position), place) {
            (true, 0) => text.words("The theorem's position"),
            (true, _) => text.words("Its other position"),
            (false, 0) => text.words("The theorem asks about the position with ").then(listed(values)).words(". That"),
            (false, _) => text.words("It also asks about the one with ").then(listed(values)).words(". That"),
        };
        let when =
            if law.is_whole { " is lost exactly when " } else { " is in an L case, or already lost, exactly when " };
        text = match lost.as_constant() {
            Some(true) => text.words(" is always lost. "),
            Some(false) if law.is_whole => text.words(" is never lost. "),
            None if lost.size() <= 2 * SHORT => {
                text.words(when).math(wording.of_claim(|names| names.formula(lost))).words(". ")
            }
            _ => text.words(" can be looked up in the table. "),
        };
    }
    text.words("This gives the theorem. ∎")
}

fn strategy(wording: Wording<'_>) -> Prose {
    let Certificate { law, game, .. } = wording.certificate;
    let mut text = Prose::default();
    if law.lost.size() <= SHORT && law.lost.as_constant().is_none() && game.again == Formula::FALSE {
        text =
            text.words("Always leave your opponent a position in which ").math(wording.formula(&law.lost)).words(". ");
    }
    if law.wins.len() > SPELLED_CASES || law.wins.iter().any(|row| row.condition.size() > SHORT / 2) {
        return text
            .words("On each turn, find the first row of the table that fits. If it is a W case, make its move.");
    }
    for (place, row) in law.wins.iter().enumerate() {
        text = match row.condition.as_constant() {
            Some(_) => text.words(if place == 0 { "From any W case, play " } else { "Otherwise play " }),
            None => text.words("If ").math(wording.formula(&row.condition)).words(if law.is_whole {
                " in a W case, play "
            } else {
                ", play "
            }),
        };
        text = text.math(wording.written(&game.moves[row.kind], Some(&row.args))).words(". ");
    }
    text
}
