//! The flags of every command that searches for a book.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;

use super::{in_file, load, lock};
use crate::book::{Merging, Settings, Tree};
use crate::tools::book_builder::{BookBuilder, Schedule};
use crate::tools::cli::flags::{EngineFlags, RulesFlag};
use crate::tools::jobs::{Failure, Outcome, spare_inputs};

/// The book to change, and how to search for it.
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Target {
    /// The book to change
    book: PathBuf,
    /// The least depth of this run's searches, as Edax means a level [default: the book's own; 14 for a new book]
    #[arg(long, value_name = "DEPTH", value_parser = value_parser!(u8).range(1..=60))]
    pub(super) depth: Option<u8>,
    /// The greatest depth of this run's searches [default: as deep as is worth its cost]
    #[arg(long, value_name = "DEPTH", value_parser = value_parser!(u8).range(1..=64))]
    max_depth: Option<u8>,
    /// The longest line from the start that this run adds [default: the book's own; for a new book, to where its depth solves the game]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=64))]
    moves: Option<u8>,
    /// Make --depth and --moves the book's own, for later runs
    #[arg(long)]
    remember: bool,
    /// Stop after this long: seconds, or such as 90m or 8h
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(super) time: Option<Duration>,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    engine: EngineFlags,
    /// Save the book this often, which is the most work that a kill can lose
    #[arg(long, default_value_t = 60, value_name = "SECONDS")]
    save_every: u32,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let unit = if text.parse::<f64>().is_ok() { "s" } else { "" };
    let time = format!("{text}{unit}").parse::<jiff::SignedDuration>().ok();
    let time = time.and_then(|time| Duration::try_from(time).ok());
    time.filter(|time| u32::try_from(time.as_secs()).is_ok())
        .ok_or("expected a time such as 30, 90m or 8h")
}

/// What a command does about a book that does not exist yet.
pub(super) enum IfMissing<'a> {
    Refuse,
    /// Makes one that remembers `--depth` and `--moves`.
    Design,
    /// Makes one that remembers `--depth`; `--moves` is only about this run's games.
    Start,
    /// Makes one with the rules and settings of this one.
    Imitate(&'a Tree),
}

impl Target {
    pub(super) fn open(&self, if_missing: IfMissing) -> Outcome<BookBuilder> {
        let (rules, settings) = match if_missing {
            IfMissing::Imitate(model) => (model.space.rules(), model.remembered),
            _ => (
                Default::default(),
                Settings::of_depth(self.depth.unwrap_or(Settings::USUAL_DEPTH)),
            ),
        };
        let empty = Tree::new(self.rules.given()?.unwrap_or(rules), settings);
        let mut empty = empty.map_err(Failure::usage)?;
        match if_missing {
            IfMissing::Design => empty.remembered = self.settings_for(&empty),
            IfMissing::Refuse => drop(super::open(&self.book)?),
            _ => {}
        }
        let editor = lock(&self.book)?;
        let tree = self.prepare(editor.load().map_err(in_file(&self.book))?.unwrap_or(empty))?;
        BookBuilder::new(editor, tree, &self.engine.engines(), self.schedule())
    }

    /// The book as it is, for a run that leaves it so.
    pub(super) fn read(&self) -> Outcome<Tree> {
        self.prepare(load(&self.book)?)
    }

    /// Builds on `tree` in another file. What that holds already is kept, so a run can be repeated.
    pub(super) fn open_copy(&self, mut tree: Tree, output: &Path) -> Outcome<BookBuilder> {
        spare_inputs(output, [&self.book])?;
        let editor = lock(output)?;
        let earlier = editor.load().map_err(in_file(output))?;
        // It grew from this book, and so has lost none of its depth.
        let merge = |earlier| Merging::default().add(&mut tree, &earlier);
        earlier.map_or(Ok(()), merge).map_err(in_file(output))?;
        BookBuilder::new(editor, tree, &self.engine.engines(), self.schedule())
    }

    fn settings_for(&self, tree: &Tree) -> Settings {
        let horizon = self.moves.map(|moves| (tree.start().empties() as u8).saturating_sub(moves));
        Settings {
            depth: self
                .depth
                .unwrap_or(tree.remembered.depth.min(self.max_depth.unwrap_or(u8::MAX))),
            horizon: horizon.unwrap_or(tree.remembered.horizon),
        }
    }

    fn prepare(&self, mut tree: Tree) -> Outcome<Tree> {
        if self.depth.zip(self.max_depth).is_some_and(|(least, most)| least > most) {
            return Err(Failure::usage("--max-depth is less than --depth"));
        }
        let given = self.rules.given()?;
        given.map_or(Ok(()), |rules| tree.space.admit(rules)).map_err(in_file(&self.book))?;
        (tree.settings, tree.max_depth) =
            (self.settings_for(&tree), self.max_depth.unwrap_or(u8::MAX));
        if self.remember {
            tree.remembered = tree.settings;
        }
        Ok(tree)
    }

    fn schedule(&self) -> Schedule {
        Schedule { time: self.time, save_every: Duration::from_secs(self.save_every.into()) }
    }
}
