//! Checks one entry of a table against the moves that the interpreter lists.
//!
//! If every entry follows from those that its moves lead to, and moves lead to earlier entries, the
//! whole table is right.

use super::measure::Measure;
use crate::base::halt::Run;
use crate::interp::{Interpreter, Position, Standing};

/// Whether `entry` is the position's number, given the numbers that `look_up` has for the others.
/// It stops at the first move that settles this, so running out of fuel leaves only agreement open.
pub fn follows(
    interp: &mut Interpreter<'_>,
    position: &Position,
    measure: Measure,
    entry: i64,
    look_up: &mut dyn FnMut(&Position) -> Option<i64>,
) -> Run<bool> {
    let is_won = measure == Measure::Outcome && entry > 0;
    let (mut settled, mut best, mut lower) = (None, None, rustc_hash::FxHashSet::default());
    let standing = interp.expand(position, &mut |_, step| {
        match step.to.as_ref().and_then(&mut *look_up) {
            // One winning move is enough, whatever the others lead to.
            None if is_won => {}
            None => settled = Some(false),
            Some(value) if measure == Measure::Grundy => {
                lower.extend((value < entry).then_some(value));
                settled = (value == entry).then_some(false);
            }
            Some(number) => {
                let rest = i128::from(if step.again { number } else { -number });
                let worth = rest + if measure == Measure::Plies { -rest.signum() } else { step.score.into() };
                best = best.max(Some(worth));
                settled = if worth > entry.into() { Some(false) } else { (is_won && worth > 0).then_some(true) };
            }
        }
        Ok(settled.is_none())
    })?;
    Ok(settled.unwrap_or_else(|| match standing {
        Standing::Over(outcome) => measure.at_end(outcome) == Some(entry),
        Standing::Open if measure == Measure::Grundy => lower.len() as i64 == entry,
        Standing::Open => best == Some(entry.into()),
    }))
}
