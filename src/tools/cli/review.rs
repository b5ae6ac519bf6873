//! `outflank review`.

use std::path::PathBuf;

use clap::value_parser;

use super::batch::{BatchArgs, Forms, LimitFlags, ReviewForms};
use super::book::{BUILT_IN, named};
use crate::game::Color;
use crate::study::review::Effort;
use crate::tools::batch::Review;
use crate::tools::jobs::{Failure, Outcome};

/// Find what each move of a game cost, and where the game turned
///
/// The endgame is solved. Before it, each move and the best of the others are searched within the
/// limits given, by default 18 plies deep in Othello.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank review f5d6c3d3c4f4f6f3e6e7
  outflank review game.ggf --html game.html
  outflank review game.ggf --output annotated.ggf
  outflank review tournament.pgn --by-player
  outflank review WTH_2024.wtb --csv --output losses.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    forms: ReviewForms,
    /// Solve from N empty squares on [default: 22; 20 under other rules, but 12 under one-way or free-pass]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=100))]
    exact: Option<u32>,
    /// Leave the first N moves unjudged, passes counted [default: those that were drawn, as in XOT]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// List only the moves of black or of white
    #[arg(long, value_parser = parse_side)]
    side: Option<Color>,
    /// The book whose values are taken where they are surer than the search
    #[arg(long, value_name = "FILE", default_value = BUILT_IN)]
    book: PathBuf,
    /// Judge by the search alone
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        if self.limits.given().is_some_and(|limits| limits.depth == Some(0)) {
            return Err(Failure::usage("a review needs a --depth of 1 or more"));
        }
        let effort =
            Effort { exact_from: self.exact, limits: self.limits.given(), from_ply: self.ply };
        let book = named(&self.book)?;
        let forms = Forms { review: self.forms, book: book.path.clone(), ..Forms::default() };
        self.batch.run(Review { effort, side: self.side, book, uses_book: !self.no_book }, forms)
    }
}

pub(super) fn parse_side(word: &str) -> Result<Color, &'static str> {
    let is_named = |side: &Color| side.to_string().eq_ignore_ascii_case(word);
    [Color::Black, Color::White].into_iter().find(is_named).ok_or("expected black or white")
}
