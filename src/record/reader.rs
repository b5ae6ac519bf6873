//! The one reader, which tells each game's format from its content.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use encoding_rs::Encoding;

use super::error::malformed;
use super::found::{Found, Located};
use super::lines::{self, Line, Lines, ReadOptions, Source};
use super::plain::PlainText;
use super::properties::Properties;
use super::syntax::{self, Syntax};
use super::{
    Game, RecordError, RecordErrorKind as Kind, WthorNames, drawing, ggf, json, pgn, sgf, training,
    wthor,
};
use crate::game::{NamedOpening, Rules};

/// Reads games and positions one at a time: transcripts, boards, diagrams, score sheets, OBF, CSV,
/// JSON, GGF, SGF, PGN, WTHOR and Outflank's training data.
///
/// A bad game yields an error, and reading goes on with the next. So does text with no game in it.
///
/// ```
/// let text = "f5d6c3\nf5a1\n(;GM[2]SZ[6];B[c2])";
/// let games: Vec<_> = outflank::Reader::new(text.as_bytes()).collect();
/// assert_eq!(games.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
/// ```
pub struct Reader {
    state: State,
    rules: Option<Rules>,
    /// If not, a format that keeps its moves apart from the rest may leave them out.
    pub(super) needs_moves: bool,
    pub(super) options: ReadOptions,
}

enum State {
    /// With the file's path, if it is a file.
    Unread(Source, Option<PathBuf>),
    Text(Box<Text>),
    Wthor(Box<wthor::Decoder>),
    Training(Box<training::Decoder>),
    Ended,
}

impl Reader {
    /// Reads from a stream.
    pub fn new(source: impl Read + Send + 'static) -> Reader {
        let (state, options) = (State::Unread(Box::new(source), None), ReadOptions::default());
        Reader { state, rules: None, needs_moves: true, options }
    }

    /// Reads a file. WTHOR's name files are looked for beside it.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Reader> {
        let file = Box::new(File::open(&path)?);
        Ok(Reader {
            state: State::Unread(file, Some(path.as_ref().into())),
            ..Reader::new(io::empty())
        })
    }

    /// Text that a user has typed, which may be the name of an opening.
    pub(crate) fn from_text(text: &str) -> Reader {
        Reader::new(io::Cursor::new(NamedOpening::spell_out(text).unwrap_or_else(|| text.into())))
    }

    /// Sets the rules for games that do not state theirs. Games that state others are refused.
    pub fn with_rules(mut self, rules: impl Into<Option<Rules>>) -> Reader {
        self.rules = rules.into();
        self
    }

    /// Sets the encoding of text without a byte-order mark, by a label such as `shift_jis`.
    pub fn with_encoding(mut self, label: &str) -> Result<Reader, RecordError> {
        self.options.encoding = Some(super::encoding_named(label).map_err(malformed)?);
        Ok(self)
    }

    /// The encoding that was guessed for the text so far, if the guess rests on little.
    pub fn assumed_encoding(&self) -> Option<&'static str> {
        let State::Text(text) = &self.state else { return None };
        text.lines.decoder.assumed.map(Encoding::name)
    }

    pub(super) fn rules(&self) -> Option<Rules> {
        self.rules
    }

    /// Whether the input so far has had something that no game keeps, such as a comment on a move.
    pub(super) fn has_skipped(&self) -> bool {
        match &self.state {
            State::Text(text) => text.lines.has_skipped,
            // Its seeds, and how each position got its score.
            State::Training(_) => true,
            _ => false,
        }
    }

    /// The next game with the place where it begins.
    pub(crate) fn next_located(&mut self) -> Option<Located> {
        match &mut self.state {
            State::Text(text) => text.next(self.rules),
            State::Wthor(decoder) => decoder.next(self.needs_moves),
            State::Training(decoder) => decoder.next(),
            State::Ended => None,
            State::Unread(..) => match self.detect() {
                Ok(()) => self.next_located(),
                Err(error) => Some(Err(error)),
            },
        }
    }

    /// Tells text from the binary formats by the first bytes.
    fn detect(&mut self) -> Result<(), RecordError> {
        let State::Unread(mut source, path) = std::mem::replace(&mut self.state, State::Ended)
        else {
            return Ok(());
        };
        let start = read_start(&mut source).map_err(|error| Kind::Io.because(error))?;
        let source: Source = Box::new(io::Cursor::new(start.clone()).chain(source));
        self.state = if wthor::is_header(&start) {
            let names = path.as_deref().map_or(Ok(WthorNames::default()), WthorNames::beside);
            let names = names.map_err(|error| Kind::Io.because(error))?;
            State::Wthor(Box::new(wthor::Decoder::new(source, names, self.rules)?))
        } else if training::is_start(&start) {
            State::Training(Box::new(training::Decoder::new(source, self.rules)))
        } else if start.iter().take(wthor::HEADER_BYTES).any(|&byte| byte == 0)
            && Encoding::for_bom(&start).is_none()
            && self.options.encoding.is_none()
        {
            return Err(malformed(
                "this is neither text nor a WTHOR game file; UTF-16 without a byte-order mark needs --encoding",
            ));
        } else {
            let lines = Lines::new(source, &start, self.options);
            State::Text(Box::new(Text {
                lines,
                plain: PlainText::default(),
                found: Found::new(),
                is_silent: true,
            }))
        };
        Ok(())
    }

    /// The only game of the input.
    pub(crate) fn single(mut self) -> Result<Game, RecordError> {
        let game = self.next().unwrap_or_else(|| Err(Kind::NoGame.because("there is no game")))?;
        match self.next().transpose()? {
            Some(_) => Err(malformed("there are several games where one is expected")),
            None => Ok(game),
        }
    }
}

