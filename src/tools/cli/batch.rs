//! The flags that `solve`, `analyze` and `review` share.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::value_parser;

use super::filter::FilterFlags;
use super::flags::{EngineFlags, RulesFlag};
use super::input::InputArgs;
use crate::engine::Limits;
use crate::engine::options::THREADS;
use crate::tools::batch::{Batch, Output, PositionChoice, Task};
use crate::tools::jobs::{Outcome, Shard};
use crate::tools::output::Format;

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
    /// Replace an existing output file even if items were refused
    #[arg(long)]
    force: bool,
    /// Give a refused item a record too, with its error, so that results line up with the input
    #[arg(long)]
    keep_refused: bool,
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
    #[command(flatten)]
    filter: FilterFlags,
}

/// The forms of output that only reviews have.
#[derive(Default, clap::Args)]
pub(crate) struct ReviewForms {
    /// Also write a web page with the graph and a board to step through
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print only each player's totals over all the games
    #[arg(long, conflicts_with_all = ["shard", "keep_refused"])]
    by_player: bool,
}

impl BatchArgs {
    pub(crate) fn run(self, task: impl Task + 'static, forms: ReviewForms) -> Outcome {
        let mut input = self.input.open(self.rules.given()?)?;
        let format = match (self.json, self.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::Table,
        };
        let output = Output {
            format,
            path: self.output,
            page: forms.html,
            by_player: forms.by_player,
            force: self.force,
            keeps_refused: self.keep_refused,
        };
        let (jobs, engines) = (self.jobs.map(|jobs| jobs as usize), self.engine.engines());
        let inputs = self
            .input
            .arguments()
            .chain(self.filter.position.as_deref())
            .map(Path::new)
            .chain(engines.eval_file.as_deref());
        output.check(&Vec::from_iter(inputs))?;
        self.filter.apply(&mut input, self.rules.given()?)?;
        let batch = Batch { task: Arc::new(task), output, shard: self.shard, jobs, engines };
        batch.run(input)
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct PositionFlags {
    /// Take each game where it first has at most N empty squares [default: after its last move]
    #[arg(long, value_name = "N")]
    empties: Option<u32>,
    /// Take each game after N moves, passes counted
    #[arg(long, value_name = "N", conflicts_with = "empties")]
    ply: Option<usize>,
    /// Take every position of each game, from the start, or from --empties or --ply on
    #[arg(long)]
    every_position: bool,
}

impl PositionFlags {
    pub(crate) fn choice(self) -> PositionChoice {
        PositionChoice { empties: self.empties, ply: self.ply, every: self.every_position }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct LimitFlags {
    /// Search this many plies deep
    #[arg(long, value_name = "PLIES")]
    depth: Option<u32>,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Search this many nodes for each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl LimitFlags {
    /// The limits, if any was given.
    pub(crate) fn given(self) -> Option<Limits> {
        let move_time = self.movetime.map(|time| Duration::from_millis(time.into()));
        let limits =
            Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() };
        (limits != Limits::default()).then_some(limits)
    }
}
