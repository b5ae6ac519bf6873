//! `go perft`: a count for each move, off the loop's thread so that `stop` is heard.

use crate::game::Position;
use crate::tools::protocol::wire::uci::Dialect;
use crate::tools::protocol::{Answer, Session};

pub(super) fn start(
    session: &mut Session,
    position: Position,
    depth: u32,
    dialect: Dialect,
) -> Answer {
    Ok(session.start_printing(move |stop, output| {
        // Nobody listens to a count that was dropped.
        let say = |line: String| drop(output.send(line));
        let moves = if depth == 0 { Vec::new() } else { position.legal_moves() };
        let mut total = u64::from(moves.is_empty());
        for first in moves {
            let child = position.play(first).ok();
            let Some(count) = child.and_then(|child| child.perft_until(depth - 1, stop)) else {
                return say("info string perft stopped".into());
            };
            say(format!("{}: {count}", dialect.spell(position, &[first]).concat()));
            total += count;
        }
        say(format!("Nodes searched: {total}"));
    })?)
}
