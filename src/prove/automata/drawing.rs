//! A proved automaton, written out for people and for other programs.

use serde::Serialize;

use super::game::PositionClass;
use super::games::ClaimGames;
use crate::interp::{Interpreter, Overrides};
use crate::logic::sets::{Automaton, Base};
use crate::logic::translate::{Shape, Term};

/// It reads the digits of its numbers side by side, highest first, from state 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Drawing {
    /// `losses` or `grundy`.
    pub set: &'static str,
    /// The params that play reads and the position, in terms of the numbers.
    pub position: String,
    pub base: &'static str,
    pub numbers: Vec<String>,
    pub accepting: Vec<usize>,
    /// From a state, by one digit of each number, to a state. Any other digits reject.
    pub transitions: Vec<(usize, String, usize)>,
}

pub fn drawings(games: &ClaimGames<'_>) -> Vec<Drawing> {
    let entries = games.entries.borrow();
    let of_entry = |entry: &super::games::GameEntry<'_>| -> Vec<Drawing> {
        let classes = entry.game.classes.iter();
        classes.flat_map(|class| of_class(&games.interp, &entry.params, games.logic.base, class)).collect()
    };
    entries.iter().flat_map(of_entry).collect()
}

pub fn of_class(interp: &Interpreter<'_>, params: &Overrides, base: Base, class: &PositionClass) -> Vec<Drawing> {
    let (rules, mut drawings) = (interp.rules, Vec::new());
    let params = params.iter().map(|(target, value)| format!("{} = {value}", rules.target_name(*target)));
    let parts: Vec<String> = params.chain(describe(interp, &class.shape)).collect();
    for (set, automaton) in ["losses", "grundy"].into_iter().zip(&class.proved) {
        let Some(automaton) = automaton else { continue };
        let name = |var: &u32| if *var as usize == class.shape.size { "grundy".into() } else { format!("n{var}") };
        let (numbers, base) = (automaton.tracks.iter().map(name).collect(), base.name());
        let (accepting, transitions) = table(automaton);
        drawings.push(Drawing { set, position: parts.join(", "), base, numbers, accepting, transitions });
    }
    drawings
}

fn table(automaton: &Automaton) -> (Vec<usize>, Vec<(usize, String, usize)>) {
    let live: Vec<u32> = automaton.live_states().collect();
    let mut transitions = Vec::new();
    for (from, state) in live.iter().enumerate() {
        for letter in 0..automaton.letters() {
            let digits = (0..automaton.tracks.len()).map(|track| ['0', '1'][letter >> track & 1]);
            let to = automaton.step(*state, letter).and_then(|to| live.binary_search(&to).ok());
            transitions.extend(to.map(|to| (from, digits.collect(), to)));
        }
    }
    ((0..live.len()).filter(|place| automaton.accepts[live[*place] as usize]).collect(), transitions)
}

fn describe(interp: &Interpreter<'_>, Shape { scene, .. }: &Shape) -> Vec<String> {
    let rules = interp.rules;
    let (facts, player) = (interp.facts, |player: u8| &rules.players[usize::from(player)]);
    let state =
        rules.state.iter().zip(&scene.state).map(|(variable, term)| format!("{} = {}", variable.name, text(term)));
    let prev = rules.arguments.iter().zip(&scene.prev);
    let prev = prev.filter_map(|(argument, term)| Some(format!("prev.{} = {}", argument.name, text(term.as_ref()?))));
    let mut parts: Vec<String> = state.chain(prev).collect();
    parts.extend(facts.keeps_turn.then(|| format!("turn = {}", player(scene.turn))));
    parts.extend(scene.repeats.then(|| "last = turn".into()));
    parts.extend(facts.keeps_opening.then(|| format!("opening = {}", scene.opening)));
    parts
}

/// A part of a shape.
fn text(term: &Term) -> String {
    match term {
        Term::Bool(truth) => truth.to_string(),
        Term::Int(form) => match form.terms[..] {
            [] => form.constant.to_string(),
            [(var, 1)] => format!("n{var}"),
            [(var, _), ..] => format!("-1 - n{var}"),
        },
        _ => format!("[{}]", term.built_items().iter().map(text).collect::<Vec<String>>().join(", ")),
    }
}
