//! Reasoning about endlessly many positions at once: linear cases, and automata over digits.

pub mod cases;
mod obstacle;
pub mod sets;
pub mod symbolic;
pub mod translate;

pub use obstacle::{Obstacle, ObstacleKind};
