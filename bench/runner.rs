//! What `outflank match` itself costs, in time a move and in memory: `cargo bench --bench runner`.
//!
//! The engines are this program, which answers at once. All the time that passes is put down to
//! the runner, that of the engines, the drawing of openings and the saving of games included.

#[path = "../tests/matches/instant_engine.rs"]
mod instant_engine;
mod matches;

use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::Instant;
use std::{env, io};

use clap::Parser;
use instant_engine::InstantEngine;
use matches::{Fallible, MemoryWatch, THIS_BUILD, judge, launch};

#[derive(Parser)]
struct Args {
    /// Games to play
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The binary to measure
    #[arg(long, default_value = THIS_BUILD, value_name = "FILE")]
    outflank: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
    #[arg(long, hide = true)]
    as_engine: bool,
}

fn main() -> Fallible<ExitCode> {
    let args = Args::parse();
    if args.as_engine {
        let mut engine = InstantEngine::default();
        for command in io::stdin().lines() {
            engine.answer(&command?).inspect(|reply| println!("{reply}"));
        }
    } else if args.bench && !measure(&args)? {
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

fn measure(args: &Args) -> Fallible<bool> {
    let folder = tempfile::tempdir()?;
    let engine = format!("{} --as-engine", launch("uci", &env::current_exe()?));
    let mut command = Command::new(&args.outflank);
    command.args(["match", "--engine", &engine, "level=1", "--engine", &engine, "level=2"]);
    command.args(["--clock", "600", "--games", &args.games.to_string(), "--out"]);
    command.arg(folder.path().join("games.ggf"));

    let (mut moves, mut memory) = (0, MemoryWatch::new(args.games, false));
    let start = Instant::now();
    let result = matches::run(command, |game, runner| {
        let count = |field: &str| {
            game[field].as_array().into_iter().flatten().filter(|&played| played != "pass").count()
        };
        moves += count("moves") - count("opening");
        memory.note_game(runner);
    })?;
    let seconds = start.elapsed().as_secs_f64();
    let each = 1000.0 * seconds / moves as f64;
    println!("{} games and {moves} moves in {seconds:.1} s", result["games"]);
    let forfeits = matches::number(&result["forfeits"]);
    Ok(judge(each < 1.0, &format!("{each:.3} ms a move (under 1)"))
        & judge(forfeits == 0.0, &format!("{forfeits} forfeits (none)"))
        & memory.judge())
}
