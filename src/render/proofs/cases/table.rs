//! The tables of cases.

use super::wording::Wording;
use crate::base::words::listed;
use crate::logic::formulas::Formula;
use crate::prove::certificate::{Change, Loss, Reply, Role};
use crate::render::paper::{Block, Prose};
use crate::render::proofs::wording::{joined, marked, series};

/// In a table with more moves than this, they are followed only by the cases that they lead to.
const DETAILED_MOVES: usize = 14;
/// The most moves that get a column each.
const COLUMNS: usize = 8;
/// A move that can lead to more cases than this does not list them.
const LISTED_CASES: usize = 4;

/// `L1`, or `L` for the only one.
pub fn label(letter: char, place: usize, count: usize) -> String {
    if count == 1 { letter.into() } else { format!("{letter}{}", place + 1) }
}

fn is_detailed(wording: Wording<'_>) -> bool {
    let law = &wording.certificate.law;
    law.losses.iter().map(|loss| loss.replies.len()).sum::<usize>() + law.wins.len() <= DETAILED_MOVES
}

fn when(wording: Wording<'_>, condition: &Formula, otherwise: &str) -> Prose {
    condition.as_constant().map_or_else(|| Prose::default().math(wording.formula(condition)), |_| otherwise.into())
}

fn written(wording: Wording<'_>, reply: &Reply) -> Prose {
    Prose::default().math(wording.written(&wording.certificate.game.moves[reply.kind], reply.args.as_deref()))
}

/// A table of the losses with a column for each move, if those are few, and else with one for them all.
fn by_moves(
    wording: Wording<'_>,
    (head, all): ([&str; 2], &str),
    lead: &dyn Fn(usize, &Loss) -> [Prose; 2],
    cell: &dyn Fn(&Reply) -> Option<String>,
) -> Block {
    let losses = &wording.certificate.law.losses;
    let mut moves: Vec<&Reply> =
        losses.iter().flat_map(|loss| &loss.replies).filter(|reply| cell(reply).is_some()).collect();
    moves.sort_by_key(|reply| (reply.kind, &reply.args));
    moves.dedup_by_key(|reply| (reply.kind, &reply.args));
    let has_columns = moves.len() <= COLUMNS;
    let row = |(place, loss): (usize, &Loss)| {
        let of = |column: &&Reply| {
            loss.replies.iter().find(|reply| (reply.kind, &reply.args) == (column.kind, &column.args))
        };
        let told = loss
            .replies
            .iter()
            .filter_map(|reply| Some(written(wording, reply).words(format!(" to {}", cell(reply)?))));
        let cells = match has_columns {
            true => moves.iter().map(|column| of(column).and_then(cell).unwrap_or("–".into()).into()).collect(),
            false => vec![told.reduce(|all, next| all.words("; ").then(next)).unwrap_or("there is no move".into())],
        };
        [lead(place, loss).into(), cells].concat()
    };
    let columns =
        if has_columns { moves.iter().map(|reply| written(wording, reply)).collect() } else { vec![all.into()] };
    Block::Table {
        head: [head.map(Prose::from).into(), columns].concat(),
        rows: losses.iter().enumerate().map(row).collect(),
    }
}

