//! The games and positions that a subcommand is given: files, standard input, or the text itself.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::failure::{Failure, Outcome};
use crate::game::{Position, Rules, quoted};
use crate::record::{Game, Location, Reader, plain_text};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct InputArgs {
    /// A file of games or positions in any format, - for standard input, the moves or board themselves, or startpos
    #[arg(value_name = "FILE", allow_hyphen_values = true)]
    first: OsString,
    /// More files
    #[arg(value_name = "MORE")]
    more: Vec<OsString>,
}

impl InputArgs {
    /// `rules` are those of `--rules`, if it was given.
    pub(crate) fn open(&self, rules: Option<Rules>) -> Outcome<Input> {
        Input::open_all(&self.arguments().collect::<Vec<_>>(), rules)
    }

    pub(crate) fn arguments(&self) -> impl Iterator<Item = &OsStr> {
        std::iter::once(&self.first).chain(&self.more).map(OsString::as_os_str)
    }
}

#[derive(Clone)]
enum Source {
    File(PathBuf),
    StandardInput,
    Text(String),
}

impl Source {
    fn of(argument: &OsStr) -> Outcome<Source> {
        let path = Path::new(argument);
        let text = argument.to_string_lossy();
        let is_word =
            |text: &str| text.chars().all(|c| c.is_ascii_alphabetic() || "-=".contains(c));
        let has_markup = text.contains(['[', '{', '\n']);
        let has_extension = path
            .extension()
            .and_then(OsStr::to_str)
            .is_some_and(|end| !end.is_empty() && is_word(end));
        match path.metadata() {
            _ if text == "-" => Ok(Source::StandardInput),
            Ok(found) if found.is_dir() => {
                Err(Failure::in_file(path, "this is a folder; name the files in it"))
            }
            Ok(_) => Ok(Source::File(path.into())),
            // Boards start with hyphens too, so the parser of arguments lets any such word through.
            Err(_)
                if text.starts_with('-')
                    && text.contains(|c: char| !"xow".contains(c) && c.is_ascii_lowercase())
                    && !text.contains(' ')
                    && text.len() < 32 =>
            {
                Err(Failure::usage(format!("unexpected argument {}", quoted(&text))))
            }
            Err(error) if !has_markup && (has_extension || text.contains(['/', '\\'])) => {
                Err(Failure::in_file(path, error))
            }
            Err(_) => Ok(Source::Text(text.into_owned())),
        }
    }

    fn name(&self) -> Arc<str> {
        match self {
            Source::File(path) => plain_text(&path.to_string_lossy()).into(),
            Source::StandardInput => "standard input".into(),
            Source::Text(text) => format!("{} (not a file)", quoted(text)).into(),
        }
    }

    fn reader(&self) -> io::Result<Reader> {
        match self {
            Source::File(path) => Reader::open(path),
            Source::StandardInput => Ok(Reader::new(PausingInput::start())),
            Source::Text(text) => Ok(Reader::from_text(text)),
        }
    }
}

/// Where a game comes from; shown as `games.ggf: line 3`.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) source: Arc<str>,
    pub(crate) location: Option<Location>,
}

impl Origin {
    /// An error about the game from here.
    pub(crate) fn error(&self, cause: impl fmt::Display) -> InputError {
        InputError { origin: self.clone(), cause: cause.to_string() }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)?;
        self.location.map_or(Ok(()), |location| write!(f, ": {location}"))
    }
}

/// A game, or a position as a game without moves.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) game: Game,
    pub(crate) origin: Origin,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{origin}: {cause}")]
pub(crate) struct InputError {
    pub(crate) origin: Origin,
    pub(crate) cause: String,
}

