//! Edax's `book.dat`.

mod export;
mod import;

pub(crate) use export::export;
pub(super) use import::import;

use crate::book::file::EDAX_SIGNATURE as SIGNATURE;
use crate::game::PackedMove;

const VERSION: u8 = 4;
const PASS: u8 = 64;
const NO_MOVE: u8 = 65;
const NO_SCORE: i8 = -127;

fn step_of(square: u8) -> PackedMove {
    match square {
        ..PASS => PackedMove::place(square.into()),
        PASS => PackedMove::PASS,
        _ => PackedMove::NONE,
    }
}

fn square_of(step: PackedMove) -> u8 {
    if step == PackedMove::PASS { PASS } else { step.0 as u8 }
}
