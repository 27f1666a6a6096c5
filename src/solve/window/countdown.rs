//! Runs a race as if it counted down: in these positions and scenes, the races' counters hold their distances.
//!
//! With no races, each function is just the interpreter's or the evaluator's own.

use crate::base::halt::{Halt, Run};
use crate::interp::{Interpreter, Position};
use crate::ir::{Goals, Race};
use crate::lang::rules::Domain;
use crate::logic::cases::{AffineForm, Case, CaseEvaluator, CaseMove, Stop, SymbolicPosition, Term, Try};

/// The counters' value while moves are listed for a whole case. No range as long as this is ever gone
/// through, so one that ends at a goal has all its further values tested at once, and no fault is missed.
const FAR_COUNTER: i64 = 1 << 32;

/// Runs `work` on a true position at these distances. `work` also gets the goals of that position's game.
pub fn at_distances<'r, T>(
    interp: &mut Interpreter<'r>,
    races: &[Race],
    distances: &Position,
    work: impl FnOnce(&mut Interpreter<'r>, &Position, &Goals) -> Run<T>,
) -> Run<T> {
    let goals = Goals::least(races, distances);
    if races.is_empty() {
        return work(interp, distances, &goals);
    }
    let position = goals.mirrored(distances.clone()).ok_or(Halt::Paused)?;
    let mut other = goals.interpreter(interp, &position)?;
    other.fuel = interp.fuel;
    let result = work(&mut other, &position, &goals);
    interp.fuel = other.fuel;
    result
}

/// The moves that are legal in the whole case.
pub fn moves(
    interp: &Interpreter<'_>,
    races: &[Race],
    case: &Case<'_>,
    distances: &SymbolicPosition,
) -> Try<Vec<CaseMove>> {
    let mut evaluator = CaseEvaluator::new(interp, case);
    evaluator.scene = distances.clone();
    for race in races {
        let goal = replace(&mut evaluator.scene, *race, FAR_COUNTER.into())?.plus(FAR_COUNTER)?;
        if !case.at_most(0, goal)? {
            return Err(Stop::unsupported("a counter is too far past its goal"));
        }
        evaluator.environment.params[race.goal] = Term::Int(goal);
        // In a race, no move takes the counter out of its bounds.
        if let bounded @ Domain::Between(..) = &mut evaluator.environment.domains[race.variable] {
            *bounded = Domain::Nat;
        }
    }
    let mut moves = evaluator.expand()?;
    for (moved, params) in moves.iter_mut().zip(std::iter::repeat(&evaluator.environment.params)) {
        races.iter().try_for_each(|race| mirror(&mut moved.to, *race, params[race.goal].form()).map(drop))?;
    }
    Ok(moves)
}

/// Puts the counter's distance from `goal` in its place, and gives the counter.
pub fn mirror(scene: &mut SymbolicPosition, race: Race, goal: AffineForm) -> Try<AffineForm> {
    let counter = replace(scene, race, goal)?;
    replace(scene, race, goal.minus(counter)?).map(|_| counter)
}

/// Gives the old value.
fn replace(scene: &mut SymbolicPosition, race: Race, counter: AffineForm) -> Try<AffineForm> {
    let term = &mut scene.state[race.variable];
    let Some(place) = race.place else { return Ok(std::mem::replace(term, Term::Int(counter)).form()) };
    let mut items = term.built_items().to_vec();
    let item = items.get_mut(place).ok_or_else(|| Stop::unsupported("a list is too short to hold its counter"))?;
    let old = std::mem::replace(item, Term::Int(counter)).form();
    *term = Term::list(items);
    Ok(old)
}
