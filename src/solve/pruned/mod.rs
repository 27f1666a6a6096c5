//! A search that prunes: alpha-beta for outcomes and margins, on all threads, with a table that forgets when it is full.
//!
//! It takes over from the plain depth-first search once a question has proved large, and hands back a game in which
//! it meets a cycle, a very long line, a great many moves, or numbers that it cannot hold.

mod bits;
mod code;
mod game;
mod goals;
mod images;
mod interval;
mod keyed;
mod listing;
mod order;
mod searcher;
mod table;
mod team;
mod walk;

use super::costs::FUEL_PER_MOVE;
use super::hashed::Space;
use super::keys::Layout;
use super::search::{FIRST_TURN, Search, SearchResult, SearchStop, Turn};
use super::{Answer, Property, SolveContext};
use crate::base::fuel::Fuel;
use crate::base::halt::Halt;
use crate::base::limits::{Backend, Budget, Limit};
use crate::codegen::cells;
use crate::interp::{Interpreter, Position};
use crate::lang::rules::GameResult;
use game::Game;

/// It leaves the later searches one part in this many of each turn, once it has run for so many times as long as it
/// compiled; they will have to compile too.
const SMALL_SHARE: u64 = 32;
const HEAD_START: u32 = 8;

/// Fewer positions say nothing about how often it repeats itself.
const FAIR_SAMPLE: u64 = 1 << 10;

/// Those of its searches that the rules allow.
pub fn searches(interp: &Interpreter<'_>) -> Vec<Box<dyn Search>> {
    let is_eager = interp.budget.backend != Backend::Cheapest;
    vec![Box::new(Pruned { game: None, is_eager, has_declined: false })]
}

struct Pruned {
    game: Option<Game>,
    /// It takes small games too, and compiles them at once.
    is_eager: bool,
    has_declined: bool,
}

impl Search for Pruned {
    fn accepts(&self, _: &SolveContext<'_, '_>, property: Property) -> bool {
        !self.has_declined && (property.is_outcome() || property == Property::Margin)
    }

    /// Counts moves at the usual price.
    fn fuel(&self, turn: &Turn) -> Option<u64> {
        let is_due = self.game.is_some() || self.is_eager || turn.moves > FIRST_TURN;
        is_due.then(|| (turn.share / self.shares().0).max(1))
    }

    fn run(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        keys: &mut Space,
        position: &Position,
        property: Property,
        fuel: u64,
    ) -> SearchResult<Answer> {
        let until = Fuel::used() + Fuel::of_units(fuel.saturating_mul(FUEL_PER_MOVE));
        let result = self.run_until(cx, keys, position, property, until);
        match result {
            Ok(_) => cx.costs.note("depth-first search that prunes, because bounds settle the question"),
            Err(SearchStop::Declined) => (self.game, self.has_declined) = (None, true),
            Err(SearchStop::Halt(Halt::Limit(Limit::Positions | Limit::Memory))) => self.game = None,
            Err(_) => {}
        }
        result
    }

    fn share_left(&self, turn: &Turn) -> u64 {
        self.shares().1.map_or(0, |parts| turn.share / parts)
    }

    fn forget_keys(&mut self, _: &Budget) {
        self.game.take_if(|game| game.layout().is_none());
    }
}

impl Pruned {
    /// Its own part of a turn and that of the later searches, each as one part in so many.
    ///
    /// Where many lines with different scores meet, a position is searched for goal after goal, and a search that
    /// finds each value once may be faster.
    fn shares(&self) -> (u64, Option<u64>) {
        let Some(game) = &self.game else { return (1, Some(1)) };
        let counts = game.counts();
        // Their share of a long search keeps falling, since their tables would crowd out this one.
        let parts = SMALL_SHARE * (1 + game.spent.units() / Fuel::seconds(1).units()).isqrt();
        match 16 * counts.repeats / counts.positions.max(FAIR_SAMPLE) {
            14.. => (4, Some(1)),
            8.. => (1, Some(1)),
            _ => (1, (game.spent > game.compiling * HEAD_START + Fuel::millis(2)).then_some(parts)),
        }
    }

    fn run_until(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        keys: &mut Space,
        position: &Position,
        property: Property,
        until: Fuel,
    ) -> SearchResult<Answer> {
        loop {
            let Some(game) = &mut self.game else {
                self.game = Some(self.set_up(cx.interp, &row_of(cx.interp, position), keys.layout(), true)?);
                continue;
            };
            let (row, may_use_symmetry) = match game.run(cx, keys, position, property, until) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) if Fuel::used() < until => continue,
                Ok(None) => return Err(Halt::Paused.into()),
                // The question is about a board of another size.
                Err(SearchStop::Misfit(row))
                    if game.cannot_hold(cx.interp, &row) && row == row_of(cx.interp, position) =>
                {
                    self.game = None;
                    continue;
                }
                Err(SearchStop::Misfit(row)) if game.layout().is_some() => (row, true),
                Err(SearchStop::Declined) if game.uses_symmetry() => (row_of(cx.interp, position), false),
                Err(stop) => return Err(stop),
            };
            cx.interp.budget.poll()?;
            self.game =
                Some(self.set_up(cx.interp, &row, self.game.as_ref().and_then(Game::layout), may_use_symmetry)?);
            if Fuel::used() >= until {
                return Err(Halt::Paused.into());
            }
        }
    }

    /// A game whose keys have room for `row`, and for all that `earlier` was made for.
    fn set_up(
        &self,
        interp: &Interpreter<'_>,
        row: &[i64],
        earlier: Option<&Layout>,
        may_use_symmetry: bool,
    ) -> SearchResult<Game> {
        let wait = Fuel::millis(1) / 4 + self.game.as_ref().map_or(Fuel::default(), |game| game.compiling / 2);
        let wait = if self.is_eager { Fuel::default() } else { wait };
        let can_draw = interp.rules.ends.iter().any(|end| matches!(end.result, GameResult::Draw));
        let is_first = self.game.is_none();
        match Layout::new(interp, row, earlier).or_else(|| is_first.then(|| Layout::new(interp, row, None))?) {
            Some(layout) => Ok(Game::keyed(interp, layout, wait, may_use_symmetry)?),
            None if can_draw || interp.rules.for_points => Ok(Game::shared(interp)?),
            // With only wins and losses, the plain search cuts off as much on the same keys.
            None => Err(SearchStop::Declined),
        }
    }
}

fn row_of(interp: &Interpreter<'_>, position: &Position) -> Vec<i64> {
    let mut row = Vec::new();
    cells::flatten(interp.rules, interp.facts, position, &mut row);
    row
}
