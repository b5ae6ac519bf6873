//! The hidden layer, for the instruction sets that can multiply bytes.

use super::vector::{Vector, load};
use crate::eval::layers::{HIDDEN, LayerStack, WIDTH};

pub(super) trait ByteDots<const N: usize>: Vector<N> {
    /// The 16-bit numbers of both, in order, halved and clipped to bytes of 0 to 127.
    fn activate(self, low: Self::Register, high: Self::Register) -> Self::Register;
    /// Adds to each 32-bit sum its four bytes of `weights` times the four bytes of `inputs`.
    fn dot_bytes(
        self,
        sums: Self::Register,
        inputs: i32,
        weights: Self::Register,
    ) -> Self::Register;
}

/// See [`Vector::through_hidden`].
#[inline(always)]
pub(super) fn through_hidden<const N: usize, V: ByteDots<N>>(
    vector: V,
    accumulator: [V::Register; N],
    stack: &LayerStack,
    mut output: V::Register,
) -> V::Register {
    let zero: V::Register = bytemuck::Zeroable::zeroed();
    let mut activations = [0i32; WIDTH / 4];
    for (at, fours) in activations.chunks_exact_mut(size_of::<V::Register>() / 4).enumerate() {
        let active = vector.activate(accumulator[2 * at], accumulator[2 * at + 1]);
        fours.copy_from_slice(bytemuck::cast_slice(&[active]));
    }
    // Broadcasts from memory are free; the compiler would rather shuffle registers.
    let activations = std::hint::black_box(&activations);

    for at in 0..HIDDEN * 4 / size_of::<V::Register>() {
        // Several chains of additions, so that none waits for the one before.
        let mut chains = [load(&stack.hidden_biases, at), zero, zero, zero];
        for (four, weights) in stack.hidden_weights.iter().enumerate() {
            let chain = &mut chains[four % 4];
            *chain = vector.dot_bytes(*chain, activations[four], load(weights, at));
        }
        let [a, b, c, d] = chains;
        let units = vector.add_32(vector.add_32(a, b), vector.add_32(c, d));
        output = vector.add_32(output, vector.fire(units, load(&stack.output_weights, at)));
    }
    output
}
