//! Engines for positions of any shape: each position gets a one-word key, and hash tables hold
//! what is known of the keys that play reaches.

mod audit;
mod graph;
mod hints;
mod index;
mod interned;
mod layers;
mod layout;
mod packed;
mod partisan;
mod retrograde;
mod search;
mod space;
mod symmetry;

use super::costs::CostModel;
use super::measure::Measure;
use super::{Answer, Census, Need};
use crate::base::halt::Halt;
use crate::base::limits::{Budget, Limit};
use crate::interp::{Interpreter, Position};
use graph::Graph;
pub use partisan::PartisanMoves;
use search::{Goal, Search};
use space::Space;
pub use symmetry::census_up_to_symmetry;

/// A census goes on layer by layer if the graph is still graded after this many moves.
const GRADED_FOR: u64 = 1 << 15;

/// Why an engine stopped without an answer.
#[derive(Debug)]
pub enum Break {
    /// `Halt::Paused` if more effort may help.
    Halt(Halt),
    /// This engine cannot tell, but another may.
    Declined,
    /// A position, given as its cells, has no key. Keys must be made anew.
    Misfit(Vec<i64>),
}

impl<T: Into<Halt>> From<T> for Break {
    fn from(halt: T) -> Break {
        Break::Halt(halt.into())
    }
}

pub type Attempt<T> = Result<T, Break>;

/// What every engine here works with.
pub struct Job<'a, 'r> {
    pub interp: &'a mut Interpreter<'r>,
    pub costs: &'a mut CostModel,
}

pub struct Hashed {
    space: Space,
    search: Search,
    graph: Graph,
    /// Positions that are images of one another keep keys of their own.
    plain: bool,
}

impl Hashed {
    pub fn new(budget: &Budget) -> Hashed {
        Hashed { space: Space::new(budget), search: Search::new(budget), graph: Graph::new(budget), plain: false }
    }

    /// Runs `work` on the key of `position`, again if the keys have to change.
    fn keyed<T>(
        &mut self,
        job: &mut Job<'_, '_>,
        position: &Position,
        mut work: impl FnMut(&mut Hashed, &mut Job<'_, '_>, u64) -> Attempt<T>,
    ) -> Attempt<T> {
        if !self.plain {
            self.space.use_symmetry(job.interp)?;
        }
        loop {
            match self.space.key(job.interp, position).and_then(|key| work(self, job, key)) {
                Err(Break::Misfit(row)) => {
                    self.space.widen(job.interp, &row);
                    (self.search, self.graph) = (Search::new(job.interp.budget), Graph::new(job.interp.budget));
                }
                result => return result,
            }
        }
    }

    /// Depth first, for games in which play cannot cycle. `effort` counts moves.
    pub fn search(&mut self, job: &mut Job<'_, '_>, position: &Position, need: Need, effort: u64) -> Attempt<Answer> {
        let measure = Measure::of(need, job.interp);
        let goal =
            measure.map(Goal::Measure).or((need == Need::Paths).then_some(Goal::Paths)).ok_or(Break::Declined)?;
        self.keyed(job, position, |this, job, key| {
            let number = this.search.run(job, &mut this.space, key, goal, effort)?;
            match measure {
                Some(measure) => Ok(measure.answer(number, need, job.interp)?),
                None => Ok(Answer::Count(this.search.paths(number).clone())),
            }
        })
    }

    /// Whether the last search went ever deeper, as it does where play need not end.
    pub fn is_diving(&self) -> bool {
        self.search.is_diving()
    }

    /// Breadth first, then backwards from the ends. `effort` counts moves.
    pub fn graph(&mut self, job: &mut Job<'_, '_>, position: &Position, need: Need, effort: u64) -> Attempt<Answer> {
        let measure =
            Measure::of(need, job.interp).filter(|measure| Measure::Plies.covers(*measure)).ok_or(Break::Declined)?;
        self.keyed(job, position, |this, job, key| {
            let number = this.graph.run(job, &mut this.space, key, measure, effort)?;
            Ok(Measure::Plies.answer(number, need, job.interp)?)
        })
    }

    /// Counts every position that play can reach, and with `solve` their outcomes.
    pub fn census(&mut self, job: &mut Job<'_, '_>, position: &Position, solve: bool) -> Attempt<Census> {
        if job.interp.rules.symmetries.is_empty() {
            return self.count(job, position, solve);
        }
        Hashed { plain: true, ..Hashed::new(job.interp.budget) }.count(job, position, solve)
    }

    /// Counts every key that play can reach.
    fn count(&mut self, job: &mut Job<'_, '_>, position: &Position, solve: bool) -> Attempt<Census> {
        self.keyed(job, position, |this, job, key| {
            let mut graph = Graph::new(job.interp.budget);
            graph.begin(job.interp.budget, key)?;
            let complete = graph.explore(job, &mut this.space, GRADED_FOR)?;
            if let Space::Packed(packed) = &mut this.space
                && !complete
                && graph.is_graded()
                && !job.interp.rules.for_points
                && let Some(census) = layers::census(job, packed, key, solve)?
            {
                return Ok(census);
            }
            job.costs.note(graph::NOTE);
            if !graph.explore(job, &mut this.space, u64::MAX)? {
                return Err(Halt::Paused.into());
            }
            let mut census = graph.census(job.interp, solve && !job.interp.rules.for_points)?;
            for key in graph.keys().iter().rev().filter(|_| solve && job.interp.rules.for_points) {
                let margin = this.search.run(job, &mut this.space, *key, Goal::Measure(Measure::Margin), u64::MAX)?;
                census.outcomes[Measure::Margin.outcome(margin) as usize] += 1;
            }
            Ok(census)
        })
    }
}

fn check_positions(budget: &Budget, count: usize) -> Result<(), Limit> {
    if count as u64 > budget.max_positions { Err(Limit::Positions) } else { Ok(()) }
}
