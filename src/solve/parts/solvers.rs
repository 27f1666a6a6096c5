//! Impartial sums in which each kind of part is a game for a solver of its own, with all the engines.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::kind::{Kind, with_rules};
use super::split::{Splitter, declining};
use super::{LESSER_SHARE, Pace, is_full};
use crate::base::halt::Halt;
use crate::base::limits::{Budget, MemoryClaim};
use crate::interp::Position;
use crate::ir::Sum;
use crate::solve::hashed::Space;
use crate::solve::search::{Search, SearchResult, SearchStop, Turn};
use crate::solve::{Answer, Engine, Property, SolveContext, Solver, SolverState};

const BY_SOLVERS: &str = "a solver for each kind of part, because no move sees two parts";

/// A solver's effort counts positions, and its turns together take twice the last one.
const MOVES_PER_EFFORT: u64 = 16;

pub struct BySolvers {
    splitter: Splitter<PartSolver>,
    /// The parts that have no value yet.
    unknown: Vec<usize>,
}

struct PartSolver {
    kind: Kind,
    state: Option<SolverState>,
    /// `None` for a part that has no Grundy value.
    values: FxHashMap<Vec<i64>, Option<i64>>,
    memory: MemoryClaim,
}

impl BySolvers {
    pub fn new(budget: &Budget, sum: Arc<Sum>) -> BySolvers {
        BySolvers { splitter: Splitter::new(budget, sum), unknown: Vec::new() }
    }

    fn answer(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        position: &Position,
        property: Property,
        moves: u64,
    ) -> SearchResult<Answer> {
        let (BySolvers { splitter, unknown }, budget) = (self, cx.interp.budget);
        let keep = &mut |kind| PartSolver { kind, state: None, values: FxHashMap::default(), memory: budget.claim() };
        splitter.split(cx.interp, position, keep)?;
        let Splitter { kinds, parts, cells, .. } = splitter;
        let (pace, mut sum) = (Pace::of_moves(moves), 0);
        let part = |index: usize| (parts[index].0, &cells[parts[index].1.clone()]);
        unknown.clear();
        for (index, (kind, cells)) in (0..parts.len()).map(part).enumerate() {
            match kinds[kind].values.get(cells) {
                Some(value) => sum ^= value.ok_or(SearchStop::Declined)?,
                None => unknown.push(index),
            }
        }
        // The largest comes last, since its outcome may be enough.
        unknown.sort_by_cached_key(|index| {
            part(*index).1.iter().map(|cell| u128::from(cell.unsigned_abs())).sum::<u128>()
        });
        for (index, (kind, cells)) in unknown.iter().map(|index| part(*index)).enumerate() {
            if index > 0 && pace.is_over() {
                return Err(Halt::Paused.into());
            }
            sum ^= match kinds[kind].value(cx, cells, moves) {
                Err(SearchStop::Halt(Halt::Paused))
                    if sum == 0 && index + 1 == unknown.len() && property.is_outcome() =>
                {
                    return kinds[kind].ask(cx, cells, property, moves).inspect(|_| cx.costs.note(BY_SOLVERS));
                }
                value => value?,
            };
        }
        cx.costs.note(BY_SOLVERS);
        Ok(property.of_grundy(sum))
    }
}

impl PartSolver {
    fn value(&mut self, cx: &mut SolveContext<'_, '_>, part: &[i64], moves: u64) -> SearchResult<i64> {
        if !self.values.contains_key(part) {
            let value = match self.ask(cx, part, Property::Grundy, moves) {
                Ok(Answer::Number(value)) => Some(value),
                Ok(_) | Err(SearchStop::Declined) => None,
                Err(stop) => return Err(stop),
            };
            self.memory.add(128 + size_of_val(part))?;
            self.values.insert(part.into(), value);
        }
        self.values[part].ok_or(SearchStop::Declined)
    }

    fn ask(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        part: &[i64],
        property: Property,
        moves: u64,
    ) -> SearchResult<Answer> {
        let engine = if cx.costs.should_compile(0) { Engine::Compiled } else { Engine::Auto };
        let rules = self.kind.rules.as_deref().unwrap_or(cx.interp.rules);
        let own = with_rules(cx.interp, rules);
        let mut solver = match self.state.take() {
            Some(state) => Solver::attach(own, state),
            None => Solver::new(own, engine, Vec::new()),
        };
        let answer = solver.attempt(&self.kind.lone(part, 0), property, moves / MOVES_PER_EFFORT);
        solver.take_notes().iter().for_each(|note| cx.costs.note(format!("in one part, {note}")));
        cx.interp.fuel = solver.interp.fuel;
        self.state = Some(solver.detach());
        answer.map_err(declining)
    }
}

impl Search for BySolvers {
    fn accepts(&self, _: &SolveContext<'_, '_>, property: Property) -> bool {
        property.is_outcome() || property == Property::Grundy
    }

    /// Counts moves.
    fn fuel(&self, turn: &Turn) -> Option<u64> {
        Some(turn.share)
    }

    fn run(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        _: &mut Space,
        position: &Position,
        property: Property,
        fuel: u64,
    ) -> SearchResult<Answer> {
        let answer = self.answer(cx, position, property, fuel);
        if is_full(&answer) {
            self.splitter.clear(cx.interp.budget);
            return Err(SearchStop::Declined);
        }
        answer
    }

    /// A search of the whole may find a win without the value of any part, which matters where one is large.
    fn share_left(&self, turn: &Turn) -> u64 {
        let is_small = |index: &usize| super::is_small(&self.splitter.cells[self.splitter.parts[*index].1.clone()]);
        if self.unknown.iter().all(is_small) { turn.share / LESSER_SHARE } else { turn.share / 2 }
    }
}
