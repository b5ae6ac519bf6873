//! One thread's share of a round of fitting.

use std::ops::AddAssign;
use std::thread;

use super::TrainError;
use super::dataset::{Data, Piece};
use super::examples::{Example, Examples};
use super::learn::Sample;
use super::model::Model;
use crate::eval::Node;
use crate::game::bits::{Bits, Board};
use crate::game::kernel::vectorised;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Rules, Symmetry};

const BATCH: usize = 4096;
const BATCHES_PER_CLIP: usize = 64;
const ROW_RATE: f32 = 0.025;
const DENSE_RATE: f32 = 0.0025;
/// The share of the fit over which the learning rates rise; then they fall to zero.
const WARM_UP: f32 = 0.01;

pub(super) struct Replica<'a, V: Variant> {
    pub(super) variant: V,
    pub(super) data: &'a Data,
    pub(super) pieces: &'a [&'a Piece],
    pub(super) mirror: &'a Mirror<V::Bits>,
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
            error += self.teach_batch(model, batch, pace, number % BATCHES_PER_CLIP == 0);
        }
        Ok(Taught { positions: examples.len(), error })
    }

    fn teach_batch(
        &mut self,
        model: &mut Model,
        batch: &[Example<V::Bits>],
        pace: f32,
        clip: bool,
    ) -> f64 {
        let variant = self.variant;
        vectorised!(variant.kernel(), {
            if clip {
                model.clip_rows();
            }
            // Each example is learned a turn late, so that its rows have time to arrive.
            let (mut waiting, mut error) = (None, 0.0);
            for example in batch.iter().map(Some).chain([None]) {
                let mut next = None;
                if let Some(&Example { board, target }) = example {
                    let node = Node::new(variant, self.mirror.any_image(board, &mut self.random));
                    let inputs = model.layout.inputs(variant.kernel(), node);
                    model.prefetch(&inputs);
                    let empties = variant.empties(board).count() as usize;
                    next = Some(Sample { inputs, empties, target: Centidiscs(target.into()) });
                }
                if let Some(sample) = &waiting {
                    error += f64::from(model.learn(sample, pace * ROW_RATE).abs());
                }
                waiting = next;
            }
            model.update_dense(pace * DENSE_RATE);
            error
        })
    }
}

/// The symmetries of a board, as tables by chunk.
pub(super) struct Mirror<B>(Vec<Vec<[B; 256]>>);

impl<B: Bits> Mirror<B> {
    pub(super) fn new(rules: &Rules) -> Self {
        let squares = B::from_wide(rules.playable());
        let image = |symmetry: Symmetry, chunk: usize, bits: usize| {
            let indices = (0..B::CHUNK_BITS).filter(|bit| bits >> bit & 1 == 1);
            let set =
                indices.fold(B::NONE, |set, bit| set | B::bit(chunk as u32 * B::CHUNK_BITS + bit));
            symmetry.set(rules, set & squares)
        };
        let tables = |symmetry| {
            (0..B::CHUNKS)
                .map(|chunk| std::array::from_fn(|bits| image(symmetry, chunk, bits)))
                .collect()
        };
        Mirror(Symmetry::of(rules).into_iter().map(tables).collect())
    }

    #[inline(always)]
    fn any_image(&self, board: Board<B>, random: &mut fastrand::Rng) -> Board<B> {
        let tables = &self.0[random.usize(..self.0.len())];
        board.map(|bits| {
            // What lies above the chunks, such as a supply of discs, stays.
            let above = bits >> 1 >> (B::CHUNKS as u32 * B::CHUNK_BITS - 1)
                << 1
                << (B::CHUNKS as u32 * B::CHUNK_BITS - 1);
            (0..B::CHUNKS).fold(above, |image, chunk| image | tables[chunk][bits.chunk(chunk)])
        })
    }
}
