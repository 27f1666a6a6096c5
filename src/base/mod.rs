//! What every layer shares: diagnostics, budgets, cancellation and the host.

pub mod audit;
pub mod diagnostic;
pub mod error;
pub mod halt;
pub mod limits;

/// Runs `work` with room on the stack, for walks whose depth a user's file decides.
pub fn deep<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 4 << 20, work)
}
