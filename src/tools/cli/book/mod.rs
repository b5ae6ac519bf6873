//! `outflank book`.

mod check;
mod edax;
mod extend;
mod names;
mod show;

use std::path::Path;

use clap::Subcommand;

use crate::book::{Book, BookError, BookFile, Editor};
use crate::tools::jobs::{Failure, Outcome};

/// Stands for the book inside the binary wherever a book is only read.
pub(super) const BUILT_IN: &str = "built-in";

/// Build, grow, inspect and convert opening books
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
    Build(extend::Build),
    Grow(extend::Grow),
    Learn(extend::Learn),
    Merge(extend::Merge),
    Show(show::Args),
    /// List the names of openings, with their moves
    Names,
    Check(check::Args),
    Import(edax::Import),
    Export(edax::Export),
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        match self.command {
            Command::Build(args) => args.run(),
            Command::Grow(args) => args.run(),
            Command::Learn(args) => args.run(),
            Command::Merge(args) => args.run(),
            Command::Show(args) => args.run(),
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

pub(super) fn open(path: &Path) -> Outcome<BookFile> {
    let opened =
        if path == Path::new(BUILT_IN) { BookFile::built_in() } else { BookFile::open(path) };
    opened.map_err(in_file(path))
}

fn load(path: &Path) -> Outcome<Book> {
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
