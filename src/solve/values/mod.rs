//! Conway's values of positions, found by search and by splitting boards into regions.

mod regions;
mod search;
mod valuer;

pub use valuer::Valuer;

use crate::cgt::{Arena, CanonicalForm, LEFT, RIGHT};
