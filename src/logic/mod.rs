//! Reasoning about endlessly many positions at once: linear cases, formulas, and automata over digits.

pub mod cases;
pub mod formulas;
mod obstacle;
pub mod paths;
pub mod sets;
pub mod symbolic;
pub mod translate;

pub use obstacle::{Obstacle, ObstacleKind};
