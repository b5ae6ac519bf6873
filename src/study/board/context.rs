//! What a request works with: its own arguments, and what all requests share.

use std::error::Error;

use fastrand::Rng;
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::engines::Engines;
use crate::book::Book;
use crate::engine::data::DataFile;
use crate::engine::{LocalEngine, Setting, Stop};
use crate::game::Rules;
use crate::record::Input;

/// An error is shown to the user as it stands.
pub(super) type Answer<T = Value> = Result<T, Box<dyn Error>>;

/// Why a request of the board was not answered, in words for its user.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct BoardError {
    cause: String,
    lacks_data_for: Option<Rules>,
}

impl BoardError {
    /// The files to [supply](DataFile::supply) before asking again, in a program that does not build
    /// them in. There are none after any other fault.
    pub fn missing_data(&self) -> Vec<DataFile> {
        self.lacks_data_for.map(DataFile::missing).unwrap_or_default()
    }
}

impl From<Box<dyn Error>> for BoardError {
    fn from(error: Box<dyn Error>) -> BoardError {
        let other =
            |error: Box<dyn Error>| BoardError { cause: error.to_string(), lacks_data_for: None };
        error.downcast().map_or_else(other, |own| *own)
    }
}

/// What a command line can give the board.
#[derive(Default)]
pub(crate) struct Launch {
    pub(crate) file: Option<Input>,
    pub(crate) archives: Option<Input>,
    /// `None` for the built-in one.
    pub(crate) book: Option<Book>,
    /// As they were typed, so that random holes fall anew in each game.
    pub(crate) rules: Option<String>,
    /// Only to be shown.
    pub(crate) games_folder: Option<String>,
    pub(crate) settings: Vec<Setting>,
    pub(crate) hash_megabytes: usize,
    pub(crate) seed: u64,
}

pub(super) struct Shared {
    /// These two are read anew for each request, so that they take no memory in between. There is
    /// one reader at a time, since the copy of a pipe allows no more.
    pub(super) file: Option<Mutex<Input>>,
    pub(super) archives: Option<Mutex<Input>>,
    pub(super) rules: Option<String>,
    pub(super) games_folder: Option<String>,
    pub(super) engines: Engines,
    book: Option<Book>,
    random: Mutex<Rng>,
}

impl Shared {
    pub(super) fn new(mut launch: Launch) -> Shared {
        launch.settings.extend(launch.book.clone().map(Setting::Book));
        Shared {
            file: launch.file.map(Mutex::new),
            archives: launch.archives.map(Mutex::new),
            rules: launch.rules,
            games_folder: launch.games_folder,
            engines: Engines::new(launch.settings, launch.hash_megabytes),
            book: launch.book,
            random: Mutex::new(Rng::with_seed(launch.seed)),
        }
    }

    pub(super) fn seed(&self) -> u64 {
        self.random.lock().u64(..)
    }

    pub(super) fn book(&self, rules: Rules) -> Answer<Book> {
        require_data(rules)?;
        Ok(self.book.clone().map_or_else(Book::built_in, Ok)?)
    }
}

pub(super) fn require_data(rules: Rules) -> Result<(), BoardError> {
    let Some(file) = DataFile::missing(rules).pop() else { return Ok(()) };
    Err(BoardError { cause: format!("{} is not loaded", file.name()), lacks_data_for: Some(rules) })
}

pub(super) struct Context<'a> {
    pub(super) shared: &'a Shared,
    arguments: &'a [u8],
    /// The bytes of the files that the arguments list, one after another.
    pub(super) files: &'a [u8],
    pub(super) stop: &'a Stop,
    pub(super) progress: &'a mut dyn FnMut(String),
}

impl<'a> Context<'a> {
    pub(super) fn new(
        shared: &'a Shared,
        body: &'a [u8],
        stop: &'a Stop,
        progress: &'a mut dyn FnMut(String),
    ) -> Context<'a> {
        let (arguments, files) =
            body.split_at(memchr::memchr(b'\n', body).map_or(body.len(), |end| end + 1));
        Context { shared, arguments, files, stop, progress }
    }

    pub(super) fn arguments<T: DeserializeOwned>(&self) -> Answer<T> {
        let read = serde_json::from_slice(self.arguments);
        Ok(read.map_err(|error| format!("malformed request: {error}"))?)
    }

    /// Has an engine do work that ends by itself. What a stopped search has found is no answer.
    pub(super) fn with_engine<T>(
        &mut self,
        rules: Rules,
        work: impl FnOnce(&mut LocalEngine, &mut Context) -> Answer<T>,
    ) -> Answer<T> {
        require_data(rules)?;
        let (engines, stop) = (&self.shared.engines, self.stop);
        let done = engines.lend(stop, |engine| work(engine, self))?;
        done.filter(|_| !stop.is_stopped()).ok_or("the request was given up")?
    }
}
