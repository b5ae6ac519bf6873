//! `outflank explore`.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::value_parser;

use super::book::{BUILT_IN, in_file, open};
use super::filter::FilterFlags;
use super::flags::RulesFlag;
use super::input::{ReadingFlags, Watch};
use crate::game::{Color, Position};
use crate::record::Game;
use crate::study::archive::{Explorer, RepertoireBuilder};
use crate::tools::jobs::{Failure, Outcome, is_standard_stream};
use crate::tools::output;

/// Show what was played from a position, or a player's openings
///
/// The position is found by any order of moves and in any mirror image. With --player and no
/// position, it shows that player's repertoire with each colour.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank explore f5d6c3d3c4f4f6 --in wthor
  outflank explore tiger --in wthor --year 2020.. --games
  outflank explore --player 'hideshi tamenori' --in wthor")]
pub(crate) struct Args {
    /// Moves, a board, an opening's name, or a file with one game [default: the start]
    #[arg(value_name = "POSITION", allow_hyphen_values = true)]
    first: Option<OsString>,
    /// The rest of it, if it has several words
    #[arg(value_name = "MORE")]
    more: Vec<OsString>,
    /// The files or folders of games, or - for standard input
    #[arg(long = "in", value_name = "PATH", required = true, num_args = 1..)]
    archives: Vec<PathBuf>,
    /// List the games too, latest first
    #[arg(long)]
    games: bool,
    /// The most games to list
    #[arg(long, value_name = "N", default_value_t = 50, requires = "games")]
    limit: usize,
    /// In a repertoire, follow each game for this many moves
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u8).range(1..=100))]
    moves: u8,
    /// In a repertoire, show the lines of at least N games [default: a twentieth of the games]
    #[arg(long, value_name = "N")]
    min_games: Option<u64>,
    /// The opening book to compare with
    #[arg(long, value_name = "FILE", default_value = BUILT_IN)]
    book: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    filter: FilterFlags,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let (rules, start) = (self.rules.given()?, Position::start(self.rules.rules()?));
        let words = Vec::from_iter(self.first.iter().chain(&self.more));
        let words = if words.is_empty() { self.filter.position.iter().collect() } else { words };
        let line = match words[..] {
            [] => Game::new(start),
            _ => self.reading.open(&words, rules)?.single()?,
        };
        let book = open(&self.book)?;
        if self.book != Path::new(BUILT_IN) {
            book.space.admit(line.rules()).map_err(in_file(&self.book))?;
        }
        // A position that follows --in must not be taken for a game of the archive.
        for path in self.archives.iter().filter(|path| !is_standard_stream(path)) {
            path.metadata().map_err(|error| Failure::in_file(path, error))?;
        }
        let mut input = self.reading.open(&self.archives, rules)?;
        let selection = self.filter.apply(&mut input, rules)?;
        let mut watch = Watch::new();
        let games = watch.count(input).filter_map(|it| it.map_err(|bad| watch.refuse(bad)).ok());

        let wants_repertoire =
            self.first.is_none() && !self.filter.player.is_empty() && !self.games;
        let text = if let Some(player) = selection.player().filter(|_| wants_repertoire) {
            let colors = [Color::Black, Color::White];
            let mut sides = colors.map(|it| RepertoireBuilder::new(it, start, self.moves.into()));
            for entry in games {
                let own = colors.into_iter().filter(|&color| selection.plays(&entry.game, color));
                own.for_each(|color| sides[color.index()].add(&entry.game));
            }
            let sides = sides.iter().map(|side| side.finish(self.min_games, &book));
            let sides = sides.collect::<Result<Vec<_>, _>>().map_err(in_file(&self.book))?;
            output::archive::repertoire(player, &sides, self.json)
        } else {
            let mut explorer = Explorer::new(&line, if self.games { self.limit } else { 0 });
            games.for_each(|entry| explorer.add(entry));
            let found = explorer.finish(&book).map_err(in_file(&self.book))?;
            let has_board = !self.json && io::stdout().is_terminal();
            let board = if has_board { output::diagram(&found.position) } else { String::new() };
            board + &output::archive::exploration(&found, selection.player(), self.games, self.json)
        };
        let outcome = watch.outcome();
        io::stdout().write_all(text.as_bytes())?;
        outcome
    }
}
