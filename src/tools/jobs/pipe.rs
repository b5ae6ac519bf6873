//! The standard streams: their name in arguments, and noticing that the output has closed.

use std::path::Path;
use std::{io, process, thread};

use crate::tools::protocol::wire::input::watch_output;

/// Ends the process quietly, after `tidy`, as soon as the reader has gone. Without this, a command
/// before `| head` would find out only at its next result, which may be hours away.
pub(crate) fn exit_when_output_closes(tidy: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let closed = watch_output()?;
    let wait = move || {
        if closed.recv().is_ok() {
            tidy();
            process::exit(0);
        }
    };
    thread::Builder::new().spawn(wait).map(drop)
}

/// Whether `path` is `-`, which stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}
