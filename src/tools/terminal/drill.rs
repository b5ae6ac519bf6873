//! Drills in the terminal: a board, a typed move, a verdict.

use std::io::{self, Write};

use crate::game::{Move, quoted};
use crate::study::drill::sentences::{
    ending, heading, reply_sentence, tally_sentence, verdict_sentence,
};
use crate::study::drill::{Attempt, Coach, DrillScore, Reply, Syllabus, Verdict};
use crate::tools::jobs::{Failure, Outcome};
use crate::tools::output;

pub(super) const HELP: &str =
    "Type a move such as f5, or show for the answer, skip for the next problem, or quit.";

/// What the student does after a problem.
#[derive(PartialEq)]
pub(super) enum Next {
    Problem,
    Quit,
}

pub(crate) struct Lesson<'a, Lines> {
    pub(crate) coach: Coach<'a>,
    /// What the student types.
    pub(crate) lines: Lines,
}

pub(super) fn say(text: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

impl<Lines: Iterator<Item = String>> Lesson<'_, Lines> {
    /// Sets up to `count` problems, and returns whether there was any.
    pub(crate) fn run(&mut self, syllabus: &mut Syllabus, count: u32) -> Outcome<bool> {
        for number in 1..=count {
            let Some((mut attempt, replies)) =
                self.coach.set(syllabus).map_err(Failure::refused)?
            else {
                if number == 1 {
                    return Ok(false);
                }
                say("\nThere are no more problems.")?;
                break;
            };
            if number == 1 {
                say(HELP)?;
            }
            say(format!("\nProblem {number}: {}", heading(&attempt)))?;
            say_replies(&attempt, &replies)?;
            if self.work_on(&mut attempt)? == Next::Quit {
                break;
            }
        }
        say(format!("\n{}", tally_sentence(self.coach.tally)))?;
        Ok(true)
    }

    fn work_on(&mut self, attempt: &mut Attempt) -> Outcome<Next> {
        while !attempt.is_over() {
            let position = attempt.line.position();
            say(format!("\n{}Board: {position}", output::diagram(&position)))?;
            match self.take_answer(attempt)? {
                Ok(verdict) => say(verdict_sentence(&verdict))?,
                Err(next) => return Ok(next),
            }
            let replies = self.coach.reply(attempt).map_err(Failure::refused)?;
            say_replies(attempt, &replies)?;
        }
        let outcome = if self.coach.close(attempt) { "Solved" } else { "Missed" };
        let DrillScore { solved, problems, .. } = self.coach.tally;
        say(format!("{}\n{outcome}: {solved} of {problems} so far.", ending(attempt)))?;
        Ok(Next::Problem)
    }

    /// The verdict on a legal move, or what the student wants instead.
    fn take_answer(&mut self, attempt: &mut Attempt) -> io::Result<Result<Verdict, Next>> {
        loop {
            match read_typed(&mut self.lines)? {
                Typed::Leave(next) => return Ok(Err(next)),
                Typed::Show => {
                    attempt.reveal().map_or(Ok(()), |it| say(format!("The best is {it}.")))?
                }
                Typed::Move(played) => match self.coach.judge(attempt, played) {
                    Ok(verdict) => return Ok(Ok(verdict)),
                    Err(why) => say(format!("error: {why}"))?,
                },
            }
        }
    }
}

pub(super) enum Typed {
    Move(Move),
    Show,
    Leave(Next),
}

/// Deals with calls for help and with wrong words on the way.
pub(super) fn read_typed(lines: &mut impl Iterator<Item = String>) -> io::Result<Typed> {
    for line in lines {
        match line.trim().to_ascii_lowercase().as_str() {
            "" => {}
            "quit" | "q" | "exit" => break,
            "skip" | "next" => return Ok(Typed::Leave(Next::Problem)),
            "help" | "?" => say(HELP)?,
            "show" | "hint" | "h" => return Ok(Typed::Show),
            word => match word.parse() {
                Ok(played) => return Ok(Typed::Move(played)),
                Err(_) => say(format!(
                    "error: {} is neither a move nor show, skip or quit",
                    quoted(&line)
                ))?,
            },
        }
    }
    Ok(Typed::Leave(Next::Quit))
}

fn say_replies(attempt: &Attempt, replies: &[Reply]) -> io::Result<()> {
    replies.iter().try_for_each(|&reply| say(reply_sentence(attempt, reply)))
}
