//! Alpha-beta with a null window: finds out whether the value of a position reaches a goal.
//!
//! Every bound rests on a finite tree of moves down to ends, so it holds even if play can cycle elsewhere. The walk has
//! its own stack, and goes on where it was after any stop.

mod frames;

use super::images::{Images, Namer};
use super::interval::{FAR, Interval, MAX_VALUE};
use super::listing::{Lister, Listing, Mark};
use super::order::{History, Leanings, Traits};
use super::table::{Table, hash};
use super::team::{Odds, Team};
use crate::base::fuel::Fuel;
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::solve::search::{SearchResult, SearchStop};

/// Longer lines are left to a search that forgets nothing.
const MAX_DEPTH: usize = 1 << 12;

/// The walk looks up from its work after so many positions.
const BETWEEN_LOOKS: u64 = 64;

/// More moves than this are sorted once the first has failed.
const MAX_UNSORTED: usize = 24;

/// Threads share out the moves at depths where a position takes this much work on average.
const WORTH_SHARING: f32 = 24.0;

/// What a walk works with besides its own state.
#[derive(Clone, Copy)]
pub struct Ground<'a, const N: usize> {
    pub budget: &'a Budget,
    pub table: &'a Table<N>,
    pub images: Option<&'a Images<N>>,
    pub team: Option<&'a Team>,
}

impl<const N: usize> Ground<'_, N> {
    pub fn calls_a_halt(&self) -> bool {
        self.table.is_crowded() || self.team.is_some_and(Team::has_stopped)
    }
}

/// A move that has to be searched, or the root.
#[derive(Clone, Copy)]
struct Branch<const N: usize> {
    key: [u64; N],
    /// The key under which the target and its images are stored.
    name: [u64; N],
    mark: Mark,
    rank: f32,
    /// The most that it can be worth to the mover.
    high: i32,
    traits: Traits,
    /// The positions that its search took.
    work: u32,
}

/// A position on the stack. Its moves are `Walk::branches[first..]`, of which those before `next` have been searched.
struct Frame<const N: usize> {
    reached_by: Branch<N>,
    goal: i32,
    first: usize,
    next: usize,
    /// Of the moves that are done with.
    best: Interval,
    began: u64,
    /// The player to move is the one at the root.
    is_root_player: bool,
    is_announced: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub positions: u64,
    pub moves: u64,
    /// The positions that were searched again for another goal.
    pub repeats: u64,
}

/// Like the rules and the table, it has lines of the cache to itself, so that its writes do not slow other threads.
#[repr(align(128))]
pub struct Walk<const N: usize> {
    stack: Vec<Frame<N>>,
    branches: Vec<Branch<N>>,
    listing: Listing,
    history: History,
    leanings: Leanings,
    namer: Namer<N>,
    /// By depth, the recent mean of the work for a position.
    usual_work: Vec<f32>,
    odds: Odds,
    pub counts: Counts,
    /// New entries of which the table has not been told.
    added: u64,
    memory: MemoryClaim,
}

impl<const N: usize> Walk<N> {
    pub fn new(budget: &Budget, leanings: Leanings) -> Result<Walk<N>, Limit> {
        let mut memory = budget.claim();
        memory.set(History::BYTES)?;
        Ok(Walk {
            stack: Vec::new(),
            branches: Vec::new(),
            listing: Listing::new(budget),
            history: History::new(),
            leanings,
            namer: Namer::default(),
            usual_work: Vec::new(),
            odds: Odds::UNKNOWN,
            counts: Counts::default(),
            added: 0,
            memory,
        })
    }

    /// A walk for another thread, which knows what this one has learnt.
    pub fn fork(&self, budget: &Budget) -> Result<Walk<N>, Limit> {
        let fresh = Walk::new(budget, self.leanings)?;
        let (history, usual_work) = (self.history.clone(), self.usual_work.clone());
        Ok(Walk { history, usual_work, odds: self.odds, ..fresh })
    }

    /// Tells a new team where this walk is.
    pub fn announce(&mut self, team: &Team) {
        let mut is_likely = true;
        for frame in &mut self.stack {
            frame.is_announced = team.enter(hash(&frame.reached_by.name), is_likely);
            is_likely = self.odds.is_likely(frame.is_root_player, frame.next - frame.first);
        }
    }

    pub fn name(&mut self, images: Option<&Images<N>>, key: &[u64; N]) -> [u64; N] {
        images.map_or(*key, |images| {
            self.namer.stand_at(images, key);
            self.namer.name(images, key)
        })
    }

