//! A fixed search on one thread, whose node count is the signature of a build.

use std::time::Duration;

use super::{EngineError, Goal, Limits, LocalEngine, Request, Setting};
use crate::game::{Position, Rules};
use crate::platform::clock::Instant;

const GAMES: u64 = 6;
const TABLE_MEGABYTES: usize = 16;
/// The empty squares at which each game is searched, and how deep; `None` is a solve.
const SEARCHES: [(u32, Option<u32>); 3] = [(46, Some(11)), (32, Some(11)), (18, None)];

/// A seeded game in which each side keeps the other short of moves, as people do.
fn game(seed: u64) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    std::iter::successors(Some(Position::start(Rules::OTHELLO)), move |position| {
        let children = position.children().into_iter().map(|(_, child)| child);
        children.min_by_key(|child| child.legal_moves().len() as u32 + random.u32(..4))
    })
}

/// Runs the fixed search of `outflank bench` on this thread, and gives its nodes and its time. The
/// nodes are the same on every processor, and change only with the search or the weights.
pub fn bench() -> Result<(u64, Duration), EngineError> {
    let mut engine = LocalEngine::with([Setting::Hash(TABLE_MEGABYTES)])?;
    let (start, mut nodes) = (Instant::now(), 0);
    for position in (0..GAMES).flat_map(game) {
        for (_, depth) in SEARCHES.into_iter().filter(|&(empties, _)| empties == position.empties())
        {
            let goal = if depth.is_some() { Goal::Analyze } else { Goal::Solve };
            let request =
                Request::new(position, goal).within(Limits { depth, ..Limits::default() });
            engine.new_game();
            nodes += engine.search(&request).nodes;
        }
    }
    Ok((nodes, start.elapsed()))
}
