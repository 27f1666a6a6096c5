//! Gives the engines turns of growing size until one answers.
//!
//! A search costs only what play reaches; a table costs its whole size, but far less a position. So
//! the searches go first, and a table is built once it costs about as much as they have.

mod searches;
#[cfg(test)]
mod tests;

use super::costs::CostModel;
use super::measure::Measure;
use super::search::{FIRST_TURN, Search};
use super::table::{Listed, Lookup, Sweep, Table};
use super::{Answer, Axis, Census, Engine, Property, SolveContext, Tally, engines};
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Budget, Limit};
use crate::interp::{Interpreter, Position, Visit};
use searches::Searches;

/// Turns count moves, and callers count positions. A position is taken to have this many moves, and the turns
/// before the last to add as many again.
const MOVES_PER_POSITION: u64 = 16;

pub struct Planner {
    pub costs: CostModel,
    /// In the order of look-up.
    tables: Vec<Box<dyn Table>>,
    /// The places in `tables`, cheapest to build first.
    by_cost: Vec<usize>,
    searches: Searches,
}

impl Planner {
    pub fn new(interp: &Interpreter<'_>, engine: Engine, proved: Vec<Box<dyn Table>>) -> Planner {
        Planner::of(interp.budget, engine, engines::tables(interp, proved), engines::searches(interp))
    }

    fn of(budget: &Budget, engine: Engine, tables: Vec<Box<dyn Table>>, searches: Vec<Box<dyn Search>>) -> Planner {
        let mut by_cost: Vec<usize> = (0..tables.len()).collect();
        by_cost.sort_by_key(|place| tables[*place].cost());
        Planner { costs: CostModel::new(engine), tables, by_cost, searches: Searches::new(budget, searches) }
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
                && cx.costs.should_tabulate(cx.costs.moves)
                && by_cost.iter().any(|place| tables[*place].build(cx, lookup, at_any_cost))
                && let Some(answer) = look_up(tables, cx, lookup)?
            {
                return Ok(answer);
            }
            if let Some(answer) = searches.take_turn(cx, position, property, moves)? {
                return Ok(answer);
            }
            // A turn counts in full however little was listed, so that the tables get their chance.
            cx.costs.catch_up(searches.offered / 2);
            if searches.offered.saturating_add(FIRST_TURN) / MOVES_PER_POSITION >= effort || cx.interp.fuel == Some(0) {
                return Err(Halt::Paused);
            }
            // Of two searches that run neck and neck, the loser wastes all of its last turn.
            moves = moves.saturating_add(if searches.is_close() { moves / 8 } else { moves });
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

    pub fn list(&mut self, interp: &mut Interpreter<'_>, sweep: &Sweep<'_>, visit: &mut Listed<'_>) -> bool {
        let cx = &mut SolveContext { interp, costs: &mut self.costs };
        self.by_cost.iter().any(|place| self.tables[*place].list(cx, sweep, visit))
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
