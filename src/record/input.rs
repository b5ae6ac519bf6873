//! The games of several sources as one stream, each with its origin.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use super::source::{ArgumentError, Source, may_hold_games};
use super::{Game, Location, Loss, ReadOptions, Reader, RecordErrorKind, Row};
use super::{WthorNames, plain_text};
use crate::game::{Position, Rules};
#[cfg(feature = "tools")]
use crate::platform::{files, storage::is_input};

/// Where a game comes from; shown as `games.ggf: line 3`.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) source: Arc<str>,
    pub(crate) location: Option<Location>,
}

impl Origin {
    /// An error about the game from here.
    pub(crate) fn error(&self, cause: impl fmt::Display) -> InputError {
        InputError { origin: self.clone(), cause: cause.to_string(), row: None }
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

/// Why a game was refused, with its file and its line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{origin}: {cause}")]
pub struct InputError {
    pub(crate) origin: Origin,
    pub(crate) cause: String,
    pub(crate) row: Option<Arc<Row>>,
}

fn error_of_input(cause: impl fmt::Display) -> InputError {
    Origin { source: "the input".into(), location: None }.error(cause)
}

/// A stream of games. A bad one yields an error, and the rest still follow.
#[derive(Default)]
pub(crate) struct Input {
    waiting: VecDeque<Source>,
    current: Option<Current>,
    sieve: Option<Sieve>,
    /// The sources that have been read to their end.
    pub(crate) finished: Vec<Contents>,
    pub(crate) options: ReadOptions,
    /// Hears of each encoding that was guessed on little evidence.
    pub(crate) warn: Option<fn(String)>,
    /// Reads standard input for someone who waits for answers: see [`ReadOptions`].
    pub(crate) live_input: Option<fn() -> Reader>,
}

/// What a source held.
#[derive(Default)]
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
pub(crate) struct Contents {
    pub(crate) name: Arc<str>,
    /// Also those that were bad, or that a filter passed over.
    pub(crate) games: u64,
    /// What it had outside its games.
    pub(crate) loss: Loss,
    pub(crate) has_guessed_encoding: bool,
}

/// Passes over the games that a filter does not want.
#[derive(Clone)]
struct Sieve {
    admits: Arc<dyn Fn(&Game) -> bool + Send + Sync>,
    /// How many games have failed, for as long as none has passed.
    failed: Option<u64>,
}

struct Current {
    reader: Reader,
    has_lines: bool,
    so_far: Contents,
}

impl Current {
    fn next(&mut self, warn: Option<fn(String)>) -> Option<Result<Entry, InputError>> {
        let (read, Contents { name, games, has_guessed_encoding, .. }) =
            (self.reader.next_located(), &mut self.so_far);
        if let Some(guess) = self.reader.assumed_encoding()
            && !std::mem::replace(has_guessed_encoding, true)
            && let Some(warn) = warn
        {
            warn(format!(
                "{name}: assuming the encoding {guess}; if names look wrong, give --encoding"
            ));
        }
        let read = read?;
        *games += u64::from(!read.as_ref().is_err_and(|it| it.kind() == RecordErrorKind::NoGame));
        let origin = |location: Option<Location>| Origin {
            source: name.clone(),
            location: location.filter(|_| self.has_lines),
        };
        Some(match read {
            Ok((game, location)) => Ok(Entry { game, origin: origin(Some(location)) }),
            Err(it) => {
                Err(InputError { origin: origin(it.location), cause: it.cause, row: it.row })
            }
        })
    }
}

impl Input {
    /// A file, a folder, `-`, or the text itself. `rules` apply to games that do not state their own.
    pub(crate) fn open(
        argument: impl AsRef<OsStr>,
        rules: Option<Rules>,
    ) -> Result<Input, ArgumentError> {
        Input::open_all(&[argument.as_ref()], rules)
    }

    pub(crate) fn open_all(
        arguments: &[impl AsRef<OsStr>],
        rules: Option<Rules>,
    ) -> Result<Input, ArgumentError> {
        let mut waiting = VecDeque::new();
        let sources = arguments.iter().map(|argument| Source::of(argument.as_ref()));
        for source in sources.collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
            match (source, waiting.back_mut()) {
                (Source::Text(word), _) if word == "startpos" => {
                    let start = Position::start(rules.unwrap_or_default());
                    waiting.push_back(Source::Text(format!("{start};")));
                }
                // Moves, or a board and its side, that the shell has split into words.
                (Source::Text(more), Some(Source::Text(text))) => text.extend([" ", &more]),
                (source, _) => waiting.push_back(source),
            }
        }
        Ok(Input::of(waiting, rules))
    }

    /// Text that names no file, whatever it looks like.
    pub(crate) fn of_text(text: &str, rules: Option<Rules>) -> Input {
        Input::of([Source::Text(text.into())].into(), rules)
    }

    /// Files with their names, read as those of one folder are.
    pub(crate) fn of_files(files: &[(&str, Arc<[u8]>)], rules: Option<Rules>) -> io::Result<Input> {
        let source = |(name, bytes): &(&str, Arc<[u8]>)| {
            let names = WthorNames::among(Path::new(name), files)?;
            Ok(Source::Bytes(plain_text(name).into(), Arc::clone(bytes), names.into()))
        };
        let games =
            files.iter().filter(|(name, _)| files.len() == 1 || may_hold_games(Path::new(name)));
        Ok(Input::of(games.map(source).collect::<io::Result<_>>()?, rules))
    }

    fn of(waiting: VecDeque<Source>, rules: Option<Rules>) -> Input {
        let options = ReadOptions { rules, ..ReadOptions::default() };
        Input { waiting, options, ..Input::default() }
    }

    /// The encoding that was guessed for the source of the last game, if the guess rests on little.
    pub(super) fn assumed_encoding(&self) -> Option<&'static str> {
        self.current.as_ref()?.reader.assumed_encoding()
    }

