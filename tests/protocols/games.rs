//! Games and positions with known answers.

use outflank::{Color, Game, Move, Position};

/// Black is to move, far from both the book and any proof.
pub const OPEN: &str = "f5 f4 e3 d2 g3 g4 h3 h2 e2 f2";
/// Black must pass after these moves.
pub const BLOCKED: &str = "d3 c3 b3 b2 f5 a3 a1 c1";
/// A whole game, in which Black takes every disc.
pub const WIPEOUT: &str = "d3 c3 b3 d2 e1 d6 d7 e3 f4";
/// Eight squares are left. Black's b3 wins by 2, and a3 draws.
pub const ENDING: &str = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1\
                          h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7";

pub fn after(moves: &str) -> Position {
    Position::default().play_line(moves).unwrap()
}

/// Each move of a standard game, passes included, as `spell` writes it.
pub fn spelled(moves: &str, spell: impl Fn(Color, Move) -> String) -> String {
    let sides = [Color::Black, Color::White].into_iter().cycle();
    sides.zip(moves.parse::<Game>().unwrap().moves()).map(|(side, at)| spell(side, at)).collect()
}

/// A move for a client that plays to be blocked, so that its games have passes.
pub fn weak_move(position: Position) -> Move {
    let mobility_after = |&own: &Move| position.play(own).unwrap().legal_moves().len();
    position.legal_moves().into_iter().max_by_key(mobility_after).unwrap()
}

/// Reads a move as any protocol writes it: `f5`, `F5/1.0/2`, `P@f5`, `PA` or `@@@@`.
pub fn read_move(written: &str) -> Move {
    let word = written.split(['/', ' ']).next().unwrap();
    word.replace("@@@@", "pass").replace("P@", "").parse().unwrap()
}

pub fn play_written(position: &mut Position, written: &str) {
    *position = position.play(read_move(written)).unwrap();
}
