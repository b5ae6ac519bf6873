//! Carrying out a plan for a book: on threads, with progress, and saving as it goes.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, bounded, select, unbounded};

use crate::book::{Book, Editor, Key, Plan};
use crate::engine::{Report, Request};
use crate::tools::engines::Engines;
use crate::tools::jobs::{Failure, Outcome, Pool, on_interrupt, progress_bar};

pub(crate) struct BookBuilder<'a> {
    path: &'a Path,
    editor: Editor,
    pub(crate) book: Book,
    size_at_start: u64,
    pool: Pool<(Key, Request), (Key, Report)>,
    /// Ctrl-C and SIGTERM, which are caught once there is work to save.
    interrupts: Option<Receiver<()>>,
    save_every: Duration,
    last_save: Instant,
}

impl<'a> BookBuilder<'a> {
    pub(crate) fn new(
        path: &'a Path,
        editor: Editor,
        book: Book,
        engines: &Engines,
        save_every: Duration,
    ) -> Outcome<Self> {
        engines.check_weights(&book.space.rules())?;
        let pool =
            engines.pool(engines.threads, |core, (key, request)| (key, core.search(&request)))?;
        let (size_at_start, interrupts, last_save) = (book.len(), None, Instant::now());
        Ok(BookBuilder {
            path,
            editor,
            book,
            size_at_start,
            pool,
            interrupts,
            save_every,
            last_save,
        })
    }

    /// `size` is what the book should have afterwards, if that is known.
    pub(crate) fn carry_out(&mut self, mut plan: impl Plan, size: Option<u64>) -> Outcome {
        let interrupts = self.interrupts()?;
        let size_before = self.book.len();
        let progress = progress_bar(size.map(|size| size.saturating_sub(size_before)), "positions");
        while let Some(round) = plan.next_round(&mut self.book) {
            let (reply, answers) = unbounded();
            for (key, reply) in round.iter().zip(std::iter::repeat(reply)) {
                self.pool.submit_to((*key, self.book.question(*key)), reply);
            }
            for _ in round {
                let answer = select! {
                    recv(answers) -> answer => answer.ok(),
                    recv(interrupts) -> _ => None,
                };
                let Some((key, report)) = answer else {
                    progress.finish_and_clear();
                    return self.finish().and(Err(Failure::Interrupted));
                };
                self.book.answer(key, &report);
                if self.last_save.elapsed() >= self.save_every {
                    self.save()?;
                }
                progress.set_position(self.book.len() - size_before);
            }
        }
        Ok(())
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
        self.editor.save(&mut self.book).map_err(|cause| Failure::in_file(self.path, cause))?;
        self.last_save = Instant::now();
        Ok(())
    }

    /// Saves the book, and says what it holds.
    pub(crate) fn finish(&mut self) -> Outcome {
        self.save()?;
        let (path, size) = (self.path.display(), self.book.len());
        let new = size - self.size_at_start;
        Ok(writeln!(io::stdout(), "{path}: {size} positions, {new} of them new")?)
    }
}
