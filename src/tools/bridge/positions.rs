//! Positions from bitboards, as pictures, and in a form that can be stored.

use super::{Error, refused};
use crate::game::{Color, Move, NamedOpening, Position, Rules, SquareSet};
use crate::record::{Game, write_svg};

/// `own` are the discs of `side`, which is to move.
pub fn from_bitboards(rules: Rules, [own, foe]: [u64; 2], side: Color) -> Result<Position, String> {
    if !rules.fits_u64() {
        return Err(format!("the board of {rules} does not fit in a bitboard"));
    }
    let discs = if side == Color::Black { [own, foe] } else { [foe, own] };
    let [black, white] = discs.map(SquareSet::from_bitboard);
    Position::from_discs(rules, black, white, side).ok_or_else(|| match own & foe {
        0 => format!("a disc is on no square of the rules {rules}"),
        _ => format!("both sides have a disc on {:?}", black & white),
    })
}

/// The board in text, as the engine draws it.
pub fn diagram(position: &Position) -> String {
    crate::tools::output::diagram(position).trim_end().into()
}

/// The last position as SVG.
pub fn drawing(game: &Game) -> String {
    let mut svg = String::new();
    write_svg(game, &mut svg);
    svg
}

/// The name of the opening that ends in this position, or in a mirror image of it.
pub fn position_opening(position: &Position) -> Option<&'static str> {
    NamedOpening::at(position).map(NamedOpening::name)
}

/// All of a position, with what its board does not show.
pub struct PositionState {
    /// The board string.
    pub board: String,
    /// The rule words.
    pub rules: String,
    /// The discs that Black and White hold under `discs=N`.
    pub hands: [u8; 2],
    /// The passes at will that have just been made.
    pub passes: u8,
}

impl PositionState {
    /// The state that [`PositionState::position`] turns back into `position`.
    pub fn of(position: &Position) -> PositionState {
        let hands = [Color::Black, Color::White].map(|side| position.supply(side).unwrap_or(0));
        let (board, rules) = (position.to_string(), position.rules().to_string());
        PositionState { board, rules, hands, passes: position.passes_at_will() }
    }

    /// An error if the state was made up.
    pub fn position(&self) -> Result<Position, Error> {
        let rules = self.rules.parse().map_err(refused)?;
        let shown = Position::parse(&self.board, rules).map_err(refused)?;
        let side = (0..self.passes).fold(shown.side_to_move(), |side, _| side.opponent());
        let discs = [Color::Black, Color::White].map(|side| shown.disc_bits(side));
        let before = Position::set_up(shown.rules(), discs, side).with_supplies(self.hands);
        (0..self.passes).try_fold(before, |position, _| position.play(Move::Pass)).map_err(refused)
    }
}
