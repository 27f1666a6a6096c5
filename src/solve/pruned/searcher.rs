//! The search of one game on keys of one length: its table, its walk and its threads.

use std::sync::Mutex;

use super::goals::{Goals, Next};
use super::images::Images;
use super::interval::Interval;
use super::keyed::{KeyedLister, KeyedRules};
use super::listing::SharedLister;
use super::order::Leanings;
use super::table::Table;
use super::team::{Leader, Team};
use super::walk::{Counts, Ground, Walk};
use crate::base::fuel::Fuel;
use crate::base::limits::{Budget, Limit};
use crate::codegen::Auditor;
use crate::interp::Interpreter;
use crate::solve::hashed::Space;
use crate::solve::keys::BitField;
use crate::solve::search::{SearchResult, SearchStop};
use crate::solve::{Answer, Property, SolveContext};

/// Other threads join a question that has taken this long, for runs that are long enough to repay starting them.
const WORTH_THREADS: Fuel = Fuel::millis(10);
const SHORTEST_SHARED_RUN: Fuel = Fuel::millis(2);

/// Threads that have become free join after at most this long.
const LONGEST_RUN: Fuel = Fuel::millis(250);

/// Where the moves come from.
pub enum Source<'a> {
    Keyed(&'a KeyedRules, &'a mut Auditor),
    Shared(&'a mut Space),
}

/// A [`Searcher`] of any length of key.
pub trait AnySearcher: Send {
    /// Gives `None` once `until` is used up, or earlier.
    fn run(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        source: Source<'_>,
        root: &[u64],
        property: Property,
        until: Fuel,
    ) -> SearchResult<Option<Answer>>;

    /// Starts afresh with one entry for all the images of a position. Gives their number, unless it changes nothing.
    fn use_symmetries(
        &mut self,
        budget: &Budget,
        fields: &[BitField],
        generators: &[Vec<usize>],
        most: usize,
    ) -> Option<usize>;

    fn counts(&self) -> Counts;
}

/// The words that a searcher gives to a key of `words` words.
pub fn width(words: usize) -> usize {
    words.next_power_of_two()
}

pub fn searcher(budget: &Budget, words: usize, leanings: Leanings) -> Result<Box<dyn AnySearcher>, Limit> {
    Ok(match width(words) {
        1 => Box::new(Searcher::<1>::new(budget, leanings)?),
        2 => Box::new(Searcher::<2>::new(budget, leanings)?),
        4 => Box::new(Searcher::<4>::new(budget, leanings)?),
        _ => Box::new(Searcher::<8>::new(budget, leanings)?),
    })
}

struct Searcher<const N: usize> {
    table: Table<N>,
    images: Option<Images<N>>,
    walk: Walk<N>,
    /// Those of the other threads. One that began anew would choose other moves, and waste what it had found.
    other_walks: Vec<Walk<N>>,
    /// The last root, how it stands, and what it has burnt.
    question: Option<([u64; N], Goals, Fuel)>,
}

impl<const N: usize> AnySearcher for Searcher<N> {
    fn run(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        mut source: Source<'_>,
        root: &[u64],
        property: Property,
        until: Fuel,
    ) -> SearchResult<Option<Answer>> {
        let (root, budget, began) = (std::array::from_fn(|word| root[word]), cx.interp.budget, Fuel::used());
        let (_, mut goals, spent) = self.question.take().filter(|question| question.0 == root).unwrap_or_else(|| {
            let known = self.table.get(&self.walk.name(self.images.as_ref(), &root));
            (root, Goals::new(cx.interp, known), Fuel::default())
        });
        let result = (|| loop {
            let goal = match goals.next(property).ok_or(SearchStop::Declined)? {
                Next::Answer(answer) => return Ok(Some(answer)),
                Next::Goal(goal) => goal,
            };
            if self.table.is_crowded() {
                self.table.grow(budget)?;
            }
            let (now, is_large) = (Fuel::used(), spent + began.since() >= WORTH_THREADS);
            let shares = is_large && now + SHORTEST_SHARED_RUN <= until && budget.max_positions == u64::MAX;
            let until = until.min(now + if is_large { LONGEST_RUN } else { WORTH_THREADS });
            match self.walk(cx, &mut source, (root, goal), until, shares)? {
                Some(found) => goals.learn(goal, found),
                None => return Ok(None),
            }
        })();
        self.question = Some((root, goals, spent + began.since()));
        result
    }

    fn use_symmetries(
        &mut self,
        budget: &Budget,
        fields: &[BitField],
        generators: &[Vec<usize>],
        most: usize,
    ) -> Option<usize> {
        let images = Images::new(budget, fields, generators, most)?;
        let (count, counts) = (images.count + 1, self.walk.counts);
        let (table, walk) = (Table::new(budget).ok()?, self.walk.fork(budget).ok()?);
        *self = Searcher { table, images: Some(images), walk, other_walks: Vec::new(), question: None };
        self.walk.counts = counts;
        Some(count)
    }

    fn counts(&self) -> Counts {
        self.walk.counts
    }
}

impl<const N: usize> Searcher<N> {
    fn new(budget: &Budget, leanings: Leanings) -> Result<Searcher<N>, Limit> {
        let (table, walk) = (Table::new(budget)?, Walk::new(budget, leanings)?);
        Ok(Searcher { table, images: None, walk, other_walks: Vec::new(), question: None })
    }

    /// As [`Walk::run`]; with `shares`, on all the threads that are free.
    fn walk(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        source: &mut Source<'_>,
        task: ([u64; N], i32),
        until: Fuel,
        shares: bool,
    ) -> SearchResult<Option<Interval>> {
        let (budget, walk) = (cx.interp.budget, &mut self.walk);
        let ground = Ground { budget, table: &self.table, images: self.images.as_ref(), team: None };
        let (rules, auditor) = match source {
            Source::Keyed(rules, auditor) => (*rules, &mut **auditor),
            Source::Shared(keys) => return walk.run(ground, &mut SharedLister { cx, keys }, task, until),
        };
        let Some(helpers) = shares.then(|| budget.host().helpers()).flatten() else {
            return walk.run(ground, &mut KeyedLister { rules, interp: cx.interp, auditor }, task, until);
        };
        cx.costs.note("all threads share the search that prunes, because it is large");
        let team = Team::new();
        let ground = Ground { team: Some(&team), ..ground };
        walk.announce(&team);
        let others = &mut self.other_walks;
        others.truncate(helpers.count());
        others.extend((others.len()..helpers.count()).map_while(|_| walk.fork(budget).ok()));
        others.iter_mut().for_each(|other| other.announce(&team));
        let kits = others.iter_mut().map(|other| (other, cx.interp.without_questions()));
        let kits: Mutex<Vec<(&mut Walk<N>, Interpreter<'_>)>> = Mutex::new(kits.collect());
        // A helper that meets a fault or a cycle just stops. The first thread meets it too, if the answer needs it.
        let help = || {
            let Some((walk, mut interp)) = kits.lock().ok().and_then(|mut kits| kits.pop()) else { return };
            let lister = &mut KeyedLister { rules, interp: &mut interp, auditor: &mut Auditor::new(budget) };
            let (before, never) = (walk.counts.positions, Fuel::of_units(u64::MAX));
            while matches!(walk.run(ground, lister, task, never), Ok(None)) && !ground.calls_a_halt() {}
            budget.count_positions((walk.counts.positions - before) as usize);
        };
        helpers.assist(help, || {
            let _leader = Leader(&team);
            walk.run(ground, &mut KeyedLister { rules, interp: cx.interp, auditor }, task, until)
        })
    }
}
