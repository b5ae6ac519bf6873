//! A review as a game that other programs open.

use super::{Review, ReviewJson, VerdictJson};
use crate::game::Color;
use crate::record::Game;

impl Review {
    /// The game with the review's score on each move, and its mistakes in the comment.
    pub fn annotated_game(&self) -> Game {
        self.annotated_for(None)
    }

    /// With `only`, the other side's mistakes are left out.
    pub(crate) fn annotated_for(&self, only: Option<Color>) -> Game {
        let score_at = |ply| self.moves.iter().find(|it| it.ply == ply).map(|it| it.score);
        let mut game = self.game().clone().with_scores((0..).map(score_at));
        let json = ReviewJson::new(self, only);
        let faults = json.moves.iter().filter_map(VerdictJson::fault_sentence);
        let verdict =
            ["Reviewed by Outflank.".into(), json.depth_sentence(), json.turning_sentence()];
        let sentences = game.comment.take().into_iter().chain(verdict).chain(faults);
        game.comment = Some(Vec::from_iter(sentences).join(" "));
        game
    }
}
