//! One step of learning: forward, loss, backward and update.
//!
//! A row is touched by few examples, so each takes a step at once, scaled by Adagrad. The heads
//! collect their gradients over a batch, for Adam. The forward pass sees the rows as the finished
//! network will have them, so that quantising loses nothing.

use super::model::{BIASES, Dense, Lanes, Model, directions, nearest};
use super::quantise::{OUTPUT_ONE, WEIGHT_LIMIT};
use crate::eval::head::{LANE_ONE, LINKS, OUTPUTS, Output, TERMS, Term};
use crate::eval::network::WIDTH;
use crate::eval::patterns::{Inputs, ORIENTATIONS, PATTERNS};
use crate::game::Centidiscs;
use crate::game::kernel::{Kernel, vectorised};
use crate::platform::table_memory::prefetch;

/// Larger errors pull no harder than this one: the Huber loss.
const ERROR_LIMIT: f32 = 0.4;
/// Keeps a row's first steps small.
const FIRST_HISTORY: f32 = 0.03;
/// Lets the commonest rows go on learning.
const HISTORY_FADE: f32 = 2e-5;
/// What 1.0 is in the model's rows.
const ROW_ONE: f32 = (LANE_ONE << 8) as f32;
/// Gradients go to the rows as integers of about this size.
const USUAL_GRADIENT: f32 = 4096.0;
/// Adam's usual names: how much of each running mean a batch keeps, and a floor under the divisor.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
const EPSILON: f32 = 1e-3;
/// Keeps unused moments from fading into subnormal numbers, which are slow.
const TINY: f32 = 1e-9;

/// A position as the model takes it.
pub(super) struct Sample {
    pub(super) inputs: Inputs<WIDTH>,
    pub(super) empties: usize,
    pub(super) target: Centidiscs,
}

/// A number for each lane of each orientation.
type Ring = [Lanes; ORIENTATIONS];

/// What the head's forward pass leaves for the backward one.
struct Activations {
    terms: [Lanes; TERMS],
    outputs: [f32; OUTPUTS],
}

impl Activations {
    #[inline(always)]
    fn of(head: &Dense, ring: &Ring) -> Activations {
        let mut terms = [Lanes::ZERO; TERMS];
        for lane in 0..WIDTH {
            let mut sums = [0.0; TERMS];
            for at in 0..ORIENTATIONS {
                let (sum, next) = (ring[at].0[lane], ring[(at + 1) % ORIENTATIONS].0[lane]);
                sums[Term::Total as usize] += sum;
                sums[Term::Squares as usize] += sum * sum;
                sums[[Term::Edges, Term::Corners][at % 2] as usize] += sum * next;
            }
            for term in 0..TERMS {
                terms[term].0[lane] = sums[term];
            }
        }
        let (mut weighted, mut outputs) = ([Lanes::ZERO; OUTPUTS], [0.0; OUTPUTS]);
        for (&(term, output), weights) in LINKS.iter().zip(head) {
            weighted[output as usize].add_product(&terms[term as usize], weights);
        }
        for output in 0..OUTPUTS {
            outputs[output] = weighted[output].sum() + head[BIASES].0[output];
        }
        Activations { terms, outputs }
    }

    #[inline(always)]
    fn score(&self) -> f32 {
        let [score, factor, cofactor, _] = self.outputs;
        score + factor * cofactor
    }

