//! The table of cases.

use super::wording::Wording;
use crate::logic::formulas::Formula;
use crate::prove::certificate::{Change, Reply};
use crate::render::paper::{Block, Prose};

/// In a table with more moves than this, they are followed only by the cases that they lead to.
const DETAILED_MOVES: usize = 14;
/// A move that can lead to more cases than this does not list them.
const LISTED_CASES: usize = 4;

/// `L1`, or `L` for the only one.
pub fn label(letter: char, place: usize, count: usize) -> String {
    if count == 1 { letter.into() } else { format!("{letter}{}", place + 1) }
}

pub fn table(wording: Wording<'_>) -> Block {
    let (law, mut rows) = (&wording.certificate.law, Vec::new());
    let is_detailed =
        law.losses.iter().map(|loss| loss.replies.len()).sum::<usize>() + law.wins.len() <= DETAILED_MOVES;
    let condition = |condition: &Formula| match condition.as_constant() {
        Some(_) => Prose::from("any other position"),
        None => Prose::default().math(wording.formula(condition)),
    };
    for (place, loss) in law.losses.iter().enumerate() {
        let moves = loss.replies.iter().map(|reply| leads(wording, reply, is_detailed));
        let moves = moves.reduce(|all, next| all.words("; ").then(next)).unwrap_or("there is no move".into());
        let when = if loss.condition == Formula::TRUE { "any position".into() } else { condition(&loss.condition) };
        rows.push(vec![label('L', place, law.losses.len()).into(), when, "loses".into(), moves]);
    }
    for (place, (row, reply)) in law.wins.iter().zip(&wording.certificate.answers).enumerate() {
        let cells = [
            label('W', place, law.wins.len()).into(),
            condition(&row.condition),
            "wins".into(),
            leads(wording, reply, is_detailed),
        ];
        rows.push(cells.into());
    }
    Block::Table {
        head: ["Case", "Position", "Mover", "Every move from a loss; the move that wins"].map(Prose::from).into(),
        rows,
    }
}

/// `take(1) makes n mod 4 = 3 (W3)`, or `take(1) to W3`.
fn leads(wording: Wording<'_>, reply: &Reply, is_detailed: bool) -> Prose {
    let (own, law) = (&wording.certificate.game.moves[reply.kind], &wording.certificate.law);
    let mut places: Vec<String> = Vec::new();
    for (letter, reached, count) in [('W', &reply.wins, law.wins.len()), ('L', &reply.losses, law.losses.len())] {
        match reached.len() {
            0..=LISTED_CASES => places.extend(reached.iter().map(|place| label(letter, *place, count))),
            _ => places.push(format!("some {letter}")),
        }
    }
    places.extend(reply.ends.then(|| "the end".into()));
    let (text, places) = (Prose::default().math(wording.written(own, reply.args.as_deref())), places.join(" or "));
    let changes = reply.changes.iter().filter(|_| is_detailed).filter_map(|(term, change)| {
        let term = wording.sum(term);
        match change {
            Change::Stays => None,
            Change::Becomes(value) => Some(
                Prose::from("makes ").math(term).words(" equal ").math(wording.about(Some(own), |it| it.sum(value))),
            ),
            Change::Differs => Some(Prose::from("changes ").math(term)),
        }
    });
    let kept = reply
        .changes
        .iter()
        .filter(|(_, change)| *change == Change::Stays)
        .map(|(term, _)| Prose::from("keeps ").math(wording.sum(term)));
    let changes: Vec<Prose> = changes.collect();
    let is_told = !changes.is_empty();
    match changes
        .into_iter()
        .chain(kept.filter(|_| is_told && reply.changes.len() == 2))
        .reduce(|all, next| all.words(" and ").then(next))
    {
        Some(changes) => text.words(" ").then(changes).words(format!(", so it leads to {places}")),
        None => text.words(format!(" to {places}")),
    }
}
