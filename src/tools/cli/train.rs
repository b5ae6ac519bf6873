//! `outflank train`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::value_parser;

use super::flags::{RulesFlag, ThreadsFlag};
use crate::eval::Evaluator;
use crate::game::Rules;
use crate::platform::storage;
use crate::tools::jobs::{Failure, Outcome, Shard, progress_bar, spare_inputs};
use crate::tools::output::training;
use crate::tools::train::TrainError;
use crate::tools::train::calibrate::Calibration;
use crate::tools::train::dataset::Data;
use crate::tools::train::epochs::Progress;
use crate::tools::train::fit::{Fit, Start};
use crate::tools::train::report;
use crate::tools::train::selfplay::SelfPlay;

/// Learn an evaluation from self-play
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank train selfplay --rules 6x6 --games 100000 --out games.data
  outflank train fit games.data --out 6x6.weights")]
pub(crate) struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    Selfplay(SelfPlayArgs),
    Fit(FitArgs),
    Calibrate(CalibrateArgs),
    Report(ReportArgs),
}

#[derive(clap::Args)]
struct WeightsFlag {
    /// The weights to work with, or `general` for none [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
}

/// Play scored games; run it again to go on after a kill, or with more games
#[derive(clap::Args)]
struct SelfPlayArgs {
    /// The data file to add the games to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The games that this seed should have in all
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// The plies searched for each move
    #[arg(long, default_value_t = 4, value_name = "N", value_parser = value_parser!(u32).range(2..=30))]
    depth: u32,
    /// Solve positions with this many empty squares or fewer
    #[arg(long, default_value_t = 14, value_name = "N", value_parser = value_parser!(u32).range(1..=30))]
    solve_from: u32,
    /// Play only share K of N; the shares' files can be concatenated
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    weights: WeightsFlag,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
}

#[derive(clap::Args)]
struct DataArgs {
    /// Files from `train selfplay`, or CSV tables with the columns board and score, all of one rule set
    #[arg(required = true, value_name = "DATA")]
    files: Vec<PathBuf>,
    /// The rule set of tables that do not state theirs [default: othello]
    #[arg(long, value_name = "WORDS")]
    rules: Option<Rules>,
    #[command(flatten)]
    weights: WeightsFlag,
}

/// Fit a network to self-play data; run it again to go on after a kill
#[derive(clap::Args)]
struct FitArgs {
    #[command(flatten)]
    data: DataArgs,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The passes over the data
    #[arg(long, default_value_t = 4, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// The largest size of the weights file, in thousands of bytes [default: 8500; refining keeps the patterns]
    #[arg(long, value_name = "N")]
    kilobytes: Option<u32>,
    /// Leave out the products of patterns, as a baseline
    #[arg(long)]
    linear: bool,
    /// Go on from the network of --eval-file, not from a random one
    #[arg(long, conflicts_with = "linear")]
    refine: bool,
    /// How fast refining learns, against a new fit; on little data, more makes it forget
    #[arg(long, requires = "refine", default_value_t = 15, value_name = "PERCENT", value_parser = value_parser!(u8).range(1..=100))]
    rate: u8,
    /// Decides every random choice
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsFlag,
}

/// Fit the tempo bonus, ProbCut and the move ordering to a network
#[derive(clap::Args)]
struct CalibrateArgs {
    #[command(flatten)]
    data: DataArgs,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// About how many millions of nodes to search
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    effort: u64,
    /// Leave the move ordering, which takes longest, as it is
    #[arg(long)]
    keep_ordering: bool,
    /// Decides every random choice
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsFlag,
}

/// Show the evaluation's error on the games that fitting holds out, by phase
#[derive(clap::Args)]
struct ReportArgs {
    #[command(flatten)]
    data: DataArgs,
    /// Use every game, for data that the weights were not fitted to
    #[arg(long)]
    all_games: bool,
    /// Print one JSON object for each phase
    #[arg(long)]
    json: bool,
}

