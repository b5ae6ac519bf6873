//! An engine's process: lines in, lines out, and no wait without an end.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded, select_biased};

use super::traffic::Stream;
use super::{Fault, Stop, TrafficLog};
use crate::game::quoted;

const LONGEST_LINE_BYTES: usize = 64 << 10;
const MOST_BYTES_PER_ANSWER: usize = 16 << 20;
const MOST_LINES_PER_ANSWER: usize = 100_000;
/// An engine that talks while nobody listens is held up once this many lines are waiting.
const WAITING_LINES: usize = 256;
/// An engine that leaves this many commands unread, beyond a full pipe, has its input closed.
const WAITING_COMMANDS: usize = 4096;
/// The time that an engine gets to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(500);

enum Heard {
    Line { stream: Stream, text: String, at: Instant },
    OverlongLine,
    OutputClosed,
}

/// What is left of the allowance for one answer.
struct Wait {
    since: Instant,
    allowed: Duration,
    bytes: usize,
    lines: usize,
}

impl Wait {
    fn new(allowed: Duration) -> Wait {
        let (bytes, lines) = (MOST_BYTES_PER_ANSWER, MOST_LINES_PER_ANSWER);
        Wait { since: Instant::now(), allowed, bytes, lines }
    }
}

/// A running engine. Dropping it ends the process and, on Unix, all that it started.
pub(super) struct Process {
    child: Child,
    status: Option<ExitStatus>,
    input: Option<Sender<String>>,
    heard: Receiver<Heard>,
    wait: Wait,
    last_heard_at: Instant,
    last_complaint: String,
    label: String,
    log: TrafficLog,
    stop: Stop,
}

