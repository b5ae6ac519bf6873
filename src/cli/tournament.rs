//! `outflank tournament`.

use super::failure::{Failure, Outcome};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        Err(Failure::usage("not implemented"))
    }
}
