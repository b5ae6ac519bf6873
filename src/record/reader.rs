//! The one reader, which tells each game's format from its content.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use super::lines::{Line, Lines};
use super::plain::PlainText;
use super::properties::{self, Properties};
use super::{Game, Location, RecordError, ggf, sgf};
use crate::game::Rules;

/// A game and where it begins, or why it was refused.
pub(super) type Located = Result<(Game, Location), RecordError>;

/// Reads games and positions in any supported format, one at a time.
///
/// A bad game yields an error, and reading goes on with the next.
pub struct Reader {
    lines: Lines,
    plain: PlainText,
    ready: VecDeque<Located>,
    rules: Option<Rules>,
}

impl Reader {
    /// Reads from a stream.
    pub fn new(source: impl Read + Send + 'static) -> Reader {
        let lines = Lines::new(Box::new(source), &[]);
        Reader { lines, plain: PlainText::default(), ready: VecDeque::new(), rules: None }
    }

    /// Reads a file. WTHOR's name files are looked for beside it.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Reader> {
        Ok(Reader::new(File::open(path)?))
    }

    pub(crate) fn from_text(text: &str) -> Reader {
        Reader::new(io::Cursor::new(text.to_owned()))
    }

    /// Sets the rules for games that do not state theirs. Games that state others are refused.
    pub fn with_rules(mut self, rules: impl Into<Option<Rules>>) -> Reader {
        self.rules = rules.into();
        self
    }

    /// The next game with the place where it begins.
    pub(crate) fn next_located(&mut self) -> Option<Result<(Game, Location), RecordError>> {
        while self.ready.is_empty() {
            match self.lines.next()? {
                Ok(line) => self.take(line),
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front()
    }

    fn take(&mut self, line: Line) {
        let location = line.location();
        let Some(text) = properties::opening(&line.text) else {
            return self.plain.take(&line, self.rules, &mut self.ready);
        };
        let line = Line { text: text.into(), ..line };
        let read = Properties::read(line, &mut self.lines).and_then(|properties| {
            let read = if properties.is_ggf() { ggf::read } else { sgf::read };
            read(&properties, self.rules).map_err(|fault| fault.at(location))
        });
        self.ready.push_back(read.map(|game| (game, location)));
    }

    /// The only game of the input.
    pub(crate) fn single(mut self) -> Result<Game, RecordError> {
        let game = self.next().unwrap_or_else(|| Err(RecordError::general("there is no game")))?;
        match self.next().transpose()? {
            Some(_) => Err(RecordError::general("there are several games where one is expected")),
            None => Ok(game),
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
    pub(crate) fn parse(text: &str, rules: Option<Rules>) -> Result<Game, RecordError> {
        let game = Reader::from_text(text).with_rules(rules).single();
        let is_one_line = !text.trim().contains('\n');
        game.map_err(
            |error| if is_one_line { RecordError { location: None, ..error } } else { error },
        )
    }
}

/// Reads one game in any text format.
impl FromStr for Game {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Game, RecordError> {
        Game::parse(text, None)
    }
}