impl InputError {
    /// Prints the error, for a command that goes on and ends with [`Failure::Reported`].
    pub(crate) fn report(self) {
        Failure::from(self).report();
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Failure {
        Failure::refused(error)
    }
}

/// A stream of games. A bad one yields an error, and the rest still follow.
pub(crate) struct Input {
    waiting: VecDeque<Source>,
    current: Option<Current>,
    rules: Option<Rules>,
}

struct Current {
    reader: Reader,
    name: Arc<str>,
    has_lines: bool,
}

impl Input {
    /// A file, `-`, or the text itself. `rules` apply to games that do not state their own.
    pub(crate) fn open(argument: impl AsRef<OsStr>, rules: Option<Rules>) -> Outcome<Input> {
        Input::open_all(&[argument.as_ref()], rules)
    }

    pub(crate) fn open_all(
        arguments: &[impl AsRef<OsStr>],
        rules: Option<Rules>,
    ) -> Outcome<Input> {
        let mut waiting = VecDeque::new();
        for argument in arguments {
            match (Source::of(argument.as_ref())?, waiting.back_mut()) {
                (Source::Text(word), _) if word == "startpos" => {
                    let start = Position::start(rules.unwrap_or_default());
                    waiting.push_back(Source::Text(format!("{start};")));
                }
                // Moves, or a board and its side, that the shell has split into words.
                (Source::Text(more), Some(Source::Text(text))) => text.extend([" ", &more]),
                (source, _) => waiting.push_back(source),
            }
        }
        Ok(Input { waiting, current: None, rules })
    }

    /// How many items there will be, if a progress bar would show it and counting is quick.
    pub(crate) fn total(&self) -> Option<u64> {
        const MOST_BYTES: u64 = 16 << 20;
        let size = |source: &Source| match source {
            Source::File(path) => {
                path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
            }
            Source::StandardInput => None,
            Source::Text(_) => Some(0),
        };
        let bytes: u64 = self.waiting.iter().map(size).sum::<Option<u64>>()?;
        let copy = Input { waiting: self.waiting.clone(), current: None, rules: self.rules };
        (bytes <= MOST_BYTES && io::stderr().is_terminal()).then(|| copy.count() as u64)
    }

    /// The only game of the input.
    pub(crate) fn single(mut self) -> Outcome<Game> {
        let first = self.next().ok_or_else(|| Failure::refused("the input holds no game"))??;
        match self.next().transpose()? {
            Some(second) => Err(second.origin.error("a second game, where one is expected").into()),
            None => Ok(first.game),
        }
    }
}

impl Iterator for Input {
    type Item = Result<Entry, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(Current { reader, name, has_lines }) = &mut self.current
                && let Some(read) = reader.next_located()
            {
                let origin = |location: Option<Location>| Origin {
                    source: name.clone(),
                    location: location.filter(|_| *has_lines),
                };
                return Some(match read {
                    Ok((game, location)) => Ok(Entry { game, origin: origin(Some(location)) }),
                    Err(error) => Err(origin(error.location).error(error.cause)),
                });
            }
            self.current = None;
            let source = self.waiting.pop_front()?;
            let name = source.name();
            let has_lines = !matches!(&source, Source::Text(text) if !text.contains('\n'));
            match source.reader() {
                Ok(reader) => {
                    self.current =
                        Some(Current { reader: reader.with_rules(self.rules), name, has_lines });
                }
                Err(error) => {
                    return Some(Err(Origin { source: name, location: None }.error(error)));
                }
            }
        }
    }
}

/// Standard input that reports a pause, so that a game which could go on in the next line is
/// answered while a person or a program waits for that answer.
struct PausingInput {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: io::Cursor<Vec<u8>>,
}

impl PausingInput {
    const PAUSE: Duration = Duration::from_millis(500);

    fn start() -> PausingInput {
        let (sender, chunks) = crossbeam_channel::bounded(2);
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            loop {
                let chunk = io::stdin().read(&mut buffer).map(|length| buffer[..length].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    break;
                }
            }
        });
        PausingInput { chunks, current: io::Cursor::default() }
    }
}

impl Read for PausingInput {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            self.current = match self.chunks.recv_timeout(Self::PAUSE) {
                Ok(chunk) => io::Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => return Err(io::ErrorKind::WouldBlock.into()),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            };
        }
        self.current.read(out)
    }
}
