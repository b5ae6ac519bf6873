//! What a proof in tasks costs, and how far it would spread: `cargo bench -- prove`.
//!
//! It runs round by round, as the drivers in `examples/` do, but on one thread. Linux only.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::Value;

use crate::support::{Build, Fallible, judge, number};

const MOST_NODE_RATIO: f64 = 2.0;
const WORKERS: [usize; 2] = [64, 1000];
const CROWDED_TASKS: f64 = 100_000.0;
const MOST_SECONDS: f64 = 1.5;
/// So many names fit on a command line.
const NAMES_PER_CALL: usize = 2000;

#[derive(clap::Args)]
pub struct Args {
    /// An OBF file [default: 6x6 from the start]
    positions: Option<PathBuf>,
    /// Passed to `prove start`
    #[arg(long, value_name = "NODES")]
    task_size: Option<String>,
    /// Leave out the `solve` that the value and the nodes are compared with
    #[arg(long)]
    no_solve: bool,
    /// In place of that, time `tasks` and `status` in a folder of 100,000 results
    #[arg(long)]
    crowded: bool,
    #[command(flatten)]
    build: Build,
}

/// The processor time of the commands that have ended, in seconds.
fn spent() -> Fallible<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    Ok(fields.skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
}

/// One list of tasks, and the planning before it. Times are seconds of one processor.
struct Round {
    planning: f64,
    tasks: Vec<f64>,
}

impl Round {
    fn work(&self) -> f64 {
        self.tasks.iter().sum()
    }

    /// Each task goes to the first worker that is free, and all wait for the last.
    fn span(&self, workers: usize) -> f64 {
        let mut busy = vec![0.0; workers];
        for task in &self.tasks {
            if let Some(first) = busy.iter_mut().min_by(|one, other| f64::total_cmp(one, other)) {
                *first += task;
            }
        }
        self.planning + busy.into_iter().fold(0.0, f64::max)
    }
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

    /// `None` once the value is proved. Its planning counts from `began`.
    fn round(&self, began: f64) -> Fallible<Option<Round>> {
        let listed = self.ask("tasks --threads 1")?;
        let names = Vec::from_iter(listed.iter().filter_map(|line| line["task"].as_str()));
        let (planned, mut nodes) = (spent()?, Vec::new());
        for names in names.chunks(NAMES_PER_CALL) {
            let call =
                [&["prove", "run", "--threads", "1"], &[text(self.folder.path())?][..], names];
            let answers = self.build.objects(call.concat())?;
            nodes.extend(answers.iter().map(|answer| number(&answer["nodes"])));
        }
        // The tasks' own times would count the waits of a busy machine.
        let per_node = (spent()? - planned) / nodes.iter().sum::<f64>();
        let tasks = Vec::from_iter(nodes.iter().map(|nodes| nodes * per_node));
        Ok((!tasks.is_empty()).then_some(Round { planning: planned - began, tasks }))
    }
}

fn text(path: &Path) -> Fallible<&str> {
    Ok(path.to_str().ok_or("the temporary folder's name is not text")?)
}

/// Prints a row, and returns the nodes of the proof and of the solve.
fn measure(args: &Args, line: &str, rules: &str) -> Fallible<[f64; 2]> {
    let (position, answers) = line.split_once(';').unwrap_or((line, ""));
    let size = args.task_size.as_ref().map_or(String::new(), |size| format!("--task-size {size}"));
    let (mut began, mut rounds) = (spent()?, Vec::new());
    let proof = Proof::start(&args.build, position, &format!("{rules} {size}"))?;
    while let Some(round) = proof.round(began)? {
        rounds.push(round);
        began = spent()?;
    }
    let status = proof.status()?;
    let solve =
        || args.build.answers(&format!("solve --threads 1 --hash 432 {rules} --"), position);
    let solved = if args.no_solve { Value::Null } else { solve()?.remove(0) };
    let in_file = answers.split([':', ';']).nth(1).and_then(|score| score.trim().parse().ok());
    let score = number(&status["score"]);
    if [in_file, solved["score"].as_f64()].into_iter().flatten().any(|value| value != score) {
        return Err(format!("the value of {line} is not {score}").into());
    }
    let total = |of: &dyn Fn(&Round) -> f64| rounds.iter().map(of).sum::<f64>();
    let (work, planning) = (total(&Round::work), total(&|round| round.planning));
    let wide = total(&|round| if round.tasks.len() >= WORKERS[0] { round.work() } else { 0.0 });
    let [some, many] = WORKERS.map(|count| (work + planning) / total(&|round| round.span(count)));
    let nodes = [&status, &solved].map(|it| number(&it["nodes"]));
    println!(
        "{:>7} {score:>+5} {:>8.0} {:>8.0} {:>7} {:>6} {work:>7.1} {planning:>8.1} {:>7.0}% \
         {some:>7.1} {many:>7.1}",
        number(&status["empties"]),
        nodes[0] / 1e6,
        nodes[1] / 1e6,
        number(&status["tasks_done"]),
        rounds.len(),
        100.0 * wide / work,
    );
    Ok(nodes)
}

fn compare(args: &Args) -> Fallible<bool> {
    let (lines, rules) = match &args.positions {
        Some(file) => (fs::read_to_string(file)?, ""),
        None => ("startpos;c2:-4".into(), "--rules 6x6"),
    };
    println!(
        "empties value  M nodes    solve   tasks rounds seconds planning 64 ready   on 64 on 1000"
    );
    let (mut proved, mut solved) = (0.0, 0.0);
    for line in lines.lines().filter(|line| !line.trim().is_empty()) {
        let nodes = measure(args, line, rules)?;
        (proved, solved) = (proved + nodes[0], solved + nodes[1]);
    }
    let ratio = proved / solved;
    let finding = format!("{ratio:.2} times the nodes of a solve (at most {MOST_NODE_RATIO})");
    Ok(args.no_solve || judge(ratio <= MOST_NODE_RATIO, &finding))
}

fn time_crowded_folder(build: &Build) -> Fallible<bool> {
    let proof = Proof::start(build, "startpos", "--rules 6x6 --task-size 4k")?;
    while number(&proof.status()?["tasks_done"]) < CROWDED_TASKS {
        proof.round(0.0)?.ok_or("the proof ended with fewer tasks")?;
    }
    let status = proof.status()?;
    println!("{} tasks done, {} open", status["tasks_done"], status["tasks_open"]);
    let time = |call: &str| {
        let (began, before) = (Instant::now(), spent()?);
        proof.ask(call)?;
        let (wall, seconds) = (began.elapsed().as_secs_f64(), spent()? - before);
        Fallible::Ok((seconds, format!("{call}: {seconds:.2} s of processor time in {wall:.2} s")))
    };
    println!("{}, to grow the tree for the last round", time("tasks --threads 1")?.1);
    let times = [time("tasks --threads 1")?, time("status")?];
    Ok(times.map(|(seconds, finding)| judge(seconds < MOST_SECONDS, &finding)) == [true; 2])
}

impl Args {
    pub fn measure(&self) -> Fallible<bool> {
        if self.crowded { time_crowded_folder(&self.build) } else { compare(self) }
    }
}
