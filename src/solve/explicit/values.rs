//! Grundy values, margins and paths: what is defined only where play cannot cycle.

use num_bigint::BigUint;
use petgraph::Direction::Incoming;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::explore::Explored;
use super::{Expansion, Explicit};
use crate::base::halt::Run;
use crate::base::limits::{Budget, Limit};
use crate::interp::{Outcome, numbers};
use crate::solve::Property;
use crate::solve::answer::no_grundy_at_end;

impl Explicit {
    /// Stores the answer about `property` in each node whose moves all lead to known answers.
    pub(super) fn evaluate(&mut self, budget: &Budget, region: &Explored, property: Property) -> Run<()> {
        for node in self.ends_first(budget, region)?.ok_or_else(|| property.cyclic())? {
            budget.poll()?;
            match (self.graph[node].expansion, property) {
                (Expansion::Over(Outcome::Win | Outcome::Draw), Property::Grundy) => {
                    return Err(no_grundy_at_end());
                }
                (Expansion::Unseen | Expansion::Begun(_) | Expansion::Blind(_), _) => {}
                (_, Property::Paths) => self.count_paths(node)?,
                (_, Property::Grundy) => {
                    let values: Option<Vec<i64>> = self.graph.neighbors(node).map(|to| self.graph[to].value).collect();
                    self.graph[node].value = values.map(|values| numbers::mex(values.into_iter()));
                }
                _ => {
                    let margin = self.margin(node)?;
                    self.graph[node].value = margin;
                    self.graph[node].outcome = margin.map(Outcome::of_margin);
                }
            }
        }
        Ok(())
    }

    /// The unsettled nodes, each after all that its moves lead to; `None` if there is a cycle.
    fn ends_first(&self, budget: &Budget, region: &Explored) -> Run<Option<Vec<NodeIndex>>> {
        let unsettled = |node: NodeIndex| self.place(region, node).filter(|place| !region.settled[*place]);
        let mut waiting: Vec<usize> = vec![0; region.nodes.len()];
        let (mut order, mut total) = (Vec::new(), 0);
        for (place, node) in region.nodes.iter().enumerate().filter(|(place, _)| !region.settled[*place]) {
            total += 1;
            waiting[place] = self.graph.neighbors(*node).filter_map(unsettled).count();
            order.extend((waiting[place] == 0).then_some(*node));
        }
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            budget.poll()?;
            done += 1;
            for from in self.graph.neighbors_directed(node, Incoming).filter_map(unsettled) {
                waiting[from] -= 1;
                order.extend((waiting[from] == 0).then_some(region.nodes[from]));
            }
        }
        Ok((done == total).then_some(order))
    }

    fn margin(&self, node: NodeIndex) -> Run<Option<i64>> {
        let mut best = None;
        for edge in self.graph.edges(node) {
            let Some(rest) = self.graph[edge.target()].value else { return Ok(None) };
            let (again, score) = (edge.weight().again, edge.weight().score);
            let margin = if again { score.checked_add(rest) } else { score.checked_sub(rest) };
            best = best.max(Some(margin.ok_or(Limit::Overflow)?));
        }
        Ok(best.or(Some(0)))
    }

    fn count_paths(&mut self, node: NodeIndex) -> Run<()> {
        let paths: Option<BigUint> = match self.graph[node].expansion {
            Expansion::Over(_) => Some(BigUint::from(1u8)),
            _ => self.graph.neighbors(node).map(|to| self.graph[to].paths.as_deref()).sum(),
        };
        self.memory.add(paths.as_ref().map_or(0, |paths| 48 + paths.bits() as usize / 8))?;
        self.graph[node].paths = paths.map(Box::new);
        Ok(())
    }
}
