//! Running the binary, and making inputs whose answers are known.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use fastrand::Rng;
use outflank::{Game, Move, Position};
use serde_json::Value;
use tempfile::TempDir;

pub const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");

/// The folder that a test's commands run in.
pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Desk {
        Desk(tempfile::Builder::new().prefix("カタカナ").tempdir().unwrap())
    }

    pub fn with(name: &str, text: &str) -> Desk {
        let desk = Desk::new();
        desk.write(name, text);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` are split as a shell would.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Run {
        finish(&mut self.command(OUTFLANK, arguments), input)
    }

    pub fn start(&self, arguments: &str) -> Live {
        Live::start(&mut self.command(OUTFLANK, arguments))
    }
}

pub fn finish(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command that is refused reads none of it.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), out, err }
}

impl Run {
    /// The output of a run that went well and said nothing else.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (Some(0), ""), "{}", self.out);
        self.out
    }

    #[track_caller]
    pub fn objects(self) -> Vec<Value> {
        objects(&self.ok())
    }

    /// The output of a run that ended with `status` and named `cause`.
    #[track_caller]
    pub fn fails(self, status: i32, cause: &str) -> String {
        assert!(self.status == Some(status) && self.err.contains(cause), "{cause}: {self:?}");
        self.out
    }
}

/// A command that is still running, with its input open. Dropping it kills it.
pub struct Live {
    pub child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Live {
    pub fn start(command: &mut Command) -> Live {
        let mut child = command.spawn().unwrap();
        Live { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    pub fn send(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    pub fn next_line(&mut self) -> Option<String> {
        self.lines.next().map(Result::unwrap)
    }

    /// The next line that contains `text`.
    pub fn expect(&mut self, text: &str) -> String {
        let found = self.lines.by_ref().map(Result::unwrap).find(|line| line.contains(text));
        found.unwrap_or_else(|| panic!("the output ended without {text:?}"))
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// Waits for something that another process is doing; the limit only keeps a failure from hanging.
#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("it never happened");
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

pub fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn column(objects: &[Value], field: &str) -> Value {
    objects.iter().map(|object| object[field].clone()).collect()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The one field that differs from run to run.
pub fn timeless(mut objects: Vec<Value>) -> Vec<Value> {
    objects.iter_mut().for_each(|object| object["seconds"] = Value::Null);
    objects
}

/// Random moves until the game ends or has only `empties` squares left.
pub fn random_game(rules: &str, seed: u64, empties: u32) -> Game {
    let mut rng = Rng::with_seed(seed);
    let mut game = Game::new(Position::start(rules.parse().unwrap()));
    while game.position().empties() > empties
        && let Some(next) = rng.choice(game.position().legal_moves())
    {
        game.play(next).unwrap();
    }
    game
}

pub fn transcript(game: &Game) -> String {
    game.moves().map(|played| played.to_string()).collect()
}

pub fn positions(count: u64, empties: u32) -> Vec<Position> {
    (0..count).map(|seed| random_game("othello", seed, empties).position()).collect()
}

pub fn lines_of(positions: &[Position]) -> String {
    positions.iter().map(|position| format!("{position}\n")).collect()
}

/// The exact value of each move, by plain minimax.
pub fn move_values(position: Position) -> Vec<(Move, i32)> {
    let valued = |next| (next, -value(position.play(next).unwrap()));
    position.legal_moves().into_iter().map(valued).collect()
}

pub fn value(position: Position) -> i32 {
    let best = move_values(position).into_iter().map(|(_, value)| value).max();
    best.unwrap_or(position.final_score().rounded())
}

pub fn sample(name: &str) -> String {
    shell_words::join([format!("{}/../shared/samples/{name}", env!("CARGO_MANIFEST_DIR"))])
}
