//! Shows how a position and its image differ in play.

use rustc_hash::FxHashMap;

use crate::base::diagnostic::Diagnostic;
use crate::base::halt::Run;
use crate::interp::{Interpreter, Outcome, Position, Standing, Value};

/// Where a move leads, whether the mover goes again, and the score.
type Effect = (Option<Position>, bool, i64);

/// `images` is the value of the symmetry that has this place in `Rules::symmetries`.
pub fn explain(
    interp: &mut Interpreter<'_>,
    symmetry: usize,
    images: &[usize],
    position: &Position,
) -> Run<Diagnostic> {
    let (rules, facts) = (interp.rules, interp.facts);
    let symmetry = &rules.symmetries[symmetry];
    let image = |position: &Position| {
        let mut image = position.clone();
        for (variable, _) in symmetry.lists.iter() {
            let mut items: Vec<(&usize, Value)> = images.iter().zip(position.state[*variable].iter()).collect();
            items.sort_unstable();
            image.state[*variable] = Value::list(items.into_iter().map(|(_, item)| item).collect());
        }
        image
    };
    let pair = [position.clone(), image(position)];
    let (mut standings, mut moves) = (Vec::new(), Vec::new());
    // For the first position's moves, by the images of their effects.
    let mut counts: FxHashMap<Effect, [u64; 2]> = FxHashMap::default();
    for (side, position) in pair.iter().enumerate() {
        standings.push(interp.expand(position, &mut |chosen, step| {
            let to = if side == 0 { step.to.as_ref().map(image) } else { step.to };
            let effect = (to, step.again, step.score);
            counts.entry(effect.clone()).or_default()[side] += 1;
            moves.push((side, chosen.describe(rules), effect));
            Ok(true)
        })?);
    }
    let unmatched = moves.iter().find(|(side, _, effect)| counts[effect][1 - side] == 0);
    let difference = match (&standings[..], unmatched) {
        ([first, second], _) if first != second => {
            format!("in the first {}, but in the second {}", words(*first), words(*second))
        }
        (_, Some((side, name, (to, ..)))) => {
            let [own, other] = [*side, 1 - side].map(|side| ["first", "second"][side]);
            let target = to.iter().filter(|_| *side == 0).map(|to| to.describe(rules, facts));
            let target: String = target.map(|to| format!(", which would lead to {to}")).collect();
            format!("the move {name} of the {own} has no counterpart in the {other}{target}")
        }
        _ => "they differ in how many moves have the same effect".into(),
    };
    let help = match facts.keeps_prev.is_empty() {
        true => "correct the permutation or the rules, or drop it from `symmetry`",
        false => "a symmetry leaves `prev` as it is; correct the permutation or the rules, or drop it from `symmetry`",
    };
    let [first, second] = pair.map(|position| position.describe(rules, facts));
    Ok(Diagnostic::error("this is not a symmetry of the rules")
        .at(symmetry.permutation.expr.span)
        .note(format!("it takes the position {first}"))
        .note(format!("to the position {second}"))
        .note(difference)
        .help(help))
}

fn words(standing: Standing) -> &'static str {
    match standing {
        Standing::Open => "play goes on",
        Standing::Over(Outcome::Win) => "the player to move has won",
        Standing::Over(Outcome::Lose) => "the player to move has lost",
        Standing::Over(Outcome::Draw) => "the game is over with no winner",
    }
}