impl From<TrainError> for Failure {
    fn from(error: TrainError) -> Failure {
        Failure::refused(error)
    }
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        match self.step {
            Step::Selfplay(args) => args.run(),
            Step::Fit(args) => args.run(),
            Step::Calibrate(args) => args.run(),
            Step::Report(args) => args.run(),
        }
    }
}

impl WeightsFlag {
    fn evaluator(&self, rules: Rules) -> Outcome<Evaluator> {
        match self.eval_file.as_deref() {
            None => Ok(Evaluator::built_in(rules)),
            Some(path) if path == Path::new(Evaluator::GENERAL) => Ok(Evaluator::general(rules)),
            Some(path) => {
                match Evaluator::load(path).map_err(|error| Failure::in_file(path, error))? {
                    evaluator if evaluator.suits(&rules) => Ok(evaluator),
                    evaluator => Err(TrainError::other_rules(path, evaluator.rules, rules).into()),
                }
            }
        }
    }
}

impl DataArgs {
    fn load(&self) -> Outcome<(Data, Evaluator)> {
        let data = Data::load(&self.files, self.rules)?;
        let evaluator = self.weights.evaluator(data.rules)?;
        Ok((data, evaluator))
    }
}

impl SelfPlayArgs {
    fn run(self) -> Outcome {
        let SelfPlayArgs { games, depth, solve_from, .. } = self;
        let (rules, shard) = (self.rules.rules()?, self.shard.unwrap_or(Shard::WHOLE));
        let evaluator = &self.weights.evaluator(rules)?;
        let plan = SelfPlay { rules, evaluator, seed: self.rules.seed, games, depth, solve_from };
        let bar = progress_bar(Some(games), "games");
        let progress = |done, total| {
            bar.set_length(total);
            bar.set_position(done);
        };
        plan.run(&self.out, self.threads.count(), |batch| shard.contains(batch), progress)
    }
}

impl FitArgs {
    fn run(self) -> Outcome {
        spare_inputs(&self.out, &self.data.files)?;
        let FitArgs { epochs, kilobytes, linear, rate, seed, .. } = self;
        let start = if self.refine { Start::Base { rate } } else { Start::Random { linear } };
        let (data, base) = self.data.load()?;
        let bar = progress_bar(Some(0), "positions");
        let progress = &mut |progress| {
            match progress {
            Progress::Examples { done, total } => {
                bar.set_length(total);
                bar.set_position(done);
            }
            // The fit is worth finishing even if nobody reads this any more.
            Progress::Epoch { number, positions, fitted_error, held_out } => drop(bar.suspend(|| {
                let held_out = held_out.mean();
                writeln!(io::stdout(), "epoch {number}: {positions} positions, mean error {fitted_error:.3}, held out {held_out:.3}")
            })),
        }
        };
        let (data, out, threads) = (&data, &self.out, self.threads.count());
        Fit { data, base, out, epochs, start, kilobytes, seed, threads, progress }.run()
    }
}

impl CalibrateArgs {
    fn run(self) -> Outcome {
        spare_inputs(&self.out, &self.data.files)?;
        let (data, evaluator) = self.data.load()?;
        let (bar, nodes) = (progress_bar(None, "steps"), self.effort * 1_000_000);
        let (seed, keep_ordering, progress) = (self.seed, self.keep_ordering, &|| bar.inc(1));
        let (data, threads) = (&data, self.threads.count());
        let calibration = Calibration { data, seed, nodes, threads, keep_ordering, progress };
        let evaluator = calibration.apply(evaluator)?;
        storage::replace(&self.out, &evaluator.to_bytes())
            .map_err(|error| Failure::in_file(&self.out, error))
    }
}

impl ReportArgs {
    fn run(self) -> Outcome {
        let (data, evaluator) = self.data.load()?;
        let phases = report::measure(&evaluator, &data, self.all_games)?;
        Ok(write!(io::stdout(), "{}", training::errors(&phases, data.rules, self.json))?)
    }
}
