//! What `play` says, and its record of the game.

use serde_json::{Value as Json, json};

use super::solution::{played_data, step};
use super::words::{aligned, grouped, player, state};
use crate::interp::Outcome;
use crate::lang::rules::Rules;
use crate::query::teach::guide::{Advice, MovePage};
use crate::query::teach::play::{Play, Prospect, Review, Slip};
use crate::query::{Played, winner};

/// The most lesser mistakes that text lists.
const MAX_SLIPS: usize = 5;

/// The position and the points, with who is to move.
pub fn position(rules: &Rules, play: &Play) -> String {
    let stage = play.stage();
    let state = Some(state(rules, &stage.position)).filter(|state| !state.is_empty());
    let mover = format!("{} to move", player(rules, Some(stage.turn)));
    state.into_iter().chain(points(rules, play)).chain([mover]).collect::<Vec<String>>().join("; ")
}

fn points(rules: &Rules, play: &Play) -> Option<String> {
    let each = rules.players.iter().zip(play.points()).map(|(name, points)| format!("{name} {points}"));
    rules.for_points.then(|| format!("points: {}", each.collect::<Vec<String>>().join(", ")))
}

pub fn menu(rules: &Rules, page: &MovePage) -> String {
    let digits = page.moves.last().map_or(1, |played| played.place.to_string().len());
    let line = |played: &Played| [vec![format!("{:digits$}.", played.place)], step(rules, played)].concat();
    let mut out = aligned(&page.moves.iter().map(line).collect::<Vec<Vec<String>>>());
    out.extend(page.has_more.then_some("  … `moves` lists more; any move may be typed.\n"));
    out.extend(page.overflows.then_some("  Moves whose numbers do not fit in 64 bits are left out.\n"));
    out
}

pub fn made(rules: &Rules, mover: u8, played: &Played) -> String {
    format!("{} plays {}\n", player(rules, Some(mover)), step(rules, played).join("  ").trim_end())
}

/// `a win`, `a loss by 2`, `a total of 7`
fn prospect(rules: &Rules, Prospect { outcome, margin }: Prospect) -> String {
    let by = margin.map_or(String::new(), |margin| format!(" by {}", grouped(margin.unsigned_abs())));
    match (outcome, margin) {
        (_, Some(total)) if rules.is_puzzle() => format!("a total of {}", grouped(total)),
        (Outcome::Win, _) if rules.is_puzzle() => "a solvable position".into(),
        _ if rules.is_puzzle() => "an unsolvable one".into(),
        (Outcome::Win, _) => format!("a win{by}"),
        (Outcome::Lose, _) => format!("a loss{by}"),
        (Outcome::Draw, _) => "a draw".into(),
    }
}

pub fn hint(rules: &Rules, play: &Play, advice: Option<&Advice>) -> String {
    let Some(Advice { verdict, plies, best: Some(best) }) = advice else {
        return "No hint: this position could not be solved within the limits; --think allows more time.\n".into();
    };
    let best = best.chosen.describe(rules);
    let length = plies.map(|plies| format!(" in {}", super::words::counted(plies.unsigned_abs(), "move")));
    let length = length.unwrap_or_default();
    match verdict.outcome {
        _ if rules.for_points => {
            format!("Hint: {best} is best, and leads to {}.\n", prospect(rules, play.prospect(*verdict)))
        }
        Outcome::Win if rules.is_puzzle() => format!("Hint: {best} leads to the goal{length}.\n"),
        _ if rules.is_puzzle() => "Hint: it cannot be solved from here.\n".into(),
        Outcome::Win => format!("Hint: {best} wins{length}.\n"),
        Outcome::Draw => format!("Hint: {best} keeps the draw; no move wins.\n"),
        Outcome::Lose if plies.is_some() => {
            format!("Hint: every move loses against best play; {best} holds out longest.\n")
        }
        Outcome::Lose => "Hint: every move loses against best play.\n".into(),
    }
}

/// `end` is the result for the player to move, if the game is over.
pub fn result(rules: &Rules, play: &Play, end: Option<Prospect>) -> String {
    let Some(end) = end else { return "The game is unfinished.".into() };
    let points = points(rules, play).map_or(String::new(), |points| format!(" ({points})"));
    match winner(rules, end.outcome, play.stage().turn) {
        _ if rules.is_puzzle() && rules.for_points => format!("The game ends with {}.", prospect(rules, end)),
        Some(_) if rules.is_puzzle() => "Solved.".into(),
        None if rules.is_puzzle() => "The puzzle ends unsolved.".into(),
        None => format!("The game is drawn{points}."),
        victor => format!("{} wins{points}.", player(rules, victor)),
    }
}

pub fn review(rules: &Rules, play: &Play, review: &Review) -> String {
    let moves: Vec<(u8, &Played)> = play.history().collect();
    let told = |slip: &Slip| {
        let (mover, made) = (player(rules, Some(slip.mover)), moves[slip.index].1.chosen.describe(rules));
        let (before, after) = (prospect(rules, slip.before), prospect(rules, slip.after));
        let better = slip.better.as_ref().map(|better| format!("; {} was right", better.chosen.describe(rules)));
        format!(
            "move {}, {mover}'s {made}, turned {before} into {after}{}.\n",
            slip.index + 1,
            better.unwrap_or_default()
        )
    };
    let decisive = review.decisive();
    let mut out = decisive.map_or(String::new(), |slip| format!("What threw the game away: {}", told(slip)));
    let others: Vec<&Slip> =
        review.mistakes.iter().filter(|slip| decisive.is_none_or(|it| it.index != slip.index)).collect();
    out.extend(others.iter().take(MAX_SLIPS).map(|slip| format!("A mistake: {}", told(slip))));
    out.extend((others.len() > MAX_SLIPS).then(|| format!("… and {} more.\n", others.len() - MAX_SLIPS)));
    match review.unjudged {
        0 if out.is_empty() && !moves.is_empty() => {
            out += "No move changed the result that best play gives from the start.\n"
        }
        0 => {}
        last => out += &format!("Up to move {last}, the positions could not be solved within the limits.\n"),
    }
    out
}

pub fn data(rules: &Rules, play: &Play, end: Option<Prospect>, review: &Review) -> Json {
    let made = |(mover, played): (u8, &Played)| {
        let mut data = played_data(rules, played);
        data["player"] = player(rules, Some(mover)).into();
        data
    };
    let slip = |slip: &Slip| {
        json!({
            "number": slip.index + 1,
            "before": slip.before.outcome.name(),
            "after": slip.after.outcome.name(),
            "better": slip.better.as_ref().map(|better| better.chosen.describe(rules)),
        })
    };
    let victor = end.and_then(|end| winner(rules, end.outcome, play.stage().turn));
    let mut data = json!({
        "moves": Json::from_iter(play.history().map(made)),
        "over": end.is_some(),
        "winner": victor.map(|victor| player(rules, Some(victor))),
        "mistakes": Json::from_iter(review.mistakes.iter().map(slip)),
        "thrown_away": review.decisive().map(|slip| slip.index + 1),
        "unjudged": review.unjudged,
    });
    if rules.for_points {
        let number = |points: i128| i64::try_from(points).map_or_else(|_| points.to_string().into(), Json::from);
        data["points"] = rules.players.iter().cloned().zip(play.points().map(number)).collect();
    }
    data
}
