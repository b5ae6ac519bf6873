//! The searches behind `outflank.Engine`, which checks the numbers and wraps the results.

use std::path::PathBuf;
use std::slice;
use std::time::Duration;

use outflank::{Effort, Goal, Line, LocalEngine, Report, Request, Rules, Score, Setting};
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;

use crate::errors::bad_value;
use crate::game::Game;
use crate::labels::Batch;
use crate::position::{Position, parse_rules};
use crate::workers::{self, Progress, Worker};

const MOST_THREADS: usize = 256;
/// The default tables, as on the command line: that of one thread, and that of several.
const USUAL_MEGABYTES: [usize; 2] = [64, 128];

#[derive(FromPyObject)]
struct Options {
    threads: Option<usize>,
    hash: Option<usize>,
    eval_file: Option<PathBuf>,
    book_file: Option<PathBuf>,
    book_variety: f64,
    level: u8,
    seed: Option<u64>,
}

#[derive(FromPyObject)]
struct Limits {
    depth: Option<u32>,
    time: Option<f64>,
    nodes: Option<u64>,
}

impl Limits {
    fn native(&self) -> PyResult<outflank::Limits> {
        let mut limits = outflank::Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.move_time =
            self.time.map(Duration::try_from_secs_f64).transpose().map_err(bad_value)?;
        Ok(limits)
    }
}

#[derive(FromPyObject)]
struct Task {
    goal: String,
    limits: Limits,
    lines: usize,
    moves: Vec<String>,
    window: Option<(i32, i32)>,
}

impl Task {
    fn goal(&self) -> Goal {
        match &*self.goal {
            "solve" => Goal::Solve,
            "wld" => Goal::Wld,
            "play" => Goal::Play,
            _ => Goal::Analyze,
        }
    }

    fn request(&self, position: outflank::Position) -> PyResult<Request> {
        let mut request = Request::new(position, self.goal()).within(self.limits.native()?);
        request.lines = self.lines;
        request.window =
            self.window.map(|(alpha, beta)| (Score::from_discs(alpha), Score::from_discs(beta)));
        for name in &self.moves {
            let choice = name.parse().map_err(bad_value)?;
            position.play(choice).map_err(bad_value)?;
            request.moves.push(choice);
        }
        Ok(request)
    }
}

/// An engine for single searches, and small ones for batches.
struct Engines {
    main: LocalEngine,
    threads: usize,
    hash: Option<usize>,
    /// One for each thread that a batch has needed so far.
    for_batches: Vec<LocalEngine>,
}

impl Engines {
    fn check_weights(&self, rules: Rules) -> PyResult<()> {
        self.main.weights().check(rules).map_err(bad_value)
    }

    fn run<T: Send>(
        &mut self,
        py: Python,
        progress: Option<&Progress>,
        work: impl Fn(Worker) -> T + Sync,
    ) -> PyResult<T> {
        Ok(workers::run(py, slice::from_mut(&mut self.main), progress, work)?.remove(0))
    }

    /// The engines for a batch of `items`: at least one, and at most one for each thread.
    fn for_batch(&mut self, items: usize) -> PyResult<&mut [LocalEngine]> {
        let count = items.clamp(1, self.threads);
        let megabytes = self.hash.map_or(USUAL_MEGABYTES[0], |all| (all / self.threads).max(1));
        while self.for_batches.len() < count {
            let settings =
                [Setting::Hash(megabytes), Setting::Weights(self.main.weights().clone())];
            self.for_batches.push(LocalEngine::with(settings).map_err(bad_value)?);
        }
        Ok(&mut self.for_batches[..count])
    }
}

/// Results are JSON, with the fields of the command line's `--json`.
#[pyclass(module = "outflank._native")]
pub(crate) struct Analyst(
    /// Never locked: PyO3 lends it to one caller at a time, but asks for `Sync`.
    Mutex<Engines>,
);

