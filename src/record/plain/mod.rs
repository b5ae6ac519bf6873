//! Text without markup: transcripts, boards and OBF lines.

mod write;

use std::collections::VecDeque;

pub(super) use write::{write_obf, write_transcript};

use super::error::Fault;
use super::lines::Line;
use super::reader::Located;
use super::{Answer, Game, setup, text};
use crate::game::{Move, Position, Rules};

#[derive(Default)]
pub(super) struct PlainText {}

impl PlainText {
    pub(super) fn take(&mut self, line: &Line, rules: Option<Rules>, out: &mut VecDeque<Located>) {
        if !line.text.trim().is_empty() && !line.text.starts_with('%') {
            let game = read(line.text.trim(), rules.unwrap_or_default());
            out.push_back(
                game.map(|game| (game, line.location())).map_err(|fault| fault.at(line.location())),
            );
        }
    }
}

fn read(line: &str, rules: Rules) -> Result<Game, Fault> {
    let (start, rest) = if Move::split_off(line).is_some_and(|(first, _)| first != Move::Pass) {
        (Position::start(rules), line)
    } else {
        let (board, rest) = line.split_once(';').unwrap_or((line, ""));
        (setup::board(board, rules)?, rest)
    };
    let mut game = Game::new(start);
    for part in rest.split(';') {
        match part.split_once(':').map(|(played, score)| (played, text::number(score))) {
            Some((played, Some(discs))) => {
                let played = played.trim().parse()?;
                game.answers.extend(text::score_of(discs).map(|score| Answer { played, score }));
            }
            _ => Move::parse_list(part)?
                .into_iter()
                .try_for_each(|played| game.push_recorded(None, played.into()))?,
        }
    }
    Ok(game)
}
