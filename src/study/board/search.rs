//! The requests that search: the scores of a position, the engine's move, and a review.

use std::cmp::Reverse;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::context::{Answer, Context, require_data};
use super::engines::Asker;
use super::game::Line;
use crate::engine::{Clock, Goal, Limits, Report, Request, Setting};
use crate::game::Score;
use crate::record::Game;
use crate::study::appraisal::Appraisal;
use crate::study::review::{Effort, Verdict};

/// The longest that the engine's move takes without a clock.
const MOVE_TIME: Duration = Duration::from_secs(1);
/// The page's own work on each move is on the engine's clock too.
const OVERHEAD: Duration = Duration::from_millis(100);
/// Book moves this close to the best count as its equals, so that games differ at full strength too.
const BOOK_VARIETY: Score = Score::from_centidiscs(50);
const QUICK_DEPTH: u32 = 4;
const QUICK_EXACT_FROM: u32 = 10;

/// The score of every move, sent with each iteration. The answer has the proved scores, or is null if
/// the search had to make way.
pub(super) fn analyse(context: &mut Context) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        line: Line,
        #[serde(flatten)]
        asker: Asker,
    }
    let Arguments { line, asker } = context.arguments()?;
    let position = line.game()?.position();
    require_data(position.rules())?;
    let request = Request { lines: usize::MAX, ..Request::new(position, Goal::Analyze) };
    let Context { shared, stop, progress, .. } = context;
    let last = shared.engines.analyse(asker, stop, |engine, stop| {
        let book = engine.appraisal(&position);
        let scores = |report: &Report| scores(report, book.as_ref());
        let last =
            engine.search_with(&request, stop, |report| progress(scores(report).to_string()));
        if stop.is_stopped() { Value::Null } else { scores(&last) }
    })?;
    Ok(last.unwrap_or_default())
}

/// With the book's value for a move, where that is surer than the search's.
fn scores(report: &Report, book: Option<&Appraisal>) -> Value {
    let mut lines = report.lines.clone();
    for line in &mut lines {
        if let Some((book, &first)) = book.zip(line.moves.first()) {
            *line = book.refine(first, line.clone()).0;
        }
    }
    lines.sort_by_key(|line| Reverse(line.score));
    json!({ "lines": lines, "nodes": report.nodes, "speed": report.speed() })
}

/// The engine's move in a game.
pub(super) fn reply(context: &mut Context) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        line: Line,
        level: u8,
        /// The milliseconds left, and those that each move adds.
        clock: Option<[u32; 2]>,
    }
    let Arguments { line, level, clock } = context.arguments()?;
    let limits = match clock.map(|times| times.map(|time| Duration::from_millis(time.into()))) {
        Some([left, increment]) => Limits::default().with_clock(Clock::new(left, increment)),
        None => Limits::default().with_move_time(MOVE_TIME),
    };
    let request = Request::new(line.game()?.position(), Goal::Play).within(limits);
    context.with_engine(request.position.rules(), |engine, context| {
        engine.configure(Setting::Level(level))?;
        engine.configure(Setting::Seed(context.shared.seed()))?;
        engine.configure(Setting::BookVariety(BOOK_VARIETY))?;
        engine.configure(Setting::MoveOverhead(OVERHEAD))?;
        let played = engine.search_with(&request, context.stop, |_| {}).best_move();
        Ok(json!({ "move": played.ok_or("the game is over")? }))
    })
}

/// Each move's verdict as it comes, last move first, and then the whole review.
pub(super) fn review(context: &mut Context) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        /// With the game's details, which may say that its opening was drawn.
        sgf: String,
        is_quick: bool,
        from_ply: Option<usize>,
    }
    let Arguments { sgf, is_quick, from_ply } = context.arguments()?;
    let game: Game = sgf.parse()?;
    let effort = Effort {
        exact_from: is_quick.then_some(QUICK_EXACT_FROM),
        limits: is_quick.then_some(Limits::default().with_depth(QUICK_DEPTH)),
        from_ply,
    };
    context.with_engine(game.rules(), |engine, Context { stop, progress, .. }| {
        // What other requests have left in the table would change the estimates.
        engine.new_game();
        let send = |verdict: &Verdict| progress(json!(verdict).to_string());
        let review = engine.review_with(&game, effort, stop, send);
        if review.moves.is_empty() {
            return Err("there are no moves to review".into());
        }
        Ok(json!(review))
    })
}