#[pymethods]
impl Analyst {
    #[new]
    fn new(options: Options) -> PyResult<Analyst> {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        let (threads, hash) =
            (options.threads.unwrap_or(processors.min(MOST_THREADS)), options.hash);
        let variety = Score::from_centidiscs((options.book_variety * 100.0).round() as i32);
        let settings = [
            Setting::Threads(threads),
            Setting::Hash(hash.unwrap_or(USUAL_MEGABYTES[usize::from(threads > 1)])),
            Setting::EvalFile(options.eval_file),
            Setting::BookFile(options.book_file),
            Setting::BookVariety(variety),
            Setting::Level(options.level),
        ];
        let main = LocalEngine::with(settings.into_iter().chain(options.seed.map(Setting::Seed)));
        let main = main.map_err(bad_value)?;
        Ok(Analyst(Engines { main, threads, hash, for_batches: Vec::new() }.into()))
    }

    fn clear(&mut self) {
        self.0.get_mut().main.new_game();
    }

    fn evaluate(&mut self, position: Position) -> PyResult<f64> {
        let engines = self.0.get_mut();
        engines.check_weights(position.0.rules())?;
        Ok(engines.main.evaluate(&position.0).discs())
    }

    /// Pairs of a value with its bounds, and its line.
    fn book(&mut self, position: Position) -> String {
        let engine = &mut self.0.get_mut().main;
        let lines = engine.book_lines(&position.0);
        let entry = engine.book_entry(&position.0);
        let with_value = |line: Line| Some((entry.as_ref()?.value_of(*line.moves.first()?)?, line));
        json!(Vec::from_iter(lines.into_iter().filter_map(with_value))).to_string()
    }

    /// A depth of zero gives the bare evaluation.
    fn search(
        &mut self,
        py: Python,
        position: Position,
        task: Task,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<String> {
        let (engines, request) = (self.0.get_mut(), task.request(position.0)?);
        engines.check_weights(position.0.rules())?;
        let progress = progress.map(|callback| {
            move |py: Python, report: &Report| {
                callback.call1(py, (json!(report).to_string(),))?.is_truthy(py)
            }
        });
        let progress = progress.as_ref().map(|progress| progress as _);
        let report = engines.run(py, progress, |Worker { engine, stop, reports }| match request
            .limits
            .depth
        {
            Some(0) => engine.evaluate_lines(&request.position, request.lines),
            _ => engine.search_with(&request, stop, |it| drop(reports.send(it.clone()))),
        })?;
        Ok(json!(report).to_string())
    }

    /// The review, and the annotated game.
    fn review(
        &mut self,
        py: Python,
        game: &Game,
        exact: Option<u32>,
        ply: Option<usize>,
        limits: Limits,
    ) -> PyResult<(String, Game)> {
        let (engines, mut effort) = (self.0.get_mut(), Effort::default());
        engines.check_weights(game.0.rules())?;
        (effort.exact_from, effort.from_ply) = (exact, ply);
        effort.limits = Some(limits.native()?).filter(|given| *given != Default::default());
        let review =
            engines.run(py, None, |it| it.engine.review_with(&game.0, effort, it.stop, |_| {}))?;
        match (review.moves.len(), review.from_ply) {
            (0, 0) => Err(bad_value("there are no moves to review; `analyze` scores a position")),
            (0, ply) => {
                Err(bad_value(format!("there are no moves to review after the first {ply}")))
            }
            _ => Ok((json!(review).to_string(), Game(review.annotated_game()))),
        }
    }

    fn label<'py>(
        &mut self,
        py: Python<'py>,
        own: &[u8],
        opponent: &[u8],
        rules: Option<&str>,
        task: Task,
    ) -> PyResult<[Bound<'py, PyByteArray>; 3]> {
        let (engines, rules) = (self.0.get_mut(), parse_rules(rules)?.unwrap_or_default());
        let batch = py.detach(|| Batch::new(rules, own, opponent))?;
        engines.check_weights(rules)?;
        batch.label(py, engines.for_batch(batch.boards.len())?, task.goal(), task.limits.native()?)
    }
}
