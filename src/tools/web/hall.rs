//! What all tabs share: the files, the book and the engine's settings from the command line.

use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use fastrand::Rng;

use super::tabs::{Tabs, lock};
use crate::book::{Book, BookError};
use crate::engine::{Core, EngineError, Setting};
use crate::game::{Rules, RulesError};
use crate::record::Input;
use crate::tools::engines::Engines;
use crate::tools::jobs::{Failure, Outcome};

pub(crate) struct Launch {
    pub(crate) file: Option<Input>,
    pub(crate) archives: Option<Input>,
    /// `None` for the built-in one.
    pub(crate) book: Option<PathBuf>,
    pub(crate) rules: Option<Rules>,
    pub(crate) seed: u64,
    pub(crate) engines: Engines,
}

pub(super) struct Hall {
    pub(super) file: Option<Collection>,
    pub(super) archives: Option<Collection>,
    pub(super) rules: Option<Rules>,
    pub(super) engines: Engines,
    pub(super) tabs: Tabs,
    book: Option<PathBuf>,
    random: Mutex<Rng>,
}

/// Games that are read anew for each question, so that they take no memory in between.
pub(super) struct Collection(Mutex<Input>);

impl Collection {
    /// Refuses an input that has no good game.
    fn open(mut input: Input) -> Outcome<Collection> {
        let mut games = input.twin()?;
        match games.next() {
            Some(Err(error)) if !games.any(|read| read.is_ok()) => Err(Failure::refused(error)),
            _ => Ok(Collection(Mutex::new(input))),
        }
    }

    /// There is one reader at a time, since the copy of a pipe allows no more.
    pub(super) fn read<T>(&self, work: impl FnOnce(Input) -> T) -> io::Result<T> {
        let mut input = lock(&self.0);
        Ok(work(input.twin()?))
    }
}

impl Hall {
    pub(super) fn open(launch: Launch) -> Outcome<Hall> {
        let hall = Hall {
            file: launch.file.map(Collection::open).transpose()?,
            archives: launch.archives.map(Collection::open).transpose()?,
            rules: launch.rules,
            engines: launch.engines,
            tabs: Tabs::default(),
            book: launch.book,
            random: Mutex::new(Rng::with_seed(launch.seed)),
        };
        hall.core(1).map_err(Failure::refused)?;
        Ok(hall)
    }

    pub(super) fn seed(&self) -> u64 {
        lock(&self.random).u64(..)
    }

    pub(super) fn parse_rules(&self, words: &str) -> Result<Rules, RulesError> {
        Rules::parse(words, self.seed())
    }

    pub(super) fn book(&self) -> Result<Book, BookError> {
        self.book.as_deref().map_or_else(Book::built_in, Book::open)
    }

    /// An engine with one of `shares` equal parts of the threads and the memory.
    pub(super) fn core(&self, shares: usize) -> Result<Core, EngineError> {
        let book = Setting::BookFile(self.book.clone());
        Core::with(self.engines.settings(shares).into_iter().chain([book]))
    }
}
