//! The report of `explain`.

use serde_json::{Value as Json, json};

use super::solution::{heading, played_data, step};
use super::words::{aligned, counted, grouped, player};
use super::{Ink, Style};
use crate::interp::{Outcome, Overrides};
use crate::lang::rules::Rules;
use crate::query::teach::explain::{Explanation, MAX_STEPS, NimSum, Step, Then};
use crate::query::teach::guide::Evaluation;
use crate::query::{Program, winner};

/// The most heaps in a table.
const MAX_HEAPS: usize = 40;

pub fn data(rules: &Rules, explanation: &Explanation) -> Json {
    let name = |verdict: Evaluation, turn: u8| winner(rules, verdict.outcome, turn).map(|it| player(rules, Some(it)));
    let step = |step: &Step| {
        let mut data = played_data(rules, &step.played);
        data["player"] = player(rules, Some(step.mover)).into();
        data["ply"] = step.ply.into();
        data["reply"] = step.is_reply.into();
        data["outcome"] = step.verdict.outcome.name().into();
        data["then"] = format!("{:?}", step.then).to_lowercase().into();
        data["more_replies"] = step.has_more.into();
        if rules.for_points {
            (data["score"], data["margin"]) = (step.played.score.into(), step.verdict.margin.into());
        }
        data
    };
    let mut data = json!({
        "outcome": explanation.verdict.outcome.name(),
        "winner": name(explanation.verdict, explanation.start.turn),
        "steps": Json::from_iter(explanation.steps.iter().map(step)),
    });
    if let Some(margin) = explanation.verdict.margin {
        data["margin"] = margin.into();
    }
    if let Some(sum) = explanation.sums.first() {
        data["heaps"] = sum.0.iter().map(|(heap, value)| json!({"heap": heap, "grundy": value})).collect();
        data["nim_sum"] = sum.total().into();
    }
    data
}

pub fn text(program: &Program, given: &Overrides, explanation: &Explanation, style: Style) -> String {
    let (rules, Explanation { start, verdict, steps, .. }) = (program.rules(), explanation);
    let mut result = prospect(rules, *verdict, start.turn);
    if rules.is_puzzle() || verdict.outcome == Outcome::Draw {
        result[..1].make_ascii_uppercase();
    }
    let mut out =
        heading(program, given, &start.position, start.turn) + &style.paint(Ink::Bold, &format!("{result}.")) + "\n";
    out += &nim_sums(rules, explanation);
    if steps.is_empty() {
        return out + "The rules end the game here.\n";
    }
    out += &format!("\n{}\n{}", plan(rules, explanation), aligned(&lines(rules, explanation)));
    if explanation.is_cut {
        out += &format!(
            "The argument is cut short after {}; explain a later position.\n",
            counted(MAX_STEPS as u64, "move")
        );
    } else if steps.iter().any(|step| step.then == Then::Stops) {
        out += "\nEach line ends in a solved position; a greater --depth argues further.\n";
    }
    out
}

/// What best play gives from a position.
fn prospect(rules: &Rules, verdict: Evaluation, turn: u8) -> String {
    let victor = player(rules, winner(rules, verdict.outcome, turn));
    match (verdict.outcome, verdict.margin) {
        (_, Some(total)) if rules.is_puzzle() => format!("the best total is {}", grouped(total)),
        (_, Some(0)) => "the points come out level".into(),
        (_, Some(margin)) => format!("{victor} wins by {}", counted(margin.unsigned_abs(), "point")),
        (Outcome::Win, _) if rules.is_puzzle() => "it can be solved".into(),
        _ if rules.is_puzzle() => "it cannot be solved".into(),
        (Outcome::Draw, _) => "it is a draw".into(),
        _ => format!("{victor} wins"),
    }
}

fn plan(rules: &Rules, explanation: &Explanation) -> String {
    let (hero, other) = (player(rules, Some(explanation.hero)), player(rules, Some(1 - explanation.hero)));
    let opens = explanation.steps.first().is_some_and(|step| !step.is_reply);
    match rules.is_puzzle() {
        true if opens => "Like this:".into(),
        true => "No move helps:".into(),
        _ if explanation.verdict.outcome == Outcome::Draw => {
            format!("No move wins for {hero}, who holds the draw like this:")
        }
        _ if opens => format!("{hero} moves, and then has an answer to whatever {other} does:"),
        _ => format!("{hero} has an answer to whatever {other} does:"),
    }
}

