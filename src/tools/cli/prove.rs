//! `outflank prove`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::Subcommand;
use parking_lot::Mutex;

use super::flags::{EngineFlags, RulesFlag, ThreadsFlag};
use super::input::ReadingFlags;
use crate::tools::jobs::{Outcome, exit_on_interrupt, exit_when_output_closes, status_line};
use crate::tools::output::{counted, proof as report};
use crate::tools::prove::{self, Folder, Proof, Status};

/// Solve one position in a folder, as tasks that survive a restart and can run on many machines
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank prove start startpos six --rules 6x6
  outflank prove run six
  outflank prove tasks six --follow --workers 8 | parallel -j8 outflank prove run six --threads 1
  outflank prove status six --json")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Make the folder of a proof, and plan its first tasks
    Start {
        /// A board, the moves of a game, a file with one of these, an opening's name, or startpos
        #[arg(allow_hyphen_values = true)]
        position: OsString,
        /// A new or empty folder
        dir: PathBuf,
        /// Prove only win, draw or loss
        #[arg(long)]
        wld: bool,
        /// Split what is predicted to take more nodes than this, such as 500k, 20M or 4G [default:
        /// a 256th of the whole, from 200k to 4G]
        #[arg(long, value_name = "NODES", value_parser = parse_nodes)]
        task_size: Option<u64>,
        #[command(flatten)]
        rules: RulesFlag,
        #[command(flatten)]
        threads: ThreadsFlag,
        #[command(flatten)]
        reading: ReadingFlags,
    },
    /// Work until the value is proved, or do only the tasks that are named
    Run {
        /// The proof's folder
        dir: PathBuf,
        /// Names that `prove tasks` printed
        #[arg(value_name = "TASK")]
        tasks: Vec<String>,
        #[command(flatten)]
        engine: EngineFlags,
    },
    /// Print the names of the tasks worth running now; nothing once the value is proved
    Tasks {
        /// The proof's folder
        dir: PathBuf,
        /// Go on until the value is proved, and print each task when it becomes worth running
        #[arg(long, requires = "workers")]
        follow: bool,
        /// How many tasks to keep under way
        #[arg(long, value_name = "N", requires = "follow", value_parser = clap::value_parser!(u32).range(1..=100_000))]
        workers: Option<u32>,
        #[command(flatten)]
        threads: ThreadsFlag,
    },
    /// Show the bounds so far, the tasks done and open, and the time left
    Status {
        /// The proof's folder
        dir: PathBuf,
    },
    /// Verify that the results add up to the value, and solve a sample of them again
    Check {
        /// The proof's folder
        dir: PathBuf,
        /// How many results to solve again
        #[arg(long, value_name = "N", default_value_t = 50)]
        sample: usize,
        /// Decides which [default: others each time]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[command(flatten)]
        engine: EngineFlags,
    },
}

fn parse_nodes(text: &str) -> Result<u64, &'static str> {
    let units = [(['k', 'K'], 1e3), (['m', 'M'], 1e6), (['g', 'G'], 1e9)];
    let split = units.into_iter().find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit)));
    let (number, unit) = split.unwrap_or((text, 1.0));
    let nodes = number.parse::<f64>().ok().map(|number| number * unit);
    let nodes = nodes.filter(|nodes| (1.0..=1e18).contains(nodes));
    nodes.map(|nodes| nodes as u64).ok_or("expected a number of nodes, such as 500k, 20M or 4G")
}

fn print(text: &str) -> Outcome {
    Ok(writeln!(io::stdout(), "{text}")?)
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let json = self.json;
        let show = move |status: &Status| print(&report::status(status, json));
        match self.command {
            Command::Start { position, dir, wld, task_size, rules, threads, reading } => {
                let root = reading.open(&[&position], rules.given()?)?.single()?.position();
                show(&Proof::start(&dir, root, wld, task_size)?.tasks(threads.count())?.1)
            }
            Command::Run { dir, tasks, engine } if tasks.is_empty() => {
                let (engines, line) = (engine.engines(), status_line());
                let latest = Arc::new(Mutex::new(None));
                let (last_words, last_line) = (Arc::clone(&latest), line.clone());
                exit_on_interrupt(move || {
                    last_line.finish_and_clear();
                    let latest = last_words.lock();
                    drop(latest.as_ref().map(show));
                })?;
                let status = prove::run_to_the_end(Folder::open(&dir)?, &engines, |status| {
                    line.set_message(report::progress(status, engines.threads));
                    *latest.lock() = Some(status.clone());
                });
                line.finish_and_clear();
                show(&status?)
            }
            Command::Run { dir, tasks, engine } => {
                let show = |name: &str, answer: &_| print(&report::answer(name, answer, json));
                prove::run_tasks(&Folder::open(&dir)?, &tasks, &engine.engines(), show)
            }
            Command::Tasks { dir, workers: Some(workers), threads, .. } => {
                exit_when_output_closes(|| {})?;
                let offer =
                    |name: &str| Ok(io::stdout().write_all(report::task(name, json).as_bytes())?);
                prove::follow(Folder::open(&dir)?, workers as usize, threads.count(), offer)
                    .map(drop)
            }
            Command::Tasks { dir, threads, .. } => {
                let (names, _) = Proof::open(Folder::open(&dir)?)?.tasks(threads.count())?;
                let lines = String::from_iter(names.iter().map(|name| report::task(name, json)));
                Ok(io::stdout().write_all(lines.as_bytes())?)
            }
            Command::Status { dir } => show(&Proof::open(Folder::open(&dir)?)?.status()?),
            Command::Check { dir, sample, seed, engine } => {
                let seed = seed.unwrap_or_else(|| fastrand::u64(..));
                let (status, count) =
                    prove::check(Folder::open(&dir)?, &engine.engines(), sample, seed)?;
                show(&status)?;
                let solved = counted(count as u64, "task");
                if json { Ok(()) } else { print(&format!("checked   {solved} solved again")) }
            }
        }
    }
}
