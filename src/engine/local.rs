//! The engine itself: the options in force, and the state kept between searches.

use std::cmp::Reverse;

use super::level::Skill;
#[cfg(feature = "tools")]
use super::opening;
use super::opening::Opening;
use super::options::{
    DEFAULT_HASH_MEGABYTES, DEFAULT_OVERHEAD, HASH_MEGABYTES, LEVELS, THREADS, parse_number,
};
use super::{EngineError, Setting, Weights};
#[cfg(feature = "tools")]
use crate::book::LeafSearch;
use crate::book::{Book, BookEntry, Noise};
use crate::eval::Evaluator;
use crate::game::{Basis, Move, Position, Rules, Score};
#[cfg(feature = "tools")]
use crate::record::Game;
use crate::search::{Control, Goal, Line, Report, Request, SEARCH_STACK_BYTES, Searcher, Stop};

/// An engine that searches on its caller's thread, and starts no other unless
/// [`Setting::Threads`] asks for more. It suits a pool of workers, or a browser.
///
/// The thread should have a stack of [`LocalEngine::STACK_BYTES`]. Where that cannot be arranged,
/// use an [`Engine`](crate::Engine).
///
/// ```
/// use outflank::{Goal, LocalEngine, Position, Request, Setting, Stop};
///
/// let mut engine = LocalEngine::with([Setting::Hash(16)])?;
/// let (request, stop) = (Request::new(Position::default(), Goal::Analyze), Stop::new());
/// let report = engine.search_with(&request, &stop, |report| {
///     if report.best().depth >= 6 {
///         stop.stop();
///     }
/// });
/// assert!(report.best_move().is_some());
/// # Ok::<(), outflank::EngineError>(())
/// ```
pub struct LocalEngine {
    searcher: Searcher,
    weights: Weights,
    /// The evaluation for the rules of the last search.
    evaluator: Option<(Rules, Evaluator)>,
    opening: Opening,
    level: u8,
    /// Decides the choices of a level below the top.
    seed: u64,
    /// Whether the user gave it. If not, each game gets a new one.
    is_seeded: bool,
}

impl Default for LocalEngine {
    fn default() -> LocalEngine {
        LocalEngine::with_table(DEFAULT_HASH_MEGABYTES)
    }
}

impl LocalEngine {
    /// The stack that is enough for any search.
    pub const STACK_BYTES: usize = SEARCH_STACK_BYTES;

    /// An engine with the default options.
    pub fn new() -> LocalEngine {
        LocalEngine::default()
    }

    /// An engine with these settings, of which a later one overrides an earlier one.
    pub fn with(settings: impl IntoIterator<Item = Setting>) -> Result<LocalEngine, EngineError> {
        let settings = Vec::from_iter(settings);
        // Not every system takes back the memory of a table that is replaced.
        let has_size = settings.iter().any(|setting| matches!(setting, Setting::Hash(_)));
        let mut engine = if has_size { LocalEngine::with_table(1) } else { LocalEngine::new() };
        settings.into_iter().try_for_each(|setting| engine.configure(setting))?;
        Ok(engine)
    }

    fn with_table(megabytes: usize) -> LocalEngine {
        let mut searcher = Searcher::new(megabytes);
        searcher.overhead = DEFAULT_OVERHEAD;
        LocalEngine {
            searcher,
            weights: Weights::BUILT_IN,
            evaluator: None,
            opening: Opening::default(),
            level: *LEVELS.end() as u8,
            seed: fastrand::u64(..),
            is_seeded: false,
        }
    }

    /// Changes an option. On an error the earlier value stays in force.
    pub fn configure(&mut self, setting: Setting) -> Result<(), EngineError> {
        match setting {
            Setting::Threads(count) => {
                self.searcher.threads =
                    parse_number("Threads", &count.to_string(), THREADS)? as usize;
            }
            Setting::Hash(megabytes) => {
                parse_number("Hash", &megabytes.to_string(), HASH_MEGABYTES)?;
                self.searcher.resize(megabytes).map_err(|error| {
                    EngineError::BadValue(format!("Hash cannot be {megabytes} MB: {error}"))
                })?;
            }
            Setting::MoveOverhead(time) => self.searcher.overhead = time,
            Setting::Level(level) => {
                self.level = parse_number("Level", &level.to_string(), LEVELS)? as u8
            }
            Setting::Seed(seed) => {
                (self.seed, self.is_seeded) = (seed, true);
                self.opening.seed(seed);
            }
            Setting::OwnBook(is_enabled) => self.opening.is_enabled = is_enabled,
            Setting::BookFile(path) => self.opening.open(path)?,
            Setting::Book(book) => self.opening.adopt(book),
            Setting::BookVariety(loss) => self.opening.variety = loss.max(Score::ZERO),
            Setting::BookContempt(draw) => self.opening.contempt = draw,
            Setting::EvalFile(path) => {
                self.use_weights(path.map_or(Ok(Weights::BUILT_IN), Weights::open)?);
            }
            Setting::Weights(weights) => self.use_weights(weights),
        }
        Ok(())
    }

    fn use_weights(&mut self, weights: Weights) {
        (self.weights, self.evaluator) = (weights, None);
        self.searcher.forget();
    }

    /// The weights in use.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// How far its searches under `rules` stray.
    pub(crate) fn noise(&mut self, rules: Rules) -> Noise {
        Noise::of(self.weights.serve(rules, &mut self.evaluator), &rules)
    }

