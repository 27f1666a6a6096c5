//! Grows the graph around the position asked about.

use std::hash::BuildHasher;

use petgraph::graph::NodeIndex;
use rustc_hash::FxBuildHasher;

use super::{Expansion, Explicit, MoveEdge, Order, PositionNode};
use crate::base::fuel::{self, price};
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Budget, Limit};
use crate::interp::{Interpreter, Position, Standing, Value};
use crate::solve::Property;

/// A node and an edge, with room for their vectors to double and for one analysis.
const NODE_BYTES: usize = 2 * size_of::<PositionNode>() + 64;
const EDGE_BYTES: usize = 2 * (size_of::<MoveEdge>() + 16);

/// The region of the graph that one round reached, nearest positions first.
#[derive(Default)]
pub(super) struct Explored {
    pub nodes: Vec<NodeIndex>,
    pub depths: Vec<u32>,
    /// For each node, whether its answer was known before, so that the round did not go past it.
    pub settled: Vec<bool>,
    /// No move sequence shorter than this leads to anything unknown.
    pub horizon: Option<u32>,
    /// Whether a larger round would see more.
    unfinished: bool,
    /// A limit that hides part of the game.
    hidden_by: Option<Limit>,
    /// A limit that ended the round.
    stopped_by: Option<Limit>,
}

impl Explored {
    pub fn is_complete(&self) -> bool {
        self.horizon.is_none()
    }

    pub fn can_grow(&self) -> Result<(), Limit> {
        match (self.stopped_by, self.unfinished) {
            (Some(limit), _) => Err(limit),
            (None, true) => Ok(()),
            (None, false) => Err(self.hidden_by.unwrap_or(Limit::Overflow)),
        }
    }
}

impl Explicit {
    pub(super) fn node(&mut self, budget: &Budget, position: Position) -> Result<NodeIndex, Limit> {
        let hash = FxBuildHasher.hash_one(&position);
        fuel::burn(price::DISTANT_POSITION);
        if let Some(node) = self.index.find(hash, |node| self.graph[*node].position == position) {
            return Ok(*node);
        }
        if self.graph.node_count() as u64 >= budget.max_positions.min(u64::from(u32::MAX - 1)) {
            return Err(Limit::Positions);
        }
        self.memory.add(NODE_BYTES + position.bytes())?;
        budget.count_positions(1);
        let node = PositionNode {
            position,
            expansion: Expansion::Unseen,
            outcome: None,
            plies: None,
            value: None,
            paths: None,
            place: 0,
        };
        let node = self.graph.add_node(node);
        self.index.insert_unique(hash, node, |node| FxBuildHasher.hash_one(&self.graph[*node].position));
        Ok(node)
    }

    /// The place of `node` in `region`.
    pub(super) fn place(&self, region: &Explored, node: NodeIndex) -> Option<usize> {
        Some(self.graph[node].place as usize).filter(|place| region.nodes.get(*place) == Some(&node))
    }

    /// Walks from `root`, listing the moves of up to `allowance` more positions.
    pub(super) fn explore(
        &mut self,
        interp: &mut Interpreter<'_>,
        root: NodeIndex,
        property: Property,
        allowance: u64,
    ) -> Run<Explored> {
        let most = match self.order {
            Order::Smallest if property.is_outcome() => allowance,
            _ => u64::MAX,
        };
        let largest = most.saturating_add(magnitude(&self.graph[root].position));
        let mut moves_left = most.saturating_mul(64);
        let mut region = Explored { nodes: vec![root], depths: vec![0], ..Explored::default() };
        self.graph[root].place = 0;
        let (mut left, mut large_left) = (allowance, allowance / 4);
        while let Some(&node) = region.nodes.get(region.settled.len()) {
            interp.budget.poll()?;
            let depth = region.depths[region.settled.len()];
            let settled = self.graph[node].answer(property, interp).is_some();
            region.settled.push(settled);
            if settled {
                continue;
            }
            if matches!(self.graph[node].expansion, Expansion::Unseen | Expansion::Begun(_))
                && region.stopped_by.is_none()
                && !self.is_late()
            {
                // Large positions get a smaller share, and only their first few moves are listed.
                let small = magnitude(&self.graph[node].position) <= largest;
                let (share, most) = if small { (&mut left, most.min(moves_left)) } else { (&mut large_left, 8) };
                if *share > 0 && most > 0 {
                    *share -= 1;
                    match self.expand(interp, node, most) {
                        Ok(moves) => moves_left -= if small { moves.min(moves_left) } else { 0 },
                        Err(Halt::Limit(limit @ (Limit::Memory | Limit::Positions))) => region.stopped_by = Some(limit),
                        Err(halt) => return Err(halt),
                    }
                }
            }
            self.step_from(node, depth, &mut region);
        }
        Ok(region)
    }

    /// Adds to the region the positions one move from `node`, and notes what is unknown there.
    fn step_from(&mut self, node: NodeIndex, depth: u32, region: &mut Explored) {
        let mut targets = self.graph.neighbors(node).detach();
        let mut unknown_at = depth;
        while let Some(target) = targets.next_node(&self.graph) {
            unknown_at = depth + 1;
            if self.place(region, target).is_none() {
                self.graph[target].place = region.nodes.len() as u32;
                region.nodes.push(target);
                region.depths.push(depth + 1);
            }
        }
        match self.graph[node].expansion {
            Expansion::Open | Expansion::Over(_) => return,
            Expansion::Blind(limit) => region.hidden_by = Some(limit),
            Expansion::Unseen | Expansion::Begun(_) => region.unfinished = true,
        }
        region.horizon = Some(region.horizon.map_or(unknown_at, |horizon| horizon.min(unknown_at)));
    }

    /// Lists the first `most` moves of a node. Returns how many it went through.
    fn expand(&mut self, interp: &mut Interpreter<'_>, node: NodeIndex, most: u64) -> Run<u64> {
        let listed = if let Expansion::Begun(listed) = self.graph[node].expansion { listed } else { 0 };
        if listed >= most {
            return Ok(0);
        }
        let (position, budget) = (self.graph[node].position.clone(), interp.budget);
        let (mut count, mut expansion) = (0, Expansion::Open);
        let standing = interp.expand(&position, &mut |_, step| {
            match step.to {
                _ if count == most => expansion = Expansion::Begun(most),
                None => expansion = Expansion::Blind(Limit::Overflow),
                Some(to) if count >= listed => {
                    self.memory.add(EDGE_BYTES)?;
                    let target = self.node(budget, to)?;
                    let edge = MoveEdge { again: step.again, score: step.score };
                    self.graph.try_add_edge(node, target, edge).map_err(|_| Limit::Memory)?;
                    self.graph[node].expansion = Expansion::Begun(count + 1);
                }
                Some(_) => {}
            }
            count += 1;
            Ok(count <= most)
        });
        self.graph[node].expansion = match standing {
            Ok(Standing::Over(outcome)) => Expansion::Over(outcome),
            Ok(Standing::Open) => expansion,
            Err(Halt::Limit(limit @ (Limit::CallDepth | Limit::ListItems | Limit::PositionItems))) => {
                Expansion::Blind(limit)
            }
            Err(halt) => return Err(halt),
        };
        Ok(count)
    }
}

/// The largest number in the position, or the length of its longest list.
fn magnitude(position: &Position) -> u64 {
    fn of(value: &Value) -> u64 {
        value.built_items().iter().map(of).fold(value.int().unsigned_abs().max(value.len()), u64::max)
    }
    position.state.iter().map(of).max().unwrap_or(0)
}
