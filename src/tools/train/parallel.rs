//! Running the searches of a calibration on several threads.

use std::thread;

use super::TrainError;
use crate::eval::Evaluator;
use crate::game::Rules;
use crate::search::{Searcher, WorkerTask};
use crate::tools::jobs::Pool;

const TABLE_MEGABYTES: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Searchers<'a> {
    pub(super) rules: Rules,
    pub(super) evaluator: &'a Evaluator,
    pub(super) threads: usize,
}

impl Searchers<'_> {
    /// Each task starts with empty tables, so the results are the same on any threads.
    pub(super) fn run<T: WorkerTask<Output: Send + 'static> + Clone + Sync>(
        self,
        tasks: &[T],
    ) -> Result<Vec<T::Output>, TrainError> {
        let workers = (0..self.threads.min(tasks.len())).map(|_| {
            |task: usize| {
                Searcher::new(TABLE_MEGABYTES).run(self.rules, self.evaluator, tasks[task].clone())
            }
        });
        thread::scope(|scope| {
            let results = Pool::spawn_scoped(scope, workers)?.in_order(0..tasks.len(), tasks.len());
            Ok(results.collect::<Result<_, _>>()?)
        })
    }
}
