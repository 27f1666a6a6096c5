//! The theory of automata over digits: translates the rules into sets of numbers.
//!
//! Where a condition can go either way the evaluation forks, and each fork has the set of the variables'
//! values that take it. A fault on any fork is an obstacle, so a finished exploration has none.

mod conditions;
mod digits;
mod forks;
mod moves;
mod pairs;
mod questions;
mod roots;
mod shape;
mod theory;

pub use digits::Digits;
pub use forks::Forking;
pub use moves::ForkMove;
pub use pairs::{Pairing, Wish, as_product, value_at};
pub use questions::{Known, SetKind, SetOracle, Subject, Supposed, Suppositions};
pub use shape::Shape;

use super::sets::{LinearExpr, Var};
use super::symbolic;
pub use super::symbolic::{Stop, Try};

pub type Term = symbolic::Term<LinearExpr>;
pub type SymbolicPosition = symbolic::SymbolicPosition<LinearExpr>;
pub type DigitEvaluator<'a> = symbolic::Evaluator<'a, Digits<'a>>;

/// Variables from here on hold the numbers of the position that a move or a question leads to.
pub const TARGET: Var = 1 << 20;
