//! Evaluates the intermediate form on numbers that are linear in some unknowns.
//!
//! Lists, control flow, calls and moves are handled here, once. Whatever depends on the unknowns is
//! asked of a [`Theory`], which answers for all their values at once, or divides them and has the
//! evaluation repeated for each part. `cases`, `translate` and `paths` are the theories.

mod eval;
mod functions;
mod lists;
mod start;
mod stop;
mod term;
#[cfg(test)]
mod tests;
mod theory;
mod transitions;

pub use eval::{Environment, Evaluator};
pub use lists::Lists;
pub use stop::{Split, Stop, Try};
pub use term::{Linear, SymbolicPosition, Term};
pub use theory::{Predicate, Theory};
pub use transitions::overridden;