    /// From now on yields only the games that `admits` passes, and an error if that is none.
    pub(crate) fn keep_only(&mut self, admits: impl Fn(&Game) -> bool + Send + Sync + 'static) {
        self.sieve = Some(Sieve { admits: Arc::new(admits), failed: Some(0) });
    }

    /// The names of the sources that are the file at `path`, however they lead to it.
    #[cfg(feature = "tools")]
    pub(crate) fn sources_at(&self, path: &Path) -> Vec<Arc<str>> {
        let sources = self.waiting.iter().filter(|source| is_input(path, source.path()));
        sources.map(Source::name).collect()
    }

    /// A second stream of the same games, to be read before this one.
    pub(crate) fn twin(&mut self) -> io::Result<Input> {
        self.waiting.iter_mut().try_for_each(Source::make_repeatable)?;
        Ok(self.copy())
    }

    /// A twin for a look at the games' names. They may lack their moves.
    pub(crate) fn preview(&mut self) -> io::Result<Input> {
        Ok(Input { options: ReadOptions { skips_moves: true, ..self.options }, ..self.twin()? })
    }

    fn copy(&self) -> Input {
        let (waiting, sieve) = (self.waiting.clone(), self.sieve.clone());
        Input { waiting, current: None, sieve, finished: Vec::new(), ..*self }
    }

    /// How many items there will be, if a progress bar would show it and counting is quick.
    #[cfg(feature = "tools")]
    pub(crate) fn total(&self) -> Option<u64> {
        const MOST_BYTES: u64 = 16 << 20;
        let size = |source: &Source| match source {
            Source::File(path) => match files::kind(path) {
                Ok(files::Kind::Regular { bytes }) => Some(bytes),
                _ => None,
            },
            Source::StandardInput | Source::Copy(..) => None,
            Source::Text(_) | Source::Bytes(..) => Some(0),
        };
        let bytes: u64 = self.waiting.iter().map(size).sum::<Option<u64>>()?;
        (bytes <= MOST_BYTES && io::IsTerminal::is_terminal(&io::stderr()))
            .then(|| self.copy().count() as u64)
    }

    /// The only game of the input.
    pub(crate) fn single(mut self) -> Result<Game, InputError> {
        let first = self.next().ok_or_else(|| error_of_input("there is no game"))??;
        match self.next().transpose()? {
            Some(second) => Err(second.origin.error("a second game, where one is expected")),
            None => Ok(first.game),
        }
    }

    fn read(&mut self) -> Option<Result<Entry, InputError>> {
        loop {
            if let Some(read) = self.current.as_mut().and_then(|current| current.next(self.warn)) {
                return Some(read);
            } else if let Some(Current { reader, so_far, .. }) = self.current.take() {
                self.finished.push(Contents { loss: reader.loss(), ..so_far });
            }
            let source = self.waiting.pop_front()?;
            let live = self.live_input.filter(|_| matches!(source, Source::StandardInput));
            let mut reader = match live.map_or_else(|| source.reader(), |open| Ok(open())) {
                Ok(reader) => reader,
                Err(it) => {
                    return Some(Err(Origin { source: source.name(), location: None }.error(it)));
                }
            };
            reader.options = ReadOptions { is_live: live.is_some(), ..self.options };
            let has_lines = !matches!(&source, Source::Text(text) if !text.contains('\n'));
            let so_far = Contents { name: source.name(), ..Contents::default() };
            self.current = Some(Current { reader, has_lines, so_far });
        }
    }
}

impl Iterator for Input {
    type Item = Result<Entry, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(read) = self.read() {
            match (&read, &mut self.sieve) {
                (Ok(entry), Some(Sieve { admits, failed })) if !admits(&entry.game) => {
                    *failed = failed.map(|count| count + 1);
                    continue;
                }
                (Ok(_), Some(sieve)) => sieve.failed = None,
                _ => {}
            }
            return Some(read);
        }
        let cause = match self.sieve.as_mut()?.failed.take()? {
            0 => return None,
            1 => "its one game does not pass the filters".into(),
            count => format!("none of the {count} games passes the filters"),
        };
        Some(Err(error_of_input(cause)))
    }
}
