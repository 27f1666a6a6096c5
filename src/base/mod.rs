//! What every layer shares: diagnostics, budgets, cancellation and the host.

pub mod audit;
pub mod diagnostic;
pub mod error;
pub mod fuel;
pub mod halt;
pub mod host;
pub mod limits;
pub mod memory;
pub mod stop;
pub mod words;

/// Runs `work` with room on the stack, for walks whose depth a user's file decides.
pub fn deep<T>(work: impl FnOnce() -> T) -> T {
    host::with_stack(128 << 10, 4 << 20, work)
}
