//! Working through a file of games or positions: in parallel, in input order, and resumably.

mod analyze;
mod book;
mod choice;
mod feed;
mod flags;
mod live;
mod merge;
mod monitor;
mod output;
mod overrides;
mod partial;
mod piece;
mod pools;
mod review;
mod solve;
mod task;

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use crossbeam_channel::{Receiver, bounded, never, select};

pub(crate) use self::analyze::Analyze;
pub(crate) use self::book::NamedBook;
pub(crate) use self::choice::PositionChoice;
use self::feed::{Plan, Slot};
use self::flags::{option, switch};
pub(crate) use self::live::live_input;
pub(crate) use self::merge::Merge;
use self::monitor::Monitor;
pub(crate) use self::output::Output;
use self::partial::Partial;
use self::piece::{Piece, Totals};
pub(crate) use self::review::Review;
pub(crate) use self::solve::Solve;
use self::task::Item;
pub(crate) use self::task::Task;
use crate::record::Input;
use crate::tools::engines::Engines;
use crate::tools::jobs::{
    Failure, Outcome, Shard, exit_on_interrupt, exit_when_output_closes, progress_bar, status_line,
    warn,
};
use crate::tools::output::{ByPlayer, Format, Kind, Style};

/// How often a terminal hears of the search that the output waits for.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
/// After an interrupt, the time to print the best so far. It runs out only if nobody reads that.
const GRACE: Duration = Duration::from_secs(10);

pub(crate) struct Batch {
    pub(crate) task: Arc<dyn Task>,
    pub(crate) output: Output,
    pub(crate) shard: Option<Shard>,
    /// How many items run at once; `None` to choose by the items.
    pub(crate) jobs: Option<usize>,
    pub(crate) engines: Engines,
    /// Whether each record carries the result of its game.
    pub(crate) has_result: bool,
}

impl Batch {
    /// Does the task on each item and prints the results. Faults of single items are
    /// reported as they arise, and make the whole fail once the rest is done.
    pub(crate) fn run(&self, input: Input) -> Outcome {
        let Batch { task, output, .. } = self;
        let open = |file| Partial::open(file, self.call(), self.weights_checksum());
        let mut partial = output.file().map(open).transpose()?;
        let total =
            (!task.choice().every && !task.choice().unique).then(|| input.total()).flatten();
        let plan = self.plan(partial.as_ref(), total);
        let (style, duplicates) = (Arc::clone(&plan.style), Arc::clone(&plan.duplicates));
        let unit = if task.kind() == Kind::Reviewed { "games" } else { "positions" };
        let (share, monitor) = (total.map(|it| plan.shard.share_of(it)), Arc::clone(&plan.monitor));
        let is_watched = task.kind() != Kind::Reviewed;
        let is_single = is_watched && share == Some(1);
        let bar = if is_single { status_line() } else { progress_bar(share, unit) };
        let show_search = || match monitor.text() {
            Some(text) if is_single => bar.set_message(text),
            text => bar.set_message(text.map_or(String::new(), |text| format!("\n{text}"))),
        };
        let interrupt = if is_watched { stop_on_interrupt(&monitor)? } else { never() };
        let makes_file = output.files().next().is_some();
        if !makes_file {
            let bar = bar.clone();
            exit_when_output_closes(move || bar.finish_and_clear())?;
        }
        let mut has_header = false;
        let mut print = |text: &str| {
            let header = if has_header { String::new() } else { style.header() };
            has_header = true;
            match io::stdout().write_all((header + text).as_bytes()) {
                Err(error) if makes_file && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                written => written,
            }
        };

        let mut totals = Totals::default();
        let (slots, mut is_cut_short) = (feed::start(input, plan)?, false);
        while let Some(slot) = select! {
            recv(slots) -> slot => slot.ok(),
            recv(interrupt) -> _ => slots.try_recv().ok(),
        } {
            let piece = match (slot?, &mut partial) {
                (Slot::Unread(cause), _) => Piece::refusal(cause),
                (Slot::Done(item), Some(partial)) => partial.claim(item)?,
                (Slot::Done(_), None) => continue,
                (Slot::Running(item, result), partial) => {
                    bar.tick();
                    let piece = result.wait_and(PROGRESS_INTERVAL, show_search)?;
                    if piece.is_cut_short && piece.text.is_empty() {
                        break;
                    } else if piece.is_cut_short && !std::mem::replace(&mut is_cut_short, true) {
                        bar.finish_and_clear();
                        warn("interrupted; what follows is only the best so far");
                    }
                    // A journal holds whole results, without a gap.
                    match partial.as_mut().filter(|_| !is_cut_short) {
                        Some(partial) => partial.append(item, &piece)?,
                        None if piece.text.is_empty() => {}
                        None => bar.suspend(|| print(&piece.text))?,
                    }
                    piece
                }
            };
            bar.inc(1);
            if let Some(complaint) = &piece.complaint {
                bar.suspend(|| Failure::refused(complaint).report());
            }
            totals.add(piece);
        }
        bar.finish_and_clear();
        if monitor.is_stopped() {
            return Err(Failure::Interrupted);
        }
        if task.choice().unique {
            let count = duplicates.load(Ordering::Relaxed);
            drop(writeln!(io::stderr(), "duplicates left out: {count}"));
        }
        partial.as_ref().map(Partial::check_all_claimed).transpose()?;
        if totals.has_refusals && !totals.has_results {
            partial.map(Partial::discard).transpose()?;
            return Err(Failure::Reported);
        } else if totals.has_refusals {
            output.check_incomplete()?;
        }
        output.page.as_deref().map(|path| totals.page.save(path)).transpose()?;
        match partial {
            Some(partial) => partial.publish(&style.header(), &totals.footer(&style))?,
            None => print(&totals.footer(&style))?,
        }
        if !totals.loss.is_empty() {
            warn(format_args!("the output leaves out {}", totals.loss));
        }
        if totals.has_complaints { Err(Failure::Reported) } else { Ok(()) }
    }

