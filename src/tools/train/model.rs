//! The network in floating point, with all that learning changes.

use std::{io, thread};

use bytemuck::{Pod, Zeroable};

use crate::eval::layers::{HIDDEN, WIDTH};
use crate::eval::layout::Layout;
use crate::eval::network::Network;
use crate::platform::table_memory::TableMemory;

/// A number for each lane of the accumulator.
pub(super) type Lanes = [f32; WIDTH];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Stack {
    pub(super) hidden_weights: [Lanes; HIDDEN],
    pub(super) skip_weights: Lanes,
    pub(super) hidden_biases: [f32; HIDDEN],
    pub(super) output_weights: [f32; HIDDEN],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Ply {
    pub(super) biases: Lanes,
    pub(super) output_bias: f32,
    /// Checkpoints hold a whole line here.
    padding: [f32; WIDTH - 1],
}

/// A number for each weight that every position of a phase uses.
#[derive(Clone)]
pub(super) struct Dense {
    pub(super) stacks: Vec<Stack>,
    pub(super) plies: Vec<Ply>,
}

impl Dense {
    fn zeros(squares: usize) -> Dense {
        let stacks = vec![Stack::zeroed(); Network::stacks_for(squares)];
        Dense { stacks, plies: vec![Ply::zeroed(); squares + 1] }
    }

    #[inline(always)]
    pub(super) fn numbers(&mut self) -> [&mut [f32]; 2] {
        [bytemuck::cast_slice_mut(&mut self.stacks), bytemuck::cast_slice_mut(&mut self.plies)]
    }
}

pub(super) struct Model {
    pub(super) layout: Layout,
    pub(super) rows: TableMemory<Lanes>,
    /// Adagrad's sum of the squared gradients that each row has seen.
    pub(super) row_history: Vec<f32>,
    pub(super) dense: Dense,
    /// Of the batch so far.
    pub(super) gradients: Dense,
    /// Adam's running means of the gradients, and of their squares.
    pub(super) moments: [Dense; 2],
    /// Each stack's hidden weights by input, which is the order that the forward pass wants.
    pub(super) by_input: TableMemory<[[f32; HIDDEN]; WIDTH]>,
    /// Without the hidden layer, the score is linear in the patterns.
    pub(super) linear: bool,
}

impl Model {
    pub(super) fn zeros(layout: Layout, squares: usize, linear: bool) -> io::Result<Model> {
        let dense = Dense::zeros(squares);
        Ok(Model {
            rows: TableMemory::new(layout.rows())?,
            row_history: vec![0.0; layout.rows()],
            layout,
            by_input: TableMemory::new(dense.stacks.len())?,
            gradients: dense.clone(),
            moments: [dense.clone(), dense.clone()],
            dense,
            linear,
        })
    }

    /// All stacks start alike, so that a lane comes to mean the same in every phase.
    pub(super) fn randomise(&mut self, random: &mut fastrand::Rng) {
        /// Where each lane starts: well inside the range in which it is active.
        const LANE_START: f32 = 0.25;
        let mut stack = Stack::zeroed();
        let numbers = bytemuck::cast_slice_mut(std::slice::from_mut(&mut stack));
        numbers.fill_with(|| (random.f32() - 0.5) * 0.5);
        stack.hidden_biases =
            stack.hidden_weights.map(|unit| -LANE_START * unit.iter().sum::<f32>());
        stack.output_weights = stack.output_weights.map(|weight| weight * f32::from(!self.linear));
        let mean = stack.skip_weights.iter().sum::<f32>() / WIDTH as f32;
        stack.skip_weights = stack.skip_weights.map(|weight| (weight - mean) * 0.5);
        self.dense.stacks.fill(stack);
        self.dense.plies.iter_mut().for_each(|ply| ply.biases.fill(LANE_START));
        self.refresh();
    }

    pub(super) fn squares(&self) -> usize {
        self.dense.plies.len() - 1
    }

    /// All that learning changes. Call [`Model::refresh`] after writing to it.
    pub(super) fn state(&mut self) -> Vec<&mut [f32]> {
        let dense = [&mut self.dense].into_iter().chain(&mut self.moments).flat_map(Dense::numbers);
        [self.rows.as_flattened_mut(), &mut self.row_history].into_iter().chain(dense).collect()
    }

    /// How many numbers that is for a model of `layout`.
    pub(super) fn state_size(layout: &Layout, squares: usize) -> usize {
        let dense: usize = Dense::zeros(squares).numbers().iter().map(|part| part.len()).sum();
        layout.rows() * (WIDTH + 1) + 3 * dense
    }

    pub(super) fn refresh(&mut self) {
        for (by_input, stack) in self.by_input.iter_mut().zip(&self.dense.stacks) {
            for (input, weights) in by_input.iter_mut().enumerate() {
                *weights = std::array::from_fn(|unit| stack.hidden_weights[unit][input]);
            }
        }
    }

    /// Takes the state of a model of the same shape.
    pub(super) fn copy(&mut self, other: &mut Model) {
        self.state().into_iter().zip(other.state()).for_each(|(to, from)| to.copy_from_slice(from));
        self.refresh();
    }

    /// Makes itself and all `others` the mean of the first `count` of them, with a thread for each.
    pub(super) fn average(&mut self, others: &mut [Model], count: usize) -> io::Result<()> {
        let threads = 1 + others.len();
        // A thread's share is the same stretch of every model, part by part.
        let lists = || Vec::from_iter((0..threads).map(|_| Vec::new()));
        let mut shares = Vec::from_iter((0..threads).map(|_| lists()));
        for (number, model) in [&mut *self].into_iter().chain(&mut *others).enumerate() {
            for part in model.state() {
                for (share, stretch) in
                    shares.iter_mut().zip(part.chunks_mut(part.len().div_ceil(threads)))
                {
                    share[number].push(stretch);
                }
            }
        }
        thread::scope(|scope| {
            let spawn =
                |share| thread::Builder::new().spawn_scoped(scope, move || average(share, count));
            shares.into_iter().try_for_each(|share| spawn(share).map(drop))
        })?;
        [self].into_iter().chain(others).for_each(Model::refresh);
        Ok(())
    }
}

/// The same for some stretches of each model.
fn average(mut models: Vec<Vec<&mut [f32]>>, count: usize) {
    let Some((first, others)) = models.split_first_mut() else { return };
    for (part, means) in first.iter_mut().enumerate() {
        for (so_far, other) in (2u16..).zip(&others[..count - 1]) {
            let weight = f32::from(so_far).recip();
            for (mean, number) in means.iter_mut().zip(&*other[part]) {
                *mean += (number - *mean) * weight;
            }
        }
        others.iter_mut().for_each(|other| other[part].copy_from_slice(means));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::train::patterns;

    #[test]
    fn every_model_becomes_the_mean_of_those_that_learned() {
        let layout = patterns::layout(&"4x4".parse().unwrap(), 60).unwrap();
        let mut models = [1.0, 2.0, 6.0, 100.0].map(|number| {
            let mut model = Model::zeros(layout.clone(), 16, false).unwrap();
            model.state().into_iter().for_each(|part| part.fill(number));
            model
        });
        let [first, others @ ..] = &mut models;
        first.average(others, 3).unwrap();
        assert!(models.iter_mut().flat_map(Model::state).flatten().all(|number| *number == 3.0));
    }
}
