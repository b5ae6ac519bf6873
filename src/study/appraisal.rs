//! Weighing a search's scores against the book's.

use crate::book::{BookEntry, BookValue, Noise};
use crate::engine::{Line, LocalEngine};
use crate::game::{Basis, Move, Position, Score};
use crate::search::{Confidence, Iteration};

/// The errors of many leaves partly cancel, which a book's bounds do not count on. So a value that
/// is backed up is as sure as one search whose bounds have this share of the width.
const BACKED_UP_SHARE: f64 = 0.75;

/// What the book says about a position, and how far the engine's own searches of it stray.
pub(crate) struct Appraisal {
    pub(crate) entry: BookEntry,
    noise: Noise,
    empties: u32,
}

impl LocalEngine {
    /// `None` outside the engine's book, or while that is turned off.
    pub(crate) fn appraisal(&mut self, position: &Position) -> Option<Appraisal> {
        let entry = self.book_entry(position)?;
        Some(Appraisal::new(entry, self.noise(position.rules()), position))
    }
}

/// The least that a move can lose against another, by their bounds.
pub(crate) fn least_loss(played: BookValue, other: BookValue) -> Score {
    (other.lower - played.upper).max(Score::ZERO)
}

impl Appraisal {
    pub(crate) fn new(entry: BookEntry, noise: Noise, position: &Position) -> Appraisal {
        Appraisal { entry, noise, empties: position.empties() }
    }

    /// The bounds that a search's own score deserves.
    pub(crate) fn searched(&self, line: &Line) -> BookValue {
        let margin = |iteration| self.noise.margin(self.empties, iteration);
        let margin = match line.basis {
            Basis::Exact => Score::ZERO,
            Basis::Selective(percent) => margin(Iteration::Score(Confidence::at_least(percent))),
            _ => margin(Iteration::Plies(line.depth)),
        };
        BookValue::of_search(line.score, margin)
    }

    /// A searched line for `played`, with the book's score where that is surer, and its bounds. The
    /// book also knows that no move which it lacks is better than its best move out of the book.
    pub(crate) fn refine(&self, played: Move, line: Line) -> (Line, BookValue) {
        let own = self.searched(&line);
        let is_surer = |book: BookValue, in_book: bool| {
            let share = if in_book { BACKED_UP_SHARE } else { 1.0 };
            line.basis == Basis::Book || book.width().discs() * share < own.width().discs()
        };
        let from_book = match self.entry.moves.iter().find(|it| it.played == played) {
            Some(listed) => Some(listed.value).filter(|&value| is_surer(value, listed.in_book)),
            None => {
                self.entry.best_exit.filter(|&exit| is_surer(exit, false) && exit.score < own.score)
            }
        };
        match from_book {
            Some(value) => (Line { score: value.score, basis: Basis::Book, ..line }, value),
            None => (line, own),
        }
    }

    /// The best of `moves`, of which a search has found `line` to be the best.
    pub(crate) fn best_of(&self, moves: &[Move], line: Line) -> (Line, BookValue) {
        let listed = self.entry.moves.iter().filter(|it| moves.contains(&it.played));
        let rivals =
            listed.map(|it| self.refine(it.played, Line { moves: vec![it.played], ..line }));
        let rivals = Vec::from_iter(rivals.filter(|(line, _)| line.basis == Basis::Book));
        let searched = self.refine(line.moves.first().copied().unwrap_or(Move::Pass), line);
        rivals
            .into_iter()
            .fold(searched, |best, it| if it.0.score > best.0.score { it } else { best })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_is_not_surer_than_a_deeper_one_in_the_book() {
        let (score, noise, empties) = (Score::from_discs(2), Noise::UNTRAINED, 40);
        let margin = noise.margin(empties, Iteration::Score(Confidence::at_least(99)));
        let value = BookValue::of_search(score, margin);
        let entry = BookEntry { value, depth: 40, moves: Vec::new(), best_exit: Some(value) };
        let line = Line { moves: Vec::new(), score, basis: Basis::Selective(98), depth: empties };
        let own = Appraisal { entry, noise, empties }.searched(&line);
        assert_eq!([own, value].map(|it| it.to_string()), ["+2.00 (+0.00 to +4.00)"; 2]);
    }
}
