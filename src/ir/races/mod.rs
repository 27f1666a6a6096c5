//! Races: games in which a counter rises towards a param, as in `require taken + k <= total; taken += k`.
//!
//! Where play depends on the two only through the *distance* `total - taken`, a position plays like any
//! other at the same distance. One game then serves for every goal, and is solved as if it counted down.

mod affine;
mod expressions;
mod scan;

use super::Game;
use crate::base::halt::Run;
use crate::interp::{Interpreter, Overrides, Position, Value};
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{Rules, Target};

/// No move lowers the counter. As long as no param that play reads is or holds a negative number,
/// adding one amount to the goal and to the counter changes no move and no end. It can add faults, where
/// an argument's range ends at the goal, but raising both removes none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Race {
    /// A param.
    pub goal: usize,
    /// The counter is this state variable, or its item at `place`.
    pub variable: usize,
    pub place: Option<usize>,
    /// An argument's range ends at the goal, so a larger goal makes every position slower.
    ends_a_range: bool,
}

/// The races of the rules. Under a strategy or a symmetry there are none.
pub fn races<'r>(rules: &'r Rules, facts: &RuleFacts) -> &'r [Race] {
    if facts.params.is_empty() || facts.strategy.is_some() || !rules.symmetries.is_empty() {
        return &[];
    }
    let game = Game::of(rules);
    game.races.get_or_init(|| scan::races(rules, game, facts.params.clone()).unwrap_or_default())
}

impl Race {
    /// `None` if the list is too short to hold it.
    pub fn counter(self, position: &Position) -> Option<i64> {
        let value = &position.state[self.variable];
        self.place.map_or(Some(value), |place| value.built_items().get(place)).map(Value::int)
    }

    fn set_counter(self, position: &mut Position, counter: i64) -> Option<()> {
        let value = &mut position.state[self.variable];
        let number = match self.place {
            Some(place) => value.items_mut().ok()?.get_mut(place)?,
            None => value,
        };
        *number = Value::Int(counter);
        Some(())
    }
}

/// Some races, each with a value for its goal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Goals(pub Vec<(Race, i64)>);

impl Goals {
    /// The interpreter's own goals; none if a param is negative.
    pub fn of(interp: &Interpreter<'_>, races: &[Race]) -> Goals {
        let params = interp.params();
        let applies = !races.is_empty() && interp.facts.params.iter().all(|index| is_natural(&params[*index]));
        Goals(races.iter().filter(|_| applies).map(|race| (*race, params[race.goal].int())).collect())
    }

    /// The least goals that leave room for a position whose counters hold distances.
    pub fn least(races: &[Race], distances: &Position) -> Goals {
        Goals(races.iter().map(|race| (*race, race.counter(distances).unwrap_or(0).max(0))).collect())
    }

    /// Raises each goal that is below its namesake in `wanted`. It at least doubles, so that few games serve
    /// for many goals. Returns whether any rose.
    pub fn raise_to(&mut self, wanted: &Goals) -> bool {
        let mut has_risen = self.0.len() != wanted.0.len();
        if has_risen {
            self.clone_from(wanted);
        }
        for ((_, goal), (_, wanted)) in self.0.iter_mut().zip(&wanted.0).filter(|(own, other)| own.1 < other.1) {
            (*goal, has_risen) = (goal.checked_mul(2).unwrap_or(0).max(*wanted), true);
        }
        has_risen
    }

    /// Puts each counter's distance in its place, or each distance's counter. `None` where one is missing or overflows.
    pub fn mirrored(&self, mut position: Position) -> Option<Position> {
        for (race, goal) in &self.0 {
            race.counter(&position).and_then(|old| race.set_counter(&mut position, goal.checked_sub(old)?))?;
        }
        Some(position)
    }

    /// The value of a param in the game that has these goals, and otherwise the interpreter's params.
    pub fn param(&self, interp: &Interpreter<'_>, index: usize) -> Value {
        let own = self.0.iter().find(|(race, _)| race.goal == index);
        own.map_or_else(|| interp.params()[index].clone(), |(_, goal)| Value::Int(*goal))
    }

    /// An interpreter for that game, which has `position` among its positions.
    pub fn interpreter<'r>(&self, interp: &Interpreter<'r>, position: &Position) -> Run<Interpreter<'r>> {
        let params = (0..interp.params().len()).map(|index| (Target::Param(index), self.param(interp, index)));
        let state = position.state.iter().enumerate().map(|(index, value)| (Target::State(index), value.clone()));
        let mut other = interp.without_questions();
        other.start(&[], &params.chain(state).collect::<Overrides>()).map(|()| other)
    }
}

fn is_natural(value: &Value) -> bool {
    match value {
        Value::Range(low, _) => *low >= 0,
        _ => value.int() >= 0 && value.built_items().iter().all(is_natural),
    }
}

/// Chooses for each question a game with goals as large as any asked before, so that a few solvers answer them all.
#[derive(Default)]
pub struct SharedGoals {
    largest: Goals,
}

impl SharedGoals {
    /// A goal is raised to at most this many times itself, or to the next power of two if it ends a range.
    const MOST_GROWTH: u64 = 16;
    /// Smaller goals may be raised as far as this one.
    const SMALL_GOAL: u64 = 1 << 12;

    /// Goals other than the interpreter's, if they are better. Its position is then changed to the one at the
    /// same distances from those.
    pub fn shift(&mut self, interp: &mut Interpreter<'_>) -> Option<Goals> {
        let own = Goals::of(interp, races(interp.rules, interp.facts));
        if own.0.is_empty() {
            return None;
        }
        self.largest.raise_to(&own);
        let mut shared = self.largest.clone();
        for ((race, goal), (_, own)) in shared.0.iter_mut().zip(&own.0) {
            let growth = if race.ends_a_range { 1 } else { Self::MOST_GROWTH };
            let most = (*own as u64).max(Self::SMALL_GOAL).next_power_of_two().saturating_mul(growth);
            *goal = most.min(*goal as u64) as i64;
        }
        if shared == own {
            return None;
        }
        interp.position = shared.mirrored(own.mirrored(interp.position.clone())?)?;
        Some(shared)
    }
}
