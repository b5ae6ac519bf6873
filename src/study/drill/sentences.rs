//! What a drill says, in the terminal and in the browser alike.

#[cfg(feature = "tools")]
use super::coach::DrillScore;
use super::coach::{Attempt, Reply};
use super::problem::Kind;
use super::question::Verdict;
use crate::game::{Basis, Move};
use crate::study::{counted, game_title};

pub(crate) fn heading(attempt: &Attempt) -> String {
    let Attempt { problem, side, target, .. } = attempt;
    let task = match problem.kind {
        Kind::Endgame => {
            let squares = counted(problem.line.position().empties().into(), "empty square");
            format!("{side} to play, with {squares}. The best result is {target}.")
        }
        Kind::Mistake { played, number } => {
            format!("{side} played {played} at move {number}. Find a better move.")
        }
        Kind::Opening { .. } => match problem.line.opening() {
            Some(opening) => format!("play {side} against the book, from the {}.", opening.name()),
            None => format!("play {side} against the book."),
        },
    };
    let source = problem.source.iter().map(|entry| match game_title(&entry.game) {
        Some(title) => format!("\nFrom {} ({title}).", entry.origin),
        None => format!("\nFrom {}.", entry.origin),
    });
    task + &String::from_iter(source)
}

pub(crate) fn reply_sentence(attempt: &Attempt, Reply { side, played }: Reply) -> String {
    match played {
        Move::Pass => format!("{side} passes."),
        _ if side == attempt.side => format!("{side} cannot go wrong, and plays {played}."),
        _ => format!("{side} plays {played}."),
    }
}

pub(crate) fn verdict_sentence(verdict: &Verdict) -> String {
    let Verdict { played, score, basis, best_score, .. } = verdict;
    let best = Vec::from_iter(verdict.best.iter().map(Move::to_string)).join(" or ");
    let basis = if *basis == Basis::Exact { String::new() } else { format!(" ({basis})") };
    match verdict.loss().discs() {
        0.0 => format!("{played} is right: {score}{basis}."),
        _ if verdict.is_close() => {
            format!("{played} is right: {score}, close to {best} at {best_score}{basis}.")
        }
        _ if verdict.is_right() => format!(
            "{played} may be right: {score}, where {best} gives {best_score}, but their bounds overlap{basis}."
        ),
        loss => format!("{played} loses {loss}: {score}, where {best} gives {best_score}{basis}."),
    }
}

pub(crate) fn ending(attempt: &Attempt) -> String {
    let Attempt { line, side, target, .. } = attempt;
    match attempt.problem.kind {
        Kind::Endgame => {
            let score = line.position().final_score_for(*side);
            format!("The game ends at {score} for {side}; the best was {target}.")
        }
        Kind::Mistake { played, .. } => format!("The game went on with {played}."),
        Kind::Opening { .. } => {
            let moves = String::from_iter(line.moves().map(|played| played.to_string()));
            let name = line.opening().map_or(String::new(), |it| format!(" ({})", it.name()));
            format!("The book ends here, after {moves}{name}.")
        }
    }
}

#[cfg(feature = "tools")]
pub(crate) fn tally_sentence(
    DrillScore { problems, solved, moves, right, loss }: DrillScore,
) -> String {
    format!(
        "Solved {solved} of {}. Right moves: {right} of {moves}. Discs lost: {}.",
        counted(problems.into(), "problem"),
        loss.discs()
    )
}