    /// Forgets all that earlier searches left behind.
    pub fn new_game(&mut self) {
        if !self.is_seeded {
            self.seed = fastrand::u64(..);
        }
        self.searcher.forget();
    }

    /// Makes the weights, the threads and the memory ready for `rules`, which would otherwise slow
    /// down the first search. Call it before a clock starts.
    pub fn warm_up(&mut self, rules: Rules) {
        self.searcher.warm_up(rules, self.weights.serve(rules, &mut self.evaluator));
    }

    /// Those of the last search.
    pub(super) fn rules(&self) -> Rules {
        self.evaluator.as_ref().map(|(rules, _)| *rules).unwrap_or_default()
    }

    /// Searches until a limit or a proof is reached.
    pub fn search(&mut self, request: &Request) -> Report {
        self.search_under(request, &Control::new(), &mut |_| {})
    }

    /// A search that `stop` can end early, with the best result so far. `progress` hears of each
    /// iteration that finishes.
    pub fn search_with(
        &mut self,
        request: &Request,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        self.search_under(request, &Control::until(stop), &mut progress)
    }

    pub(crate) fn search_under(
        &mut self,
        request: &Request,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let evaluator = self.weights.serve(request.position.rules(), &mut self.evaluator);
        let Some(skill) = Skill::at(self.level, request.goal) else {
            let from_book =
                self.opening.answer(request, control).inspect(|report| progress(report));
            return from_book
                .unwrap_or_else(|| self.searcher.search(evaluator, request, control, progress));
        };
        let choose = |report| skill.choose(report, request, self.seed);
        // What a deeper search has left in the table would raise the level.
        self.searcher.forget();
        let mut progress = |report: &Report| progress(&choose(report.clone()));
        choose(self.searcher.search(evaluator, &skill.restrict(request), control, &mut progress))
    }

    /// The score for the side to move by the evaluation alone, or the result of a finished game.
    ///
    /// ```
    /// use outflank::{LocalEngine, Position};
    ///
    /// let mut engine = LocalEngine::new();
    /// let with_four_corners = Position::start("handicap=4".parse()?);
    /// assert!(engine.evaluate(&with_four_corners) > engine.evaluate(&Position::default()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&mut self, position: &Position) -> Score {
        let evaluator = self.weights.serve(position.rules(), &mut self.evaluator);
        self.searcher.evaluate(evaluator, position)
    }

    /// The evaluation alone, as a report of depth 0. One line is the position's own score, without
    /// a move. More lines are its best moves, each with the score of the position that it leads to.
    ///
    /// ```
    /// use outflank::{LocalEngine, Position};
    ///
    /// let report = LocalEngine::new().evaluate_lines(&Position::default(), usize::MAX);
    /// assert_eq!((report.lines.len(), report.best().depth), (4, 0));
    /// ```
    pub fn evaluate_lines(&mut self, position: &Position, lines: usize) -> Report {
        let control = Control::new();
        let mut line = |first: Option<Move>, end: Position| {
            let score = if first.is_some() { -self.evaluate(&end) } else { self.evaluate(&end) };
            let basis = if end.is_over() { Basis::Exact } else { Basis::Estimate };
            Line { moves: Vec::from_iter(first), score, basis, depth: 0 }
        };
        let mut found = if lines > 1 && !position.is_over() {
            position.children().into_iter().map(|(first, end)| line(Some(first), end)).collect()
        } else {
            vec![line(None, *position)]
        };
        let nodes = found.len() as u64;
        found.sort_by_key(|line| Reverse(line.score));
        found.truncate(lines.max(1));
        Report { lines: found, nodes, elapsed: control.created().elapsed() }
    }

    /// The moves that the engine would choose from in its book, best first. There are none outside
    /// the book, or while [`Setting::OwnBook`] is off.
    ///
    /// ```
    /// use outflank::{Basis, LocalEngine, Position};
    ///
    /// let lines = LocalEngine::new().book_lines(&Position::default().play_line("f5")?);
    /// assert_eq!((lines.len(), lines[0].basis), (3, Basis::Book));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn book_lines(&mut self, position: &Position) -> Vec<Line> {
        let request = Request { lines: usize::MAX, ..Request::new(*position, Goal::Play) };
        self.opening.look_up(&request, Score::ZERO)
    }

    /// The book in use, even while it is turned off.
    pub(crate) fn book(&self) -> Option<&Book> {
        self.opening.book()
    }

    /// What the book in use knows of a position, with the bounds of its values. `None` outside the
    /// book, or while [`Setting::OwnBook`] is off.
    pub fn book_entry(&self, position: &Position) -> Option<BookEntry> {
        let book = self.book().filter(|_| self.opening.is_enabled)?;
        book.look_up(position).inspect_err(|error| log::warn!("book: {error}")).ok()?
    }

    #[cfg(feature = "tools")]
    pub(crate) fn search_for_book(&mut self, request: &Request, stop: &Stop) -> LeafSearch {
        LeafSearch::of(|progress| self.search_with(request, stop, progress))
    }

    /// Adds a game to the user's book. If `stop` ends it, what was learned until then is saved.
    #[cfg(feature = "tools")]
    pub(super) fn learn(&mut self, game: &Game, stop: &Stop) -> Result<(), EngineError> {
        let noise = self.noise(game.rules());
        // Some of Windows' file systems cannot replace a file that is open.
        let path = self.opening.close_own_file()?;
        let learned = opening::learn(&path, game, noise, |request| {
            Some(self.search_for_book(request, stop)).filter(|_| !stop.is_stopped())
        });
        learned.and(self.opening.open(Some(path)))
    }
}
