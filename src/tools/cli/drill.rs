//! `outflank drill`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::value_parser;

use super::batch::LimitFlags;
use super::book::{BUILT_IN, in_file, open};
use super::filter::FilterFlags;
use super::flags::EngineFlags;
use super::input::{ReadingFlags, Watch};
use super::review::parse_side;
use crate::engine::{LocalEngine, Stop};
use crate::game::{Color, Rules};
use crate::study::drill::{Coach, MOST_EMPTIES, Syllabus, shuffled};
use crate::study::review::Effort;
use crate::tools::jobs::{Failure, Outcome};
use crate::tools::protocol::wire::input::Inbox;
use crate::tools::terminal::Lesson;

/// Practise endgames, your own mistakes or an opening
///
/// It sets problems, says whether each move is right or what it loses, and keeps a tally. Endgames
/// come from the files given, or else from fresh games, and are played out against perfect defence.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank drill --empties 8
  outflank drill wthor --empties 14 --shuffle
  outflank drill my-games.pgn --mistakes --player ann
  outflank drill --opening tiger --side white")]
pub(crate) struct Args {
    /// A file or folder of games or positions, or the moves or board themselves
    #[arg(value_name = "FILE", allow_hyphen_values = true)]
    first: Option<OsString>,
    /// More files
    #[arg(value_name = "MORE")]
    more: Vec<OsString>,
    /// Set each endgame at N empty squares [default: 10; a position of its own, as it stands]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=MOST_EMPTIES.into()))]
    empties: Option<u32>,
    /// Set the mistakes that a review finds in the games: those of --player or --side, or else all
    #[arg(long, requires = "first", conflicts_with = "empties")]
    mistakes: bool,
    /// Play against the book from an opening's name, moves or a board [default: the start]
    #[arg(long, value_name = "POSITION", num_args = 0.., default_missing_value = "startpos")]
    #[arg(conflicts_with_all = ["first", "empties"])]
    opening: Option<Vec<OsString>>,
    /// Your colour in an opening or among the mistakes: black or white
    #[arg(long, value_parser = parse_side)]
    side: Option<Color>,
    /// How many problems to set
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// Draw the games at random, and not in the file's order
    #[arg(long, requires = "first")]
    shuffle: bool,
    /// Decides every random choice [default: another in each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The book to play an opening against
    #[arg(long, value_name = "FILE", default_value = BUILT_IN)]
    book: PathBuf,
    /// Among the mistakes, solve from N empty squares on [default: as in review]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=100))]
    exact: Option<u32>,
    /// Among the mistakes, leave out the first N moves [default: those that were drawn, as in XOT]
    #[arg(long, value_name = "N", requires = "mistakes")]
    ply: Option<usize>,
    /// The rule set, such as 6x6,anti,holes=b2 [default: othello]
    #[arg(long, value_name = "WORDS")]
    rules: Option<String>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    filter: FilterFlags,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Args {
    /// The main thread's stack may be too small for a search.
    pub(crate) fn run(self) -> Outcome {
        let thread = std::thread::Builder::new().stack_size(LocalEngine::STACK_BYTES);
        thread
            .spawn(|| self.drill())?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    fn drill(self) -> Outcome {
        let files = Vec::from_iter(self.first.iter().chain(&self.more));
        if files.iter().copied().chain(self.opening.iter().flatten()).any(|file| file == "-") {
            return Err(Failure::usage(
                "drill reads your moves from standard input, not the games",
            ));
        } else if files.is_empty() && self.filter != FilterFlags::default() {
            return Err(Failure::usage("the filters need a file of games to choose from"));
        } else if self.side.is_some() && !self.mistakes && self.opening.is_none() {
            return Err(Failure::usage("--side needs --mistakes or --opening"));
        } else if self.limits.given().is_some_and(|limits| limits.depth == Some(0)) {
            return Err(Failure::usage("a drill needs a --depth of 1 or more"));
        }
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let rules = self.rules.as_deref().map(|words| Rules::parse(words, seed));
        let rules = rules.transpose().map_err(Failure::usage)?;
        let (book, engines) = (open(&self.book)?, self.engine.engines());
        engines.check_weights(&rules.unwrap_or_default())?;
        let mut engine = LocalEngine::with(engines.settings(1)).map_err(Failure::refused)?;

        let mut input = self.reading.open(&files, rules)?;
        let selection = self.filter.apply(&mut input, rules)?;
        let mut watch = Watch::new();
        let games = input.filter_map(|read| read.map_err(|bad| watch.refuse(bad)).ok());
        let games: Box<dyn Iterator<Item = _>> =
            if self.shuffle { Box::new(shuffled(games, seed)) } else { Box::new(games) };
        let (side, empties) = (self.side, self.empties);
        let (mut syllabus, lack) = if let Some(opening) = &self.opening {
            drop(games);
            let line = self.reading.open(opening, rules)?.single()?;
            book.space.admit(line.rules()).map_err(in_file(&self.book))?;
            let side = side.unwrap_or(line.position().side_to_move());
            (Syllabus::Opening { line: line.into(), side }, "the book has no choice after that")
        } else if self.mistakes {
            let is_own = move |game: &_, color| {
                side.is_none_or(|side| side == color) && selection.plays(game, color)
            };
            (Syllabus::mistakes(games, is_own), "no mistake was found")
        } else if files.is_empty() {
            drop(games);
            let fresh = Syllabus::fresh_endgames(rules.unwrap_or_default(), empties);
            (fresh, "no fresh game had a real choice at that many empty squares")
        } else {
            (Syllabus::Endgames { games, empties }, "no game reaches an endgame with a real choice")
        };

        let effort =
            Effort { exact_from: self.exact, limits: self.limits.given(), from_ply: self.ply };
        let coach = Coach::new(&mut engine, Stop::new(), book, effort, seed);
        let mut lesson = Lesson { coach, lines: Inbox::of_process()?.into_texts() };
        if !lesson.run(&mut syllabus, self.count)? {
            return Err(Failure::refused(format!("there is no problem to set: {lack}")));
        }
        drop(syllabus);
        watch.outcome()
    }
}
