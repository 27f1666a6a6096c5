//! Compiles the rules of one game to machine code, or to the bytecode of a portable VM.
//!
//! [`specialize`] runs the rules on a position whose cells are unknown but bounded, with the params
//! known. What is left is a [`Program`]: loops, guards and arithmetic on integers. An engine reads
//! facts off it, puts its own code in the place of each move and end, and has [`Executable`] compile that.
//!
//! Compiled code never words a fault and never sees a number past [`LIMIT`]. Wherever the
//! interpreter could do anything but carry on, the program has a `Check`, and a position that
//! fails one is handed to the interpreter.

mod auditor;
mod available;
pub mod cells;
mod code;
mod executable;
mod invariants;
#[cfg_attr(not(feature = "jit"), path = "native/absent.rs")]
mod native;
mod prefilter;
mod rows;
mod runtime;
mod scratch;
mod shape;
mod sort;
mod specialize;
mod task;
mod terms;
#[cfg(test)]
mod tests;
mod vm;

pub use auditor::Auditor;
pub use code::{
    Builder, Callee, Function, Label, Loop, Program, Register, Stmt, Successor, Width, any_statement, rewrite,
};
pub use executable::Executable;
pub use rows::row_lister;
pub use runtime::{Buffer, Stopped};
pub use shape::Shape;
use sort::Sort;
pub use specialize::{Task, specialize, specialize_shaped};
pub use task::run_task;
pub use terms::{Bounds, LIMIT, Node, Op, Term, Terms, Unary};

/// Why rules were not compiled, worded to follow "because".
pub type Refusal = &'static str;

const DISTRUSTED: Refusal = "compiled code is not trusted with this job";
