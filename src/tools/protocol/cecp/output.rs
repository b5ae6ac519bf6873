//! The lines that CECP expects from an engine.

use std::cmp::Ordering;

use crate::engine::Line;
use crate::game::{Color, Position, Score, fen};
use crate::tools::protocol::options::{Options, PONDER, RULES, Value};
use crate::tools::protocol::wire::cecp::spell;
use crate::tools::protocol::{NAME, VERSION, join, outcome};

/// Options that CECP sets with commands of its own, or cannot express.
pub(super) const UNLISTED_OPTIONS: [&str; 4] = ["Threads", "Hash", PONDER, RULES];
/// A feature that XBoard gained after the Alien Edition branched off, so that rejecting it tells
/// the two apart.
pub(super) const RECENT_FEATURE: &str = "exclude";
/// More discs than a side can ever place.
const HAND: usize = 64;

pub(super) fn features(options: &Options) -> String {
    let mut text = format!(
        "feature myname=\"{NAME} {VERSION}\" variants=\"reversi,alien\" setboard=1 usermove=1 \
         ping=1 playother=1 analyze=1 memory=1 smp=1 draw=0 colors=0 nps=0 sigint=0 sigterm=0 \
         {RECENT_FEATURE}=0\n"
    );
    for (name, value) in options.list() {
        let kind = match value {
            _ if UNLISTED_OPTIONS.contains(&name) => continue,
            Value::Number(now, range) => format!("-spin {now} {} {}", range.start(), range.end()),
            Value::Switch(now) => format!("-check {}", u8::from(now)),
            // CECP has no escapes.
            Value::Text(now) | Value::Path(now) if now.contains(['"', '\n', '\r']) => continue,
            Value::Text(now) => format!("-string {now}"),
            Value::Path(now) => format!("-file {now}"),
        };
        text += &format!("feature option=\"{name} {kind}\"\n");
    }
    text + "feature done=1"
}

/// Stock XBoard knows no Othello: it needs discs in hand to allow a drop, and a parent variant
/// that allows a pass.
pub(super) fn setup(position: &Position, gui_knows_othello: bool) -> String {
    let (parent, hand) = if gui_knows_othello { ("", None) } else { ("8x8+1_lion ", Some(HAND)) };
    format!("setup (P.....p.....) {parent}{}", fen::write(position, hand))
}

/// The answer to `bk`: indented lines, then the empty one that ends them.
pub(super) fn book(lines: &[Line]) -> String {
    let row = |line: &Line| {
        format!(" {} {}\n", line.score, join(line.moves.iter().copied().map(spell), " "))
    };
    if lines.is_empty() { " no book moves\n".into() } else { join(lines.iter().map(row), "") }
}

/// The result of a finished game; `1-0` is a win for the `w` side.
pub(super) fn result(position: &Position) -> String {
    let points = match position.final_score_for(Color::White).cmp(&Score::ZERO) {
        Ordering::Greater => "1-0",
        Ordering::Less => "0-1",
        Ordering::Equal => "1/2-1/2",
    };
    format!("{points} {{{}}}", outcome(position))
}
