//! Who wins from the start, and how.

use super::moves::{Goal, HowMany, KeptMoves};
use super::spot::{Spot, number_of, winner};
use super::{Ending, Job, Line, Session};
use crate::base::fuel::Fuel;
use crate::base::halt::{Halt, Run};
use crate::interp::{Outcome, Position, Value};
use crate::lang::rules::Target;
use crate::solve::{Census, Property};

#[derive(Debug)]
pub struct Solved {
    pub start: Position,
    /// The player to move.
    pub turn: u8,
    pub outcome: Outcome,
    pub winner: Option<u8>,
    pub margin: Option<i64>,
    pub best: KeptMoves,
    pub story: Story,
}

/// What a reader likes to know, as far as it comes cheaply.
#[derive(Debug, Default)]
pub struct Story {
    pub plies: Option<i64>,
    /// For each of the first best moves: the plies to the end, that move included.
    pub lengths: Vec<i64>,
    pub line: Line,
}

#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// The least work to spend on further best moves once one is known; `None` to find them all.
    pub patience: Option<Fuel>,
    pub story: bool,
}

impl Wanted {
    /// For a reader, who should not wait long once the outcome is known.
    pub const TEXT: Wanted = Wanted { patience: Some(Fuel::seconds(2)), story: true };
    pub const DATA: Wanted = Wanted { patience: Some(Fuel::seconds(10)), story: false };
}

/// The most moves in a line of play.
pub const MAX_LINE: usize = 60;
/// The most moves in a line that does not reach the end.
const MAX_OPENING: usize = 12;
/// The least work allowed for each part of a story.
pub const STORY_FUEL: Fuel = Fuel::seconds(1);
/// Roughly how many numbers may be written in the search for plies.
const PLIES_WORK: u64 = 1 << 20;
/// And how many positions it may meet, however small they are.
const PLIES_POSITIONS: u64 = 1 << 14;

impl Job<'_> {
    pub fn solve(&self, wanted: Wanted) -> Run<Solved> {
        self.solve_from(&mut Session::new(self), &[], wanted)
    }

    /// As [`Job::solve`], from the position that `asked` describes.
    pub fn solve_from(&self, session: &mut Session<'_>, asked: &[(Target, Value)], wanted: Wanted) -> Run<Solved> {
        let began = Fuel::used();
        let mut spot = session.at(None, asked)?;
        let goal = spot.goal()?;
        let (outcome, margin) = match goal {
            Some(Goal::Margin(margin)) => (Outcome::of_margin(margin), Some(margin)),
            Some(Goal::Outcome(outcome) | Goal::Plies(outcome, _)) => (outcome, None),
            None => (Outcome::Lose, None),
        };
        // A kept solver may have worked long on other questions, which earns this one little.
        let took = spot.asker.effort().fuel.min(began.since().max(STORY_FUEL));
        let best = match goal {
            Some(goal) => spot.best_moves(goal, wanted.patience.map(|least| least.max(took * 8)))?,
            None => KeptMoves { complete: true, ..KeptMoves::default() },
        };
        let (start, turn, winner) = (spot.position.clone(), spot.turn, winner(self.rules, outcome, spot.turn));
        let mut solved = Solved { start, turn, outcome, winner, margin, best, story: Story::default() };
        if wanted.story && (winner.is_some() || margin.is_some() || !self.rules.is_puzzle()) {
            spot.tell(&mut solved, STORY_FUEL.max(took))?;
        }
        Ok(solved)
    }

    /// Every position that play can reach from the start, counted.
    pub fn census(&self) -> Run<Census> {
        let mut session = Session::new(self);
        let mut spot = session.at(None, &[])?;
        spot.asker.census(spot.position)
    }

    /// As [`Job::census`], with positions that are images of one another counted once.
    pub fn census_up_to_symmetry(&self) -> Run<Census> {
        if self.rules.symmetries.is_empty() {
            let problem = crate::base::diagnostic::Diagnostic::error(format!(
                "{} declares no symmetry",
                self.program.source.name
            ));
            return Err(problem
                .help("name a list and its permutations, as in `symmetry board: rotate, mirror`")
                .into());
        }
        let mut session = Session::new(self);
        let spot = session.at(None, &[])?;
        crate::solve::census_up_to_symmetry(spot.lister, self.setup.engine, spot.position)
    }
}

impl Spot<'_, '_> {
    /// One best move however long that takes, and as many others as `patience` allows.
    fn best_moves(&mut self, goal: Goal, patience: Option<Fuel>) -> Run<KeptMoves> {
        let (job, position) = (self.job, self.position);
        let Some(patience) = patience else { return self.sift(position, goal, HowMany::All) };
        let first = self.sift(position, goal, HowMany::First)?;
        if first.complete || first.moves.is_empty() {
            return Ok(first);
        }
        let mut all = optional(job.within(patience, || self.sift(position, goal, HowMany::All)))?.unwrap_or_default();
        all.moves.extend(first.moves);
        all.moves.sort_by_key(|played| played.place);
        all.moves.dedup_by_key(|played| played.place);
        Ok(all)
    }

    fn tell(&mut self, solved: &mut Solved, allowance: Fuel) -> Run<()> {
        let (job, story) = (self.job, &mut solved.story);
        if solved.margin.is_none() && solved.outcome != Outcome::Draw {
            story.plies = optional(job.within(allowance, || self.cheap_plies()))?;
        }
        let goal = match (solved.margin, story.plies) {
            (Some(margin), _) => Goal::Margin(margin),
            (None, Some(plies)) => Goal::Plies(solved.outcome, plies),
            (None, None) => Goal::Outcome(solved.outcome),
        };
        optional(job.within(allowance, || {
            let is_long = story.plies.is_some_and(|plies| plies > MAX_LINE as i64);
            self.follow(goal, if is_long { MAX_OPENING } else { MAX_LINE }, &mut story.line)?;
            for played in solved.best.moves.iter().filter(|_| story.plies.is_some()) {
                story.lengths.push(1 + number_of(&self.asker.attempt(&played.to, Property::Plies, PLIES_POSITIONS)?));
            }
            Ok(())
        }))?;
        if story.line.ending == Ending::Unfinished {
            story.line.moves.truncate(MAX_OPENING);
        }
        // Moves that keep a win but go round in a circle are not best play.
        if story.line.ending == Ending::Repeats && solved.outcome != Outcome::Draw {
            story.line = Line::default();
        }
        Ok(())
    }

    /// Halts with `Halt::Paused` unless the plies cost little, or no more than the outcome did.
    pub fn cheap_plies(&mut self) -> Run<i64> {
        let size = self.position.state.iter().map(Value::len).sum::<u64>().max(1);
        let mut work = size;
        self.lister.expand(self.position, &mut |_, _| {
            work += size;
            Ok(work <= PLIES_WORK)
        })?;
        if PLIES_WORK / work < 256 {
            return Err(Halt::Paused);
        }
        let effort = (PLIES_WORK / work).min(PLIES_POSITIONS).max(2 * self.asker.effort().positions);
        self.asker.attempt(self.position, Property::Plies, effort).map(|answer| number_of(&answer))
    }
}

/// The result of work that an answer can do without. A fault in the rules is still reported.
pub fn optional<T>(result: Run<T>) -> Run<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Paused | Halt::Limit(_) | Halt::Undefined(_)) => Ok(None),
        Err(halt) => Err(halt),
    }
}
