//! The forward pass, written once for every instruction set that has vectors.
#![allow(unsafe_code)]

use bytemuck::Pod;

use crate::eval::inputs::{Inputs, QUAD_PATTERNS};
use crate::eval::layers::{LayerStack, ORIENTATIONS, Row, WIDTH};

/// An instruction set in which `N` registers hold the accumulator. A value of the type proves that
/// the processor has it.
pub(super) trait Vector<const N: usize>: Copy {
    type Register: Pod;

    /// The high byte of each 16-bit number, with its sign.
    fn high_bytes(self, pairs: Self::Register) -> Self::Register;
    /// Takes 256 times `highs` from each 16-bit number.
    fn less_high_bytes(self, pairs: Self::Register, highs: Self::Register) -> Self::Register;
    fn add_16(self, one: Self::Register, other: Self::Register) -> Self::Register;
    fn add_32(self, one: Self::Register, other: Self::Register) -> Self::Register;
    /// Moves each quarter of the accumulator up by one, and the last to the front.
    fn quarter_turn(self, accumulator: [Self::Register; N]) -> [Self::Register; N];
    /// The products of the 16-bit numbers, summed two to a 32-bit lane.
    fn dot_pairs(self, one: Self::Register, other: Self::Register) -> Self::Register;
    /// What hidden units give to the output: rectified, scaled down and weighted.
    fn fire(self, units: Self::Register, weights: Self::Register) -> Self::Register;
    fn sum_32(self, sums: Self::Register) -> i32;
    /// Adds to `output` what the hidden layer makes of `accumulator`.
    fn through_hidden(
        self,
        accumulator: [Self::Register; N],
        stack: &LayerStack,
        output: Self::Register,
    ) -> Self::Register;
}

/// The `at`th register's worth of `numbers`.
#[inline(always)]
pub(super) fn load<R: Pod>(numbers: &[impl Pod], at: usize) -> R {
    let bytes: &[u8] = bytemuck::cast_slice(numbers);
    bytemuck::pod_read_unaligned(&bytes[at * size_of::<R>()..][..size_of::<R>()])
}

/// A sum of rows. The first half of the registers adds whole pairs of weights, and the second half
/// their high bytes; the sum of the low bytes is what is left of the one without the other.
struct RowSum<const N: usize, V: Vector<N>>(V, [V::Register; N]);

impl<const N: usize, V: Vector<N>> RowSum<N, V> {
    /// Ready for `count` rows.
    #[inline(always)]
    fn new(vector: V, count: usize) -> Self {
        let mut sums = [bytemuck::Zeroable::zeroed(); N];
        sums[..N / 2].fill(load(&[count as i16 * -Row::OFFSET; WIDTH / 2], 0));
        RowSum(vector, sums)
    }

    #[inline(always)]
    fn add(&mut self, rows: &[Row], row: u32) {
        // SAFETY: `forward` has checked the limit of the inputs. No row reaches that limit, since no
        // square of a `Board` has a disc of each side.
        let (RowSum(vector, sums), row) = (self, unsafe { rows.get_unchecked(row as usize) });
        for at in 0..N / 2 {
            let pairs = load(&row.0, at);
            sums[at] = vector.add_16(sums[at], pairs);
            sums[N / 2 + at] = vector.add_16(sums[N / 2 + at], vector.high_bytes(pairs));
        }
    }

    #[inline(always)]
    fn add_to(self, accumulator: &mut [V::Register; N]) {
        let RowSum(vector, mut sums) = self;
        for at in 0..N / 2 {
            sums[at] = vector.less_high_bytes(sums[at], sums[N / 2 + at]);
        }
        for at in 0..N {
            accumulator[at] = vector.add_16(accumulator[at], sums[at]);
        }
    }
}

#[inline(always)]
pub(super) fn forward<const N: usize, V: Vector<N>>(
    vector: V,
    rows: &[Row],
    inputs: &Inputs,
    biases: &[i16; WIDTH],
    stack: &LayerStack,
) -> i32 {
    assert!(inputs.limit <= rows.len());
    let zero: V::Register = bytemuck::Zeroable::zeroed();

    // The last orientation comes first, and so is turned most often.
    let mut accumulator = [zero; N];
    for orientation in (0..ORIENTATIONS).rev() {
        let mut sum = RowSum::new(vector, inputs.quads().len() * QUAD_PATTERNS);
        for quad in inputs.quads() {
            for pattern in quad.as_chunks::<ORIENTATIONS>().0 {
                sum.add(rows, pattern[orientation]);
            }
        }
        accumulator = vector.quarter_turn(accumulator);
        sum.add_to(&mut accumulator);
    }
    if !inputs.chunks().is_empty() {
        let mut sum = RowSum::new(vector, inputs.chunks().len());
        for &row in inputs.chunks() {
            sum.add(rows, row);
        }
        sum.add_to(&mut accumulator);
    }
    let mut output = zero;
    for (at, sum) in accumulator.iter_mut().enumerate() {
        *sum = vector.add_16(*sum, load(biases, at));
        let skipping = vector.dot_pairs(*sum, load(&stack.skip_weights, at));
        output = vector.add_32(output, skipping);
    }
    vector.sum_32(vector.through_hidden(accumulator, stack, output))
}
