//! What the moves of a review add up to.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Fault, Review, Verdict};
use crate::game::{Basis, Color, Score};

/// An estimate closer to zero than this favours neither side.
const EVEN: Score = Score::from_discs(1);

/// One player's totals in a review.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Accuracy {
    /// The moves that were judged.
    pub moves: u32,
    /// Those that lost nothing.
    pub best_moves: u32,
    /// Those that are a [`Fault::Mistake`].
    pub mistakes: u32,
    /// Those that are a [`Fault::Blunder`].
    pub blunders: u32,
    /// What they lost in all.
    pub loss: Score,
    /// The part of `loss` that is proved.
    pub exact_loss: Score,
}

/// Whether a score stands for a win, an even game or a loss.
fn prospect(score: Score) -> Ordering {
    if -EVEN < score && score < EVEN { Ordering::Equal } else { score.cmp(&Score::ZERO) }
}

impl Review {
    /// The totals of one side.
    pub fn accuracy(&self, side: Color) -> Accuracy {
        let mut accuracy = Accuracy::default();
        for verdict in self.moves.iter().filter(|verdict| verdict.side() == side) {
            let loss = verdict.loss();
            accuracy.moves += 1;
            accuracy.best_moves += u32::from(loss == Score::ZERO);
            accuracy.mistakes += u32::from(verdict.fault() == Some(Fault::Mistake));
            accuracy.blunders += u32::from(verdict.fault() == Some(Fault::Blunder));
            accuracy.loss = accuracy.loss + loss;
            if verdict.basis == Basis::Exact {
                accuracy.exact_loss = accuracy.exact_loss + loss;
            }
        }
        accuracy
    }

    /// The move where the game turned: the last one that gave up a better prospect for
    /// the one that the game ended with. If the game slid away without such a move, it is the
    /// loser's costliest before the outcome was settled.
    pub fn turning_point(&self) -> Option<&Verdict> {
        let outcome = prospect(self.moves.last()?.score_for_black());
        let is_as_it_ended = |verdict: &Verdict| prospect(verdict.score_for_black()) == outcome;
        let is_costly = |verdict: &Verdict| verdict.loss() >= EVEN && !verdict.may_be_sound();
        let gave_up = |verdict: &Verdict| {
            is_costly(verdict) && prospect(verdict.best().1) > prospect(verdict.score)
        };
        let decisive = self.moves.iter().rfind(|each| gave_up(each) && is_as_it_ended(each));
        decisive.or_else(|| {
            let loser = match outcome {
                Ordering::Less => Color::Black,
                Ordering::Equal => return None,
                Ordering::Greater => Color::White,
            };
            let settled = self.moves.iter().rposition(|verdict| !is_as_it_ended(verdict))? + 1;
            self.moves[..=settled]
                .iter()
                .filter(|verdict| verdict.side() == loser && is_costly(verdict))
                .max_by_key(|verdict| verdict.loss())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Line;
    use crate::game::{Move, Position};

    /// Moves by Black and White in turn: each one's score and its best alternative's, in discs.
    fn turning_ply(scores: &[(f64, f64)]) -> Option<usize> {
        let start = Position::default();
        let positions = [start, start.play_line("f5").unwrap()];
        let discs = |discs: f64| Score::from_centidiscs((discs * 100.0) as i32);
        let basis = Basis::Estimate;
        let verdict = |(index, &(score, other)): (usize, _)| Verdict {
            number: index as u32 + 1,
            ply: index,
            position: positions[index % 2],
            played: Move::Pass,
            score: discs(score),
            depth: 1,
            basis,
            least_loss: None,
            alternative: Some(Line {
                moves: vec![Move::Pass],
                score: discs(other),
                basis,
                depth: 1,
            }),
        };
        let moves = scores.iter().enumerate().map(verdict).collect();
        let (game, from_ply, elapsed) = Default::default();
        Review { book_exit: None, game, from_ply, moves, elapsed }
            .turning_point()
            .map(|verdict| verdict.ply)
    }

    #[test]
    fn the_game_turns_at_the_last_chance_missed_and_not_at_the_largest_loss() {
        let scores = [(-20., 0.), (-2., 20.), (-2., 2.), (2., 0.), (-30., -2.), (30., 10.)];
        assert_eq!(turning_ply(&scores), Some(2));
    }

    #[test]
    fn a_drawn_game_turns_where_a_win_was_let_go() {
        assert_eq!(turning_ply(&[(0., 0.), (-4., 0.), (0., 4.), (0., -2.)]), Some(2));
    }

    #[test]
    fn a_game_that_slid_away_turns_at_the_losers_costliest_move_before_that() {
        let scores = [(5., 8.), (-3., -3.), (2., 3.), (4., 0.), (-20., -4.), (20., 0.)];
        assert_eq!(turning_ply(&scores), Some(0));
    }

    #[test]
    fn small_differences_between_estimates_turn_nothing() {
        assert_eq!(turning_ply(&[(-0.5, 0.25), (0.75, 0.5), (-1.25, -0.75)]), None);
    }
}