    /// Gives bounds on the root that decide `goal`. Gives `None`, having made some progress, once `until` is used up,
    /// the table is crowded or the team has stopped.
    pub fn run(
        &mut self,
        ground: Ground<'_, N>,
        lister: &mut dyn Lister,
        (root, goal): ([u64; N], i32),
        until: Fuel,
    ) -> SearchResult<Option<Interval>> {
        let mut found = None;
        if self.stack.first().is_none_or(|frame| frame.reached_by.key != root || frame.goal != goal) {
            self.unwind(ground, 0);
            let (name, mark) = (self.name(ground.images, &root), Mark::new(false, 0)?);
            let root = Branch { key: root, name, mark, rank: 0.0, high: FAR, traits: Traits::default(), work: 0 };
            found = self.enter(ground, lister, root, goal)?;
        }
        let (began, mut next_look) = (self.counts.positions, self.counts.positions + BETWEEN_LOOKS);
        loop {
            if let Some((value, work)) = found {
                let Some(frame) = self.stack.last_mut() else { return Ok(Some(value)) };
                let branch = &mut self.branches[frame.next];
                frame.best = frame.best.best(value.for_mover(branch.mark.again(), branch.mark.score()));
                if work as f32 >= WORTH_SHARING {
                    self.odds.learn(frame.is_root_player, frame.next - frame.first, frame.best.low >= frame.goal);
                }
                (branch.work, frame.next) = (work, frame.next + 1);
                if frame.best.low >= frame.goal || frame.next == self.branches.len() {
                    found = self.leave(ground);
                    continue;
                }
            }
            if self.counts.positions >= next_look {
                next_look = self.counts.positions + BETWEEN_LOOKS.max(self.stack.len() as u64 / 2);
                ground.table.count(std::mem::take(&mut self.added));
                if ground.calls_a_halt() {
                    return Ok(None);
                }
                if let Some(value) = ground.team.and_then(|_| self.catch_up(ground)) {
                    found = Some((value, 0));
                    continue;
                }
            }
            if Fuel::used() >= until && self.counts.positions > began {
                return Ok(None);
            }
            found = self.descend(ground, lister)?;
        }
    }

    /// Takes up the most promising move that is left at the top of the stack.
    #[inline]
    fn descend(&mut self, ground: Ground<'_, N>, lister: &mut dyn Lister) -> SearchResult<Option<(Interval, u32)>> {
        let depth = self.stack.len();
        let Frame { goal, first, next, is_root_player, .. } = self.stack[depth - 1];
        let left = &mut self.branches[next..];
        if left.len() <= MAX_UNSORTED || next == first {
            let best = (1..left.len()).fold(0, |best, at| if left[at].rank > left[best].rank { at } else { best });
            left.swap(0, best);
        } else if next == first + 1 {
            left.sort_unstable_by(|a, b| b.rank.total_cmp(&a.rank));
        }
        let team = ground.team.filter(|_| self.usual_work.get(depth).is_none_or(|work| *work >= WORTH_SHARING));
        if let Some(team) = team {
            left.swap(0, team.choose(left.iter().map(|branch| (hash(&branch.name), branch.rank))));
        }
        let branch = left[0];
        let goal = if branch.mark.again() { goal - branch.mark.score() } else { branch.mark.score() - goal + 1 };
        let known = ground.table.get(&branch.name);
        if known.decides(goal) {
            return Ok(Some((known, 0)));
        }
        // A line that goes round a cycle soon comes back to the position at the last power of two.
        let is_cyclic = self.stack[(1 << depth.ilog2()) - 1].reached_by.name == branch.name;
        if is_cyclic || depth == MAX_DEPTH || goal.abs() > 2 * MAX_VALUE {
            return Err(SearchStop::Declined);
        }
        self.counts.repeats += u64::from(known != Interval::UNKNOWN);
        let found = self.enter(ground, lister, branch, goal)?;
        if let (Some(team), Some(frame)) = (team, self.stack.get_mut(depth)) {
            frame.is_announced = team.enter(hash(&branch.name), self.odds.is_likely(is_root_player, next - first));
        }
        Ok(found.map(|(value, work)| (value.meet(known), work)))
    }

    /// Gives up the first position on the stack that another thread has decided, and gives its bounds.
    fn catch_up(&mut self, ground: Ground<'_, N>) -> Option<Interval> {
        let known = self.stack.iter().map(|frame| (ground.table.get(&frame.reached_by.name), frame.goal));
        let (depth, (value, _)) = known.enumerate().find(|(_, (value, goal))| value.decides(*goal))?;
        self.unwind(ground, depth);
        Some(value)
    }

    #[inline]
    fn unwind(&mut self, ground: Ground<'_, N>, depth: usize) {
        while self.stack.len() > depth
            && let Some(frame) = self.stack.pop()
        {
            self.branches.truncate(frame.first);
            if let Some(team) = ground.team.filter(|_| frame.is_announced) {
                team.leave(hash(&frame.reached_by.name));
            }
        }
    }
}
