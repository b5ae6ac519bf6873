//! What the moves of a review add up to.

use std::cmp::Ordering;

use super::{Fault, Judged, Review};
use crate::game::{Basis, Color, Score};

/// An estimate closer to zero than this favours neither side.
const EVEN: Score = Score::from_discs(1);

/// One player's totals.
#[derive(Debug, Default)]
pub(crate) struct Accuracy {
    pub(crate) moves: u32,
    /// The moves that lost nothing.
    pub(crate) best: u32,
    pub(crate) mistakes: u32,
    pub(crate) blunders: u32,
    pub(crate) loss: Score,
    /// The part of `loss` that is proved.
    pub(crate) exact_loss: Score,
}

/// Whether a score stands for a win, an even game or a loss.
fn prospect(score: Score) -> Ordering {
    if -EVEN < score && score < EVEN { Ordering::Equal } else { score.cmp(&Score::ZERO) }
}

impl Review {
    pub(crate) fn tally(&self, side: Color) -> Accuracy {
        let mut tally = Accuracy::default();
        for judged in self.moves.iter().filter(|judged| judged.side() == side) {
            let loss = judged.loss();
            tally.moves += 1;
            tally.best += u32::from(loss == Score::ZERO);
            tally.mistakes += u32::from(judged.fault() == Some(Fault::Mistake));
            tally.blunders += u32::from(judged.fault() == Some(Fault::Blunder));
            tally.loss = tally.loss + loss;
            if judged.basis == Basis::Exact {
                tally.exact_loss = tally.exact_loss + loss;
            }
        }
        tally
    }

    /// The index of the move where the game turned: the last one that gave up a better prospect for
    /// the one that the game ended with. If the game slid away without such a move, it is the
    /// loser's costliest before the outcome was settled.
    pub(crate) fn turning_point(&self) -> Option<usize> {
        let outcome = prospect(self.moves.last()?.score_for_black());
        let is_as_it_ended = |judged: &Judged| prospect(judged.score_for_black()) == outcome;
        let gave_up = |judged: &Judged| {
            judged.loss() >= EVEN && prospect(judged.best().1) > prospect(judged.score)
        };
        let decisive = self.moves.iter().rposition(|each| gave_up(each) && is_as_it_ended(each));
        decisive.or_else(|| {
            let loser = match outcome {
                Ordering::Less => Color::Black,
                Ordering::Equal => return None,
                Ordering::Greater => Color::White,
            };
            let settled = self.moves.iter().rposition(|judged| !is_as_it_ended(judged))? + 1;
            let costs = self.moves[..=settled].iter().enumerate();
            costs
                .filter(|(_, judged)| judged.side() == loser && judged.loss() >= EVEN)
                .max_by_key(|(_, judged)| judged.loss())
                .map(|(index, _)| index)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Line;
    use crate::game::{Move, Position};
    use crate::study::review::Alternative;

    /// Moves by Black and White in turn: each one's score and its best alternative's, in discs.
    fn review(scores: &[(f64, f64)]) -> Review {
        let start = Position::default();
        let positions = [start, start.play_line("f5").unwrap()];
        let discs = |discs: f64| Score::from_centidiscs((discs * 100.0) as i32);
        let basis = Basis::Estimate;
        let judged = |(index, &(score, other)): (usize, _)| Judged {
            number: index as u32 + 1,
            position: positions[index % 2],
            played: Move::Pass,
            score: discs(score),
            depth: 1,
            basis,
            alternative: Some(Alternative {
                first: Move::Pass,
                line: Line { moves: Vec::new(), score: discs(other), basis, depth: 1 },
            }),
        };
        Review { from_ply: 0, moves: scores.iter().enumerate().map(judged).collect() }
    }

    #[test]
    fn the_game_turns_at_the_last_chance_missed_and_not_at_the_largest_loss() {
        let scores = [(-20., 0.), (-2., 20.), (-2., 2.), (2., 0.), (-30., -2.), (30., 10.)];
        assert_eq!(review(&scores).turning_point(), Some(2));
    }

    #[test]
    fn a_drawn_game_turns_where_a_win_was_let_go() {
        assert_eq!(review(&[(0., 0.), (-4., 0.), (0., 4.), (0., -2.)]).turning_point(), Some(2));
    }

    #[test]
    fn a_game_that_slid_away_turns_at_the_losers_costliest_move_before_that() {
        let scores = [(5., 8.), (-3., -3.), (2., 3.), (4., 0.), (-20., -4.), (20., 0.)];
        assert_eq!(review(&scores).turning_point(), Some(0));
    }

    #[test]
    fn small_differences_between_estimates_turn_nothing() {
        assert_eq!(review(&[(-0.5, 0.25), (0.75, 0.5), (-1.25, -0.75)]).turning_point(), None);
    }
}
