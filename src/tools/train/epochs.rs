//! The epochs of a fit, and their rounds.
//!
//! In a round, each thread teaches its own copy of the model from its own share of the data. Then
//! the copies are averaged, which is known as local SGD.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::checkpoint::{Checkpoint, Place};
use super::dataset::{Data, Piece};
use super::examples::Examples;
use super::model::Model;
use super::replica::{Replica, Taught};
use super::report::Errors;
use super::{TrainError, random_for, report};
use crate::eval::{Evaluator, Judge};
use crate::game::Centidiscs;
use crate::game::variant::{Variant, VariantTask};

/// A thread's share of a round: a million positions, which mix well and take about a second.
pub(super) const SHARE_PIECES: usize = 128;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);
/// Averaging takes out noise, which allows larger steps, up to this many times as large.
const MOST_BOOST: f32 = 3.0;

pub(crate) enum Progress {
    Examples {
        done: u64,
        total: u64,
    },
    /// The errors are mean absolute ones, in discs.
    Epoch {
        number: u32,
        positions: usize,
        fitted_error: f64,
        held_out: Errors,
    },
}

/// Teaches `model` the rest of a fit, from `place` on.
pub(super) struct Epochs<'a> {
    pub(super) data: &'a Data,
    pub(super) epochs: u32,
    /// The learning rates, as a share of a new network's.
    pub(super) speed: f32,
    pub(super) seed: u64,
    pub(super) threads: usize,
    pub(super) progress: &'a mut dyn FnMut(Progress),
    pub(super) model: &'a mut Model,
    pub(super) place: Place,
    pub(super) checkpoint: &'a Checkpoint,
}

impl VariantTask for Epochs<'_> {
    type Output = Result<(), TrainError>;

    fn run<V: Variant>(self, variant: V) -> Self::Output {
        let Epochs { data, epochs, speed, seed, threads, progress, model, mut place, checkpoint } =
            self;
        // Averaging models that have each seen little would only slow the learning.
        let threads = threads.min(data.pieces.len() / SHARE_PIECES).max(1);
        let copy = |_| Model::zeros(model.layout.clone(), model.squares(), model.linear);
        let mut copies = (1..threads).map(copy).collect::<Result<Vec<_>, _>>()?;
        copies.iter_mut().for_each(|copy| copy.copy(model));
        let held_out = Examples::held_out(variant, data)?;
        let size = |pieces: &[&Piece]| pieces.iter().map(|piece| piece.size).sum::<u64>();
        let (mut evaluator, mut saved) = (Evaluator::general(data.rules), Instant::now());

        while place.epochs < epochs {
            let mut order: Vec<&Piece> = data.pieces.iter().collect();
            random_for(seed, u64::from(place.epochs) + 1).shuffle(&mut order);
            let whole = size(&order);
            let (total, mut taught) = (whole * u64::from(epochs), Taught::default());
            let is_from_start = place.pieces == 0;
            while let Some((past, rest)) =
                order.split_at_checked(place.pieces as usize).filter(|(_, rest)| !rest.is_empty())
            {
                let round =
                    &rest[..rest.len().div_ceil(rest.len().div_ceil(threads * SHARE_PIECES))];
                let before = whole * u64::from(place.epochs) + size(past);
                let done = before + size(round);
                let replicas =
                    round.chunks(round.len().div_ceil(threads)).zip(0..).map(|(pieces, thread)| {
                        let number =
                            u64::from(place.epochs + 1) << 40 | u64::from(place.pieces + thread);
                        Replica {
                            variant,
                            data,
                            pieces,
                            elapsed: [before, done].map(|count| count as f32 / total.max(1) as f32),
                            speed: speed * (threads as f32).sqrt().min(MOST_BOOST),
                            random: random_for(seed, number),
                        }
                    });
                taught += Replica::teach_all(replicas.collect(), model, &mut copies)?;
                place.pieces += round.len() as u32;
                if saved.elapsed() >= CHECKPOINT_INTERVAL {
                    checkpoint.save(model, place)?;
                    saved = Instant::now();
                }
                progress(Progress::Examples { done, total });
            }
            if is_from_start && taught.positions == 0 {
                return Err(TrainError::TooLittleData);
            }
            place = Place { epochs: place.epochs + 1, pieces: 0 };
            checkpoint.save(model, place)?;
            evaluator.judge = Judge::Network(Arc::new(model.quantised()?));
            progress(Progress::Epoch {
                number: place.epochs,
                positions: taught.positions,
                fitted_error: taught.error
                    / taught.positions.max(1) as f64
                    / f64::from(Centidiscs::DISC.0),
                held_out: report::by_phase(variant, &evaluator, &held_out).into_iter().sum(),
            });
        }
        Ok(())
    }
}