    /// Adds to the `gradients` of the head, and returns those of the ring. `slopes` are those of
    /// the losses of the score and of its error. The rows serve the score alone.
    #[inline(always)]
    fn backward(&self, head: &Dense, ring: &Ring, slopes: [f32; 2], gradients: &mut Dense) -> Ring {
        let ([_, factor, cofactor, _], [of_score, of_error]) = (self.outputs, slopes);
        let slopes = [of_score, of_score * cofactor, of_score * factor, of_error];
        let mut of_terms = [Lanes::ZERO; TERMS];
        for (link, &(term, output)) in LINKS.iter().enumerate() {
            gradients[link].add_scaled(slopes[output as usize], &self.terms[term as usize]);
            if output != Output::Error {
                of_terms[term as usize].add_scaled(slopes[output as usize], &head[link]);
            }
        }
        gradients[BIASES].0.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope);
        let [total, squares, edges, corners] = &of_terms;
        let mut of_ring = [Lanes::ZERO; ORIENTATIONS];
        for (at, slopes) in of_ring.iter_mut().enumerate() {
            // Orientation 0 shares an edge with 1, and a corner with 7.
            let (by_edge, by_corner) = (at ^ 1, ((at + 1) ^ 1).wrapping_sub(1) % ORIENTATIONS);
            for lane in 0..WIDTH {
                let sum = ring[at].0[lane];
                let slope = total.0[lane]
                    + 2.0 * squares.0[lane] * sum
                    + edges.0[lane] * ring[by_edge].0[lane]
                    + corners.0[lane] * ring[by_corner].0[lane];
                // A saturated sum can only come back.
                let is_stuck = (sum.abs() >= 127.0 / LANE_ONE as f32) & (slope * sum < 0.0);
                slopes.0[lane] = if is_stuck { 0.0 } else { slope };
            }
        }
        of_ring
    }
}

impl Model {
    /// Learns from some positions, and returns the sum of its errors, in hundredths of a disc.
    pub(super) fn learn(&mut self, kernel: impl Kernel, samples: &[Sample], rate: f32) -> f32 {
        vectorised!(kernel, {
            let mut errors = 0.0;
            for (at, sample) in samples.iter().enumerate() {
                let ring = self.ring(&sample.inputs, &samples.get(at + 1).unwrap_or(sample).inputs);
                let (head, gradients) =
                    (&self.heads[sample.empties], &mut self.gradients[sample.empties]);
                let activations = Activations::of(head, &ring);
                let error = activations.score() - sample.target.0 as f32 / OUTPUT_ONE;
                let misses = [error, activations.outputs[Output::Error as usize] - error.abs()];
                let slopes = misses.map(|miss| miss.clamp(-ERROR_LIMIT, ERROR_LIMIT));
                let of_ring = activations.backward(head, &ring, slopes, gradients);
                self.update_rows(&sample.inputs, &of_ring, rate);
                errors += error.abs();
            }
            errors * OUTPUT_ONE
        })
    }

    /// The sums of the rows. Meanwhile those of the `next` position are fetched.
    #[inline(always)]
    fn ring(&self, inputs: &Inputs<WIDTH>, next: &Inputs<WIDTH>) -> Ring {
        let (rows, mut ring) = (self.rows.as_chunks::<WIDTH>().0, [Lanes::ZERO; ORIENTATIONS]);
        for (orientation, lanes) in ring.iter_mut().enumerate() {
            let mut sums = [0i16; WIDTH];
            for (firsts, next) in inputs.firsts().iter().zip(next.firsts()) {
                let [row, next] = [firsts, next].map(|firsts| firsts[orientation] as usize / WIDTH);
                rows[next].iter().step_by(32).for_each(prefetch);
                prefetch(&self.row_history[next]);
                for (sum, weight) in sums.iter_mut().zip(&rows[row]) {
                    *sum = sum.saturating_add(weight & !0xFF);
                }
            }
            for (lane, sum) in lanes.0.iter_mut().zip(&sums) {
                *lane = f32::from(sum >> 8) / LANE_ONE as f32;
            }
        }
        ring
    }

