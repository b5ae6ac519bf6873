//! `outflank book`.

mod check;
mod exchange;
mod extend;
mod grow;
mod list;
mod names;
mod prune;
mod show;
mod target;

use std::ffi::OsStr;
use std::path::Path;

use clap::Subcommand;

use super::input::Input;
use crate::book::{Book, BookError, Editor, Tree};
use crate::game::Score;
use crate::record::Game;
use crate::tools::batch::NamedBook;
use crate::tools::jobs::{Failure, Outcome};

/// Stands for the book inside the binary wherever a book is only read.
pub(super) const BUILT_IN: &str = "built-in";

/// Build, grow, deepen, inspect and convert opening books
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank book show f5d6
  outflank book build my.book --depth 14 --positions 5000
  outflank book learn my.book WTH_2024.wtb --moves 20
  outflank book import book.dat my.book")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(grow::Build),
    Grow(grow::Grow),
    Deepen(grow::Deepen),
    Recheck(extend::Again),
    Learn(extend::Learn),
    Merge(extend::Merge),
    Prune(prune::Args),
    Show(show::Args),
    List(list::Args),
    /// List the names of openings, with their moves
    Names,
    Check(check::Args),
    Import(exchange::Import),
    Export(exchange::Export),
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        match self.command {
            Command::Build(args) => args.run(),
            Command::Grow(args) => args.run(),
            Command::Deepen(args) => args.run(),
            Command::Recheck(args) => args.run(),
            Command::Learn(args) => args.run(),
            Command::Merge(args) => args.run(),
            Command::Show(args) => args.run(),
            Command::Prune(args) => args.run(),
            Command::List(args) => args.run(),
            Command::Names => names::list(),
            Command::Check(args) => args.run(),
            Command::Import(args) => args.run(),
            Command::Export(args) => args.run(),
        }
    }
}

pub(super) fn in_file(path: &Path) -> impl Fn(BookError) -> Failure {
    move |error| Failure::in_file(path, error)
}

pub(super) fn open(path: &Path) -> Outcome<Book> {
    let opened = if path == Path::new(BUILT_IN) { Book::built_in() } else { Book::open(path) };
    opened.map_err(in_file(path))
}

pub(super) fn named(path: &Path) -> Outcome<NamedBook> {
    Ok(NamedBook { book: open(path)?, path: (path != Path::new(BUILT_IN)).then(|| path.into()) })
}

fn load(path: &Path) -> Outcome<Tree> {
    open(path)?.load().map_err(in_file(path))
}

fn lock(path: &Path) -> Outcome<Editor> {
    if path == Path::new(BUILT_IN) {
        let cause =
            "the built-in book cannot change; copy it with 'outflank book merge my.book built-in'";
        return Err(Failure::usage(cause));
    }
    Editor::lock(path).map_err(in_file(path))
}

/// The game that an argument names, which must be under the book's rules.
fn line_of(argument: &OsStr, tree: &Tree) -> Outcome<Game> {
    let line = Input::open(argument, Some(tree.space.rules()))?.single()?;
    tree.space.admit(line.rules()).map_err(Failure::refused)?;
    Ok(line)
}

fn discs(text: &str) -> Result<Score, &'static str> {
    let discs = text.parse::<f64>().ok().filter(|discs| (0.0..=128.0).contains(discs));
    let centidiscs = discs.ok_or("expected a number of discs from 0 to 128")? * 100.0;
    Ok(Score::from_centidiscs(centidiscs.round() as i32))
}