/// At least a header's worth of bytes; fewer if they end a line of text, since more may never come.
fn read_start(source: &mut Source) -> io::Result<Vec<u8>> {
    let mut start = vec![0; lines::BUFFER_BYTES];
    let mut length = 0;
    while length < wthor::HEADER_BYTES && !(start[..length].ends_with(b"\n") && start[0] >= b' ') {
        match source.read(&mut start[length..]) {
            Ok(0) => break,
            Ok(more) => length += more,
            Err(error) if lines::is_transient(&error) => {}
            Err(error) => return Err(error),
        }
    }
    start.truncate(length);
    Ok(start)
}

/// Text, in which each game may have a format of its own.
struct Text {
    lines: Lines,
    plain: PlainText,
    found: Found,
    /// Whether nothing has been yielded yet.
    is_silent: bool,
}

impl Text {
    fn next(&mut self, rules: Option<Rules>) -> Option<Located> {
        while self.found.is_empty() {
            if self.plain.waits_in_doubt() && self.lines.pauses() {
                self.plain.answer_early(&mut self.found);
                continue;
            }
            match self.lines.next() {
                Some(Ok(line)) => self.take(line, rules),
                Some(Err(error)) => {
                    self.plain.close(&mut self.found);
                    self.found.push_back(Err(error));
                }
                None => {
                    self.plain.close(&mut self.found);
                    break;
                }
            }
        }
        let nothing = || Err(Kind::NoGame.because("no game or position was found"));
        let is_silent = std::mem::take(&mut self.is_silent);
        self.found.pop_front().or_else(|| is_silent.then(nothing))
    }

    fn take(&mut self, line: Line, rules: Option<Rules>) {
        let location = line.location();
        let Some(syntax) = syntax::of(&line.text).filter(|_| !self.plain.has_row(&line.text))
        else {
            return self.plain.take(line, &mut self.lines, rules, &mut self.found);
        };
        self.plain.close(&mut self.found);
        let read = match syntax {
            Syntax::Pgn => pgn::read(line, &mut self.lines, rules),
            Syntax::Json => return json::read(line, &mut self.lines, rules, &mut self.found),
            Syntax::Drawing => drawing::unpack(&line, &mut self.lines)
                .and_then(|text| Game::parse(&text, rules).map_err(|fault| fault.at(location))),
            Syntax::Properties(text) => {
                let line = Line { text: text.into(), ..line };
                Properties::read(line, &mut self.lines).and_then(|properties| {
                    let read = if properties.is_ggf() { ggf::read } else { sgf::read };
                    read(&properties, rules).map_err(|fault| fault.at(location))
                })
            }
        };
        self.found.push_back(read.map(|game| (game, location)));
    }
}

impl Iterator for Reader {
    type Item = Result<Game, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_located()?.map(|(game, _)| game))
    }
}

impl Game {
    /// Reads one game in any text format; `rules` are as for [`Reader::with_rules`].
    pub fn parse(text: &str, rules: Option<Rules>) -> Result<Game, RecordError> {
        let game = Reader::from_text(text).with_rules(rules).single();
        let is_one_line = !text.trim().contains('\n');
        game.map_err(|mut error| {
            error.location.take_if(|_| is_one_line);
            error
        })
    }
}

/// Reads one game in any text format.
impl FromStr for Game {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Game, RecordError> {
        Game::parse(text, None)
    }
}
