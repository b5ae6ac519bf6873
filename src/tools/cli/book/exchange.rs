//! `outflank book import` and `export`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{in_file, load, lock};
use crate::book::{self, Book, BookError, Tree, edax};
use crate::platform::storage::AtomicFile;
use crate::tools::jobs::{Failure, Outcome, spare_inputs};

#[derive(clap::Args)]
#[group(skip)]
struct Destination {
    /// The file to write
    output: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

impl Destination {
    /// Arguments are easily swapped, and a book is too much work to lose that way.
    fn path(&self) -> Outcome<&Path> {
        if self.output.exists() && !self.force {
            return Err(Failure::in_file(&self.output, "this file exists; --force replaces it"));
        }
        Ok(&self.output)
    }
}

fn announce(path: &Path, book: &Tree) -> Outcome {
    Ok(writeln!(io::stdout(), "{}: {} positions", path.display(), book.len())?)
}

/// Make a book from Edax's book.dat or Egaroucid's .egbk3
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  outflank book import book.dat my.book")]
pub(super) struct Import {
    /// A book of Edax 4, or an .egbk3 of Egaroucid
    source: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

impl Import {
    pub(super) fn run(self) -> Outcome {
        let source =
            File::open(&self.source).map_err(|error| Failure::in_file(&self.source, error))?;
        spare_inputs(&self.destination.output, [&self.source])?;
        let editor = lock(&self.destination.output)?;
        let path = self.destination.path()?;
        let (mut book, losses) = book::import(source).map_err(in_file(&self.source))?;
        editor.save(&mut book).map_err(in_file(path))?;
        announce(path, &book)?;
        match (losses.positions, losses.moves) {
            (0, 0) => Ok(()),
            (positions, moves) => Err(Failure::in_file(
                &self.source,
                format!("left out {positions} impossible positions and {moves} illegal moves"),
            )),
        }
    }
}

/// Write a book as Edax's book.dat
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  outflank book export built-in book.dat")]
pub(super) struct Export {
    /// The book to write out; built-in stands for the built-in one
    book: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

impl Export {
    pub(super) fn run(self) -> Outcome {
        let (path, book) = (self.destination.path()?, load(&self.book)?);
        if Book::open(path).is_ok() {
            return Err(Failure::in_file(
                path,
                "this is an Outflank book, which export never replaces",
            ));
        }
        let write = || -> Result<(), BookError> {
            let mut file = AtomicFile::create(path)?;
            edax::export(&book, &mut file)?;
            Ok(file.commit()?)
        };
        write().map_err(in_file(path))?;
        announce(path, &book)
    }
}
