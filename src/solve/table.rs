//! Engines that solve a whole family of positions at once, and then answer by look-up.

use super::measure::Measure;
use super::{Answer, Axis, Property, SolveContext, Tally};
use crate::base::halt::Run;
use crate::interp::{Interpreter, Position, Value, Visit};

/// How the work of building a table grows with the position. Tables are built in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// It depends on the rules alone.
    Constant,
    /// One entry for each value up to the position's largest number.
    LargestNumber,
    /// One entry for each combination of the position's numbers.
    Volume,
}

/// A question that a table may be able to answer.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    /// Reduced.
    pub position: &'a Position,
    pub property: Property,
    /// The cheapest measure that answers `property`.
    pub measure: Measure,
}

/// A question about all the positions that differ from `base` along `axes`.
pub struct Sweep<'a> {
    pub base: &'a Position,
    pub axes: &'a [Axis],
    /// The positions at the low end of every axis, and at the high end.
    pub corners: [Position; 2],
    /// The number of positions.
    pub rows: u64,
    pub property: Property,
    pub measure: Measure,
}

/// Takes the answers of a sweep, one after another.
pub type Listed<'a> = dyn FnMut(Option<Answer>) + 'a;

/// An engine that is built once and then looked up. It starts empty, serves one game, and must stay
/// correct after the stop signal has cut its work short.
pub trait Table: Send + 'static {
    fn cost(&self) -> Cost;

    /// Builds what the look-up needs, if the work recorded in `cx.costs` pays for it. With
    /// `at_any_cost` the searches have run out of memory, so there is nothing to wait for.
    /// Returns whether a look-up may now succeed; if so, no costlier table is built in this turn.
    fn build(&mut self, cx: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>, at_any_cost: bool) -> bool;

    /// `None` means only that another engine must be asked. It is called for every row of a sweep,
    /// so an empty table must return at once.
    fn look_up(&mut self, cx: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>) -> Run<Option<Answer>>;

    /// A hint that questions are coming about these positions and those between them.
    fn expect(&mut self, _interp: &Interpreter<'_>, _corners: &[Position]) {}

    /// Counts the answers of a whole sweep, building the table first if the sweep pays for it.
    fn tally(&mut self, _cx: &mut SolveContext<'_, '_>, _sweep: &Sweep<'_>) -> Option<Tally> {
        None
    }

    /// As `tally`, but visits each position's answer, the first axis fastest. One that the table lacks is `None`.
    /// Returns false, having visited none, if it cannot.
    fn list(&mut self, _cx: &mut SolveContext<'_, '_>, _sweep: &Sweep<'_>, _visit: &mut Listed<'_>) -> bool {
        false
    }

    /// Visits the winning moves of a position that is not an end, in order, without listing the
    /// others. Returns false, having visited none, if it cannot.
    fn winning_moves(&self, _interp: &Interpreter<'_>, _position: &Position, _visit: &mut Visit<'_>) -> Run<bool> {
        Ok(false)
    }
}

impl<'a> Sweep<'a> {
    /// `None` if it has more positions than 64 bits can count.
    pub fn new(base: &'a Position, axes: &'a [Axis], property: Property, measure: Measure) -> Option<Sweep<'a>> {
        let (mut corners, mut rows) = ([base.clone(), base.clone()], 1u64);
        for axis in axes {
            corners[0].state[axis.variable] = Value::Int(axis.low);
            corners[1].state[axis.variable] = Value::Int(axis.high);
            rows = rows.checked_mul(axis.high.abs_diff(axis.low).checked_add(1)?)?;
        }
        Some(Sweep { base, axes, corners, rows, property, measure })
    }
}
