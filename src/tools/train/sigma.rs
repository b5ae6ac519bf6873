//! Calibrating ProbCut: how far deep scores stray from shallow ones under these weights.

use super::deepened::Deepened;
use super::examples::Example;
use crate::eval::sigma::{MOST_EMPTIES, SIGMA_TERMS, SigmaModel, terms};
use crate::eval::{Node, Risk};
use crate::game::Centidiscs;
use crate::game::bits::Bits;
use crate::game::variant::Variant;
use crate::search::{Worker, WorkerTask};

/// A size with fewer solves than this would bend the curve at its end.
const FEWEST_SOLVES: usize = 25;
/// The standard deviation of a normal distribution, in its mean absolute deviations.
const DEVIATIONS_PER_MEAN: f64 = 1.2533;

/// Least squares, held near `prior` where the samples say nothing.
struct Regression {
    /// The normal equations, each with its right side last.
    equations: [[f64; SIGMA_TERMS + 1]; SIGMA_TERMS],
}

impl Regression {
    fn new(prior: [f32; SIGMA_TERMS]) -> Regression {
        const STIFFNESS: f64 = 0.1;
        let mut equations = [[0.0; SIGMA_TERMS + 1]; SIGMA_TERMS];
        for (term, equation) in equations.iter_mut().enumerate() {
            (equation[term], equation[SIGMA_TERMS]) =
                (STIFFNESS, STIFFNESS * f64::from(prior[term]));
        }
        Regression { equations }
    }

    fn add(&mut self, terms: [f32; SIGMA_TERMS], difference: Centidiscs) {
        let deviation = f64::from(difference.abs().0) * DEVIATIONS_PER_MEAN;
        for (equation, term) in self.equations.iter_mut().zip(terms) {
            for (sum, other) in
                equation.iter_mut().zip(terms.map(f64::from).into_iter().chain([deviation]))
            {
                *sum += f64::from(term) * other;
            }
        }
    }

    /// The equations are positive definite, so elimination needs no pivoting.
    fn solve(mut self) -> [f32; SIGMA_TERMS] {
        for term in 0..SIGMA_TERMS {
            let pivot = self.equations[term].map(|value| value / self.equations[term][term]);
            for equation in &mut self.equations {
                *equation =
                    std::array::from_fn(|column| equation[column] - equation[term] * pivot[column]);
            }
            self.equations[term] = pivot;
        }
        self.equations.map(|equation| equation[SIGMA_TERMS] as f32)
    }
}

pub(super) fn fit(prior: &SigmaModel, samples: &[Deepened]) -> SigmaModel {
    let (mut midgame, mut endgame) =
        (Regression::new(prior.midgame), Regression::new(prior.endgame));
    let solves = |size| samples.iter().filter(move |at| at.empties == size && at.solved.is_some());
    let sizes = 0..=u32::from(u8::MAX);
    let measured = sizes.rev().find(|&size| solves(size).count() >= FEWEST_SOLVES);
    let solved_empties = measured.unwrap_or(prior.solved_empties.into());
    for Deepened { empties, risk, scores, solved } in samples {
        let usual = |difference: Centidiscs| difference * 100 / prior.percent(*empties, *risk);
        for (deep, &deep_score) in (0..).zip(scores).skip(1) {
            for (shallow, &score) in (0..=deep / 2).zip(scores) {
                midgame.add(terms(*empties, shallow, deep - shallow), usual(deep_score - score));
            }
        }
        if let Some(solved) = solved.filter(|_| *empties <= solved_empties) {
            for (shallow, &score) in (0..=empties / 2).zip(scores) {
                endgame.add(terms(*empties, shallow, 0), usual(solved - score));
            }
        }
    }
    let solved_empties = solved_empties as u8;
    SigmaModel { midgame: midgame.solve(), endgame: endgame.solve(), solved_empties, ..*prior }
}

/// Finds the mean risk of some positions with each number of empty squares.
#[derive(Clone)]
pub(super) struct MeanRisks<'a>(pub(super) &'a [Vec<Example<u128>>]);

impl WorkerTask for MeanRisks<'_> {
    type Output = [Risk; MOST_EMPTIES + 1];

    fn run<V: Variant>(self, worker: &mut Worker<V>) -> Self::Output {
        const ENOUGH: usize = 2000;
        std::array::from_fn(|empties| {
            let (mut sum, mut count) = (usize::from(Risk::USUAL.0), 1);
            for &Example { board, .. } in self.0.get(empties).into_iter().flatten().take(ENOUGH) {
                let node = Node::new(worker.variant, board.map(V::Bits::from_wide));
                (sum, count) = (sum + usize::from(worker.guess(node).risk.0), count + 1);
            }
            Risk((sum / count) as u8)
        })
    }
}
