//! Gives the engines turns of growing size until one answers.
//!
//! A search costs only what play reaches; a table costs its whole size, but far less a position. So
//! the searches go first, and a table is built once it costs about as much as they have.

#[cfg(test)]
mod tests;

use super::costs::CostModel;
use super::hashed::Space;
use super::measure::Measure;
use super::search::{FIRST_TURN, LaterSearches, Search, SearchResult, SearchStop, Turn};
use super::table::{Lookup, Sweep, Table};
use super::{Answer, Axis, Census, Engine, Property, SolveContext, Tally, engines};
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Budget, Limit};
use crate::interp::{Interpreter, Position, Visit};

/// Turns count moves, and callers count positions. A position is taken to have this many moves.
const MOVES_PER_POSITION: u64 = 8;

pub struct Planner {
    pub costs: CostModel,
    /// In the order of look-up.
    tables: Vec<Box<dyn Table>>,
    /// The places in `tables`, cheapest to build first.
    by_cost: Vec<usize>,
    searches: Searches,
}

/// The searches of one game, and how they stand on the question at hand.
struct Searches {
    entries: Vec<SearchEntry>,
    keys: Space,
    /// The limit that last made one of them give up.
    limit: Option<Limit>,
}

struct SearchEntry {
    search: Box<dyn Search>,
    is_running: bool,
    last_fuel: Option<u64>,
}

impl Planner {
    pub fn new(interp: &Interpreter<'_>, engine: Engine, proved: Vec<Box<dyn Table>>) -> Planner {
        Planner::of(interp.budget, engine, engines::tables(interp, proved), engines::searches(interp))
    }

    fn of(budget: &Budget, engine: Engine, tables: Vec<Box<dyn Table>>, searches: Vec<Box<dyn Search>>) -> Planner {
        let mut by_cost: Vec<usize> = (0..tables.len()).collect();
        by_cost.sort_by_key(|place| tables[*place].cost());
        let entries = searches.into_iter().map(|search| SearchEntry { search, is_running: false, last_fuel: None });
        let searches = Searches { entries: entries.collect(), keys: Space::new(budget), limit: None };
        Planner { costs: CostModel::new(engine), tables, by_cost, searches }
    }

    /// Gives up with `Halt::Paused` after about `effort` new positions, or when the interpreter's fuel is spent.
    pub fn attempt(
        &mut self,
        interp: &mut Interpreter<'_>,
        position: &Position,
        property: Property,
        effort: u64,
    ) -> Run<Answer> {
        let Planner { costs, tables, by_cost, searches } = self;
        costs.credit(1);
        let lookup = Measure::of(property, interp).map(|measure| Lookup { position, property, measure });
        let cx = &mut SolveContext { interp, costs };
        if let Some(lookup) = &lookup
            && let Some(answer) = look_up(tables, cx, lookup)?
        {
            return Ok(answer);
        }
        if property == Property::Positions && effort == u64::MAX {
            return Ok(Answer::Number(searches.census(cx, position, false)?.by_depth.iter().sum::<u64>() as i64));
        }
        searches.begin(cx, property);
        let mut moves = FIRST_TURN;
        loop {
            let at_any_cost = searches.limit == Some(Limit::Memory);
            if let Some(lookup) = &lookup
                && cx.costs.should_compile(cx.costs.moves)
                && by_cost.iter().any(|place| tables[*place].build(cx, lookup, at_any_cost))
                && let Some(answer) = look_up(tables, cx, lookup)?
            {
                return Ok(answer);
            }
            if let Some(answer) = searches.take_turn(cx, position, property, moves)? {
                return Ok(answer);
            }
            // A turn counts in full however little was listed, so that the tables get their chance.
            cx.costs.moves = cx.costs.moves.max(moves);
            if moves / MOVES_PER_POSITION >= effort || cx.interp.fuel == Some(0) {
                return Err(Halt::Paused);
            }
            moves = moves.saturating_mul(2);
        }
    }

    pub fn census(&mut self, interp: &mut Interpreter<'_>, position: &Position) -> Run<Census> {
        self.searches.census(&mut SolveContext { interp, costs: &mut self.costs }, position, true)
    }

    pub fn expect(&mut self, interp: &Interpreter<'_>, corners: &[Position], rows: u64) {
        self.costs.credit(rows);
        self.tables.iter_mut().for_each(|table| table.expect(interp, corners));
    }

