//! Shows that play ends, in whatever order the players move. A search that prunes cannot see that for itself.

use super::patterns::{Effect, Kind, MAX_VALUES, Pattern, ValueSet};
use crate::base::fuel;
use crate::base::limits::{Budget, Limit};

/// Sets aside moves that can be made only finitely often among those that are left, until none is.
pub fn play_ends(budget: &Budget, patterns: &[Pattern], counts: &[usize]) -> Result<bool, Limit> {
    let mut left: Vec<&Pattern> = patterns.iter().filter(|pattern| pattern.kind == Kind::Move).collect();
    while !left.is_empty() {
        let before = left.len();
        fuel::burn(60 * (counts.len() + left.iter().map(|pattern| pattern.items.len()).sum::<usize>()) as u64);
        budget.poll()?;
        drop_irreversible(&mut left, counts);
        if left.len() == before {
            for value in 0..counts.iter().copied().max().unwrap_or(0) {
                for sign in [1, -1] {
                    drop_spending(&mut left, |held| sign * i64::from(held == value));
                    drop_spending(&mut left, |held| sign * held.min(value + 1) as i64);
                }
            }
        }
        if left.len() == before {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Drops the moves that always give some cell a value from which it cannot return.
fn drop_irreversible(left: &mut Vec<&Pattern>, counts: &[usize]) {
    let mut reach: Vec<[ValueSet; MAX_VALUES]> = vec![std::array::from_fn(|value| 1 << value); counts.len()];
    for (cell, effect) in left.iter().flat_map(|pattern| &pattern.items) {
        effect.steps().for_each(|(from, to)| reach[*cell][from] |= 1 << to);
    }
    for (reach, count) in reach.iter_mut().zip(counts) {
        for through in 0..*count {
            let onward = reach[through];
            reach[..*count].iter_mut().filter(|set| **set >> through & 1 == 1).for_each(|set| *set |= onward);
        }
    }
    let is_final =
        |(cell, effect): &(usize, Effect)| effect.steps().all(|(from, to)| reach[*cell][to] >> from & 1 == 0);
    left.retain(|pattern| !pattern.items.iter().any(is_final));
}

/// If no move raises the total weight of the cells, drops those that always lower it, as captures do.
fn drop_spending(left: &mut Vec<&Pattern>, weight: impl Fn(usize) -> i64) {
    let most = |effect: Effect| effect.steps().map(|(from, to)| weight(to) - weight(from)).max().unwrap_or(0);
    let gain = |pattern: &Pattern| pattern.items.iter().map(|(_, effect)| most(*effect)).sum::<i64>();
    if left.iter().all(|pattern| gain(pattern) <= 0) {
        left.retain(|pattern| gain(pattern) == 0);
    }
}
