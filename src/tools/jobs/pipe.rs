//! The standard streams: their name in arguments, and noticing that the output has closed.

use std::path::Path;
use std::{io, process, thread};

use crossbeam_channel::Receiver;

/// Gets a message when nobody reads the output any more. A GUI that has died must not leave a long,
/// silent search behind.
#[cfg(unix)]
pub(crate) fn watch_output() -> io::Result<Receiver<()>> {
    use rustix::event::{PollFd, PollFlags, poll};

    let (sender, closed) = crossbeam_channel::bounded(1);
    thread::Builder::new().name("output watch".into()).spawn(move || {
        let output = io::stdout();
        // Linux reports a hang-up unasked, but macOS watches for nothing unless some event is named.
        let mut watched = [PollFd::new(&output, PollFlags::HUP)];
        if rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
            && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
        {
            sender.send(()).ok();
        }
        // Disconnecting would read as a message.
        std::mem::forget(sender);
    })?;
    Ok(closed)
}

/// Here a closed output is noticed at the next write.
#[cfg(not(unix))]
pub(crate) fn watch_output() -> io::Result<Receiver<()>> {
    Ok(crossbeam_channel::never())
}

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
