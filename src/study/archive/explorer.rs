//! What was played from a position, and how those games ended.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::pattern::{Pattern, Sighting, distinct_moves};
use super::results::Results;
use crate::book::{Book, BookError};
use crate::game::{Move, NamedOpening, Position, Score};
use crate::record::{Entry, Game};

/// Takes in games, and then tells its [`Exploration`].
pub(crate) struct Explorer {
    position: Position,
    opening: Option<&'static NamedOpening>,
    pattern: Pattern,
    /// For each legal move, the one that stands for it and its mirror images.
    stand_in: HashMap<Move, Move>,
    searched: u64,
    results: Results,
    moves: HashMap<Move, Results>,
    listed: Vec<Sighted>,
    most_listed: usize,
}

/// Tallies and scores are for the side to move, and moves are in the orientation asked.
pub(crate) struct Exploration {
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) position: Position,
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) opening: Option<&'static NamedOpening>,
    /// How many games were looked at.
    pub(crate) searched: u64,
    /// Those that reach the position, whether or not they go on.
    pub(crate) results: Results,
    /// The most played first.
    pub(crate) moves: Vec<Continuation>,
    /// The book's best move and its value.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) book: Option<(Move, Score)>,
    /// The latest of the games, latest first.
    pub(crate) listed: Vec<Sighted>,
}

pub(crate) struct Continuation {
    pub(crate) played: Move,
    pub(crate) results: Results,
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) book: Option<Score>,
    /// The opening that this move makes.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) opening: Option<&'static NamedOpening>,
}

/// A game that reaches the position.
pub(crate) struct Sighted {
    pub(crate) entry: Box<Entry>,
    sighting: Sighting,
    /// The date, where it is understood, and then the place in the input.
    recency: (Option<String>, u64),
}

impl Sighted {
    /// The moves from the position on, in the orientation asked.
    pub(crate) fn sequel(&self) -> impl Iterator<Item = Move> {
        sequel(&self.entry.game, self.sighting)
    }

    /// The whole game in the orientation asked, and the number of its moves before the position.
    pub(crate) fn turned(&self) -> (Game, usize) {
        (self.entry.game.clone().mapped(self.sighting.turn), self.sighting.ply)
    }
}

fn sequel(game: &Game, Sighting { ply, turn }: Sighting) -> impl Iterator<Item = Move> {
    game.moves().skip(ply).filter_map(move |played| turn.map_move(&game.rules(), played))
}

impl Explorer {
    /// Explores the position after `line`, and lists at most `most_listed` of its games.
    pub(crate) fn new(line: &Game, most_listed: usize) -> Explorer {
        let position = line.position();
        let distinct = distinct_moves(&position);
        let with_stand_in = |(played, child): (Move, Position)| {
            let is_alike = |(_, other): &&(_, Position)| other.canonical().0 == child.canonical().0;
            Some((played, distinct.iter().find(is_alike)?.0))
        };
        Explorer {
            position,
            opening: line.opening(),
            pattern: Pattern::of(&position),
            stand_in: position.children().into_iter().filter_map(with_stand_in).collect(),
            searched: 0,
            results: Results::default(),
            moves: HashMap::new(),
            listed: Vec::new(),
            most_listed,
        }
    }

    pub(crate) fn add(&mut self, entry: Entry) {
        self.searched += 1;
        let game = &entry.game;
        let Some(sighting) = self.pattern.find(game) else { return };
        let (result, side) = (game.result(), self.position.side_to_move());
        self.results.add(result, side);
        if let Some(&next) = sequel(game, sighting).next().and_then(|it| self.stand_in.get(&it)) {
            self.moves.entry(next).or_default().add(result, side);
        }
        if self.most_listed > 0 {
            let date = game.date.as_ref().filter(|date| date.year().is_some());
            let recency = (date.map(|date| date.calendar('-')), self.searched);
            self.listed.push(Sighted { entry: Box::new(entry), sighting, recency });
            if self.listed.len() / 2 >= self.most_listed {
                self.keep_latest();
            }
        }
    }

    fn keep_latest(&mut self) {
        self.listed.sort_unstable_by(|one, other| other.recency.cmp(&one.recency));
        self.listed.truncate(self.most_listed);
    }

    pub(crate) fn finish(mut self, book: &Book) -> Result<Exploration, BookError> {
        self.keep_latest();
        let Explorer { position, opening, searched, results, listed, .. } = self;
        let entry = book.look_up(&position)?;
        let continuation = |(played, results)| Continuation {
            played,
            results,
            book: entry.as_ref().and_then(|entry| entry.value_of(played)).map(|it| it.score),
            opening: position.play(played).ok().and_then(|child| NamedOpening::at(&child)),
        };
        let mut moves = Vec::from_iter(self.moves.into_iter().map(continuation));
        moves.sort_by_key(|it| (Reverse(it.results.games), it.played));
        let best = entry.as_ref().and_then(|entry| entry.moves.first());
        let book =
            best.and_then(|best| Some((*self.stand_in.get(&best.played)?, best.value.score)));
        Ok(Exploration { position, opening, searched, results, moves, book, listed })
    }
}
