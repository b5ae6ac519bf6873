//! `outflank book build`, `grow`, `learn` and `merge`: the commands that add positions.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use super::{in_file, load, lock};
use crate::book::{Book, Growth, Learning, Reach, Settings};
use crate::game::Score;
use crate::record::Game;
use crate::tools::book_builder::BookBuilder;
use crate::tools::cli::flags::{EngineFlags, RulesFlag};
use crate::tools::cli::input::{Input, InputArgs};
use crate::tools::jobs::{Failure, Outcome};

const DEFAULT_DEPTH: u8 = 14;

/// The book to change, and how to search for it.
#[derive(clap::Args)]
#[group(skip)]
struct Target {
    /// The book to change
    book: PathBuf,
    /// The depth of new searches, which the book remembers [default for a new book: 14]
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u8).range(1..=60))]
    depth: Option<u8>,
    /// The longest line from the start, which the book remembers [default for a new book: to where its depth solves the game]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=64))]
    moves: Option<u8>,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    engine: EngineFlags,
    /// Save the book this often, which is the most work that a kill can lose
    #[arg(long, default_value_t = 60, value_name = "SECONDS")]
    save_every: u32,
}

impl Target {
    /// A book that does not exist yet is made like `model`, or else by the flags.
    fn open(&self, model: Option<&Book>) -> Outcome<BookBuilder<'_>> {
        let given = self.rules.given()?;
        let rules = given.or(model.map(|model| model.space.rules())).unwrap_or_default();
        let by_flags = Settings::of_depth(self.depth.unwrap_or(DEFAULT_DEPTH));
        let empty = Book::new(rules, model.map_or(by_flags, |model| model.settings));
        let empty = empty.map_err(Failure::usage)?;
        let editor = lock(&self.book)?;
        let mut book = editor.load().map_err(in_file(&self.book))?.unwrap_or(empty);
        given.map_or(Ok(()), |rules| book.space.admit(rules)).map_err(in_file(&self.book))?;
        book.settings.depth = self.depth.unwrap_or(book.settings.depth);
        if let Some(moves) = self.moves {
            book.settings.horizon = (book.start().empties() as u8).saturating_sub(moves);
        }
        let save_every = Duration::from_secs(self.save_every.into());
        BookBuilder::new(&self.book, editor, book, &self.engine.engines(), save_every)
    }
}

fn discs(text: &str) -> Result<Score, &'static str> {
    let discs = text.parse::<f64>().ok().filter(|discs| (0.0..=128.0).contains(discs));
    let centidiscs = discs.ok_or("expected a number of discs from 0 to 128")? * 100.0;
    Ok(Score::from_centidiscs(centidiscs.round() as i32))
}

#[derive(clap::Args)]
#[group(skip)]
struct GrowthFlags {
    /// The most that a line may lose, both sides' moves together
    #[arg(long, default_value = "12", value_name = "DISCS", value_parser = discs)]
    max_loss: Score,
    /// The loss that halves the chance of an opponent's move; more makes the book wider, less deeper
    #[arg(long, default_value = "1", value_name = "DISCS", value_parser = discs)]
    half_loss: Score,
    /// Take in every line of this many moves, whatever the limits, and grow from each of them
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = value_parser!(u8).range(0..=10))]
    full_width: u8,
    /// The positions to add before lines are ranked again; fewer follow the best line further [default: 1/32 of the book]
    #[arg(long, value_name = "N")]
    batch: Option<NonZeroU64>,
    /// Grow only from the end of this line, board or game
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<OsString>,
}

impl GrowthFlags {
    fn grow(&self, mut builder: BookBuilder, size: Option<u64>) -> Outcome {
        let book = &builder.book;
        let stem = match &self.from {
            Some(from) => Input::open(from, Some(book.space.rules()))?.single()?,
            None => Game::new(book.start()),
        };
        if stem.position().empties() < stem.start().empties().min(book.settings.horizon.into()) {
            return Err(Failure::usage("--from is longer than the book's lines; raise --moves"));
        }
        let mut learning = Learning::default();
        learning.add(book, &stem).map_err(Failure::refused)?;
        let &GrowthFlags { max_loss: loss, half_loss, full_width, batch, .. } = self;
        learning.add_every_line(book, &stem.position(), full_width);
        builder.carry_out(learning, None)?;
        let reach =
            Reach { positions: size.unwrap_or(u64::MAX), loss, half_loss, full_width, batch };
        builder.carry_out(Growth { root: stem.position(), reach }, size)?;
        builder.finish()
    }
}

/// Make a book of a given size, likeliest lines first; run again, it resumes
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  outflank book build my.book --depth 16 --positions 50000")]
pub(super) struct Build {
    #[command(flatten)]
    target: Target,
    /// The size to stop at
    #[arg(long, default_value_t = 1000, value_name = "N")]
    positions: u64,
    #[command(flatten)]
    growth: GrowthFlags,
}

impl Build {
    pub(super) fn run(self) -> Outcome {
        self.growth.grow(self.target.open(None)?, Some(self.positions))
    }
}

/// Add to a book, likeliest lines first, until a limit is reached or Ctrl-C is pressed
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  outflank book grow my.book --from f5d6c3 --max-loss 4")]
pub(super) struct Grow {
    #[command(flatten)]
    target: Target,
    /// The most positions to add
    #[arg(long, value_name = "N")]
    positions: Option<u64>,
    #[command(flatten)]
    growth: GrowthFlags,
}

impl Grow {
    pub(super) fn run(self) -> Outcome {
        // Unlike the other commands, this one makes no new book.
        super::open(&self.target.book)?;
        let builder = self.target.open(None)?;
        let size = self.positions.map(|more| builder.book.len().saturating_add(more));
        self.growth.grow(builder, size)
    }
}

/// Add the positions of games to a book, which is made if it does not exist
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  outflank book learn my.book WTH_2024.wtb --moves 20")]
pub(super) struct Learn {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    input: InputArgs,
}

impl Learn {
    pub(super) fn run(self) -> Outcome {
        let mut builder = self.target.open(None)?;
        let (book, mut learning, mut outcome) = (&builder.book, Learning::default(), Ok(()));
        for read in self.input.open(Some(book.space.rules()))? {
            let added = read.and_then(|entry| {
                learning.add(book, &entry.game).map_err(|error| entry.origin.error(error))
            });
            if let Err(error) = added {
                error.report();
                outcome = Err(Failure::Reported);
            }
        }
        let size = book.len() + learning.len();
        builder.carry_out(learning, Some(size))?;
        builder.finish().and(outcome)
    }
}

/// Add other books to a book, which is made if it does not exist
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  outflank book merge my.book built-in friend.book")]
pub(super) struct Merge {
    #[command(flatten)]
    target: Target,
    /// The books to add, which stay as they are; built-in stands for the built-in one
    #[arg(required = true, value_name = "OTHER")]
    others: Vec<PathBuf>,
}

impl Merge {
    pub(super) fn run(self) -> Outcome {
        let others = self.others.iter().map(|path| load(path)).collect::<Outcome<Vec<Book>>>()?;
        let mut builder = self.target.open(others.first())?;
        for (other, path) in others.into_iter().zip(&self.others) {
            builder.book.merge(&other).map_err(in_file(path))?;
        }
        // Where each book's best way out is a line of the other, a new one has to be found.
        builder.carry_out(Learning::default(), None)?;
        builder.finish()
    }
}
