//! A screen and a home folder of its own for a GUI.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::process::Process;

pub struct Desktop {
    display: String,
    home: TempDir,
    _server: Process,
}

/// A program from Debian's packages, which put games outside some users' `PATH`.
pub fn installed(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("PATH", std::env::var("PATH").unwrap() + ":/usr/games");
    command
}

/// The Python that has othelloTk and pyffish.
pub fn python() -> String {
    std::env::var("CLIENTS_PYTHON").expect("run make test-clients, which sets CLIENTS_PYTHON")
}

pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(300));
    }
}

impl Desktop {
    pub fn new() -> Desktop {
        let arguments = "-displayfd 1 -nolisten tcp -noreset -screen 0 1024x768x24";
        let server =
            Process::spawn(installed("Xvfb").args(arguments.split(' ')).stderr(Stdio::null()));
        let display = format!(":{}", server.line());
        Desktop { display, home: tempfile::tempdir().unwrap(), _server: server }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = installed(program);
        command.env("DISPLAY", &self.display).env("HOME", self.home.path());
        command.current_dir(self.home.path());
        command
    }

    /// Runs xdotool, and returns whether it succeeded.
    pub fn xdotool(&self, arguments: &str) -> bool {
        self.command("xdotool").args(arguments.split(' ')).output().unwrap().status.success()
    }

    /// The lines of an engine's `--log` so far, each starting with `>` or `<`.
    pub fn traffic(&self, name: &str) -> Vec<String> {
        let log = std::fs::read_to_string(self.file(name)).unwrap_or_default();
        let whole_lines = log.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
        whole_lines.filter_map(|line| line.splitn(3, ' ').nth(2)).map(String::from).collect()
    }
}
