//! Answers the learner's membership queries, by asking the solver about small positions.

use rustc_hash::FxHashMap;

use super::game::AutomaticGame;
use super::table::is_giant;
use crate::base::halt::Halt;
use crate::interp::{Outcome, Position};
use crate::logic::Obstacle;
use crate::logic::sets::{Letter, Logic, Work};
use crate::logic::translate::SetKind;
use crate::solve::{Answer, Property, Solver};

/// The solver's effort in its first try at a position.
const FIRST_EFFORT: u64 = 128;
/// The steps that one unit of the solver's effort counts as.
const EFFORT_STEPS: u64 = 16;

pub struct MembershipOracle<'a, 'r> {
    pub game: &'a AutomaticGame,
    pub logic: &'a Logic,
    pub solver: &'a mut Solver<'r>,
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
        let key = (class, numbers);
        if let Some(answer) = self.known.get(&key) {
            return Ok(*answer == wanted);
        }
        if !of.all.contains(base, &key.1) {
            return Ok(false);
        }
        let answer = self.solve(&of.shape.position(&key.1)?)?;
        Ok(*self.known.entry(key).or_insert(answer) == wanted)
    }

    fn solve(&mut self, position: &Position) -> Work<Answer> {
        if is_giant(position) {
            return Err(too_far());
        }
        let property = if self.set_kind == SetKind::Grundy { Property::Grundy } else { Property::Outcome };
        let mut effort = FIRST_EFFORT;
        loop {
            self.logic
                .spend((100 + (effort - FIRST_EFFORT) * EFFORT_STEPS) as usize)
                .map_err(|spent| Obstacle { kind: spent.kind, ..too_far() })?;
            match self.solver.attempt(position, property, effort) {
                Err(Halt::Paused) => effort *= 4,
                answer => return Ok(answer?),
            }
        }
    }

    /// The classes and numbers on whose membership that of `numbers` depends.
    pub fn options(&mut self, class: usize, numbers: &[i64]) -> Work<Vec<(usize, Vec<i64>)>> {
        let (game, logic) = (self.game, self.logic);
        let shape = &game.classes[class].shape;
        let (own, value) = numbers.split_at(shape.size);
        let (mut options, mut spent) = (Vec::new(), Ok(()));
        self.solver.interp.expand(&shape.position(own)?, &mut |_, step| {
            options.extend(step.to.and_then(|to| game.locate(&to)).map(|(to, own)| (to, [&own, value].concat())));
            spent = logic.spend(100);
            Ok(spent.is_ok())
        })?;
        for lower in 0..value.first().copied().unwrap_or(0) {
            logic.spend(100)?;
            options.push((class, [own, &[lower]].concat()));
        }
        spent.map(|()| options)
    }
}

fn too_far() -> Obstacle {
    Obstacle::new("no automaton was found that fits the positions small enough to solve")
}
