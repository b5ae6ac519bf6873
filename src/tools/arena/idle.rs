//! The engines that are running but not playing.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use parking_lot::Mutex;

use super::entrant::checksum;
use super::player::Player;
use super::{Entrant, Fault, Tournament};
use crate::tools::jobs::{Failure, Outcome};

/// Beyond this many, or two for each game played at once, the engine that has waited longest quits.
const MOST_IDLE: usize = 8;

/// Lends out engines, and starts one when none is idle. Dropping it ends them all.
pub(super) struct IdleEngines<'a> {
    tournament: &'a Tournament,
    /// Each with the number of its entrant.
    idle: Mutex<VecDeque<(usize, Player)>>,
    started: AtomicU64,
    /// Whether some game starts from a board that has to be set up.
    sets_up: bool,
}

impl IdleEngines<'_> {
    pub(super) fn new(tournament: &Tournament, sets_up: bool) -> IdleEngines<'_> {
        IdleEngines { tournament, idle: Mutex::default(), started: AtomicU64::new(0), sets_up }
    }

    pub(super) fn take(&self, number: usize) -> Outcome<Player> {
        let mut idle = self.idle.lock();
        let place = idle.iter().position(|&(entrant, _)| entrant == number);
        if let Some((_, player)) = place.and_then(|place| idle.remove(place)) {
            return Ok(player);
        }
        drop(idle);
        self.start(&self.tournament.entrants[number])
    }

    fn start(&self, entrant: &Entrant) -> Outcome<Player> {
        let Tournament { rules, timeouts, log, stop, .. } = self.tournament;
        let Entrant { name, protocol, .. } = entrant;
        if !self.tournament.allows_rebuilt && checksum(entrant.inputs()) != entrant.build {
            return Err(Failure::Refused(format!(
                "the program, weights or book of {name} changed during the run; \
                 --resume --allow-rebuilt goes on regardless"
            )));
        }
        let label = format!("{name}#{}", self.started.fetch_add(1, Ordering::Relaxed) + 1);
        let start = || {
            let player = Player::start(entrant, *rules, *timeouts, label, log, stop)?;
            if self.sets_up {
                player.check_set_up()?;
            }
            Ok(player)
        };
        let player = start().map_err(|fault| match fault {
            Fault::Stopped => Failure::Interrupted,
            _ => Failure::Refused(format!("cannot start {name} over {protocol}: it {fault}")),
        })?;
        match player.check_time(entrant.limit) {
            Err(why) if !self.tournament.allows_unfair => Err(Failure::Refused(format!(
                "the match would be unfair at {}: over {protocol}, {name} {why} \
                 (--allow-unfair plays it as it is)",
                entrant.limit
            ))),
            _ => Ok(player),
        }
    }

    pub(super) fn give_back(&self, number: usize, player: Player) {
        let mut idle = self.idle.lock();
        idle.push_back((number, player));
        if idle.len() > MOST_IDLE.max(2 * self.tournament.concurrency)
            && let Some((_, oldest)) = idle.pop_front()
        {
            drop(idle);
            oldest.quit();
        }
    }
}

impl Drop for IdleEngines<'_> {
    fn drop(&mut self) {
        // All at once, so that slow engines do not add up. Without a thread, one is just killed.
        thread::scope(|scope| {
            for (_, player) in self.idle.get_mut().drain(..) {
                drop(thread::Builder::new().spawn_scoped(scope, || player.quit()));
            }
        });
    }
}
