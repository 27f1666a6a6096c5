//! Counts the positions that play can reach.

use super::depth_first::Objective;
use super::{DepthFirst, Space, StoredGraph, graph, layers};
use crate::base::halt::{Halt, Run};
use crate::base::limits::Limit;
use crate::interp::{Interpreter, Position};
use crate::solve::costs::CostModel;
use crate::solve::measure::Measure;
use crate::solve::search::{SearchResult, SearchStop};
use crate::solve::{Census, Engine, SolveContext, Solver};

/// A census goes on layer by layer if the graph is still graded after this many moves.
const GRADED_FOR: u64 = 1 << 15;

/// Counts the positions that play can reach, those that are images of one another as one.
pub fn census_up_to_symmetry(interp: &mut Interpreter<'_>, engine: Engine, position: &Position) -> Run<Census> {
    let (mut keys, costs) = (Space::new(interp.budget), &mut CostModel::new(engine));
    keys.use_symmetry(interp)?;
    match count_with_own_keys(&mut SolveContext { interp, costs }, keys, position, true) {
        Ok(census) => Ok(census),
        Err(SearchStop::Halt(halt)) => Err(halt),
        Err(_) => {
            // Some position cannot be known, and the plain count says why.
            Solver::new(interp.clone(), engine, Vec::new()).census(position)?;
            Err(Limit::Overflow.into())
        }
    }
}

/// As [`count_keys`], widening the keys as needed.
pub fn count_with_own_keys(
    cx: &mut SolveContext<'_, '_>,
    mut keys: Space,
    position: &Position,
    solve: bool,
) -> SearchResult<Census> {
    loop {
        match count_keys(cx, &mut keys, position, solve) {
            Err(SearchStop::Misfit(row)) => keys.widen(cx.interp, &row),
            result => return result,
        }
    }
}

/// Counts every key that play can reach, and with `solve` their outcomes.
pub fn count_keys(
    cx: &mut SolveContext<'_, '_>,
    keys: &mut Space,
    position: &Position,
    solve: bool,
) -> SearchResult<Census> {
    let (budget, for_points) = (cx.interp.budget, cx.interp.rules.for_points);
    let (root, mut graph) = (keys.key(cx.interp, position)?, StoredGraph::new(budget));
    graph.begin(budget, root)?;
    let complete = graph.explore(cx, keys, GRADED_FOR)?;
    if let Space::Packed(packed) = keys
        && !complete
        && graph.is_graded()
        && !for_points
        && let Some(census) = layers::census(cx, packed, root, solve)?
    {
        return Ok(census);
    }
    cx.costs.note(graph::NOTE);
    if !graph.explore(cx, keys, u64::MAX)? {
        return Err(Halt::Paused.into());
    }
    let mut census = graph.count(cx.interp, solve && !for_points)?;
    if solve && for_points {
        let mut margins = DepthFirst::new(budget);
        for key in graph.keys().iter().rev() {
            let margin = margins.evaluate(cx, keys, *key, Objective::Measure(Measure::Margin), u64::MAX)?;
            census.outcomes[Measure::Margin.outcome(margin) as usize] += 1;
        }
    }
    Ok(census)
}
