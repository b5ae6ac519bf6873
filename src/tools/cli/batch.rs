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
use crate::tools::batch::{Batch, Output, PositionChoice, Task, live_input};
use crate::tools::jobs::{Failure, Outcome, Shard};
use crate::tools::output::{Format, Kind};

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

/// What a subcommand asks of the output, beyond the flags that all share.
#[derive(Default)]
pub(crate) struct Forms {
    pub(super) review: ReviewForms,
    pub(super) has_result: bool,
    pub(super) is_obf: bool,
    /// A book that is read, and so may not be written over.
    pub(super) book: Option<PathBuf>,
}

impl BatchArgs {
    /// Whether the output's name asks for OBF, and no flag for something else.
    pub(super) fn names_obf(&self) -> bool {
        !self.json && !self.csv && is_named_obf(self.output.as_deref())
    }

    pub(crate) fn run(self, task: impl Task + 'static, forms: Forms) -> Outcome {
        let Forms { review: forms, has_result, is_obf, book } = forms;
        if has_result && !self.json && !self.csv {
            return Err(Failure::usage("--result needs --json or --csv"));
        } else if is_obf && self.shard.is_some() {
            return Err(Failure::usage("write shards with --json; `merge --obf` makes the suite"));
        }
        let mut input = self.input.open(self.rules.given()?)?;
        let format = match (self.json, self.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ if is_obf => Format::Obf,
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
            .chain(engines.eval_file.as_deref())
            .chain(book.as_deref());
        output.check(&Vec::from_iter(inputs))?;
        self.filter.apply(&mut input, self.rules.given()?)?;
        // A review, a filter and a game's result need all of the game, with the notes below it.
        let needs_all =
            task.kind() == Kind::Reviewed || self.filter != FilterFlags::default() || has_result;
        input.live_input = (!needs_all && output.file().is_none()).then_some(live_input);
        let batch =
            Batch { task: Arc::new(task), output, shard: self.shard, jobs, engines, has_result };
        batch.run(input)
    }
}

pub(super) fn is_named_obf(output: Option<&Path>) -> bool {
    output.and_then(Path::extension).is_some_and(|end| end.eq_ignore_ascii_case("obf"))
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct PlyFlags {
    /// Take each game where it first has at most N empty squares [default: after its last move]
    #[arg(long, value_name = "N")]
    empties: Option<u32>,
    /// Take each game after N moves, passes counted
    #[arg(long, value_name = "N", conflicts_with = "empties")]
    ply: Option<usize>,
}

impl PlyFlags {
    pub(crate) fn choice(self) -> PositionChoice {
        PositionChoice { empties: self.empties, ply: self.ply, ..PositionChoice::default() }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct PositionFlags {
    #[command(flatten)]
    first: PlyFlags,
    /// Take every position of each game, from the start, or from --empties or --ply on
    #[arg(long)]
    every_position: bool,
    /// Leave out a position that repeats an earlier one, in any mirror image
    #[arg(long)]
    unique: bool,
    /// Add the result of each position's game: game_score, for the side to move, and game_winner
    #[arg(long)]
    pub(super) result: bool,
}

impl PositionFlags {
    pub(crate) fn choice(self) -> PositionChoice {
        PositionChoice { every: self.every_position, unique: self.unique, ..self.first.choice() }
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
