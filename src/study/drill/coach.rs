//! Setting problems, judging the answers, and playing the other side.

use fastrand::Rng;

use super::problem::{Kind, Problem, Syllabus};
use super::question::{Question, Valued, Verdict};
use crate::book::{Book, BookError};
use crate::engine::{Goal, LocalEngine, Report, Request, Stop};
use crate::game::{Color, IllegalMove, Move, Position, Score};
use crate::record::Game;
use crate::study::appraisal::Appraisal;
use crate::study::archive::distinct_moves;
use crate::study::review::Effort;

/// The book's side chooses among the moves that lose no more than this, as people do.
const BOOK_VARIETY: Score = Score::from_discs(2);
/// An endless syllabus is given up after this many problems in a row without a real choice.
const MOST_DUDS: usize = 200;

pub(crate) struct Coach<'a> {
    engine: &'a mut LocalEngine,
    /// Once it is given, nothing that the coach says can be trusted.
    stop: Stop,
    book: Book,
    effort: Effort,
    random: Rng,
    pub(crate) tally: DrillScore,
}

/// Problems count once they are over; moves count as they are judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DrillScore {
    pub(crate) problems: u32,
    /// The problems without a wrong move.
    pub(crate) solved: u32,
    pub(crate) moves: u32,
    pub(crate) right: u32,
    /// What the wrong moves lost.
    pub(crate) loss: Score,
}

/// A problem that is being worked on.
pub(crate) struct Attempt {
    pub(crate) problem: Problem,
    /// The problem's moves, and all that have been played since.
    pub(crate) line: Game,
    pub(crate) side: Color,
    /// The best score at the first question.
    pub(crate) target: Score,
    /// `None` once the problem is over.
    question: Option<Question>,
    is_flawless: bool,
}

/// A move that the coach made: the other side's, or the student's where nothing could go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reply {
    pub(crate) side: Color,
    pub(crate) played: Move,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum AnswerError {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("the problem is over")]
    Over,
}

impl Attempt {
    pub(crate) fn is_over(&self) -> bool {
        self.question.is_none()
    }

    /// Tells a best move. The problem then does not count as solved.
    pub(crate) fn reveal(&mut self) -> Option<Move> {
        self.is_flawless = false;
        self.question.as_ref().map(|question| question.best().played)
    }
}

