//! Between the network in floating point and the one in integers.

use std::io;

use super::model::Model;
use crate::eval::layers::{
    ACCUMULATOR_ONE, ACTIVATION_MAX, HIDDEN, HIDDEN_SHIFT, HIDDEN_WEIGHT_ONE, OUTPUT_SHIFT, Row,
};
use crate::eval::network::Network;
use crate::game::Centidiscs;

/// An output of 1.0, in hundredths of a disc.
pub(super) const OUTPUT_ONE: f32 = 16.0 * Centidiscs::DISC.0 as f32;
/// What 1.0 is in the quantised output, in a hidden unit, and in the weights of each.
const QUANTISED_OUTPUT: f32 = OUTPUT_ONE * (1 << OUTPUT_SHIFT) as f32;
const QUANTISED_UNIT: f32 = (ACCUMULATOR_ONE / 2 * HIDDEN_WEIGHT_ONE) as f32;
const OUTPUT_WEIGHT_ONE: f32 = QUANTISED_OUTPUT / QUANTISED_UNIT * (1 << HIDDEN_SHIFT) as f32;
const SKIP_WEIGHT_ONE: f32 = QUANTISED_OUTPUT / LANE_ONE;
const LANE_ONE: f32 = ACCUMULATOR_ONE as f32;
/// The largest numbers that the integers can hold.
pub(super) const ROW_LIMIT: f32 = i8::MAX as f32 / LANE_ONE;
pub(super) const WEIGHT_LIMIT: f32 = i8::MAX as f32 / HIDDEN_WEIGHT_ONE as f32;
pub(super) const ACTIVATION_LIMIT: f32 = (2 * ACTIVATION_MAX) as f32 / LANE_ONE;

impl Model {
    /// Takes the layers of `network`, and the rows of each feature that both have.
    pub(super) fn adopt(&mut self, network: &Network) {
        let mut known = network.layout.features().to_vec();
        for (feature, rows) in self.layout.features() {
            let Some(at) = known.iter().position(|(other, _)| other == feature) else { continue };
            let old = &network.rows[known.remove(at).1];
            for (lanes, row) in self.rows[rows.clone()].iter_mut().zip(old) {
                *lanes = row.weights().map(|weight| f32::from(weight) / LANE_ONE);
            }
        }
        for (stack, old) in self.dense.stacks.iter_mut().zip(&network.stacks) {
            for (unit, weights) in stack.hidden_weights.iter_mut().enumerate() {
                *weights = std::array::from_fn(|input| {
                    f32::from(old.hidden_weights[input / 4][unit][input % 4])
                        / HIDDEN_WEIGHT_ONE as f32
                });
            }
            stack.hidden_biases = old.hidden_biases.map(|bias| bias as f32 / QUANTISED_UNIT);
            stack.output_weights =
                old.output_weights.map(|weight| weight as f32 / OUTPUT_WEIGHT_ONE);
            stack.skip_weights = old.skip_weights.map(|weight| f32::from(weight) / SKIP_WEIGHT_ONE);
        }
        for (ply, old) in self.dense.plies.iter_mut().zip(&network.plies) {
            ply.biases = old.biases.map(|bias| f32::from(bias) / LANE_ONE);
            ply.output_bias = old.output_bias as f32 / QUANTISED_OUTPUT;
        }
        self.refresh();
    }

    pub(super) fn quantised(&self) -> io::Result<Network> {
        let scaled = |value: f32, one: f32| (value * one).round();
        let mut network = Network::blank(self.layout.clone(), self.squares())?;
        for (row, lanes) in network.rows.iter_mut().zip(self.rows.iter()) {
            *row = Row::new(&lanes.map(|weight| scaled(weight, LANE_ONE) as i8));
        }
        for (new, stack) in network.stacks.iter_mut().zip(&self.dense.stacks) {
            for unit in 0..HIDDEN {
                for (input, &weight) in stack.hidden_weights[unit].iter().enumerate() {
                    new.hidden_weights[input / 4][unit][input % 4] =
                        scaled(weight, HIDDEN_WEIGHT_ONE as f32) as i8;
                }
            }
            new.hidden_biases = stack.hidden_biases.map(|bias| scaled(bias, QUANTISED_UNIT) as i32);
            new.output_weights =
                stack.output_weights.map(|weight| scaled(weight, OUTPUT_WEIGHT_ONE) as i32);
            new.skip_weights =
                stack.skip_weights.map(|weight| scaled(weight, SKIP_WEIGHT_ONE) as i16);
        }
        for (new, ply) in network.plies.iter_mut().zip(&self.dense.plies) {
            new.biases = ply.biases.map(|bias| scaled(bias, LANE_ONE) as i16);
            new.output_bias = scaled(ply.output_bias, QUANTISED_OUTPUT) as i32;
        }
        Ok(network)
    }
}
