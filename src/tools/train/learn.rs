//! One step of learning: forward, loss, backward and update.
//!
//! A row is touched by few examples, so each takes a step at once, scaled by Adagrad. The dense
//! weights collect their gradients over a batch, for Adam.

use super::arithmetic::{add_scaled, clipped, dot, positive, turned};
use super::model::{Lanes, Model};
use super::quantise::{ACTIVATION_LIMIT, OUTPUT_ONE, ROW_LIMIT, WEIGHT_LIMIT};
use crate::eval::inputs::{Inputs, QUAD};
use crate::eval::layers::{GROUP, HIDDEN, ORIENTATIONS, WIDTH};
use crate::eval::network::stack_of;
use crate::game::Centidiscs;
use crate::game::bits::Bits;
use crate::platform::table_memory::prefetch;

/// Larger errors pull no harder than this one: the Huber loss.
const ERROR_LIMIT: f32 = 0.6;
/// Keeps a row's first steps small.
const FIRST_HISTORY: f32 = 0.03;
/// Lets the commonest rows go on learning.
const HISTORY_FADE: f32 = 2e-5;
/// Adam's usual names: how much of each running mean a batch keeps, and a floor under the divisor.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
const EPSILON: f32 = 1e-3;
/// Keeps unused moments from fading into subnormal numbers, which are slow.
const TINY: f32 = 1e-9;

/// A position as the model takes it.
pub(super) struct Sample {
    pub(super) inputs: Inputs,
    pub(super) empties: usize,
    pub(super) target: Centidiscs,
}

/// What the forward pass leaves for the backward one.
struct Activations {
    accumulator: Lanes,
    active: Lanes,
    hidden: [f32; HIDDEN],
    output: f32,
}

/// The slope of the Huber loss.
#[inline(always)]
fn loss_slope(error: f32) -> f32 {
    error.clamp(-ERROR_LIMIT, ERROR_LIMIT)
}

impl Model {
    /// Learns from one position, and returns the error that it made, in hundredths of a disc.
    #[inline(always)]
    pub(super) fn learn(&mut self, sample: &Sample, rate: f32) -> f32 {
        let activations = self.forward(sample);
        let error = activations.output - sample.target.0 as f32 / OUTPUT_ONE;
        let gradient = self.backward(sample, &activations, loss_slope(error));
        self.update_rows(&sample.inputs, &gradient, rate);
        error * OUTPUT_ONE
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, inputs: &Inputs) {
        for &row in inputs.quads().as_flattened() {
            self.rows[row as usize].iter().step_by(GROUP).for_each(prefetch);
        }
    }

    #[inline(always)]
    fn forward(&self, &Sample { ref inputs, empties, .. }: &Sample) -> Activations {
        let (stack, ply) = (&self.dense.stacks[stack_of(empties)], &self.dense.plies[empties]);
        let (rows, mut accumulator) = (&*self.rows, ply.biases);
        for &row in inputs.chunks() {
            add_scaled(&mut accumulator, 1.0, &rows[row as usize]);
        }
        for orientation in 0..ORIENTATIONS {
            let mut sum = [0.0; WIDTH];
            for pattern in inputs.quads().as_flattened().as_chunks::<ORIENTATIONS>().0 {
                add_scaled(&mut sum, 1.0, &rows[pattern[orientation] as usize]);
            }
            add_scaled(&mut accumulator, 1.0, &turned(&sum, orientation));
        }
        let (active, mut hidden) = (clipped(accumulator, ACTIVATION_LIMIT), stack.hidden_biases);
        let by_input = &self.by_input[stack_of(empties)];
        for lane in positive(&active).indices() {
            add_scaled(&mut hidden, active[lane as usize], &by_input[lane as usize]);
        }
        // Seen through, the loop above is vectorised piecemeal.
        std::hint::black_box(&mut hidden);
        let hidden = clipped(hidden, if self.linear { 0.0 } else { f32::MAX });
        let output = dot(&hidden, &stack.output_weights)
            + dot(&accumulator, &stack.skip_weights)
            + ply.output_bias;
        Activations { accumulator, active, hidden, output }
    }

