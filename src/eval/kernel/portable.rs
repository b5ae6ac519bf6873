//! The forward pass in plain arithmetic, which defines what the vector kernels must give.

use crate::eval::layout::{Inputs, ORIENTATIONS};
use crate::eval::network::{ACTIVATION_MAX, GROUP, HIDDEN_SHIFT, Head, Row, WIDTH};

#[inline(always)]
fn add_rows(sums: &mut [i16; WIDTH], rows: &[Row], selected: &[u32], orientation: usize) {
    let mut added = [0i16; WIDTH];
    for &row in selected {
        for (sum, &weight) in added.iter_mut().zip(&rows[row as usize]) {
            *sum = sum.wrapping_add(weight.into());
        }
    }
    for (group, added) in added.chunks_exact(GROUP).enumerate() {
        let turned = &mut sums[(group + orientation) % ORIENTATIONS * GROUP..][..GROUP];
        for (sum, &added) in turned.iter_mut().zip(added) {
            *sum = sum.wrapping_add(added);
        }
    }
}

#[inline(always)]
pub(super) fn forward(rows: &[Row], inputs: &Inputs, biases: &[i16; WIDTH], head: &Head) -> i32 {
    let mut sums = *biases;
    add_rows(&mut sums, rows, inputs.moves(), 0);
    for orientation in 0..ORIENTATIONS {
        add_rows(&mut sums, rows, inputs.patterns(orientation), orientation);
    }
    let activations = sums.map(|sum| i32::from((sum >> 1).clamp(0, ACTIVATION_MAX)));
    let mut hidden = head.hidden_biases;
    for (four, weights) in activations.chunks_exact(4).zip(&head.hidden_weights) {
        for (unit, weights) in hidden.iter_mut().zip(weights) {
            let products =
                four.iter().zip(weights).map(|(&input, &weight)| input * i32::from(weight));
            *unit = unit.wrapping_add(products.sum());
        }
    }
    let through_hidden = hidden
        .iter()
        .zip(&head.output_weights)
        .map(|(&unit, &weight)| (unit.max(0) >> HIDDEN_SHIFT).wrapping_mul(weight));
    let skipping = sums
        .iter()
        .zip(&head.skip_weights)
        .map(|(&sum, &weight)| i32::from(sum) * i32::from(weight));
    through_hidden.fold(skipping.fold(0, i32::wrapping_add), i32::wrapping_add)
}
