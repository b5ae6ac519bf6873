//! `outflank board`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use super::book::{BUILT_IN, open};
use super::flags::EngineFlags;
use super::input::ReadingFlags;
use crate::engine::LocalEngine;
use crate::game::Rules;
use crate::record::Input;
use crate::study::board::{BoardBackend, Launch};
use crate::tools::jobs::{Failure, Outcome, is_standard_stream};
use crate::tools::web::{Folder, Server, open_in_browser};

/// For all the engines of all tabs. The first analysis gets half.
const HASH_MEGABYTES: usize = 192;

/// Analyse, annotate, review, explore, play and drill on a board in the browser
///
/// It serves one page to this computer alone, prints the page's address and opens it. Each change is
/// saved as it is made. Ctrl-C ends it.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank board
  outflank board game.ggf --in wthor
  outflank board --games studies --rules 10x10 --no-open --port 8064")]
#[command(mut_arg("hash", |arg| arg.help("The megabytes of table that all tabs share [default: 192]")))]
#[command(mut_arg("threads", |arg| arg.help("Threads to search with [default: all processors but one]")))]
pub(crate) struct Args {
    /// Games to start with: a file or folder, the moves or board themselves, or an opening's name
    #[arg(value_name = "FILE", allow_hyphen_values = true)]
    source: Option<OsString>,
    /// The files or folders of games to explore
    #[arg(long = "in", value_name = "PATH", num_args = 1..)]
    archives: Vec<PathBuf>,
    /// The folder to keep your games in [default: outflank/games in your data folder]
    #[arg(long, value_name = "FOLDER")]
    games: Option<PathBuf>,
    /// The port to listen on [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    /// The opening book
    #[arg(long, value_name = "FILE", default_value = BUILT_IN)]
    book: PathBuf,
    /// The rule set, such as 6x6,anti,holes=b2 [default: othello]
    #[arg(long, value_name = "WORDS")]
    rules: Option<String>,
    /// Decides every random choice [default: another in each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    reading: ReadingFlags,
}

/// Refuses an input that has no good game.
fn checked(mut input: Input) -> Outcome<Input> {
    let mut games = input.twin()?;
    match games.next() {
        Some(Err(error)) if !games.any(|read| read.is_ok()) => Err(Failure::refused(error)),
        _ => Ok(input),
    }
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let rules = self.rules.as_deref().map(|words| Rules::parse(words, seed));
        let rules = rules.transpose().map_err(Failure::usage)?;
        let engines = self.engine.engines_beside_browser();
        engines.check_weights(&rules.unwrap_or_default())?;
        // A table that cannot be had is refused now, and not at the first search.
        LocalEngine::with(engines.settings(1)).map_err(Failure::refused)?;
        let book = open(&self.book)?;
        for path in self.archives.iter().filter(|path| !is_standard_stream(path)) {
            path.metadata().map_err(|error| Failure::in_file(path, error))?;
        }
        let file = self.source.map(|source| self.reading.open(&[source], rules));
        let archives =
            (!self.archives.is_empty()).then(|| self.reading.open(&self.archives, rules));
        let folder = Folder::new(self.games).map_err(Failure::refused)?;
        let games = folder.path().to_owned();
        let backend = BoardBackend::with(Launch {
            file: file.transpose()?.map(checked).transpose()?,
            archives: archives.transpose()?.map(checked).transpose()?,
            book: Some(book),
            rules: self.rules,
            games_folder: Some(games.display().to_string()),
            settings: engines.settings(1).into(),
            hash_megabytes: engines.hash_megabytes.unwrap_or(HASH_MEGABYTES),
            seed,
        });
        // If this fails, the opener says so now, and the page at its first save.
        drop((!self.no_open).then(|| folder.create()));
        let (server, visits) = Server::bind(self.port.unwrap_or(0), backend, folder)?;
        let address = server.address();
        let kept = format!("Your games are kept in {}", games.display());
        writeln!(io::stdout(), "The board is at {address}\n{kept}\nPress Ctrl-C to stop it.")?;
        if !self.no_open {
            open_in_browser(&address, &games, visits);
        }
        server.run()
    }
}
