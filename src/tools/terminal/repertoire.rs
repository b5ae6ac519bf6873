//! Practising a repertoire in the terminal.

use std::io;
use std::path::PathBuf;

use fastrand::Rng;

use super::drill::{HELP, Next, Typed, read_typed, say};
use crate::game::Move;
use crate::record::plain_text;
use crate::study::repertoire::{Progress, Rehearsal, Repertoire};
use crate::tools::jobs::{Failure, Outcome, warn};
use crate::tools::output::{self, counted};

pub(crate) struct RepertoireDrill<Lines> {
    repertoire: Repertoire,
    progress: Progress,
    path: Option<PathBuf>,
    /// What the student types.
    lines: Lines,
    /// The right answers, and all.
    answers: [u32; 2],
}

impl<Lines: Iterator<Item = String>> RepertoireDrill<Lines> {
    /// `path` keeps the progress.
    pub(crate) fn new(
        repertoire: Repertoire,
        path: Option<PathBuf>,
        lines: Lines,
    ) -> Outcome<Self> {
        let load = |path| Progress::load(path).map_err(|cause| Failure::in_file(path, cause));
        let progress = path.as_deref().map(load).transpose()?.unwrap_or_default();
        Ok(RepertoireDrill { repertoire, progress, path, lines, answers: [0; 2] })
    }

    /// Sets `count` lines.
    pub(crate) fn run(&mut self, count: u32, seed: u64) -> Outcome {
        let (mut random, mut last, mut solved, mut done) = (Rng::with_seed(seed), None, 0, 0);
        say(HELP)?;
        for number in 1..=count {
            let next = self.repertoire.next_line(&self.progress, last, &mut random);
            let Some(mut rehearsal) = next else { break };
            let stem = String::from_iter(rehearsal.line.moves().map(|played| played.to_string()));
            let stem = if stem.is_empty() { stem } else { format!(", after {stem}") };
            say(format!(
                "\nProblem {number}: play your repertoire as {}{stem}.",
                self.repertoire.side
            ))?;
            last = Some(rehearsal.number);
            match self.rehearse(&mut rehearsal)? {
                Ok(is_flawless) => {
                    (solved, done) = (solved + u64::from(is_flawless), done + 1);
                    let moves = String::from_iter(rehearsal.line.moves().map(|it| it.to_string()));
                    let outcome = if is_flawless { "Solved" } else { "Missed" };
                    say(format!(
                        "The line ends here, after {moves}.\n{outcome}: {solved} of {done} so far."
                    ))?;
                }
                Err(Next::Problem) => {}
                Err(Next::Quit) => break,
            }
        }
        let ([right, moves], done) = (self.answers, counted(done, "problem"));
        let (missed, all) =
            (self.repertoire.lines_missed(&self.progress), self.repertoire.line_count());
        let all = counted(all as u64, "line");
        Ok(say(format!(
            "\nSolved {solved} of {done}. Right moves: {right} of {moves}. To repeat: {missed} of {all}."
        ))?)
    }

    /// Whether every answer was right, or what the student wants instead.
    fn rehearse(&mut self, rehearsal: &mut Rehearsal) -> io::Result<Result<bool, Next>> {
        let mut is_flawless = true;
        while let Some(due) = rehearsal.due(&self.repertoire) {
            let side = rehearsal.line.position().side_to_move();
            match rehearsal.reply(&self.repertoire) {
                Some(Move::Pass) => say(format!("{side} passes."))?,
                Some(played) => say(format!("{side} plays {played}."))?,
                None => match self.ask(rehearsal, due)? {
                    Ok(is_right) => is_flawless &= is_right,
                    Err(next) => return Ok(Err(next)),
                },
            }
            // A note on the opponent's move may give the answer away, so only the player's are shown.
            let comment = self.repertoire.comment(&rehearsal.line.position());
            for line in comment.filter(|_| side == self.repertoire.side).unwrap_or_default().lines()
            {
                say(format!("  | {}", plain_text(line)))?;
            }
        }
        Ok(Ok(is_flawless))
    }

    fn ask(&mut self, rehearsal: &mut Rehearsal, due: Move) -> io::Result<Result<bool, Next>> {
        let (position, mut was_shown) = (rehearsal.line.position(), false);
        say(format!("\n{}Board: {position}", output::diagram(&position)))?;
        let (played, is_right) = loop {
            match read_typed(&mut self.lines)? {
                Typed::Leave(next) => return Ok(Err(next)),
                Typed::Show => {
                    was_shown = true;
                    self.progress.note(&position, false);
                    self.save();
                    say(format!("Your repertoire plays {due}."))?;
                }
                Typed::Move(played) => match rehearsal.answer(&self.repertoire, played) {
                    Ok(is_right) => break (played, is_right),
                    Err(why) => say(format!("error: {why}"))?,
                },
            }
        };
        self.answers = [self.answers[0] + u32::from(is_right), self.answers[1] + 1];
        self.progress.note(&position, is_right && !was_shown);
        self.save();
        say(match is_right {
            true => format!("{played} is right."),
            false => format!("{played} is not in your repertoire, which plays {due}."),
        })?;
        Ok(Ok(is_right && !was_shown))
    }

    /// A folder that cannot be written to is no reason to end the practice.
    fn save(&mut self) {
        if let Some(path) = &self.path
            && let Err(cause) = self.progress.save(path)
        {
            warn(format!("{}: {cause}; progress will not be kept", path.display()));
            self.path = None;
        }
    }
}
