//! What `outflank match` itself costs, in time a move and in memory: `cargo bench -- runner`.
//!
//! The engines are this program, which answers at once. All the time that passes is put down to
//! the runner, that of the engines, the drawing of openings and the saving of games included.

#[path = "../tests/matches/instant_engine.rs"]
mod instant_engine;

use std::process::Command;
use std::time::Instant;
use std::{env, io};

use instant_engine::InstantEngine;

use crate::support::{Build, Fallible, MemoryWatch, judge, launch, matches, number};

#[derive(clap::Args)]
pub struct Args {
    /// Games to play
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    #[command(flatten)]
    build: Build,
    #[arg(long, hide = true)]
    as_engine: bool,
}

fn serve_as_engine() -> Fallible<bool> {
    let mut engine = InstantEngine::default();
    for command in io::stdin().lines() {
        engine.answer(&command?).inspect(|reply| println!("{reply}"));
    }
    Ok(true)
}

pub fn measure(args: &Args) -> Fallible<bool> {
    if args.as_engine {
        return serve_as_engine();
    }
    let folder = tempfile::tempdir()?;
    let engine = format!("{} runner --as-engine", launch("uci", &env::current_exe()?));
    let mut command = Command::new(&args.build.outflank);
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
    let forfeits = number(&result["forfeits"]);
    Ok(judge(each < 1.0, &format!("{each:.3} ms a move (under 1)"))
        & judge(forfeits == 0.0, &format!("{forfeits} forfeits (none)"))
        & memory.judge())
}
