//! `outflank book show`.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::{BUILT_IN, in_file, open};
use crate::book::{BookError, Umigame};
use crate::game::{Color, Position};
use crate::tools::cli::input::ReadingFlags;
use crate::tools::jobs::{Failure, Outcome};
use crate::tools::output::{self, book::Shown};

/// Show a position's moves, values, bounds and main line
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank book show f5d6
  outflank book show --book my.book openings.txt --json")]
pub(super) struct Args {
    /// The book, if its name ends in .book; anything else is the first position [default: built-in]
    #[arg(value_name = "BOOK", allow_hyphen_values = true)]
    first: Option<OsString>,
    /// Moves, a board, an opening's name, a file of games or positions, or - for standard input [default: the start]
    #[arg(allow_hyphen_values = true)]
    position: Option<OsString>,
    /// More files
    more: Vec<OsString>,
    /// The book, whatever its name
    #[arg(long, value_name = "FILE")]
    book: Option<OsString>,
    /// Count the lines that each side must know to hold the value, as far as the book goes
    #[arg(long)]
    umigame: bool,
    /// Print an object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadingFlags,
}

fn names_a_book(argument: &OsString) -> bool {
    argument == BUILT_IN || Path::new(argument).extension().is_some_and(|end| end == "book")
}

impl Args {
    pub(super) fn run(self) -> Outcome {
        let mut arguments = self.first.into_iter().chain(self.position).chain(self.more).peekable();
        let path = self.book.or_else(|| arguments.next_if(names_a_book)).unwrap_or(BUILT_IN.into());
        let path = Path::new(&path);
        let book = open(path)?;
        let (rules, mut umigame) = (book.rules(), Umigame::new(&book));
        let mut arguments: Vec<OsString> = arguments.collect();
        if arguments.is_empty() {
            arguments.push(Position::start(rules).to_string().into());
        }
        let mut outcome = Ok(());
        for read in self.reading.open(&arguments, Some(rules))? {
            let game = match read {
                Ok(entry) => entry.game,
                Err(error) => {
                    error.report();
                    outcome = Err(Failure::Reported);
                    continue;
                }
            };
            let position = game.position();
            let mut look_up = || -> Result<Option<Shown>, BookError> {
                let Some(entry) = book.look_up(&position)? else { return Ok(None) };
                let mut lines = |side| umigame.lines(&position, side);
                let umigame = match self.umigame {
                    true => Some([lines(Color::Black)?, lines(Color::White)?]),
                    false => None,
                };
                Ok(Some(Shown { entry, main_line: book.main_line(&position)?, umigame }))
            };
            let shown = look_up().map_err(in_file(path))?;
            if !self.json && io::stdout().is_terminal() {
                writeln!(io::stdout(), "{}", output::diagram(&position))?;
            }
            let text = output::book::text(&game, shown, self.json);
            writeln!(io::stdout(), "{text}")?;
        }
        outcome
    }
}
