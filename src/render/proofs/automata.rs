//! A proof that only automata give: what the computer checked, and how to read an automaton.

use super::wording::{Aim, paragraph, series};
use crate::base::words::{counted, grouped, listed};
use crate::prove::automata::Drawing;
use crate::prove::evidence::Induction;
use crate::query::Job;
use crate::render::paper::Block;

const BY_COMPUTER: &str =
    "This is a proof by computer: a program checked the steps below, and they are not written out here.";

/// How a drawing's position says that play is under a strategy.
const UNDER_A_STRATEGY: &str = "for the opponent of ";

pub fn argument(job: &Job<'_>, automata: &[Drawing], induction: &Induction, aim: Aim) -> Vec<Block> {
    let (grundy_value, aim) = (aim.grundy_value(), aim.name());
    let Some(first) = automata.first() else {
        return vec![paragraph(format!(
            "{BY_COMPUTER} No position has to be solved. The program turned {aim} into a finite automaton, which \
             reads the digits of its numbers and accepts just the counterexamples, and found that it accepts \
             nothing."
        ))];
    };
    let has = |set: &str| automata.iter().any(|drawing| drawing.set == set);
    let what = match (has("losses"), has("grundy")) {
        (true, false) => "which positions lose",
        (false, _) => "which Grundy value each position has",
        _ => "which positions lose, and which Grundy values they have",
    };
    let has_strategy = automata.iter().any(|drawing| drawing.position.contains(UNDER_A_STRATEGY));
    let losses = match (job.rules.is_puzzle() || has_strategy, job.program.facts(None).uses_again) {
        (true, _) => "the answer for each position is the one that follows from the answers one move on",
        (_, true) => {
            "a position is said to lose exactly when every move leads to one that is said to be won for the opponent"
        }
        _ => {
            "no move leads from a losing position to a losing one, and every other position has a move to a losing one"
        }
    };
    let source =
        if induction.is_stated { format!("worked out from {aim}") } else { "guessed from small positions".into() };
    let mut checks =
        vec!["Play always ends.".to_string(), "Where the game is over, the answer agrees with the rules.".into()];
    checks.extend(has("losses").then(|| format!("Elsewhere, {losses}.")));
    checks.extend(has("grundy").then(|| "Elsewhere, each value is the least that no move leads to.".into()));
    let mut meaning = if has("grundy") { grundy_value } else { String::new() };
    if has_strategy {
        meaning += "Under a strategy, let the opponent make every choice, also among the moves that the strategy \
         allows, and call a position losing if the opponent cannot keep the strategy from winning. ";
    }
    let part = if automata.iter().any(|drawing| drawing.within.is_some()) {
        "that it needs"
    } else {
        "of the kind asked about"
    };
    let mut blocks = vec![
        paragraph(format!(
            "{BY_COMPUTER} {meaning}A finite automaton is a machine with finitely many states, which reads numbers \
             digit by digit and then accepts or rejects them. Here {}, {source}, {} {what}. The moves can be written \
             as automata too, and a statement about automata can be decided for all numbers at once. In that way the \
             program checked, for all positions {part}:",
            if automata.len() == 1 { "one automaton".into() } else { format!("{} automata", grouped(automata.len())) },
            if automata.len() == 1 { "says" } else { "say" },
        )),
        Block::List(checks.into_iter().map(Into::into).collect()),
    ];
    let example = induction.example.as_ref().and_then(|(place, values)| Some((automata.get(*place)?, &values[..])));
    let drawing = renamed(example.map_or(first, |(drawing, _)| drawing));
    let others = if automata.len() > 1 {
        " Here is one of the automata; `whowins check FILE --automata F.dot` draws them all."
    } else {
        ""
    };
    blocks.push(paragraph(format!(
        "By induction on the number of moves that are left, those answers are right. Last, the program checked in \
         the same way that they leave {aim} no counterexample.{others}"
    )));
    if !drawing.numbers.is_empty() {
        let worked = example.and_then(|(_, values)| worked(&drawing, values)).unwrap_or_default();
        let pairs = if drawing.position.contains(" * ") {
            "A number is split here into modulus * quotient + remainder. "
        } else {
            ""
        };
        let reading = format!("{pairs}{}{worked}", system(drawing.base));
        blocks.extend([Block::Automaton(drawing), paragraph(reading)]);
    }
    blocks
}

