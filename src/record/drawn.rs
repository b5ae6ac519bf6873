//! Openings that were drawn for the players, as in XOT.
//!
//! Only the record can say so. Every XOT line also occurs in ordinary games, so the moves prove nothing.

use super::Game;
use crate::game::Position;

/// The length of an XOT opening.
pub(super) const XOT_MOVES: u8 = 8;

impl Game {
    /// Whether the record's tags or the name of its event say that its opening was drawn.
    pub fn has_drawn_opening(&self) -> bool {
        self.stated_drawn_moves() > 0
    }

    /// How many of the first [`Game::moves`] were drawn, and so are nobody's choice.
    ///
    /// ```
    /// let game: outflank::Game = "[Variant \"xot\"]\n\nf5 d6 c3 f3 c5 e6 d3 g5 d7 c7".parse()?;
    /// assert_eq!(game.drawn_plies(), 8);
    /// # Ok::<(), outflank::RecordError>(())
    /// ```
    pub fn drawn_plies(&self) -> usize {
        // A record may begin with the board that the drawn moves led to.
        let set_up = Position::start(self.rules()).empties().saturating_sub(self.start().empties());
        (u32::from(self.stated_drawn_moves()).saturating_sub(set_up) as usize)
            .min(self.moves().count())
    }

    fn stated_drawn_moves(&self) -> u8 {
        if self.drawn == 0 && self.event().is_some_and(names_xot) { XOT_MOVES } else { self.drawn }
    }
}

/// `Oslo (XOT)` does, and neither `Exotic Open` nor `Non-XOT Cup`.
fn names_xot(event: &str) -> bool {
    let mut is_denied = false;
    event.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).any(|word| {
        let denies = ["no", "non", "not", "without"].iter().any(|it| word.eq_ignore_ascii_case(it));
        !std::mem::replace(&mut is_denied, denies) && word.eq_ignore_ascii_case("xot")
    })
}
