//! A review in words, for a table and for the comment of an annotated game.

#[cfg(feature = "tools")]
use super::json::BookExit;
use super::json::{ReviewJson, VerdictJson};
use crate::game::Score;

/// A loss without its sign.
pub(crate) fn unsigned(loss: Score) -> String {
    loss.to_string().trim_start_matches('+').into()
}

impl ReviewJson {
    /// `None` for a game that has no named opening, and leaves no book.
    #[cfg(feature = "tools")]
    pub(crate) fn opening_sentence(&self) -> Option<String> {
        let name = self.opening.iter().map(|name| format!("Opening: {name}."));
        let exit = self.left_book.iter().map(|BookExit { number, side, played }| {
            format!("{side} left the book at move {number}, with {played}.")
        });
        name.chain(exit).reduce(|name, exit| format!("{name} {exit}"))
    }

    /// How far the verdicts can be trusted.
    pub(crate) fn depth_sentence(&self) -> String {
        let searched = self.depth.map(|depth| format!("searched to depth {depth} or more"));
        let solved = self.exact_from.map(|empties| format!("solved from {empties} empty squares"));
        let parts = Vec::from_iter(searched.into_iter().chain(solved));
        match self.from_ply {
            _ if parts.is_empty() => String::new(),
            0 => format!("Moves were {}.", parts.join(", and ")),
            ply => {
                format!("Only moves after the first {ply} were judged: {}.", parts.join(", and "))
            }
        }
    }

    pub(crate) fn turning_sentence(&self) -> String {
        match (self.moves.iter().find(|verdict| verdict.turning_point), self.turning_point) {
            (Some(VerdictJson { number, side, played, score, best, best_score, basis, .. }), _) => {
                format!(
                    "The game turned at move {number}: {side} played {played} for {score}, \
                     and {best} gives {best_score} ({basis})."
                )
            }
            (None, Some(number)) => format!("The game turned at move {number}."),
            (None, None) => "No move turned the game.".into(),
        }
    }
}

impl VerdictJson {
    /// `None` for a move that is no mistake.
    pub(crate) fn fault_sentence(&self) -> Option<String> {
        let VerdictJson { number, side, played, best, .. } = self;
        let (mark, loss) = (self.mark.as_deref()?, unsigned(self.loss));
        Some(format!("Move {number}: {side}'s {played}{mark} loses {loss} against {best}."))
    }
}
