//! A whole run: dealing out games, playing several at once, and collecting the results.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::pool::Pool;
use super::{
    Entrant, Fixture, Journal, Openings, Patience, Played, Schedule, Sprt, Standings, Stop,
    TrafficLog, referee,
};
use crate::game::{Color, Rules};
use crate::record::Game;

/// Why a run ended early.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    #[error("{0}")]
    Start(String),
    /// The file of games cannot be continued or written.
    #[error("{0}")]
    Journal(String),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the run was stopped")]
    Stopped,
}

/// What is played, and on what terms.
pub(crate) struct Tournament {
    /// At least two.
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) rules: Rules,
    pub(crate) schedule: Schedule,
    pub(crate) sprt: Option<Sprt>,
    /// The games played at once.
    pub(crate) concurrency: usize,
    /// How far an engine may overrun its time.
    pub(crate) margin: Duration,
    pub(crate) patience: Patience,
    pub(crate) log: TrafficLog,
    pub(crate) stop: Stop,
}

/// Hears of each finished game; an error ends the run.
pub(crate) type Observer<'a> = dyn FnMut(&Fixture, &Played, &Standings) -> io::Result<()> + 'a;

/// A tournament under way.
pub(crate) struct Run<'a> {
    tournament: &'a Tournament,
    openings: Openings,
    journal: Option<Journal>,
    standings: Standings,
    /// The games from before a resumption.
    resumed: HashSet<u64>,
    /// The opening of each round that has begun and is not yet behind the dealer. A resumed round
    /// keeps its opening even if this build would draw another.
    begun: HashMap<u64, Game>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(tournament: &'a Tournament, openings: Openings) -> Run<'a> {
        let standings = Standings::new(tournament.entrants.len(), tournament.sprt);
        let (resumed, begun) = Default::default();
        Run { tournament, openings, journal: None, standings, resumed, begun }
    }

    /// Saves each game at `path`. With `resume`, the games that are there count as played.
    pub(crate) fn save_to(&mut self, path: &Path, resume: bool) -> Result<(), ArenaError> {
        let mut journal = Journal::open(path, resume, self.tournament, &self.openings)?;
        journal.read(self.tournament, |fixture, played| {
            if !self.resumed.insert(fixture.index) {
                return Err(format!("game {} is there twice", fixture.index + 1));
            }
            self.openings.mark_used(self.begun.entry(fixture.round).or_insert(played.opening()));
            self.standings.add(&fixture, &played);
            Ok(())
        })?;
        self.journal = Some(journal);
        Ok(())
    }

    pub(crate) fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Plays the games that remain, telling `observer` of each once it is saved and counted.
    /// However it ends, no engine is left running.
    pub(crate) fn play(&mut self, observer: &mut Observer) -> Result<(), ArenaError> {
        let tournament = self.tournament;
        let pool = Pool::new(tournament, self.openings.need_set_up());
        for entrant in 0..tournament.entrants.len() {
            pool.give_back(entrant, pool.take(entrant)?);
        }
        let (dealer, dealt) = unbounded();
        let (reporter, reports) = unbounded();
        let table = || {
            for (fixture, opening) in &dealt {
                drop(reporter.send((fixture, play_one(tournament, &pool, fixture, opening))));
            }
        };
        let outcome = thread::scope(|scope| {
            for _ in 0..tournament.schedule.games().min(tournament.concurrency as u64) {
                thread::Builder::new().spawn_scoped(scope, table)?;
            }
            self.deal(dealer, &reports, observer).inspect_err(|_| tournament.stop.raise())
        });
        // A game that ended while the run was stopping is finished all the same.
        for (fixture, played) in reports.try_iter() {
            if let Ok(mut played) = played {
                self.collect(&fixture, &mut played)?;
            }
        }
        outcome
    }

    /// Keeps every table busy. The tables close when `dealer` is dropped.
    fn deal(
        &mut self,
        dealer: Sender<(Fixture, Game)>,
        reports: &Receiver<(Fixture, Result<Played, ArenaError>)>,
        observer: &mut Observer,
    ) -> Result<(), ArenaError> {
        let (mut fixtures, mut playing) = (self.tournament.schedule.fixtures(), HashSet::new());
        loop {
            while playing.len() < self.tournament.concurrency
                && let Some(fixture) = self.next_fixture(&mut fixtures, &playing)
            {
                playing.insert(fixture.index);
                drop(dealer.send((fixture, self.opening(fixture.round))));
            }
            if playing.is_empty() {
                return Ok(());
            }
            let (fixture, played) = reports.recv().map_err(|_| ArenaError::Stopped)?;
            let mut played = played?;
            playing.remove(&fixture.index);
            self.collect(&fixture, &mut played)?;
            observer(&fixture, &played, &self.standings)?;
        }
    }

    /// Once a test has its verdict, only the pairs that have begun are completed.
    fn next_fixture(
        &self,
        fixtures: &mut impl Iterator<Item = Fixture>,
        playing: &HashSet<u64>,
    ) -> Option<Fixture> {
        let is_wanted = |fixture: &Fixture| {
            !self.standings.is_decided()
                || self.standings.awaits(fixture)
                || playing.contains(&fixture.twin())
        };
        fixtures.find(|fixture| !self.resumed.contains(&fixture.index) && is_wanted(fixture))
    }

    fn opening(&mut self, round: u64) -> Game {
        self.begun.retain(|&begun, _| begun >= round);
        self.begun.entry(round).or_insert_with(|| self.openings.of_round(round)).clone()
    }

    fn collect(&mut self, fixture: &Fixture, played: &mut Played) -> Result<(), ArenaError> {
        if let Some(journal) = &mut self.journal {
            journal.append(fixture, &mut played.game)?;
        }
        self.standings.add(fixture, played);
        Ok(())
    }
}

fn play_one(
    tournament: &Tournament,
    pool: &Pool,
    fixture: Fixture,
    opening: Game,
) -> Result<Played, ArenaError> {
    let [black, white] = fixture.seats;
    let mut players = [pool.take(black)?, pool.take(white)?];
    let entrants = fixture.seats.map(|seat| &tournament.entrants[seat]);
    let played = referee::play(opening, entrants, &mut players, tournament.margin);
    let played = played.ok_or(ArenaError::Stopped)?;
    for (side, mut player) in [Color::Black, Color::White].into_iter().zip(players) {
        // An engine at fault is dropped, which kills it; its next game starts a fresh one.
        if played.forfeiter() != Some(side) && player.end().is_ok() {
            pool.give_back(fixture.seats[side.index()], player);
        }
    }
    Ok(played)
}
