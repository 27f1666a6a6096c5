//! Compares the moves that a board's patterns give with the interpreter's.

use std::collections::BTreeSet;

use super::patterns::Board;
use crate::base::limits::Limit;
use crate::codegen::Auditor;
use crate::codegen::cells::{self, Role};
use crate::interp::{Interpreter, Outcome, Position, Standing};

/// The nanoseconds that working out a region takes at least.
pub const REGION_TIME: u64 = 200;

/// The most moves in one line of random play.
const LONGEST_LINE: u32 = 64;

/// Checks the positions along lines of random play from `start`, for as long as the credit lasts.
pub fn audit(auditor: &mut Auditor, interp: &mut Interpreter<'_>, board: &Board, start: &[i64]) -> Result<(), Limit> {
    let mut described = Vec::new();
    cells::describe(interp, start, &mut described);
    let turn = described.iter().position(|cell| cell.role == Role::Turn);
    let (mut row, mut moves_made) = (start.to_vec(), 0);
    while auditor.is_funded() {
        let (key, mut next) = (board.key(&row), Vec::new());
        for side in 0..2 {
            let matching = || board.patterns.iter().filter(|pattern| pattern.side == side && pattern.may_match(key, 0));
            let expected: BTreeSet<u64> = matching().map(|pattern| key ^ pattern.flips).collect();
            // Regions are given up where play comes to a pattern that changes nothing.
            let is_beyond_patterns = matching().any(|pattern| pattern.changes == 0);
            let position =
                Position { turn: if turn.is_some() { side as u8 } else { 0 }, ..cells::unflatten(interp, &row) };
            auditor.check(interp, &position, |interp| {
                interp.spend(board.patterns.len() as u64 / 8)?;
                if is_beyond_patterns {
                    return Ok(true);
                }
                let (rules, facts, mut found) = (interp.rules, interp.facts, BTreeSet::new());
                let standing = interp.expand(&position, &mut |_, step| {
                    let mut target = Vec::new();
                    let to = Position { turn: 0, repeats: false, ..step.to.ok_or(Limit::Overflow)? };
                    cells::flatten(rules, facts, &to, &mut target);
                    found.insert(board.holds(&target).then(|| board.key(&target)));
                    next.push(target);
                    Ok(true)
                })?;
                let is_normal = matches!(standing, Standing::Open | Standing::Over(Outcome::Lose));
                Ok(is_normal && found.into_iter().eq(expected.into_iter().map(Some)))
            })?;
        }
        next.retain(|target| board.holds(target));
        moves_made += 1;
        if next.is_empty() || moves_made == LONGEST_LINE {
            (row, moves_made) = (start.to_vec(), 0);
        } else {
            row = next.swap_remove(auditor.any_below(next.len() as u64) as usize);
        }
    }
    Ok(())
}
