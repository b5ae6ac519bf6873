//! `outflank engine_loop`.

use super::failure::{Failure, Outcome};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        Err(Failure::usage("not implemented"))
    }
}

pub(crate) fn translate_launch_flags(
    arguments: impl Iterator<Item = std::ffi::OsString>,
) -> Vec<std::ffi::OsString> {
    arguments.collect()
}
