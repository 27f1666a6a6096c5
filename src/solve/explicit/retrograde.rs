//! Outcomes and plies, worked backwards from the ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::Direction::Incoming;
use petgraph::visit::EdgeRef;

use super::explore::Explored;
use super::{Expansion, Explicit};
use crate::base::halt::Run;
use crate::base::limits::Budget;
use crate::interp::{Interpreter, Outcome};
use crate::solve::{Answer, Property};

/// For each place in a region, the number of moves in which a result can be forced.
struct Forced {
    win: Vec<Option<u64>>,
    lose: Vec<Option<u64>>,
}

impl Explicit {
    /// Stores the outcomes and plies that the region forces. Returns `false` as the answer to
    /// `Property::Is` where that outcome is ruled out, but the other two are both possible.
    pub(super) fn retrograde(
        &mut self,
        interp: &Interpreter<'_>,
        region: &Explored,
        property: Property,
    ) -> Run<Option<Answer>> {
        let sure = self.forced(interp.budget, region, false)?;
        let hoped = if region.is_complete() { None } else { Some(self.forced(interp.budget, region, true)?) };
        let possible = hoped.as_ref().unwrap_or(&sure);
        let must_finish = interp.facts.must_finish;
        for (place, node) in region.nodes.iter().enumerate().filter(|(place, _)| !region.settled[*place]) {
            let node = &mut self.graph[*node];
            node.outcome = node.outcome.or(match (possible.win[place], possible.lose[place]) {
                _ if sure.win[place].is_some() => Some(Outcome::Win),
                _ if sure.lose[place].is_some() => Some(Outcome::Lose),
                (None, _) if must_finish => Some(Outcome::Lose),
                (None, None) => Some(Outcome::Draw),
                _ => None,
            });
            // A quicker win could run through something unknown, unless all that is too far away.
            let in_sight = |plies: &u64| {
                region.horizon.is_none_or(|horizon| u64::from(region.depths[place]) + plies <= u64::from(horizon))
            };
            if property == Property::Plies {
                node.plies = sure.win[place].or(sure.lose[place]).filter(in_sight);
            }
        }
        let ruled_out = match property {
            Property::Is(Outcome::Win) => possible.win[0].is_none(),
            Property::Is(Outcome::Lose) => possible.lose[0].is_none() && !must_finish,
            Property::Is(Outcome::Draw) => must_finish,
            _ => false,
        };
        Ok(ruled_out.then_some(Answer::Truth(false)))
    }

    /// With `hopeful`, whatever is unknown counts as both a win and a loss, whichever helps.
    fn forced(&self, budget: &Budget, region: &Explored, hopeful: bool) -> Run<Forced> {
        let size = region.nodes.len();
        let mut forced = Forced { win: vec![None; size], lose: vec![None; size] };
        // Moves not yet known to lose.
        let mut escapes: Vec<usize> = vec![usize::MAX; size];
        // Plies, place, and whether it is a win; the fewest plies first.
        let mut found: BinaryHeap<Reverse<(u64, usize, bool)>> = BinaryHeap::new();
        for (place, index) in region.nodes.iter().enumerate() {
            let node = &self.graph[*index];
            let known = if let Expansion::Over(outcome) = node.expansion { Some(outcome) } else { None };
            if let Some(outcome) = known.or(node.outcome.filter(|_| region.settled[place])) {
                if outcome != Outcome::Draw {
                    found.push(Reverse((node.plies.unwrap_or(0), place, outcome == Outcome::Win)));
                }
            } else if node.expansion == Expansion::Open || hopeful {
                escapes[place] = self.graph.edges(*index).count();
                if node.expansion != Expansion::Open {
                    found.push(Reverse((0, place, true)));
                    found.extend((escapes[place] == 0).then_some(Reverse((0, place, false))));
                }
            }
        }
        while let Some(Reverse((plies, place, wins))) = found.pop() {
            budget.poll()?;
            let entry = if wins { &mut forced.win[place] } else { &mut forced.lose[place] };
            if entry.is_some() {
                continue;
            }
            *entry = Some(plies);
            for edge in self.graph.edges_directed(region.nodes[place], Incoming) {
                let Some(from) = self.place(region, edge.source()).filter(|from| !region.settled[*from]) else {
                    continue;
                };
                if wins == edge.weight().again {
                    found.extend(forced.win[from].is_none().then_some(Reverse((plies + 1, from, true))));
                } else {
                    escapes[from] -= 1;
                    found.extend((escapes[from] == 0).then_some(Reverse((plies + 1, from, false))));
                }
            }
        }
        Ok(forced)
    }
}
