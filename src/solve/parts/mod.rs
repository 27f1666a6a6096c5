//! Sums whose parts are items or variables of the state; [`ir::sum`] finds them.
//!
//! A part's moves are those of a position that holds just that part. Whatever goes wrong there, a fault
//! or a cycle, may be out of reach in the whole, so these engines then decline, and leave it to the others.

mod code;
mod couples;
mod impartial;
mod kind;
mod moves;
mod partisan;
mod solvers;
mod spent;
mod split;
mod store;
mod values;

use std::sync::Arc;

pub use partisan::PartValues;

use super::costs::FUEL_PER_MOVE;
use super::search::{Search, SearchResult, SearchStop};
use crate::base::fuel::{self, Fuel};
use crate::base::halt::Halt;
use crate::base::limits::Limit;
use crate::interp::Interpreter;
use crate::ir::{self, Division};

/// An engine that is clearly better than a search of whole positions leaves those one part in this many of a turn.
/// They still settle games in which play need not end.
const LESSER_SHARE: u64 = 16;

/// Those of its searches that the rules allow.
pub fn searches(interp: &Interpreter<'_>) -> Vec<Box<dyn Search>> {
    let Some(sum) = ir::sum(interp.rules, interp.facts).map(Arc::new) else { return Vec::new() };
    let budget = interp.budget;
    if interp.facts.not_impartial.is_some() {
        return vec![Box::new(partisan::PartisanSum::new(budget, sum))];
    }
    let by_solvers = || Box::new(solvers::BySolvers::new(budget, sum.clone()));
    let of_items = |finds_values| Box::new(impartial::ImpartialSum::new(budget, sum.clone(), finds_values));
    match sum.summands[..] {
        [ir::Summand { division: Division::Items { splits }, .. }] => {
            match splits || ir::independent_heaps(interp.rules, interp.facts).is_some() {
                true => vec![of_items(true)],
                false => vec![of_items(false), by_solvers()],
            }
        }
        _ => vec![by_solvers()],
    }
}

/// The fuel that one run may burn.
#[derive(Clone, Copy)]
struct Pace {
    began: Fuel,
    fuel: Fuel,
}

impl Pace {
    /// As much as a search takes for so many moves.
    fn of_moves(moves: u64) -> Pace {
        Pace { began: Fuel::used(), fuel: Fuel::of_units(moves.saturating_mul(FUEL_PER_MOVE)) }
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.began.since() >= self.fuel
    }

    /// Runs a step that cannot be resumed. One that takes more than the whole run's fuel waits for a longer run.
    #[inline]
    fn within<T>(&self, step: impl FnOnce() -> SearchResult<T>) -> SearchResult<T> {
        match self.fuel.allow(step) {
            Err(SearchStop::Halt(Halt::Limit(Limit::OutOfFuel))) if fuel::left() > 0 => Err(Halt::Paused.into()),
            Err(SearchStop::Halt(halt)) => Err(split::declining(halt)),
            result => result,
        }
    }
}

/// Whether an engine has run out of room. It then drops its tables and declines, which leaves the room to the others.
fn is_full<T>(result: &SearchResult<T>) -> bool {
    matches!(result, Err(SearchStop::Halt(Halt::Limit(Limit::Memory | Limit::Positions))))
}

/// Whether the parts that these cells lead to are probably few enough to go through them all.
fn is_small(cells: &[i64]) -> bool {
    const FEW_PARTS: u64 = 1 << 20;
    let volume = cells.iter().fold(1u64, |volume, cell| volume.saturating_mul(cell.unsigned_abs().saturating_add(1)));
    cells.len() <= 6 && volume <= FEW_PARTS
}
