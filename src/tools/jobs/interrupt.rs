//! Ctrl-C, SIGTERM and a closed terminal.
#![allow(unsafe_code)]

use crate::tools::jobs::{Failure, Outcome};

/// From now on an interrupt only calls `wind_down`, which must make the command return.
pub(crate) fn on_interrupt(wind_down: impl FnMut() + Send + 'static) -> Outcome {
    keeping_nohup(|| ctrlc::set_handler(wind_down)).map_err(Failure::refused)
}

/// From now on an interrupt ends the process, once `last_words` has returned.
pub(crate) fn exit_on_interrupt(mut last_words: impl FnMut() + Send + 'static) -> Outcome {
    on_interrupt(move || {
        last_words();
        std::process::exit(130);
    })
}

/// `ctrlc` takes over the hang-up signal even where `nohup` has set it to be ignored.
#[cfg(unix)]
fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal installs no code.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    let installed = install();
    if was_ignored {
        ignore_hang_up();
    }
    installed
}

#[cfg(not(unix))]
fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
    install()
}
