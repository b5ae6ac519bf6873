//! What lasts from one search to the next, and the threads of each search.

use std::any::Any;
use std::io;
use std::time::Duration;

use super::cache::{CacheMemory, Caches};
use super::control::Control;
use super::deepening::Deepening;
use super::forced::WipeOutSearch;
use super::lag::LagWatch;
use super::parallel::team::Team;
use super::plan;
use super::report::Report;
use super::request::Request;
use super::table::Table;
use super::time::Timer;
use super::worker::{Shared, Worker, WorkerTask};
use crate::eval::{Evaluator, Node};
use crate::game::kernel::InstructionSet;
use crate::game::variant::{Variant, VariantTask, dispatch};
use crate::game::{Position, Rules, Score, Shape};
use crate::platform::threads::{Helpers, PROCESSORS};

pub(crate) struct Searcher {
    pub(crate) threads: usize,
    pub(crate) overhead: Duration,
    pub(crate) instructions: InstructionSet,
    helpers: Helpers,
    lag: LagWatch,
    wipe_outs: WipeOutSearch,
    table: Table,
    /// A [`CacheMemory`] for the bitboards of the last search.
    caches: Option<Box<dyn Any + Send>>,
    /// Counts the times that all was forgotten.
    epoch: u64,
    /// The rules under which the table and the caches were filled, and their bitboards' size.
    filled_under: Option<(Rules, usize)>,
}

impl Searcher {
    /// With less memory than asked for, if the system has no more.
    pub(crate) fn new(megabytes: usize) -> Searcher {
        let mut sizes =
            std::iter::successors(Some(megabytes), |size| (*size > 1).then_some(size / 2));
        let table = sizes.find_map(|size| Table::new(size).ok());
        Searcher {
            threads: 1,
            overhead: Duration::ZERO,
            instructions: InstructionSet::best(),
            helpers: Helpers::default(),
            lag: LagWatch::default(),
            wipe_outs: WipeOutSearch::default(),
            table: table.unwrap_or_else(Table::smallest),
            caches: None,
            epoch: 1,
            filled_under: None,
        }
    }

    /// On an error the table stays as it was.
    pub(crate) fn resize(&mut self, megabytes: usize) -> io::Result<()> {
        self.table = Table::new(megabytes)?;
        Ok(())
    }

    /// Forgets all that earlier searches left behind. Needed when the evaluation changes.
    pub(crate) fn forget(&mut self) {
        self.table.forget();
        self.wipe_outs = WipeOutSearch::default();
        self.epoch += 1;
    }

    /// Starts the threads and has the system provide all memory, so that a search on the clock need
    /// not wait. Each thread touches its share, which spreads the table over a machine's NUMA nodes.
    pub(crate) fn warm_up(&mut self, rules: Rules, evaluator: &Evaluator) {
        struct Nothing;

        impl WorkerTask for Nothing {
            type Output = ();

            fn run<V: Variant>(self, _: &mut Worker<V>) {}
        }

        let needs = Needs { threads: self.threads_on_the_clock(), megabytes: Some(0), nodes: None };
        let control = &Control::new();
        self.launch(rules, evaluator, needs, control, Timer::unlimited(control), Nothing);
        let mut shares = self.table.warm_up(self.helpers.spawn(needs.threads));
        if let Some(own) = shares.next() {
            self.helpers.run(shares, own);
        }
    }

    /// A thread without a processor would hold up the others, and the move.
    fn threads_on_the_clock(&self) -> usize {
        self.threads.min(*PROCESSORS)
    }

    pub(crate) fn search(
        &mut self,
        evaluator: &Evaluator,
        request: &Request,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let lag = self.lag.before(request, self.overhead);
        let (rules, timer) = (request.position.rules(), Timer::new(request, lag, control));
        let needs = Needs {
            threads: if timer.has_limit() { self.threads_on_the_clock() } else { self.threads },
            megabytes: plan::table_megabytes(request),
            nodes: request.limits.nodes,
        };
        let mut wipe_outs = std::mem::take(&mut self.wipe_outs);
        let task = Deepening { request, wipe_outs: &mut wipe_outs, progress };
        let report = self.launch(rules, evaluator, needs, control, timer, task);
        self.wipe_outs = wipe_outs;
        self.lag.after(request, control.created().elapsed());
        Report { nodes: control.nodes(), ..report }
    }

    /// The mover's score without search.
    pub(crate) fn evaluate(&mut self, evaluator: &Evaluator, position: &Position) -> Score {
        struct Evaluate<'a>(&'a Position);

