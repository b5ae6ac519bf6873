//! `outflank board`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use super::book::{BUILT_IN, open};
use super::flags::EngineFlags;
use crate::game::Rules;
use crate::record::Input;
use crate::tools::jobs::{Failure, Outcome, is_standard_stream, warn};
use crate::tools::web::{Launch, Server};

/// Analyse, review, explore, play and drill on a board in the browser
///
/// It serves one page to this computer alone, prints the page's address and opens it. Ctrl-C ends it.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank board
  outflank board game.ggf --in wthor
  outflank board --rules 10x10 --no-open --port 8064")]
pub(crate) struct Args {
    /// Games to start with: a file or folder, the moves or board themselves, or an opening's name
    #[arg(value_name = "FILE", allow_hyphen_values = true)]
    source: Option<OsString>,
    /// The files or folders of games to explore
    #[arg(long = "in", value_name = "PATH", num_args = 1..)]
    archives: Vec<PathBuf>,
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
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let rules = self.rules.as_deref().map(|words| Rules::parse(words, seed));
        let rules = rules.transpose().map_err(Failure::usage)?;
        let engines = self.engine.engines();
        engines.check_weights(&rules.unwrap_or_default())?;
        open(&self.book)?;
        for path in self.archives.iter().filter(|path| !is_standard_stream(path)) {
            path.metadata().map_err(|error| Failure::in_file(path, error))?;
        }
        let archives = (!self.archives.is_empty()).then(|| Input::open_all(&self.archives, rules));
        let launch = Launch {
            file: self.source.map(|source| Input::open(source, rules)).transpose()?,
            archives: archives.transpose()?,
            book: Some(self.book).filter(|path| path.as_os_str() != BUILT_IN),
            rules,
            seed,
            engines,
        };
        let server = Server::bind(self.port.unwrap_or(0), launch)?;
        let address = server.address();
        writeln!(io::stdout(), "The board is at {address}\nPress Ctrl-C to stop it.")?;
        if !self.no_open {
            // The opener may not return until the browser is closed.
            std::thread::spawn(move || {
                if open::that(address).is_err() {
                    warn("no browser could be started; open the address in one");
                }
            });
        }
        server.run()
    }
}
