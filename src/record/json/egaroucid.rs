//! Egaroucid's games: a position under each count of discs, with the move that led to it.

use serde::Deserialize;

use super::{Object, UNKNOWN, unknown};
use crate::game::{Color, Move, Position, Rules, Square};
use crate::record::error::refuse;
use crate::record::{Game, RecordError, setup};

/// Squares are numbered from h8 back to a1.
#[derive(Deserialize)]
struct Node {
    board_player: u64,
    board_opponent: u64,
    /// 0 for Black.
    player: u8,
    policy: i8,
}

pub(super) fn game_of(object: &Object, given: Option<Rules>) -> Result<Game, RecordError> {
    let values = (0..=64).filter_map(|discs: u8| object.get(&discs.to_string()));
    let nodes: Vec<_> = values.map(Node::deserialize).collect::<Result<_, _>>().map_err(unknown)?;
    let [first, later @ ..] = &nodes[..] else { refuse!("{UNKNOWN}") };
    let discs = [first.board_player, first.board_opponent].map(u64::reverse_bits);
    let side = if first.player == 0 { Color::Black } else { Color::White };
    let rules = setup::rules(Some("othello"), given)?;
    let mut game = Game::new(Position::from_bitboards(rules, discs, side)?);
    for node in later {
        let Ok(policy @ 0..64) = u32::try_from(node.policy) else {
            return Err(game.at_next_move(format!("the number {} is no square", node.policy)));
        };
        game.push_recorded(None, Move::Place(Square::from_index::<u64>(63 - policy)).into())?;
    }
    Ok(game)
}
