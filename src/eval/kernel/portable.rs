//! The forward pass in plain arithmetic, which defines what the vector kernels must give.

use crate::eval::inputs::Inputs;
use crate::eval::layers::{
    ACTIVATION_MAX, GROUP, HIDDEN_SHIFT, LayerStack, ORIENTATIONS, Row, WIDTH,
};

/// Adds `row` with its groups of lanes rotated by `orientation`.
#[inline(always)]
fn add_row(accumulator: &mut [i16; WIDTH], row: &Row, orientation: usize) {
    for (group, weights) in row.weights().chunks_exact(GROUP).enumerate() {
        let turned = &mut accumulator[(group + orientation) % ORIENTATIONS * GROUP..][..GROUP];
        for (sum, &weight) in turned.iter_mut().zip(weights) {
            *sum = sum.wrapping_add(weight.into());
        }
    }
}

#[inline(always)]
pub(super) fn forward(
    rows: &[Row],
    inputs: &Inputs,
    biases: &[i16; WIDTH],
    stack: &LayerStack,
) -> i32 {
    let mut accumulator = *biases;
    for pattern in inputs.quads().as_flattened().as_chunks::<ORIENTATIONS>().0 {
        for (orientation, &row) in pattern.iter().enumerate() {
            add_row(&mut accumulator, &rows[row as usize], orientation);
        }
    }
    for &row in inputs.chunks() {
        add_row(&mut accumulator, &rows[row as usize], 0);
    }
    let activations = accumulator.map(|sum| i32::from((sum >> 1).clamp(0, ACTIVATION_MAX)));
    let mut hidden = stack.hidden_biases;
    for (four, weights) in activations.chunks_exact(4).zip(&stack.hidden_weights) {
        for (unit, weights) in hidden.iter_mut().zip(weights) {
            let products =
                four.iter().zip(weights).map(|(&input, &weight)| input * i32::from(weight));
            *unit = unit.wrapping_add(products.sum());
        }
    }
    let through_hidden = hidden
        .iter()
        .zip(&stack.output_weights)
        .map(|(&unit, &weight)| (unit.max(0) >> HIDDEN_SHIFT).wrapping_mul(weight));
    let skipping = accumulator
        .iter()
        .zip(&stack.skip_weights)
        .map(|(&sum, &weight)| i32::from(sum) * i32::from(weight));
    through_hidden.fold(skipping.fold(0, i32::wrapping_add), i32::wrapping_add)
}
