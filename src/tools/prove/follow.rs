//! Workers at the other end of a pipe: the names of tasks go out, and all else is learned from the
//! folder.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use super::dispatch::{Dispatcher, News, Workers};
use super::folder::Folder;
use super::proof::Proof;
use super::running::{last_beat, stop_all_but};
use super::status::Status;
use super::task::Task;
use crate::tools::jobs::{Failure, Outcome};

/// A task is lost after this long without a sign of life. To be wrong about it only doubles a task.
const SILENCE: Duration = Duration::from_secs(3);
/// One that has never given a sign may be waiting, or be on a machine that does not share the
/// folder. It gets this many times its expected time more, and twice as long at each offer.
const BENEFIT_OF_DOUBT: u32 = 8;
/// So many offers of one task, with no result of any in between, mean that nobody is at work.
const MOST_OFFERS: u32 = 5;
/// The folder is looked at after each tenth of the time since the last news, within these limits.
const LOOK: [Duration; 2] = [Duration::from_millis(1), Duration::from_millis(250)];

struct Offer {
    task: Task,
    name: String,
    beat: Option<SystemTime>,
    lost_at: Duration,
}

struct Pipe<F> {
    folder: Folder,
    count: usize,
    print: F,
    began: Instant,
    last_news: Duration,
    offers: Vec<Offer>,
    /// How often each unfinished task has been lost.
    losses: HashMap<String, u32>,
    /// The same, since the last result.
    stalls: HashMap<String, u32>,
}

/// Has `print` offer tasks to `count` workers, until the value is proved.
pub(crate) fn follow(
    folder: Folder,
    count: usize,
    threads: usize,
    print: impl FnMut(&str) -> Outcome,
) -> Outcome<Status> {
    let (_lock, running) = (folder.lock()?, folder.running());
    let mut proof = Proof::open(folder.clone())?;
    // This stops what an earlier follower has left running, which is then offered again.
    drop(fs::remove_dir_all(&running));
    fs::create_dir_all(&running).map_err(|cause| Failure::in_file(&running, cause))?;
    let mut pipe = Pipe::new(folder, count, print);
    let status = Dispatcher::new(&mut proof, &mut pipe, threads).run(|_| Ok(()));
    drop(fs::remove_dir_all(&running));
    status
}

impl<F> Pipe<F> {
    fn new(folder: Folder, count: usize, print: F) -> Self {
        let (last_news, offers, losses, stalls) = Default::default();
        Pipe { folder, count, print, began: Instant::now(), last_news, offers, losses, stalls }
    }

    fn look(&mut self, now: Duration) -> Outcome<Vec<News>> {
        let (folder, mut news) = (&self.folder, Vec::new());
        // A task may start long after it was given up. One that only seemed lost can go on.
        let offered: HashSet<&str> = self.offers.iter().map(|offer| offer.name.as_str()).collect();
        stop_all_but(folder, |name| offered.contains(name) || self.losses.contains_key(name));
        self.offers.retain_mut(|offer| {
            if let Ok(answer) = folder.answer(&folder.results().join(&offer.name)) {
                self.losses.remove(&offer.name);
                self.stalls.clear();
                news.push(News::Done(answer));
                return false;
            }
            if let beat @ Some(_) = last_beat(folder, &offer.name)
                && beat != offer.beat
            {
                (offer.beat, offer.lost_at) = (beat, now + SILENCE);
            }
            if now >= offer.lost_at {
                for counts in [&mut self.losses, &mut self.stalls] {
                    *counts.entry(offer.name.clone()).or_default() += 1;
                }
                news.push(News::Lost(offer.task));
            }
            now < offer.lost_at
        });
        match self.stalls.iter().find(|(_, stalls)| **stalls >= MOST_OFFERS) {
            None => Ok(news),
            Some((name, _)) => Err(Failure::in_file(
                &folder.path,
                format!("no task is being finished, though {name} was offered {MOST_OFFERS} times"),
            )),
        }
    }
}

impl<F: FnMut(&str) -> Outcome> Workers for Pipe<F> {
    fn count(&self) -> usize {
        self.count
    }

    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn start(&mut self, task: Task, expected: Duration) -> Outcome {
        let name = task.name(&self.folder.problem);
        let losses = self.losses.get(&name).copied().unwrap_or(0);
        let patience = expected.saturating_mul(BENEFIT_OF_DOUBT).saturating_add(SILENCE);
        let patience = patience.saturating_mul(2u32.saturating_pow(losses));
        let beat = last_beat(&self.folder, &name);
        (self.print)(&name)?;
        self.offers.push(Offer { task, name, beat, lost_at: self.now().saturating_add(patience) });
        Ok(())
    }

    fn stop(&mut self, task: Task) {
        self.offers.retain(|offer| offer.task != task);
        self.losses.remove(&task.name(&self.folder.problem));
    }

    fn wait(&mut self, until: Duration) -> Outcome<Vec<News>> {
        loop {
            let now = self.now();
            let news = self.look(now)?;
            if !news.is_empty() {
                self.last_news = now;
            }
            if !news.is_empty() || now >= until {
                return Ok(news);
            }
            thread::sleep(((now - self.last_news) / 10).clamp(LOOK[0], LOOK[1]).min(until - now));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;
    use crate::tools::prove::running::Heartbeat;

    fn pipe_with_a_task() -> (tempfile::TempDir, Pipe<impl FnMut(&str) -> Outcome>, Task) {
        let (place, root) = (tempfile::tempdir().unwrap(), Position::start("4x4".parse().unwrap()));
        let mut proof = Proof::start(place.path(), root, false, None).unwrap();
        let task = proof.plan(1).unwrap().0[0];
        fs::create_dir(proof.folder.running()).unwrap();
        (place, Pipe::new(proof.folder, 1, |_: &str| Ok(())), task)
    }

    #[test]
    fn a_task_that_nobody_takes_is_lost_ever_later_and_then_ends_the_run() {
        let (_place, mut pipe, task) = pipe_with_a_task();
        for offer in 0..MOST_OFFERS {
            let (before, patience) = (pipe.now(), SILENCE * 2u32.pow(offer));
            pipe.start(task, Duration::ZERO).unwrap();
            assert!(pipe.look(before + patience / 2).unwrap().is_empty());
            match pipe.look(pipe.now() + patience) {
                Ok(news) => assert!(matches!(news[..], [News::Lost(_)]) && offer + 1 < MOST_OFFERS),
                Err(_) => assert_eq!(offer + 1, MOST_OFFERS),
            }
        }
    }

    #[test]
    fn a_long_task_is_lost_soon_after_its_last_sign_of_life() {
        let (_place, mut pipe, task) = pipe_with_a_task();
        let hour = Duration::from_secs(3600);
        pipe.start(task, hour).unwrap();
        assert!(pipe.look(hour).unwrap().is_empty());
        let _killed = Heartbeat::start(&pipe.folder, task).unwrap();
        assert!(pipe.look(hour).unwrap().is_empty());
        assert!(matches!(pipe.look(hour + SILENCE).unwrap()[..], [News::Lost(_)]));
    }

    #[test]
    fn a_task_that_was_given_up_stops_even_if_it_starts_later() {
        let (_place, mut pipe, task) = pipe_with_a_task();
        for is_wanted in [true, false] {
            pipe.start(task, Duration::ZERO).unwrap();
            if !is_wanted {
                pipe.stop(task);
            }
            let worker = Heartbeat::start(&pipe.folder, task).unwrap();
            pipe.look(Duration::ZERO).unwrap();
            assert_eq!(worker.is_wanted(), is_wanted);
        }
    }
}
