//! Breadth-first search that stores every move, for games with cycles and for shortest solutions.
//!
//! The positions found from one root are a batch. A batch that is explored to its end is solved
//! and kept; one that is not is dropped when a question needs another root.

use super::index::Index;
use super::retrograde::{OPEN, Subgraph};
use super::space::{AGAIN, Space, UNKNOWN};
use super::{SearchResult, SearchStop, SolveContext, check_positions};
use crate::base::halt::Halt;
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::interp::{Interpreter, Standing};
use crate::solve::Census;
use crate::solve::measure::{Measure, NEVER};

pub const NOTE: &str = "breadth-first search and retrograde analysis over stored moves";

const MAX_PENDING: usize = 256;

pub struct StoredGraph {
    index: Index,
    keys: Vec<u64>,
    /// As `Measure::Plies`, or [`OPEN`]. Exact before `base`; after it only the sign is sure.
    numbers: Vec<i64>,
    /// The first node of the batch, which is its root.
    base: usize,
    /// The moves of the batch's node `n` are `moves[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    /// Twice the target, plus one if the mover goes again.
    moves: Vec<u32>,
    /// The moves after those, still as `Space` gave them, so that their look-ups overlap.
    pending: Vec<u64>,
    /// The node after the last of each depth.
    depths: Vec<usize>,
    /// The least depth of a position that cannot be known.
    blind_at: Option<usize>,
    /// Every move has led one depth further.
    graded: bool,
    /// The moves listed for batches that were dropped.
    wasted: u64,
    /// Once `wasted` reaches this, the next batch gets that much effort, in the hope of finishing it.
    next_big_try: u64,
    memory: MemoryClaim,
}

impl StoredGraph {
    pub fn new(budget: &Budget) -> StoredGraph {
        StoredGraph {
            index: Index::default(),
            keys: Vec::new(),
            numbers: Vec::new(),
            base: 0,
            starts: vec![0],
            moves: Vec::new(),
            pending: Vec::new(),
            depths: Vec::new(),
            blind_at: None,
            graded: true,
            wasted: 0,
            next_big_try: 1 << 12,
            memory: budget.claim(),
        }
    }

    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// Whether the batch is in layers so far, and wide enough for them to pay.
    pub fn is_graded(&self) -> bool {
        self.graded && self.blind_at.is_none() && self.depths.len() < 256
    }

    /// Gives the root's number as `Measure::Plies`; for an outcome only its sign is right.
    pub fn evaluate(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        space: &mut Space,
        root: u64,
        measure: Measure,
        mut effort: u64,
    ) -> SearchResult<i64> {
        if let Some(number) = self.known(root, measure) {
            return Ok(number);
        }
        if self.keys.get(self.base) != Some(&root) {
            self.begin(cx.interp.budget, root)?;
            if self.wasted >= self.next_big_try {
                (effort, self.next_big_try) = (effort.max(self.wasted), 4 * self.wasted);
            }
        }
        let finished = self.explore(cx, space, effort)?;
        self.solve(cx.interp, finished)?;
        let number =
            self.known(root, measure).ok_or(if finished { SearchStop::Declined } else { Halt::Paused.into() })?;
        cx.costs.note(NOTE);
        Ok(number)
    }

    fn known(&self, key: u64, measure: Measure) -> Option<i64> {
        let node = self.index.get(key)? as usize;
        let number = Some(self.numbers[node]).filter(|number| *number != OPEN)?;
        // A quicker win could run through something unknown, unless all that is too far away.
        let in_sight = || {
            let horizon = self.depth(self.base + self.starts.len() - 1).min(self.blind_at.unwrap_or(usize::MAX));
            number == 0 || self.depth(node) as i64 + NEVER - number.abs() <= horizon as i64
        };
        (node < self.base || measure == Measure::Outcome || in_sight()).then_some(number)
    }

    fn depth(&self, node: usize) -> usize {
        self.depths.partition_point(|end| *end <= node)
    }

    /// Starts a batch from a root that is not among the solved positions.
    pub fn begin(&mut self, budget: &Budget, root: u64) -> SearchResult<()> {
        self.wasted += self.moves.len() as u64;
        for key in self.keys.drain(self.base..) {
            self.index.remove(key);
        }
        self.numbers.truncate(self.base);
        self.clear_batch();
        self.make_room(budget, 1, None)?;
        self.index.get_or_insert(root, self.keys.len() as u32);
        self.keys.push(root);
        self.numbers.push(OPEN);
        self.depths.push(self.keys.len());
        Ok(())
    }

    fn clear_batch(&mut self) {
        (self.starts, self.moves, self.depths) = (vec![0], Vec::new(), Vec::new());
        (self.pending, self.blind_at, self.graded) = (Vec::new(), None, true);
    }

