//! The algebra of Conway's values of short normal-play games. It knows no rules.

mod algebra;
mod notation;
mod parse;
#[cfg(test)]
mod tests;

pub use algebra::{CanonicalForm, Dyadic, Games, LEFT, RIGHT, Thermograph};
pub use notation::MAX_TEXT;
pub use parse::Written;
