//! A proved automaton, written out for people and for other programs.

use std::cmp::Reverse;

use serde::Serialize;

use super::game::PositionClass;
use super::games::ClaimGames;
use crate::interp::Interpreter;
use crate::logic::sets::{Automaton, Base, LinearExpr, Var, digit};
use crate::logic::translate::{Known, Shape, Term, as_product};

/// It reads the digits of its numbers side by side, highest first, from state 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Drawing {
    /// `losses` or `grundy`.
    pub set: &'static str,
    /// The params that play reads and the position, in terms of the numbers.
    pub position: String,
    /// Which of those positions it is right about, unless that is all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<&'static str>,
    pub base: &'static str,
    pub numbers: Vec<String>,
    pub accepting: Vec<usize>,
    /// From a state, by one digit of each number, to a state. Any other digits reject.
    pub transitions: Vec<(usize, String, usize)>,
}

pub fn drawings(games: &ClaimGames<'_>) -> Vec<Drawing> {
    let mut drawings = Vec::new();
    for entry in games.entries.borrow().iter() {
        let params: Vec<usize> = entry.interp().facts.params.iter().copied().collect();
        drawings.extend(
            entry.game.classes.iter().flat_map(|class| of_class(entry.interp(), games.logic.base, class, &params)),
        );
    }
    drawings
}

/// A place in [`drawings`], and small values of its numbers that it accepts and is right about. It is the first of
/// those that read the most numbers, and the values are unlike each other if they can be.
pub fn example(games: &ClaimGames<'_>) -> Option<(usize, Vec<i64>)> {
    const MAX_TRIES: i64 = 1 << 10;
    let (entries, base) = (games.entries.borrow(), games.logic.base);
    let classes = entries.iter().flat_map(|entry| &entry.game.classes);
    let sets = classes.flat_map(|class| class.proved.iter().flatten().map(move |known| (class, known)));
    let (place, (class, Known { set, within })) =
        sets.enumerate().min_by_key(|(_, (_, known))| (known.set.is_empty(), Reverse(known.set.tracks.len())))?;
    let count = set.tracks.iter().map(|var| *var as usize + 1).fold(class.shape.size, usize::max) as u32;
    let side = (2..=16i64).rfind(|side| side.checked_pow(count).is_some_and(|tries| tries <= MAX_TRIES))?;
    let tuples = (0..side.pow(count)).map(|code| (0..count).map(|place| code / side.pow(place) % side).collect());
    let holds = |values: &Vec<i64>| [set, &class.all].into_iter().chain(within).all(|set| set.contains(base, values));
    let read = tuples.filter(holds).map(|values| set.tracks.iter().map(|var| values[*var as usize]).collect());
    let plainness = |values: &Vec<i64>| {
        let dull = (0..values.len()).filter(|place| values[*place] == 0 || values[..*place].contains(&values[*place]));
        (dull.count(), values.iter().max().map(|largest| largest.abs_diff(6)))
    };
    Some((place, read.min_by_key(plainness)?))
}

/// Its proved sets. `params` are those to name.
pub fn of_class(interp: &Interpreter<'_>, base: Base, class: &PositionClass, params: &[usize]) -> Vec<Drawing> {
    let (shape, mut drawings) = (&class.shape, Vec::new());
    let params = params
        .iter()
        .map(|index| format!("{} = {}", interp.rules.params[*index].name, text(&shape.params[*index], shape)));
    let parts: Vec<String> = params.chain(describe(interp, shape)).collect();
    for (set, known) in ["losses", "grundy"].into_iter().zip(&class.proved) {
        let Some(Known { set: automaton, within }) = known else { continue };
        let name = |var: &Var| if *var as usize == shape.size { "grundy".into() } else { format!("n{var}") };
        let (numbers, base, position) = (automaton.tracks.iter().map(name).collect(), base.name(), parts.join(", "));
        let ((accepting, transitions), within) =
            (table(automaton), within.as_ref().map(|_| "those that the claim settles"));
        drawings.push(Drawing { set, position, within, base, numbers, accepting, transitions });
    }
    drawings
}

fn table(automaton: &Automaton) -> (Vec<usize>, Vec<(usize, String, usize)>) {
    let mut transitions = Vec::new();
    for from in automaton.live_states() {
        for (letter, to) in automaton.row(from) {
            let digits = (0..automaton.tracks.len()).map(|track| digit(*letter, track).to_string());
            transitions.push((from as usize, digits.collect(), *to as usize));
        }
    }
    (
        automaton.live_states().map(|state| state as usize).filter(|state| automaton.accepts[*state]).collect(),
        transitions,
    )
}

fn describe(interp: &Interpreter<'_>, shape: &Shape) -> Vec<String> {
    let (Interpreter { rules, facts, .. }, scene) = (interp, &shape.scene);
    let state = rules
        .state
        .iter()
        .zip(&scene.state)
        .map(|(variable, term)| format!("{} = {}", variable.name, text(term, shape)));
    let prev = rules.arguments.iter().zip(&scene.prev);
    let prev =
        prev.filter_map(|(argument, term)| Some(format!("prev.{} = {}", argument.name, text(term.as_ref()?, shape))));
    let mut parts: Vec<String> = state.chain(prev).collect();
    parts.extend(facts.keeps_turn.then(|| format!("turn = {}", rules.players[usize::from(scene.turn)])));
    parts.extend(scene.repeats.then(|| "last = turn".into()));
    parts.extend(facts.keeps_opening.then(|| format!("opening = {}", scene.opening)));
    parts.extend(facts.strategy.map(|index| format!("for the opponent of {}", rules.strategies[index].name)));
    parts
}

/// A part of a shape.
fn text(term: &Term, shape: &Shape) -> String {
    let of = |form: &LinearExpr| text(&Term::Int(form.clone()), shape);
    match term {
        Term::Bool(truth) => truth.to_string(),
        Term::Int(form) => match form.terms[..] {
            [] => form.constant.to_string(),
            [(var, 1)] => format!("n{var}"),
            [(var, _)] => format!("-1 - n{var}"),
            [(remainder, sign), .., (product, _)] => {
                let modulus = as_product(product).map_or(String::new(), |(index, _)| of(&shape.moduli[index]));
                let pair = format!("{modulus} * n{} + n{remainder}", remainder - 1);
                if sign > 0 { pair } else { format!("-1 - ({pair})") }
            }
        },
        Term::Range(ends) => format!("{}..{}", of(&ends.0), of(&ends.1)),
        Term::List(items) => {
            format!("[{}]", items.iter().map(|item| text(item, shape)).collect::<Vec<String>>().join(", "))
        }
    }
}
