//! Numbered moves with variations, comments or marks, which are PGN though no tag says so.

use super::read::replay;
use super::syntax::{Pgn, Token};
use crate::game::{Move, Position};
use crate::record::lines::{Line, Lines};
use crate::record::{Ending, Game, GameResult, RecordError};

pub(in crate::record) enum Untagged {
    Begun(Result<Box<Game>, RecordError>),
    Continued(Result<(), RecordError>),
}

/// Reads `line` if it is such text, with the lines that its brackets span. It may go on with `last`.
pub(in crate::record) fn read_untagged(
    line: &Line,
    lines: &mut Lines,
    last: Option<&mut Game>,
) -> Option<Untagged> {
    let (text, rules) = (line.text.trim_start(), lines.rules());
    if text.starts_with(['%', '#', '/'])
        || !text.contains(['(', '{', '!', '?', '$'])
        || !text.split(' ').any(|it| after_number(it).is_some())
    {
        return None;
    }
    // Other brackets may hold White's moves, times or a name, and a semicolon may part moves.
    let has_variation = text.split('(').skip(1).any(|inside| {
        after_number(inside)
            .is_some_and(|rest| Move::split_off(rest.trim_start_matches(['.', ' '])).is_some())
    });
    let mut pgn = Pgn::default();
    pgn.scan(text);
    let is_odd = pgn.tokens.windows(2).any(|pair| matches!(pair, [Token::Open, Token::Close]))
        || !pgn.tokens.iter().any(|token| matches!(token, Token::Move(_)))
        || text.contains(';') && !text.contains('{');
    let trial = |game: &Game| {
        let mut bare = Game::new(game.start());
        game.moves().try_for_each(|played| bare.play(played)).ok();
        replay(bare, pgn.tokens.clone())
            .is_ok_and(|it| has_variation || it.unread.is_empty() && !is_odd)
    };
    let moves = text.strip_prefix('{').and_then(|it| it.split_once('}')).map_or(text, |it| it.1);
    let begins = moves.trim_start().strip_prefix("1.").is_some_and(|rest| !rest.starts_with('.'));
    let mut fresh = Game::new(Position::start(rules));
    let last = last.filter(|last| !(begins && last.has_moves()) && trial(last));
    if last.is_none() && !has_variation && !trial(&fresh) {
        return None;
    }
    let is_fresh = last.is_none();
    let game = last.unwrap_or(&mut fresh);
    let read = Pgn::gather(Line { text: text.into(), ..*line }, lines).and_then(|pgn| {
        let result = pgn.terminator.and_then(|it| GameResult::parse(&it, rules, Ending::Normal));
        *game = replay(std::mem::take(game), pgn.tokens)?;
        game.recorded_result = result.or(game.recorded_result);
        Ok(())
    });
    Some(if is_fresh {
        Untagged::Begun(read.map(|()| fresh.into()))
    } else {
        Untagged::Continued(read)
    })
}

/// What follows a move's number, if the text begins with one.
fn after_number(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(['(', ' ']);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix('.').filter(|_| rest.len() < text.len())
}
