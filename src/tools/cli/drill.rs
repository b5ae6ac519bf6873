//! `outflank drill`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::value_parser;

use super::batch::LimitFlags;
use super::book::{BUILT_IN, in_file, open};
use super::filter::FilterFlags;
use super::flags::EngineFlags;
use super::input::{ReadingFlags, Watch};
use super::review::parse_side;
use crate::engine::{LocalEngine, Setting, Stop};
use crate::game::{Color, Rules};
use crate::study::drill::{Coach, MOST_EMPTIES, Syllabus, shuffled};
use crate::study::review::Effort;
use crate::tools::jobs::{Failure, Outcome};
use crate::tools::protocol::wire::input::Inbox;
use crate::tools::terminal::{Lesson, RepertoireDrill};

/// Practise endgames, your own mistakes, an opening or your repertoire
///
/// It sets problems, says whether each move is right or what it loses, and keeps a tally. Endgames
/// come from the files given, or else from fresh games, and are played out against perfect defence.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank drill --empties 8
  outflank drill wthor --empties 14 --shuffle
  outflank drill my-games.pgn --mistakes --player ann
  outflank drill --opening tiger --side white
  outflank drill mine.sgf --repertoire")]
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
    /// Practise the lines and variations in the files, and repeat those that are missed
    #[arg(long, requires = "first", conflicts_with_all = ["empties", "mistakes", "opening", "shuffle"])]
    repertoire: bool,
    /// Where to keep what was missed in a repertoire [default: the first file's name with .progress added]
    #[arg(long, value_name = "FILE", requires = "repertoire")]
    progress: Option<PathBuf>,
    /// Your colour in an opening, a repertoire or among the mistakes: black or white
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
    /// The book to play an opening against, and to judge mistakes by where it is surer than the search
    #[arg(long, value_name = "FILE", default_value = BUILT_IN)]
    book: PathBuf,
    /// Judge mistakes by the search alone
    #[arg(long, conflicts_with = "opening")]
    no_book: bool,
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
        } else if self.side.is_some()
            && !self.mistakes
            && !self.repertoire
            && self.opening.is_none()
        {
            return Err(Failure::usage("--side needs --mistakes, --opening or --repertoire"));
        } else if self.limits.given().is_some_and(|limits| limits.depth == Some(0)) {
            return Err(Failure::usage("a drill needs a --depth of 1 or more"));
        }
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let rules = self.rules.as_deref().map(|words| Rules::parse(words, seed));
        let rules = rules.transpose().map_err(Failure::usage)?;
        let (book, engines) = (open(&self.book)?, self.engine.engines());
        let of_book = [Setting::Book(book.clone()), Setting::OwnBook(!self.no_book)];
        engines.check_weights(&rules.unwrap_or_default())?;
        let mut engine = LocalEngine::with(engines.settings(1).into_iter().chain(of_book))
            .map_err(Failure::refused)?;

        let mut input = self.reading.open(&files, rules)?;
        let selection = self.filter.apply(&mut input, rules)?;
        if self.repertoire {
            let file = self.first.clone().filter(|first| Path::new(first).is_file());
            let beside =
                file.map(|file| PathBuf::from(OsString::from_iter([file, ".progress".into()])));
            let (repertoire, lines) =
                (super::repertoire::read(input, self.side)?, Inbox::of_process()?.into_texts());
            return RepertoireDrill::new(repertoire, self.progress.or(beside), lines)?
                .run(self.count, seed);
        }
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
