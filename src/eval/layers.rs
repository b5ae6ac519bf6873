//! The sizes, scales and weights of the network's layers.

use bytemuck::Zeroable;

/// Each pattern is laid on the board in this many ways.
pub(crate) const ORIENTATIONS: usize = 4;
/// A row fills one cache line.
pub(crate) const WIDTH: usize = 64;
pub(crate) const GROUP: usize = WIDTH / ORIENTATIONS;
pub(crate) const HIDDEN: usize = 32;

/// What 1.0 is in a row and in the accumulator.
#[cfg(feature = "tools")]
pub(crate) const ACCUMULATOR_ONE: i32 = 256;
/// What 1.0 is in a weight of the hidden layer.
#[cfg(feature = "tools")]
pub(crate) const HIDDEN_WEIGHT_ONE: i32 = 64;
/// An activation is half the accumulator, clipped to this range, so that a pair of products fits an `i16`.
pub(crate) const ACTIVATION_MAX: i16 = 127;
pub(crate) const HIDDEN_SHIFT: u32 = 3;
pub(crate) const OUTPUT_SHIFT: u32 = 10;

/// The weights of one feature, two to a number: a lane of the first half in the low byte, raised by
/// [`Row::OFFSET`], and that lane of the second half above it. So rows are summed without widening.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Row(pub(super) [i16; WIDTH / 2]);

impl Row {
    /// Keeps a negative weight from borrowing from the byte above it.
    pub(super) const OFFSET: i16 = 128;

    #[inline]
    pub(crate) fn new(weights: &[i8; WIDTH]) -> Row {
        Row(std::array::from_fn(|lane| {
            i16::from(weights[WIDTH / 2 + lane]) << 8 | (i16::from(weights[lane]) + Row::OFFSET)
        }))
    }

    #[inline(always)]
    pub(crate) fn weights(&self) -> [i8; WIDTH] {
        let mut weights = [0; WIDTH];
        for (lane, &pair) in self.0.iter().enumerate() {
            weights[lane] = pair.wrapping_sub(Row::OFFSET) as i8;
            weights[WIDTH / 2 + lane] = (pair >> 8) as i8;
        }
        weights
    }
}

/// The layers between the accumulator and the score.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct LayerStack {
    /// By four inputs, then hidden unit, then input: the order of the dot-product instructions.
    pub(crate) hidden_weights: [[[i8; 4]; HIDDEN]; WIDTH / 4],
    pub(crate) hidden_biases: [i32; HIDDEN],
    pub(crate) output_weights: [i32; HIDDEN],
    /// A linear path from the unclipped accumulator to the output.
    pub(crate) skip_weights: [i16; WIDTH],
}