    pub fn tally(
        &mut self,
        interp: &mut Interpreter<'_>,
        base: &Position,
        axes: &[Axis],
        property: Property,
    ) -> Option<Tally> {
        let sweep = Sweep::new(base, axes, property, Measure::of(property, interp)?)?;
        let cx = &mut SolveContext { interp, costs: &mut self.costs };
        self.by_cost.iter().find_map(|place| self.tables[*place].tally(cx, &sweep))
    }

    pub fn winning_moves(&self, interp: &Interpreter<'_>, position: &Position, visit: &mut Visit<'_>) -> Run<bool> {
        for table in &self.tables {
            if table.winning_moves(interp, position, visit)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

#[inline]
fn look_up(tables: &mut [Box<dyn Table>], cx: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>) -> Run<Option<Answer>> {
    for table in tables {
        if let Some(answer) = table.look_up(cx, lookup)? {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}

impl Searches {
    fn begin(&mut self, cx: &SolveContext<'_, '_>, property: Property) {
        self.limit = None;
        for entry in &mut self.entries {
            (entry.is_running, entry.last_fuel) = (entry.search.accepts(cx, property), None);
        }
    }

    /// Runs each search that is still working on the question. Fails once limits have stopped them all.
    fn take_turn(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        position: &Position,
        property: Property,
        moves: u64,
    ) -> Run<Option<Answer>> {
        if let Some(limit) = self.limit.filter(|_| self.entries.iter().all(|entry| !entry.is_running)) {
            return Err(limit.into());
        }
        let mut turn = Turn { moves, share: moves, is_first: true, last_fuel: None };
        for place in 0..self.entries.len() {
            let entry = &mut self.entries[place];
            turn.last_fuel = entry.last_fuel;
            if entry.is_running
                && let Some(fuel) = entry.search.fuel(&turn)
            {
                entry.last_fuel = Some(fuel);
                let stop = match self.run(place, cx, |search, cx, keys| search.run(cx, keys, position, property, fuel))
                {
                    Ok(answer) => return Ok(Some(answer)),
                    Err(stop) => stop,
                };
                cx.interp.budget.poll()?;
                match stop {
                    SearchStop::Halt(Halt::Paused) => turn.share = self.entries[place].search.share_left(&turn),
                    SearchStop::Halt(Halt::Limit(limit)) => self.give_up(place, Some(limit), cx.interp.budget),
                    SearchStop::Halt(halt) => return Err(halt),
                    SearchStop::Declined | SearchStop::Misfit(_) => self.give_up(place, None, cx.interp.budget),
                }
            }
            turn.is_first &= !self.entries[place].is_running;
        }
        Ok(None)
    }

    /// The count of the first search that does not decline. The last in the list never does.
    fn census(&mut self, cx: &mut SolveContext<'_, '_>, position: &Position, solve: bool) -> Run<Census> {
        for place in 0..self.entries.len() {
            match self.run(place, cx, |search, cx, keys| search.census(cx, keys, position, solve)) {
                Ok(census) => return Ok(census),
                Err(SearchStop::Halt(halt)) => return Err(halt),
                Err(SearchStop::Declined | SearchStop::Misfit(_)) => {}
            }
        }
        Err(Limit::Positions.into())
    }

    /// Runs `work` on one search, and again with wider keys for as long as a position does not fit them.
    #[inline]
    fn run<T>(
        &mut self,
        place: usize,
        cx: &mut SolveContext<'_, '_>,
        mut work: impl FnMut(&mut dyn Search, &mut SolveContext<'_, '_>, &mut Space) -> SearchResult<T>,
    ) -> SearchResult<T> {
        loop {
            match work(&mut *self.entries[place].search, cx, &mut self.keys) {
                Err(SearchStop::Misfit(row)) => self.keys.widen(cx.interp, &row),
                result => return result,
            }
            self.forget_keys(cx.interp.budget);
        }
    }

    /// Takes one search off the question. `own` is the limit that stopped it, if any.
    fn give_up(&mut self, place: usize, own: Option<Limit>, budget: &Budget) {
        self.entries[place].is_running = false;
        self.limit = own.or(self.limit);
        let Some(later) = self.limit.and_then(|_| self.entries[place].search.after_limit(own)) else { return };
        self.keys = Space::new(budget);
        self.forget_keys(budget);
        if later != LaterSearches::Continue {
            self.entries[place + 1..].iter_mut().for_each(|entry| entry.is_running = later == LaterSearches::Restart);
        }
    }

    fn forget_keys(&mut self, budget: &Budget) {
        self.entries.iter_mut().for_each(|entry| entry.search.forget_keys(budget));
    }
}
