//! Carrying out a plan for a book: on threads, with progress, and saving as it goes.

use std::io::{self, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, unbounded};
use indicatif::ProgressBar;

use super::in_file;
use crate::book::{Book, Editor, Key, Plan};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::shared::{EngineFlags, on_interrupt, progress_bar};
use crate::engine::{Report, Request, SEARCH_STACK_BYTES};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct WorkFlags {
    #[command(flatten)]
    engine: EngineFlags,
    /// Save the book this often, which is the most work that a kill can lose
    #[arg(long, default_value_t = 60, value_name = "SECONDS")]
    save_every: u32,
}

pub(super) struct Workshop<'a> {
    path: &'a Path,
    editor: Editor,
    pub(super) book: Book,
    size_at_start: u64,
    questions: Sender<(Key, Request)>,
    /// `None` stands for Ctrl-C or SIGTERM.
    answers: Receiver<Option<(Key, Report)>>,
    /// Becomes the signal handler once there is work to save.
    interrupter: Option<Sender<Option<(Key, Report)>>>,
    save_every: Duration,
    next_save: Instant,
}

impl<'a> Workshop<'a> {
    /// Its threads are never waited for, so that an interruption ends the process at once.
    pub(super) fn new(
        path: &'a Path,
        editor: Editor,
        book: Book,
        flags: &WorkFlags,
    ) -> Outcome<Self> {
        let (questions, queue) = unbounded::<(Key, Request)>();
        let (sender, answers) = unbounded();
        let threads = flags.engine.threads();
        for _ in 0..threads {
            let (mut core, queue, sender) =
                (flags.engine.job_core(threads)?, queue.clone(), sender.clone());
            let work = move || {
                for (key, request) in queue {
                    // A result must not depend on which positions this engine met before.
                    core.new_game();
                    drop(sender.send(Some((key, core.answer(&request)))));
                }
            };
            thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn(work)?;
        }
        let save_every = Duration::from_secs(flags.save_every.into());
        let (size_at_start, next_save) = (book.len(), Instant::now() + save_every);
        Ok(Workshop {
            path,
            editor,
            book,
            size_at_start,
            questions,
            answers,
            interrupter: Some(sender),
            save_every,
            next_save,
        })
    }

    /// `size` is what the book should have afterwards, if that is known.
    pub(super) fn carry_out(&mut self, mut plan: impl Plan, size: Option<u64>) -> Outcome {
        if let Some(sender) = self.interrupter.take() {
            on_interrupt(move || drop(sender.send(None)))?;
        }
        let size_before = self.book.len();
        let progress = progress_bar(size.map(|size| size.saturating_sub(size_before)), "positions");
        while let Some(round) = plan.next_round(&mut self.book) {
            for &key in &round {
                self.questions.send((key, self.book.question(key))).map_err(Failure::refused)?;
            }
            for _ in round {
                self.take_answer(&progress)?;
                progress.set_position(self.book.len() - size_before);
            }
        }
        Ok(())
    }

    fn take_answer(&mut self, progress: &ProgressBar) -> Outcome {
        let Ok(Some((key, report))) = self.answers.recv() else {
            progress.finish_and_clear();
            return self.finish().and(Err(Failure::Interrupted));
        };
        self.book.answer(key, &report);
        if Instant::now() >= self.next_save {
            self.editor.save(&mut self.book).map_err(in_file(self.path))?;
            self.next_save = Instant::now() + self.save_every;
        }
        Ok(())
    }

    /// Saves the book, and says what it holds.
    pub(super) fn finish(&mut self) -> Outcome {
        self.editor.save(&mut self.book).map_err(in_file(self.path))?;
        let (path, size) = (self.path.display(), self.book.len());
        Ok(writeln!(
            io::stdout(),
            "{path}: {size} positions, {} of them new",
            size - self.size_at_start
        )?)
    }
}
