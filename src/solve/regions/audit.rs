//! Compares the moves that a board's patterns give with the interpreter's.

use std::collections::BTreeSet;

use super::board::Board;
use super::ranges::CellRanges;
use crate::base::limits::Limit;
use crate::codegen::{Auditor, cells};
use crate::interp::{Interpreter, Outcome, Position, Standing};

/// The most moves in one line of random play.
const LONGEST_LINE: u32 = 64;

/// Checks the positions along lines of random play from `start`, for as long as the credit lasts. Play from there
/// comes to nothing but moves.
pub fn audit(
    auditor: &mut Auditor,
    interp: &mut Interpreter<'_>,
    (ranges, board): (&CellRanges, &Board),
    start: &[i64],
) -> Result<(), Limit> {
    let key_of = |row: &[i64]| ranges.holds(row).then(|| board.key(ranges.numbered(row)));
    let (mut row, mut moves_made, mut set) = (start.to_vec(), 0, Vec::new());
    while let Some(key) = key_of(&row).filter(|_| auditor.is_funded()) {
        let mut next = Vec::new();
        board.applying(&key, &mut set);
        for side in 0..=usize::from(interp.facts.keeps_turn) {
            let position = Position { turn: side as u8, ..cells::unflatten(interp, &row) };
            auditor.check(interp, &position, |interp| {
                let (rules, facts, mut found) = (interp.rules, interp.facts, BTreeSet::new());
                let standing = interp.expand(&position, &mut |_, step| {
                    let mut target = Vec::new();
                    let to = Position { turn: 0, repeats: false, ..step.to.ok_or(Limit::Overflow)? };
                    cells::flatten(rules, facts, &to, &mut target);
                    found.insert(key_of(&target));
                    next.push(target);
                    Ok(true)
                })?;
                let after = |pattern: usize| {
                    let mut target = key.clone();
                    board.play(&mut target, pattern);
                    Some(target)
                };
                let is_normal = matches!(standing, Standing::Open | Standing::Over(Outcome::Lose));
                Ok(is_normal && found == board.moves_in(&set, side).map(after).collect())
            })?;
        }
        next.retain(|target| ranges.holds(target));
        moves_made += 1;
        if next.is_empty() || moves_made == LONGEST_LINE {
            (row, moves_made) = (start.to_vec(), 0);
        } else {
            row = next.swap_remove(auditor.any_below(next.len() as u64) as usize);
        }
    }
    Ok(())
}
