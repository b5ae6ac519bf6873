//! What turns the sums of the eight orientations into a score: its terms, scales and weights.

use bytemuck::Zeroable;

use crate::game::Centidiscs;

/// What 1.0 is in a row, and in a sum of rows.
#[cfg(feature = "tools")]
pub(crate) const LANE_ONE: i32 = 256;
/// Sums are widened to 16 bits and shifted up by this. Eight of them then just fit.
pub(crate) const WIDENING: u32 = 5;
/// The product of two widened sums is rounded, and shifted down by this.
pub(crate) const PRODUCT_SHIFT: u32 = 15;
/// An output of 1.0 is 1 shifted up by this, and stands for [`OUTPUT_WORTH`].
pub(crate) const OUTPUT_SHIFT: u32 = 25;
pub(crate) const OUTPUT_WORTH: Centidiscs = Centidiscs(1600);

/// What is made of one lane of the eight sums. None changes when the board is turned or mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Total,
    Squares,
    /// The products of the orientations that share an edge.
    Edges,
    /// The products of those that share a corner.
    Corners,
}

pub(crate) const TERMS: usize = 4;

/// The score is the first output plus the product of the next two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Output {
    Score,
    Factor,
    Cofactor,
    /// The mean error of the score in positions like this one.
    Error,
}

pub(crate) const OUTPUTS: usize = 4;

/// Each has a weight for every lane.
pub(crate) const LINKS: [(Term, Output); 10] = [
    (Term::Total, Output::Score),
    (Term::Squares, Output::Score),
    (Term::Edges, Output::Score),
    (Term::Corners, Output::Score),
    (Term::Total, Output::Factor),
    (Term::Squares, Output::Factor),
    (Term::Total, Output::Cofactor),
    (Term::Squares, Output::Cofactor),
    (Term::Total, Output::Error),
    (Term::Squares, Output::Error),
];

/// The weights for one number of empty squares.
#[derive(Clone, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head<const WIDTH: usize> {
    /// For each of [`LINKS`]: the even lanes, and then the odd ones, as widening parts them.
    pub(crate) weights: [[i16; WIDTH]; LINKS.len()],
    pub(crate) biases: [i32; OUTPUTS],
}

impl<const WIDTH: usize> Head<WIDTH> {
    /// Where the weight of `lane` is kept.
    #[inline(always)]
    pub(crate) const fn place(lane: usize) -> usize {
        lane % 2 * (WIDTH / 2) + lane / 2
    }

    /// The score and its mean error, from the weighted terms of each output.
    #[inline(always)]
    pub(super) fn finish(&self, mut outputs: [i32; OUTPUTS]) -> [Centidiscs; 2] {
        for (output, bias) in outputs.iter_mut().zip(self.biases) {
            *output = output.wrapping_add(bias);
        }
        let [score, factor, cofactor, error] = outputs;
        let score = i64::from(score) + ((i64::from(factor) * i64::from(cofactor)) >> OUTPUT_SHIFT);
        let worth =
            |output: i64| Centidiscs(((output * i64::from(OUTPUT_WORTH.0)) >> OUTPUT_SHIFT) as i32);
        [worth(score), worth(error.into())]
    }
}
