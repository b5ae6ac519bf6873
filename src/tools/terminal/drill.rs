//! Drills in the terminal: a board, a typed move, a verdict.

use std::io::{self, Write};

use crate::game::{Move, quoted};
use crate::study::drill::sentences::{
    ending, heading, reply_sentence, tally_sentence, verdict_sentence,
};
use crate::study::drill::{Attempt, Coach, DrillScore, Reply, Syllabus, Verdict};
use crate::tools::jobs::{Failure, Outcome};
use crate::tools::output;

const HELP: &str =
    "Type a move such as f5, or show for the answer, skip for the next problem, or quit.";

/// What the student does after a problem.
#[derive(PartialEq)]
enum Next {
    Problem,
    Quit,
}

pub(crate) struct Lesson<'a, Lines> {
    pub(crate) coach: Coach<'a>,
    /// What the student types.
    pub(crate) lines: Lines,
}

fn say(text: impl std::fmt::Display) -> io::Result<()> {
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
        for line in &mut self.lines {
            let played = match line.trim().to_ascii_lowercase().as_str() {
                "" => continue,
                "quit" | "q" | "exit" => break,
                "skip" | "next" => return Ok(Err(Next::Problem)),
                "help" | "?" => Err(HELP.into()),
                "show" | "hint" | "h" => {
                    Err(attempt.reveal().map_or(String::new(), |it| format!("The best is {it}.")))
                }
                word => word.parse::<Move>().map_err(|_| {
                    format!("error: {} is neither a move nor show, skip or quit", quoted(&line))
                }),
            };
            let judge = |it| self.coach.judge(attempt, it).map_err(|why| format!("error: {why}"));
            match played.and_then(judge) {
                Ok(verdict) => return Ok(Ok(verdict)),
                Err(note) => say(note)?,
            }
        }
        Ok(Err(Next::Quit))
    }
}

fn say_replies(attempt: &Attempt, replies: &[Reply]) -> io::Result<()> {
    replies.iter().try_for_each(|&reply| say(reply_sentence(attempt, reply)))
}
