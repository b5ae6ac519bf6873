//! The engine's use of its book: playing from it, and adding games to the user's own.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::EngineError;
use crate::book::{Book, BookError, BookMove};
#[cfg(feature = "tools")]
use crate::book::{Editor, LeafSearch, Learning, Noise, Plan};
use crate::game::{Basis, Color, Score};
use crate::platform::files::{Stamp, stamp};
#[cfg(feature = "tools")]
use crate::record::Game;
use crate::search::{Control, Goal, Line, Report, Request};

/// The most moves that a line from the book shows; each costs a look-up.
const LONGEST_LINE: usize = 10;

fn in_file(path: &Path, cause: impl Display) -> EngineError {
    EngineError::BadFile(format!("BookFile {}: {cause}", path.display()))
}

/// The book in use, and the options that say how to play from it.
pub(crate) struct Opening {
    pub(super) is_enabled: bool,
    /// The most that a move may lose for the sake of variety.
    pub(super) variety: Score,
    /// What a proved draw is worth to Black.
    pub(super) contempt: Score,
    random: fastrand::Rng,
    book: Option<Book>,
    /// `None` for the built-in book.
    path: Option<PathBuf>,
    stamp: Option<Stamp>,
}

impl Default for Opening {
    fn default() -> Opening {
        let book = Book::built_in().inspect_err(|error| log::error!("built-in book: {error}"));
        Opening {
            is_enabled: true,
            variety: Score::ZERO,
            contempt: Score::ZERO,
            random: fastrand::Rng::new(),
            book: book.ok(),
            path: None,
            stamp: None,
        }
    }
}

impl Opening {
    /// Starts the random choices afresh. They run on through new games, so that those differ.
    pub(super) fn seed(&mut self, seed: u64) {
        self.random.seed(seed);
    }

    /// Changes the book; on an error the earlier one stays.
    pub(super) fn open(&mut self, path: Option<PathBuf>) -> Result<(), EngineError> {
        let stamp = path.as_deref().and_then(stamp);
        self.book = match &path {
            Some(path) => Some(Book::open(path).map_err(|error| in_file(path, error))?),
            None => Book::built_in().ok(),
        };
        (self.path, self.stamp) = (path, stamp);
        Ok(())
    }

    pub(super) fn adopt(&mut self, book: Book) {
        (self.book, self.path, self.stamp) = (Some(book), None, None);
    }

    /// The book in use, even while it is turned off.
    pub(super) fn book(&self) -> Option<&Book> {
        self.book.as_ref()
    }

    /// The book's answer to a request for a move in a game, if it has one that needs no search.
    pub(super) fn answer(&mut self, request: &Request, control: &Control) -> Option<Report> {
        if request.goal != Goal::Play {
            return None;
        }
        let lines = self.look_up(request, self.variety);
        let elapsed = control.created().elapsed();
        (!lines.is_empty()).then_some(Report { lines, nodes: 0, elapsed })
    }

    /// The book's lines, with one that loses at most `variety` first; none if a search is needed.
    pub(super) fn look_up(&mut self, request: &Request, variety: Score) -> Vec<Line> {
        if !self.is_enabled {
            return Vec::new();
        }
        // Learning, or another process, may have saved a larger book.
        if self.path.as_deref().and_then(stamp) != self.stamp {
            drop(self.open(self.path.clone()).inspect_err(|error| log::warn!("{error}")));
        }
        let lines = self.lines(request, variety);
        lines.inspect_err(|error| log::warn!("book: {error}")).unwrap_or_default()
    }

