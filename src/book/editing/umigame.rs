//! The Umigame number: how many lines a player must know to hold a position's value.

use std::collections::{HashMap, HashSet};

use crate::book::{Book, BookError, Key};
use crate::game::{Color, Position, Score};

/// Moves this close to the best round to the same number of discs, and count as best too.
const TOLERANCE: Score = Score::from_centidiscs(50);

/// The player picks the best move that needs the fewest lines, and must answer every best move of
/// the opponent. A line ends where the book does. Mirror images count once.
pub(crate) struct Umigame<'a> {
    book: &'a Book,
    /// For the side to move, and for the other.
    known: HashMap<Key, [u64; 2]>,
}

impl<'a> Umigame<'a> {
    pub(crate) fn new(book: &'a Book) -> Umigame<'a> {
        Umigame { book, known: HashMap::new() }
    }

    pub(crate) fn lines(&mut self, position: &Position, player: Color) -> Result<u64, BookError> {
        Ok(self.for_both(position)?[usize::from(player != position.side_to_move())])
    }

    fn for_both(&mut self, position: &Position) -> Result<[u64; 2], BookError> {
        let key = self.book.space.key(position);
        if let Some(&lines) = self.known.get(&key) {
            return Ok(lines);
        }
        let moves = self.book.look_up(position)?.map_or(Vec::new(), |entry| entry.moves);
        let best = moves.iter().take_while(|it| it.value.score + TOLERANCE >= moves[0].value.score);
        let (mut seen, mut lines) = (HashSet::new(), None);
        for child in best.filter_map(|choice| position.play(choice.played).ok()) {
            if seen.insert(self.book.space.key(&child)) {
                let [other, own] = self.for_both(&child)?;
                let [fewest, all] = lines.unwrap_or([own, 0]);
                lines = Some([own.min(fewest), other.saturating_add(all)]);
            }
        }
        Ok(*self.known.entry(key).or_insert(lines.unwrap_or([1, 1])))
    }
}