/// The losing cases and the winning ones, with a sentence on how to read them.
pub fn tables(wording: Wording<'_>) -> (&'static str, Vec<Block>) {
    let (law, answers) = (&wording.certificate.law, &wording.certificate.answers);
    let loss = |place: usize, loss: &Loss| {
        [label('L', place, law.losses.len()).into(), when(wording, &loss.condition, "any position")]
    };
    let wins = law.wins.iter().zip(answers).enumerate().map(|(place, (row, reply))| {
        ([label('W', place, law.wins.len()).into(), when(wording, &row.condition, "any other position")], reply)
    });
    if is_detailed(wording) {
        let losses = law.losses.iter().enumerate().map(|(place, own)| {
            let moves =
                own.replies.iter().map(|reply| leads(wording, reply)).reduce(|all, next| all.words("; ").then(next));
            [loss(place, own).into(), vec![moves.unwrap_or("there is no move".into())]].concat()
        });
        let rows =
            losses.chain(wins.map(|(lead, reply)| [lead.into(), vec![leads(wording, reply)]].concat())).collect();
        let head = ["Case", "Position", "Every move from L; the move to make from W"].map(Prose::from).into();
        return ("The last column shows both.", vec![Block::Table { head, rows }]);
    }
    let losses =
        by_moves(wording, (["Case", "Position"], "Every move"), &loss, &|reply| Some(places(wording, reply, ", ")));
    // Each alternative of a long condition has a line of its own.
    let wins = wins.zip(&law.wins).flat_map(|(([label, whole], reply), row)| {
        let mut parts = row.condition.parts(false).iter().map(|part| when(wording, part, ""));
        let is_long = row.condition.parts(false).iter().any(|part| part.parts(true).len() > 1);
        let first = if is_long { parts.next().unwrap_or_default() } else { whole };
        let others = parts
            .filter(move |_| is_long)
            .map(|part| vec!["".into(), Prose::from("or ").then(part), "".into(), "".into()]);
        std::iter::once(vec![label, first, written(wording, reply), places(wording, reply, ", ").into()]).chain(others)
    });
    let wins = Block::Table {
        head: ["Case", "Position", "Move to make", "It leads to"].map(Prose::from).into(),
        rows: wins.collect(),
    };
    (
        "The first table shows where each legal move can lead (– if it is not legal), and the second the move to make.",
        vec![losses, wins],
    )
}

/// The Grundy value of each case and of the positions one move on, if each case has one value.
pub fn values(wording: Wording<'_>) -> Option<Block> {
    let (game, losses) = (&wording.certificate.game, &wording.certificate.law.losses);
    let nim = game.layout.var(Role::Nim).filter(|_| losses.iter().all(|loss| loss.value.is_some()))?;
    let lead = |_: usize, loss: &Loss| {
        let value = loss.value.unwrap_or_default();
        [
            when(wording, &loss.condition.given(nim, &[value.into()]), "any position"),
            Prose::default().strong(value.to_string()),
        ]
    };
    let cell = |reply: &Reply| game.moves[reply.kind].rule.map(|_| series(&reply.values));
    Some(by_moves(wording, (["Position", "Value"], "The values one move on"), &lead, &cell))
}

/// The cases that a move can lead to.
fn places(wording: Wording<'_>, reply: &Reply, joint: &str) -> String {
    let (law, mut places) = (&wording.certificate.law, Vec::new());
    for (letter, reached, count) in [('W', &reply.wins, law.wins.len()), ('L', &reply.losses, law.losses.len())] {
        match reached.len() {
            0..=LISTED_CASES => places.extend(reached.iter().map(|place| label(letter, *place, count))),
            _ => places.push(format!("some {letter}")),
        }
    }
    places.extend(reply.ends.then(|| "the end".into()));
    if joint == "or" { listed(&places, joint) } else { places.join(joint) }
}

/// `take(1) turns n mod 4 into 3, so it leads to W3`
fn leads(wording: Wording<'_>, reply: &Reply) -> Prose {
    let (own, mut changes) = (&wording.certificate.game.moves[reply.kind], reply.changes.iter().collect::<Vec<_>>());
    changes.sort_by_key(|(_, change)| *change == Change::Stays);
    changes.retain(|(_, change)| *change != Change::Stays || reply.changes.len() == 2);
    let told = changes.iter().map(|(term, change)| match change {
        Change::Stays => marked(format!("keeps ${}$", wording.sum(term))),
        Change::Differs(cause) => {
            let cause = cause
                .as_ref()
                .map(|cause| wording.about(Some(own), |names| cause.each_ref().map(|sum| names.sum(sum))));
            let cause =
                cause.map_or(String::new(), |[step, modulus]| format!(" (as ${step}$ is no multiple of ${modulus}$)"));
            marked(format!("changes ${}${cause}", wording.sum(term)))
        }
        Change::Becomes(value) => marked(format!(
            "turns ${}$ into ${}$",
            wording.sum(term),
            wording.about(Some(own), |names| names.sum(value))
        )),
    });
    let text = written(wording, reply).words(" ");
    let text = if changes.is_empty() { text } else { text.then(joined(told.collect(), "and")).words(", so it ") };
    text.words(format!("leads to {}", places(wording, reply, "or")))
}