    /// Adds to the gradients of the dense weights, and returns that of the accumulator.
    #[inline(always)]
    fn backward(&mut self, sample: &Sample, activations: &Activations, slope: f32) -> Lanes {
        let Activations { accumulator, active, hidden, .. } = activations;
        let stack = &self.dense.stacks[stack_of(sample.empties)];
        let gradients = &mut self.gradients.stacks[stack_of(sample.empties)];
        let mut gradient = [0.0; WIDTH];
        for unit in positive(hidden).indices() {
            let unit = unit as usize % HIDDEN;
            let share = slope * stack.output_weights[unit];
            add_scaled(&mut gradient, share, &stack.hidden_weights[unit]);
            add_scaled(&mut gradients.hidden_weights[unit], share, active);
            gradients.hidden_biases[unit] += share;
        }
        add_scaled(&mut gradients.output_weights, slope, hidden);
        add_scaled(&mut gradients.skip_weights, slope, accumulator);
        for lane in 0..WIDTH {
            let through = if active[lane] == accumulator[lane] { gradient[lane] } else { 0.0 };
            gradient[lane] = through + slope * stack.skip_weights[lane];
        }
        let ply = &mut self.gradients.plies[sample.empties];
        add_scaled(&mut ply.biases, 1.0, &gradient);
        ply.output_bias += slope;
        gradient
    }

    /// Adagrad, for the rows that a position selects.
    #[inline(always)]
    fn update_rows(&mut self, inputs: &Inputs, gradient: &Lanes, rate: f32) {
        let square = dot(gradient, gradient) / WIDTH as f32;
        let unturned = [*gradient, turned(gradient, 3), turned(gradient, 2), turned(gradient, 1)];
        let (rows, histories) = (&mut *self.rows, &mut *self.row_history);
        let chunks = inputs.chunks().as_chunks::<QUAD>().0.iter().map(|quad| (quad, 1));
        for (quad, orientations) in
            inputs.quads().iter().map(|quad| (quad, ORIENTATIONS)).chain(chunks)
        {
            let mut steps = [0.0; QUAD];
            for (step, &row) in steps.iter_mut().zip(quad) {
                let history = &mut histories[row as usize];
                *history += square - *history * HISTORY_FADE;
                *step = *history;
            }
            for step in std::hint::black_box(&mut steps) {
                *step = -rate / (*step + FIRST_HISTORY).sqrt();
            }
            for (lane, &row) in quad.iter().enumerate() {
                let gradient = &unturned[lane & (orientations - 1)];
                add_scaled(&mut rows[row as usize], steps[lane], gradient);
            }
        }
    }

    /// Adam, with the gradients that the batch has collected.
    #[inline(always)]
    pub(super) fn update_dense(&mut self, rate: f32) {
        let [means, squares] = &mut self.moments;
        let parts = self.dense.numbers().into_iter().zip(self.gradients.numbers());
        for ((weights, gradients), (means, squares)) in
            parts.zip(means.numbers().into_iter().zip(squares.numbers()))
        {
            let moments = means.iter_mut().zip(squares);
            for ((weight, gradient), (mean, square)) in
                weights.iter_mut().zip(gradients).zip(moments)
            {
                let gradient = std::mem::take(gradient) + TINY;
                *mean += (gradient - *mean) * (1.0 - BETA_1);
                *square += (gradient * gradient - *square) * (1.0 - BETA_2);
                *weight = (*weight - rate * *mean / (square.sqrt() + EPSILON))
                    .clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
            }
        }
        self.refresh();
    }

