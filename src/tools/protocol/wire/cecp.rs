//! CECP's moves, which are written as drops of a pawn, and its thinking lines.

use super::{Answer, join, parse_centidiscs};
use crate::engine::Report;
use crate::game::{Basis, Move, Score, Square};

const NULL_MOVE: &str = "@@@@";

/// Reads `P@f5` or `f5`, or a pass: `@@@@`, `0000`, `pass`, or a square written twice.
pub(crate) fn parse_move(word: &str) -> Answer<Move> {
    let stays = Square::split_off(word).is_some_and(|(from, to)| to.parse() == Ok(from));
    if stays || [NULL_MOVE, "0000"].contains(&word) {
        return Ok(Move::Pass);
    }
    Ok(["P@", "p@"].iter().find_map(|drop| word.strip_prefix(drop)).unwrap_or(word).parse()?)
}

/// `P@f5`, or `@@@@` for a pass.
pub(crate) fn spell(played: Move) -> String {
    played.square().map_or(NULL_MOVE.into(), |square| format!("P@{square}"))
}

/// Depth, score, centiseconds, nodes and moves, for each line; the best comes last.
pub(crate) fn thinking(report: &Report) -> String {
    let lines = report.lines.iter().rev().map(|line| {
        let mut words: Vec<String> = line.moves.iter().copied().map(spell).collect();
        words.extend((line.basis != Basis::Estimate).then(|| format!("{{{}}}", line.basis)));
        let (score, time) = (line.score.centidiscs(), report.elapsed.as_millis() / 10);
        format!("{} {score} {time} {} {}", line.depth, report.nodes, words.join(" "))
    });
    join(lines, "\n")
}

/// The score in a line of depth, score, time, nodes and moves.
pub(crate) fn thinking_score(line: &str) -> Option<Score> {
    let mut words = line.split_whitespace();
    words.next().filter(|depth| depth.starts_with(|c: char| c.is_ascii_digit()))?;
    parse_centidiscs(words.next()?)
}