    fn lines(&mut self, request: &Request, variety: Score) -> Result<Vec<Line>, BookError> {
        let position = request.position;
        let whole_board = Score::from_discs(64);
        let draw = self.contempt.clamp(-whole_board, whole_board);
        let draw = if position.side_to_move() == Color::Black { draw } else { -draw };
        let Some(book) = &self.book else { return Ok(Vec::new()) };
        let Some(entry) = book.look_up_with_contempt(&position, draw)? else {
            return Ok(Vec::new());
        };

        let mut allowed = position.legal_moves();
        if allowed.iter().any(|played| request.moves.contains(played)) {
            allowed.retain(|played| request.moves.contains(played));
        }
        // A move that leaves the book rests on one search, which the game's own may well better.
        let is_playable = |choice: &BookMove| choice.in_book && allowed.contains(&choice.played);
        let mut choices: Vec<BookMove> = entry.moves.into_iter().filter(is_playable).collect();
        let best_exit =
            entry.best_exit.map(|exit| exit.score).filter(|_| choices.len() < allowed.len());
        let best =
            choices.first().map(|choice| choice.value.score).max(best_exit).unwrap_or_default();
        let good = choices.iter().take_while(|choice| choice.value.score + variety >= best).count();
        if good == 0 {
            return Ok(Vec::new());
        } else if variety > Score::ZERO {
            choices[..=self.random.u32(..good as u32) as usize].rotate_right(1);
        }

        let line = |choice: BookMove| {
            let mut moves = vec![choice.played];
            if let Ok(next) = position.play(choice.played) {
                moves.extend(book.main_line_with_contempt(next, -draw, LONGEST_LINE - 1)?);
            }
            Ok(Line { moves, score: choice.value.score, basis: Basis::Book, depth: entry.depth })
        };
        choices.into_iter().take(request.lines.max(1)).map(line).collect()
    }

    /// Lets go of the user's book file, which is the only kind that can learn, and returns its path.
    #[cfg(feature = "tools")]
    pub(super) fn close_own_file(&mut self) -> Result<PathBuf, EngineError> {
        let cause = "the built-in book cannot learn; set BookFile to a book of your own";
        let path = self.path.clone().ok_or_else(|| EngineError::BadValue(cause.into()))?;
        self.book = None;
        Ok(path)
    }
}

/// Adds a game to the book at `path`. If `search` gives up, what was learned until then is saved.
#[cfg(feature = "tools")]
pub(super) fn learn(
    path: &Path,
    game: &Game,
    noise: Noise,
    mut search: impl FnMut(&Request) -> Option<LeafSearch>,
) -> Result<(), EngineError> {
    let mut work = || {
        let editor = Editor::lock(path)?;
        let (mut tree, mut learning) = (Book::open(path)?.load()?, Learning::default());
        tree.noise = noise;
        learning.add(&tree, game)?;
        'rounds: while let Some(round) = learning.next_round(&mut tree) {
            for task in round {
                let Some(found) = search(&tree.request(task)) else { break 'rounds };
                tree.complete(task, &found);
            }
        }
        editor.save(&mut tree)
    };
    work().map_err(|error| in_file(path, error))
}

