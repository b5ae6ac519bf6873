//! Writing transcripts and OBF lines.

use crate::game::{Move, Position, Rules};
use crate::record::{Format, Game, WriteError, text};

/// These formats name no rules, so they hold only those that a board shows.
fn check_rules(game: &Game, format: Format) -> Result<(), WriteError> {
    let rules = game.rules();
    if (Rules { holes: 0, ..rules.without_start() }) == Rules::OTHELLO {
        Ok(())
    } else {
        Err(WriteError::cannot_hold(format, format!("the rules {rules}; GGF, SGF and PGN can")))
    }
}

pub(in crate::record) fn write_transcript(game: &Game, out: &mut String) -> Result<(), WriteError> {
    check_rules(game, Format::Transcript)?;
    // An empty line would be no game at all.
    if game.start() != Position::default() || !game.has_moves() {
        out.push_str(&format!("{};", game.start()));
    }
    text::push_transcript(out, game.moves());
    out.push('\n');
    Ok(())
}

pub(in crate::record) fn write_obf(game: &Game, out: &mut String) -> Result<(), WriteError> {
    check_rules(game, Format::Obf)?;
    let position = game.position();
    out.extend(position.rules().grid().map(|square| position.symbol_at(square)));
    out.extend([' ', position.side_to_move().symbol(), ';']);
    for answer in &game.answers {
        let played =
            if answer.played == Move::Pass { "pa".into() } else { answer.played.to_string() };
        out.push_str(&format!(" {}:{};", played.to_uppercase(), answer.score));
    }
    out.push('\n');
    Ok(())
}
