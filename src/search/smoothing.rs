//! Smoothing: near the leaves, a position's score is drawn toward its own evaluation.
//!
//! A search of a ply or two errs almost as much as the evaluation, but not in the same way, so a mix
//! of both is nearer the truth than either. It also makes a result that the evaluation expects
//! cheaper to show, because the moves are then asked about an easier bound.

use super::tuning::{FRONTIER_SMOOTHING, SMOOTHING};
use crate::game::{Centidiscs, Discs};

/// Deeper searches are left as they are, so that more depth always overrules the evaluation.
const SMOOTHED_DEPTH: u32 = 6;
/// Shares are parts of this.
const WHOLE: i32 = 256;

#[derive(Clone, Copy, Debug)]
pub(super) struct Smoothing {
    guess: Centidiscs,
    /// The share that the search keeps.
    kept: i32,
    /// A wipe-out is a proof, and is never drawn back.
    most: Centidiscs,
}

impl Smoothing {
    /// For a search to `depth` of a position whose evaluation is `guess`.
    #[inline(always)]
    pub(super) fn new(guess: Centidiscs, depth: u32, most: Discs) -> Smoothing {
        let percent = match depth {
            ..=1 => FRONTIER_SMOOTHING.get(),
            2..=SMOOTHED_DEPTH => SMOOTHING.get() / depth as i32,
            _ => 0,
        };
        Smoothing { guess, kept: WHOLE - percent * WHOLE / 100, most: most.centidiscs() }
    }

    /// The score of the position, from that of its best move.
    #[inline(always)]
    pub(super) fn score(self, best: Centidiscs) -> Centidiscs {
        let drawn = self.guess + Centidiscs(((best - self.guess).0 * self.kept).div_euclid(WHOLE));
        if best.abs() >= self.most { best } else { drawn }
    }

    /// What a move must beat for the position to beat `alpha`.
    #[inline(always)]
    pub(super) fn alpha(self, alpha: Centidiscs) -> Centidiscs {
        if self.kept == WHOLE || alpha < -self.most || alpha >= self.most {
            return alpha;
        }
        let lead = (((alpha - self.guess).0 + 1) * WHOLE - 1).div_euclid(self.kept);
        (self.guess + Centidiscs(lead)).max(-self.most).min(self.most - Centidiscs::ONE)
    }

    /// The same for both ends of a window.
    #[inline(always)]
    pub(super) fn window(self, [alpha, beta]: [Centidiscs; 2]) -> [Centidiscs; 2] {
        [self.alpha(alpha), self.alpha(beta - Centidiscs::ONE) + Centidiscs::ONE]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_beats_a_bound_exactly_when_its_best_move_beats_the_eased_one() {
        let (mut random, most) = (fastrand::Rng::with_seed(1), Discs(4));
        for _ in 0..20_000 {
            let guess = Centidiscs(random.i32(-399..=399));
            let smoothing = Smoothing::new(guess, random.u32(1..=8), most);
            let (alpha, best) =
                (Centidiscs(random.i32(-410..=410)), Centidiscs(random.i32(-400..=400)));
            let score = smoothing.score(best);
            assert_eq!(
                score > alpha,
                best > smoothing.alpha(alpha),
                "{smoothing:?} {alpha:?} {best:?}"
            );
            assert_eq!(score.abs() == most.centidiscs(), best.abs() == most.centidiscs());
        }
    }
}
