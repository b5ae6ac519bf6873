//! One thread's share of a round of fitting.

use std::ops::AddAssign;
use std::thread;

use super::TrainError;
use super::dataset::{Data, Piece};
use super::examples::{Example, Examples};
use super::learn::Sample;
use super::model::Model;
use crate::eval::Node;
use crate::game::Centidiscs;
use crate::game::bits::Bits;
use crate::game::kernel::vectorised;
use crate::game::variant::Variant;

const BATCH: usize = 4096;
/// The examples whose rows are looked up together.
const SAMPLES: usize = 64;
const ROW_RATE: f32 = 0.028;
const HEAD_RATE: f32 = 0.002;
/// The share of the fit over which the learning rates rise; then they fall to zero.
const WARM_UP: f32 = 0.01;

pub(super) struct Replica<'a, V: Variant> {
    pub(super) variant: V,
    pub(super) data: &'a Data,
    pub(super) pieces: &'a [&'a Piece],
    /// The shares of the whole fit that are done before and after it.
    pub(super) elapsed: [f32; 2],
    /// Scales the learning rates.
    pub(super) speed: f32,
    pub(super) random: fastrand::Rng,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Taught {
    pub(super) positions: usize,
    /// The sum of the absolute errors, in hundredths of a disc.
    pub(super) error: f64,
}

impl AddAssign for Taught {
    fn add_assign(&mut self, other: Taught) {
        self.positions += other.positions;
        self.error += other.error;
    }
}

impl<V: Variant> Replica<'_, V> {
    /// Teaches the first replica to `model` and the others to `copies` of it, and leaves each as their mean.
    pub(super) fn teach_all(
        replicas: Vec<Self>,
        model: &mut Model,
        copies: &mut [Model],
    ) -> Result<Taught, TrainError> {
        let count = replicas.len();
        let taught = thread::scope(|scope| {
            let pupils = replicas.into_iter().zip([&mut *model].into_iter().chain(&mut *copies));
            let spawn = |(replica, pupil): (Self, _)| {
                thread::Builder::new().spawn_scoped(scope, || replica.teach(pupil))
            };
            let mut taught = Taught::default();
            for teacher in pupils.map(spawn).collect::<Result<Vec<_>, _>>()? {
                taught +=
                    teacher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            }
            Ok(taught)
        });
        model.average(copies, count)?;
        taught
    }

    fn teach(mut self, model: &mut Model) -> Result<Taught, TrainError> {
        let examples = Examples::of(self.variant, self.data, self.pieces.iter().copied())?;
        let mut examples = examples.thinned(self.variant, &mut self.random).fitted;
        self.random.shuffle(&mut examples);
        let ([first, last], mut error) = (self.elapsed, 0.0);
        for (number, batch) in examples.chunks(BATCH).enumerate() {
            let elapsed = first + (last - first) * (number * BATCH) as f32 / examples.len() as f32;
            let pace = self.speed * (elapsed / WARM_UP + 0.05).min(1.0 - elapsed);
            error += self.teach_batch(model, batch, pace);
        }
        Ok(Taught { positions: examples.len(), error })
    }

    fn teach_batch(&mut self, model: &mut Model, batch: &[Example<V::Bits>], pace: f32) -> f64 {
        let (variant, mut samples, mut error) = (self.variant, Vec::new(), 0.0);
        for examples in batch.chunks(SAMPLES) {
            let (layout, prepared) = (&model.layout, &mut samples);
            vectorised!(variant.kernel(), {
                prepared.clear();
                for &Example { board, target } in examples {
                    let inputs = layout.inputs(variant.kernel(), Node::new(variant, board));
                    let empties = variant.empties(board).count() as usize;
                    prepared.push(Sample { inputs, empties, target: Centidiscs(target.into()) });
                }
            });
            error += f64::from(model.learn(variant.kernel(), &samples, pace * ROW_RATE));
        }
        model.update_heads(variant.kernel(), pace * HEAD_RATE);
        error
    }
}