#[cfg(all(test, feature = "tools"))]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::book::Tree;
    use crate::book::editing::tests::{grown, learned, mobility, search_by};
    use crate::game::{Move, Position};

    fn opening_with(mut book: Tree) -> (Opening, tempfile::TempDir) {
        let (folder, mut opening) = (tempfile::tempdir().unwrap(), Opening::default());
        let path = folder.path().join("my.book");
        Editor::lock(&path).unwrap().save(&mut book).unwrap();
        opening.open(Some(path)).unwrap();
        (opening, folder)
    }

    fn ask(opening: &mut Opening, request: &Request) -> Option<Line> {
        opening.answer(request, &Control::new()).map(|report| report.best().clone())
    }

    fn to_play(line: &str) -> Request {
        Request::new(Position::default().play_line(line).unwrap(), Goal::Play)
    }

    #[test]
    fn only_a_move_in_a_game_under_the_books_rules_comes_from_it() {
        let (mut opening, _folder) = opening_with(grown("othello", 100));
        assert_eq!(ask(&mut opening, &to_play("f5")).unwrap().basis, Basis::Book);
        for goal in [Goal::Analyze, Goal::Solve, Goal::Wld] {
            assert_eq!(ask(&mut opening, &Request { goal, ..to_play("f5") }), None);
        }
        let anti = Position::start("anti".parse().unwrap());
        assert_eq!(ask(&mut opening, &Request::new(anti, Goal::Play)), None);
        opening.is_enabled = false;
        assert_eq!(ask(&mut opening, &to_play("f5")), None);
    }

    #[test]
    fn a_book_move_that_is_worse_than_the_best_way_out_is_not_played() {
        let mut played = 0;
        for reply in ["d6", "f6", "f4"] {
            let (mut opening, _folder) = opening_with(learned("othello", &[&format!("f5{reply}")]));
            let entry = opening.book.as_ref().unwrap().look_up(&to_play("f5").position);
            let is_best = entry.unwrap().unwrap().moves[0].in_book;
            assert_eq!(ask(&mut opening, &to_play("f5")).is_some(), is_best);
            played += u32::from(is_best);
            let forced = Request { moves: vec![reply.parse().unwrap()], ..to_play("f5") };
            assert_eq!(ask(&mut opening, &forced).unwrap().moves[0].to_string(), reply);
        }
        assert!(played < 3);
    }

    #[test]
    fn variety_is_seeded_and_stays_within_its_loss() {
        let (mut opening, _folder) = opening_with(grown("4x4", u64::MAX));
        let start = Position::start("4x4".parse().unwrap());
        let position = start.children()[0].1;
        let mut draw = |loss, seed| {
            opening.variety = Score::from_discs(loss);
            opening.seed(seed);
            let request = Request::new(position, Goal::Play);
            Vec::from_iter((0..40).map(|_| ask(&mut opening, &request).unwrap().score.rounded()))
        };
        let all = BTreeSet::from_iter(draw(32, 1));
        assert!(all.len() > 1 && all.last() == Some(&10), "{all:?}");
        for loss in 0..32 {
            let within = all.iter().copied().filter(|score| score + loss >= 10);
            assert_eq!(BTreeSet::from_iter(draw(loss, 1)), within.collect());
        }
        assert_eq!(draw(32, 7), draw(32, 7));
        assert_ne!(draw(32, 7), draw(32, 8));
    }

    #[test]
    fn contempt_decides_who_wants_a_draw() {
        let (mut opening, _folder) = opening_with(grown("4x4", u64::MAX));
        let (mut random, mut swayed) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..100 {
            let mut position = Position::start("4x4".parse().unwrap());
            while let Some((_, next)) = random.choice(position.children()) {
                let [fair, partial] = [0, 1].map(|discs| {
                    opening.contempt = Score::from_discs(discs);
                    ask(&mut opening, &Request::new(position, Goal::Play)).unwrap().score.rounded()
                });
                let of_a_draw = if position.side_to_move() == Color::Black { 1 } else { -1 };
                assert_eq!(partial, if fair == 0 { of_a_draw } else { fair });
                swayed += u32::from(fair == 0);
                position = next;
            }
        }
        assert!(swayed > 10);
    }

    #[test]
    fn what_is_learned_is_played_at_once_and_survives_a_stop() {
        let (mut opening, _folder) = opening_with(learned("othello", &[]));
        let (path, game) = (opening.path.clone().unwrap(), "f5d6c3d3".parse().unwrap());
        let size = || Book::open(&path).unwrap().load().unwrap().len();
        let mut searches = 0..2;
        learn(&path, &game, Noise::UNTRAINED, |request| {
            searches.next().map(|_| search_by(request, mobility))
        })
        .unwrap();
        assert_eq!((size(), ask(&mut opening, &to_play(""))), (2, None));
        learn(&path, &game, Noise::UNTRAINED, |request| Some(search_by(request, mobility)))
            .unwrap();
        let first: Option<Move> = ask(&mut opening, &to_play("")).map(|line| line.moves[0]);
        assert_eq!((size(), first), (5, "d3".parse().ok()));
    }

    #[test]
    fn a_refused_file_leaves_the_book_in_use() {
        let (mut opening, folder) = opening_with(grown("othello", 100));
        let error = opening.open(Some(folder.path().join("missing.book"))).unwrap_err();
        assert!(error.to_string().contains("missing.book"));
        assert!(ask(&mut opening, &to_play("f5")).is_some());
    }
}
