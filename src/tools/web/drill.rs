//! A tab's drill. It has a thread of its own, because a syllabus cannot move between threads.

use crossbeam_channel::{Sender, bounded};
use serde::Deserialize;
use serde_json::{Value, json};

use super::calls::{Answer, Call};
use super::hall::Hall;
use super::study::{Line, describe};
use super::tabs::lock;
use crate::engine::{Engine, SEARCH_STACK_BYTES};
use crate::game::Color;
use crate::record::{Entry, Origin};
use crate::study::drill::{Attempt, Coach, Reply, Syllabus, shuffled};
use crate::study::review::Effort;
use crate::tools::output::ColorName;
use crate::tools::output::drill::{
    ending, heading, reply_sentence, tally_sentence, verdict_sentence,
};

/// The coach's searches cannot be stopped, so they have to be short.
const EMPTIES: std::ops::RangeInclusive<u32> = 2..=20;

#[derive(Clone, Copy, Deserialize)]
struct Side(#[serde(with = "ColorName")] Color);

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Course {
    Endgames { rules: String, empties: u32 },
    Archives { empties: u32 },
    Mistakes { line: Line, side: Option<Side> },
    Opening { line: Line, side: Side },
}

#[derive(Deserialize)]
#[serde(tag = "order", rename_all = "lowercase")]
enum Order {
    Begin {
        course: Course,
    },
    Next,
    Answer {
        played: String,
    },
    Reveal,
    /// Only tells how things stand: `null` if there is no drill.
    Look,
}

type Outcome = Result<Value, String>;
type Supply = Box<dyn FnOnce() -> Syllabus<'static> + Send>;

/// Dropping it ends its thread.
pub(super) struct Drill(Sender<(Order, Sender<Outcome>)>);

pub(super) fn drill(call: &Call) -> Answer {
    let mut drill = lock(&call.tab.drill);
    let order = match call.arguments()? {
        Order::Begin { course } => {
            *drill = Some(Drill::start(call.hall, course)?);
            Order::Next
        }
        Order::Look if drill.is_none() => return Ok(Value::Null),
        order => order,
    };
    let (sender, outcome) = bounded(1);
    let is_sent = drill.as_ref().is_some_and(|drill| drill.0.send((order, sender)).is_ok());
    let outcome = is_sent.then(|| outcome.recv().ok()).flatten();
    Ok(outcome.ok_or("the drill has ended; start another")??)
}

impl Course {
    fn supply(self, hall: &Hall) -> Answer<Supply> {
        if let Course::Endgames { empties, .. } | Course::Archives { empties } = self
            && !EMPTIES.contains(&empties)
        {
            let (least, most) = EMPTIES.into_inner();
            return Err(format!("an endgame has {least} to {most} empty squares").into());
        }
        Ok(match self {
            Course::Endgames { rules, empties } => {
                let rules = hall.parse_rules(&rules)?;
                Box::new(move || Syllabus::fresh_endgames(rules, Some(empties)))
            }
            Course::Archives { empties } => {
                let archives = hall.archives.as_ref().ok_or("the command was given no archives")?;
                let games = archives.read(|input| shuffled(input.flatten(), hall.seed()))?;
                Box::new(move || Syllabus::Endgames {
                    games: Box::new(games),
                    empties: Some(empties),
                })
            }
            Course::Mistakes { line, side } => {
                let origin = Origin { source: "the game on the board".into(), location: None };
                let games = Box::new(std::iter::once(Entry { game: line.game()?, origin }));
                let is_own = move |_: &_, color| side.is_none_or(|Side(side)| side == color);
                Box::new(move || Syllabus::mistakes(games, is_own))
            }
            Course::Opening { line, side: Side(side) } => {
                let line = Box::new(line.game()?);
                Box::new(move || Syllabus::Opening { line, side })
            }
        })
    }
}

impl Drill {
    fn start(hall: &Hall, course: Course) -> Answer<Drill> {
        let (supply, engine) = (course.supply(hall)?, Engine::with(hall.engines.settings(1))?);
        let coach = Coach::new(engine, hall.book()?, Effort::default(), hall.seed());
        let (sender, orders) = bounded::<(Order, Sender<Outcome>)>(1);
        let serve = move || {
            let mut lesson = Lesson { coach, syllabus: supply(), attempt: None, said: Vec::new() };
            for (order, outcome) in orders {
                drop(outcome.send(lesson.obey(order).map_err(|cause| cause.to_string())));
            }
        };
        std::thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn(serve)?;
        Ok(Drill(sender))
    }
}

struct Lesson {
    coach: Coach,
    syllabus: Syllabus<'static>,
    /// `None` when the problems have run out.
    attempt: Option<Attempt>,
    /// All that has been said about this problem.
    said: Vec<Value>,
}

fn remark(text: String, is_right: Option<bool>) -> Value {
    json!({ "text": text, "is_right": is_right })
}

fn remarks_on(attempt: &Attempt, replies: Vec<Reply>) -> impl Iterator<Item = Value> {
    replies.into_iter().map(|reply| remark(reply_sentence(attempt, reply), None))
}

impl Lesson {
    fn obey(&mut self, order: Order) -> Answer {
        let Lesson { coach, syllabus, said, .. } = self;
        match (order, &mut self.attempt) {
            (Order::Begin { .. } | Order::Next, attempt) => {
                said.clear();
                *attempt = coach.set(syllabus)?.map(|(attempt, replies)| {
                    said.extend(remarks_on(&attempt, replies));
                    attempt
                });
            }
            (Order::Answer { played }, Some(attempt)) => {
                let verdict = coach.judge(attempt, played.parse()?)?;
                said.push(remark(verdict_sentence(&verdict), Some(verdict.is_right())));
                let replies = coach.reply(attempt)?;
                said.extend(remarks_on(attempt, replies));
                if attempt.is_over() {
                    let is_solved = coach.close(attempt);
                    let outcome = if is_solved { "Solved" } else { "Missed" };
                    said.push(remark(format!("{outcome}. {}", ending(attempt)), Some(is_solved)));
                }
            }
            (Order::Reveal, Some(attempt)) => {
                said.extend(attempt.reveal().map(|it| remark(format!("The best is {it}."), None)));
            }
            (Order::Look, _) | (_, None) => {}
        }
        let problem = |attempt: &Attempt| -> Answer {
            let (study, is_over) = (describe(&attempt.line)?, attempt.is_over());
            Ok(json!({ "heading": heading(attempt), "study": study, "is_over": is_over }))
        };
        Ok(json!({
            "problem": self.attempt.as_ref().map(problem).transpose()?,
            "said": self.said,
            "tally": tally_sentence(self.coach.tally),
        }))
    }
}
