//! The engine loop: text to requests, and events to text.
//!
//! [`driver`] decides when each line runs, a front end for each protocol decides what it means,
//! and [`Session`] holds what all of them work with.

mod diagram;
mod driver;
mod fen;
mod input;
mod options;
mod session;
mod uci;

use std::io;

use driver::FrontEnd;
pub(crate) use driver::serve;
pub(crate) use input::Inbox;
pub(crate) use session::{Defaults, Session};

const NAME: &str = "Outflank";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A protocol that the engine speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Protocol {
    /// The native protocol, with its Fairy-Stockfish and UGI dialects
    #[value(alias = "ugi", alias = "native")]
    Uci,
}

/// Why the loop ended before its input did.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LoopError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the search thread has ended")]
    SearchLost(#[from] crossbeam_channel::RecvError),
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
        uci::knows(split_word(line).0).then_some(Protocol::Uci)
    }

    fn front_end(self, session: &Session) -> Result<Box<dyn FrontEnd>, LoopError> {
        Ok(match self {
            Protocol::Uci => Box::new(uci::Uci::new(session)),
        })
    }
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