fn lines(rules: &Rules, explanation: &Explanation) -> Vec<Vec<String>> {
    let steps = &explanation.steps;
    // The steps on the way to the one at hand.
    let mut path: Vec<&Step> = Vec::new();
    let indent = |path: &[&Step]| "    ".repeat(path.iter().filter(|step| step.is_reply).count().min(20));
    let mut lines = Vec::new();
    for (index, at) in steps.iter().enumerate() {
        let (name, mut cells) = (player(rules, Some(at.mover)), step(rules, &at.played));
        let verb = if path.last().is_some_and(|before| before.is_reply) { "answers" } else { "plays" };
        cells[0] = match at.is_reply {
            true => format!("{}if {name} plays {}", indent(&path), cells[0]),
            false => format!("{}{name} {verb} {}", indent(&path), cells[0]),
        };
        cells.push(then(rules, at));
        lines.push(cells);
        path.push(at);
        while path.len() > steps.get(index + 1).map_or(0, |next| next.ply) {
            if path.pop().is_some_and(|done| done.has_more) {
                lines.push(vec![format!("{}… and more; see --replies", indent(&path))]);
            }
        }
    }
    lines
}

fn then(rules: &Rules, step: &Step) -> String {
    let (turn, Evaluation { outcome, margin }) = (player(rules, Some(step.to.turn)), step.verdict);
    match (step.then, margin) {
        (Then::Steps, _) => String::new(),
        (Then::Above, _) => "as above".into(),
        (Then::Repeats, _) => "this position has come before".into(),
        (Then::Over, Some(_)) => "the end".into(),
        (Then::Over, _) if rules.is_puzzle() => if outcome == Outcome::Win { "solved" } else { "a dead end" }.into(),
        (Then::Over, _) => format!("the end: {}", prospect(rules, step.verdict, step.to.turn)),
        (Then::Stops, Some(margin)) => format!("{margin:+} for {turn} from here on"),
        (Then::Stops, _) if outcome == Outcome::Lose && !rules.is_puzzle() => format!("lost for {turn}"),
        (Then::Stops, _) => prospect(rules, step.verdict, step.to.turn),
    }
}

fn nim_sums(rules: &Rules, explanation: &Explanation) -> String {
    let Some(sum) = explanation.sums.first().filter(|sum| !sum.0.is_empty()) else { return String::new() };
    let values = explanation.sums.iter().flat_map(|sum| &sum.0);
    let bits = values.map(|(_, value)| 64 - value.leading_zeros() as usize).max().unwrap_or(0).max(1);
    let mut out = "\nEach heap is a game of its own. Write their Grundy values in binary, and add without carrying:\n"
        .to_string();
    out += &table(sum, bits);
    match (explanation.sums.get(1), explanation.steps.first()) {
        (Some(after), Some(first)) => {
            out += &format!("The nim-sum is not 0, and {} makes it 0:\n", first.played.chosen.describe(rules));
            out += &table(after, bits);
            out + "Every move changes the value of one heap, so no move keeps a nim-sum of 0.\n"
        }
        _ => {
            out + "The nim-sum is 0. Every move changes the value of one heap, and so the sum; the answer makes it 0 again.\n"
        }
    }
}

fn table(sum: &NimSum, bits: usize) -> String {
    let row = |name: String, value: i64| {
        let digits: Vec<String> = format!("{value:0bits$b}").chars().map(String::from).collect();
        [name, value.to_string(), digits.join(" ")]
    };
    let mut rows = vec![["heap", "value", "binary"].map(String::from)];
    rows.extend(sum.0.iter().take(MAX_HEAPS).map(|(heap, value)| row(heap.to_string(), *value)));
    if let Some(rest) = sum.0.get(MAX_HEAPS..).filter(|rest| !rest.is_empty()) {
        rows.push(row(format!("{} more", grouped(rest.len())), NimSum(rest.to_vec()).total()));
    }
    rows.push(row("nim-sum".into(), sum.total()));
    let [first, second] = [0, 1].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    rows.iter().map(|[heap, value, binary]| format!("  {heap:>first$}  {value:>second$}  {binary}\n")).collect()
}
