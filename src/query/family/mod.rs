//! One solver for many small games, in which the params that tell them apart are part of the position.
//!
//! The rules are then compiled once. Only answers are taken from that solver: after any halt, the question goes to
//! a solver of the game itself.

mod ledger;
mod rules;

pub use ledger::SMALL_GAME;
pub use rules::Derived;

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Job;
use super::session::GameKey;
use super::spot::GameSolver;
use crate::base::audit::Trust;
use crate::base::fuel::Fuel;
use crate::interp::{Interpreter, NoQuestions, Overrides, Position, Value};
use crate::lang::rules::Target;
use crate::solve::Engine;
use ledger::Ledger;
use rules::FamilyRules;

/// A list of more numbers than this stays a param.
const MOST_ITEMS: u64 = 16;

/// Rules are compiled for lists of given lengths, so this many games in a row must agree in them.
const SAME_SHAPE: u64 = 3;

/// A game with a number as large as this is quick only by a period or a proof, which is found for one game at a time.
const LARGE_NUMBER: u64 = 1 << 17;

/// A solver starts afresh once it has done this much work and there is this much in memory, since most of what it
/// holds is about games that are done with.
const OLD_AGE: Fuel = Fuel::millis(250);
const MUCH_MEMORY: usize = 64 << 20;

/// The games that are remembered as met; any more count as new each time.
const MOST_MET: usize = 1 << 20;

/// A game that is solved apart burns this much for each position that a table is told to expect in its place.
const FUEL_PER_POSITION: u64 = 4000;

#[derive(Default)]
pub struct Family<'r> {
    ledger: Ledger,
    /// A game, and the places in its key at which another has differed, by a param that can become state.
    first: GameKey,
    varying: Vec<usize>,
    fixed: Option<BTreeSet<usize>>,
    /// The items in the state of the last game, and for how many games before it that was the same.
    shape: (u64, u64),
    /// Hashes of the games that have been met. They only price questions.
    met: FxHashSet<u64>,
    /// The corners of a sweep that is coming.
    corners: Vec<(GameKey, Position)>,
    member: Option<Member<'r>>,
}

/// The solver, and the last game that it served.
struct Member<'r> {
    solver: Box<GameSolver<'r>>,
    game: GameKey,
    /// The places of `Family::varying` when it was made.
    places: Vec<usize>,
    /// The part of its work that is in the ledger.
    charged: Fuel,
}

impl<'r> Family<'r> {
    /// `--max-positions` is a limit on each game, and without compiling there is nothing to save.
    pub fn suits(job: &Job<'_>) -> bool {
        job.setup.engine != Engine::Reference
            && job.budget.trust != Trust::InterpreterOnly
            && job.budget.max_positions == u64::MAX
    }

    pub fn solved_apart(&mut self, cost: Fuel) {
        self.ledger.solved_apart(cost);
    }

    /// A hint that so many games are coming, with these positions among the extremes.
    pub fn foresee(&mut self, job: &Job<'_>, games: u64, corners: Vec<(GameKey, Position)>) {
        corners.iter().for_each(|(game, _)| self.compare(job, game));
        (self.ledger.announced, self.corners) = (games, corners);
    }

    /// Whether the last question that it took was about this game.
    #[inline]
    pub fn is_at(&self, game: &GameKey) -> bool {
        self.member.as_ref().is_some_and(|member| member.game == *game)
    }

    pub fn has_met(&self, game: &GameKey) -> bool {
        self.met.contains(&FxBuildHasher.hash_one(game))
    }

    /// The last game that it took goes to a solver of its own. What it holds of the others is kept, unless it
    /// is in debt and may be idle for long.
    pub fn give_up(&mut self) {
        self.charge();
        self.member.take_if(|_| self.ledger.allowance().is_none());
        // No game has this strategy.
        self.member.iter_mut().for_each(|member| member.game[0] = Value::Int(i64::MIN));
    }

    pub fn drop_solver(&mut self) {
        self.charge();
        self.member = None;
    }

    /// Whether it takes a question about `game`, at the position of `starter`. If so, the position gets the game's
    /// params, and [`Family::solver`] is ready.
    pub fn takes(&mut self, job: &'r Job<'r>, game: &GameKey, starter: &mut Interpreter<'r>) -> bool {
        self.charge();
        let is_same = self.is_at(game);
        if !is_same {
            self.compare(job, game);
            let items = items(&starter.position.state);
            self.shape = (items, if items == self.shape.0 { self.shape.1 + 1 } else { 0 });
            self.member.take_if(|_| self.shape.1 == 0);
        }
        let is_small = self.ledger.are_small() && starter.position.largest_number() < LARGE_NUMBER;
        let is_small = is_small && self.shape.1 >= SAME_SHAPE;
        if !is_small || self.ledger.allowance().is_none() || !is_same && self.turn_to(job, game, starter).is_none() {
            return false;
        }
        let hash = (!is_same).then(|| FxBuildHasher.hash_one(game));
        self.ledger.earn(hash.is_some_and(|hash| self.met.len() >= MOST_MET || self.met.insert(hash)));
        let (Some(member), Some(allowance)) = (&mut self.member, self.ledger.allowance()) else { return false };
        member.solver.allow(allowance);
        extend(&mut starter.position, game, &member.places);
        true
    }

