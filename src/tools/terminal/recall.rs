//! How to come back to a game that is being left, which an unsaved one needs most.

use super::saved::{SaveFile, shown};
use super::session::Session;
use crate::game::{Position, Rules};
use crate::record::Game;

/// The game as a command line gives it: its file, or else its moves if it has any.
pub(super) fn arguments(session: &Session, file: &SaveFile) -> Option<String> {
    if let Some(path) = file.current() {
        return Some(shell_words::join([shown(path)]));
    }
    moves(session.game.whole())
}

/// `None` for a game without any.
pub(super) fn moves(game: &Game) -> Option<String> {
    let (rules, start) = (game.rules(), game.start());
    let moves: String = game.moves().map(|played| played.to_string()).collect();
    let board = if start == Position::start(rules) { String::new() } else { format!("{start};") };
    let mut words = vec![format!("{board}{moves}")];
    if rules != Rules::OTHELLO {
        words.extend(["--rules".into(), rules.to_string()]);
    }
    (!moves.is_empty()).then(|| shell_words::join(words))
}

pub(super) fn farewell(session: &Session, file: &SaveFile) -> String {
    let Some(game) = arguments(session, file) else { return String::new() };
    match (session.game.whole().result(), file.current()) {
        (Some(_), _) => format!("To review the game: outflank review {game}\n"),
        (_, Some(_)) => format!("To go on: outflank play --save {game}\n"),
        (_, None) => {
            let side = format!("{:?}", session.seat).to_lowercase();
            format!("To go on: outflank play {game} --side {side} --level {}\n", session.level)
        }
    }
}
