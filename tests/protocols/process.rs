//! A program at the other end of two pipes, as a GUI sees an engine.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

pub const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
/// Reached only by a hang, however loaded the machine is.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Process {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Process {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Process { input: child.stdin.take(), child, lines }
    }

    /// Starts the engine with these space-separated arguments.
    pub fn outflank(arguments: &str) -> Process {
        Process::spawn(Command::new(OUTFLANK).args(arguments.split_whitespace()))
    }

    #[cfg(unix)]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, lines: &str) {
        self.write(format!("{lines}\n").as_bytes());
    }

    /// `None` once the program has closed its output.
    fn next_line(&self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("the program has gone silent"),
            line => line.ok(),
        }
    }

    pub fn line(&self) -> String {
        self.next_line().expect("the output has ended")
    }

    /// The lines up to and including the first that starts with `start`.
    pub fn through(&self, start: &str) -> Vec<String> {
        let mut lines = Vec::new();
        while lines.last().is_none_or(|line: &String| !line.starts_with(start)) {
            lines.push(self.next_line().unwrap_or_else(|| panic!("no {start:?} in {lines:#?}")));
        }
        lines
    }

    /// What follows `start` in the first line that starts with it.
    pub fn after(&self, start: &str) -> String {
        self.through(start).pop().unwrap()[start.len()..].trim().into()
    }

    /// Sends a GTP command, and returns the text of its reply or error.
    pub fn gtp(&mut self, command: &str) -> Result<String, String> {
        self.send(command);
        let lines: Vec<String> =
            std::iter::repeat_with(|| self.line()).take_while(|line| !line.is_empty()).collect();
        match lines.join("\n").split_at(1) {
            ("=", text) => Ok(text.trim().into()),
            ("?", text) => Err(text.trim().into()),
            _ => panic!("{lines:?} is no reply to {command}"),
        }
    }

    /// The most memory that has been resident, on Linux.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub fn peak_kilobytes(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    }

    /// Ends the input, and returns the rest of the output and the exit status.
    pub fn finish(mut self) -> (Vec<String>, ExitStatus) {
        self.input = None;
        (std::iter::from_fn(|| self.next_line()).collect(), self.child.wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
