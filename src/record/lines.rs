//! Lines of text from bytes in whichever encoding they were saved.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::encoding::LineDecoder;
use super::error::malformed;
use super::{Location, ReadOptions, RecordError, RecordErrorKind, syntax};
use crate::game::Rules;

/// The most bytes in a line, and in a game that spans lines.
pub(super) const LONGEST_RECORD: usize = 1 << 20;
pub(super) const BUFFER_BYTES: usize = 1 << 16;
/// No picture has more lines, with its captions.
const LINES_KEPT: usize = 80;

pub(super) type Source = Box<dyn Read + Send>;

#[derive(Clone)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) number: u64,
}

impl Line {
    pub(super) fn location(&self) -> Location {
        Location::Line(self.number)
    }
}

pub(super) struct Lines {
    source: BufReader<Source>,
    pub(super) options: ReadOptions,
    pub(super) decoder: LineDecoder,
    count: u64,
    after_carriage_return: bool,
    /// The next one is the last.
    put_back: Vec<Result<Line, RecordError>>,
    ended: bool,
    /// The last lines of a live source.
    recent: VecDeque<Line>,
    /// The lines after which a pause was last reported, and last waited out.
    paused_at: u64,
    waited_at: u64,
    /// Set by a reader that passes over something of the user's, such as a comment.
    pub(super) has_skipped: bool,
}

