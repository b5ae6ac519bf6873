//! The flags that several subcommands take.

use std::path::PathBuf;

use clap::value_parser;

use crate::engine::options::{HASH_MEGABYTES, THREADS};
use crate::game::Rules;
use crate::platform::threads::PROCESSORS;
use crate::tools::engines::Engines;
use crate::tools::jobs::{Failure, Outcome};

#[derive(clap::Args)]
pub(crate) struct RulesFlag {
    /// The rule set, such as 6x6,anti,holes=b2 [default: othello]
    #[arg(long, value_name = "WORDS")]
    rules: Option<String>,
    /// Decides every random choice
    #[arg(long, default_value_t = 0, value_name = "N")]
    pub(crate) seed: u64,
}

impl RulesFlag {
    /// The rules, if the flag was given.
    pub(crate) fn given(&self) -> Outcome<Option<Rules>> {
        self.rules
            .as_deref()
            .map(|words| Rules::parse(words, self.seed).map_err(Failure::usage))
            .transpose()
    }

    pub(crate) fn rules(&self) -> Outcome<Rules> {
        Ok(self.given()?.unwrap_or_default())
    }
}

#[derive(Clone, clap::Args)]
pub(crate) struct ThreadsFlag {
    /// Threads to work with [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(THREADS))]
    threads: Option<u64>,
}

impl ThreadsFlag {
    pub(crate) fn count(&self) -> usize {
        self.or(*PROCESSORS)
    }

    fn or(&self, usual: usize) -> usize {
        self.threads.unwrap_or(usual as u64).min(*THREADS.end()) as usize
    }
}

#[derive(Clone, clap::Args)]
pub(crate) struct EngineFlags {
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Memory for transposition tables, in megabytes [default: 128; 64 for each engine of one thread]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(HASH_MEGABYTES))]
    hash: Option<u64>,
    /// Weights to use in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
}

impl EngineFlags {
    pub(crate) fn engines(&self) -> Engines {
        Engines {
            threads: self.threads.count(),
            hash_megabytes: self.hash.map(|megabytes| megabytes as usize),
            eval_file: self.eval_file.clone(),
        }
    }

    /// By default these leave a processor free, without which a browser is slow to show a move.
    pub(crate) fn engines_beside_browser(&self) -> Engines {
        Engines { threads: self.threads.or((*PROCESSORS - 1).max(1)), ..self.engines() }
    }
}
