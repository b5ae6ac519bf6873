//! A review as a game that other programs open.

use super::record::{Reviewed, Turn};
use crate::record::{Format, Game, Writer};

impl Reviewed {
    /// No one format has notes on moves that all its readers accept, so the game's comment lists them.
    pub(crate) fn annotated_game(&self) -> Result<Game, String> {
        let mut game = *self.game.clone().ok_or("the record does not hold the whole game")?;
        let faults = self.moves.iter().filter(|turn| turn.mark.is_some()).map(Turn::fault_sentence);
        let verdict =
            ["Reviewed by Outflank.".into(), self.depth_sentence(), self.turning_sentence()];
        let sentences = game.comment.take().into_iter().chain(verdict).chain(faults);
        game.comment = Some(Vec::from_iter(sentences).join(" "));
        Ok(game)
    }

    pub(in crate::tools::output) fn annotated(&self, format: Format) -> Result<String, String> {
        let mut writer = Writer::new(Vec::new(), format);
        writer.write(&self.annotated_game()?).map_err(|error| error.to_string())?;
        let bytes = writer.finish().map_err(|error| error.to_string())?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