    /// Adagrad, for the rows that a position selects.
    #[inline(always)]
    fn update_rows(&mut self, inputs: &Inputs<WIDTH>, gradients: &Ring, rate: f32) {
        let mut squares = Lanes::ZERO;
        for lanes in gradients {
            squares.add_product(lanes, lanes);
        }
        let square = squares.sum() / (ORIENTATIONS * WIDTH) as f32 + TINY * TINY;
        let scale = USUAL_GRADIENT / square.sqrt();
        let mut histories = [0.0; PATTERNS * ORIENTATIONS];
        for (seen, &first) in histories.iter_mut().zip(inputs.firsts().as_flattened()) {
            let history = &mut self.row_history[first as usize / WIDTH];
            *seen = *history * (1.0 - HISTORY_FADE) + square;
            *history = *seen;
        }
        // In 65,536ths of the rows' unit, so that the high half of a product is the step.
        let mut steps = [0; PATTERNS * ORIENTATIONS];
        let size = rate * ROW_ONE * 65_536.0 / scale;
        for (step, history) in steps.iter_mut().zip(std::hint::black_box(&histories)) {
            *step = saturated(size / (history + FIRST_HISTORY).sqrt());
        }
        // The commonest rows take steps of less than a unit, which must not all round to nothing.
        // So they round at random, by bits that are as good as random.
        let threshold = square.to_bits() as u16;
        let rows = self.rows.as_chunks_mut::<WIDTH>().0;
        let steps = std::hint::black_box(&steps).as_chunks::<ORIENTATIONS>().0;
        for (orientation, gradients) in gradients.iter().enumerate() {
            let mut whole = [0; WIDTH];
            for (whole, gradient) in whole.iter_mut().zip(&gradients.0) {
                *whole = saturated(gradient * scale);
            }
            let whole = *std::hint::black_box(&whole);
            for (firsts, steps) in inputs.firsts().iter().zip(steps) {
                let (first, step) = (firsts[orientation] as usize, steps[orientation]);
                let mut row = rows[first / WIDTH];
                for lane in 0..WIDTH {
                    let units = ((i32::from(whole[lane]) * i32::from(step)) >> 16) as i16;
                    let rounds_up = whole[lane].wrapping_mul(step) as u16 > threshold;
                    row[lane] = row[lane].saturating_sub(units + i16::from(rounds_up));
                }
                rows[first / WIDTH] = row;
            }
        }
    }

    /// Adam, with the gradients that the batch has collected.
    pub(super) fn update_heads(&mut self, kernel: impl Kernel, rate: f32) {
        vectorised!(kernel, {
            for link in 0..=BIASES {
                if self.lacks(link) {
                    continue;
                }
                let mut steps = vec![Lanes([TINY; WIDTH]); self.moments.len()];
                for (empties, gradients) in self.gradients.iter_mut().enumerate() {
                    let gradients = std::mem::replace(&mut gradients[link], Lanes::ZERO);
                    for (direction, share) in directions(empties) {
                        steps[direction].add_scaled(share, &gradients);
                    }
                }
                for (steps, [means, squares]) in steps.iter_mut().zip(&mut self.moments) {
                    for ((step, mean), square) in
                        steps.0.iter_mut().zip(&mut means[link].0).zip(&mut squares[link].0)
                    {
                        *mean += (*step - *mean) * (1.0 - BETA_1);
                        *square += (*step * *step - *square) * (1.0 - BETA_2);
                        *step = -rate * *mean / (square.sqrt() + EPSILON);
                    }
                }
                for (empties, head) in self.heads.iter_mut().enumerate() {
                    for (direction, share) in directions(empties) {
                        head[link].add_scaled(share, &steps[direction]);
                    }
                    for weight in &mut head[link].0 {
                        *weight = weight.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
                    }
                }
            }
        })
    }
}

