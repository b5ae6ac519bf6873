//! The reader thread: bytes in, lines of a bounded length out.

use std::io::{self, BufRead, BufReader, Read};
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded};

use crate::tools::jobs::watch_output;

/// The longest game record that a GUI sends is a few kilobytes.
const LONGEST_LINE_BYTES: usize = 1 << 20;
/// Enough of an overlong line to tell which command it was.
const KEPT_OF_LONG_LINE_BYTES: usize = 80;
const LINES_READ_AHEAD: usize = 16;

/// What was wrong with the bytes of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("the line is longer than {LONGEST_LINE_BYTES} bytes")]
    TooLong,
    #[error("the line is not valid UTF-8")]
    NotUtf8,
    #[error("the line holds a control character")]
    Control,
}

/// A line of input.
#[derive(Debug)]
pub(crate) struct Line {
    /// Trimmed, without control characters, and with U+FFFD for each invalid sequence.
    pub(crate) text: String,
    pub(crate) flaw: Option<Flaw>,
}

impl Line {
    pub(crate) fn new(bytes: &[u8]) -> Line {
        let too_long = bytes.strip_suffix(b"\n").unwrap_or(bytes).len() > LONGEST_LINE_BYTES;
        let bytes = if too_long { &bytes[..KEPT_OF_LONG_LINE_BYTES] } else { bytes.trim_ascii() };
        let decoded = String::from_utf8_lossy(bytes);
        let is_stray = |c: char| c.is_control() && c != '\t';
        let flaws = [
            (too_long, Flaw::TooLong),
            (str::from_utf8(bytes).is_err(), Flaw::NotUtf8),
            (decoded.contains(is_stray), Flaw::Control),
        ];
        Line {
            // PowerShell and Notepad start their text with a byte order mark.
            text: decoded.replace(is_stray, "").trim_start_matches('\u{feff}').trim().into(),
            flaw: flaws.into_iter().find_map(|(found, flaw)| found.then_some(flaw)),
        }
    }
}

/// What reaches the loop from outside.
pub(crate) struct Inbox {
    /// Disconnected at the end of input.
    pub(crate) lines: Receiver<Line>,
    /// Gets a message when nobody reads the output any more.
    pub(crate) output_closed: Receiver<()>,
}

impl Inbox {
    /// Starts reading standard input and watching standard output.
    pub(crate) fn of_process() -> io::Result<Inbox> {
        let (sender, lines) = bounded(LINES_READ_AHEAD);
        thread::Builder::new().name("reader".into()).spawn(move || {
            if let Err(error) = read_lines(BufReader::new(io::stdin()), &sender) {
                log::error!("cannot read the input: {error}");
            }
        })?;
        Ok(Inbox { lines, output_closed: watch_output()? })
    }

    /// The text of each line, whatever its flaws.
    pub(crate) fn into_texts(self) -> impl Iterator<Item = String> {
        self.lines.into_iter().map(|line| line.text)
    }
}

fn read_lines(mut source: impl BufRead, lines: &Sender<Line>) -> io::Result<()> {
    let mut bytes = Vec::new();
    while source.by_ref().take(LONGEST_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? > 0 {
        let line = Line::new(&bytes);
        let unfinished = line.flaw == Some(Flaw::TooLong);
        log::debug!("> {}", line.text);
        if lines.send(line).is_err() {
            break;
        }
        if unfinished {
            source.skip_until(b'\n')?;
        }
        bytes.clear();
    }
    Ok(())
}