    fn weights_checksum(&self) -> Option<u32> {
        let file = self.engines.eval_file.as_ref().filter(|path| path.is_file());
        Some(crc32fast::hash(&std::fs::read(file?).ok()?))
    }

    fn style(&self, partial: Option<&Partial>, total: Option<u64>) -> Style {
        let (Batch { task, output, .. }, kind) = (self, self.task.kind());
        let mut style = output.style(kind, task.choice().every, output.keeps_refused);
        style.has_boards = kind == Kind::Analyzed && total == Some(1) && output.is_terminal();
        let is_first_version = partial.is_some_and(|partial| partial.is_first_version);
        if is_first_version || self.shard.is_some() {
            // They would be the totals of some of the games only.
            style.by_player = ByPlayer::No;
        }
        if is_first_version {
            // The rest of the results must match those that are there.
            style.kind = if kind == Kind::Analyzed { Kind::Solved } else { kind };
            (style.more_columns, style.carried) = (Vec::new(), Vec::new().into());
        } else if (kind, style.format) == (Kind::Reviewed, Format::Table) && !output.by_player {
            style.format = output.game_format().map_or(Format::Table, Format::Annotated);
        }
        style
    }

    fn plan(&self, partial: Option<&Partial>, total: Option<u64>) -> Plan {
        let threads = self.engines.threads;
        Plan {
            task: Arc::clone(&self.task),
            style: Arc::new(self.style(partial, total)),
            has_page: self.output.page.is_some(),
            shard: self.shard.unwrap_or(Shard::WHOLE),
            // A search on several threads is not repeatable, and a shard must be.
            jobs: self.jobs.map(|jobs| jobs.min(threads)).or(self.shard.map(|_| threads)),
            done: partial.map_or(0, Partial::unclaimed),
            keeps_refused: self.output.keeps_refused,
            has_result: self.has_result,
            duplicates: Arc::default(),
            engines: self.engines.clone(),
            monitor: Arc::default(),
        }
    }

    /// The subcommand with all the options that shape its results.
    fn call(&self) -> String {
        let page = switch("html", self.output.page.is_some());
        let refused = switch("keep-refused", self.output.keeps_refused);
        let by_player = switch("by-player", self.output.by_player);
        let result = switch("result", self.has_result);
        let format = match self.output.format {
            Format::Table | Format::Annotated(_) => "",
            Format::Json => " --json",
            Format::Csv => " --csv",
            Format::Obf => " --obf",
        };
        let weights = option("eval-file", self.engines.eval_file.as_deref().map(Path::display));
        format!(
            "{}{page}{format}{}{weights}{refused}{by_player}{result}",
            self.task.call(),
            option("shard", self.shard)
        )
    }
}

/// The channel closes on Ctrl-C or SIGTERM, when the searches have been told to stop.
fn stop_on_interrupt(monitor: &Arc<Monitor>) -> Outcome<Receiver<()>> {
    let (monitor, (open, closed)) = (Arc::clone(monitor), bounded(0));
    let mut open = Some(open);
    exit_on_interrupt(move || {
        monitor.stop();
        open.take();
        std::thread::sleep(GRACE);
    })?;
    Ok(closed)
}
