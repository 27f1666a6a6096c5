//! Answers the learner's membership queries, by asking the solver about small positions.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::game::AutomaticGame;
use super::table::is_giant;
use crate::base::halt::{Halt, Run};
use crate::base::saturated;
use crate::interp::{Interpreter, Outcome, Overrides, Position, Value};
use crate::lang::rules::Target;
use crate::logic::Obstacle;
use crate::logic::sets::{Letter, Logic, Work};
use crate::logic::translate::{SetKind, Shape};
use crate::solve::{Answer, Engine, Property, Solver};

/// The solver's effort in its first try at a position.
const FIRST_EFFORT: u64 = 128;
/// The steps that one unit of the solver's effort counts as.
const EFFORT_STEPS: u64 = 16;

/// No position with a larger number is solved, since a table that is not cut short may be built for it.
const LARGEST_NUMBER: u64 = 1 << 24;
/// The steps that starting a solver counts as.
const SOLVER_STEPS: usize = 20_000;

/// A solver for each value of the params that play reads.
pub struct Solvers<'r> {
    /// It has been started. Each solver gets its facts, budget and fuel.
    pub interp: Interpreter<'r>,
    engine: Engine,
    by_params: FxHashMap<Vec<Value>, Solver<'r>>,
}

impl<'r> Solvers<'r> {
    pub fn new(interp: Interpreter<'r>, engine: Engine) -> Solvers<'r> {
        Solvers { interp, engine, by_params: FxHashMap::default() }
    }

    /// The solver of the game with these params, which has this position.
    pub fn of(&mut self, params: &[Value], position: &Position) -> Run<&mut Solver<'r>> {
        let key: Vec<Value> = self.interp.facts.params.iter().map(|index| params[*index].clone()).collect();
        Ok(match self.by_params.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let (mut interp, params) = (self.interp.clone(), (0..).map(Target::Param).zip(params));
                let settings = params.chain((0..).map(Target::State).zip(&position.state));
                interp.start(&[], &settings.map(|(target, value)| (target, value.clone())).collect::<Overrides>())?;
                entry.insert(Solver::new(interp, self.engine, Vec::new()))
            }
        })
    }

    /// The params and the position that these numbers stand for.
    pub fn read(&self, shape: &Shape, numbers: &[i64]) -> Work<(Vec<Value>, Position)> {
        let mut params = self.interp.params().to_vec();
        shape.set_params(self.interp.facts, numbers, &mut params)?;
        Ok((params, shape.position(numbers)?))
    }
}

pub struct MembershipOracle<'a, 'r> {
    pub game: &'a AutomaticGame,
    pub logic: &'a Logic,
    pub solvers: &'a mut Solvers<'r>,
    pub set_kind: SetKind,
    pub known: FxHashMap<(usize, Vec<i64>), Answer>,
}

impl MembershipOracle<'_, '_> {
    /// The tracks of a class's set.
    pub fn tracks(&self, class: usize) -> usize {
        self.game.classes[class].shape.size + usize::from(self.set_kind == SetKind::Grundy)
    }

    /// Whether the word belongs to the class's set.
    pub fn has(&mut self, class: usize, word: &[Letter]) -> Work<bool> {
        let (base, of) = (self.logic.base, &self.game.classes[class]);
        self.logic.spend(20 + 2 * word.len())?;
        if !base.is_well_formed(word) {
            return Ok(false);
        }
        let mut numbers = base.numbers(word, self.tracks(class)).ok_or_else(too_far)?;
        let wanted = numbers.split_off(of.shape.size).pop().map_or(Answer::Outcome(Outcome::Lose), Answer::Number);
        Ok(of.all.contains(base, &numbers) && self.answer(class, &numbers)? == wanted)
    }

    /// For a position of the class.
    pub fn answer(&mut self, class: usize, numbers: &[i64]) -> Work<Answer> {
        let key = (class, numbers.to_vec());
        if let Some(answer) = self.known.get(&key) {
            return Ok(answer.clone());
        }
        let answer = self.solve(&self.game.classes[class].shape, numbers)?;
        Ok(self.known.entry(key).or_insert(answer).clone())
    }

    pub fn solve(&mut self, shape: &Shape, numbers: &[i64]) -> Work<Answer> {
        let ((params, position), before) = (&self.solvers.read(shape, numbers)?, self.solvers.by_params.len());
        if is_giant(position) || position.largest_number() > LARGEST_NUMBER {
            return Err(too_far());
        }
        self.solvers.of(params, position)?;
        self.logic.spend((self.solvers.by_params.len() - before) * SOLVER_STEPS)?;
        let solver = self.solvers.of(params, position)?;
        let property = if self.set_kind == SetKind::Grundy { Property::Grundy } else { Property::Outcome };
        let mut effort = FIRST_EFFORT;
        loop {
            self.logic
                .spend(saturated(100 + (effort - FIRST_EFFORT) * EFFORT_STEPS))
                .map_err(|spent| Obstacle { kind: spent.kind, ..too_far() })?;
            match solver.attempt(position, property, effort) {
                Err(Halt::Paused) => effort *= 4,
                answer => return Ok(answer?),
            }
        }
    }

    /// The classes and numbers on whose membership that of `numbers` depends.
    pub fn options(&mut self, class: usize, numbers: &[i64]) -> Work<Vec<(usize, Vec<i64>)>> {
        let (logic, of) = (self.logic, &self.game.classes[class]);
        let ((own, value), mut options) = (numbers.split_at(of.shape.size), Vec::new());
        let position = logic.fix(&of.all, (0..).zip(own.iter().copied()))?;
        for edge in &of.edges {
            let targets = logic.image(&logic.and(&edge.moves, &position)?, &edge.after())?;
            options.extend(
                logic
                    .members(&targets, edge.targets.len(), usize::MAX)?
                    .iter()
                    .map(|own| (edge.to, [own, value].concat())),
            );
        }
        for lower in 0..value.first().copied().unwrap_or(0) {
            logic.spend(100)?;
            options.push((class, [own, &[lower]].concat()));
        }
        Ok(options)
    }
}

fn too_far() -> Obstacle {
    Obstacle::new("no automaton was found that fits the positions small enough to solve")
}
