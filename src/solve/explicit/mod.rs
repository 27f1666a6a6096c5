//! The reference engine: the interpreter builds the game graph, and retrograde analysis solves it.
//!
//! It takes any rules. A question explores in rounds of growing size, and after each round asks
//! whether the positions seen so far force the answer.

mod engine;
mod explore;
mod retrograde;
mod values;

pub use engine::SmallestFirst;

use hashbrown::HashTable;
use num_bigint::BigUint;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Answer, Census, Property};
use crate::base::fuel::Fuel;
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::interp::{Interpreter, Outcome, Position};
use explore::Explored;

/// Which positions a round of exploration takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Breadth first, with every move of each.
    Nearest,
    /// Breadth first among those with small numbers, and only the first moves of each. This
    /// settles endless games in which large positions have vastly many moves.
    Smallest,
}

/// How far a position's moves have been listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Expansion {
    Unseen,
    /// Only this many of its moves are listed.
    Begun(u64),
    /// It has a move, or an end rule, that this limit hides.
    Blind(Limit),
    /// All its moves are listed, and there is at least one.
    Open,
    Over(Outcome),
}

struct PositionNode {
    position: Position,
    expansion: Expansion,
    /// Set once the positions seen so far force it.
    outcome: Option<Outcome>,
    /// Set only once no unseen position can change it.
    plies: Option<u64>,
    /// The Grundy value, or in a game for points the margin.
    value: Option<i64>,
    paths: Option<Box<BigUint>>,
    /// Its place in the last region that held it.
    place: u32,
}

#[derive(Clone, Copy)]
struct MoveEdge {
    again: bool,
    score: i64,
}

pub struct Explicit {
    graph: DiGraph<PositionNode, MoveEdge>,
    index: HashTable<NodeIndex>,
    order: Order,
    /// Once the meter has passed this, no further position is expanded.
    until: Option<Fuel>,
    memory: MemoryClaim,
}

/// The positions that the first round of a question may expand.
const FIRST_ROUND: u64 = 256;

impl Explicit {
    pub fn new(budget: &Budget, order: Order) -> Explicit {
        Explicit { graph: DiGraph::new(), index: HashTable::new(), order, until: None, memory: budget.claim() }
    }

    pub fn ask(
        &mut self,
        interp: &mut Interpreter<'_>,
        position: &Position,
        property: Property,
        effort: u64,
    ) -> Run<Answer> {
        let root = self.node(interp.budget, position.clone())?;
        let mut allowance = FIRST_ROUND;
        loop {
            if let Some(answer) = self.graph[root].answer(property, interp) {
                return answer;
            }
            let region = self.explore(interp, root, property, allowance)?;
            if let Some(answer) = self.analyse(interp, &region, property)? {
                return Ok(answer);
            }
            if let Some(answer) = self.graph[root].answer(property, interp) {
                return answer;
            }
            region.can_grow()?;
            if allowance >= effort || self.is_late() {
                return Err(Halt::Paused);
            }
            allowance = allowance.saturating_mul(4);
        }
    }

    fn is_late(&self) -> bool {
        self.until.is_some_and(|until| Fuel::used() >= until)
    }

    /// Stores what the region forces. Returns an answer that has no place in a node.
    fn analyse(&mut self, interp: &Interpreter<'_>, region: &Explored, property: Property) -> Run<Option<Answer>> {
        match property {
            Property::Positions => Ok(region.is_complete().then_some(Answer::Number(region.nodes.len() as i64))),
            Property::Grundy | Property::Paths => self.evaluate(interp.budget, region, property).map(|()| None),
            _ if interp.rules.for_points => self.evaluate(interp.budget, region, Property::Margin).map(|()| None),
            _ => self.retrograde(interp, region, property),
        }
    }

    pub fn census(&mut self, interp: &mut Interpreter<'_>, position: &Position) -> Run<Census> {
        let root = self.node(interp.budget, position.clone())?;
        let region = self.explore(interp, root, Property::Positions, u64::MAX)?;
        if !region.is_complete() {
            region.can_grow()?;
        }
        self.analyse(interp, &region, Property::Outcome)?;
        let mut census = Census::default();
        for (node, depth) in region.nodes.iter().zip(&region.depths) {
            census.outcomes[self.graph[*node].outcome.unwrap_or(Outcome::Draw) as usize] += 1;
            census.by_depth.resize(*depth as usize + 1, 0);
            census.by_depth[*depth as usize] += 1;
        }
        Ok(census)
    }
}

impl PositionNode {
    fn answer(&self, property: Property, interp: &Interpreter<'_>) -> Option<Run<Answer>> {
        Some(Ok(match property {
            Property::Outcome | Property::Is(_) => property.of_outcome(self.outcome?),
            Property::Plies => match super::no_plies(self.outcome?, interp.facts) {
                Some(halt) => return Some(Err(halt)),
                None => Answer::Number(self.plies? as i64),
            },
            Property::Grundy | Property::Margin => Answer::Number(self.value?),
            Property::Paths => Answer::Count((**self.paths.as_ref()?).clone()),
            Property::Positions => return None,
        }))
    }
}
