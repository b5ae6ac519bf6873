//! The engine loop: text to requests, and events to text.
//!
//! [`driver`] decides when each line runs, a front end for each protocol decides what it means,
//! and [`Session`] holds what all of them work with.

mod cassio;
mod cecp;
mod diagram;
mod driver;
mod fen;
#[cfg(fuzzing)]
pub(crate) mod fuzzing;
mod gtp;
mod input;
mod nboard;
mod options;
mod session;
mod uci;

use std::io;
use std::time::Duration;

use crate::game::{Color, Position, Rules, Score, quoted};

use driver::FrontEnd;
pub(crate) use driver::serve;
pub(crate) use gtp::ColumnI;
pub(crate) use input::{Inbox, watch_output};
pub(crate) use session::{Defaults, Session};

const NAME: &str = "Outflank";
const VERSION: &str = env!("CARGO_PKG_VERSION");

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

/// Why a command was refused, in words for the user.
#[derive(Debug)]
pub(crate) struct Refusal(String);

type Answer<T = ()> = Result<T, Refusal>;

fn refuse<T>(cause: impl Into<String>) -> Answer<T> {
    Err(Refusal(cause.into()))
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        Refusal(error.to_string())
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl Protocol {
    /// The protocol that a session starting with `line` speaks.
    fn detect(line: &str) -> Option<Protocol> {
        match split_word(line).0 {
            command if uci::knows(command) => Some(Protocol::Uci),
            "nboard" | "set" | "ping" => Some(Protocol::Nboard),
            "xboard" | "protover" | "new" => Some(Protocol::Xboard),
            cassio::PREFIX => Some(Protocol::Cassio),
            _ => gtp::knows(line).then_some(Protocol::Gtp),
        }
    }

    /// Refuses rules that the protocol has no words for.
    fn front_end(self, session: &Session) -> Result<Box<dyn FrontEnd>, LoopError> {
        let rules = session.options.rules;
        let refuse = |name, takes| Err(LoopError::Rules(name, rules, takes));
        let square_boards = "square boards, without the one-way rule";
        Ok(match self {
            Protocol::Uci => Box::new(uci::Uci::new(session)),
            Protocol::Gtp if !is_plain_square(rules) => return refuse("GTP", square_boards),
            Protocol::Gtp => Box::new(gtp::Gtp::new(session)),
            Protocol::Nboard if !is_plain_square(rules) => return refuse("NBoard", square_boards),
            Protocol::Nboard => Box::new(nboard::Nboard::new(session)),
            Protocol::Xboard if rules.without_start() != Rules::OTHELLO => {
                return refuse("CECP", "othello, parallel and handicap");
            }
            Protocol::Xboard => Box::new(cecp::Cecp::new(session)),
            Protocol::Cassio if rules != Rules::OTHELLO => return refuse("Cassio", "othello"),
            Protocol::Cassio => Box::new(cassio::Cassio::default()),
        })
    }
}

/// Reads a time in seconds. GUIs send a negative one once a flag has fallen; it counts as zero.
fn parse_seconds(text: &str) -> Answer<Duration> {
    const MOST: f64 = 1e9;
    match text.parse::<f64>() {
        Ok(seconds) if seconds.is_finite() => Ok(Duration::from_secs_f64(seconds.clamp(0.0, MOST))),
        _ => refuse(format!("{} is not a time", quoted(text))),
    }
}

/// Exactly `N` words.
fn words<const N: usize>(text: &str) -> Answer<[&str; N]> {
    let words: Vec<&str> = text.split_whitespace().take(N + 1).collect();
    words.try_into().or_else(|_| refuse(format!("expected {N} arguments in {}", quoted(text))))
}

/// The first word of `text`, and the rest without the spaces around it.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The text before and after the first whole word `keyword`, without the spaces around them.
fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if word == keyword {
            return (
                text.trim_end()[..text.trim_end().len() - rest.trim_end().len()].trim(),
                after,
            );
        }
        rest = after;
    }
    (text.trim(), "")
}

fn join(words: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(separator)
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
