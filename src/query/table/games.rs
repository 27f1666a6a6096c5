//! Hands the games of a sweep to the workers: large ones singly, and small ones in groups that share a solver.

use super::Table;
use super::block::Block;
use crate::base::fuel;
use crate::interp::{Overrides, Value};
use crate::query::Session;
use crate::query::family::{Family, SMALL_GAME};
use crate::query::ordered::Emit;

/// Fewer games than this are not worth a group.
const MANY_GAMES: u64 = 32;

/// The most games in a group, and the fewest for which a further thread repays compiling once more.
const LARGEST_GROUP: u64 = 1 << 14;
const SMALLEST_GROUP: u64 = 1 << 8;

impl<'r> Table<'r> {
    /// Runs `work` on each part in which the chosen names have one value, or on groups of such parts, several at once.
    pub(super) fn each_game<T: Send>(
        &self,
        chosen: &[bool],
        work: impl Fn(&mut Session<'r>, &Block, &mut Emit<'_, T>) + Sync,
        take: &mut Emit<'_, T>,
    ) {
        let games: u64 = self.blocks.iter().map(|block| block.count(chosen)).sum();
        let workers = self.job.workers(games);
        let group = match games >= MANY_GAMES && Family::suits(self.job) && self.are_small(chosen, &work) {
            true => games.div_ceil(workers as u64).clamp(SMALLEST_GROUP, LARGEST_GROUP),
            false => 1,
        };
        self.job.setup.progress.begin(self.rows());
        // A sweep over many games would fill the memory with tables that it never looks at again.
        let session = if games > 1 { Session::isolated } else { Session::new };
        let parts = self.blocks.iter().flat_map(|block| block.groups(chosen, group));
        let work = |(): &mut (), part: Block, emit: &mut Emit<'_, T>| {
            let mut session = session(self.job);
            self.foresee(&mut session, &part);
            work(&mut session, &part, emit);
        };
        self.job.in_order(workers, parts, || (), work, take);
    }

    /// Tries the last part, one in the middle and the first.
    fn are_small<T>(&self, chosen: &[bool], work: &impl Fn(&mut Session<'r>, &Block, &mut Emit<'_, T>)) -> bool {
        let Some(block) = self.blocks.iter().max_by_key(|block| block.rows()) else { return false };
        [2, 1, 0].into_iter().all(|halves| {
            let mut part = block.clone();
            for (run, _) in part.0.iter_mut().zip(chosen).filter(|(_, chosen)| **chosen) {
                let place = run.start + (run.end - 1 - run.start) * halves / 2;
                *run = place..place + 1;
            }
            SMALL_GAME.allow(|| {
                work(&mut Session::isolated(self.job), &part, &mut |_| true);
                fuel::left() > 0
            })
        })
    }

    fn foresee(&self, session: &mut Session<'r>, block: &Block) {
        let games = block.count(&self.changes_rules);
        if games >= MANY_GAMES {
            let names: Overrides = self.swept.iter().map(|swept| (swept.target, Value::Int(0))).collect();
            session.foresee(games, &self.corners(block, &names, |_| true));
        }
    }
}
