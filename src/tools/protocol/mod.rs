//! The engine loop: text to requests, and events to text.
//!
//! [`driver`] decides when each line runs, a front end for each protocol decides what it means,
//! and [`Session`] holds what all of them work with.

mod cassio;
mod cecp;
mod choice;
pub(crate) mod diagram;
mod driver;
mod edax;
mod front_end;
#[cfg(fuzzing)]
pub(crate) mod fuzzing;
pub(crate) mod ggs;
mod gtp;
mod logging;
mod nboard;
mod options;
mod session;
mod uci;
pub(crate) mod wire;

use std::io;
use std::path::Path;

use crate::game::{Color, Position, Rules, Score};
use crate::record::{Game, Reader};
use crate::tools::protocol::wire::{
    Answer, Refusal, join, parse_seconds, refuse, split_at_word, split_word, words,
};

pub(crate) use choice::Choice;
pub(crate) use driver::serve;
pub(crate) use edax::{Launch, solve_problems};
pub(crate) use logging::start_logging;
pub(crate) use session::{ColumnI, Defaults, Session};

const NAME: &str = "Outflank";
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Why a request is refused that would otherwise be answered for an earlier position.
const NO_POSITION: &str = "no position: the last one was refused";

/// A protocol that the engine speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Protocol {
    /// The native protocol, with its Fairy-Stockfish and UGI dialects
    #[value(alias = "ugi", alias = "native")]
    Uci,
    /// The Go Text Protocol, version 2
    Gtp,
    /// NBoard's protocol, version 2
    Nboard,
    /// CECP, the protocol of XBoard and WinBoard
    #[value(alias = "cecp", alias = "winboard")]
    Xboard,
    /// Cassio's engine protocol
    Cassio,
    /// Edax's console
    Edax,
}

/// Why the loop ended before its input did.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LoopError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the search thread has ended")]
    SearchLost(#[from] crossbeam_channel::RecvError),
    #[error("{0} cannot express the rules {1}: it takes {2}")]
    Rules(&'static str, Rules, &'static str),
}

/// The first game of a file in any format; `rules` are as for [`Reader::with_rules`].
fn first_game(path: &Path, rules: Option<Rules>) -> Answer<Game> {
    // A pipe or a device would block the loop.
    if !path.metadata()?.is_file() {
        return refuse("it is not a plain file");
    }
    let game = Reader::open(path)?.with_rules(rules).next();
    Ok(game.ok_or_else(|| Refusal("it holds no game".into()))??)
}

/// The result of a finished game in words, such as `Black wins 40-24`.
fn outcome(position: &Position) -> String {
    let winner = [Color::Black, Color::White]
        .into_iter()
        .find(|&color| position.final_score_for(color) > Score::ZERO);
    let first = winner.unwrap_or(Color::Black);
    let discs = format!("{}-{}", position.count(first), position.count(first.opponent()));
    winner.map_or(format!("Draw {discs}"), |winner| format!("{winner} wins {discs}"))
}

/// Whether one number tells the size of the board, and a square alone tells a move.
fn is_plain_square(rules: Rules) -> bool {
    rules.width() == rules.height() && !rules.one_way
}
