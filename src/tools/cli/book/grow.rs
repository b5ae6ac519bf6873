//! `outflank book build`, `grow` and `deepen`: the commands that choose their own searches.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::value_parser;

use super::target::{IfMissing, Target};
use super::{discs, line_of};
use crate::book::{Audience, Growth, Learning, Plan, Reach, Tree, Uniform};
use crate::game::Score;
use crate::record::Game;
use crate::tools::book_builder::BookBuilder;
use crate::tools::jobs::{Failure, Outcome, Shard};

const DEFAULT_SIZE: u64 = 1000;

/// Which values matter.
#[derive(clap::Args)]
#[group(skip)]
struct AudienceFlags {
    /// Work only from the end of this line, board or game
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<OsString>,
    /// The loss that halves the chance of an opponent's move; more makes the book wider, less deeper
    #[arg(long, default_value = "1", value_name = "DISCS", value_parser = discs)]
    half_loss: Score,
    /// Let games start from every line of this many moves, which growth takes in whatever the limits
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = value_parser!(u8).range(0..=10))]
    full_width: u8,
    /// The positions to add before lines are ranked again; fewer follow the best line further [default: 1/32 of the book]
    #[arg(long, value_name = "N")]
    batch: Option<NonZeroU64>,
}

impl AudienceFlags {
    fn stem(&self, tree: &Tree) -> Outcome<Game> {
        self.from.as_ref().map_or(Ok(Game::new(tree.start())), |from| line_of(from, tree))
    }

    fn after(&self, stem: &Game) -> Audience {
        Audience { root: stem.position(), full_width: self.full_width, half_loss: self.half_loss }
    }
}

#[derive(clap::Args)]
#[group(skip)]
struct ShardFlags {
    /// Do only share K of N of the work, for `book merge` to join
    #[arg(long, value_name = "K/N", requires = "output")]
    shard: Option<Shard>,
    /// Write the result here, and leave the book as it is
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl ShardFlags {
    /// Shares are dealt from the book as every shard finds it, and not from an earlier output.
    fn open<P>(
        &self,
        target: &Target,
        plan: impl FnOnce(&Tree, Shard) -> Outcome<P>,
    ) -> Outcome<(BookBuilder, P)> {
        let Some(output) = &self.output else {
            let builder = target.open(IfMissing::Refuse)?;
            return plan(&builder.tree, Shard::WHOLE).map(|plan| (builder, plan));
        };
        let tree = target.read()?;
        let plan = plan(&tree, self.shard.unwrap_or(Shard::WHOLE))?;
        Ok((target.open_copy(tree, output)?, plan))
    }
}

#[derive(clap::Args)]
#[group(skip)]
struct GrowthFlags {
    /// The most that a line may lose, both sides' moves together
    #[arg(long, default_value = "12", value_name = "DISCS", value_parser = discs)]
    max_loss: Score,
    #[command(flatten)]
    audience: AudienceFlags,
}

/// The lines that a book must hold, and its growth from there.
struct GrowthPlan {
    stem: Learning,
    growth: Growth,
    size: Option<u64>,
}

impl GrowthFlags {
    fn plan(&self, tree: &Tree, target: &Target, size: Option<u64>) -> Outcome<GrowthPlan> {
        let (line, mut stem) = (self.audience.stem(tree)?, Learning::default());
        if line.position().empties() < line.start().empties().min(tree.settings.horizon.into()) {
            return Err(Failure::usage("--from is longer than the book's lines; raise --moves"));
        }
        stem.add(tree, &line).map_err(Failure::refused)?;
        stem.add_every_line(tree, &line.position(), self.audience.full_width);
        let reach = Reach {
            positions: size.unwrap_or(u64::MAX),
            loss: self.max_loss,
            batch: self.audience.batch,
            is_endless: target.time.is_some() && size.is_none(),
        };
        Ok(GrowthPlan { stem, growth: Growth::new(self.audience.after(&line), reach), size })
    }

