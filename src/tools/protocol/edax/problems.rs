//! `-solve` and the console's `solve`: a file of positions, searched one after another and checked
//! against the answers that it holds.

use std::io;
use std::path::Path;
use std::time::Duration;

use crossbeam_channel::{Receiver, select_biased};

use super::options::{limits, warn};
use super::screen::{self, HEADING, RULE};
use super::settings::{Settings, Verbosity};
use crate::engine::{Event, Goal, Report, Request};
use crate::game::{Basis, Color, Rules};
use crate::record::{Game, Reader, plain_text};
use crate::tools::protocol::wire::edax::spell_time;
use crate::tools::protocol::{LoopError, Session};

/// The columns that a row's number takes.
const NUMBER_WIDTH: usize = 4;

/// Answers that differ from the file's, and the discs by which they do.
#[derive(Default)]
struct Errors {
    count: u64,
    discs: u64,
}

impl Errors {
    fn add(&mut self, discs: i32) {
        self.count += u64::from(discs != 0);
        self.discs += u64::from(discs.unsigned_abs());
    }
}

pub(super) struct Problems {
    name: String,
    reader: Reader,
    settings: Settings,
    /// The problem being searched.
    game: Game,
    count: u64,
    nodes: u64,
    time: Duration,
    moves: Errors,
    scores: Errors,
    has_refusals: bool,
}

impl Problems {
    /// Opens the file, and prints the table's heading.
    pub(super) fn open(session: &mut Session, path: &Path) -> io::Result<Problems> {
        let reader = Reader::open(path)?.with_rules(Rules::OTHELLO);
        let mut settings = session.defaults.console;
        settings.width = settings.width.saturating_sub(NUMBER_WIDTH);
        if settings.verbosity == Verbosity::Results {
            session.say(format_args!(" # |{HEADING}\n---+{RULE}"));
        }
        Ok(Problems {
            name: plain_text(&path.to_string_lossy()).to_string(),
            reader,
            settings,
            game: Game::default(),
            count: 0,
            nodes: 0,
            time: Duration::ZERO,
            moves: Errors::default(),
            scores: Errors::default(),
            has_refusals: false,
        })
    }

    /// Starts the search of the next problem; false if there is none.
    pub(super) fn start_next(&mut self, session: &mut Session) -> bool {
        self.game = loop {
            match self.reader.next() {
                None => return false,
                Some(Ok(game)) => break game,
                Some(Err(cause)) => warn(session, format_args!("{}: {cause}", self.name)),
            }
            self.has_refusals = true;
        };
        self.count += 1;
        let position = self.game.position();
        if self.settings.verbosity == Verbosity::Iterations {
            let (number, board) = (self.count, screen::problem(&position));
            session
                .say(format_args!("\n*** problem # {number} ***\n\n{board}\n\n{HEADING}\n{RULE}"));
        }
        let limits = limits(session.defaults, position.empties(), Duration::ZERO);
        let is_timed = limits.move_time.is_some() || limits.clock.is_some();
        let only_proves = !is_timed && limits.depth >= Some(position.empties());
        let goal = if only_proves { Goal::Solve } else { Goal::Analyze };
        // A result must not depend on the problems before it.
        session.engine.idle().new_game();
        session.start(Request::new(position, goal).within(limits));
        true
    }

    pub(super) fn progress(&self, session: &mut Session, report: &Report) {
        let best = report.best();
        if self.settings.verbosity == Verbosity::Iterations && best.depth >= self.settings.noise {
            session.say(screen::row(&self.game.position(), best, report, self.settings));
        }
    }

    pub(super) fn done(&mut self, session: &mut Session, report: &Report) {
        self.nodes += report.nodes;
        self.time += report.elapsed;
        let row = screen::row(&self.game.position(), report.best(), report, self.settings);
        let fault = self.check(report);
        match self.settings.verbosity {
            Verbosity::Quiet if fault.is_empty() || report.best().basis != Basis::Exact => {}
            Verbosity::Quiet => session.say(row + &fault),
            Verbosity::Results => session.say(format_args!("{:3}|{row}{fault}", self.count)),
            Verbosity::Iterations => session.say(format_args!("{row}\n{fault}\n{RULE}")),
        }
    }

    /// Counts how the result differs from the file's answers, and says so.
    fn check(&mut self, report: &Report) -> String {
        let answers = &self.game.answers;
        let Some(best) = answers.iter().map(|answer| answer.score.rounded()).max() else {
            return String::new();
        };
        let chosen = answers.iter().find(|answer| Some(answer.played) == report.best_move());
        let loss = chosen.map_or(0, |answer| best - answer.score.rounded());
        let miss = best - report.best().score.rounded();
        self.moves.add(loss);
        self.scores.add(miss);
        if loss > 0 {
            let mover = self.game.position().side_to_move();
            let right = answers.iter().filter(|answer| answer.score.rounded() == best);
            let right: Vec<String> = right
                .flat_map(|answer| {
                    self.settings.pass.spell_line(&[answer.played], mover, Color::Black)
                })
                .collect();
            let right = right.join(" ");
            format!(" Erroneous move: {right} expected, with score {best:+}, error = {loss:+}")
        } else if miss != 0 {
            format!(" Erroneous score: {best:+} expected")
        } else {
            String::new()
        }
    }

    /// Prints the totals.
    pub(super) fn close(&self, session: &mut Session) {
        if self.settings.verbosity == Verbosity::Results {
            session.say(format_args!("---+{RULE}"));
        }
        let Problems { name, count, nodes, moves, scores, .. } = self;
        let speed = *nodes as f64 / self.time.as_secs_f64().max(1e-6);
        let time = spell_time(self.time);
        session.say(format_args!("{name:.30}: {nodes} nodes in {time} ({speed:8.0} nodes/s)."));
        if self.settings.verbosity > Verbosity::Quiet || moves.count + scores.count > 0 {
            let mean = |errors: &Errors| errors.discs as f64 / (*count).max(1) as f64;
            session.say(format_args!(
                "{count} positions; {} erroneous move; {} erroneous score; \
                 mean absolute score error = {:.3}; mean absolute move error = {:.3}",
                moves.count,
                scores.count,
                mean(scores),
                mean(moves)
            ));
        }
    }
}

/// Does what `-solve` asks, and returns whether every line of the file was read. Standard input is
/// left alone, since scripts name it as the file.
pub(crate) fn solve_problems(
    mut session: Session,
    path: &Path,
    output_closed: &Receiver<()>,
) -> Result<bool, LoopError> {
    super::check_rules(&session)?;
    let in_file = |error: io::Error| io::Error::other(format!("{}: {error}", path.display()));
    let mut problems = Problems::open(&mut session, path).map_err(in_file)?;
    while problems.start_next(&mut session) {
        session.take_warning().into_iter().for_each(|warning| warn(&mut session, warning));
        let events = session.events();
        let report = loop {
            select_biased! {
                recv(output_closed) -> _ => return Err(io::Error::from(io::ErrorKind::BrokenPipe).into()),
                recv(events) -> event => match event? {
                    Event::Progress(report) => problems.progress(&mut session, &report),
                    Event::Done(report) => break report,
                },
            }
        };
        problems.done(&mut session, &report);
        session.check_output()?;
    }
    problems.close(&mut session);
    session.check_output()?;
    Ok(!problems.has_refusals)
}