#[inline(always)]
fn saturated(number: f32) -> i16 {
    nearest(number.clamp(i16::MIN.into(), i16::MAX.into()))
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use fastrand::Rng;

    use super::*;
    use crate::eval::Node;
    use crate::game::kernel::Portable;
    use crate::game::variant::{Small, Variant};
    use crate::game::{Position, Rules};
    use crate::tools::train::patterns;

    #[test]
    fn each_gradient_is_the_slope_that_finite_differences_give() {
        const STEP: f32 = 0.01;
        let mut random = Rng::with_seed(1);
        let mut lanes = |_| Lanes(from_fn(|_| (random.f32() - 0.5) * 0.6));
        let (head, ring): (Dense, Ring) = (from_fn(&mut lanes), from_fn(&mut lanes));
        let mut of_head = [Lanes::ZERO; BIASES + 1];
        let of_ring =
            Activations::of(&head, &ring).backward(&head, &ring, [1.0, 0.0], &mut of_head);
        for (at, gradient) in
            [&of_head[..], &of_ring].concat().into_iter().flat_map(|lanes| lanes.0).enumerate()
        {
            let [below, above] = [-STEP, STEP].map(|change| {
                let mut numbers = [&head[..], &ring].concat();
                numbers[at / WIDTH].0[at % WIDTH] += change;
                let (head, ring) = numbers.split_first_chunk().unwrap();
                Activations::of(head, ring.try_into().unwrap()).score()
            });
            let slope = (above - below) / (2.0 * STEP);
            assert!((slope - gradient).abs() < 1e-3, "{at}: {slope} {gradient}");
        }
    }

    #[test]
    fn steps_of_less_than_a_unit_add_up() {
        const STEPS: u16 = 4000;
        let (random, rules): (_, Rules) = (&mut Rng::with_seed(3), "4x4".parse().unwrap());
        let mut model = Model::zeros(patterns::layout(&rules, 60).unwrap(), 16, false).unwrap();
        let node = Node::new(Small::new(Portable, &rules), Position::start(rules).board());
        let inputs = model.layout.inputs(Portable, node);
        for _ in 0..STEPS {
            model.row_history.fill(1e4);
            // With this history and rate, a gradient of 1 is a step of a tenth of a unit.
            let gradients = [Lanes([0.9 + random.f32() / 5.0; WIDTH]); ORIENTATIONS];
            model.update_rows(&inputs, &gradients, 10.0 / ROW_ONE);
        }
        let moved: f32 = model.rows.iter().map(|&weight| f32::from(weight)).sum();
        let mean_step = moved / (PATTERNS * ORIENTATIONS * WIDTH) as f32 / f32::from(STEPS);
        assert!((-0.12..-0.08).contains(&mean_step), "{mean_step}");
    }

    #[test]
    fn the_quantised_network_scores_as_its_model_and_gives_it_back() {
        let (random, rules): (_, Rules) = (&mut Rng::with_seed(2), "6x6".parse().unwrap());
        let mut model = Model::zeros(patterns::layout(&rules, 100).unwrap(), 36, false).unwrap();
        // Large enough for some sums to saturate.
        model.rows.fill_with(|| random.i16(-8000..8000));
        bytemuck::cast_slice_mut(&mut model.heads).fill_with(|| (random.f32() - 0.5) * 0.2);
        let network = model.quantised().unwrap();
        let mut adopted = Model::zeros(model.layout.clone(), 36, false).unwrap();
        adopted.adopt(&network);
        let variant = Small::new(Portable, &rules);
        let game = std::iter::successors(Some(Position::start(rules)), |position| {
            random.choice(position.children()).map(|(_, child)| child)
        });
        for node in game.map(|position| Node::new(variant, position.board())) {
            let (empties, inputs) =
                (variant.empties(node.board).count_ones(), model.layout.inputs(Portable, node));
            for model in [&model, &adopted] {
                let activations =
                    Activations::of(&model.heads[empties as usize], &model.ring(&inputs, &inputs));
                let outputs = [activations.score(), activations.outputs[Output::Error as usize]];
                for (output, judged) in
                    outputs.into_iter().zip(network.judge(Portable, node, empties))
                {
                    assert!(
                        (output * OUTPUT_ONE - judged.0 as f32).abs() < 8.0,
                        "{output} {judged:?}"
                    );
                }
            }
        }
    }
}