    fn grow(
        &self,
        mut builder: BookBuilder,
        GrowthPlan { mut stem, mut growth, size }: GrowthPlan,
    ) -> Outcome {
        let is_complete =
            builder.carry_out(&mut stem, None)? && builder.carry_out(&mut growth, size)?;
        builder.finish()?;
        let tree = &builder.tree;
        if is_complete && size.is_none_or(|size| tree.len() < size) {
            let (moves, loss) = (tree.moves_under(tree.settings), self.max_loss.discs());
            writeln!(
                io::stdout(),
                "No other line is within --moves {moves} and --max-loss {loss}."
            )?;
        }
        Ok(())
    }
}

/// Make a book of a given size, most useful searches first; run again, it resumes
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  outflank book build my.book --depth 16 --positions 50000")]
pub(super) struct Build {
    #[command(flatten)]
    target: Target,
    /// The size to stop at [default: 1000, unless --time is given]
    #[arg(long, value_name = "N")]
    positions: Option<u64>,
    #[command(flatten)]
    growth: GrowthFlags,
}

impl Build {
    pub(super) fn run(self) -> Outcome {
        let builder = self.target.open(IfMissing::Design)?;
        let size = self.positions.or(self.target.time.is_none().then_some(DEFAULT_SIZE));
        let plan = self.growth.plan(&builder.tree, &self.target, size)?;
        self.growth.grow(builder, plan)
    }
}

/// Add positions to a book and search others more deeply, until a limit is reached or Ctrl-C is pressed
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank book grow my.book --from f5d6c3 --time 2h
  parallel outflank book grow my.book --time 8h --shard {}/4 -o part{}.book ::: 1 2 3 4")]
pub(super) struct Grow {
    #[command(flatten)]
    target: Target,
    /// The most positions to add
    #[arg(long, value_name = "N")]
    positions: Option<u64>,
    #[command(flatten)]
    growth: GrowthFlags,
    #[command(flatten)]
    shards: ShardFlags,
}

impl Grow {
    pub(super) fn run(self) -> Outcome {
        let (builder, plan) = self.shards.open(&self.target, |tree, shard| {
            let size = self.positions.map(|more| tree.len().saturating_add(more));
            let mut plan = self.growth.plan(tree, &self.target, size)?;
            plan.growth.keep_to_share(tree, |place| shard.contains(place));
            Ok(plan)
        })?;
        self.growth.grow(builder, plan)
    }
}

/// Search a book's positions more deeply, and add none
///
/// With --depth, every position is brought up to that depth and to the present weights. Without it,
/// the most useful searches go first, until the time is up, Ctrl-C is pressed or all is proved.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank book deepen my.book --time 30m
  outflank book deepen my.book --depth 20 --from tiger")]
pub(super) struct Deepen {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    audience: AudienceFlags,
    #[command(flatten)]
    shards: ShardFlags,
}

impl Deepen {
    pub(super) fn run(self) -> Outcome {
        let (mut builder, mut plan) = self.shards.open(&self.target, |tree, shard| {
            let audience = self.audience.after(&self.audience.stem(tree)?);
            let root = self.audience.from.as_ref().map(|_| audience.root);
            if (root.is_some() || self.target.depth.is_none()) && !tree.has(&audience.root) {
                return Err(Failure::refused(
                    "the book lacks the position to deepen from; see --from",
                ));
            }
            let own = |place| shard.contains(place);
            Ok::<Box<dyn Plan>, _>(if self.target.depth.is_some() {
                Box::new(Uniform::new(tree, root, own))
            } else {
                let batch = self.audience.batch;
                let reach = Reach { positions: 0, loss: Score::ZERO, batch, is_endless: true };
                let mut growth = Growth::new(audience, reach);
                growth.keep_to_share(tree, own);
                Box::new(growth)
            })
        })?;
        builder.carry_out(&mut *plan, None)?;
        builder.finish()
    }
}
