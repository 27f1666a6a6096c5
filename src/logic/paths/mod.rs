//! The theory of paths: writes the rules and claims out as [`Formula`]s.
//!
//! Where a test can go either way the evaluation forks, and the forks make a [`Tree`]. Its leaves are then joined into
//! one formula, or into sums that choose by a condition.

mod conditions;
mod nim_sums;
mod theory;
mod tree;

pub use theory::{Asked, Paths, Start};
pub use tree::Tree;

use super::formulas::Sum;
use super::symbolic;

pub type Term = symbolic::Term<Sum>;
pub type SymbolicPosition = symbolic::SymbolicPosition<Sum>;
pub type PathEvaluator<'a> = symbolic::Evaluator<'a, Paths<'a>>;
