//! Calibrating the tempo bonus: the one that leaves a search's mean score the same at every depth,
//! and the same as the exact one.

use super::deepened::Deepened;
use crate::eval::tempo::{TEMPO_PHASES, Tempo};
use crate::game::Centidiscs;

/// The first plies swing more than those of a real search.
const LEAST_DEPTH: usize = 4;
/// Only close positions count, since they decide games.
const CLOSE: Centidiscs = Centidiscs(1200);
/// In samples: how firmly a bonus is held to zero, and to its neighbours of the same parity.
const STIFFNESS: f64 = 0.5;
const SMOOTHNESS: f64 = 30.0;
/// In samples: what one search's error against the exact score counts. It is large, and much the
/// same at every depth.
const ANCHOR: f64 = 0.1;
const SWEEPS: usize = 20_000;

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    weight: f64,
}

impl Mean {
    fn add(&mut self, value: Centidiscs, weight: f64) {
        self.sum += f64::from(value.0) * weight;
        self.weight += weight;
    }
}

/// What to add to the bonus that `samples` were searched with.
///
/// One more ply moves the leaves from `e` empty squares to `e - 1`, and raises the score of the
/// side to move at `e` by some gain. The bonuses of those two phases must add up to that gain. That
/// leaves open what alternates with the parity, which the errors against solved scores settle.
pub(super) fn correction(samples: &[Deepened]) -> Tempo {
    let [mut gains, mut errors] = [[Mean::default(); TEMPO_PHASES + 2]; 2];
    for Deepened { empties, scores, solved, .. } in samples {
        for (depth, pair) in scores.windows(2).enumerate().skip(LEAST_DEPTH) {
            if (pair[0] + pair[1]).abs() < CLOSE * 2 {
                let (leaves, sign) =
                    (*empties as usize - depth, if depth % 2 == 0 { 1 } else { -1 });
                gains[leaves].add((pair[1] - pair[0]) * sign, 1.0);
                if let Some(solved) = *solved {
                    errors[leaves].add((solved - pair[0]) * sign, ANCHOR);
                }
            }
        }
    }
    // Least squares, by Gauss-Seidel sweeps.
    let mut bonus = [0.0; TEMPO_PHASES + 2];
    for _ in 0..SWEEPS {
        for e in 2..TEMPO_PHASES {
            let (here, above) = (gains[e], gains[e + 1]);
            let pulls =
                here.sum - here.weight * bonus[e - 1] + above.sum - above.weight * bonus[e + 1];
            bonus[e] = (pulls + errors[e].sum + SMOOTHNESS * (bonus[e - 2] + bonus[e + 2]))
                / (here.weight + above.weight + errors[e].weight + 2.0 * SMOOTHNESS + STIFFNESS);
        }
    }
    Tempo(std::array::from_fn(|e| bonus[e].round() as i16))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Risk;

    #[test]
    fn a_side_that_every_depth_underrates_gets_it_back_whichever_is_to_move() {
        let sample = |at: u32| {
            let empties = 14 + at % 30;
            let missed = Centidiscs(if empties.is_multiple_of(2) { 70 } else { -70 });
            let solved = (empties <= 24).then_some(missed);
            Deepened { empties, risk: Risk::USUAL, scores: vec![Centidiscs::ZERO; 11], solved }
        };
        let tempo = correction(&Vec::from_iter((0..9000).map(sample)));
        // Beyond the solved positions the bonus fades slowly, since it is held to zero.
        for empties in (10..28).step_by(2) {
            let [even, odd] = [empties, empties + 1].map(|empties| tempo.at(empties).0);
            assert!((64..=70).contains(&even) && (-70..=-64).contains(&odd), "{tempo:?}");
        }
        assert!((10..30).all(|empties| tempo.for_pick(empties).0.abs() <= 1), "{tempo:?}");
    }

    #[test]
    fn a_saw_tooth_is_shared_between_its_two_plies() {
        let scores = Vec::from_iter((0..=10).map(|depth| Centidiscs(300 + depth % 2 * 80)));
        let sample = |at: u32| Deepened {
            empties: 20 + at % 30,
            risk: Risk::USUAL,
            scores: scores.clone(),
            solved: None,
        };
        let tempo = correction(&Vec::from_iter((0..9000).map(sample)));
        assert!(tempo.0[16..40].iter().all(|bonus| (39..=41).contains(bonus)), "{tempo:?}");
    }
}
