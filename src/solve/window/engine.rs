//! Offers the repeated window to the planner.

use super::Window;
use crate::base::audit::Trust;
use crate::base::halt::Run;
use crate::interp::Position;
use crate::ir::{self, Goals, Race};
use crate::solve::{Answer, Axis, Cost, Lookup, Property, SolveContext, Sweep, Table, Tally};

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

/// With a number as large as this, a window is sought before any search, for which a single position can be
/// too much: `k in 1..pile` is gone through to its end, even where a `require k <= 3` follows.
const SOUGHT_AT_ONCE: u64 = 1 << 20;

/// The most steps for that first try: a hundredth of a second or two.
const MOST_FIRST_STEPS: u64 = 1 << 19;

/// The last window that was found for one game.
#[derive(Default)]
pub struct WindowTable {
    /// With the goal of the race whose distance it follows, if there is one.
    window: Option<(Window, Goals)>,
    /// No window is looked for again before the cost model has this many moves.
    retry_at: u64,
    /// For outcomes and for Grundy values: the try that comes before any search has been made.
    tried_at_once: [bool; 2],
}

impl WindowTable {
    fn answer(&self, lookup: &Lookup<'_>) -> Option<Answer> {
        let (window, goals) = self.window.as_ref()?;
        match goals.0.is_empty() {
            true => window.answer(lookup.position, lookup.property),
            false => window.answer(&goals.mirrored(lookup.position.clone())?, lookup.property),
        }
    }

    fn find(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        position: &Position,
        property: Property,
        steps: u64,
    ) -> Option<()> {
        let goals = longest_race(cx, position);
        let races: Vec<Race> = goals.0.iter().map(|(race, _)| *race).collect();
        let window =
            Window::find(cx.interp, &races, &goals.mirrored(position.clone())?, property, steps.max(LEAST_STEPS))?;
        if cx.interp.budget.trust == Trust::Verified {
            window.confirm(cx.interp, u64::MAX).ok()?;
        }
        cx.costs.note("a repeated window, because one counter falls by bounded steps and the rest is finite");
        self.window = Some((window, goals));
        Some(())
    }
}

/// The race with the most distance left, if that is more than any other number of the position.
fn longest_race(cx: &SolveContext<'_, '_>, position: &Position) -> Goals {
    let mut goals = Goals::of(cx.interp, ir::races(cx.interp.rules, cx.interp.facts));
    let distances = goals.mirrored(position.clone()).unwrap_or_default();
    let largest = i64::try_from(distances.largest_number()).ok();
    goals.0.retain(|(race, _)| !distances.state.is_empty() && race.counter(&distances) == largest);
    goals
}

/// The largest number of the position, where a race counts with its distance.
fn size(cx: &SolveContext<'_, '_>, position: &Position) -> u64 {
    let races = ir::races(cx.interp.rules, cx.interp.facts);
    let distances = (!races.is_empty()).then(|| Goals::of(cx.interp, races).mirrored(position.clone())).flatten();
    distances.as_ref().unwrap_or(position).largest_number()
}

impl Table for WindowTable {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    /// Tries only while the position's numbers are too large for the searches to have counted down.
    fn build(&mut self, cx: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>, _: bool) -> bool {
        let moves = cx.costs.moves;
        if moves < self.retry_at || size(cx, lookup.position) <= moves {
            return false;
        }
        self.retry_at = moves.saturating_mul(RETRY_FACTOR);
        self.find(cx, lookup.position, lookup.property, moves).is_some()
    }

    fn look_up(&mut self, cx: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>) -> Run<Option<Answer>> {
        let (known, kind) = (self.answer(lookup), usize::from(lookup.property == Property::Grundy));
        if known.is_some() || self.tried_at_once[kind] || size(cx, lookup.position) < SOUGHT_AT_ONCE {
            return Ok(known);
        }
        let steps = (size(cx, lookup.position) / ROWS_PER_STEP).min(MOST_FIRST_STEPS);
        self.find(cx, lookup.position, lookup.property, steps);
        self.tried_at_once[kind] = cx.interp.budget.poll().is_ok();
        Ok(self.answer(lookup))
    }

    fn tally(&mut self, cx: &mut SolveContext<'_, '_>, sweep: &Sweep<'_>) -> Option<Tally> {
        let ([axis], true) = (sweep.axes, sweep.rows > SHORT_SWEEP) else { return None };
        let steps = (sweep.rows / ROWS_PER_STEP).min(MOST_SWEEP_STEPS);
        self.find(cx, sweep.corners.iter().max_by_key(|corner| size(cx, corner))?, sweep.property, steps)?;
        let (window, goals) = self.window.as_ref()?;
        let [first, last] =
            sweep.corners.clone().map(|corner| Some(goals.mirrored(corner)?.state[axis.variable].int()));
        let axis = Axis { low: first?.min(last?), high: first?.max(last?), ..*axis };
        window.tally(&goals.mirrored(sweep.base.clone())?, axis, sweep.property)
    }
}
