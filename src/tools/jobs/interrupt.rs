//! Ctrl-C, SIGTERM and a closed terminal.
#![allow(unsafe_code)]

use crate::tools::jobs::{Failure, Outcome};

/// From now on an interrupt only calls `wind_down`, which must make the command return.
pub(crate) fn on_interrupt(wind_down: impl FnMut() + Send + 'static) -> Outcome {
    set_handler(wind_down).map_err(Failure::refused)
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
fn set_handler(wind_down: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    // SAFETY: ignoring a signal installs no code.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    let installed = ctrlc::set_handler(wind_down);
    if was_ignored {
        ignore_hang_up();
    }
    installed
}

/// When the console is closed, Windows ends the process as soon as the handler returns, which that
/// of `ctrlc` does at once. This one waits, so the command has the five seconds that Windows allows.
#[cfg(windows)]
fn set_handler(wind_down: impl FnMut() + Send + 'static) -> std::io::Result<()> {
    use parking_lot::Mutex;

    const CTRL_CLOSE_EVENT: u32 = 2;
    static WIND_DOWN: Mutex<Option<Box<dyn FnMut() + Send>>> = Mutex::new(None);

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }

    /// Windows calls it on a new thread.
    extern "system" fn handle(event: u32) -> i32 {
        WIND_DOWN.lock().iter_mut().for_each(|wind_down| wind_down());
        if event >= CTRL_CLOSE_EVENT {
            loop {
                std::thread::park();
            }
        }
        1
    }

    *WIND_DOWN.lock() = Some(Box::new(wind_down));
    // SAFETY: the handler has the signature that Windows calls, and lives as long as the process.
    let is_set = unsafe { SetConsoleCtrlHandler(handle, 1) } != 0;
    if is_set { Ok(()) } else { Err(std::io::Error::last_os_error()) }
}
