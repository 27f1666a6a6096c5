//! Works wins and losses backwards from the ends of a stored graph, the quickest first.

use super::hints::{prefetch, zeros};
use crate::base::fuel::{self, price};
use crate::base::limits::{Budget, Limit};

/// The number of a position whose outcome is not forced so far.
pub const OPEN: i64 = i64::MIN;

/// The expanded nodes from `base` on, with their moves; see `StoredGraph`.
pub struct Subgraph<'a> {
    pub base: usize,
    pub starts: &'a [u32],
    pub moves: &'a [u32],
}

/// A move of the batch whose target has a number already.
struct Seed {
    target: i64,
    /// Twice the mover's node within the batch, plus one if the mover goes again.
    source: u32,
}

impl Subgraph<'_> {
    fn each_move(&self, budget: &Budget, mut visit: impl FnMut(u32, usize)) -> Result<(), Limit> {
        fuel::burn(price::RETROGRADE_MOVE * self.moves.len() as u64);
        for (node, ends) in self.starts.windows(2).enumerate() {
            budget.poll()?;
            for word in &self.moves[ends[0] as usize..ends[1] as usize] {
                visit(2 * node as u32 + word % 2, *word as usize / 2);
            }
        }
        Ok(())
    }

    /// Gives a number, as `Measure::Plies`, to each node with moves whose outcome is forced.
    pub fn solve(&self, budget: &Budget, numbers: &mut [i64]) -> Result<(), Limit> {
        let (solved, numbers) = numbers.split_at_mut(self.base);
        // Moves not yet known to lose; 0 once the node has its number.
        let mut escapes: Vec<u32> = self.starts.windows(2).map(|ends| ends[1] - ends[0]).collect();
        numbers.iter_mut().zip(&escapes).filter(|(_, moves)| **moves > 0).for_each(|(number, _)| *number = OPEN);
        let is_forced = |number: i64| number != OPEN && number != 0;
        let mut found: Vec<u32> = (0..escapes.len() as u32).filter(|node| is_forced(numbers[*node as usize])).collect();

        let (mut ends, mut seeds) = (zeros(numbers.len() + 1), Vec::new());
        self.each_move(budget, |source, target| match target.checked_sub(self.base) {
            Some(target) => ends[target + 1] += 1,
            None => seeds.extend(is_forced(solved[target]).then_some(Seed { target: solved[target], source })),
        })?;
        if found.is_empty() && seeds.is_empty() {
            return Ok(());
        }
        (1..ends.len()).for_each(|node| ends[node] += ends[node - 1]);
        let mut sources = zeros(ends[numbers.len()] as usize);
        self.each_move(budget, |source, target| {
            if let Some(target) = target.checked_sub(self.base) {
                sources[ends[target] as usize] = source;
                ends[target] += 1;
            }
        })?;
        seeds.sort_unstable_by_key(|seed| seed.target.abs());

        let mut next = 0;
        loop {
            budget.poll()?;
            let own = found.get(next).map(|node| (*node as usize, numbers[*node as usize]));
            let seed = seeds.pop_if(|seed| own.is_none_or(|(_, number)| seed.target.abs() >= number.abs()));
            let (target, sources) = match (&seed, own) {
                (Some(seed), _) => (seed.target, std::slice::from_ref(&seed.source)),
                (None, Some((node, number))) => {
                    next += 1;
                    let first = |node: usize| node.checked_sub(1).map_or(0, |before| ends[before]) as usize;
                    if let Some([soon, .., later]) = found.get(next + 8..next + 16) {
                        prefetch(sources.get(first(*soon as usize)));
                        let near = found[next + 2] as usize;
                        sources[first(near)..ends[near] as usize]
                            .iter()
                            .for_each(|source| prefetch(escapes.get(*source as usize / 2)));
                        prefetch(ends.get(*later as usize));
                        prefetch(numbers.get(*later as usize));
                    }
                    (number, &sources[first(node)..ends[node] as usize])
                }
                (None, None) => return Ok(()),
            };
            // Without a branch, since which sources are decided follows no pattern.
            let (known, mut end) = (found.len(), found.len());
            found.resize(known + sources.len(), 0);
            for source in sources {
                let (left, wins) = (&mut escapes[*source as usize / 2], (source % 2 == 1) == (target > 0));
                let decided = (*left == 1) | ((*left > 1) & wins);
                *left = left.saturating_sub(1) * u32::from(!decided);
                found[end] = *source;
                end += usize::from(decided);
            }
            found.truncate(end);
            for entry in &mut found[known..] {
                let worth = if *entry % 2 == 1 { target } else { -target };
                *entry /= 2;
                // A puzzle that cannot be solved is lost by the least amount, and stays so.
                numbers[*entry as usize] = if worth == -1 { worth } else { worth - worth.signum() };
            }
        }
    }
}
