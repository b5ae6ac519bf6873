//! Bitboards in and out, and positions folded by symmetry: `cargo run --example bitboards`.

use std::collections::HashSet;
use std::error::Error;

use outflank::{Color, Position, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let (own, opponent) = (0x0008_1000_0000, 0x0010_0800_0000);
    let start = Position::from_bitboards(Rules::OTHELLO, [own, opponent], Color::Black)?;
    let legal = start.legal_squares();
    println!("{legal:?} is {:#018x}", legal.to_bitboard().ok_or("the board is too large")?);

    let mut positions = HashSet::from([start]);
    for ply in 1..=6 {
        let mut next = HashSet::new();
        for position in positions {
            for legal in position.legal_moves() {
                next.insert(position.play(legal)?.canonical().0);
            }
        }
        println!("ply {ply}: {} different positions", next.len());
        positions = next;
    }
    Ok(())
}
