//! The theory of linear cases, on which the proofs by periods rest.
//!
//! An integer is a [`AffineForm`], such as `4t + 3`, in symbols that run over `0, 1, 2, …`. Evaluation
//! takes one path for every value of the symbols. Where it cannot, it stops, [`cover`] splits the
//! [`Case`] at a threshold, by remainders or by the order of two symbols, and each part is
//! evaluated afresh. So a result that is returned holds for the whole of its case. Whatever is not
//! linear is an [`Obstacle`].

mod case;
mod form;
mod meter;
mod moves;
mod terms;
mod theory;

pub use case::{Case, cover};
pub use form::AffineForm;
pub use meter::Meter;
pub use moves::CaseMove;
pub use theory::{CaseOracle, Cases};

pub use super::symbolic::{Stop, Try};
use super::{Obstacle, symbolic};

pub type Term = symbolic::Term<AffineForm>;
pub type SymbolicPosition = symbolic::SymbolicPosition<AffineForm>;
pub type CaseEvaluator<'a> = symbolic::Evaluator<'a, Cases<'a>>;
