//! Setting problems and judging answers. The page holds a drill between one request and the next.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::collection::Collection;
use super::context::{Answer, Context};
use super::game::{Line, describe};
use crate::game::{Color, Move, Rules, Score};
use crate::record::{Entry, Game, Origin};
use crate::study::drill::sentences::{ending, heading, reply_sentence, verdict_sentence};
use crate::study::drill::{Attempt, Coach, Kind, Problem, Reply, Syllabus, shuffled};
use crate::study::repertoire::Progress;
use crate::study::review::Effort;

const EMPTIES: RangeInclusive<u32> = 2..=20;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Course {
    Endgames { rules: String, empties: u32 },
    Archives { archive: Option<Collection>, empties: u32 },
    Mistakes { sgf: String, side: Option<Color> },
    Opening { line: Line, side: Color },
}

/// All of a problem that its next answer needs.
#[derive(Serialize, Deserialize)]
struct Posed {
    kind: Kind,
    line: Line,
    side: Color,
    target: Score,
    heading: String,
}

#[derive(Deserialize)]
#[serde(tag = "order", rename_all = "lowercase")]
enum Order {
    Set {
        course: Course,
    },
    /// Without a move, it asks for the best one.
    Answer {
        problem: Posed,
        line: Line,
        played: Option<Move>,
    },
}

#[derive(Serialize)]
pub(super) struct Remark {
    pub(super) text: String,
    /// Only the verdict on an answer has it.
    pub(super) is_right: Option<bool>,
}

/// How a problem stands.
#[derive(Default, Serialize)]
pub(super) struct Step {
    /// It comes back with the next answer.
    pub(super) problem: Value,
    pub(super) heading: String,
    pub(super) game: Value,
    /// From here on the moves are replies, which the page shows one by one.
    pub(super) first_new_ply: usize,
    pub(super) said: Vec<Remark>,
    /// What a wrong answer lost.
    pub(super) loss: Option<Score>,
    pub(super) is_revealed: bool,
    /// Once the problem is over.
    pub(super) ending: Option<String>,
    /// What an answer has changed in the progress of a repertoire.
    pub(super) progress: Option<Progress>,
}

pub(super) fn drill(context: &mut Context) -> Answer {
    match context.arguments()? {
        Order::Set { course } => set(context, course),
        Order::Answer { problem, line, played } => answer(context, problem, line.game()?, played),
    }
}

fn with_coach(
    context: &mut Context,
    rules: Rules,
    work: impl FnOnce(&mut Coach) -> Answer,
) -> Answer {
    let (book, seed) = (context.shared.book(rules)?, context.shared.seed());
    context.with_engine(rules, |engine, context| {
        work(&mut Coach::new(engine, context.stop.clone(), book, Effort::default(), seed))
    })
}

impl Course {
    fn syllabus(self, context: &Context) -> Answer<(Rules, Syllabus<'static>)> {
        if let Course::Endgames { empties, .. } | Course::Archives { empties, .. } = self
            && !EMPTIES.contains(&empties)
        {
            let (least, most) = EMPTIES.into_inner();
            return Err(format!("an endgame has {least} to {most} empty squares").into());
        }
        Ok(match self {
            Course::Endgames { rules, empties } => {
                let rules = Rules::parse(&rules, context.shared.seed())?;
                (rules, Syllabus::fresh_endgames(rules, Some(empties)))
            }
            Course::Archives { archive, empties } => {
                let games = archive.ok_or("choose archives under Explore first")?.read(
                    context,
                    |input| {
                        let games = input.take_while(|_| !context.stop.is_stopped()).flatten();
                        Ok(shuffled(games, context.shared.seed()))
                    },
                )?;
                let rules = games.as_slice().first().map(|it| it.game.rules()).unwrap_or_default();
                (rules, Syllabus::Endgames { games: Box::new(games), empties: Some(empties) })
            }
            Course::Mistakes { sgf, side } => {
                let origin = Origin { source: "the game on the board".into(), location: None };
                let entry = Entry { game: sgf.parse()?, origin };
                let is_own = move |_: &_, color| side.is_none_or(|side| side == color);
                (entry.game.rules(), Syllabus::mistakes(Box::new([entry].into_iter()), is_own))
            }
            Course::Opening { line, side } => {
                let line = Box::new(line.game()?);
                (line.rules(), Syllabus::Opening { line, side })
            }
        })
    }
}

/// One problem, or all the mistakes of a game, since finding those takes a review.
fn set(context: &mut Context, course: Course) -> Answer {
    let most = if matches!(course, Course::Mistakes { .. }) { usize::MAX } else { 1 };
    let (rules, mut syllabus) = course.syllabus(context)?;
    with_coach(context, rules, |coach| {
        let mut steps = Vec::new();
        while steps.len() < most
            && let Some((attempt, replies)) = coach.set(&mut syllabus)?
        {
            let Attempt { problem: Problem { kind, ref line, .. }, side, target, .. } = attempt;
            let mut heading = heading(&attempt);
            heading.get_mut(..1).map(str::make_ascii_uppercase);
            let posed = Posed { kind, line: Line::of(line), side, target, heading };
            steps.push(step(&posed, &attempt, None, &replies)?);
        }
        Ok(json!(steps))
    })
}

fn answer(context: &mut Context, posed: Posed, line: Game, played: Option<Move>) -> Answer {
    let problem = Problem { kind: posed.kind, line: posed.line.game()?, source: None };
    with_coach(context, line.rules(), |coach| {
        let mut attempt = coach.resume(problem, line, posed.side, posed.target)?;
        let Some(played) = played else {
            let text = format!("The best is {}.", attempt.reveal().ok_or("the problem is over")?);
            let step = step(&posed, &attempt, Some(Remark { text, is_right: None }), &[])?;
            return Ok(json!([Step { is_revealed: true, ..step }]));
        };
        let verdict = coach.judge(&mut attempt, played)?;
        let replies = coach.reply(&mut attempt)?;
        let said = Remark { text: verdict_sentence(&verdict), is_right: Some(verdict.is_right()) };
        let loss = (!verdict.is_right()).then(|| verdict.loss());
        Ok(json!([Step { loss, ..step(&posed, &attempt, Some(said), &replies)? }]))
    })
}

fn step(
    posed: &Posed,
    attempt: &Attempt,
    first: Option<Remark>,
    replies: &[Reply],
) -> Answer<Step> {
    let replied = |&reply| Remark { text: reply_sentence(attempt, reply), is_right: None };
    Ok(Step {
        problem: json!(posed),
        heading: posed.heading.clone(),
        game: describe(&attempt.line)?,
        first_new_ply: attempt.line.moves().count() - replies.len(),
        said: first.into_iter().chain(replies.iter().map(replied)).collect(),
        ending: attempt.is_over().then(|| ending(attempt)),
        ..Step::default()
    })
}
