//! Where a repertoire loses discs, and which replies it has no answer to.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::lines::{Folded, Repertoire};
use crate::book::{Book, BookError, Umigame};
use crate::engine::LocalEngine;
use crate::game::{Move, Score};
use crate::record::Game;
use crate::study::archive::distinct_moves;
use crate::study::review::{Effort, Verdict};

/// Values that are closer than this are equal as far as a search can tell.
const LEAST_LOSS: Score = Score::from_discs(1);
/// A reply that loses no more than this by the book needs an answer, even if nobody has played it.
const GOOD_REPLY: Score = Score::from_discs(2);

/// A move of the player that is worse than the best one.
pub(crate) struct Weakness {
    /// Up to the position before the move.
    pub(crate) line: Game,
    pub(crate) verdict: Verdict,
}

/// A reply that the repertoire has no answer to.
pub(crate) struct Gap {
    /// Up to the position before the reply.
    pub(crate) line: Game,
    pub(crate) reply: Move,
    /// The games with this reply, and all that went on from the position.
    pub(crate) games: [u64; 2],
    /// What the reply loses, if the book knows.
    pub(crate) loss: Option<Score>,
    /// The book's answer, and the lines that the player must know to hold its value.
    pub(crate) answer: Option<(Move, u64)>,
    /// Whether the repertoire answers no reply there.
    pub(crate) is_past_end: bool,
}

/// Counts what people have played at a repertoire's positions.
pub(crate) struct Replies<'a> {
    repertoire: &'a Repertoire,
    fewest_empties: u32,
    /// By node and the position after the reply.
    games: HashMap<(usize, Folded), u64>,
}

impl Repertoire {
    /// Each choice of the player, as a line and the move after it.
    pub(crate) fn choices(&self) -> Vec<(Game, Move)> {
        let own = self.nodes.iter().filter(|node| self.asks(&node.position));
        let choices =
            own.flat_map(|node| self.moves(&node.position).into_iter().map(|it| (node.line(), it)));
        choices.collect()
    }
}

impl Weakness {
    /// Reviews one of [`Repertoire::choices`]. `None` if the move loses little or nothing.
    pub(crate) fn of(
        engine: &mut LocalEngine,
        line: Game,
        played: Move,
        effort: Effort,
    ) -> Option<Weakness> {
        let mut whole = line.clone();
        whole.play(played).ok()?;
        let verdict =
            engine.review(&whole, effort.with_from_ply(line.moves().count())).moves.pop()?;
        (verdict.loss() >= LEAST_LOSS).then_some(Weakness { line, verdict })
    }
}

impl<'a> Replies<'a> {
    pub(crate) fn new(repertoire: &'a Repertoire) -> Replies<'a> {
        let fewest_empties =
            repertoire.nodes.iter().map(|it| it.position.empties()).min().unwrap_or(0);
        Replies { repertoire, fewest_empties, games: HashMap::new() }
    }

    /// Moves that were drawn for the players do not count.
    pub(crate) fn add(&mut self, game: &Game) {
        let steps = game.positions().zip(game.positions().skip(1)).skip(game.drawn_plies());
        for (before, after) in
            steps.take_while(|(before, _)| before.empties() >= self.fewest_empties)
        {
            if before.side_to_move() != self.repertoire.side
                && let Some(place) = self.repertoire.place_of(&before)
            {
                *self.games.entry((place, Folded::of(&after))).or_default() += 1;
            }
        }
    }

    /// The replies that people have played or that the book finds good, the most played first. Those
    /// past the end of a line come last.
    pub(crate) fn gaps(&self, book: &Book) -> Result<Vec<Gap>, BookError> {
        let Repertoire { nodes, side, .. } = self.repertoire;
        let (mut gaps, mut umigame) = (Vec::new(), Umigame::new(book));
        let is_answered = |after: &_| !self.repertoire.moves(after).is_empty();
        for (place, node) in
            nodes.iter().enumerate().filter(|it| it.1.position.side_to_move() != *side)
        {
            let (replies, entry) = (distinct_moves(&node.position), book.look_up(&node.position)?);
            let count =
                |after: &_| self.games.get(&(place, Folded::of(after))).copied().unwrap_or(0);
            let total = replies.iter().map(|(_, after)| count(after)).sum();
            let is_past_end = !replies.iter().any(|(_, after)| is_answered(after));
            for (reply, after) in replies.iter().filter(|(_, it)| !is_answered(it) && !it.is_over())
            {
                let loss =
                    entry.as_ref().and_then(|it| Some(it.value.score - it.value_of(*reply)?.score));
                if count(after) > 0 || loss.is_some_and(|loss| loss <= GOOD_REPLY) {
                    let best = book.look_up(after)?.and_then(|it| Some(it.moves.first()?.played));
                    let answer = best.zip(Some(umigame.lines(after, *side)?));
                    let games = [count(after), total];
                    gaps.push(Gap {
                        line: node.line(),
                        reply: *reply,
                        games,
                        loss,
                        answer,
                        is_past_end,
                    });
                }
            }
        }
        gaps.sort_by_key(|gap| {
            (gap.is_past_end, Reverse(gap.games[0]), gap.line.moves().count(), gap.loss)
        });
        Ok(gaps)
    }
}
