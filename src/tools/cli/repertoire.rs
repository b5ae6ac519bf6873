//! `outflank repertoire`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::batch::LimitFlags;
use super::book::{BUILT_IN, named};
use super::filter::FilterFlags;
use super::flags::{EngineFlags, RulesFlag};
use super::input::{Input, InputArgs, Watch};
use super::review::parse_side;
use crate::book::Umigame;
use crate::engine::Setting;
use crate::game::{Color, Move};
use crate::record::Game;
use crate::study::repertoire::{Repertoire, Replies, Weakness};
use crate::study::review::Effort;
use crate::tools::jobs::{Failure, Outcome, is_standard_stream, progress_bar};
use crate::tools::output::repertoire::Audit;

/// Show where your own opening lines lose discs, and which replies they do not cover
///
/// A repertoire is any file of games, such as an SGF or PGN tree with variations.
/// `outflank drill FILE --repertoire` practises it.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank repertoire mine.sgf --side black
  outflank repertoire mine.pgn --in wthor --year 2020..")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Your colour [default: the one that never has two moves at a position]
    #[arg(long, value_parser = parse_side)]
    side: Option<Color>,
    /// Files or folders of games, whose replies to count
    #[arg(long = "in", value_name = "PATH", num_args = 1..)]
    archives: Vec<PathBuf>,
    /// The opening book to compare with
    #[arg(long, value_name = "FILE", default_value = BUILT_IN)]
    book: PathBuf,
    /// Print one JSON object, which lists every reply
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    filter: FilterFlags,
}

/// A bad game is refused outright, since its lines would seem to be gaps.
pub(super) fn read(input: Input, side: Option<Color>) -> Outcome<Repertoire> {
    let games = input.map(|read| read.map(|entry| entry.game)).collect::<Result<Vec<Game>, _>>()?;
    let unclear =
        "the lines do not tell whose repertoire this is; give --side black or --side white";
    let repertoire = Repertoire::new(&games, side).ok_or(Failure::usage(unclear))?;
    match repertoire.line_count() {
        0 => Err(Failure::refused(format!("the repertoire has no choice for {}", repertoire.side))),
        _ => Ok(repertoire),
    }
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        if self.archives.is_empty() && self.filter != FilterFlags::default() {
            return Err(Failure::usage("the filters need games to choose from; see --in"));
        } else if self.limits.given().is_some_and(|limits| limits.depth == Some(0)) {
            return Err(Failure::usage("a repertoire needs a --depth of 1 or more"));
        }
        for path in self.archives.iter().filter(|path| !is_standard_stream(path)) {
            path.metadata().map_err(|error| Failure::in_file(path, error))?;
        }
        let (rules, book) = (self.rules.given()?, named(&self.book)?);
        let repertoire = read(self.input.open(rules)?, self.side)?;
        let (start, side) = (repertoire.start().unwrap_or_default(), repertoire.side);
        let lines_to_know = book.consult(start.rules(), |book| {
            book.look_up(&start)?.map(|_| Umigame::new(book).lines(&start, side)).transpose()
        });
        let lines_to_know = lines_to_know.map_err(Failure::refused)?;

        let (mut replies, mut watch) = (Replies::new(&repertoire), Watch::new());
        let mut archives = Input::open_all(&self.archives, rules)?;
        self.filter.apply(&mut archives, rules)?;
        for read in watch.count(archives) {
            read.map_or_else(|bad| watch.refuse(bad), |entry| replies.add(&entry.game));
        }
        let gaps =
            book.consult(start.rules(), |book| replies.gaps(book)).map_err(Failure::refused)?;

        let (engines, limits, book) = (self.engine.engines(), self.limits.given(), book.book);
        engines.check_weights(&start.rules())?;
        let pool = engines.pool(engines.threads, move |engine, (line, played): (Game, Move)| {
            engine.configure(Setting::Book(book.clone())).ok()?;
            Weakness::of(engine, line, played, Effort { limits, ..Effort::default() })
        })?;
        let choices = repertoire.choices();
        let progress = progress_bar(Some(choices.len() as u64), "moves");
        let judged = progress
            .wrap_iter(pool.in_order(choices.into_iter(), 4))
            .collect::<io::Result<Vec<_>>>()?;
        let mut weaknesses = Vec::from_iter(judged.into_iter().flatten());
        weaknesses.sort_by_key(|it| -it.verdict.loss());

        let audit = Audit { side, lines: repertoire.line_count(), lines_to_know, weaknesses, gaps };
        io::stdout().write_all(if self.json { audit.json() } else { audit.text() }.as_bytes())?;
        watch.outcome()
    }
}
