//! The calls behind the class `Engine`, which has checked their numbers.

use std::time::Duration;

use outflank::{
    Book, DataFile, Effort, Game, Goal, Limits, Line, LocalEngine, Position, Request, Rules, Score,
    Setting, Weights,
};
use serde::Deserialize;
use serde_json::{Value, from_slice, json};
use wasm_bindgen::prelude::*;

use crate::{Outcome, game, job, position};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    hash: Option<usize>,
    level: Option<u8>,
    seed: Option<u64>,
    book_variety: Option<Score>,
}

#[derive(Deserialize)]
struct Task {
    /// The state of a position, or a game as SGF.
    subject: String,
    depth: Option<u32>,
    time: Option<f64>,
    nodes: Option<u64>,
    lines: Option<usize>,
    #[serde(default)]
    moves: Vec<String>,
    window: Option<(Score, Score)>,
    exact: Option<u32>,
    ply: Option<usize>,
}

impl Task {
    fn limits(&self) -> Outcome<Limits> {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.move_time = self.time.map(Duration::try_from_secs_f64).transpose()?;
        Ok(limits)
    }
}

/// The engine is made by the first call, since it opens the book, which has to be fetched.
#[wasm_bindgen]
#[derive(Default)]
pub struct Analyst(Option<LocalEngine>);

#[wasm_bindgen]
impl Analyst {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Analyst {
        Analyst::default()
    }

    pub fn answer(&mut self, name: &str, body: &[u8]) -> Outcome {
        job::require(DataFile::missing(Rules::OTHELLO))?;
        let engine = match &mut self.0 {
            Some(engine) => engine,
            none => none.insert(LocalEngine::with([Setting::Hash(1)])?),
        };
        let answer = match name {
            "configure" => json!(configure(engine, from_slice(body)?)?),
            "evalFile" => json!(engine.configure(Setting::Weights(Weights::from_bytes(body)?))?),
            "bookFile" => json!(engine.configure(Setting::Book(Book::from_bytes(body)?))?),
            "clear" => json!(engine.new_game()),
            "solve" => return search(engine, Goal::Solve, from_slice(body)?),
            "wld" => return search(engine, Goal::Wld, from_slice(body)?),
            "analyze" => return search(engine, Goal::Analyze, from_slice(body)?),
            "play" => return search(engine, Goal::Play, from_slice(body)?),
            "review" => return review(engine, from_slice(body)?),
            "book" => book(engine, position::restore(&from_slice::<Task>(body)?.subject)?),
            "bench" => {
                let (nodes, time) = outflank::bench()?;
                json!({ "nodes": nodes, "seconds": time.as_secs_f64() })
            }
            _ => return Err("there is no such call".into()),
        };
        Ok(answer.to_string())
    }
}

fn configure(engine: &mut LocalEngine, options: Options) -> Outcome<()> {
    // Only the first can fail, and then nothing has changed.
    let settings = [
        options.hash.map(Setting::Hash),
        options.level.map(Setting::Level),
        options.seed.map(Setting::Seed),
        options.book_variety.map(Setting::BookVariety),
    ];
    Ok(settings.into_iter().flatten().try_for_each(|setting| engine.configure(setting))?)
}

fn prepare(engine: &LocalEngine, rules: Rules) -> Outcome<()> {
    engine.weights().check(rules)?;
    job::require(DataFile::missing(rules))
}

fn request(position: Position, goal: Goal, task: Task) -> Outcome<Request> {
    let mut request = Request::new(position, goal).within(task.limits()?);
    (request.lines, request.window) = (task.lines.unwrap_or(1), task.window);
    for name in task.moves {
        let choice = name.parse()?;
        position.play(choice)?;
        request.moves.push(choice);
    }
    Ok(request)
}

fn search(engine: &mut LocalEngine, goal: Goal, task: Task) -> Outcome {
    let request = request(position::restore(&task.subject)?, goal, task)?;
    prepare(engine, request.position.rules())?;
    let report = match request.limits.depth {
        Some(0) => engine.evaluate_lines(&request.position, request.lines),
        _ => engine
            .search_with(&request, &job::stop(), |so_far| job::tell(&json!(so_far).to_string())),
    };
    Ok(json!(report).to_string())
}

/// Each line of the book, after the bounds on its value.
fn book(engine: &mut LocalEngine, position: Position) -> Value {
    let lines = engine.book_lines(&position);
    let entry = engine.book_entry(&position);
    let with_value = |line: Line| Some((entry.as_ref()?.value_of(*line.moves.first()?)?, line));
    json!(Vec::from_iter(lines.into_iter().filter_map(with_value)))
}

fn review(engine: &mut LocalEngine, task: Task) -> Outcome {
    let game: Game = task.subject.parse()?;
    prepare(engine, game.rules())?;
    let mut effort = Effort::default();
    (effort.exact_from, effort.from_ply) = (task.exact, task.ply);
    effort.limits = Some(task.limits()?).filter(|given| *given != Limits::default());
    let tell = |verdict: &_| job::tell(&json!(verdict).to_string());
    let review = engine.review_with(&game, effort, &job::stop(), tell);
    if review.moves.is_empty() {
        return Err("there are no moves to review; `analyze` scores a position".into());
    }
    Ok(json!({ "review": review, "game": game::describe(&review.annotated_game())? }).to_string())
}
