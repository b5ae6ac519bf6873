//! The engines that a command searches with.

use std::path::PathBuf;

use crate::engine::options::DEFAULT_HASH_MEGABYTES;
use crate::engine::{LocalEngine, Setting, Weights};
use crate::game::Rules;
use crate::tools::jobs::{Failure, Outcome, Pool};

/// The default table of an engine that has one thread. It does not shrink as engines are added, so
/// that results do not depend on how many processors a machine has.
const ONE_THREAD_MEGABYTES: usize = 64;

/// What a command's engines share between them.
#[derive(Clone)]
pub(crate) struct Engines {
    pub(crate) threads: usize,
    pub(crate) hash_megabytes: Option<usize>,
    pub(crate) eval_file: Option<PathBuf>,
}

impl Engines {
    /// The settings of each of `count` engines.
    pub(crate) fn settings(&self, count: usize) -> [Setting; 3] {
        let threads = (self.threads / count).max(1);
        let usual = if threads > 1 { DEFAULT_HASH_MEGABYTES } else { ONE_THREAD_MEGABYTES };
        [
            Setting::Threads(threads),
            Setting::Hash(self.hash_megabytes.map_or(usual, |all| (all / count).max(1))),
            Setting::EvalFile(self.eval_file.clone()),
        ]
    }

    /// Refuses weights that were made for other rules.
    pub(crate) fn check_weights(&self, rules: &Rules) -> Outcome {
        let weights = self.eval_file.as_ref().map_or(Ok(Weights::BUILT_IN), Weights::open);
        weights.and_then(|weights| weights.check(*rules)).map_err(Failure::refused)
    }

    /// `count` engines, each of which does `work` on one job at a time.
    pub(crate) fn pool<Job: Send + 'static, Done: Send + 'static>(
        &self,
        count: usize,
        work: impl Fn(&mut LocalEngine, Job) -> Done + Clone + Send + 'static,
    ) -> Outcome<Pool<Job, Done>> {
        let mut workers = Vec::new();
        for _ in 0..count {
            let mut engine = LocalEngine::with(self.settings(count)).map_err(Failure::refused)?;
            let work = work.clone();
            workers.push(move |job| {
                // A result must not depend on which jobs this engine met before.
                engine.new_game();
                work(&mut engine, job)
            });
        }
        Ok(Pool::spawn(workers)?)
    }
}
