//! What a proof in tasks costs, and how far it would spread: `cargo bench --features lockstep -- prove`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use outflank::{Goal, LocalEngine, Position, Request, Setting, simulate_proof};
use rustix::time::{ClockId, clock_gettime};
use serde_json::Value;

use crate::support::{Build, Fallible, judge, number};

const MOST_NODE_RATIO: f64 = 2.0;
const CROWDED_TASKS: f64 = 100_000.0;
const MOST_SECONDS: f64 = 1.5;
/// So many names fit on a command line.
const NAMES_PER_CALL: usize = 2000;

#[derive(clap::Args)]
pub struct Args {
    /// An OBF file [default: 6x6 from the start]
    positions: Option<PathBuf>,
    /// The numbers of workers to simulate
    #[arg(long, default_values = ["1", "64"], value_delimiter = ',')]
    workers: Vec<usize>,
    /// Passed to `prove start`
    #[arg(long, value_name = "NODES")]
    task_size: Option<String>,
    /// Leave out the solve that all is compared with. A speed-up is then against the first row
    #[arg(long)]
    no_solve: bool,
    /// In place of that, time `tasks` and `status` in a folder of 100,000 results
    #[arg(long)]
    crowded: bool,
    #[command(flatten)]
    build: Build,
}

/// Of this process. It leaves out the waits of a busy machine.
fn processor_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).unwrap_or_default()
}

/// A plain solve on one thread.
struct Solved {
    score: f64,
    nodes: f64,
    time: Duration,
}

fn solve(position: Position) -> Fallible<Solved> {
    let mut engine = LocalEngine::with([Setting::Threads(1), Setting::Hash(432)])?;
    engine.warm_up(position.rules());
    let began = processor_time();
    let report = engine.search(&Request::new(position, Goal::Solve));
    let (score, nodes) = (report.best().score.rounded().into(), report.nodes as f64);
    Ok(Solved { score, nodes, time: processor_time() - began })
}

struct Proof<'a> {
    build: &'a Build,
    folder: tempfile::TempDir,
}

impl Proof<'_> {
    fn start<'a>(build: &'a Build, position: &str, flags: &str) -> Fallible<Proof<'a>> {
        let proof = Proof { build, folder: tempfile::tempdir()? };
        let position = position.replace(' ', "");
        proof.ask(&format!("start --threads 1 {flags} -- {position}"))?;
        Ok(proof)
    }

    fn ask(&self, call: &str) -> Fallible<Vec<Value>> {
        self.build.answers(&format!("prove {call}"), self.folder.path())
    }

    fn status(&self) -> Fallible<Value> {
        Ok(self.ask("status")?.pop().ok_or("no status")?)
    }

    fn run_ready_tasks(&self) -> Fallible<()> {
        let listed = self.ask("tasks --threads 1")?;
        let names = Vec::from_iter(listed.iter().filter_map(|line| line["task"].as_str()));
        for names in names.chunks(NAMES_PER_CALL) {
            self.build.objects([&["prove", "run", text(self.folder.path())?], names].concat())?;
        }
        if names.is_empty() { Err("the proof ended with fewer tasks".into()) } else { Ok(()) }
    }
}

fn text(path: &Path) -> Fallible<&str> {
    Ok(path.to_str().ok_or("the temporary folder's name is not text")?)
}

impl Args {
    pub fn measure(&self) -> Fallible<bool> {
        if self.crowded {
            return time_crowded_folder(&self.build);
        }
        let (lines, rules) = match &self.positions {
            Some(file) => (fs::read_to_string(file)?, "othello"),
            None => ("startpos;c2:-4".into(), "6x6"),
        };
        println!("empties value workers M nodes   solve   tasks seconds planning    span speed-up");
        let (mut proved, mut solved) = (0.0, 0.0);
        for line in lines.lines().filter(|line| !line.trim().is_empty()) {
            let nodes = self.simulate(line, rules)?;
            (proved, solved) = (proved + nodes[0], solved + nodes[1]);
        }
        let ratio = proved / solved;
        let finding = format!("{ratio:.2} times the nodes of a solve (at most {MOST_NODE_RATIO})");
        Ok(self.no_solve || judge(ratio <= MOST_NODE_RATIO, &finding))
    }

    /// Prints a row for each number of workers, and returns the nodes of the last and of the solve.
    fn simulate(&self, line: &str, rules: &str) -> Fallible<[f64; 2]> {
        let (position, answers) = line.split_once(';').unwrap_or((line, ""));
        let size = self.task_size.as_ref().map_or(String::new(), |it| format!("--task-size {it}"));
        let root = match position {
            "startpos" => Position::start(rules.parse()?),
            board => Position::parse(board, rules.parse()?)?,
        };
        let solved = (!self.no_solve).then(|| solve(root)).transpose()?;
        let in_file = answers.split([':', ';']).nth(1).and_then(|score| score.trim().parse().ok());
        let mut serial = solved.as_ref().map(|it| it.time);
        let mut nodes = [0.0, solved.as_ref().map_or(f64::NAN, |it| it.nodes)];
        for &workers in &self.workers {
            let proof = Proof::start(&self.build, position, &format!("--rules {rules} {size}"))?;
            // Without its tree, all the planning falls within the simulation.
            fs::remove_file(proof.folder.path().join("tree"))?;
            let run = simulate_proof(proof.folder.path(), workers, processor_time)?;
            let status = proof.status()?;
            let score = number(&status["score"]);
            if [in_file, solved.as_ref().map(|it| it.score)]
                .into_iter()
                .flatten()
                .any(|it| it != score)
            {
                return Err(format!("the value of {line} is not {score}").into());
            }
            nodes[0] = run.nodes as f64;
            println!(
                "{:>7} {score:>+5} {workers:>7} {:>7.0} {:>7.0} {:>7} {:>7.1} {:>8.2} {:>7.2} {:>8.1}",
                number(&status["empties"]),
                nodes[0] / 1e6,
                nodes[1] / 1e6,
                run.tasks,
                run.work.as_secs_f64(),
                run.planning.as_secs_f64(),
                run.span.as_secs_f64(),
                serial.get_or_insert(run.span).div_duration_f64(run.span),
            );
        }
        Ok(nodes)
    }
}

fn time_crowded_folder(build: &Build) -> Fallible<bool> {
    let proof = Proof::start(build, "startpos", "--rules 6x6 --task-size 4k")?;
    while number(&proof.status()?["tasks_done"]) < CROWDED_TASKS {
        proof.run_ready_tasks()?;
    }
    let status = proof.status()?;
    println!("{} tasks done, {} open", status["tasks_done"], status["tasks_open"]);
    let time = |call: &str| {
        let began = Instant::now();
        proof.ask(call)?;
        let seconds = began.elapsed().as_secs_f64();
        Fallible::Ok((seconds, format!("{call}: {seconds:.2} s")))
    };
    println!("{}, to grow the tree for the last results", time("tasks --threads 1")?.1);
    let times = [time("tasks --threads 1")?, time("status")?];
    Ok(times.map(|(seconds, finding)| judge(seconds < MOST_SECONDS, &finding)) == [true; 2])
}
