//! The native part of the Python package. `whowins/_native.pyi` gives its types, and nothing of it is public.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod answer;
mod columns;
mod errors;
mod rules;
mod solver;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;
    use whowins::{Shipped, embedded};

    #[pymodule_export]
    use crate::answer::Answer;
    #[pymodule_export]
    use crate::rules::Rules;
    #[pymodule_export]
    use crate::solver::Solver;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `whowins` command, and gives its exit status.
    #[pyfunction]
    fn command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| {
            let status = embedded::command_line(arguments);
            // Only a program written in Rust does this as it ends.
            let _ = std::io::stdout().flush();
            status
        })
    }

    /// The name and the rules of each shipped game.
    #[pyfunction]
    fn shipped() -> Vec<(&'static str, &'static str)> {
        Shipped::all().iter().map(|game| (game.name, game.text)).collect()
    }
}
