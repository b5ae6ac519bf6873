//! Predicting the nodes that a bound takes to prove.
//!
//! The one model orders the solver's moves, picks the work to share between threads, plans the tasks
//! of a long proof, and tells the time left.

use std::ops::Add;

use crate::game::Centidiscs;
use crate::game::bits::{Bits, Board};

// A regression on the solver's own proofs of Othello positions with 12 to 20 empty squares. Two
// in three are within a factor of 2.4 of it.
const BASE: f32 = -4.6;
const PER_EMPTY_SQUARE: f32 = 0.93;
const PER_REPLY: f32 = 0.52;
const PER_POTENTIAL_REPLY: f32 = 0.08;
const PER_DISC_OF_MARGIN: f32 = -0.115;
/// The odds that a move beats the bound are even at this margin, and double this often for each disc.
const EVEN_MARGIN: f32 = 1.0;
const DOUBLINGS_OF_ODDS: f32 = 0.36;

/// A number of nodes, or a factor on one, as its binary logarithm.
///
/// The bits of a float are nearly that logarithm, and unlike `log2` are the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Doublings(pub(crate) f32);

impl Doublings {
    const MANTISSA: f32 = (1 << 23) as f32;
    const BIAS: f32 = 127.0;

    #[inline(always)]
    pub(super) fn of(number: f32) -> Doublings {
        Doublings(number.to_bits() as f32 / Self::MANTISSA - Self::BIAS)
    }

    #[inline(always)]
    pub(crate) fn number(self) -> f32 {
        f32::from_bits(((self.0.clamp(-100.0, 100.0) + Self::BIAS) * Self::MANTISSA) as u32)
    }

    /// In whole steps, as moves are sorted.
    #[inline(always)]
    pub(in crate::search) fn cost(self) -> i32 {
        (self.0 * 256.0) as i32
    }
}

impl Add for Doublings {
    type Output = Doublings;

    #[inline(always)]
    fn add(self, other: Doublings) -> Doublings {
        Doublings(self.0 + other.0)
    }
}

fn discs(margin: Centidiscs) -> f32 {
    margin.0.clamp(-1000, 4000) as f32 / Centidiscs::DISC.0 as f32
}

/// What the side that opposes a proof has to try, when it is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Defence {
    pub(crate) empties: u8,
    pub(crate) replies: u8,
    potential_replies: u8,
}

impl Defence {
    /// That of the mover on `board`.
    #[inline(always)]
    pub(crate) fn new<B: Bits>(board: Board<B>, empties: B, replies: u32) -> Defence {
        let potential_replies = (board.foe.neighbours() & empties).count() as u8;
        Defence { empties: empties.count() as u8, replies: replies as u8, potential_replies }
    }

    /// The nodes that show every reply to fail, if it seems that they do by `margin`.
    #[inline(always)]
    pub(crate) fn proof_size(self, margin: Centidiscs) -> Doublings {
        Doublings(
            BASE + PER_EMPTY_SQUARE * f32::from(self.empties)
                + PER_REPLY * f32::from(self.replies)
                + PER_POTENTIAL_REPLY * f32::from(self.potential_replies)
                + PER_DISC_OF_MARGIN * discs(margin),
        )
    }
}

/// How many moves that seem to beat the bound by `margin` must be tried for one that does.
#[inline(always)]
pub(in crate::search) fn attempts(margin: Centidiscs) -> Doublings {
    let shortfall = EVEN_MARGIN - margin.0 as f32 / Centidiscs::DISC.0 as f32;
    Doublings::of(1.0 + Doublings(shortfall * DOUBLINGS_OF_ODDS).number())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doublings_are_within_a_tenth_of_the_logarithm() {
        for number in (0..200).map(|power| 0.001 * 1.3f32.powi(power)) {
            let doublings = Doublings::of(number);
            assert!((doublings.0 - number.log2()).abs() < 0.1, "{number}");
            assert!((doublings.number() / number - 1.0).abs() < 1e-4, "{number}");
        }
    }

    #[test]
    fn a_toss_up_takes_two_attempts_and_a_sure_move_one() {
        assert_eq!(attempts(Centidiscs(100)).number(), 2.0);
        assert_eq!(attempts(Centidiscs::INFINITY).number(), 1.0);
    }
}
