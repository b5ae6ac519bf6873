//! How a command fails.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// An input was refused or an answer disagreed.
    Refused(String),
    /// Faults that have been reported as they arose.
    Reported,
    /// A wrong call.
    Usage(String),
    /// Nobody reads the output any more, as after `| head`: a quiet end.
    OutputClosed,
    /// Ctrl-C or SIGTERM.
    Interrupted,
}

impl Failure {
    pub(crate) fn refused(cause: impl Display) -> Failure {
        Failure::Refused(cause.to_string())
    }

    pub(crate) fn usage(cause: impl Display) -> Failure {
        Failure::Usage(cause.to_string())
    }

    /// A fault of the file at `path`.
    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Failure {
        Failure::Refused(format!("{}: {cause}", path.display()))
    }

    /// Prints the message, if there is one.
    pub(crate) fn report(&self) {
        if let Failure::Refused(message) | Failure::Usage(message) = self {
            // Standard error may be closed too, and `eprintln!` would panic.
            drop(writeln!(io::stderr(), "error: {message}"));
        }
    }
}

pub(crate) fn warn(message: impl Display) {
    drop(writeln!(io::stderr(), "warning: {message}"));
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Failure::OutputClosed
        } else {
            Failure::refused(error)
        }
    }
}
