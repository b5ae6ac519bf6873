//! `outflank._native`: the library's types for Python. The doc comments of the classes are their
//! docstrings, and `python/outflank/_native.pyi` has their types.

#[cfg(panic = "abort")]
compile_error!("a panic would end the interpreter; build with `--profile unwind`");

mod engine;
mod errors;
mod game;
mod labels;
mod node;
mod position;
mod workers;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::{self, Write};

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::engine::Analyst;
    #[pymodule_export]
    use super::game::{Game, GameFile, GameReader};
    #[pymodule_export]
    use super::node::Node;
    #[pymodule_export]
    use super::position::Position;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `outflank` command, which takes over the process, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| {
            let status = outflank::run_command(arguments);
            // Only a Rust `main` flushes on its way out.
            drop(io::stdout().flush());
            status
        })
    }
}
