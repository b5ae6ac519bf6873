//! Faults as Python's exceptions.

use std::fmt::Display;
use std::io;
use std::path::Path;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub(crate) fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The kind chooses the subclass of `OSError`, such as `FileNotFoundError`.
pub(crate) fn in_file(path: &Path, cause: io::Error) -> PyErr {
    io::Error::new(cause.kind(), format!("{}: {cause}", path.display())).into()
}
