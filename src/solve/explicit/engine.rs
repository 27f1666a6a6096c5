//! Offers the explicit graph to the planner, as the search of last resort.

use super::{Explicit, Order};
use crate::base::fuel::Fuel;
use crate::base::halt::Halt;
use crate::base::limits::Budget;
use crate::interp::Position;
use crate::solve::hashed::Space;
use crate::solve::search::{Search, SearchResult, Turn};
use crate::solve::{Answer, Census, Property, SolveContext};

/// Beside a faster search, it expands one position for this many moves of its share. Interpreting a
/// position costs as much as hundreds of compiled moves, and this search is seldom the one to answer.
const MOVES_PER_POSITION: u64 = 4096;

/// The same, once it has answered a question about this game that the faster searches did not.
const MOVES_PER_POSITION_IF_USEFUL: u64 = 4;

/// Where positions burn more than this, a run expands fewer of them.
const FUEL_PER_POSITION: u64 = 6000;

/// Each run walks the graph from its root again, so it waits for this many times its last fuel.
const GROWTH: u64 = 4;

/// The fuel that it is taken to have had before its first run.
const FUEL_BEFORE_FIRST: u64 = 64;

/// The explicit graph with small positions first, which settles games whose play need not end.
pub struct SmallestFirst {
    graph: Explicit,
    has_answered: bool,
}

impl SmallestFirst {
    pub fn new(budget: &Budget) -> SmallestFirst {
        SmallestFirst { graph: Explicit::new(budget, Order::Smallest), has_answered: false }
    }
}

impl Search for SmallestFirst {
    fn is_for_endless_games(&self) -> bool {
        true
    }

    /// Counts positions.
    fn fuel(&self, turn: &Turn) -> Option<u64> {
        let positions = match (turn.is_first, self.has_answered) {
            (true, _) => turn.share,
            (false, true) => turn.share / MOVES_PER_POSITION_IF_USEFUL,
            (false, false) => (turn.share / MOVES_PER_POSITION).max(turn.moves.isqrt()),
        };
        // Turns stop growing at the largest number, and must not be waited out for ever.
        let last = turn.last_fuel.unwrap_or(FUEL_BEFORE_FIRST).min(u64::MAX / (2 * GROWTH));
        (positions / GROWTH >= last).then_some(positions)
    }

    fn run(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        _: &mut Space,
        position: &Position,
        property: Property,
        fuel: u64,
    ) -> SearchResult<Answer> {
        self.graph.until = Some(Fuel::used() + Fuel::of_units(fuel.saturating_mul(FUEL_PER_POSITION)));
        let answer = self.graph.ask(cx.interp, position, property, fuel);
        self.graph.until = None;
        match answer {
            Ok(_) => {
                self.has_answered = true;
                cx.costs.note("explicit graph with the interpreter, small positions first, because play need not end");
            }
            Err(Halt::Limit(_)) => self.graph = Explicit::new(cx.interp.budget, Order::Smallest),
            Err(_) => {}
        }
        Ok(answer?)
    }

    fn census(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        _: &mut Space,
        position: &Position,
        _: bool,
    ) -> SearchResult<Census> {
        Ok(self.graph.census(cx.interp, position)?)
    }
}
