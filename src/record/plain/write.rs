//! Writing transcripts and OBF lines.

use crate::game::Position;
use crate::record::{Game, text};

pub(in crate::record) fn write_transcript(game: &Game, out: &mut String) {
    // An empty line would be no game at all.
    if game.start() != Position::default() || !game.has_moves() {
        out.push_str(&format!("{};", game.start()));
    }
    game.moves().for_each(|played| text::push_move(out, played, ""));
    out.push('\n');
}

pub(in crate::record) fn write_obf(game: &Game, out: &mut String) {
    let position = game.position();
    out.extend(position.rules().grid().map(|square| position.symbol_at(square)));
    out.extend([' ', position.side_to_move().symbol(), ';']);
    for answer in &game.answers {
        let mut played = String::new();
        text::push_move(&mut played, answer.played, "pa");
        out.push_str(&format!(" {}:{};", played.to_uppercase(), answer.score));
    }
    out.push('\n');
}
