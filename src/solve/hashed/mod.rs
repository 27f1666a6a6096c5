//! Engines for positions of any shape: each position gets a one-word key, and hash tables hold
//! what is known of the keys that play reaches.

mod audit;
mod census;
mod depth_first;
mod engine;
mod graph;
pub mod hints;
mod index;
mod interned;
mod layers;
mod packed;
mod partisan;
mod retrograde;
mod space;
pub mod symmetry;

pub use census::census_up_to_symmetry;
pub use depth_first::DepthFirst;
pub use graph::StoredGraph;
pub use partisan::PartisanMoves;
pub use space::{AGAIN, Space, UNKNOWN};

use super::SolveContext;
use super::search::{SearchResult, SearchStop};
use crate::base::limits::{Budget, Limit};

fn check_positions(budget: &Budget, count: usize) -> Result<(), Limit> {
    if count as u64 > budget.max_positions { Err(Limit::Positions) } else { Ok(()) }
}
