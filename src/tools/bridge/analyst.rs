//! An engine whose calls block, and can be interrupted.

use std::path::PathBuf;
use std::slice;

use serde_json::json;

use super::leash::{Leashed, Watch, supervise};
use super::{Error, refused};
use crate::engine::options::THREADS;
use crate::engine::{Limits, LocalEngine, Report, Request, Setting};
use crate::game::{Position, Rules, Score};
use crate::record::Game;
use crate::study::review::Effort;
use crate::tools::engines::Engines;
use crate::tools::output::searched::Searched;

/// An engine for single searches, and a crew of small ones for batches.
pub struct Analyst {
    core: LocalEngine,
    engines: Engines,
    /// One for each thread that a batch has needed so far.
    crew: Vec<LocalEngine>,
}

/// A report as `outflank analyze --json` writes it.
pub fn search_json(position: &Position, report: &Report) -> String {
    json!(Searched::new(1, position, report)).to_string()
}

fn configured(settings: impl IntoIterator<Item = Setting>) -> Result<LocalEngine, Error> {
    LocalEngine::with(settings).map_err(refused)
}

impl Analyst {
    /// What is not given is as on the command line.
    pub fn new(
        threads: Option<usize>,
        hash_megabytes: Option<usize>,
        eval_file: Option<PathBuf>,
        others: Vec<Setting>,
    ) -> Result<Analyst, Error> {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.unwrap_or(processors.min(*THREADS.end() as usize));
        let engines = Engines { threads, hash_megabytes, eval_file: None };
        let own = engines.settings(1).into_iter().chain([Setting::EvalFile(eval_file)]);
        let core = configured(own.chain(others))?;
        Ok(Analyst { core, engines, crew: Vec::new() })
    }

    /// Forgets all that earlier searches left behind.
    pub fn clear(&mut self) {
        self.core.new_game();
    }

    pub(super) fn check_weights(&self, rules: Rules) -> Result<(), Error> {
        self.core.weights().check(rules).map_err(refused)
    }

    /// The engines for a batch of `items`: at least one, and at most one for each thread.
    pub(super) fn crew(&mut self, items: usize) -> Result<&mut [LocalEngine], Error> {
        let size = items.clamp(1, self.engines.threads);
        while self.crew.len() < size {
            let weights = Setting::Weights(self.core.weights().clone());
            let settings = self.engines.settings(self.engines.threads);
            self.crew.push(configured(settings.into_iter().chain([weights]))?);
        }
        Ok(&mut self.crew[..size])
    }

    fn run<T: Send>(
        &mut self,
        rules: Rules,
        watch: Watch,
        work: impl Fn(&mut Leashed) -> T + Sync,
    ) -> Result<T, Error> {
        self.check_weights(rules)?;
        Ok(supervise(slice::from_mut(&mut self.core), watch, work)?.remove(0))
    }

    /// A depth of zero gives the bare evaluation.
    pub fn search(&mut self, request: &Request, watch: Watch) -> Result<Report, Error> {
        self.run(request.position.rules(), watch, |engine| match request.limits.depth {
            Some(0) => engine.core.evaluate_lines(&request.position, request.lines),
            _ => engine.answer_with_progress(request),
        })
    }

    /// The score by the evaluation alone.
    pub fn evaluate(&mut self, position: &Position) -> Result<Score, Error> {
        self.check_weights(position.rules())?;
        Ok(self.core.evaluate(position))
    }

    /// The book's moves, as the `lines` of [`search_json`].
    pub fn book_json(&mut self, position: Position) -> String {
        let lines = self.core.book_lines(&position);
        json!(lines).to_string()
    }

    /// A review as `outflank review --json` writes it, and the annotated game.
    pub fn review(
        &mut self,
        game: &Game,
        exact_from: Option<u32>,
        limits: Option<Limits>,
        watch: Watch,
    ) -> Result<(String, Game), Error> {
        let effort = Effort { exact_from, limits, from_ply: None };
        let review = self.run(game.rules(), watch, |engine| {
            engine.core.review_with(game, effort, engine.stop, |_| {})
        })?;
        if review.moves.is_empty() {
            return Err(refused("there are no moves to review; `analyze` scores a position"));
        }
        Ok((json!(review).to_string(), review.annotated_game()))
    }
}
