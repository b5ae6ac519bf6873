//! The benchmarks: `cargo bench -- CASE`. A case fails on a wrong result or a figure that falls short.

mod archive;
mod book;
mod book_bounds;
mod book_match;
mod book_quality;
mod estimates;
mod fairness;
mod latency;
#[cfg(all(feature = "lockstep", unix))]
mod prove;
mod records;
mod review;
mod runner;
#[cfg(feature = "lockstep")]
mod scaling;
mod search;
mod solver;
mod strength;
mod support;
#[cfg(feature = "tune")]
mod tune;
mod variants;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use support::{Fallible, WthorArgs};

#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
struct Args {
    #[command(subcommand)]
    case: Option<Case>,
    /// Cargo passes this
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Case {
    /// Exact solving, beside an earlier build and the Edax command in EDAX
    Solver(solver::Args),
    /// What many processors would gain, by simulation
    #[cfg(feature = "lockstep")]
    Scaling(scaling::Args),
    /// Solving 6x6, and the speed of the 10x10 kernels
    Variants(variants::Args),
    /// What a proof in tasks costs, and how far it would spread
    #[cfg(all(feature = "lockstep", unix))]
    Prove(prove::Args),
    /// Playing strength and reliability, by matches
    Strength(strength::Args),
    /// The moves and scores of short searches
    Search(search::Args),
    /// Wipe-outs, and the bias of estimates
    Estimates,
    /// Tune the search's numbers by SPSA
    #[cfg(feature = "tune")]
    Tune(tune::Args),
    /// How soon each protocol answers
    Latency,
    /// The time of a review, and the memory of a long batch
    Review,
    /// The opening book
    Book(book::Args),
    /// Converting all of WTHOR
    Records(WthorArgs),
    /// Exploring all of WTHOR
    Archive(WthorArgs),
    /// What `outflank match` itself costs
    Runner(runner::Args),
    /// Outflank against itself over every pair of protocols
    Fairness(fairness::Args),
}

fn main() -> Fallible<ExitCode> {
    let is_met = match Args::parse().case {
        None => Args::command().print_help().map(|()| true)?,
        Some(Case::Solver(args)) => args.measure()?,
        #[cfg(feature = "lockstep")]
        Some(Case::Scaling(args)) => scaling::measure(&args)?,
        Some(Case::Variants(args)) => args.measure()?,
        #[cfg(all(feature = "lockstep", unix))]
        Some(Case::Prove(args)) => args.measure()?,
        Some(Case::Strength(args)) => args.measure()?,
        Some(Case::Search(args)) => args.measure()?,
        Some(Case::Estimates) => estimates::measure()?,
        #[cfg(feature = "tune")]
        Some(Case::Tune(args)) => tune::run(&args)?,
        Some(Case::Latency) => latency::measure(),
        Some(Case::Review) => review::measure()?,
        Some(Case::Book(args)) => args.measure()?,
        Some(Case::Records(args)) => args.measure_records()?,
        Some(Case::Archive(args)) => args.measure_archive()?,
        Some(Case::Runner(args)) => runner::measure(&args)?,
        Some(Case::Fairness(args)) => args.measure()?,
    };
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
