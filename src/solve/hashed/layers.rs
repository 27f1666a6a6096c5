//! A census of a game in which all ways to a position have the same length, as when every move
//! places a piece. It stores positions only, layer by layer, and threads share each layer.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashSet;

use super::packed::{Packed, PackedRules};
use super::space::{AGAIN, Moves, UNKNOWN};
use super::{SearchResult, SolveContext, check_positions};
use crate::base::fuel::{self, price};
use crate::base::host::Host;
use crate::base::limits::{Limit, MemoryClaim};
use crate::interp::{Interpreter, Outcome, Standing};
use crate::solve::Census;

const SHARD_BITS: u32 = 8;
const SHARDS: usize = 1 << SHARD_BITS;
const MAX_LAYERS: usize = 4096;

/// Keys are stored multiplied by an odd number, which spreads them and can be undone.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
const GATHER: u64 = 0xf1de_83e1_9937_733d;
const _: () = assert!(SPREAD.wrapping_mul(GATHER) == 1);

/// The positions of one layer whose spread keys share their first bits.
#[derive(Default)]
struct Shard {
    /// Ascending.
    keys: Vec<u64>,
    /// `None` where play goes on, until the layer is solved.
    outcomes: Vec<Option<Outcome>>,
}

type Layer = Vec<Shard>;

/// Gives `None` if some position turns out to lie in two layers.
pub fn census(
    job: &mut SolveContext<'_, '_>,
    packed: &mut Packed,
    root: u64,
    solve: bool,
) -> SearchResult<Option<Census>> {
    packed.compile(job);
    let (interp, rules) = (&*job.interp, &packed.rules);
    let mut memory = interp.budget.claim();
    let mut next: Layer = (0..SHARDS).map(|_| Shard::default()).collect();
    next[shard_of(root.wrapping_mul(SPREAD))].keys.push(root.wrapping_mul(SPREAD));
    let (mut layers, mut census, mut total, mut check_at) = (Vec::new(), Census::default(), 0, 1 << 17);
    while let size @ 1.. = next.iter().map(|shard| shard.keys.len()).sum::<usize>() {
        census.by_depth.push(size as u64);
        interp.budget.count_positions(size);
        total += size;
        layers.push(next);
        if total > check_at || check_positions(interp.budget, total).is_err() || layers.len() > MAX_LAYERS {
            if layers.len() > MAX_LAYERS || !are_disjoint(interp.budget.host(), &layers) {
                return Ok(None);
            }
            check_positions(interp.budget, total)?;
            check_at = 4 * total;
        }
        memory.set(9 * total + size_of::<Shard>() * SHARDS * layers.len())?;
        let last = layers.len() - 1;
        next = advance(interp, rules, &mut layers[last])?;
    }
    if !are_disjoint(interp.budget.host(), &layers) {
        return Ok(None);
    }
    job.costs.note("layer by layer on all threads, because all ways to a position have the same length");
    let mut below = Layer::new();
    while let Some(mut layer) = layers.pop().filter(|_| solve) {
        retreat(interp, rules, &mut layer, &below)?;
        let outcomes = layer.iter().flat_map(|shard| shard.outcomes.iter().flatten());
        outcomes.for_each(|outcome| census.outcomes[*outcome as usize] += 1);
        below = layer;
    }
    Ok(Some(census))
}

fn shard_of(key: u64) -> usize {
    (key >> (64 - SHARD_BITS)) as usize
}

fn are_disjoint(host: &Host, layers: &[Layer]) -> bool {
    let is_disjoint = |shard: usize| {
        let size = layers.iter().map(|layer| layer[shard].keys.len()).sum();
        let mut seen = FxHashSet::with_capacity_and_hasher(size, Default::default());
        layers.iter().flat_map(|layer| &layer[shard].keys).all(|key| seen.insert(*key))
    };
    !host.map(0..SHARDS, is_disjoint).contains(&false)
}

/// Runs `work` on parts of a layer, of which every thread gets `each`, so that none waits long.
fn each_part<T: Send>(
    host: &Host,
    layer: &mut Layer,
    each: usize,
    work: impl Fn(&mut [Shard]) -> SearchResult<T> + Sync,
) -> SearchResult<Vec<T>> {
    // Only the first failure is reported, so the parts after it are not begun.
    let first_failure = AtomicUsize::new(usize::MAX);
    let results = host.map(layer.chunks_mut(SHARDS.div_ceil(each * host.threads())).enumerate(), |(place, part)| {
        let fail = |_: &_| _ = first_failure.fetch_min(place, Relaxed);
        (place < first_failure.load(Relaxed)).then(|| work(part).inspect_err(fail))
    });
    results.into_iter().flatten().collect()
}

