//! A counterexample, and the play that shows it.

use std::collections::BTreeMap;

use super::formula::signed;
use super::theorem::Wording;
use super::wording::{equation, marked, paragraph, series, settings};
use crate::base::words::listed;
use crate::interp::{Chosen, Outcome, Overrides, Position, Value};
use crate::lang::rules::{Expr, ExprKind, Rules, Target};
use crate::query::claims::{Defeat, Fact, Verdict};
use crate::query::proofs::Witness;
use crate::query::solution::Solved;
use crate::query::{Ending, Line, Played, winner};
use crate::render::paper::{Block, Prose};
use crate::render::words::{player, state};

const MAX_MOVES: usize = 12;

pub fn section(wording: Wording<'_>, verdict: &Verdict<'_>, witnesses: &[Witness]) -> Vec<Block> {
    let (rules, case) = (wording.rules, verdict.findings.counterexample.as_deref().unwrap_or_default());
    let values = verdict.claim.binders.iter().zip(case).map(|((name, _), value)| equation(name, value));
    let mut text = match &values.collect::<Vec<String>>()[..] {
        [] => Prose::from("It is false."),
        values => marked(format!("It is false for {}.", listed(values, "and"))),
    };
    let is_inside =
        |fact: &&Fact| verdict.claim.span.start <= fact.span.start && fact.span.end <= verdict.claim.span.end;
    let facts: Vec<Prose> =
        verdict.explanation.facts.iter().filter(is_inside).filter_map(|it| fact(wording, it)).collect();
    if !facts.is_empty() {
        text = text
            .words(if case.is_empty() { " In fact " } else { " There " })
            .then(facts.into_iter().reduce(|all, next| all.words("; ").then(next)).unwrap_or_default())
            .words(".");
    }
    let mut blocks = vec![
        Block::Paragraph(Prose::from("This claim is false. It says: ").then(wording.sentence())),
        Block::Statement("Counterexample", text),
    ];
    blocks.extend(verdict.explanation.defeat.iter().flat_map(|it| defeat(rules, it)));
    for witness in witnesses {
        blocks.extend(match witness {
            Witness::Play(asked, solved) => best_play(rules, asked, solved),
            Witness::Values { asked, start, reached } => least_missing(rules, &place(rules, asked, start), reached),
        });
    }
    blocks
}

/// What a part of the claim comes to. `None` for a binder, whose value has been given.
fn fact(wording: Wording<'_>, fact: &Fact) -> Option<Prose> {
    let mut part: Option<&Expr> = None;
    wording.speller.claim.body.expr.walk(&mut |inner| part = part.or((inner.span == fact.span).then_some(inner)));
    Some(match (part, &fact.value) {
        (Some(Expr { kind: ExprKind::Local(slot), .. }), _) if wording.speller.binder(*slot).is_some() => return None,
        (Some(part), Value::Bool(truth)) => wording.condition(part, *truth),
        (_, value) => {
            let value = if fact.is_player {
                player(wording.rules, u8::try_from(value.int()).ok()).into()
            } else {
                signed(value.brief())
            };
            Prose::default().math(wording.formula(fact.span)).words(" is ").math(value)
        }
    })
}

/// `$pile = 5$, with $m = 3$`, for `marked`.
fn place(rules: &Rules, asked: &Overrides, start: &Position) -> String {
    let others: Overrides = asked
        .iter()
        .filter(|(target, _)| !matches!(target.whole(), Target::State(_) | Target::Turn))
        .cloned()
        .collect();
    let state = Some(state(rules, start))
        .filter(|state| !state.is_empty())
        .map_or("the start".into(), |state| format!("${}$", signed(state)));
    if others.is_empty() { state } else { format!("{state} with {}", settings(rules, &others)) }
}

