//! Running `outflank match` from a benchmark, and watching its memory.

use std::error::Error;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

pub type Fallible<T> = Result<T, Box<dyn Error>>;

pub const THIS_BUILD: &str = env!("CARGO_BIN_EXE_outflank");

/// The value of `--engine` for a program without arguments.
pub fn launch(protocol: &str, program: &Path) -> String {
    format!("{protocol}:{}", shell_words::quote(&program.to_string_lossy().replace('\\', "/")))
}

/// Runs a match and returns its result. `on_game` gets each game and the runner's process id.
pub fn run(mut command: Command, mut on_game: impl FnMut(&Value, u32)) -> Fallible<Value> {
    let mut runner = command.arg("--json").stdout(Stdio::piped()).spawn()?;
    let mut result = Value::Null;
    for line in BufReader::new(runner.stdout.take().ok_or("no output")?).lines() {
        match serde_json::from_str::<Value>(&line?)? {
            game if game.get("game").is_some() => on_game(&game, runner.id()),
            last => result = last,
        }
    }
    match runner.wait()? {
        status if status.success() => Ok(result),
        status => Err(format!("the match failed ({status})").into()),
    }
}

/// A number in the runner's output; NaN, which meets no target, if there is none.
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

/// Prints a finding, with whether it meets its target.
pub fn judge(is_met: bool, finding: &str) -> bool {
    println!("{}: {finding}", if is_met { "met" } else { "MISSED" });
    is_met
}

/// Resident memory after a tenth of a run's games, and near its end. Linux only.
pub struct MemoryWatch {
    games: u64,
    seen: u64,
    /// Whether the runner's engines count too.
    with_engines: bool,
    kilobytes: Vec<u64>,
}

impl MemoryWatch {
    pub fn new(games: u64, with_engines: bool) -> MemoryWatch {
        MemoryWatch { games, seen: 0, with_engines, kilobytes: Vec::new() }
    }

    pub fn note_game(&mut self, runner: u32) {
        self.seen += 1;
        if [self.games / 10, self.games - self.games / 50 - 1].contains(&self.seen) {
            self.kilobytes.extend(self.resident_kilobytes(runner.into()));
        }
    }

    fn resident_kilobytes(&self, runner: u64) -> Option<u64> {
        let of_process = |folder: fs::DirEntry| {
            let status = fs::read_to_string(folder.path().join("status")).ok()?;
            let field = |name: &str| {
                let value = status.lines().find_map(|line| line.strip_prefix(name))?;
                value.split_whitespace().next()?.parse::<u64>().ok()
            };
            let counts = field("Pid:")? == runner || self.with_engines && field("PPid:")? == runner;
            field("VmRSS:").filter(|_| counts)
        };
        fs::read_dir("/proc").ok()?.flatten().filter_map(of_process).reduce(|sum, one| sum + one)
    }

    /// Memory is flat if it has grown by less than a tenth, or less than a megabyte.
    pub fn judge(&self) -> bool {
        let [early, late] = self.kilobytes[..] else {
            println!("memory was not measured: that needs Linux and a whole run");
            return true;
        };
        let finding = format!("{early} kB after 10% of the games, {late} kB after 98% (flat)");
        judge(late < early + (early / 10).max(1024), &finding)
    }
}