/// Marks the ends in `layer`, and gives the next layer.
fn advance(interp: &Interpreter<'_>, rules: &PackedRules, layer: &mut Layer) -> SearchResult<Layer> {
    let list = |shards: &mut [Shard]| -> SearchResult<(Vec<Vec<u64>>, MemoryClaim)> {
        let (mut interp, mut moves) = (interp.clone(), Moves::new(interp.budget));
        let (mut targets, mut memory, mut unclaimed) = (vec![Vec::new(); SHARDS], interp.budget.claim(), 0);
        for Shard { keys, outcomes } in shards {
            outcomes.reserve_exact(keys.len());
            for key in keys {
                interp.budget.poll()?;
                let standing = rules.expand(&mut interp, key.wrapping_mul(GATHER), u64::MAX, false, &mut moves)?;
                outcomes.push(if let Standing::Over(outcome) = standing { Some(outcome) } else { None });
                fuel::burn(price::SEARCHED_POSITION + price::SEARCHED_MOVE * moves.used as u64);
                unclaimed += 20 * moves.used;
                if unclaimed > 1 << 16 {
                    memory.add(std::mem::take(&mut unclaimed))?;
                }
                for word in &moves.words[..moves.used] {
                    let target = Some(word & !AGAIN).filter(|key| *key != UNKNOWN).ok_or(Limit::Overflow)?;
                    let target = target.wrapping_mul(SPREAD);
                    targets[shard_of(target)].push(target);
                }
            }
        }
        Ok((targets, memory))
    };
    let lists: Vec<(Vec<Vec<u64>>, MemoryClaim)> = each_part(interp.budget.host(), layer, 2, list)?;
    let merge = |shard: usize| {
        let mut keys: Vec<u64> = lists.iter().flat_map(|(targets, _)| &targets[shard]).copied().collect();
        keys.sort_unstable();
        keys.dedup();
        Shard { keys: keys.as_slice().into(), outcomes: Vec::new() }
    };
    Ok(interp.budget.host().map(0..SHARDS, merge))
}

/// Solves `layer` from the solved layer below it.
fn retreat(interp: &Interpreter<'_>, rules: &PackedRules, layer: &mut Layer, below: &Layer) -> SearchResult<()> {
    let directories: Vec<Vec<u32>> = interp.budget.host().map(below, Shard::directory);
    let solve = |shards: &mut [Shard]| {
        let (mut interp, mut moves) = (interp.clone(), Moves::new(interp.budget));
        let positions = shards.iter_mut().flat_map(|shard| shard.keys.iter().zip(&mut shard.outcomes));
        for (key, outcome) in positions.filter(|(_, outcome)| outcome.is_none()) {
            interp.budget.poll()?;
            rules.expand(&mut interp, key.wrapping_mul(GATHER), u64::MAX, false, &mut moves)?;
            fuel::burn(price::SEARCHED_MOVE * moves.used as u64);
            let mut best = Outcome::Lose;
            for word in &moves.words[..moves.used] {
                let target = (word & !AGAIN).wrapping_mul(SPREAD);
                let found = below[shard_of(target)].outcome(&directories[shard_of(target)], target);
                match found.map(|outcome| outcome.for_mover(word & AGAIN != 0)) {
                    Some(Outcome::Lose) => {}
                    Some(Outcome::Win) => {
                        best = Outcome::Win;
                        break;
                    }
                    _ => best = Outcome::Draw,
                }
            }
            *outcome = Some(best);
        }
        Ok(())
    };
    each_part(interp.budget.host(), layer, 4, solve).map(drop)
}

impl Shard {
    /// Spread keys lie evenly, so their next bits say nearly where they are.
    fn guess(&self, key: u64) -> usize {
        ((u128::from(key << SHARD_BITS) * self.keys.len() as u128) >> 64) as usize
    }

    /// For each guess, the place of the first key that has it.
    fn directory(&self) -> Vec<u32> {
        let mut directory = vec![0; self.keys.len()];
        self.keys.iter().enumerate().rev().for_each(|(place, key)| directory[self.guess(*key)] = place as u32);
        directory
    }

    #[inline]
    fn outcome(&self, directory: &[u32], key: u64) -> Option<Outcome> {
        let first = *directory.get(self.guess(key))? as usize;
        self.outcomes[first + self.keys[first..].iter().position(|other| *other == key)?]
    }
}