impl<'a> Coach<'a> {
    /// `effort` is for the positions that are neither solved to the end nor in the book.
    pub(crate) fn new(
        engine: &'a mut LocalEngine,
        stop: Stop,
        book: Book,
        effort: Effort,
        seed: u64,
    ) -> Coach<'a> {
        Coach {
            engine,
            stop,
            book,
            effort,
            random: Rng::with_seed(seed),
            tally: DrillScore::default(),
        }
    }

    /// The next problem with a real choice, and the moves made on the way to that.
    pub(crate) fn set(
        &mut self,
        syllabus: &mut Syllabus,
    ) -> Result<Option<(Attempt, Vec<Reply>)>, BookError> {
        for _ in 0..if syllabus.is_endless() { MOST_DUDS } else { usize::MAX } {
            let next = syllabus.next(self.engine, &self.stop, self.effort, &mut self.random);
            let Some(problem) = next.filter(|_| !self.stop.is_stopped()) else { break };
            if let Some(begun) = self.begin(problem)? {
                return Ok(Some(begun));
            }
        }
        Ok(None)
    }

    fn begin(&mut self, problem: Problem) -> Result<Option<(Attempt, Vec<Reply>)>, BookError> {
        let (kind, line) = (problem.kind, problem.line.clone());
        let (position, target) = (line.position(), Score::ZERO);
        let side = if let Kind::Opening { side } = kind { side } else { position.side_to_move() };
        let mut attempt =
            Attempt { problem, line, side, target, question: None, is_flawless: true };
        let mut replies = Vec::new();
        match kind {
            Kind::Opening { .. } => replies = self.reply(&mut attempt)?,
            _ => attempt.question = self.ask(position, kind)?.filter(Question::is_real_choice),
        }
        let Some(question) = &attempt.question else { return Ok(None) };
        // Estimates of all the moves may not bear out the review's verdict.
        if let Kind::Mistake { played, .. } = kind
            && question.value_of(played).is_none_or(|valued| question.judge(valued).is_right())
        {
            return Ok(None);
        }
        attempt.target = question.best().score;
        Ok(Some((attempt, replies)))
    }

    /// Takes up a problem at the end of `line`, where its student was last asked.
    pub(crate) fn resume(
        &mut self,
        problem: Problem,
        line: Game,
        side: Color,
        target: Score,
    ) -> Result<Attempt, BookError> {
        let question = self.ask(line.position(), problem.kind)?;
        Ok(Attempt { problem, line, side, target, question, is_flawless: true })
    }

    /// Judges the student's move and plays it; [`Coach::reply`] goes on from there.
    pub(crate) fn judge(
        &mut self,
        attempt: &mut Attempt,
        played: Move,
    ) -> Result<Verdict, AnswerError> {
        let question = attempt.question.as_ref().ok_or(AnswerError::Over)?;
        attempt.line.play(played)?;
        let valued = question.value_of(played).unwrap_or_else(|| self.off_book(question, played));
        let verdict = question.judge(valued);
        attempt.question = None;
        self.tally.moves += 1;
        if verdict.is_right() {
            self.tally.right += 1;
        } else {
            self.tally.loss = self.tally.loss + verdict.loss();
            attempt.is_flawless = false;
        }
        Ok(verdict)
    }

    /// Plays on until the student has a real choice again, or the problem is over.
    pub(crate) fn reply(&mut self, attempt: &mut Attempt) -> Result<Vec<Reply>, BookError> {
        let (kind, mut replies) = (attempt.problem.kind, Vec::new());
        while !matches!(kind, Kind::Mistake { .. })
            && let Some(question) = self.ask(attempt.line.position(), kind)?
        {
            let side = question.position.side_to_move();
            if side == attempt.side && question.is_real_choice() {
                attempt.question = Some(question);
                break;
            }
            let played = match kind {
                Kind::Opening { .. } => self.book_move(&question),
                _ => question.best().played,
            };
            attempt.line.play(played).expect("a question holds only legal moves");
            replies.push(Reply { side, played });
        }
        Ok(replies)
    }

    /// Counts a problem that is over, and tells whether it was solved.
    #[cfg(feature = "tools")]
    pub(crate) fn close(&mut self, attempt: &Attempt) -> bool {
        self.tally.problems += 1;
        self.tally.solved += u32::from(attempt.is_flawless);
        attempt.is_flawless
    }

    /// `None` at the end of the game or of the book.
    fn ask(&mut self, position: Position, kind: Kind) -> Result<Option<Question>, BookError> {
        let request = match kind {
            Kind::Opening { .. } => {
                let page = self.book.look_up(&position)?;
                return Ok(page.and_then(|page| Question::from_book(position, &page)));
            }
            Kind::Endgame => Request::new(position, Goal::Solve),
            Kind::Mistake { .. } => self.effort.request(position),
        };
        let report = self.search(&Request { lines: usize::MAX, ..request });
        let appraisal = self.engine.appraisal(&position).filter(|_| kind != Kind::Endgame);
        Ok(Question::searched(position, &report, appraisal.as_ref()))
    }

    fn search(&mut self, request: &Request) -> Report {
        self.engine.search_with(request, &self.stop, |_| {})
    }

    fn book_move(&mut self, question: &Question) -> Move {
        let best = question.best();
        let is_good = |it: &Valued| it.score + BOOK_VARIETY >= best.score;
        let moves = distinct_moves(&question.position).into_iter();
        let good = moves.filter_map(|(played, _)| question.value_of(played).filter(is_good));
        self.random.choice(Vec::from_iter(good)).unwrap_or(best).played
    }

    /// A move that the book lacks is searched. The book's deeper search found none of those to be
    /// better than its own best, which caps the estimate.
    fn off_book(&mut self, question: &Question, played: Move) -> Valued {
        let request = Request { moves: vec![played], ..self.effort.request(question.position) };
        let mut line = self.search(&request).best().clone();
        let noise = self.engine.noise(question.position.rules());
        let entry = self.book.look_up(&question.position).ok().flatten();
        let exit = entry.as_ref().and_then(|entry| entry.best_exit);
        line.score = line.score.min(exit.map_or(question.best().score, |exit| exit.score));
        let appraisal = entry.map(|entry| Appraisal::new(entry, noise, &question.position));
        Valued::searched(played, &line, appraisal.as_ref())
    }
}
