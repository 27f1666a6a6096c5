//! Answers many questions within one limit, so that a hard one hides no easy one.

use crate::base::halt::{Halt, Run};
use crate::base::limits::Limit;

const FIRST_EFFORT: u64 = 4096;

/// Calls `ask` with each index below `count` and an effort, and again with more effort where it
/// pauses. Returns a limit that left some unanswered.
pub fn in_rounds(count: usize, mut ask: impl FnMut(usize, u64) -> Run<()>) -> Run<Option<Limit>> {
    let (mut waiting, mut effort, mut met) = ((0..count).collect::<Vec<usize>>(), FIRST_EFFORT, None);
    while !waiting.is_empty() {
        for index in std::mem::take(&mut waiting) {
            match ask(index, effort) {
                Err(Halt::Paused) if effort < u64::MAX => waiting.push(index),
                Err(Halt::Paused) => return Ok(Some(Limit::Time)),
                Err(Halt::Limit(limit)) if limit.is_stop() => return Ok(Some(limit)),
                Err(Halt::Limit(limit)) => met = Some(limit),
                other => other?,
            }
        }
        effort = effort.saturating_mul(4);
    }
    Ok(met)
}
