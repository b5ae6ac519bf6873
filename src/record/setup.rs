//! Settling a record's rules and start position from what the file and the user say.

use super::{RecordError, RecordErrorKind, text};
use crate::game::{Outline, Position, Rules};

/// What a record says about its rules.
#[derive(Default)]
pub(super) struct StatedRules<'a> {
    /// The whole rule set, in our own words.
    pub(super) words: Option<&'a str>,
    /// The board alone, as a rule word such as `6x6`.
    pub(super) shape: Option<String>,
    pub(super) anti: Option<bool>,
}

impl StatedRules<'_> {
    /// The rules to play by: those `given` by the user fill in what the record leaves open, and
    /// must not contradict it.
    pub(super) fn settle(&self, given: Option<Rules>) -> Result<Rules, RecordError> {
        let words = self.words.map(text::to_ascii);
        let words = words.as_deref().map(str::trim).filter(|words| !words.is_empty());
        let mut stated: Rules = match words.or(self.shape.as_deref()) {
            Some(words) if !words.eq_ignore_ascii_case("standard") => words.parse()?,
            _ => Rules::OTHELLO,
        };
        stated.anti |= self.anti == Some(true);
        let Some(given) = given else { return Ok(stated) };
        let same_size = (stated.width(), stated.height()) == (given.width(), given.height());
        let same_outline = [Outline::Rectangle, given.outline].contains(&stated.outline);
        let agrees = match words {
            Some(_) => stated == given,
            None => {
                (self.shape.is_none() || same_size && same_outline)
                    && self.anti.is_none_or(|anti| anti == given.anti)
            }
        };
        if !agrees {
            let cause = format!("the game is recorded under the rules {stated}, not {given}");
            return Err(RecordErrorKind::Rules.because(cause));
        }
        Ok(given)
    }
}

/// The rules of a record that has nothing but `words` for them.
pub(super) fn rules(words: Option<&str>, given: Option<Rules>) -> Result<Rules, RecordError> {
    StatedRules { words, ..StatedRules::default() }.settle(given)
}

/// Reads a board. One that shows the start is the start, with the discs that each side then holds.
pub(crate) fn board(text: &str, rules: Rules) -> Result<Position, RecordError> {
    let position = Position::parse(text, rules)?;
    let start = Position::start(position.rules());
    let is_start = rules.discs.is_some() && start.to_string() == position.to_string();
    Ok(if is_start { start } else { position })
}

/// Whether a board string tells all about `position`: it shows no discs in hand, nor a pass.
pub(crate) fn is_told_by_board(position: &Position) -> bool {
    position.rules().has_plain_moves()
        || board(&position.to_string(), position.rules()).is_ok_and(|read| read == *position)
}
