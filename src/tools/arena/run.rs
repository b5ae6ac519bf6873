//! A whole run: dealing out games, playing several at once, and collecting the results.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;
use std::thread;

use crossbeam_channel::{Receiver, unbounded};
use fastrand::Rng;

use super::adjudication::Adjudicator;
use super::idle::IdleEngines;
use super::{Fixture, Openings, Played, SavedGames, Standings, Tournament, referee};
use crate::engine::EngineError;
use crate::game::Color;
use crate::record::Game;
use crate::tools::jobs::{Failure, Outcome, Pool};

/// Hears of each finished game; an error ends the run.
pub(crate) type Observer<'a> = dyn FnMut(&Fixture, &Played, &Standings) -> io::Result<()> + 'a;

/// A tournament under way.
pub(crate) struct Run<'a> {
    tournament: &'a Tournament,
    openings: Openings,
    saved: Option<SavedGames<'a>>,
    standings: Standings,
    /// The games from before a resumption.
    resumed: HashSet<u64>,
    /// The opening of each round that has begun and is not yet behind the dealer. A resumed round
    /// keeps its opening even if this build would draw another.
    begun: HashMap<u64, Game>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(tournament: &'a Tournament, openings: Openings) -> Run<'a> {
        let names = tournament.entrants.iter().map(|entrant| entrant.name.as_str());
        let standings = Standings::new(names, tournament.sprt);
        let (resumed, begun) = Default::default();
        Run { tournament, openings, saved: None, standings, resumed, begun }
    }

    /// Saves each game at `path`. With `resume`, the games that are there count as played.
    pub(crate) fn save_to(&mut self, path: &Path, resume: bool) -> Outcome {
        if !resume && path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            return Err(Failure::in_file(
                path,
                "the file exists; --resume continues the run in it",
            ));
        }
        let saved = SavedGames::open(path, self.tournament, &self.openings, |fixture, played| {
            if !self.resumed.insert(fixture.index) {
                return Err(format!("game {} is there twice", fixture.index + 1));
            }
            self.begun.entry(fixture.round).or_insert(played.opening());
            self.standings.add(&fixture, &played);
            Ok(())
        })?;
        self.begun.values().for_each(|opening| self.openings.mark_used(opening));
        self.saved = Some(saved);
        Ok(())
    }

    pub(crate) fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Plays the games that remain, telling `observer` of each once it is saved and counted.
    /// However it ends, no engine is left running.
    pub(crate) fn play(&mut self, observer: &mut Observer) -> Outcome {
        let tournament = self.tournament;
        let idle = IdleEngines::new(tournament, self.openings.need_set_up());
        for entrant in 0..tournament.entrants.len() {
            idle.give_back(entrant, idle.take(entrant)?);
        }
        let (reporter, reports) = unbounded();
        let table = |_| {
            let (idle, mut adjudicator) = (&idle, Adjudicator::new(tournament.adjudication)?);
            Ok(move |(fixture, opening)| {
                (fixture, play_one(tournament, idle, &mut adjudicator, fixture, opening))
            })
        };
        let count = tournament.schedule.games().min(tournament.concurrency as u64);
        let tables: Result<Vec<_>, EngineError> = (0..count).map(table).collect();
        let tables = tables.map_err(Failure::refused)?;
        let outcome = thread::scope(|scope| {
            let tables = Pool::spawn_scoped(scope, tables)?;
            let begin = |fixture, opening| tables.submit_to((fixture, opening), reporter.clone());
            self.deal(begin, &reports, observer).inspect_err(|_| tournament.stop.raise())
        });
        // A game that ended while the run was stopping is finished all the same.
        for (fixture, played) in reports.try_iter() {
            if let Ok(mut played) = played {
                self.collect(&fixture, &mut played)?;
            }
        }
        outcome
    }

    /// Keeps every table busy.
    fn deal(
        &mut self,
        begin: impl Fn(Fixture, Game),
        reports: &Receiver<(Fixture, Outcome<Played>)>,
        observer: &mut Observer,
    ) -> Outcome {
        let (mut fixtures, mut playing) = (self.tournament.schedule.fixtures(), HashSet::new());
        loop {
            while playing.len() < self.tournament.concurrency
                && let Some(fixture) = self.next_fixture(&mut fixtures, &playing)
            {
                playing.insert(fixture.index);
                begin(fixture, self.opening(fixture.round));
            }
            if playing.is_empty() {
                return Ok(());
            }
            let (fixture, played) = reports.recv().map_err(|_| Failure::Interrupted)?;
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

    fn collect(&mut self, fixture: &Fixture, played: &mut Played) -> Outcome {
        if let Some(saved) = &mut self.saved {
            saved.append(fixture, &mut played.game)?;
        }
        self.standings.add(fixture, played);
        Ok(())
    }
}

fn play_one(
    tournament: &Tournament,
    idle: &IdleEngines,
    adjudicator: &mut Adjudicator,
    fixture: Fixture,
    opening: Game,
) -> Outcome<Played> {
    let [black, white] = fixture.seats;
    let mut players = [idle.take(black)?, idle.take(white)?];
    let entrants = fixture.seats.map(|seat| &tournament.entrants[seat]);
    // By the game, so that neither the games played at once nor a resumption change it.
    let mut random = Rng::with_seed(Rng::with_seed(tournament.seed).u64(..) ^ fixture.index);
    let seeds = [(); 2].map(|()| random.u32(..1 << 31));
    let played = referee::play(opening, entrants, &mut players, seeds, adjudicator, tournament);
    let played = played.ok_or(Failure::Interrupted)?;
    for (side, mut player) in [Color::Black, Color::White].into_iter().zip(players) {
        // An engine at fault is dropped, which kills it; its next game starts a fresh one.
        if played.forfeiter() != Some(side) && player.end().is_ok() {
            idle.give_back(fixture.seats[side.index()], player);
        }
    }
    Ok(played)
}