    /// Brings the rows back into the range that quantising keeps.
    #[inline(always)]
    pub(super) fn clip_rows(&mut self) {
        for weight in self.rows.as_flattened_mut() {
            *weight = weight.clamp(-ROW_LIMIT, ROW_LIMIT);
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::eval::Node;
    use crate::game::kernel::Portable;
    use crate::game::variant::{Small, Variant};
    use crate::game::{Position, Rules};
    use crate::tools::train::patterns;

    /// A model with every kind of feature, and the positions of a random game.
    fn model_and_game(random: &mut Rng) -> (Model, Small<Portable>, Vec<Node<u64>>) {
        let rules: Rules = "6x6".parse().unwrap();
        let mut patterns = patterns::layout(&rules, 100).unwrap().patterns().clone();
        patterns.move_chunks = true;
        let layout = crate::eval::layout::Layout::new(&rules, patterns).unwrap();
        let mut model = Model::zeros(layout, 36, false).unwrap();
        model.randomise(random);
        model.rows.as_flattened_mut().fill_with(|| (random.f32() - 0.5) * 0.15);
        let variant = Small::new(Portable, &rules);
        let game = std::iter::successors(Some(Position::start(rules)), |position| {
            random.choice(position.children()).map(|(_, child)| child)
        });
        (model, variant, game.map(|position| Node::new(variant, position.board())).collect())
    }

    fn sample(model: &Model, variant: Small<Portable>, node: Node<u64>) -> Sample {
        let empties = variant.empties(node.board).count() as usize;
        Sample { inputs: model.layout.inputs(Portable, node), empties, target: Centidiscs::ZERO }
    }

    /// The slope of the output as one number of the model's state changes, if it has no kink there.
    fn finite_difference(
        model: &mut Model,
        sample: &Sample,
        [part, at]: [usize; 2],
    ) -> Option<f32> {
        const STEP: f32 = 2e-3;
        let value = model.state()[part][at];
        let [below, above, here] = [-STEP, STEP, 0.0].map(|change| {
            model.state()[part][at] = value + change;
            model.refresh();
            model.forward(sample).output
        });
        ((above - here - (here - below)).abs() < 2e-6).then_some((above - below) / (2.0 * STEP))
    }

    #[test]
    fn each_gradient_is_the_slope_that_finite_differences_give() {
        let random = &mut Rng::with_seed(1);
        let (mut model, variant, game) = model_and_game(random);
        let sample = sample(&model, variant, game[14]);
        let gradient = model.backward(&sample, &model.forward(&sample), 1.0);
        // With a history this large, Adagrad's step is the gradient itself.
        let before = model.rows.as_flattened().to_vec();
        model.row_history.fill(1e8);
        model.update_rows(&sample.inputs, &gradient, 1e4);
        let steps = before.iter().zip(model.rows.as_flattened()).map(|(old, new)| old - new);
        let of_rows: Vec<f32> = steps.collect();
        model.rows.as_flattened_mut().copy_from_slice(&before);
        let [of_stacks, of_plies] = model.gradients.numbers().map(|numbers| numbers.to_vec());

        for (part, gradients) in [(0, of_rows), (2, of_stacks), (3, of_plies)] {
            let mut places: Vec<_> =
                (0..gradients.len()).filter(|&at| gradients[at] != 0.0).collect();
            random.shuffle(&mut places);
            let anywhere = (0..50).map(|_| random.usize(..gradients.len()));
            let mut checked = 0;
            for at in places.into_iter().take(300).chain(anywhere) {
                if let Some(slope) = finite_difference(&mut model, &sample, [part, at]) {
                    assert!(
                        (slope - gradients[at]).abs() < 2e-3,
                        "{part} {at}: {slope} {}",
                        gradients[at]
                    );
                    checked += usize::from(slope.abs() > 0.02);
                }
            }
            assert!(checked >= 40, "{part}: {checked}");
        }
    }

    #[test]
    fn the_quantised_network_scores_as_the_model_that_it_gives_back() {
        let (mut model, variant, game) = model_and_game(&mut Rng::with_seed(2));
        let network = model.quantised().unwrap();
        let outputs = |model: &Model| {
            Vec::from_iter(
                game.iter()
                    .map(|&node| model.forward(&sample(model, variant, node)).output * OUTPUT_ONE),
            )
        };
        let before = outputs(&model);
        model.adopt(&network);
        for ((&node, before), after) in game.iter().zip(before).zip(outputs(&model)) {
            let score = network.score(variant, node).0 as f32;
            assert!(
                (score - after).abs() < 20.0 && (score - before).abs() < 70.0,
                "{score} {before} {after}"
            );
        }
    }
}
