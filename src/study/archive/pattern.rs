//! Finding a position in a game, by any order of moves and in any mirror image.

use std::cmp::Reverse;

use crate::game::{Color, Move, Position, Symmetry};
use crate::record::Game;

pub(super) struct Pattern {
    images: Vec<Image>,
    discs: u32,
}

struct Image {
    position: Position,
    occupied: u128,
    /// Leads back to the position as it was asked.
    back: Symmetry,
}

/// Where a game has the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sighting {
    /// The number of moves before it, passes counted.
    pub(crate) ply: usize,
    /// Turns the game to the orientation that was asked.
    pub(crate) turn: Symmetry,
}

fn occupied(position: &Position) -> u128 {
    position.disc_bits(Color::Black) | position.disc_bits(Color::White)
}

impl Pattern {
    pub(super) fn of(position: &Position) -> Pattern {
        let image = |way: Symmetry| {
            let position = way.map_position(position)?;
            Some(Image { position, occupied: occupied(&position), back: way.inverse() })
        };
        let images = Symmetry::all().filter_map(image).collect();
        Pattern { images, discs: occupied(position).count_ones() }
    }

    /// The moves alone tell which squares are filled, so few games have to be played through.
    pub(super) fn find(&self, game: &Game) -> Option<Sighting> {
        let start = occupied(&game.start());
        let placed = self.discs.checked_sub(start.count_ones())? as usize;
        let squares = game.moves().filter_map(Move::square).take(placed);
        let filled = squares.fold(start, |filled, square| filled | square.bit::<u128>());
        self.images.iter().find(|image| image.occupied == filled)?;

        // A pass fills no square, so two positions of the game may have these.
        let candidates = game.positions().enumerate().skip(placed);
        candidates.take_while(|(_, it)| occupied(it) & !filled == 0).find_map(|(ply, position)| {
            let image = self.images.iter().find(|image| image.position == position)?;
            Some(Sighting { ply, turn: image.back })
        })
    }
}

/// The legal moves with the position after each. Of moves that are mirror images of each other,
/// only the one farthest right is listed, which at the start is f5.
pub(crate) fn distinct_moves(position: &Position) -> Vec<(Move, Position)> {
    let mut children = position.children();
    children.sort_by_key(|(played, _)| Reverse(played.square().map(|it| (it.column(), it.row()))));
    let mut seen = Vec::new();
    children.retain(|(_, child)| {
        let key = child.canonical().0;
        let is_new = !seen.contains(&key);
        seen.push(key);
        is_new
    });
    children.sort_by_key(|&(played, _)| played);
    children
}
