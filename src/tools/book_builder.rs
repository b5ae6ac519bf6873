//! Carrying out plans for a book: on threads, with progress, and saving as it goes.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, at, bounded, never, select, unbounded};
use indicatif::ProgressBar;

use crate::book::{Editor, LeafSearch, Learning, Plan, Task, Tree};
use crate::engine::{LocalEngine, Request, Setting, Stop};
use crate::tools::engines::Engines;
use crate::tools::jobs::{Failure, Outcome, Pool, on_interrupt, progress_bar};

/// Once the time is up, settling the book may take this share of it more.
const GRACE: f64 = 0.1;

/// How long a run lasts, and how often it saves.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) time: Option<Duration>,
    pub(crate) save_every: Duration,
}

pub(crate) struct BookBuilder {
    editor: Editor,
    pub(crate) tree: Tree,
    size_at_start: u64,
    /// How many searches have made a position surer.
    deepened: u64,
    pool: Pool<(Task, Request, Stop), (Task, LeafSearch)>,
    /// Ctrl-C and SIGTERM, which are caught once there is work to save.
    interrupts: Option<Receiver<()>>,
    schedule: Schedule,
    began: Instant,
    last_save: Instant,
}

impl BookBuilder {
    pub(crate) fn new(
        editor: Editor,
        mut tree: Tree,
        engines: &Engines,
        schedule: Schedule,
    ) -> Outcome<BookBuilder> {
        engines.check_weights(&tree.space.rules())?;
        let settings = [Setting::Hash(1), Setting::EvalFile(engines.eval_file.clone())];
        tree.noise =
            LocalEngine::with(settings).map_err(Failure::refused)?.noise(tree.space.rules());
        let pool = engines.pool(engines.threads, |engine, (task, request, stop)| {
            (task, engine.search_for_book(&request, &stop))
        })?;
        let (size_at_start, began) = (tree.len(), Instant::now());
        Ok(BookBuilder {
            editor,
            tree,
            size_at_start,
            deepened: 0,
            pool,
            interrupts: None,
            schedule,
            began,
            last_save: began,
        })
    }

    /// Returns whether the plan was completed in time. `size` is what the book should have
    /// afterwards, if that is known.
    pub(crate) fn carry_out(&mut self, plan: &mut dyn Plan, size: Option<u64>) -> Outcome<bool> {
        let progress =
            progress_bar(size.map(|size| size.saturating_sub(self.size_at_start)), "new");
        let outcome = self.run(plan, 1.0, &progress).and_then(|is_complete| match is_complete {
            true => Ok(true),
            false => self.run(&mut Learning::default(), 1.0 + GRACE, &progress).map(|_| false),
        });
        progress.finish_and_clear();
        if let Err(Failure::Interrupted) = outcome {
            self.finish()?;
        }
        outcome
    }

    /// Works until this share of the time has passed.
    fn run(&mut self, plan: &mut dyn Plan, share: f64, progress: &ProgressBar) -> Outcome<bool> {
        let deadline =
            self.schedule.time.and_then(|time| self.began.checked_add(time.mul_f64(share)));
        let (interrupts, alarm, stop) =
            (self.interrupts()?, deadline.map_or(never(), at), Stop::new());
        while let Some(round) = plan.next_round(&mut self.tree) {
            let (reply, answers) = unbounded();
            for (&task, reply) in round.iter().zip(std::iter::repeat(reply)) {
                self.pool.submit_to((task, self.tree.request(task), stop.clone()), reply);
            }
            for _ in round {
                let (task, found) = select! {
                    recv(answers) -> answer => answer.map_err(|_| Failure::refused("a search failed"))?,
                    recv(interrupts) -> _ => return Err(Failure::Interrupted),
                    recv(alarm) -> _ => {
                        stop.stop();
                        return Ok(false);
                    }
                };
                self.deepened += u64::from(self.tree.is_deepened_by(task));
                self.tree.complete(task, &found);
                if self.last_save.elapsed() >= self.schedule.save_every {
                    self.save()?;
                }
                progress.set_position(self.tree.len() - self.size_at_start);
                progress.set_message(format!("{} deepened", self.deepened));
            }
        }
        Ok(true)
    }

    fn interrupts(&mut self) -> Outcome<Receiver<()>> {
        if let Some(interrupts) = &self.interrupts {
            return Ok(interrupts.clone());
        }
        let (sender, interrupts) = bounded(1);
        on_interrupt(move || _ = sender.try_send(()))?;
        Ok(self.interrupts.insert(interrupts).clone())
    }

    fn save(&mut self) -> Outcome {
        let saved = self.editor.save(&mut self.tree);
        self.last_save = Instant::now();
        saved.map_err(|cause| Failure::in_file(self.editor.path(), cause))
    }

    /// Saves the book, and says what it holds.
    pub(crate) fn finish(&mut self) -> Outcome {
        self.save()?;
        let (path, size) = (self.editor.path().display(), self.tree.len());
        let (new, deepened) = (size - self.size_at_start, self.deepened);
        let text =
            format!("{path}: {size} positions, {new} of them new; {deepened} deeper searches");
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}
