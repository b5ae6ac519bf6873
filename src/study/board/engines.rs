//! The few engines that all tabs share, and so their one budget of memory.

use std::time::Duration;

use parking_lot::Mutex;
use serde::Deserialize;

use crate::engine::{EngineError, LocalEngine, Setting, Stop};

/// Each engine's sixteenths of the memory. An engine is made when it is first needed.
const ANALYST_SHARES: [usize; 2] = [8, 2];
const WORKER_SHARES: [usize; 3] = [3, 2, 1];
/// How often a request that waits for an engine looks whether it is still wanted.
const WAIT: Duration = Duration::from_millis(20);

/// Who asks for an analysis.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Asker {
    /// Chosen at random by each page.
    tab: u32,
    /// Counts the tab's requests, which need not arrive in their order.
    serial: u32,
}

struct Slot {
    engine: Mutex<Option<LocalEngine>>,
    megabytes: usize,
}

/// The latest analysis that an engine was given.
struct Analysis {
    slot: usize,
    asker: Option<Asker>,
    stop: Stop,
}

pub(super) struct Engines {
    settings: Vec<Setting>,
    /// For searches without an end.
    analysts: [Slot; 2],
    /// One for each analyst, the oldest first.
    analyses: Mutex<[Analysis; 2]>,
    /// For reviews, drills and games.
    workers: [Slot; 3],
}

impl Engines {
    pub(super) fn new(settings: Vec<Setting>, megabytes: usize) -> Engines {
        let slot = |share: usize| Slot {
            engine: Mutex::new(None),
            megabytes: (megabytes * share / 16).max(1),
        };
        let idle = |slot| Analysis { slot, asker: None, stop: Stop::when(|| true) };
        Engines {
            settings,
            analysts: ANALYST_SHARES.map(slot),
            analyses: Mutex::new([0, 1].map(idle)),
            workers: WORKER_SHARES.map(slot),
        }
    }

    fn ready<'a>(
        &self,
        engine: &'a mut Option<LocalEngine>,
        megabytes: usize,
    ) -> Result<&'a mut LocalEngine, EngineError> {
        let settings = self.settings.iter().cloned().chain([Setting::Hash(megabytes)]);
        match engine {
            Some(engine) => Ok(engine),
            none => Ok(none.insert(LocalEngine::with(settings)?)),
        }
    }

    /// Waits for a free worker; `None` if `stop` comes first.
    pub(super) fn lend<T>(
        &self,
        stop: &Stop,
        work: impl FnOnce(&mut LocalEngine) -> T,
    ) -> Result<Option<T>, EngineError> {
        let mut patience = Duration::ZERO;
        while !stop.is_stopped() {
            for Slot { engine, megabytes } in &self.workers {
                let free = if patience.is_zero() {
                    engine.try_lock()
                } else {
                    engine.try_lock_for(patience)
                };
                if let Some(mut engine) = free {
                    return Ok(Some(work(self.ready(&mut engine, *megabytes)?)));
                }
            }
            patience = WAIT;
        }
        Ok(None)
    }

    /// Lends an analyst at once: the best that is idle or the tab's own, or else the one that has
    /// searched longest. The stop that `work` gets is also given when it has to make way.
    /// `None` if a later request of the tab has come first.
    pub(super) fn analyse<T>(
        &self,
        asker: Asker,
        stop: &Stop,
        work: impl FnOnce(&mut LocalEngine, &Stop) -> T,
    ) -> Result<Option<T>, EngineError> {
        let given = stop.clone();
        let stop = Stop::when(move || given.is_stopped());
        let slot = {
            let mut analyses = self.analyses.lock();
            for analysis in analyses.iter() {
                match analysis.asker.filter(|other| other.tab == asker.tab) {
                    Some(own) if own.serial > asker.serial => return Ok(None),
                    Some(_) => analysis.stop.stop(),
                    None => {}
                }
            }
            let idle = analyses.iter().enumerate().filter(|(_, it)| it.stop.is_stopped());
            let place = idle.min_by_key(|(_, it)| it.slot).map_or(0, |(place, _)| place);
            let slot = analyses[place].slot;
            analyses[place].stop.stop();
            analyses[place] = Analysis { slot, asker: Some(asker), stop: stop.clone() };
            analyses[place..].rotate_left(1);
            &self.analysts[slot]
        };
        let done = self.ready(&mut slot.engine.lock(), slot.megabytes).map(|it| work(it, &stop));
        stop.stop();
        done.map(Some)
    }
}
