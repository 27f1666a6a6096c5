//! Runs rules and claims on endlessly many numbers at once.
//!
//! An integer is a [`Form`], such as `4t + 3`, in symbols that run over `0, 1, 2, …`. Evaluation
//! takes one path for every value of the symbols. Where it cannot, it stops, [`cover`] splits the
//! [`Case`] at a threshold, by remainders or by the order of two symbols, and each part is
//! evaluated afresh. So a result that is returned holds for the whole of its case. Whatever is not
//! linear is an [`Obstacle`].

mod builtins;
mod case;
mod eval;
mod form;
mod moves;
mod start;
mod stop;
mod term;

pub use case::{Case, cover};
pub use eval::{Asker, Runner};
pub use form::Form;
pub use moves::Moved;
pub use stop::{Meter, Stop, Try};

use super::Obstacle;
pub use term::{Scene, Term};
