//! A player on the Generic Game Server.
//!
//! [`connection`] reads the server's [`message`]s, [`client`] decides what to do about each, and
//! the loop here does it: it sends [`command`]s, runs the engine, saves games and reconnects.

mod client;
mod command;
mod connection;
#[cfg(fuzzing)]
pub(crate) mod fuzzing;
mod message;
mod saved;
mod table;
pub(crate) mod terms;

use std::io;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, select_biased, tick};

use super::Session;
use crate::engine::{self, Goal, Limits, Report, Request};
use crate::game::Position;
use crate::record::plain_text;
use crate::tools::jobs::{Failure, Outcome, warn};
use client::{Action, Client};
use command::Id;
pub(crate) use connection::{Account, Password};
use connection::{Connection, Event};
pub(crate) use saved::SavedGames;
use terms::Conditions;

const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// A connection that has lasted this long has not failed, though no move was made on it.
const STEADY: Duration = Duration::from_secs(300);

/// Why a connection has ended before the run.
enum Fault {
    /// Another may do better.
    Lost(io::Error),
    Fatal(Failure),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        Fault::Lost(error)
    }
}

/// What the engine is doing.
#[derive(Clone, Copy, PartialEq)]
enum Task {
    Nothing,
    /// With the number of matches that its time was shared between.
    Move(Id, Position, u32),
    Ponder(Position),
}

pub(crate) struct Player {
    session: Session,
    client: Client,
    account: Account,
    games: SavedGames,
    interrupts: Receiver<()>,
    task: Task,
    /// The connections in a row that have failed; `None` until the first login.
    failures: Option<u32>,
    /// What the run ends with, once the match under way is over.
    outcome: Outcome,
}

impl Player {
    pub(crate) fn new(
        session: Session,
        account: Account,
        conditions: Conditions,
        games: SavedGames,
        interrupts: Receiver<()>,
    ) -> Player {
        let client = Client::new(account.login.clone(), conditions);
        let (task, failures, outcome) = (Task::Nothing, None, Ok(()));
        Player { session, client, account, games, interrupts, task, failures, outcome }
    }

    /// Plays until the conditions or the user end it, or `retries` new connections in a row have failed.
    pub(crate) fn run(mut self, retries: u32) -> Outcome {
        self.session.engine.new_game();
        let ended = self.keep_connected(retries);
        self.client.quit();
        drop(self.act(None));
        ended.and(self.outcome)
    }

    fn keep_connected(&mut self, retries: u32) -> Outcome {
        let address = format!("{}:{}", self.account.host, self.account.port);
        loop {
            let began = Instant::now();
            let cause = match self.serve() {
                Ok(()) => return Ok(()),
                Err(Fault::Fatal(failure)) => return Err(failure),
                Err(Fault::Lost(cause)) => format!("{address}: {cause}"),
            };
            self.rest();
            self.client.disconnected();
            drop(self.act(None));
            let failures = self.failures.map(|count| count * u32::from(began.elapsed() < STEADY));
            let Some(failures) =
                failures.filter(|&count| count < retries && !self.client.is_done())
            else {
                return Err(Failure::Refused(cause));
            };
            // A tournament's clock runs on, so the first try is made at once.
            let pause = Duration::from_secs((1 << failures.min(8)) / 2).min(LONGEST_PAUSE);
            warn(format_args!("{cause}; connecting again in {} s", pause.as_secs()));
            self.failures = Some(failures + 1);
            if self.interrupts.recv_timeout(pause).is_ok() {
                return Err(Failure::Interrupted);
            }
        }
    }