    pub fn solver(&mut self) -> Option<&mut GameSolver<'r>> {
        self.member.as_mut().map(|member| &mut *member.solver)
    }

    fn charge(&mut self) {
        if let Some(Member { solver, charged, .. }) = &mut self.member {
            let before = std::mem::replace(charged, solver.effort().fuel);
            self.ledger.spend(Fuel::of_units(charged.units() - before.units()));
        }
    }

    fn compare(&mut self, job: &Job<'_>, game: &GameKey) {
        if self.first.is_empty() {
            self.first.clone_from(game);
        }
        // The key begins with the strategy.
        for (place, param) in (1..).zip(&job.program.facts(None).params) {
            if !self.varying.contains(&place)
                && game[place] != self.first[place]
                && is_short(&game[place])
                && !self.fixed.get_or_insert_with(|| rules::fixed_params(job.rules)).contains(param)
            {
                self.varying.push(place);
                self.varying.sort_unstable();
            }
        }
    }

    /// Makes sure of a solver that covers `game`.
    fn turn_to(&mut self, job: &'r Job<'r>, game: &GameKey, starter: &Interpreter<'r>) -> Option<()> {
        if self.varying.is_empty() || !self.varying.iter().all(|place| is_short(&game[*place])) {
            return None;
        }
        let is_worn = |member: &Member<'_>| {
            member.charged >= OLD_AGE && job.budget.max_memory - job.budget.spare_memory() >= MUCH_MEMORY
        };
        if let Some(member) = &mut self.member
            && member.places == self.varying
            && are_kin(&member.game, game, &self.varying)
            && !is_worn(member)
        {
            member.game.clone_from(game);
            return Some(());
        }
        self.member = None;
        let played: Vec<usize> = job.program.facts(None).params.iter().copied().collect();
        let params: Vec<usize> = self.varying.iter().map(|place| played[place - 1]).collect();
        let FamilyRules { rules, facts, .. } = job.derived.get(job.rules, &params);
        let mut position = starter.position.clone();
        extend(&mut position, game, &self.varying);
        let all = starter.params().iter().enumerate().chain(played.iter().copied().zip(&game[1..]));
        let state = position.state.into_iter().enumerate().map(|(index, value)| (Target::State(index), value));
        let given: Overrides = all.map(|(index, value)| (Target::Param(index), value.clone())).chain(state).collect();
        let mut interp = Interpreter::new(rules, facts, job.budget, NoQuestions);
        interp.start(&given, &[]).ok()?;
        let mut solver = Box::new(GameSolver::new(interp, job.setup.engine));
        self.announce(&mut solver, game);
        if let Some(on_note) = job.setup.on_note {
            let names: Vec<&str> = params.iter().map(|index| job.rules.params[*index].name.as_str()).collect();
            on_note(&format!("one solver for all values of {}, because the games are small", names.join(", ")));
        }
        self.member =
            Some(Member { solver, game: game.clone(), places: self.varying.clone(), charged: Fuel::default() });
        Some(())
    }

    fn announce(&self, solver: &mut GameSolver<'r>, game: &GameKey) {
        let covers = |other: &GameKey| {
            are_kin(other, game, &self.varying) && self.varying.iter().all(|place| is_short(&other[*place]))
        };
        let corner = |(other, position): &(GameKey, Position)| {
            let mut position = position.clone();
            extend(&mut position, other, &self.varying);
            position
        };
        let corners: Vec<Position> = self.corners.iter().filter(|(other, _)| covers(other)).map(corner).collect();
        // Each part of a sweep that has other values of the remaining params gets a solver of its own.
        let share = self.ledger.foreseen() / FUEL_PER_POSITION;
        solver.expect(&corners, if corners.len() == self.corners.len() { share } else { share / 16 });
    }
}

/// Whether two games differ only at these places.
fn are_kin(one: &GameKey, other: &GameKey, places: &[usize]) -> bool {
    one.iter().zip(other).enumerate().skip(1).all(|(place, (one, other))| places.contains(&place) || one == other)
}

fn items(values: &[Value]) -> u64 {
    values.iter().map(|value| 1 + crate::base::deep(|| items(value.built_items()))).sum()
}

fn is_short(value: &Value) -> bool {
    !value.is_list() || value.len() <= MOST_ITEMS && value.iter().all(|item| !item.is_list())
}

/// A position holds no unbuilt range.
fn extend(position: &mut Position, game: &GameKey, places: &[usize]) {
    position.state.extend(places.iter().map(|place| match &game[*place] {
        range @ Value::Range(..) => Value::list(range.iter().collect()),
        value => value.clone(),
    }));
}
