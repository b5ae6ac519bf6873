//! A batch's two pools of engines: one with many for easy items, and one with all threads for hard ones.

use crate::tools::engines::Engines;
use crate::tools::jobs::{Outcome, Pool};

/// The next pool starts as soon as a thread of the last has nothing to do, so none stands idle.
pub(super) struct Pools<Job, Done> {
    engines: Engines,
    in_use: Option<Pool<Job, Done>>,
    other: Option<Pool<Job, Done>>,
    /// Whether each has half of the memory that was given for tables.
    is_halved: bool,
}

impl<Job: Send + 'static, Done: Send + 'static> Pools<Job, Done> {
    pub(super) fn new(engines: Engines) -> Self {
        Pools { engines, in_use: None, other: None, is_halved: false }
    }

    /// The pool of `size` engines, which `make` makes if it is not there.
    pub(super) fn of_size(
        &mut self,
        size: usize,
        make: impl FnOnce(&Engines) -> Outcome<Pool<Job, Done>>,
    ) -> Outcome<&Pool<Job, Done>> {
        if let Some(last) = self.in_use.take_if(|pool| pool.size() != size) {
            match &mut self.engines.hash_megabytes {
                // The first pool took all of it.
                Some(all) if !self.is_halved => {
                    last.finish();
                    (*all, self.is_halved) = (*all / 2, true);
                }
                _ => {
                    last.wait_for_idle_worker();
                    self.in_use = self.other.replace(last);
                }
            }
        }
        Ok(match &mut self.in_use {
            Some(pool) => pool,
            none => none.insert(make(&self.engines)?),
        })
    }
}

#[cfg(test)]
mod tests {
    use crossbeam_channel::{Receiver, bounded};

    use super::*;

    /// Each job lasts until its channel closes, and tells the memory of its pool.
    fn pool(
        pools: &mut Pools<Receiver<()>, Option<usize>>,
        size: usize,
    ) -> &Pool<Receiver<()>, Option<usize>> {
        let make = |engines: &Engines| {
            let megabytes = engines.hash_megabytes;
            let worker = move |job: Receiver<()>| job.recv().map_or(megabytes, |()| None);
            Ok(Pool::spawn(vec![worker; size])?)
        };
        pools.of_size(size, make).unwrap()
    }

    fn pools(hash_megabytes: Option<usize>) -> Pools<Receiver<()>, Option<usize>> {
        Pools::new(Engines { threads: 2, hash_megabytes, eval_file: None })
    }

    #[test]
    fn a_hard_item_does_not_wait_for_the_last_easy_one() {
        let (mut pools, (end, long_job)) = (pools(None), bounded(0));
        let easy = pool(&mut pools, 2).submit(long_job);
        let short_job = bounded(0).1;
        assert_eq!(pool(&mut pools, 1).submit(short_job).wait().unwrap(), None);
        drop(end);
        assert_eq!(easy.wait().unwrap(), None);
    }

    #[test]
    fn the_pools_together_keep_to_the_given_memory() {
        let mut pools = pools(Some(100));
        let mut memory = |size| {
            let job = bounded(0).1;
            pool(&mut pools, size).submit(job).wait().unwrap().unwrap()
        };
        assert_eq!([2, 2, 1, 2, 1].map(&mut memory), [100, 100, 50, 50, 50]);
    }
}
