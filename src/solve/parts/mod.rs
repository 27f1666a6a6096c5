//! Sums whose parts are the items of the state.

use super::search::Search;
use crate::interp::Interpreter;

/// Those of its searches that the rules allow.
pub fn searches(_interp: &Interpreter<'_>) -> Vec<Box<dyn Search>> {
    Vec::new()
}
