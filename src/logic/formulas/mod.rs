//! Conditions on integers that are linear with remainders, written out: for proofs that are to be shown.
//!
//! A [`Solver`] finds values that satisfy some [`Formula`]s, or else a [`Refutation`] that another program can check.

mod formula;
mod integers;
mod literals;
mod purify;
mod search;
mod simplify;
mod sum;
#[cfg(test)]
mod tests;
mod text;

pub use formula::{Formula, Sign};
pub use purify::{Axiom, Purified};
pub use search::{Fact, Origin, Refutation, Solver, Step, Verdict};
pub use sum::{Atom, NOT_LINEAR, Sum, Var, not_linear};
pub use text::{Names, Notation};

use super::Obstacle;

pub type Work<T> = Result<T, Obstacle>;
