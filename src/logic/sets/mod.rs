//! Sets of tuples of natural numbers, as finite automata that read the numbers' digits side by side.
//!
//! Each variable has a track. A letter holds one digit of every track, the first track's in its
//! lowest two bits, and a word gives the highest digits first. Every [`Set`] is minimal, gives the same
//! answer however many zeros lead, and accepts only words that are well formed in its base.

mod arithmetic;
mod base;
mod build;
mod cover;
mod form;
mod images;
mod least;
mod operations;
#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use arithmetic::Test;
pub use base::Base;
pub use form::{LinearExpr, NOT_LINEAR};

use crate::base::fuel::{self, price};
use crate::base::limits::Budget;
use crate::logic::{Obstacle, ObstacleKind};

pub type Var = u32;
pub type Letter = u32;
pub type Set = Arc<Automaton>;
pub type Work<T> = Result<T, Obstacle>;

/// A deterministic automaton, whose start is state 0. Unless it is empty, every state leads on to one that accepts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    /// The variables that it reads, in ascending order. The set does not depend on any other variable.
    pub tracks: Vec<Var>,
    pub accepts: Vec<bool>,
    /// Where each state's row begins in `transitions`, and then where the last one ends.
    rows: Vec<u32>,
    /// A row is in ascending order of letter. Any other letter rejects, so tracks that follow from others cost little.
    transitions: Vec<(Letter, u32)>,
}

/// The digit that a letter has on one track.
#[inline]
pub fn digit(letter: Letter, track: usize) -> u32 {
    letter >> (2 * track) & 3
}

/// Makes sets in one base, within an allowance of work.
pub struct Logic {
    pub base: Base,
    pub budget: Budget,
    steps: Cell<u64>,
    tests: RefCell<FxHashMap<(LinearExpr, Test), Set>>,
}

impl Logic {
    /// It may take `steps` steps for each unit of the budget's effort. A step is about one transition of an automaton.
    pub fn new(base: Base, budget: &Budget, steps: u64) -> Logic {
        let steps = Cell::new(steps.saturating_mul(budget.effort.into()));
        Logic { base, budget: budget.clone(), steps, tests: RefCell::default() }
    }

    pub fn spend(&self, steps: usize) -> Work<()> {
        fuel::burn(self.steps.get().min(steps as u64) * price::AUTOMATON_STEP);
        self.budget.poll()?;
        let left = self.steps.get().checked_sub(steps as u64);
        self.steps.set(left.unwrap_or(0));
        left.map(drop).ok_or_else(|| Obstacle::of(ObstacleKind::OutOfFuel, "the work allowed ran out"))
    }
}

impl Automaton {
    /// The letters that lead on from a state, each with the next state.
    #[inline]
    pub fn row(&self, state: u32) -> &[(Letter, u32)] {
        &self.transitions[self.rows[state as usize] as usize..self.rows[state as usize + 1] as usize]
    }

    /// The next state; `None` where nothing can be accepted any more.
    #[inline]
    pub fn step(&self, state: u32, letter: Letter) -> Option<u32> {
        let row = self.row(state);
        row.binary_search_by_key(&letter, |transition| transition.0).ok().map(|place| row[place].1)
    }

    pub fn is_empty(&self) -> bool {
        self.transitions.is_empty()
    }

    /// The states from which something is accepted.
    pub fn live_states(&self) -> std::ops::Range<u32> {
        0..if self.is_empty() { 0 } else { self.accepts.len() as u32 }
    }

    /// Whether the set holds the tuple in which variable `i` is `values[i]`, which is not negative.
    pub fn contains(&self, base: Base, values: &[i64]) -> bool {
        let values: Vec<i64> = self.tracks.iter().map(|var| values[*var as usize]).collect();
        let end = base.word(&values).into_iter().try_fold(0, |state, letter| self.step(state, letter));
        end.is_some_and(|state| self.accepts[state as usize])
    }

    /// A member with the fewest digits, as values of the variables below `count`; on one track, the least.
    pub fn member(&self, base: Base, count: usize) -> Work<Option<Vec<i64>>> {
        let mut came_from = vec![None; self.accepts.len()];
        let mut queue = VecDeque::from([0]);
        while let Some(mut state) = queue.pop_front() {
            if self.accepts[state as usize] {
                let mut word = Vec::new();
                while let Some((before, letter)) = came_from[state as usize] {
                    word.push(letter);
                    state = before;
                }
                word.reverse();
                let numbers = base.numbers(&word, self.tracks.len()).ok_or_else(Obstacle::too_large)?;
                let value = |var| self.tracks.binary_search(&var).map_or(0, |track| numbers[track]);
                return Ok(Some((0..count as Var).map(value).collect()));
            }
            for &(letter, next) in self.row(state) {
                if next != 0 && came_from[next as usize].is_none() {
                    came_from[next as usize] = Some((state, letter));
                    queue.push_back(next);
                }
            }
        }
        Ok(None)
    }
}
