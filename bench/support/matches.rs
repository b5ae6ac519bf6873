//! Running `outflank match` from a benchmark.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use super::Fallible;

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
