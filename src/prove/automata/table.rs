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

const BY_CAPS: &str = "Schwenk's theorem, because each move caps the next and the position is beyond any table";

/// Whether the position has room for a cap beside one pile, and that pile or a goal is beyond any table.
fn may_cap_a_giant(interp: &Interpreter<'_>, position: &Position) -> bool {
    let is_giant = |param: &usize| interp.params()[*param].int().unsigned_abs() > MAX_VOLUME;
    (position.state.len() == 2 || !position.prev.is_empty())
        && (position.largest_number() > MAX_VOLUME || interp.facts.params.iter().any(is_giant))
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
        if !is_giant(position) || !at_any_cost && cx.costs.moves < due {
            return false;
        }
        if property.is_outcome() && self.prove_by_caps(cx.interp, position) {
            cx.costs.note(BY_CAPS);
            return true;
        }
        let proved = self.prove(cx.interp, position, property);
        if proved {
            cx.costs.note("a proved automaton, because the rules are linear and the position is beyond any table");
        }
        proved
    }

    fn look_up(&mut self, cx: &mut SolveContext<'_, '_>, lookup: &Lookup<'_>) -> Run<Option<Answer>> {
        let Lookup { position, property, .. } = *lookup;
        let answer = self.answer(position, property);
        // A search could spend all its time on the amounts that a cap forbids, so this does not wait for one.
        if answer.is_none()
            && property.is_outcome()
            && may_cap_a_giant(cx.interp, position)
            && self.prove_by_caps(cx.interp, position)
        {
            cx.costs.note(BY_CAPS);
            return Ok(self.answer(position, property));
        }
        Ok(answer)
    }

    fn winning_moves(&self, interp: &Interpreter<'_>, position: &Position, visit: &mut Visit<'_>) -> Run<bool> {
        Ok((is_giant(position) || self.has_caps()) && self.visit_winning_moves(interp, position, visit)?)
    }
}
