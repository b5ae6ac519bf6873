//! The calls that search: the scores of a position, the engine's move, and a review.

use std::sync::Mutex;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::calls::{Answer, Call};
use super::study::Line;
use super::tabs::lock;
use crate::engine::{Clock, Core, Goal, Limits, Report, Request, Setting};
use crate::study::review::Effort;
use crate::tools::output::review::Reviewed;
use crate::tools::terminal::opponent::BOOK_VARIETY;

/// The longest that the engine's move takes without a clock.
const MOVE_TIME: Duration = Duration::from_secs(1);
const QUICK_DEPTH: u32 = 4;
const QUICK_EXACT_FROM: u32 = 10;

/// Has one of the tab's engines do `work`, once the call before has let go of it.
fn with_core(
    call: &Call,
    seat: &Mutex<Option<Core>>,
    work: impl FnOnce(&mut Core) -> Answer,
) -> Answer {
    let mut seat = lock(seat);
    if call.control.is_stopped() {
        return Err("the call was given up".into());
    }
    work(match &mut *seat {
        Some(core) => core,
        empty => empty.insert(call.hall.core(1)?),
    })
}

/// The score of every move, sent again with each iteration until all are proved.
pub(super) fn analyse(call: &Call) -> Answer {
    let position = call.arguments::<Line>()?.game()?.position();
    let request = Request { lines: usize::MAX, ..Request::new(position, Goal::Analyze) };
    let scores = |report: &Report| {
        json!({
            "board": position.to_string(),
            "lines": report.lines,
            "nodes": report.nodes,
            "speed": report.speed(),
        })
    };
    with_core(call, &call.tab.analyst, |core| {
        Ok(scores(&core.search_under(&request, call.control, &mut |it| (call.send)(scores(it)))))
    })
}

/// The engine's move in a game.
pub(super) fn reply(call: &Call) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        line: Line,
        level: u8,
        /// The milliseconds left, and those that each move adds.
        clock: Option<[u32; 2]>,
    }
    let Arguments { line, level, clock } = call.arguments()?;
    let limits = match clock.map(|times| times.map(|time| Duration::from_millis(time.into()))) {
        Some([left, increment]) => Limits::default().with_clock(Clock::new(left, increment)),
        None => Limits::default().with_move_time(MOVE_TIME),
    };
    let request = Request::new(line.game()?.position(), Goal::Play).within(limits);
    with_core(call, &call.tab.opponent, |core| {
        core.configure(Setting::Level(level))?;
        core.configure(Setting::Seed(call.hall.seed()))?;
        core.configure(Setting::BookVariety(BOOK_VARIETY))?;
        // The page's own work on each move is on the engine's clock too.
        core.configure(Setting::MoveOverhead(Duration::from_millis(100)))?;
        let played = core.search_under(&request, call.control, &mut |_| {}).best_move();
        Ok(json!({ "move": played.ok_or("the game is over")?.to_string() }))
    })
}

/// Each move's verdict as it comes, last move first, and then the whole review.
pub(super) fn review(call: &Call) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        line: Line,
        is_quick: bool,
    }
    let Arguments { line, is_quick } = call.arguments()?;
    let game = line.game()?;
    let effort = Effort {
        exact_from: is_quick.then_some(QUICK_EXACT_FROM),
        limits: is_quick.then_some(Limits::default().with_depth(QUICK_DEPTH)),
        from_ply: None,
    };
    // The analysis goes on beside it.
    let mut core = call.hall.core(2)?;
    let review = core.review_with(&game, effort, call.control.own_stop(), |verdict| {
        (call.send)(json!({ "ply": verdict.ply, "verdict": verdict }));
    });
    if review.moves.is_empty() {
        return Err("there are no moves to review".into());
    }
    Ok(json!({ "review": Reviewed::new(1, &review, None) }))
}
