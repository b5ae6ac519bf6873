//! Working through a file of games or positions: in parallel, in input order, and resumably.

mod feed;
mod flags;
pub(crate) mod format;
mod journal;
pub(crate) mod lines;
mod pool;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::value_parser;
use serde::{Deserialize, Serialize};

use self::feed::{Plan, Slot};
pub(crate) use self::flags::{LimitFlags, PositionChoice, option};
use self::format::Format;
use self::journal::{Entry, Journal};
use super::failure::{Failure, Outcome};
use super::input::{InputArgs, InputError, Origin};
use super::shared::{EngineFlags, RulesFlag, Shard, progress_bar};
use crate::engine::Core;
use crate::engine::options::THREADS;
use crate::record::Game;
use crate::storage::{AtomicFile, is_same_file};

/// A game or position of the input.
pub(crate) struct Item {
    /// Its place in the input, from 1. Refused items count too.
    pub(crate) index: u64,
    pub(crate) game: Game,
    pub(crate) origin: Origin,
}

/// All that one item adds to the output. A journal stores it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub(crate) text: String,
    /// Its share of a second output, such as a web page.
    pub(crate) attachment: Option<String>,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    /// Whether it agrees with the input's answers, if there are any.
    pub(crate) agrees: Option<bool>,
    /// An error for standard error, which makes the exit status 1.
    pub(crate) complaint: Option<String>,
}

impl Piece {
    /// For an item that was read, but that the task can do nothing with.
    pub(crate) fn refusal(error: InputError) -> Piece {
        Piece { complaint: Some(error.to_string()), ..Piece::default() }
    }
}

/// The sum of the pieces.
#[derive(Default)]
pub(crate) struct Totals {
    pub(crate) items: u64,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    pub(crate) checked: u64,
    pub(crate) agreed: u64,
    pub(crate) attachments: Vec<String>,
    has_results: bool,
    faulty: bool,
}

impl Totals {
    fn add(&mut self, piece: Piece) {
        self.items += 1;
        self.has_results |= !piece.text.is_empty();
        self.nodes += piece.nodes;
        self.seconds += piece.seconds;
        self.checked += u64::from(piece.agrees.is_some());
        self.agreed += u64::from(piece.agrees == Some(true));
        self.attachments.extend(piece.attachment);
        self.complain(piece.complaint.map(Failure::Refused));
    }

    fn complain(&mut self, fault: Option<Failure>) {
        self.faulty |= fault.map(Failure::report).is_some();
    }

    /// Fails if an item was refused or an answer disagreed.
    pub(crate) fn verdict(&self) -> Outcome {
        if self.faulty { Err(Failure::Reported) } else { Ok(()) }
    }
}

