//! The openings that a player chooses with one colour, and where they part from the book.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::pattern::distinct_moves;
use super::results::Results;
use crate::book::{Book, BookError, BookMove};
use crate::game::{Color, Move, Position, Score};
use crate::record::Game;

/// Book values that are closer than this are equal as far as the book can tell.
const LEAST_LOSS: Score = Score::from_discs(1);
/// By default a line is shown if it has this share of the games.
const USUAL_SHARE: u64 = 20;
/// Some 60 MB. No person's games come near it, but an engine's may.
const MOST_STEPS: usize = 400_000;

/// A digest of two positions, each folded by symmetry.
#[derive(PartialEq, Eq, Hash)]
struct Step(u64);

impl Step {
    fn between(from: &Position, to: &Position) -> Step {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        Step(hasher.hash_one([from.canonical().0, to.canonical().0]))
    }
}

/// Takes in one player's games with one colour, and then tells the [`Repertoire`].
pub(crate) struct RepertoireBuilder {
    side: Color,
    start: Position,
    results: Results,
    /// The games of each step from one position to the next, by the number of discs placed before it.
    layers: Vec<HashMap<Step, Results>>,
    /// With more steps than this, the last layer is given up.
    pub(super) most_steps: usize,
}

/// Tallies and scores are for the player.
pub(crate) struct Repertoire {
    pub(crate) side: Color,
    pub(crate) results: Results,
    /// How many moves of each game were followed.
    pub(crate) depth: usize,
    /// A tree from the top down, with the most played branch first.
    pub(crate) branches: Vec<Branch>,
    /// The most played first.
    pub(crate) departures: Vec<Departure>,
}

/// A run of moves that the same number of games share.
pub(crate) struct Branch {
    /// How many branches lead to it.
    pub(crate) level: usize,
    /// From the start.
    pub(crate) line: Game,
    /// How many of the line's moves belong to those earlier branches.
    pub(crate) fork: usize,
    pub(crate) results: Results,
    /// Whether it runs into a position that an earlier branch has.
    pub(crate) transposes: bool,
}

/// The player's first move in a line that the book has as worse than its best, or does not have.
pub(crate) struct Departure {
    /// Up to the position before the move.
    pub(crate) line: Game,
    pub(crate) played: Move,
    pub(crate) best: Move,
    /// `None` if the book has no value for the move.
    pub(crate) loss: Option<Score>,
    pub(crate) results: Results,
}

/// What a walk over the steps has seen and found.
struct Walk<T> {
    seen: HashSet<Position>,
    found: Vec<T>,
}

impl<T> Walk<T> {
    fn new() -> Walk<T> {
        Walk { seen: HashSet::new(), found: Vec::new() }
    }

    fn is_first_at(&mut self, line: &Game) -> bool {
        self.seen.insert(line.position().canonical().0)
    }
}

fn extended(line: &Game, played: Move) -> Game {
    let mut line = line.clone();
    line.play(played).expect("the move was generated for this position");
    line
}

impl RepertoireBuilder {
    /// Follows each game from `start` for `depth` moves, or fewer if they would fill the memory.
    pub(crate) fn new(side: Color, start: Position, depth: usize) -> RepertoireBuilder {
        let layers = (0..depth).map(|_| HashMap::new()).collect();
        RepertoireBuilder {
            side,
            start,
            results: Results::default(),
            layers,
            most_steps: MOST_STEPS,
        }
    }

    /// A game with another start counts only in the total.
    pub(crate) fn add(&mut self, game: &Game) {
        let result = game.result();
        self.results.add(result, self.side);
        if game.start().canonical().0 != self.start.canonical().0 {
            return;
        }
        let (mut positions, mut from) = (game.positions().skip(1), game.start());
        while let depth = self.depth_of(&from)
            && let Some((layer, to)) = self.layers.get_mut(depth).zip(positions.next())
        {
            layer.entry(Step::between(&from, &to)).or_default().add(result, self.side);
            from = to;
        }
        if self.layers.iter().map(HashMap::len).sum::<usize>() > self.most_steps {
            self.layers.pop();
        }
    }

    fn depth_of(&self, position: &Position) -> usize {
        (self.start.empties() - position.empties()) as usize
    }

    /// `least_games` is what a branch needs; by default a twentieth of the games.
    pub(crate) fn finish(
        &self,
        least_games: Option<u64>,
        book: &Book,
    ) -> Result<Repertoire, BookError> {
        let start = Game::new(self.start);
        let least_games = least_games.unwrap_or(self.results.games.div_ceil(USUAL_SHARE));
        let (mut tree, mut search) = (Walk::new(), Walk::new());
        self.branch_out(&start, 0, least_games, &mut tree);
        self.find_departures(&start, book, &mut search)?;
        let (branches, mut departures) = (tree.found, search.found);
        departures.sort_by_key(|it| (Reverse(it.results.games), Reverse(it.loss)));
        Ok(Repertoire {
            side: self.side,
            results: self.results,
            depth: self.layers.len(),
            branches,
            departures,
        })
    }

    /// The moves that were played after `line`, the most played first.
    fn moves_after(&self, line: &Game) -> Vec<(Move, Results)> {
        let from = line.position();
        let layer = self.layers.get(self.depth_of(&from));
        let with_tally = |(played, child): (Move, Position)| {
            Some((played, *layer?.get(&Step::between(&from, &child))?))
        };
        let moves = distinct_moves(&from).into_iter().filter_map(with_tally);
        let mut moves = Vec::from_iter(moves);
        moves.sort_by_key(|(_, results)| Reverse(results.games));
        moves
    }

    fn branch_out(&self, stem: &Game, level: usize, least_games: u64, tree: &mut Walk<Branch>) {
        let moves = self.moves_after(stem).into_iter();
        for (played, results) in moves.filter(|(_, results)| results.games >= least_games) {
            let mut line = extended(stem, played);
            let mut is_new = tree.is_first_at(&line);
            while is_new
                && let [(only, next)] = self.moves_after(&line)[..]
                && next == results
            {
                line = extended(&line, only);
                is_new = tree.is_first_at(&line);
            }
            let (fork, transposes) = (stem.turns().len(), !is_new);
            tree.found.push(Branch { level, line: line.clone(), fork, results, transposes });
            if is_new {
                self.branch_out(&line, level + 1, least_games, tree);
            }
        }
    }

    fn find_departures(
        &self,
        line: &Game,
        book: &Book,
        search: &mut Walk<Departure>,
    ) -> Result<(), BookError> {
        if !search.is_first_at(line) {
            return Ok(());
        }
        let Some(entry) = book.look_up(&line.position())? else { return Ok(()) };
        let is_own_turn = line.position().side_to_move() == self.side;
        let best: Option<&BookMove> = entry.moves.first().filter(|_| is_own_turn);
        for (played, results) in self.moves_after(line) {
            let loss =
                best.zip(entry.value_of(played)).map(|(best, own)| best.value.score - own.score);
            match best.filter(|_| loss.is_none_or(|loss| loss >= LEAST_LOSS)) {
                Some(&BookMove { played: best, .. }) => {
                    search.found.push(Departure {
                        line: line.clone(),
                        played,
                        best,
                        loss,
                        results,
                    });
                }
                None => self.find_departures(&extended(line, played), book, search)?,
            }
        }
        Ok(())
    }
}
