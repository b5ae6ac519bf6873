//! Measuring an evaluation's error, by phase of the game.

use super::TrainError;
use super::dataset::Data;
use super::examples::{Example, Examples};
use crate::eval::{Evaluator, Node};
use crate::game::bits::Bits;
use crate::game::kernel::{InstructionSet, vectorised};
use crate::game::variant::{Variant, VariantTask, dispatch};
use crate::game::{Centidiscs, Shape};

/// A phase spans this many numbers of empty squares, counted from one.
pub(crate) const PHASE_EMPTIES: usize = 10;

/// Sums of errors, in discs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Errors {
    pub(crate) positions: u64,
    absolute: f64,
    squared: f64,
}

impl Errors {
    pub(crate) fn mean(self) -> f64 {
        self.absolute / self.positions.max(1) as f64
    }

    pub(crate) fn root_mean_square(self) -> f64 {
        (self.squared / self.positions.max(1) as f64).sqrt()
    }
}

impl std::iter::Sum for Errors {
    fn sum<I: Iterator<Item = Errors>>(parts: I) -> Errors {
        parts.fold(Errors::default(), |sum, part| Errors {
            positions: sum.positions + part.positions,
            absolute: sum.absolute + part.absolute,
            squared: sum.squared + part.squared,
        })
    }
}

pub(super) fn by_phase<V: Variant>(
    variant: V,
    evaluator: &Evaluator,
    examples: &[Example<V::Bits>],
) -> Vec<Errors> {
    let shape = &Shape::new(&evaluator.rules);
    let mut phases = vec![Errors::default(); (variant.size() as usize).div_ceil(PHASE_EMPTIES)];
    for &Example { board, target } in examples {
        let score = vectorised!(
            variant.kernel(),
            evaluator.judge(variant, shape, Node::new(variant, board), Centidiscs::ZERO).score
        );
        let error = f64::from(score.0 - i32::from(target)) / f64::from(Centidiscs::DISC.0);
        let phase = &mut phases
            [(variant.empties(board).count() as usize).saturating_sub(1) / PHASE_EMPTIES];
        *phase = [*phase, Errors { positions: 1, absolute: error.abs(), squared: error * error }]
            .into_iter()
            .sum();
    }
    phases
}

/// The errors on the games that a fit holds out, or on all games of data that it has never seen.
pub(crate) fn measure(
    evaluator: &Evaluator,
    data: &Data,
    all_games: bool,
) -> Result<Vec<Errors>, TrainError> {
    struct Measure<'a>(Evaluator, &'a Data, bool);

    impl VariantTask for Measure<'_> {
        type Output = Result<Vec<Errors>, TrainError>;

        fn run<V: Variant>(self, variant: V) -> Self::Output {
            let Measure(evaluator, data, all_games) = self;
            data.pieces.iter().try_fold(by_phase(variant, &evaluator, &[]), |sums, piece| {
                let Examples { fitted, mut held_out } = Examples::of(variant, data, [piece])?;
                if all_games {
                    held_out.extend(fitted);
                }
                let more = by_phase(variant, &evaluator, &held_out);
                Ok(sums
                    .into_iter()
                    .zip(more)
                    .map(|(sum, more)| [sum, more].into_iter().sum())
                    .collect())
            })
        }
    }

    let evaluator = Evaluator { rules: data.rules, ..evaluator.clone() };
    dispatch(InstructionSet::best(), &data.rules, Measure(evaluator, data, all_games))
}
