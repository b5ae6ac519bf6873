//! The one reader, which tells each game's format from its content.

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
    Game, Location, Loss, Part, RecordError, RecordErrorKind as Kind, WthorNames, drawing, ggf,
    json, pgn, sgf, wthor,
};
use crate::game::{NamedOpening, Rules};
use crate::platform::files;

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
    /// For a WTHOR file that has no folder to find them in.
    pub(super) wthor_names: Option<WthorNames>,
}

type Games = Box<dyn Iterator<Item = Result<Game, RecordError>> + Send>;

/// A format that is no part of this module, and that its first bytes tell.
pub(crate) struct BinaryFormat {
    pub(crate) is_start: fn(&[u8]) -> bool,
    pub(crate) read: fn(Source, Option<Rules>) -> Games,
    /// What its files have besides their games.
    pub(crate) unread: &'static str,
}

enum State {
    /// With the file's path, if it is a file.
    Unread(Source, Option<PathBuf>),
    Text(Box<Text>),
    Wthor(Box<wthor::Decoder>),
    /// With what it does not keep, and the number of records so far.
    Binary(Games, &'static str, u64),
    Ended,
}

impl Reader {
    /// Reads from a stream.
    pub fn new(source: impl Read + Send + 'static) -> Reader {
        let (state, options) = (State::Unread(Box::new(source), None), ReadOptions::default());
        Reader { state, rules: None, needs_moves: true, options, wthor_names: None }
    }

    /// Reads a file. WTHOR's name files are looked for beside it.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Reader> {
        let file = Box::new(files::open(path.as_ref())?);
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

    /// What the input so far has had outside its games, such as a title. See also [`Game::unread`].
    pub fn loss(&self) -> Loss {
        let mut loss = Loss::default();
        match &self.state {
            State::Text(text) if text.lines.has_skipped => loss.insert(Part::OtherText),
            State::Binary(_, unread, _) => loss.add(unread),
            _ => {}
        }
        loss
    }

    /// The next game with the place where it begins.
    pub(crate) fn next_located(&mut self) -> Option<Located> {
        match &mut self.state {
            State::Text(text) => text.next(self.rules),
            State::Wthor(decoder) => decoder.next(self.needs_moves),
            State::Binary(games, _, count) => {
                *count += 1;
                let at = Location::Record(*count);
                Some(games.next()?.map(|game| (game, at)).map_err(|fault| fault.at(at)))
            }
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
        let start = read_start(Patient(&mut source)).map_err(|error| Kind::Io.because(error))?;
        let source: Source = Box::new(io::Cursor::new(start.clone()).chain(source));
        self.state = if wthor::is_header(&start) {
            let given = self.wthor_names.take().unwrap_or_default();
            let names = path.as_deref().map_or(Ok(given), WthorNames::beside);
            let names = names.map_err(|error| Kind::Io.because(error))?;
            State::Wthor(Box::new(wthor::Decoder::new(
                Box::new(Patient(source)),
                names,
                self.rules,
            )?))
        } else if let Some(format) = crate::TOOL_FORMATS.iter().find(|it| (it.is_start)(&start)) {
            State::Binary((format.read)(Box::new(Patient(source)), self.rules), format.unread, 0)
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

/// A source whose pauses are waited out.
struct Patient<R>(R);

impl<R: Read> Read for Patient<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(out) {
                Err(error) if lines::is_transient(&error) => {}
                read => return read,
            }
        }
    }
}

/// At least a header's worth of bytes; fewer if they end a line of text, since more may never come.
fn read_start(mut source: impl Read) -> io::Result<Vec<u8>> {
    let mut start = vec![0; lines::BUFFER_BYTES];
    let mut length = 0;
    while length < wthor::HEADER_BYTES && !(start[..length].ends_with(b"\n") && start[0] >= b' ') {
        match source.read(&mut start[length..])? {
            0 => break,
            more => length += more,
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