impl Lines {
    /// `source` yields all the bytes; `start` is a copy of the first few.
    pub(super) fn new(source: Source, start: &[u8], options: ReadOptions) -> Lines {
        let mut decoder = LineDecoder::default();
        decoder.given = Encoding::for_bom(start).map(|(marked, _)| marked).or(options.encoding);
        // Every other encoding can be split into lines as it is.
        let source: Source = match decoder.given.filter(|it| !it.is_ascii_compatible()) {
            None => source,
            wide => Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(source)),
        };
        Lines {
            source: BufReader::with_capacity(BUFFER_BYTES, source),
            options,
            decoder,
            count: 0,
            after_carriage_return: false,
            put_back: Vec::new(),
            ended: false,
            recent: VecDeque::new(),
            paused_at: 0,
            waited_at: 0,
            has_skipped: false,
        }
    }

    /// The rules for games that state none.
    pub(super) fn rules(&self) -> Rules {
        self.options.rules.unwrap_or_default()
    }

    /// Makes `line` the next one again.
    pub(super) fn put_back(&mut self, line: Line) {
        self.put_back.push(Ok(line));
    }

    /// Makes what follows a record on its last line the next line.
    pub(super) fn put_rest_back(&mut self, line: &Line, rest: &str) {
        if !rest.trim().is_empty() {
            self.put_back(Line { text: rest.into(), ..*line });
        }
    }

    /// Makes `lines` the next ones again, in their order.
    pub(super) fn put_all_back(
        &mut self,
        lines: impl IntoIterator<Item = Line, IntoIter: DoubleEndedIterator>,
    ) {
        self.put_back.extend(lines.into_iter().rev().map(Ok));
    }

    /// The next line, for a reader that looks ahead. One that cannot be read is left for later.
    pub(super) fn next_readable(&mut self) -> Option<Line> {
        self.next()?.map_err(|error| self.put_back.push(Err(error))).ok()
    }

    /// The next line of a record, if it is wanted.
    pub(super) fn next_if(
        &mut self,
        wants: impl FnOnce(&str) -> bool,
    ) -> Result<Option<Line>, RecordError> {
        let mut next = self.next().transpose().map_err(|fault| self.abandon_record(fault))?;
        self.put_all_back(next.take_if(|line| !wants(&line.text)));
        Ok(next)
    }

    /// Refuses a record that has grown past its `limit`.
    pub(super) fn check_length(&mut self, bytes: usize, limit: usize) -> Result<(), RecordError> {
        if bytes > limit { Err(self.abandon_record(too_long("record", limit))) } else { Ok(()) }
    }

    /// Passes over the rest of a record, whose comments and variations would be taken for games.
    fn abandon_record(&mut self, mut fault: RecordError) -> RecordError {
        if !self.ended {
            fault.cause.push_str("; reading goes on at the next game in GGF, SGF, PGN or JSON");
        }
        let next =
            std::iter::from_fn(|| self.next_readable()).find(|it| syntax::surely_begins(&it.text));
        self.put_all_back(next);
        fault
    }

    /// Whether a live source pauses before its next line.
    pub(super) fn pauses(&mut self) -> bool {
        if self.after_carriage_return && self.source.buffer().starts_with(b"\n") {
            self.after_carriage_return = false;
            self.source.consume(1);
        }
        let is_idle = |error: io::Error| error.kind() == io::ErrorKind::WouldBlock;
        // A pause holds until the next line is read, so that all who ask get one answer.
        let pauses = self.options.is_live
            && self.put_back.is_empty()
            && !self.ended
            && self.count > self.waited_at
            && (self.paused_at == self.count || self.source.fill_buf().is_err_and(is_idle));
        self.paused_at = if pauses { self.count } else { self.paused_at };
        pauses
    }

    /// If a look ahead from the line `first` ended at a pause, makes that line the next again, to
    /// be read once more when the pause is over.
    pub(super) fn rewind_after_pause(&mut self, first: u64) -> bool {
        let is_cut_short = self.paused_at >= first
            && self.paused_at > self.waited_at
            && self.put_back.iter().all(|it| it.as_ref().is_ok_and(|it| it.text.trim().is_empty()));
        if is_cut_short {
            let again = self.recent.iter().rev().take_while(|line| line.number >= first);
            (self.put_back, self.waited_at) = (again.cloned().map(Ok).collect(), self.count);
        }
        is_cut_short
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<Line, RecordError> {
        // A fixed amount, so that a guess does not depend on how much has arrived.
        let amount = if self.options.is_live { 0 } else { BUFFER_BYTES as u64 };
        let ahead = || {
            let mut rest =
                std::mem::replace(&mut self.source, BufReader::new(Box::new(io::empty())));
            let mut ahead = Vec::new();
            // An error comes again when its line is read.
            drop(rest.by_ref().take(amount).read_to_end(&mut ahead));
            self.source = BufReader::new(Box::new(io::Cursor::new(ahead.clone()).chain(rest)));
            ahead
        };
        let line = Line { text: self.decoder.decode(bytes, ahead)?, number: self.count };
        if self.options.is_live {
            self.recent.drain(..self.recent.len().saturating_sub(LINES_KEPT));
            self.recent.push_back(line.clone());
        }
        Ok(line)
    }

    /// The bytes of a line, cut just past the limit. LF, CRLF and CR all end one.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        while !self.ended {
            let buffer = match self.source.fill_buf() {
                Err(error) if is_transient(&error) => continue,
                other => other?,
            };
            self.ended = buffer.is_empty();
            if std::mem::take(&mut self.after_carriage_return) && buffer.first() == Some(&b'\n') {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length.min(LONGEST_RECORD + 1 - bytes.len())]);
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(bytes));
            }
        }
        Ok((!bytes.is_empty()).then_some(bytes))
    }
}

impl Iterator for Lines {
    type Item = Result<Line, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(line) = self.put_back.pop() {
            return Some(line);
        }
        let bytes = self.read_bytes().transpose()?;
        self.count += 1;
        let line = match bytes {
            Ok(bytes) if bytes.len() > LONGEST_RECORD => Err(too_long("line", LONGEST_RECORD)),
            Ok(bytes) => self.decode(&bytes).inspect_err(|_| self.ended = true),
            Err(error) => {
                self.ended = true;
                Err(RecordErrorKind::Io.because(error))
            }
        };
        Some(line.map_err(|error| error.at(Location::Line(self.count))))
    }
}

pub(super) fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock)
}

fn too_long(what: &str, limit: usize) -> RecordError {
    malformed(format!("the {what} is longer than the limit of {limit} bytes"))
}