/// Why the position at `place` has its Grundy value.
fn least_missing(rules: &Rules, place: &str, reached: &BTreeMap<i64, (Chosen, Position)>) -> Vec<Block> {
    if reached.is_empty() {
        return vec![paragraph(format!("From {place} there is no move, so the Grundy value is 0."))];
    }
    let own = (0..).find(|value| !reached.contains_key(value)).unwrap_or(0);
    let mut blocks = vec![paragraph(format!(
        "From {place}, the moves lead to the Grundy values {} and no others. The least that is missing is {own}, so \
         that is its own value.",
        series(reached.keys())
    ))];
    let row = |(value, (chosen, to)): (&i64, &(Chosen, Position))| {
        [vec![value.to_string().into()], made(rules, chosen, to)].concat()
    };
    let rows: Vec<Vec<Prose>> = reached.range(..own).map(row).collect();
    if (1..=MAX_MOVES).contains(&rows.len()) {
        blocks.push(Block::Table { head: ["Smaller value", "A move to it", "Leaves"].map(Prose::from).into(), rows });
    }
    blocks
}

/// A move and what it leaves, as two cells.
fn made(rules: &Rules, chosen: &Chosen, to: &Position) -> Vec<Prose> {
    vec![Prose::default().code(chosen.describe(rules)), Prose::default().math(signed(state(rules, to)))]
}

fn best_play(rules: &Rules, asked: &Overrides, solved: &Solved) -> Vec<Block> {
    let (line, mover) = (&solved.story.line, player(rules, Some(solved.turn)));
    let result = match (solved.outcome, rules.is_puzzle()) {
        (Outcome::Win, true) => "the puzzle can be solved".into(),
        (_, true) => "the puzzle cannot be solved".into(),
        (Outcome::Win, _) => format!("{mover} moves first and wins"),
        (Outcome::Lose, _) => format!("{mover} is to move and loses"),
        (Outcome::Draw, _) => format!("{mover} is to move, and neither player can force a win"),
    };
    let opening = format!("From {}, {result}.", place(rules, asked, &solved.start));
    if line.moves.is_empty() {
        let over = if matches!(line.ending, Ending::Over(_)) { " The game is over at once." } else { "" };
        return vec![paragraph(opening + over)];
    }
    let ending = match (line.ending, solved.winner) {
        (Ending::Over(_), _) if rules.is_puzzle() => "That solves it.".into(),
        (Ending::Over(_), Some(_)) => format!("The game is over, and {} has won.", player(rules, solved.winner)),
        (Ending::Over(_), None) => "The game is over, and drawn.".into(),
        (other, _) => unfinished(other).into(),
    };
    played(rules, opening + " Here is one game with best play:", line, ending)
}

fn defeat(rules: &Rules, defeat: &Defeat) -> Vec<Block> {
    let strategy = &rules.strategies[defeat.strategy];
    let (name, owner) = (&strategy.name, player(rules, Some(strategy.player)));
    let ending = match (defeat.line.ending, defeat.outcome) {
        (Ending::Over(_), None) => format!("Here `{name}` allows {owner} no move."),
        (Ending::Over(turn), Some(outcome)) => format!(
            "The game is over, and {} has won.",
            winner(rules, outcome, turn).map_or("nobody", |it| player(rules, Some(it)))
        ),
        (other, _) => unfinished(other).into(),
    };
    let opening =
        format!("From {}, {owner} keeps to `{name}` and does not win:", place(rules, &Vec::new(), &defeat.start));
    played(rules, opening, &defeat.line, ending)
}

fn unfinished(ending: Ending) -> &'static str {
    if ending == Ending::Repeats {
        "This position has come before, so play can go round for ever."
    } else {
        "Play goes on from there."
    }
}

/// A long line keeps its first and last moves.
fn played(rules: &Rules, opening: String, line: &Line, ending: String) -> Vec<Block> {
    let row = |(place, (mover, played)): (usize, &(u8, Played))| {
        let first = vec![(place + 1).to_string().into(), player(rules, Some(*mover)).into()];
        [first, made(rules, &played.chosen, &played.to)].concat()
    };
    let mut rows: Vec<Vec<Prose>> = line.moves.iter().enumerate().map(row).collect();
    if rows.len() > MAX_MOVES {
        rows.splice(MAX_MOVES / 2..rows.len() - MAX_MOVES / 2 + 1, [vec!["…".into(); 4]]);
    }
    let table = (!rows.is_empty())
        .then(|| Block::Table { head: ["Move", "Player", "Plays", "Leaves"].map(Prose::from).into(), rows });
    std::iter::once(paragraph(opening)).chain(table).chain([paragraph(ending)]).collect()
}
