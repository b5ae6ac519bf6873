//! A game in words: who played it, and how it ended.

use crate::game::Color;
use crate::record::{Ending, Game, GameResult, plain_text};

/// Such as `1 game` and `2 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `Ann - Bo, Paris Open, 2024`, with Black first; `None` if nothing of that is known.
pub(crate) fn game_title(game: &Game) -> Option<String> {
    let players = match [Color::Black, Color::White].map(|side| game.player_name(side)) {
        [None, None] => None,
        names => Some(names.map(|name| name.unwrap_or("?")).join(" - ")),
    };
    let parts = [players, game.event.clone(), game.date()];
    let title = Vec::from_iter(parts.into_iter().flatten()).join(", ");
    (!title.is_empty()).then(|| plain_text(&title).into())
}

/// Such as `White wins by 4: Black 30, White 34`.
pub(crate) fn result_text(game: &Game) -> String {
    let [black, white] = [Color::Black, Color::White].map(|side| game.position().count(side));
    let verdict = match game.result() {
        None => "Unfinished".into(),
        Some(GameResult { winner: None, .. }) => "A draw".into(),
        Some(GameResult { winner: Some(winner), score, ending }) => match (ending, score) {
            (Ending::Resignation, _) => format!("{winner} wins by resignation"),
            (Ending::Timeout, _) => format!("{winner} wins on time"),
            (Ending::Forfeit, _) => format!("{winner} wins by forfeit"),
            (_, Some(score)) => format!("{winner} wins by {}", score.discs().abs()),
            (_, None) => format!("{winner} wins"),
        },
    };
    format!("{verdict}: Black {black}, White {white}")
}