/// What a subcommand does with each item.
pub(crate) trait Task: Send + Sync {
    /// The subcommand and those of its own options that shape the results.
    fn call(&self) -> String;
    /// What the progress bar counts.
    fn unit(&self) -> &'static str;
    /// Whether one search of this item keeps all threads busy, and is long enough to deserve them.
    fn is_hard(&self, _game: &Game) -> bool {
        false
    }
    fn header(&self) -> String;
    fn work(&self, core: &mut Core, item: &Item) -> Piece;
    fn footer(&self, _totals: &Totals) -> String {
        String::new()
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct BatchArgs {
    #[command(flatten)]
    input: InputArgs,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write to FILE once all is done. Results gather in FILE.partial, and a stopped run goes on
    /// from there when it is started again
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Do only the Kth of N equal shares of the input; `outflank merge` joins the results
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// How many items to work on at once; 1 gives each in turn all the threads [default: one for
    /// each thread, or fewer for a short input or a hard solve]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(THREADS))]
    jobs: Option<u64>,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    rules: RulesFlag,
}

impl BatchArgs {
    pub(crate) fn format(&self) -> Format {
        match (self.json, self.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::Table,
        }
    }

    fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    pub(crate) fn prints_to_terminal(&self) -> bool {
        self.output_file().is_none() && io::stdout().is_terminal()
    }

    /// Checks a file that is written besides the output.
    pub(crate) fn check_second_output(&self, path: &Path) -> Outcome {
        if path == "-" || self.output_file().is_some_and(|output| is_same_file(output, path)) {
            return Err(Failure::usage("the page needs a file of its own, apart from the results"));
        }
        self.check_writable(path)
    }

    /// Finds out before the work, rather than after it, that a result cannot be saved.
    fn check_writable(&self, path: &Path) -> Outcome {
        if self.input.arguments().any(|input| is_same_file(Path::new(input), path)) {
            return Err(Failure::in_file(path, "this is an input, which results would replace"));
        }
        AtomicFile::create(path).map(drop).map_err(|cause| Failure::in_file(path, cause))
    }

    /// Does `task` on each item and prints the results. Faults of single items are reported as they
    /// arise, and left to [`Totals::verdict`].
    pub(crate) fn run(&self, task: impl Task + 'static) -> Outcome<Totals> {
        let task: Arc<dyn Task> = Arc::new(task);
        let input = self.input.open(self.rules.given()?)?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mut journal = self.open_journal(&*task)?;
        let mut earlier = journal.as_mut().map(Journal::entries).transpose()?.into_iter().flatten();

        let bar = progress_bar(input.total().map(|total| shard.share_of(total)), task.unit());
        let threads = self.engine.threads();
        // A search on several threads is not repeatable, and a shard must be.
        let jobs = self.jobs.map(|jobs| threads.min(jobs as usize)).or(self.shard.map(|_| threads));
        let done = journal.as_ref().map_or(0, Journal::earlier);
        let plan = Plan { shard, jobs, done, engine: self.engine.clone() };

        let (mut totals, mut header) = (Totals::default(), task.header());
        for slot in feed::start(input, Arc::clone(&task), plan)? {
            let piece = match slot? {
                Slot::Refused(error) => {
                    bar.suspend(|| totals.complain(Some(error.into())));
                    continue;
                }
                Slot::Done { checksum } => match (earlier.next().transpose()?, &journal) {
                    (Some(entry), _) if entry.checksum == checksum => entry.piece,
                    (_, journal) => return Err(other_input(journal.as_ref())),
                },
                Slot::Running { checksum, result } => {
                    bar.tick();
                    let entry = Entry {
                        checksum,
                        piece: result.recv().map_err(|_| pool::worker_failed())?,
                    };
                    match &mut journal {
                        Some(journal) => journal.append(&entry)?,
                        None => bar.suspend(|| {
                            print(&(std::mem::take(&mut header) + &entry.piece.text))
                        })?,
                    }
                    entry.piece
                }
            };
            bar.inc(1);
            if piece.complaint.is_some() {
                bar.suspend(|| totals.add(piece))
            } else {
                totals.add(piece)
            }
        }
        bar.finish_and_clear();
        if totals.items < done as u64 {
            return Err(other_input(journal.as_ref()));
        }
        drop(earlier);
        let footer = task.footer(&totals);
        let all_refused = totals.faulty && !totals.has_results;
        match journal {
            Some(journal) if all_refused => journal.discard()?,
            Some(journal) => journal.publish(&header, &footer)?,
            None if all_refused => {}
            None => print(&(header + &footer))?,
        }
        Ok(totals)
    }

    fn open_journal(&self, task: &dyn Task) -> Outcome<Option<Journal>> {
        let Some(output) = self.output_file() else { return Ok(None) };
        self.check_writable(output)?;
        let options = [
            self.json.then(|| "--json".into()),
            self.csv.then(|| "--csv".into()),
            self.shard.map(|shard| format!("--shard {shard}")),
            self.engine.eval_file().map(|path| format!("--eval-file {}", path.display())),
        ];
        let call: Vec<String> =
            [task.call()].into_iter().chain(options.into_iter().flatten()).collect();
        Journal::open(output, call.join(" ")).map(Some)
    }
}

fn other_input(journal: Option<&Journal>) -> Failure {
    journal.map_or(Failure::Reported, |journal| journal.unusable("it was begun on another input"))
}

fn print(text: &str) -> io::Result<()> {
    io::stdout().lock().write_all(text.as_bytes())
}
