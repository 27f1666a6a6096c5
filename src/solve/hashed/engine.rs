//! Offers the depth-first search and the stored graph to the planner.

use super::depth_first::Objective;
use super::{DepthFirst, Space, StoredGraph, census};
use crate::base::limits::{Budget, Limit};
use crate::interp::Position;
use crate::solve::keys::Layout;
use crate::solve::measure::Measure;
use crate::solve::search::{FIRST_TURN, LaterSearches, Search, SearchResult, SearchStop, Turn};
use crate::solve::{Answer, Census, Property, SolveContext};

/// A depth-first search that only goes deeper may never come back, so it leaves the breadth-first
/// searches one part in this many of each turn.
const DIVING_SHARE: u64 = 8;

/// One that is finishing positions will probably answer, so it leaves them one part in this many.
const FINISHING_SHARE: u64 = 128;

/// It leaves at least this many times the turn's square root, which lets them start while turns are short.
const LEAST_SHARE_FACTOR: u64 = 8;

impl Search for DepthFirst {
    fn accepts(&self, cx: &SolveContext<'_, '_>, property: Property) -> bool {
        !Measure::of(property, cx.interp).is_some_and(|measure| self.has_declined[measure as usize])
    }

    /// Counts moves.
    fn fuel(&self, turn: &Turn) -> Option<u64> {
        Some(turn.share)
    }

    fn run(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        keys: &mut Space,
        position: &Position,
        property: Property,
        fuel: u64,
    ) -> SearchResult<Answer> {
        let measure = Measure::of(property, cx.interp);
        let objective = measure.map(Objective::Measure).or((property == Property::Paths).then_some(Objective::Paths));
        let objective = objective.ok_or(SearchStop::Declined)?;
        let number = root(cx, keys, position).and_then(|root| self.evaluate(cx, keys, root, objective, fuel));
        let Some(measure) = measure else { return Ok(Answer::Count(self.paths(number?).clone())) };
        self.has_declined[measure as usize] |= matches!(number, Err(SearchStop::Declined));
        Ok(measure.answer(number?, property, cx.interp)?)
    }

    fn share_left(&self, turn: &Turn) -> u64 {
        match self.is_diving() {
            true => turn.share / DIVING_SHARE,
            false => (turn.share / FINISHING_SHARE).max(LEAST_SHARE_FACTOR * turn.share.isqrt()),
        }
    }

    /// Unless it was lost in endless play, the game is too large for searches that store more than it does.
    fn after_limit(&self, _: Option<Limit>) -> Option<LaterSearches> {
        Some(if self.is_diving() { LaterSearches::Restart } else { LaterSearches::GiveUp })
    }

    fn forget_keys(&mut self, budget: &Budget) {
        let kept = (self.has_declined, self.has_given_way);
        *self = DepthFirst::new(budget);
        (self.has_declined, self.has_given_way) = kept;
    }
}

impl Search for StoredGraph {
    /// Counts moves. Each run ends by solving the whole graph, which a smaller share does not pay for.
    fn fuel(&self, turn: &Turn) -> Option<u64> {
        (turn.share >= FIRST_TURN).then_some(turn.share)
    }

    fn run(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        keys: &mut Space,
        position: &Position,
        property: Property,
        fuel: u64,
    ) -> SearchResult<Answer> {
        let measure = Measure::of(property, cx.interp).filter(|measure| Measure::Plies.covers(*measure));
        let (measure, root) = (measure.ok_or(SearchStop::Declined)?, root(cx, keys, position)?);
        let number = self.evaluate(cx, keys, root, measure, fuel)?;
        Ok(Measure::Plies.answer(number, property, cx.interp)?)
    }

    /// A later search may need fewer positions, but takes more memory for each.
    fn after_limit(&self, own: Option<Limit>) -> Option<LaterSearches> {
        own.map(|limit| if limit == Limit::Positions { LaterSearches::Continue } else { LaterSearches::GiveUp })
    }

    fn forget_keys(&mut self, budget: &Budget) {
        *self = StoredGraph::new(budget);
    }

    fn census(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        keys: &mut Space,
        position: &Position,
        solve: bool,
    ) -> SearchResult<Census> {
        match cx.interp.rules.symmetries.is_empty() {
            true => census::count_keys(cx, keys, position, solve),
            // The shared keys would count a position and its images as one.
            false => census::count_with_own_keys(cx, Space::new(cx.interp.budget), position, solve),
        }
    }
}

impl Space {
    /// How the positions seen so far are packed, if they are.
    pub fn layout(&self) -> Option<&Layout> {
        match self {
            Space::Packed(packed) => Some(&packed.rules.layout),
            Space::Symmetric(symmetric) => symmetric.inner.layout(),
            _ => None,
        }
    }
}

/// The key of the position asked about, which it shares with its images under the rules' symmetries.
#[inline]
fn root(cx: &mut SolveContext<'_, '_>, keys: &mut Space, position: &Position) -> SearchResult<u64> {
    keys.use_symmetry(cx.interp)?;
    keys.key(cx.interp, position)
}
