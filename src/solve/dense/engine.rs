//! Offers dense tables to the planner.

use super::Dense;
use crate::base::halt::Run;
use crate::interp::{Interpreter, Position};
use crate::solve::{Answer, Cost, Listed, Lookup, SolveContext, Sweep, Table, Tally};

/// Answering one row of a sweep on its own costs at least as much as interpreting this many moves.
const MOVES_PER_ROW: u64 = 4;

impl Table for Dense {
    fn cost(&self) -> Cost {
        Cost::Volume
    }

    fn build(&mut self, cx: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>, at_any_cost: bool) -> bool {
        self.grow(cx, std::slice::from_ref(lookup.position), lookup.measure, at_any_cost)
    }

    fn look_up(&mut self, cx: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>) -> Run<Option<Answer>> {
        let Some((measure, number)) = self.get(cx.interp, lookup.position, lookup.measure)? else { return Ok(None) };
        measure.answer(number, lookup.property, cx.interp).map(Some)
    }

    fn expect(&mut self, interp: &Interpreter<'_>, corners: &[Position]) {
        self.announce(interp, corners);
    }

    fn tally(&mut self, cx: &mut SolveContext<'_, '_>, sweep: &Sweep<'_>) -> Option<Tally> {
        self.grow_for(cx, sweep);
        Dense::tally(self, cx.interp, &sweep.corners, sweep.measure)
    }

    fn list(&mut self, cx: &mut SolveContext<'_, '_>, sweep: &Sweep<'_>, visit: &mut Listed<'_>) -> bool {
        self.grow_for(cx, sweep);
        Dense::list(self, cx.interp, sweep, visit).is_some()
    }
}

impl Dense {
    /// The rows would otherwise be searched one by one, so they pay for a table in advance.
    fn grow_for(&mut self, cx: &mut SolveContext<'_, '_>, sweep: &Sweep<'_>) {
        cx.costs.credit(sweep.rows.saturating_sub(cx.costs.positions));
        if cx.costs.should_tabulate(sweep.rows.saturating_mul(MOVES_PER_ROW)) {
            self.grow(cx, &sweep.corners, sweep.measure, false);
        }
    }
}
