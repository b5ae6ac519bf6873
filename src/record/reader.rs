//! The one reader, which tells each game's format from its content.

use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use encoding_rs::Encoding;

use super::error::{Located, malformed};
use super::lines::{self, Line, Lines, Source};
use super::loss::OTHER_TEXT;
use super::options::ReadOptions;
use super::plain::PlainText;
use super::properties::Properties;
use super::syntax::{self, Syntax};
use super::{Game, Location, Loss, RecordError, RecordErrorKind as Kind, WthorNames};
use super::{drawing, ggf, json, pgn, sgf, wthor};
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
    pub(super) options: ReadOptions,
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
    /// With the way to its players' names, should it be a WTHOR file.
    Unread(Source, Box<dyn FnOnce() -> io::Result<WthorNames> + Send>),
    Text(Box<Text>),
    /// With what it has besides its games.
    Binary(Box<dyn Iterator<Item = Located> + Send>, Option<&'static str>),
}

impl Reader {
    /// Reads from a stream.
    pub fn new(source: impl Read + Send + 'static) -> Reader {
        Reader::with_names(source, || Ok(WthorNames::default()))
    }

    /// Reads a file. WTHOR's name files are looked for beside it.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Reader> {
        let path = path.as_ref().to_owned();
        Ok(Reader::with_names(files::open(&path)?, move || WthorNames::beside(&path)))
    }

    pub(super) fn with_names(
        source: impl Read + Send + 'static,
        names: impl FnOnce() -> io::Result<WthorNames> + Send + 'static,
    ) -> Reader {
        let state = State::Unread(Box::new(source), Box::new(names));
        Reader { state, options: ReadOptions::default() }
    }

    /// Text that a user has typed, which may be the name of an opening.
    pub(crate) fn from_text(text: &str) -> Reader {
        Reader::new(io::Cursor::new(NamedOpening::spell_out(text).unwrap_or_else(|| text.into())))
    }

    /// Sets the rules for games that do not state theirs. Games that state others are refused.
    pub fn with_rules(mut self, rules: impl Into<Option<Rules>>) -> Reader {
        self.options.rules = rules.into();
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
            State::Text(text) if text.lines.has_skipped => loss.add(OTHER_TEXT),
            State::Binary(_, Some(unread)) => loss.add(unread),
            _ => {}
        }
        loss
    }

    /// The next game with the place where it begins.
    pub(crate) fn next_located(&mut self) -> Option<Located> {
        match &mut self.state {
            State::Text(text) => text.next(),
            State::Binary(games, _) => games.next(),
            State::Unread(..) => self.detect().err().map(Err).or_else(|| self.next_located()),
        }
    }

    /// Tells text from the binary formats by the first bytes. After an error there are no games.
    fn detect(&mut self) -> Result<(), RecordError> {
        let ended = State::Binary(Box::new(std::iter::empty()), None);
        let State::Unread(mut source, names) = std::mem::replace(&mut self.state, ended) else {
            return Ok(());
        };
        let start = read_start(Patient(&mut source)).map_err(|error| Kind::Io.because(error))?;
        let (source, options) = (io::Cursor::new(start.clone()).chain(source), self.options);
        self.state = if wthor::is_header(&start) {
            let names = names().map_err(|error| Kind::Io.because(error))?;
            State::Binary(Box::new(wthor::read(Box::new(Patient(source)), names, options)?), None)
        } else if let Some(format) = crate::TOOL_FORMATS.iter().find(|it| (it.is_start)(&start)) {
            let games = (format.read)(Box::new(Patient(source)), options.rules).zip(1..);
            let games = games.map(|(read, number)| Location::Record(number).holds(read));
            State::Binary(Box::new(games), Some(format.unread))
        } else if start.iter().take(wthor::HEADER_BYTES).any(|&byte| byte == 0)
            && Encoding::for_bom(&start).is_none()
            && options.encoding.is_none()
        {
            return Err(malformed(
                "this is neither text nor a WTHOR game file; UTF-16 without a byte-order mark needs --encoding",
            ));
        } else {
            let lines = Lines::new(Box::new(source), &start, options);
            State::Text(Box::new(Text { lines, plain: PlainText::default(), is_silent: true }))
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
    /// Whether nothing has been yielded yet.
    is_silent: bool,
}

impl Text {
    fn next(&mut self) -> Option<Located> {
        while self.plain.found().is_empty() {
            if self.plain.answers_in_pause(&mut self.lines) {
                continue;
            }
            match self.lines.next() {
                Some(Ok(line)) => self.take(line),
                end => {
                    self.plain.close(&mut self.lines);
                    self.plain.found().extend(end.and_then(Result::err).map(Err));
                    break;
                }
            }
        }
        let nothing = || Err(Kind::NoGame.because("no game or position was found"));
        let is_silent = std::mem::take(&mut self.is_silent);
        self.plain.found().pop_front().or_else(|| is_silent.then(nothing))
    }

    fn take(&mut self, line: Line) {
        let Text { lines, plain, .. } = self;
        let (location, rules) = (line.location(), lines.options.rules);
        let Some(syntax) = syntax::of(&line.text).filter(|_| !plain.has_row(&line.text)) else {
            return plain.take(line, lines);
        };
        plain.close(lines);
        let mut hand_over = |read| plain.found().push_back(location.holds(read));
        match syntax {
            Syntax::Pgn => hand_over(pgn::read(line, lines)),
            Syntax::Json => json::read(line, lines, hand_over),
            Syntax::Drawing => hand_over(drawing::read(&line, lines)),
            Syntax::Properties => hand_over(Properties::read(line, lines).and_then(|it| {
                if it.is_ggf() { ggf::read(&it, rules) } else { sgf::read(&it, rules) }
            })),
        }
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
