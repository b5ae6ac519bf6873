//! What many processors would gain, by simulation:
//! `cargo bench --features lockstep -- scaling FILE.obf 4 32`.
//!
//! It solves each position of the file on one thread, and then on each number of threads.

use std::fs;
use std::path::PathBuf;

use outflank::{Engine, Goal, Position, Request, Rules, Setting, serial_nodes};

use crate::support::Fallible;

const TABLE_MEGABYTES: usize = 432;

#[derive(clap::Args)]
pub struct Args {
    /// An OBF file
    positions: PathBuf,
    /// The numbers of threads to simulate
    threads: Vec<usize>,
}

/// All nodes, and those on the longest serial path.
fn solve(positions: &[Position], threads: usize) -> Fallible<[f64; 2]> {
    let (mut engine, before) = (Engine::new()?, serial_nodes());
    engine.configure(Setting::Threads(threads))?;
    engine.configure(Setting::Hash(TABLE_MEGABYTES))?;
    let nodes = positions.iter().map(|&position| {
        engine.new_game();
        engine.search(&Request::new(position, Goal::Solve)).nodes
    });
    Ok([nodes.sum::<u64>() as f64, (serial_nodes() - before) as f64])
}

pub fn measure(args: &Args) -> Fallible<bool> {
    let text = fs::read_to_string(&args.positions)?;
    let boards = text.lines().filter_map(|line| line.split(';').next());
    let positions = boards
        .map(|board| Position::parse(board, Rules::OTHELLO))
        .collect::<Result<Vec<_>, _>>()?;
    let [alone, _] = solve(&positions, 1)?;
    println!("threads  M nodes  of one's  M on the serial path  predicted speed-up");
    for threads in args.threads.iter().copied() {
        let [nodes, path] = solve(&positions, threads)?;
        let (extra, speed_up) = (nodes / alone, alone / path);
        println!(
            "{threads:>7} {:>8.1} {extra:>9.2} {:>21.1} {speed_up:>19.1}",
            nodes / 1e6,
            path / 1e6
        );
    }
    Ok(true)
}