    /// Plays over one connection.
    fn serve(&mut self) -> Result<(), Fault> {
        let mut connection = Connection::open(self.account.clone())?;
        let polls = tick(self.account.timeout);
        let mut has_answered = false;
        while !self.client.is_done() {
            // A server that floods must not keep the others waiting, so it comes last.
            select_biased! {
                recv(self.interrupts) -> _ => self.interrupt()?,
                recv(self.session.events()) -> event => match event {
                    Ok(engine::Event::Done(report)) => self.search_ended(&report),
                    Ok(_) => {}
                    Err(_) => return Err(Fault::Fatal(Failure::refused("the search thread has ended"))),
                },
                recv(polls) -> _ => {
                    if !std::mem::take(&mut has_answered) {
                        let seconds = self.account.timeout.as_secs();
                        let cause = format!("the Othello service has not answered for {seconds} s");
                        return Err(io::Error::other(cause).into());
                    }
                    self.client.poll();
                }
                recv(connection.events) -> event => match event.map_err(io::Error::other)? {
                    Event::Connected(stream) => connection.stream = Some(stream),
                    Event::LoggedIn => {
                        self.failures.get_or_insert(0);
                        self.session.say(format_args!("logged in as {}", self.account.login));
                        self.client.logged_in();
                    }
                    Event::Heard(text, at) => {
                        has_answered |= message::is_from_service(&text);
                        self.client.hear(&text, at);
                    }
                    Event::Lost(cause) => return Err(cause.into()),
                    Event::LoginRefused => {
                        let cause = format!("the server refused the login {} or its password", self.account.login);
                        return Err(Fault::Fatal(Failure::Refused(cause)));
                    }
                },
            }
            self.act(Some(&mut connection))?;
            self.think();
        }
        Ok(())
    }

    /// The first one lets the match be played out.
    fn interrupt(&mut self) -> Result<(), Fault> {
        if self.outcome.is_err() || !self.client.is_playing() {
            return Err(Fault::Fatal(Failure::Interrupted));
        }
        warn("leaving after this match; interrupt again to leave at once");
        self.client.leave();
        self.outcome = Err(Failure::Interrupted);
        Ok(())
    }

    /// Does all that the client has asked for, whatever becomes of the connection.
    fn act(&mut self, mut connection: Option<&mut Connection>) -> Result<(), Fault> {
        let mut acted = Ok(());
        for action in std::mem::take(&mut self.client.actions) {
            match action {
                Action::Send(command) => {
                    if let Some(connection) = connection.as_mut().filter(|_| acted.is_ok()) {
                        acted = connection.send(&command).map_err(Fault::Lost);
                    }
                }
                Action::Save(game) => {
                    if let Err(failure) = self.games.append(&game) {
                        failure.report();
                        self.client.leave();
                        self.outcome = Err(Failure::Reported);
                    }
                }
                Action::Tell(news) => self.session.say(plain_text(&news)),
                Action::Warn(warning) => warn(plain_text(&warning)),
                Action::Fail(cause) => acted = Err(Fault::Fatal(Failure::Refused(cause))),
            }
        }
        acted
    }

    fn rest(&mut self) {
        self.session.cancel();
        self.task = Task::Nothing;
    }

    /// Gives the engine, with all its threads, the work that matters most.
    fn think(&mut self) {
        if let Task::Move(id, position, matches) = self.task
            && self.client.awaits(id, position)
        {
            // Its time was allotted before another match began.
            if matches < self.client.matches() {
                self.session.search().iter().for_each(|search| search.stop());
            }
            return;
        }
        let (defaults, upcoming) = (self.session.defaults, self.client.upcoming());
        let limits = defaults.fill(Limits::default());
        if let Some((id, position, clock)) = self.client.due() {
            self.session.start(Request::new(position, Goal::Play).within(limits.with_clock(clock)));
            self.task = Task::Move(id, position, self.client.matches());
        } else if let Some(position) = upcoming.filter(|_| self.session.options.ponder) {
            if self.task != Task::Ponder(position) {
                let request = Request::new(position, Goal::Play).within(limits);
                self.session.start(Request { ponder: true, ..request });
                self.task = Task::Ponder(position);
            }
        } else {
            self.rest();
        }
        self.session.take_warning().into_iter().for_each(warn);
    }

    fn search_ended(&mut self, report: &Report) {
        self.session.cancel();
        if let Task::Move(id, ..) = self.task {
            self.client.play(id, report.best());
            self.failures = Some(0);
            self.task = Task::Nothing;
        }
    }
}
