//! Offers proved automata to the solver, for positions that no other table reaches.

use super::ProvedAutomata;
use crate::base::halt::Run;
use crate::interp::{Interpreter, Position, Value, Visit};
use crate::ir;
use crate::solve::{Answer, Cost, Lookup, SolveContext, Table};

/// No dense table has more positions.
const MAX_VOLUME: u64 = 1 << 32;

/// The moves searched before a proof is tried, where no other table can hold the position. A proof
/// that fails costs a second or two, so a short search goes first.
const DUE_BEYOND_TABLES: u64 = 1 << 18;

/// The same, where a table of single heaps or one that leaves `prev` out may yet hold the position.
const DUE_WITHIN_TABLES: u64 = 1 << 26;

/// Whether a reduced position is beyond a plain table. The learner asks the solver only about other
/// positions, and the solver turns to automata only for these, so neither waits on the other.
pub fn is_giant(position: &Position) -> bool {
    // What `prev` holds can be as large as the state.
    volume(&position.state).saturating_pow(if position.prev.is_empty() { 1 } else { 2 }) > MAX_VOLUME
}

/// How many positions have no number larger than this one's.
fn volume(values: &[Value]) -> u64 {
    let of = |value: &Value| (value.int().unsigned_abs() + 1).saturating_mul(volume(value.built_items()));
    values.iter().map(of).fold(1, u64::saturating_mul)
}

impl Table for ProvedAutomata {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn build(&mut self, cx: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>, at_any_cost: bool) -> bool {
        let Lookup { position, property, .. } = *lookup;
        let by_heaps = ir::independent_heaps(cx.interp.rules, cx.interp.facts).is_some();
        let entries = if by_heaps { position.largest_number() } else { volume(&position.state) };
        let due = if entries > MAX_VOLUME { DUE_BEYOND_TABLES } else { DUE_WITHIN_TABLES };
        let proved =
            is_giant(position) && (at_any_cost || cx.costs.moves >= due) && self.prove(cx.interp, position, property);
        if proved {
            cx.costs.note(match self.is_by_caps() {
                true => "Schwenk's theorem, because each move caps the next and the position is beyond any table",
                false => "a proved automaton, because the rules are linear and the position is beyond any table",
            });
        }
        proved
    }

    fn look_up(&mut self, _: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>) -> Run<Option<Answer>> {
        Ok(self.answer(lookup.position, lookup.property))
    }

    fn winning_moves(&self, interp: &Interpreter<'_>, position: &Position, visit: &mut Visit<'_>) -> Run<bool> {
        Ok(is_giant(position) && self.visit_winning_moves(interp, position, visit)?)
    }
}
