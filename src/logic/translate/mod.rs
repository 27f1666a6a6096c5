//! The theory of automata over digits: translates the rules into sets of numbers.
//!
//! Where a condition can go either way the evaluation forks, and each fork has the set of the variables'
//! values that take it. A fault on any fork is an obstacle, so a finished exploration has none.

mod forks;
mod moves;
mod questions;
mod shape;
mod start;
mod theory;

pub use forks::{Digits, Forking};
pub use moves::ForkMove;
pub use questions::{SetKind, SetOracle};
pub use shape::Shape;

use super::sets::{LinearExpr, Var};
use super::symbolic;
pub use super::symbolic::{Stop, Try};

pub type Term = symbolic::Term<LinearExpr>;
pub type SymbolicPosition = symbolic::SymbolicPosition<LinearExpr>;
pub type DigitEvaluator<'a> = symbolic::Evaluator<'a, Digits<'a>>;

/// Variables from here on hold the numbers of the position that a move or a question leads to.
pub const TARGET: Var = 1 << 20;