        impl WorkerTask for Evaluate<'_> {
            type Output = Score;

            fn run<V: Variant>(self, worker: &mut Worker<V>) -> Score {
                let node = Node::new(worker.variant, self.0.board());
                worker.judge_afresh(&node, &worker.evaluator.bare_tempo).score.into()
            }
        }

        self.run(position.rules(), evaluator, Evaluate(position))
    }

    /// Runs `task` without limits.
    pub(crate) fn run<T: WorkerTask>(
        &mut self,
        rules: Rules,
        evaluator: &Evaluator,
        task: T,
    ) -> T::Output {
        let (needs, control) =
            (Needs { threads: self.threads, megabytes: None, nodes: None }, &Control::new());
        self.launch(rules, evaluator, needs, control, Timer::unlimited(control), task)
    }

    fn launch<T: WorkerTask>(
        &mut self,
        rules: Rules,
        evaluator: &Evaluator,
        needs: Needs,
        control: &Control,
        timer: Timer,
        task: T,
    ) -> T::Output {
        let set = self.instructions;
        dispatch(
            set,
            &rules,
            Launch { searcher: self, evaluator, rules, needs, control, timer, task },
        )
    }

    /// Makes the table ready for a search under `rules`, and takes out the caches.
    fn prepare<V: Variant>(&mut self, rules: Rules, needs: Needs) -> Box<CacheMemory<V::Bits>> {
        let now = (rules.without_start(), size_of::<V::Bits>());
        if let Some(before) = self.filled_under.replace(now).filter(|&before| before != now) {
            self.forget();
            if before.1 != now.1 {
                self.table.wipe();
            }
        }
        self.table.begin_search(needs.megabytes);
        let kept = self.caches.take().and_then(|caches| caches.downcast::<CacheMemory<_>>().ok());
        let kept = kept.filter(|caches| caches.threads() == self.threads);
        kept.unwrap_or_else(|| Box::new(CacheMemory::new(self.threads)))
    }
}

/// What a search may use; `None` is all that there is.
#[derive(Clone, Copy)]
struct Needs {
    threads: usize,
    megabytes: Option<usize>,
    nodes: Option<u64>,
}

struct Launch<'a, T> {
    searcher: &'a mut Searcher,
    evaluator: &'a Evaluator,
    rules: Rules,
    needs: Needs,
    control: &'a Control,
    timer: Timer<'a>,
    task: T,
}

/// Sends the helpers home even if the first thread panics.
struct Dismissal<'a, B: Copy>(&'a Team<B>);

impl<B: Copy> Drop for Dismissal<'_, B> {
    fn drop(&mut self) {
        self.0.dismiss();
    }
}

impl<T: WorkerTask> VariantTask for Launch<'_, T> {
    type Output = T::Output;

    fn run<V: Variant>(self, variant: V) -> T::Output {
        let Launch { searcher, evaluator, rules, needs, control, timer, task } = self;
        let mut caches = searcher.prepare::<V>(rules, needs);
        let (team, shape) = (Team::new(searcher.helpers.spawn(needs.threads)), Shape::new(&rules));
        let (most_nodes, out_of_budget) = (needs.nodes, false.into());
        let shared = &Shared { control, timer, most_nodes, out_of_budget, team };
        let (table, epoch) = (&searcher.table, searcher.epoch);
        // Each thread makes its own worker, and so clears its own caches.
        let worker = &|thread, caches| Worker {
            variant,
            shape: shape.clone(),
            evaluator,
            nodes: 0,
            table,
            caches: Caches::of_epoch(caches, epoch),
            shared,
            thread,
            split: None,
            unoffered: Vec::new(),
            spare_splits: Vec::new(),
            spare_lists: Vec::new(),
            nodes_reported: 0,
            grace_until: 0,
            #[cfg(feature = "lockstep")]
            turn_began: 0,
        };
        let mut shares: Vec<_> = caches.shares().take(shared.team.size()).collect();
        let own = shares.swap_remove(0);
        let jobs = (1..).zip(shares).map(|(thread, caches)| {
            move || {
                let mut helper = worker(thread, caches);
                helper.serve();
                helper.check_budget();
            }
        });
        let output = searcher.helpers.run(jobs, || {
            let (_dismissal, mut first) = (Dismissal(&shared.team), worker(0, own));
            let output = task.run(&mut first);
            first.check_budget();
            output
        });
        searcher.caches = Some(caches);
        output
    }
}
