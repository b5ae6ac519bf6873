//! Practising the lines of the game on the board. The page sends the line and the progress.

use fastrand::Rng;
use serde::Deserialize;
use serde_json::json;

use super::context::{Answer, Context};
use super::drill::{Remark, Step};
use super::game::{Line, describe};
use crate::game::{Color, Move};
use crate::study::counted;
use crate::study::repertoire::{Progress, Rehearsal, Repertoire};

#[derive(Deserialize)]
struct Arguments {
    sgf: String,
    side: Option<Color>,
    progress: Progress,
    /// The line that is being played, or that was played last.
    number: Option<usize>,
    /// Without one, a new line is begun.
    answer: Option<Given>,
}

#[derive(Deserialize)]
struct Given {
    line: Line,
    /// Without a move, it asks for the one that is due.
    played: Option<Move>,
    was_revealed: bool,
}

pub(super) fn rehearse(context: &mut Context) -> Answer {
    let Arguments { sgf, side, mut progress, number, answer } = context.arguments()?;
    let repertoire = Repertoire::new(&[sgf.parse()?], side)
        .ok_or("the variations do not tell whose repertoire this is; choose a side")?;
    let mut step = Step::default();
    let mut rehearsal = match answer.zip(number) {
        None => {
            let random = &mut Rng::with_seed(context.shared.seed());
            let next = repertoire.next_line(&progress, number, random);
            next.ok_or_else(|| format!("this game has no move for {} to recall", repertoire.side))?
        }
        Some((Given { line, played, was_revealed }, number)) => {
            let mut rehearsal = Rehearsal { number, line: line.game()? };
            let position = rehearsal.line.position();
            let due = rehearsal.due(&repertoire).ok_or("the line is over")?;
            let is_right = played.map(|it| rehearsal.answer(&repertoire, it)).transpose()?;
            progress.note(&position, is_right == Some(true) && !was_revealed);
            step.progress = Some(progress.at(&position));
            let text = match played.zip(is_right) {
                None => format!("Your repertoire plays {due}."),
                Some((played, true)) => format!("{played} is right."),
                Some((played, false)) => {
                    format!("{played} is not in your repertoire, which plays {due}.")
                }
            };
            step.said.push(Remark { text, is_right });
            // A note on the opponent's move may give the next answer away, so only this one is told.
            let note = played.and(repertoire.comment(&rehearsal.line.position()));
            step.said.extend(note.map(|text| Remark { text: text.into(), is_right: None }));
            rehearsal
        }
    };
    step.is_revealed = step.said.first().is_some_and(|said| said.is_right.is_none());
    step.first_new_ply = rehearsal.line.moves().count();
    while let Some(played) = rehearsal.reply(&repertoire) {
        let side = rehearsal.line.position().side_to_move().opponent();
        let text = match played {
            Move::Pass => format!("{side} passes."),
            _ => format!("{side} plays {played}."),
        };
        step.said.push(Remark { text, is_right: None });
    }
    let (lines, missed) = (repertoire.line_count() as u64, repertoire.lines_missed(&progress));
    Ok(json!([Step {
        heading: format!(
            "Play {} as your repertoire does.\nIt has {}, with {missed} to repeat.",
            repertoire.side,
            counted(lines, "line")
        ),
        game: describe(&rehearsal.line)?,
        ending: rehearsal.due(&repertoire).is_none().then(|| "The line ends here.".into()),
        problem: json!(rehearsal.number),
        ..step
    }]))
}
