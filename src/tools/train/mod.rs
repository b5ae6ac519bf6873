//! Learning the evaluation from self-play; `docs/training.md` gives the method.

mod bare;
pub(crate) mod calibrate;
mod checkpoint;
pub(crate) mod data;
pub(crate) mod dataset;
mod deepened;
pub(crate) mod epochs;
mod examples;
pub(crate) mod fit;
mod labels;
mod layered;
mod learn;
mod model;
mod ordering;
mod parallel;
mod patterns;
mod playout;
mod quantise;
mod replica;
pub(crate) mod report;
pub(crate) mod selfplay;
mod sigma;
mod style;
mod tempo;

use std::io;
use std::path::PathBuf;

use crate::game::Rules;
use crate::platform::frame::FrameError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TrainError {
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{}: {source}", path.display())]
    Frame { path: PathBuf, source: FrameError },
    #[error("{}: it is for the rules {found}, not {expected}", path.display())]
    OtherRules { path: PathBuf, found: String, expected: String },
    #[error("{}: {cause}", path.display())]
    Table { path: PathBuf, cause: String },
    #[error("the data has too few positions to learn from")]
    TooLittleData,
    #[error("no network for this board fits in {kilobytes} kilobytes; the smallest takes {least}")]
    TooSmall { kilobytes: u32, least: u32 },
    #[error(
        "the general evaluation has no network to refine; name trained weights with --eval-file"
    )]
    NothingToRefine,
    #[error("not enough memory: {0}")]
    Memory(#[from] io::Error),
}

impl TrainError {
    fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> TrainError {
        |source| TrainError::Io { path: path.into(), source }
    }

    fn frame(path: impl Into<PathBuf>) -> impl FnOnce(FrameError) -> TrainError {
        |source| TrainError::Frame { path: path.into(), source }
    }

    pub(crate) fn other_rules(
        path: impl Into<PathBuf>,
        found: Rules,
        expected: Rules,
    ) -> TrainError {
        let [found, expected] = [found, expected].map(|rules| rules.to_string());
        TrainError::OtherRules { path: path.into(), found, expected }
    }
}

/// A generator for item `number` of the work that `seed` stands for, whoever does it and when.
fn random_for(seed: u64, number: u64) -> fastrand::Rng {
    let mixed = fastrand::Rng::with_seed(seed).u64(..) ^ number;
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(mixed).u64(..))
}

/// The result of a search that nothing can halt.
fn unhalted<T: Default>(result: Result<T, crate::search::Halt>) -> T {
    debug_assert!(result.is_ok());
    result.unwrap_or_default()
}
