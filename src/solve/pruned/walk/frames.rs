//! Puts a position on the stack with the moves that need a search, and takes it off again.

use super::{Branch, Frame, Ground, MAX_DEPTH, WORTH_SHARING, Walk};
use crate::base::fuel;
use crate::interp::Standing;
use crate::solve::pruned::interval::{FAR, Interval};
use crate::solve::pruned::listing::{Lister, Mark};
use crate::solve::pruned::order::History;
use crate::solve::search::{SearchResult, SearchStop};

const MAX_WAITING_MOVES: usize = 1 << 20;

/// The fuel for a position and each of its moves, and for a position more once the table has outgrown the caches.
const POSITION_PRICE: u64 = 40;
const MOVE_PRICE: u64 = 10;
const DISTANT_PRICE: u64 = 80;

impl<const N: usize> Walk<N> {
    /// Gives bounds and their work if the moves' ends and stored bounds decide the goal, and else stacks the position.
    #[inline]
    pub(super) fn enter(
        &mut self,
        Ground { budget, table, images, .. }: Ground<'_, N>,
        lister: &mut dyn Lister,
        reached_by: Branch<N>,
        goal: i32,
    ) -> SearchResult<Option<(Interval, u32)>> {
        budget.poll()?;
        let standing = lister.list(&reached_by.key, reached_by.mark.is_open(), &mut self.listing)?;
        let (count, first) = (self.listing.used / (N + 1), self.branches.len());
        if first + count > self.branches.capacity() {
            self.make_room(count)?;
        }
        self.counts.positions += 1;
        self.counts.moves += count as u64;
        fuel::burn(POSITION_PRICE + MOVE_PRICE * count as u64 + if table.is_cached() { 0 } else { DISTANT_PRICE });
        if let Standing::Over(outcome) = standing {
            self.added += u64::from(table.put(&reached_by.name, Interval::at_end(outcome), 1));
            return Ok(Some((Interval::at_end(outcome), 1)));
        }
        let (moves, mut best) = (self.listing.words[..self.listing.used].chunks_exact(N + 1), Interval::NO_MOVE);
        for mark in moves.clone().map(|words| Mark(words[N])) {
            if let Some(outcome) = mark.outcome() {
                best = best.best(Interval::at_end(outcome).for_mover(mark.again(), mark.score()));
            }
        }
        if best.low >= goal {
            // Finding this again costs no more than looking it up.
            return Ok(Some((Interval { high: FAR, ..best }, 1)));
        }
        images.inspect(|images| self.namer.stand_at(images, &reached_by.key));
        for (place, words) in moves.enumerate().filter(|(_, words)| Mark(words[N]).outcome().is_none()) {
            let (key, mark): ([u64; N], _) = (std::array::from_fn(|word| words[word]), Mark(words[N]));
            let name = images.map_or(key, |images| self.namer.name(images, &key));
            table.prefetch(&name);
            let (traits, rank) = self.leanings.judge((&reached_by.key, reached_by.traits), &key, mark, place);
            let rank = rank + self.history.rank(traits);
            self.branches.push(Branch { key, name, mark, rank, high: FAR, traits, work: 0 });
        }
        let mut kept = first;
        for place in first..self.branches.len() {
            let branch = self.branches[place];
            let worth = table.get(&branch.name).for_mover(branch.mark.again(), branch.mark.score());
            if worth.low >= goal {
                (best, kept) = (Interval { high: FAR, ..worth }, first);
                break;
            } else if worth.high < goal {
                best = best.best(worth);
            } else {
                best.low = best.low.max(worth.low);
                self.branches[kept] = Branch { high: worth.high, ..branch };
                kept += 1;
            }
        }
        self.branches.truncate(kept);
        if kept == first {
            self.added += u64::from(table.put(&reached_by.name, best, 1));
            return Ok(Some((best, 1)));
        }
        let began = self.counts.positions - 1;
        let is_root_player = self.stack.last().is_none_or(|parent| parent.is_root_player == reached_by.mark.again());
        self.stack.push(Frame {
            reached_by,
            goal,
            first,
            next: first,
            best,
            began,
            is_root_player,
            is_announced: false,
        });
        Ok(None)
    }

    #[cold]
    fn make_room(&mut self, more: usize) -> SearchResult<()> {
        let wanted = 2 * (self.branches.len() + more);
        if wanted > 2 * MAX_WAITING_MOVES {
            return Err(SearchStop::Declined);
        }
        let frames = wanted.min(MAX_DEPTH) * size_of::<Frame<N>>();
        self.memory.set(History::BYTES + 2 * (frames + wanted * size_of::<Branch<N>>()))?;
        self.branches.reserve_exact(wanted - self.branches.len());
        Ok(())
    }

    /// Takes the decided position off the stack, stores its bounds, and learns from its moves.
    #[inline]
    pub(super) fn leave(&mut self, ground: Ground<'_, N>) -> Option<(Interval, u32)> {
        let depth = self.stack.len().checked_sub(1)?;
        let Frame { ref reached_by, goal, first, next, mut best, began, .. } = self.stack[depth];
        let work = u32::try_from(self.counts.positions - began).unwrap_or(u32::MAX);
        best.high = self.branches[next..].iter().fold(best.high, |high, branch| high.max(branch.high));
        self.added += u64::from(ground.table.put(&reached_by.name, best, work.into()));
        if let Some((good, bad)) = self.branches[first..next].split_last().filter(|_| best.low >= goal) {
            self.history.learn(good.traits, true, work);
            bad.iter().for_each(|branch| self.history.learn(branch.traits, false, branch.work));
        }
        if self.usual_work.len() <= depth {
            self.usual_work.resize(depth + 1, WORTH_SHARING);
        }
        self.usual_work[depth] += (work as f32 - self.usual_work[depth]) / 16.0;
        self.unwind(ground, depth);
        Some((best, work))
    }
}
