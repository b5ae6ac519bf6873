//! Which positions of a game are searched, or converted.

use super::flags::{option, switch};
use crate::record::Game;

#[derive(Clone, Copy, Default)]
pub(crate) struct PositionChoice {
    /// The first with at most this many empty squares; `None` for the last.
    pub(crate) empties: Option<u32>,
    /// The one after this many moves, passes counted, in place of that.
    pub(crate) ply: Option<usize>,
    /// All of them, from that one or else from the start.
    pub(crate) every: bool,
    /// Only those that have not come before, in any mirror image.
    pub(crate) unique: bool,
}

impl PositionChoice {
    /// An error for a game that does not get so far.
    pub(crate) fn first_ply(self, game: &Game) -> Result<usize, String> {
        let (plies, last) = (game.moves().count(), game.position());
        let ends = if last.is_over() { "is over" } else { "stops" };
        match (self.ply, self.empties) {
            (Some(ply), _) if ply > plies => {
                Err(format!("it {ends} at ply {plies}, short of {ply}"))
            }
            (Some(ply), _) => Ok(ply),
            (None, Some(most)) => {
                game.positions().position(|it| it.empties() <= most).ok_or_else(|| {
                    format!("it {ends} at {} empty squares, short of {most}", last.empties())
                })
            }
            (None, None) => Ok(if self.every { 0 } else { plies }),
        }
    }

    /// The `ply` of each item that a game makes; at least one.
    pub(super) fn plies(self, game: &Game) -> Vec<Option<usize>> {
        match self.every.then(|| self.first_ply(game).ok()).flatten() {
            Some(first) => (first..=game.moves().count()).map(Some).collect(),
            None => vec![None],
        }
    }

    pub(super) fn option(self) -> String {
        let (every, unique) = (switch("every-position", self.every), switch("unique", self.unique));
        [option("empties", self.empties), option("ply", self.ply), every, unique].concat()
    }
}
