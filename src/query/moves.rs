//! Best moves, and lines of best play.

use rustc_hash::FxHashSet;

use super::spot::{Asker, Spot, number_of};
use crate::base::halt::{Halt, Run};
use crate::base::limits::Limit;
use crate::interp::{Chosen, Outcome, Position, Standing, Step};
use crate::solve::{Answer, Property};

/// A move, and where it leads.
#[derive(Clone, Debug)]
pub struct Played {
    /// Its place in move order.
    pub place: u64,
    pub chosen: Chosen,
    pub to: Position,
    pub again: bool,
    pub score: i64,
}

/// What a move must keep, to count as best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// This outcome. In a loss every move keeps it.
    Outcome(Outcome),
    /// A win or a loss, in exactly this many plies.
    Plies(Outcome, i64),
    Margin(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HowMany {
    First,
    All,
}

/// The moves that keep a goal, in move order.
#[derive(Debug, Default)]
pub struct KeptMoves {
    pub moves: Vec<Played>,
    /// Whether every other move is known not to keep it.
    pub complete: bool,
    /// A limit that hid a move.
    pub limit: Option<Limit>,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Each with the player who makes it.
    pub moves: Vec<(u8, Played)>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ending {
    /// Play goes on past the moves shown.
    #[default]
    Unfinished,
    /// The last move leads to an earlier position of the line.
    Repeats,
    /// The game is over, with this player to move.
    Over(u8),
}

const FIRST_EFFORT: u64 = 256;

impl Goal {
    fn is_kept(self, asker: &mut Asker<'_, '_>, played: &Played, effort: u64) -> Run<bool> {
        let mut ask = |need| asker.attempt(&played.to, need, effort);
        Ok(match self {
            Goal::Margin(margin) => {
                let rest = i128::from(number_of(&ask(Property::Margin)?));
                i128::from(played.score) + if played.again { rest } else { -rest } == i128::from(margin)
            }
            Goal::Outcome(outcome) | Goal::Plies(outcome, _)
                if outcome != Outcome::Lose
                    && ask(Property::Is(outcome.for_mover(played.again)))? != Answer::Truth(true) =>
            {
                false
            }
            Goal::Outcome(_) => true,
            Goal::Plies(_, plies) => number_of(&ask(Property::Plies)?) == plies - 1,
        })
    }

    /// The goal of whoever chooses after a move that keeps this one.
    fn after(self, played: &Played) -> Goal {
        match self {
            Goal::Outcome(outcome) => Goal::Outcome(outcome.for_mover(played.again)),
            Goal::Plies(outcome, plies) => Goal::Plies(outcome.for_mover(played.again), plies - 1),
            Goal::Margin(margin) if played.again => Goal::Margin(margin.saturating_sub(played.score)),
            Goal::Margin(margin) => Goal::Margin(played.score.saturating_sub(margin)),
        }
    }
}

/// Moves being sorted into those that keep a goal and those that do not.
struct MoveFilter {
    goal: Goal,
    how_many: HowMany,
    kept: Vec<Played>,
    waiting: Vec<Played>,
    limit: Option<Limit>,
    /// Some moves were left untried.
    cut_short: bool,
}

impl MoveFilter {
    /// Tries one move. Returns whether to go on to another.
    fn sort(&mut self, asker: &mut Asker<'_, '_>, played: Played, effort: u64) -> Run<bool> {
        self.cut_short |= self.how_many == HowMany::First && !self.kept.is_empty();
        if self.cut_short {
            return Ok(false);
        }
        match self.goal.is_kept(asker, &played, effort) {
            Ok(true) => self.kept.push(played),
            Ok(false) => {}
            Err(halt) if asker.job.is_called_off(&halt) => self.cut_short = true,
            Err(Halt::Paused) if effort < u64::MAX => self.waiting.push(played),
            Err(Halt::Limit(limit)) => {
                self.limit = Some(limit);
                self.cut_short = limit.is_stop();
            }
            Err(halt) => return Err(halt),
        }
        Ok(!self.cut_short)
    }
}

impl Spot<'_, '_> {
    /// The number of legal moves.
    pub fn options(&mut self) -> Run<i64> {
        let mut count = 0;
        self.lister.expand(self.position, &mut |_, step| {
            count += 1;
            // A move that overflows may or may not be legal.
            step.to.map(|_| true).ok_or(Limit::Overflow.into())
        })?;
        Ok(count)
    }

    /// What the best moves here keep; `None` in a loss, where no move is best.
    pub fn goal(&mut self) -> Run<Option<Goal>> {
        if self.job.rules.for_points {
            return Ok(Some(Goal::Margin(self.number(Property::Margin)?)));
        }
        Ok(Some(self.outcome()?).filter(|outcome| *outcome != Outcome::Lose).map(Goal::Outcome))
    }

    /// Every best move, or the limit that hides one.
    pub fn all_best_moves(&mut self) -> Run<Vec<Played>> {
        let Some(goal) = self.goal()? else { return Ok(Vec::new()) };
        let sifted = self.sift(self.position, goal, HowMany::All)?;
        if sifted.complete { Ok(sifted.moves) } else { Err(sifted.limit.map_or(Halt::Paused, Halt::Limit)) }
    }

    /// Asks about the moves in rounds of growing effort, so that an endless branch hides no other.
    /// A limit or a spent allowance leaves the result incomplete.
    pub fn sift(&mut self, position: &Position, goal: Goal, how_many: HowMany) -> Run<KeptMoves> {
        if goal == Goal::Outcome(Outcome::Win)
            && let Some(sifted) = self.sift_by_automaton(position, how_many)?
        {
            return Ok(sifted);
        }
        let mut filter =
            MoveFilter { goal, how_many, kept: Vec::new(), waiting: Vec::new(), limit: None, cut_short: false };
        let (mut place, mut memory) = (0, self.job.budget.claim());
        let listed = self.lister.expand(position, &mut |chosen, Step { to, again, score }| {
            place += 1;
            let Some(to) = to else {
                filter.limit = Some(Limit::Overflow);
                return Ok(true);
            };
            let bytes = 2 * size_of::<Played>() + size_of_val(&chosen.args[..]) + to.bytes();
            memory.set((filter.kept.len() + filter.waiting.len()) * bytes)?;
            filter.sort(&mut self.asker, Played { place, chosen: chosen.clone(), to, again, score }, FIRST_EFFORT)
        });
        match listed {
            Err(halt) if self.job.is_called_off(&halt) => filter.cut_short = true,
            Err(Halt::Limit(limit)) => filter.limit = Some(limit),
            other => drop(other?),
        }
        let mut effort = FIRST_EFFORT;
        while !filter.waiting.is_empty() {
            effort = effort.saturating_mul(4);
            for played in std::mem::take(&mut filter.waiting) {
                filter.sort(&mut self.asker, played, effort)?;
            }
        }
        filter.kept.sort_unstable_by_key(|played| played.place);
        Ok(KeptMoves { moves: filter.kept, complete: !filter.cut_short && filter.limit.is_none(), limit: filter.limit })
    }

    /// The winning moves of a position that has too many moves to list. Places count those alone.
    fn sift_by_automaton(&self, position: &Position, how_many: HowMany) -> Run<Option<KeptMoves>> {
        let mut moves = Vec::new();
        let covered = self.asker.winning_moves(position, &mut |chosen, Step { to, again, score }| {
            let place = moves.len() as u64;
            moves.extend(to.map(|to| Played { place, chosen: chosen.clone(), to, again, score }));
            Ok(how_many == HowMany::All)
        });
        match covered {
            Ok(covered) => Ok(covered.then(|| KeptMoves {
                complete: how_many == HowMany::All || moves.is_empty(),
                moves,
                limit: None,
            })),
            Err(halt) if self.job.is_called_off(&halt) => Ok(Some(KeptMoves { moves, complete: false, limit: None })),
            Err(Halt::Limit(limit)) => Ok(Some(KeptMoves { moves, complete: false, limit: Some(limit) })),
            Err(halt) => Err(halt),
        }
    }

    /// Adds up to `most` moves that keep `goal` to `line`, which holds those found if it halts.
    pub fn follow(&mut self, mut goal: Goal, most: usize, line: &mut Line) -> Run<()> {
        let (mut position, mut turn) = (self.position.clone(), self.turn);
        let mut seen = FxHashSet::default();
        loop {
            if let Standing::Over(_) = self.lister.expand(&position, &mut |_, _| Ok(false))? {
                line.ending = Ending::Over(turn);
                return Ok(());
            }
            if !seen.insert((position.clone(), turn)) {
                line.ending = Ending::Repeats;
                return Ok(());
            }
            if line.moves.len() >= most {
                return Ok(());
            }
            let Some(played) = self.sift(&position, goal, HowMany::First)?.moves.pop() else { return Ok(()) };
            goal = goal.after(&played);
            position.clone_from(&played.to);
            let next = match played.again {
                _ if self.lister.facts.keeps_turn => position.turn,
                true => turn,
                false => 1 - turn,
            };
            line.moves.push((std::mem::replace(&mut turn, next), played));
        }
    }
}
