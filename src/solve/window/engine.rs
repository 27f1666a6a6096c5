//! Offers the repeated window to the planner.

use super::Window;
use crate::base::audit::Trust;
use crate::base::halt::Run;
use crate::interp::Position;
use crate::solve::{Answer, Cost, Lookup, Need, SolveContext, Sweep, Table, Tally};

/// Every try gets at least this many steps, which is enough for a small game.
const LEAST_STEPS: u64 = 1 << 14;

/// The next try waits until the searches have done this many times as much, so that failed tries
/// stay a fixed part of the work.
const RETRY_FACTOR: u64 = 4;

/// A sweep of at most this many rows is quicker in a dense table.
const SHORT_SWEEP: u64 = 1 << 16;

/// A longer sweep gets one step for this many rows, so that a failed try costs less than the dense table.
const ROWS_PER_STEP: u64 = 64;

/// The most steps that any sweep gets: several seconds.
const MOST_SWEEP_STEPS: u64 = 1 << 28;

/// The last window that was found for one game.
#[derive(Default)]
pub struct WindowTable {
    window: Option<Window>,
    /// No window is looked for again before the cost model has this many moves.
    retry_at: u64,
}

impl WindowTable {
    fn find(&mut self, cx: &mut SolveContext<'_, '_>, position: &Position, need: Need, steps: u64) -> Option<&Window> {
        let window = Window::find(cx.interp, position, need, steps.max(LEAST_STEPS))?;
        if cx.interp.budget.trust == Trust::Verified {
            window.confirm(cx.interp, u64::MAX).ok()?;
        }
        cx.costs.note("a repeated window, because one counter falls by bounded steps and the rest is finite");
        Some(self.window.insert(window))
    }
}

impl Table for WindowTable {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    /// Tries only while the position's numbers are too large for the searches to have counted down.
    fn build(&mut self, cx: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>, _: bool) -> bool {
        let moves = cx.costs.moves;
        if moves < self.retry_at || lookup.position.largest_number() <= moves {
            return false;
        }
        self.retry_at = moves.saturating_mul(RETRY_FACTOR);
        self.find(cx, lookup.position, lookup.property, moves).is_some()
    }

    fn look_up(&mut self, _: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>) -> Run<Option<Answer>> {
        Ok(self.window.as_ref().and_then(|window| window.answer(lookup.position, lookup.property)))
    }

    fn tally(&mut self, cx: &mut SolveContext<'_, '_>, sweep: &Sweep<'_>) -> Option<Tally> {
        let ([axis], true) = (sweep.axes, sweep.rows > SHORT_SWEEP) else { return None };
        let steps = (sweep.rows / ROWS_PER_STEP).min(MOST_SWEEP_STEPS);
        self.find(cx, &sweep.corners[1], sweep.property, steps)?.tally(sweep.base, *axis, sweep.property)
    }
}