pub fn matching(solved: usize, aim: Aim) -> Vec<Block> {
    let rest = match solved {
        0 => String::new(),
        _ => format!(" That fails only for {}, and it solved those directly.", counted(solved as u64, "small pair")),
    };
    vec![paragraph(format!(
        "{BY_COMPUTER} Call two positions a pair if {} compares them. Using finite automata, which read the digits \
         of the numbers, the program checked for all sizes at once that play ends, and that in each pair every move \
         from one position is matched by a move from the other, so that the two results are equal or form a pair \
         again.{rest} By induction on the number of moves that are left, the two positions of a pair have the same \
         answer.",
        aim.name(),
    ))]
}

pub fn any_answer(aim: Aim) -> Vec<Block> {
    vec![paragraph(format!(
        "{BY_COMPUTER} Using finite automata, which read the digits of the numbers, the program checked that play \
         always ends, and that {} then holds whatever the answers are.",
        aim.name()
    ))]
}

/// With the file's name for each number that is a whole param or state variable.
fn renamed(drawing: &Drawing) -> Drawing {
    let mut drawing = drawing.clone();
    let parts: Vec<String> = drawing.position.split(", ").map(String::from).collect();
    let mut kept = Vec::new();
    for part in &parts {
        let is_used_once = |number: &str| {
            drawing.position.split(|c: char| !c.is_alphanumeric()).filter(|word| *word == number).count() == 1
        };
        let named = part
            .split_once(" = ")
            .filter(|(name, number)| is_used_once(number) && !drawing.numbers.iter().any(|it| it == name));
        match named.and_then(|(name, number)| Some((name, drawing.numbers.iter().position(|it| it == number)?))) {
            Some((name, place)) => {
                drawing.numbers[place] = name.into();
                kept.push(name);
            }
            None => kept.push(part),
        }
    }
    drawing.position = kept.join(", ");
    drawing
}

/// The values of the places, from the lowest, as far as `largest` needs them.
fn places(base: &str, largest: i64) -> Vec<i64> {
    let mut places = vec![1, 2];
    while let [.., before, last] = places[..]
        && last <= largest
    {
        places.push(match base {
            "Fibonacci" => last + before,
            "Pell" => 2 * last + before,
            _ => 2 * last,
        });
    }
    places.retain(|place| *place <= largest.max(1));
    places
}

fn system(base: &str) -> String {
    let places = series(&places(base, 100)[..5]);
    format!(
        "To write a number in {base} digits, use places worth {places}, …, and fill the highest place that fits first."
    )
}

/// `None` unless the automaton accepts the values.
fn worked(drawing: &Drawing, values: &[i64]) -> Option<String> {
    let (mut left, mut columns) = (values.to_vec(), Vec::new());
    for place in places(drawing.base, values.iter().copied().max()?).into_iter().rev() {
        columns.push(left.iter().map(|rest| (rest / place).to_string()).collect::<String>());
        left.iter_mut().for_each(|rest| *rest %= place);
    }
    let mut states = vec![0];
    for column in &columns {
        let here = *states.last()?;
        states.push(drawing.transitions.iter().find(|(from, digits, _)| (*from, digits) == (here, column))?.2);
    }
    let last = states.last().filter(|state| drawing.accepting.contains(state))?;
    let written = |(track, (name, value)): (usize, (&String, &i64))| {
        let digits: String = columns.iter().filter_map(|column| column.chars().nth(track)).collect();
        format!("${name} = {value}$ is written {digits}")
    };
    let written: Vec<String> = drawing.numbers.iter().zip(values).enumerate().map(written).collect();
    let verdict = match drawing.set {
        "grundy" => "the position has that Grundy value",
        _ if drawing.position.contains(UNDER_A_STRATEGY) => "the strategy is sure to win there",
        _ => "the player to move loses there",
    };
    Some(format!(
        " For example, {}. So the automaton reads {} and goes from state 0 to {}. State {last} accepts, so {verdict}.",
        listed(&written, "and"),
        series(&columns),
        listed(&states[1..], "and"),
    ))
}