impl Process {
    pub(super) fn spawn(
        mut command: Command,
        label: String,
        log: &TrafficLog,
        stop: &Stop,
    ) -> Result<Process, Fault> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own, an engine does not get the terminal's Ctrl-C, which would pass
        // for a crash, and the group can be ended as one.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let program = command.get_program().to_string_lossy().into_owned();
        let failed = |error| Fault::Launch(format!("{program}: {error}"));
        let mut child = command.spawn().map_err(failed)?;
        let (sender, heard) = bounded(WAITING_LINES);
        let output = child.stdout.take().map(|pipe| Box::new(pipe) as Box<dyn Read + Send>);
        let errors = child.stderr.take().map(|pipe| Box::new(pipe) as Box<dyn Read + Send>);
        let (input, said) = bounded(WAITING_COMMANDS);
        let pipe = child.stdin.take();
        let process = Process {
            input: Some(input),
            child,
            status: None,
            heard,
            wait: Wait::new(Duration::ZERO),
            last_heard_at: Instant::now(),
            last_complaint: String::new(),
            label,
            log: log.clone(),
            stop: stop.clone(),
        };
        thread::Builder::new().spawn(move || pipe.map(|pipe| tell(pipe, &said))).map_err(failed)?;
        for (pipe, stream) in [(output, Stream::Output), (errors, Stream::Errors)] {
            let Some(pipe) = pipe else { continue };
            let (sender, log, label) = (sender.clone(), log.clone(), process.label.clone());
            thread::Builder::new()
                .spawn(move || listen(pipe, stream, &sender, &log, &label))
                .map_err(failed)?;
        }
        Ok(process)
    }

    /// Starts the wait for an answer, which must be complete within `allowed`.
    pub(super) fn allow(&mut self, allowed: Duration) {
        self.wait = Wait::new(allowed);
    }

    /// The time from [`Process::allow`] to the arrival of the last line read.
    pub(super) fn answer_time(&self) -> Duration {
        self.last_heard_at.saturating_duration_since(self.wait.since)
    }

    /// Sends one or more lines without waiting, since an engine may never read them. A failure
    /// shows at the next read, as an exit or as silence.
    pub(super) fn send(&mut self, lines: &str) {
        lines.lines().for_each(|line| self.log.record(&self.label, Stream::Input, line));
        self.input.take_if(|input| input.try_send(format!("{lines}\n")).is_err());
    }

    /// The next line of standard output, trimmed.
    pub(super) fn read_line(&mut self) -> Result<String, Fault> {
        loop {
            match self.hear()? {
                (Stream::Output, text) => return Ok(text),
                (_, text) => self.note_complaint(text),
            }
        }
    }

    /// [`Process::read_line`], or `None` once `time` has passed since [`Process::allow`].
    pub(super) fn read_line_by(&mut self, time: Option<Duration>) -> Result<Option<String>, Fault> {
        let allowed = self.wait.allowed;
        let time = time.filter(|&time| time < allowed);
        self.wait.allowed = time.unwrap_or(allowed);
        let line = self.read_line();
        self.wait.allowed = allowed;
        match line {
            Err(Fault::Silent(_)) if time.is_some() => {
                self.last_heard_at = Instant::now();
                Ok(None)
            }
            line => line.map(Some),
        }
    }

    /// The next line of standard output or standard error.
    pub(super) fn read_either_output(&mut self) -> Result<String, Fault> {
        let (stream, text) = self.hear()?;
        // A warning is an answer here, and would not explain an exit.
        if stream == Stream::Errors && !text.starts_with("WARNING") {
            self.note_complaint(text.clone());
        }
        Ok(text)
    }

    fn hear(&mut self) -> Result<(Stream, String), Fault> {
        let silent = Fault::Silent(self.wait.allowed);
        let left = self.wait.allowed.saturating_sub(self.wait.since.elapsed());
        let heard = select_biased! {
            recv(self.stop.signal()) -> _ => return Err(Fault::Stopped),
            recv(self.heard) -> heard => heard.unwrap_or(Heard::OutputClosed),
            default(left) => return Err(silent),
        };
        match heard {
            Heard::Line { stream, text, at } => {
                self.last_heard_at = at;
                if self.answer_time() > self.wait.allowed {
                    return Err(silent);
                }
                self.count(&text).map(|()| (stream, text))
            }
            Heard::OverlongLine => Err(Fault::Flooded("a line of over 64 KiB")),
            Heard::OutputClosed => Err(self.explain_exit()),
        }
    }

    /// Reads lines until `pick` makes something of one.
    pub(super) fn read_until<T>(
        &mut self,
        mut pick: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        loop {
            if let Some(found) = pick(&self.read_line()?) {
                return Ok(found);
            }
        }
    }

    /// Asks the engine to quit, and gives it time to.
    pub(super) fn quit(mut self, command: &str) {
        self.send(command);
        self.await_exit();
    }

    fn count(&mut self, line: &str) -> Result<(), Fault> {
        let Wait { bytes, lines, .. } = &mut self.wait;
        *bytes = bytes.checked_sub(line.len()).ok_or(Fault::Flooded("over 16 MiB"))?;
        *lines = lines.checked_sub(1).ok_or(Fault::Flooded("over 100,000 lines"))?;
        Ok(())
    }

    fn note_complaint(&mut self, line: String) {
        if !line.is_empty() {
            self.last_complaint = line;
        }
    }

    /// Waits until both of the engine's outputs have closed, or its grace has run out.
    fn await_exit(&mut self) {
        self.input = None;
        let deadline = Instant::now() + EXIT_GRACE;
        while let (Ok(heard), true) =
            (self.heard.recv_deadline(deadline), Instant::now() < deadline)
        {
            if let Heard::Line { stream: Stream::Errors, text, .. } = heard {
                self.note_complaint(text);
            }
        }
    }

    fn explain_exit(&mut self) -> Fault {
        self.await_exit();
        self.kill();
        // A shutdown signals the runner and its engines together; that is nobody's forfeit.
        if self.stop.is_raised() {
            return Fault::Stopped;
        }
        let status = self.status.map_or("unknown status".into(), |status| status.to_string());
        Fault::Exited(match self.last_complaint.as_str() {
            "" => status,
            complaint => format!("{status}, after writing {}", quoted(complaint)),
        })
    }

    fn kill(&mut self) {
        // Once the process has been waited for, its id may be another's.
        if self.status.is_some() {
            return;
        }
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        drop(self.child.kill());
        self.status = self.child.wait().ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Writes commands to the engine until either end closes.
fn tell(mut pipe: ChildStdin, commands: &Receiver<String>) {
    drop(commands.iter().try_for_each(|command| pipe.write_all(command.as_bytes())));
}

/// Passes on the lines of one pipe, each with its time of arrival, until either end closes.
fn listen(pipe: impl Read, stream: Stream, sender: &Sender<Heard>, log: &TrafficLog, label: &str) {
    let mut reader = BufReader::new(pipe);
    let mut bytes = Vec::new();
    loop {
        bytes.clear();
        let read = (&mut reader).take(LONGEST_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
        let heard = match read {
            Ok(0) | Err(_) => break,
            // Standard error may hold a progress bar that never ends its line.
            Ok(length) if length > LONGEST_LINE_BYTES && stream == Stream::Output => {
                Heard::OverlongLine
            }
            Ok(_) => {
                let (at, text) = (Instant::now(), String::from_utf8_lossy(&bytes));
                log.record(label, stream, text.trim_end());
                Heard::Line { stream, text: text.trim().into(), at }
            }
        };
        if sender.send(heard).is_err() {
            return;
        }
    }
    if stream == Stream::Output {
        drop(sender.send(Heard::OutputClosed));
    }
}
