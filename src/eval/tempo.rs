//! The bonus for the side to move that makes searches of odd and of even depth agree.
//!
//! The side that makes a search's last move picks the best of several noisy evaluations, and so
//! looks better off than it is. The bonus gives that back to its opponent, who is to move at the leaf.
//! Searches also misjudge the side that will have the last move of the game, so the bonus has a part
//! that alternates with the parity of the empty squares.

use crate::game::Centidiscs;

/// For each number of empty squares on the largest board.
pub(crate) const TEMPO_PHASES: usize = 101;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tempo(pub(crate) [i16; TEMPO_PHASES]);

impl Tempo {
    pub(crate) const NONE: Tempo = Tempo([0; TEMPO_PHASES]);

    #[inline(always)]
    pub(crate) fn at(&self, empties: u32) -> Centidiscs {
        Centidiscs(self.0[(empties as usize).min(TEMPO_PHASES - 1)].into())
    }

    /// The part that makes up for the opponent's pick: the bonus without what alternates.
    #[inline(always)]
    pub(crate) fn for_pick(&self, empties: u32) -> Centidiscs {
        (self.at(empties.saturating_sub(1)) + self.at(empties) * 2 + self.at(empties + 1)) / 4
    }
}
