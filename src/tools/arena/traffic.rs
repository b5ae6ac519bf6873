//! The log of what the runner and the engines say to each other.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;

/// Which way a line went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stream {
    Input,
    Output,
    Errors,
}

struct LogFile {
    file: File,
    failure: Option<io::Error>,
}

/// A log shared by all engines. The default one keeps nothing.
#[derive(Clone, Default)]
pub(crate) struct TrafficLog(Option<Arc<Mutex<LogFile>>>);

impl TrafficLog {
    /// Adds to the file at `path`, so that a resumed run continues its log.
    pub(crate) fn append_to(path: &Path) -> io::Result<TrafficLog> {
        let file = File::options().create(true).append(true).open(path)?;
        Ok(TrafficLog(Some(Arc::new(Mutex::new(LogFile { file, failure: None })))))
    }

    pub(super) fn record(&self, engine: &str, stream: Stream, text: &str) {
        let Some(log) = &self.0 else { return };
        let mark = match stream {
            Stream::Input => '<',
            Stream::Output => '>',
            Stream::Errors => '!',
        };
        let mut log = log.lock();
        if log.failure.is_none() {
            let line = format!("{:.6} {engine} {mark} {text}\n", jiff::Timestamp::now());
            log.failure = log.file.write_all(line.as_bytes()).err();
        }
    }

    /// The error that ended the logging, if one did. Games go on without their log.
    pub(crate) fn finish(&self) -> io::Result<()> {
        let take = |log: &Mutex<LogFile>| log.lock().failure.take();
        self.0.as_deref().and_then(take).map_or(Ok(()), Err)
    }
}
