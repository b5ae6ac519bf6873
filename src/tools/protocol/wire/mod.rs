//! How each protocol spells moves and scores, for the engine's side and the match runner's alike.

pub(crate) mod cecp;
pub(crate) mod edax;
pub(crate) mod gtp;
pub(crate) mod input;
pub(crate) mod nboard;
pub(crate) mod uci;

use std::time::Duration;

use crate::game::{Score, quoted};

/// Why a command was refused, in words for the user.
#[derive(Debug)]
pub(crate) struct Refusal(pub(crate) String);

pub(crate) type Answer<T = ()> = Result<T, Refusal>;

pub(crate) fn refuse<T>(cause: impl Into<String>) -> Answer<T> {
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

/// Reads a time in seconds. GUIs send a negative one once a flag has fallen; it counts as zero.
pub(crate) fn parse_seconds(text: &str) -> Answer<Duration> {
    const MOST: f64 = 1e9;
    match text.parse::<f64>() {
        Ok(seconds) if seconds.is_finite() => Ok(Duration::from_secs_f64(seconds.clamp(0.0, MOST))),
        _ => refuse(format!("{} is not a time", quoted(text))),
    }
}

/// Reads alpha and beta, in whole discs.
pub(crate) fn parse_window(text: &str) -> Answer<(Score, Score)> {
    let discs = |word: &str| word.parse::<i8>().ok().map(|discs| Score::from_discs(discs.into()));
    match text.split_once(',').and_then(|(alpha, beta)| discs(alpha).zip(discs(beta))) {
        Some((alpha, beta)) if alpha < beta => Ok((alpha, beta)),
        _ => refuse(format!(
            "{} is not a window: expected two scores in whole discs, the lower first, as in -2,2",
            quoted(text)
        )),
    }
}

/// Exactly `N` words.
pub(crate) fn words<const N: usize>(text: &str) -> Answer<[&str; N]> {
    let words: Vec<&str> = text.split_whitespace().take(N + 1).collect();
    words.try_into().or_else(|_| refuse(format!("expected {N} arguments in {}", quoted(text))))
}

/// The first word of `text`, and the rest without the spaces around it.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The text before and after the first whole word `keyword`, without the spaces around them.
pub(crate) fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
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

pub(crate) fn join(words: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(separator)
}

/// A score beyond the largest board, such as a mate score, says nothing about discs.
fn parse_centidiscs(word: &str) -> Option<Score> {
    const LARGEST: i32 = Score::from_discs(100).centidiscs();
    word.parse()
        .ok()
        .filter(|score| (-LARGEST..=LARGEST).contains(score))
        .map(Score::from_centidiscs)
}
