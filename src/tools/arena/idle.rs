//! The engines that are running but not playing.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::player::Player;
use super::{Fault, Tournament};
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

    fn idle(&self) -> MutexGuard<'_, VecDeque<(usize, Player)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn take(&self, number: usize) -> Outcome<Player> {
        let mut idle = self.idle();
        let place = idle.iter().position(|&(entrant, _)| entrant == number);
        if let Some((_, player)) = place.and_then(|place| idle.remove(place)) {
            return Ok(player);
        }
        drop(idle);
        let Tournament { entrants, rules, patience, log, stop, .. } = self.tournament;
        let entrant = &entrants[number];
        let label =
            format!("{}#{}", entrant.name, self.started.fetch_add(1, Ordering::Relaxed) + 1);
        let start = || {
            let player = Player::start(entrant, *rules, *patience, label, log, stop)?;
            if self.sets_up {
                player.check_set_up()?;
            }
            Ok(player)
        };
        start().map_err(|fault| match fault {
            Fault::Stopped => Failure::Interrupted,
            _ => Failure::Refused(format!(
                "cannot start {} as a {} engine: it {fault}",
                entrant.name, entrant.protocol
            )),
        })
    }

    pub(super) fn give_back(&self, number: usize, player: Player) {
        let mut idle = self.idle();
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
            for (_, player) in self.idle().drain(..) {
                drop(thread::Builder::new().spawn_scoped(scope, || player.quit()));
            }
        });
    }
}