    /// Claims the memory for `more` moves and their targets, and for solving the batch.
    fn make_room(&mut self, budget: &Budget, more: usize, key_bits: Option<u32>) -> SearchResult<()> {
        check_positions(budget, self.keys.len())?;
        let (nodes, moves) = (self.keys.len() + more, self.moves.len() + more);
        if nodes > self.index.capacity() || moves > self.moves.capacity() || more >= MAX_PENDING {
            if nodes.max(moves / 2) >= 1 << 31 {
                return Err(Limit::Memory.into());
            }
            self.index.make_room(nodes, key_bits, &mut |bytes| self.memory.set(bytes + 36 * nodes + 10 * moves))?;
        }
        Ok(())
    }

    /// Lists about `effort` more moves. Returns whether the batch has no position left to expand.
    pub fn explore(&mut self, cx: &mut SolveContext<'_, '_>, space: &mut Space, effort: u64) -> SearchResult<bool> {
        let (budget, until) = (cx.interp.budget, cx.costs.moves.saturating_add(effort));
        let (step, key_bits) = (1 + usize::from(cx.interp.rules.for_points), space.key_bits());
        loop {
            let (node, is_spent) = (self.base + self.starts.len() - 1, cx.costs.moves > until);
            if is_spent || self.depths.last() == Some(&node) || self.pending.len() >= MAX_PENDING {
                self.store_pending(budget, key_bits)?;
            }
            let Some(&key) = self.keys.get(node) else { break };
            if is_spent {
                return Ok(false);
            }
            if node.is_multiple_of(1024) {
                budget.count_positions(1024);
            }
            budget.poll()?;
            if self.depths.last() == Some(&node) {
                self.depths.push(self.keys.len());
            }
            if key == UNKNOWN {
                self.blind_at.get_or_insert(self.depths.len() - 1);
            } else {
                let (standing, words) = match space.expand(cx, key, effort, false) {
                    Err(SearchStop::Halt(Halt::Paused)) => return self.store_pending(budget, key_bits).map(|()| false),
                    listed => listed?,
                };
                if let Standing::Over(outcome) = standing {
                    self.numbers[node] = Measure::Plies.at_end(outcome).unwrap_or(OPEN);
                }
                self.pending.extend(words.iter().step_by(step).inspect(|word| self.index.expect(*word & !AGAIN)));
            }
            self.starts.push((self.moves.len() + self.pending.len()) as u32);
        }
        Ok(check_positions(budget, self.keys.len()).map(|()| true)?)
    }

    /// Finds or adds the targets of the pending moves, which all leave the last depth.
    fn store_pending(&mut self, budget: &Budget, key_bits: Option<u32>) -> SearchResult<()> {
        self.make_room(budget, self.pending.len(), key_bits)?;
        let (mut count, first) = (self.keys.len(), self.moves.len());
        // Without a branch, since which targets are new follows no pattern.
        self.keys.resize(count + self.pending.len(), 0);
        self.moves.extend(self.pending.drain(..).map(|word| {
            let target = self.index.get_or_insert(word & !AGAIN, count as u32);
            self.keys[count] = word & !AGAIN;
            count += usize::from(target as usize == count);
            2 * target + u32::from(word & AGAIN != 0)
        }));
        self.keys.truncate(count);
        self.numbers.resize(count, OPEN);
        let depth_end = self.depths.last().copied().unwrap_or(0);
        self.graded = self.graded && self.moves[first..].iter().all(|word| *word as usize / 2 >= depth_end);
        Ok(())
    }

    /// Works out what the batch forces, and keeps the batch for good if it is `finished` and in full view.
    fn solve(&mut self, interp: &Interpreter<'_>, finished: bool) -> SearchResult<()> {
        let batch = Subgraph { base: self.base, starts: &self.starts, moves: &self.moves };
        batch.solve(interp.budget, &mut self.numbers)?;
        if finished && self.blind_at.is_none() {
            let unforced = if interp.facts.must_finish { -1 } else { 0 };
            self.numbers[self.base..]
                .iter_mut()
                .filter(|number| **number == OPEN)
                .for_each(|number| *number = unforced);
            self.base = self.keys.len();
            self.clear_batch();
        }
        Ok(())
    }

    /// Counts the only batch, which has been explored to its end.
    pub fn count(&mut self, interp: &Interpreter<'_>, solve: bool) -> SearchResult<Census> {
        if self.blind_at.is_some() {
            return Err(Limit::Overflow.into());
        }
        let sizes = self.depths.iter().scan(0, |start, end| Some((end - std::mem::replace(start, *end)) as u64));
        let mut census = Census { by_depth: sizes.collect(), ..Census::default() };
        if solve {
            self.index = Index::default();
            self.solve(interp, true)?;
            self.numbers.iter().for_each(|number| census.outcomes[Measure::Plies.outcome(*number) as usize] += 1);
        }
        Ok(census)
    }
}
