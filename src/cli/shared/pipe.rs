//! Noticing that nobody reads the output any more.

use std::{io, process, thread};

use crate::protocol::watch_output;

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
