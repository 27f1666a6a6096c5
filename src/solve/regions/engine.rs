//! Offers the regions of a board to the planner.

use std::time::Duration;

use super::board::Board;
use super::parts::Part;
use super::{Regions, SplitResult, Tables};
use crate::base::fuel::Fuel;
use crate::base::halt::Halt;
use crate::base::limits::Limit;
use crate::base::random::any_of;
use crate::interp::{Interpreter, Outcome, Position};
use crate::ir;
use crate::lang::rules::{GameResult, Reads};
use crate::solve::hashed::Space;
use crate::solve::search::{FIRST_TURN, Search, SearchResult, SearchStop, Turn};
use crate::solve::{Answer, Property, SolveContext};

const NOTE: &str = "sums of independent regions, because each move reads and changes a few cells";

/// The fuel that a move of a plain search takes, with its share of storing positions.
const MOVE_FUEL: u64 = 40;

/// The least turn of an engine that compiles every job, in moves, so that small games get their regions too.
const EAGER_TURN: u64 = 1 << 16;

/// A game that a plain search settles in turns no longer than this is not worth its patterns.
const SHORT_TURN: u64 = 8 * FIRST_TURN;

/// A smaller position is no board.
const LEAST_CELLS: usize = 6;

/// Random play is sampled for at least this many moves.
const SAMPLED_MOVES: u32 = 200;

/// In how many positions of a hundred the board must be split for this engine to run.
const WORTH_TRYING: u32 = 4;

/// From so many positions of a hundred on, it leaves the other searches one part in so many of the time.
const SHARES: [(u32, u64); 2] = [(50, 64), (20, 16)];

#[derive(Default)]
struct RegionSearch {
    regions: Regions,
    /// In how many positions of a hundred random play found the last board split.
    splitting: u32,
}

/// Those of its searches that the rules allow: two players take turns, and a move depends on the state alone.
pub fn searches(interp: &Interpreter<'_>) -> Vec<Box<dyn Search>> {
    let (rules, facts, mut reads) = (interp.rules, interp.facts, Reads::default());
    if rules.is_puzzle() || rules.for_points || facts.uses_again || facts.strategy.is_some() {
        return Vec::new();
    }
    rules.moves.iter().for_each(|rule| rule.each_expr(&mut |expr| reads.add(expr, &rules.defs)));
    rules.ends.iter().for_each(|end| reads.add(&end.condition, &rules.defs));
    let has_history = reads.last || facts.keeps_opening || !facts.keeps_prev.is_empty();
    let has_draws = rules.ends.iter().any(|end| !matches!(end.result, GameResult::Wins(_) | GameResult::Loses(_)));
    if has_history || has_draws || ir::independent_heaps(rules, facts).is_some() {
        return Vec::new();
    }
    vec![Box::new(RegionSearch::default())]
}

impl Search for RegionSearch {
    fn accepts(&self, _cx: &SolveContext<'_, '_>, need: Property) -> bool {
        need.is_outcome() || need == Property::Grundy
    }

    /// Counts moves.
    fn fuel(&self, turn: &Turn) -> Option<u64> {
        Some(if turn.moves <= SHORT_TURN && self.splitting < WORTH_TRYING { 0 } else { turn.share })
    }

    fn run(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        _keys: &mut Space,
        position: &Position,
        property: Property,
        fuel: u64,
    ) -> SearchResult<Answer> {
        let is_eager = cx.costs.should_compile(0);
        let fuel = if is_eager { fuel.max(EAGER_TURN) } else { fuel };
        if fuel == 0 {
            return Err(Halt::Paused.into());
        }
        self.splitting = 0;
        let allowance = Fuel::from(Duration::from_nanos(fuel.saturating_mul(MOVE_FUEL)));
        let answer = self.regions.solve(cx.interp, position, |tables, key| {
            let board = &mut tables.parts.board;
            (board.is_finite && board.cell_count() >= LEAST_CELLS && board.misses(key).is_empty())
                .then_some(())
                .ok_or(None)?;
            if tables.splitting < WORTH_TRYING {
                tables.splitting = sample(board, key)?;
            }
            self.splitting = Some(tables.splitting).filter(|share| *share >= WORTH_TRYING).ok_or(None)?;
            cx.costs.note(NOTE);
            let sum = tables.parts.of_position(key)?;
            allowance.allow(|| answer(tables, &sum, position.turn.into(), property))
        });
        answer.map_err(|stop| match stop {
            None | Some(Limit::Overflow) => SearchStop::Declined,
            Some(Limit::OutOfFuel) => Halt::Paused.into(),
            Some(limit) => limit.into(),
        })
    }

    fn share_left(&self, turn: &Turn) -> u64 {
        turn.share / SHARES.iter().find(|(least, _)| self.splitting >= *least).map_or(1, |(_, parts)| *parts)
    }
}

/// All that a pause loses is the way down from `sum`, since each solved part or sum is stored.
fn answer(tables: &mut Tables, sum: &[Part], side: usize, property: Property) -> SplitResult<Answer> {
    let Tables { parts, nimbers, sums, .. } = tables;
    let wins = match (parts.board.is_impartial, property) {
        (true, Property::Grundy) => return Ok(Answer::Number(nimbers.grundy_of_sum(parts, sum)?.into())),
        (false, Property::Grundy) => return Err(None),
        (true, _) => nimbers.wins(parts, sum)?,
        (false, _) => sums.wins(parts, sum, side)?,
    };
    Ok(property.of_outcome(if wins { Outcome::Win } else { Outcome::Lose }))
}

/// In how many positions of a hundred random play from `start` finds more than one region.
fn sample(board: &mut Board, start: &[u64]) -> SplitResult<u32> {
    let (mut random, mut regions, mut set) = (fastrand::Rng::with_seed(1), Vec::new(), Vec::new());
    let (mut seen, mut split) = (0, 0);
    while seen < SAMPLED_MOVES {
        let mut key = start.to_vec();
        for side in (0..2).cycle().take(SAMPLED_MOVES as usize) {
            board.split(&key, &mut regions)?;
            (seen, split) = (seen + 1, split + u32::from(regions.len() > key.len()));
            board.applying(&key, &mut set);
            let moves = [side, 1 - side].map(|side| board.moves_in(&set, side).collect::<Vec<usize>>());
            let Some(pattern) = moves.into_iter().find_map(|moves| any_of(&mut random, moves)) else { break };
            board.play(&mut key, pattern);
        }
    }
    Ok(100 * split / seen)
}
