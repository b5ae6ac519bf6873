//! Lines of text from bytes in whichever encoding they were saved.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, Encoding, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::Fault;
use super::{Location, RecordError};

/// The most bytes in a line, and in a game that spans lines.
pub(super) const LONGEST_RECORD: usize = 1 << 20;

pub(super) type Source = Box<dyn Read + Send>;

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
    count: u64,
    after_carriage_return: bool,
    put_back: Option<Line>,
    ended: bool,
}

impl Lines {
    /// `source` yields all the bytes; `start` is a copy of the first few.
    pub(super) fn new(source: Source, start: &[u8]) -> Lines {
        let source = match utf16_encoding(start) {
            Some(encoding) => Box::new(Utf16 {
                source: BufReader::new(source),
                decoder: encoding.new_decoder(),
                decoded: io::Cursor::default(),
                ended: false,
            }),
            None => source,
        };
        Lines {
            source: BufReader::with_capacity(1 << 16, source),
            count: 0,
            after_carriage_return: false,
            put_back: None,
            ended: false,
        }
    }

    /// Makes `line` the next one again.
    pub(super) fn put_back(&mut self, line: Line) {
        self.put_back = Some(line);
    }

    /// Whether the source reports a pause, as [`io::ErrorKind::WouldBlock`], before its next line.
    pub(super) fn pauses(&mut self) -> bool {
        if self.after_carriage_return && self.source.buffer().starts_with(b"\n") {
            self.after_carriage_return = false;
            self.source.consume(1);
        }
        self.put_back.is_none()
            && !self.ended
            && self.source.fill_buf().is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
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
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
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
        if let Some(line) = self.put_back.take() {
            return Some(Ok(line));
        }
        let bytes = self.read_bytes().transpose()?;
        self.count += 1;
        let refuse = |cause: String| Err(Fault(cause).at(Location::Line(self.count)));
        Some(match bytes {
            Ok(bytes) if bytes.len() > LONGEST_RECORD => {
                refuse(format!("the line is longer than the limit of {LONGEST_RECORD} bytes"))
            }
            Ok(bytes) => Ok(Line { text: decode(bytes), number: self.count }),
            Err(error) => {
                self.ended = true;
                refuse(error.to_string())
            }
        })
    }
}

pub(super) fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock)
}

/// UTF-8 where that is valid, else Shift JIS where that gives Japanese, else Latin-1.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes).unwrap_or_else(|invalid| {
        let bytes = invalid.as_bytes();
        // Accented Latin-1 letters often pair up into valid kanji, but never into these.
        let is_japanese = |c| matches!(c, '\u{3000}'..='\u{30FF}' | '\u{FF01}'..='\u{FF5E}');
        SHIFT_JIS
            .decode_without_bom_handling_and_without_replacement(bytes)
            .filter(|text| text.contains(is_japanese))
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
            .into_owned()
    });
    // Files that were joined have a byte-order mark at each seam; DOS ends a file with Ctrl-Z.
    let marks = ['\u{FEFF}', '\u{1A}'];
    if text.starts_with(marks) || text.ends_with(marks) {
        text.trim_matches(marks).into()
    } else {
        text
    }
}

/// UTF-16 shows in its byte-order mark, or else in the zero byte of each ASCII character.
pub(super) fn utf16_encoding(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, ..] | [b'\t'..=b'\r' | b' '..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, b'\t'..=b'\r' | b' '..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Reads UTF-16 as UTF-8.
struct Utf16 {
    source: BufReader<Source>,
    decoder: Decoder,
    decoded: io::Cursor<String>,
    ended: bool,
}

impl Read for Utf16 {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.decoded.read(out)?;
            if length > 0 || self.ended {
                return Ok(length);
            }
            let bytes = self.source.fill_buf()?;
            self.ended = bytes.is_empty();
            let mut text = String::with_capacity(2 * bytes.len() + 16);
            let (_, used, _) = self.decoder.decode_to_string(bytes, &mut text, self.ended);
            self.source.consume(used);
            self.decoded = io::Cursor::new(text);
        }
    }
}
