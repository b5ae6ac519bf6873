//! `outflank prove`.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use outflank::{Engine, Goal, Position, Request};
use serde_json::{Value, json};

use crate::support::*;

fn solved(position: Position) -> i32 {
    Engine::new().unwrap().search(&Request::new(position, Goal::Solve)).best().score.rounded()
}

/// A proof in the folder `p`, of a few hundred quick tasks.
struct Proof {
    desk: Desk,
    position: Position,
}

impl Proof {
    fn start(seed: u64) -> Proof {
        let (desk, position) = (Desk::new(), random_game("othello", seed, 15).position());
        desk.run(&format!("prove start '{position}' p --task-size 300 --threads 1")).ok();
        Proof { desk, position }
    }

    fn tasks(&self) -> Vec<String> {
        self.desk.run("prove tasks p --threads 1").ok().lines().map(String::from).collect()
    }

    fn run(&self, tasks: &[String]) -> Vec<Value> {
        self.desk.run(&format!("prove run p {} --json {SMALL}", tasks.join(" "))).objects()
    }

    fn status(&self) -> Value {
        self.desk.run("prove status p --json").objects().remove(0)
    }

    fn finish(&self) {
        self.desk.run(&format!("prove run p {SMALL}")).ok();
    }

    #[track_caller]
    fn assert_is_proved(&self) {
        let (status, value) = (self.status(), solved(self.position));
        let found = ["score", "lower", "upper", "basis", "tasks_open"].map(|field| &status[field]);
        assert_eq!(json!(found), json!([value, value, value, "exact", 0]));
        let after = self.position.play_line(status["move"].as_str().unwrap()).unwrap();
        assert_eq!(-solved(after), value);
        assert!(self.tasks().is_empty());
        assert_has(&self.desk.run(&format!("prove check p {SMALL}")).ok(), "solved again");
    }

    /// A task that has been done, and has proved that its position is no win by 64.
    fn bounded_task(&self) -> String {
        loop {
            let answers = self.run(&self.tasks());
            if let Some(found) =
                answers.iter().find(|it| it["finding"] == "proved" && it["upper"] != 64)
            {
                return found["task"].as_str().unwrap().into();
            }
        }
    }

    /// Writes the result of `task` to the file `name`, but as a win by 64 and with a right checksum.
    fn falsify(&self, task: &str, name: &str) {
        let mut bytes = fs::read(self.desk.path(&format!("p/results/{task}"))).unwrap();
        let bounds = bytes.len() - 16;
        bytes[bounds..][..2].fill(64);
        let checksum = crc32fast::hash(&bytes[20..]);
        bytes[16..20].copy_from_slice(&checksum.to_le_bytes());
        fs::write(self.desk.path(&format!("p/results/{name}")), bytes).unwrap();
    }
}

const SMALL: &str = "--threads 2 --hash 2";

#[test]
fn a_run_proves_the_value_and_a_second_changes_nothing() {
    let proof = Proof::start(1);
    let before = proof.status();
    assert_eq!(json!([before["basis"], before["tasks_done"]]), json!(["estimate", 0]));
    assert_eq!(before["tasks_ready"], proof.tasks().len());
    assert_has(&proof.desk.run("prove status p").ok(), "on one thread");
    proof.desk.run("prove check p").fails(1, "show only that the value is from");
    proof.finish();
    proof.assert_is_proved();
    assert!(proof.status()["nodes"].as_u64() > before["nodes"].as_u64());
    let files = || fs::read_dir(proof.desk.path("p/results")).unwrap().count();
    let count = files();
    proof.finish();
    assert_eq!(files(), count);
}

#[test]
fn results_may_be_lost_doubled_late_or_from_a_machine_that_has_only_the_problem() {
    let (proof, mut random, mut late) = (Proof::start(2), Rng::with_seed(2), Vec::new());
    fs::create_dir(proof.desk.path("far")).unwrap();
    fs::copy(proof.desk.path("p/proof"), proof.desk.path("far/proof")).unwrap();
    while let mut tasks @ [_, ..] = &mut proof.tasks()[..] {
        random.shuffle(tasks);
        let count = tasks.len();
        tasks = &mut tasks[..count - count / 4];
        proof.desk.run(&format!("prove run far {} {SMALL}", tasks.join(" "))).ok();
        proof.run(&tasks[..tasks.len().div_ceil(2)]);
        late.extend_from_slice(tasks);
        random.shuffle(&mut late);
        for task in late.split_off(late.len() / 2) {
            let [from, to] =
                ["far", "p"].map(|it| proof.desk.path(&format!("{it}/results/{task}")));
            fs::copy(from, to).unwrap();
        }
    }
    proof.assert_is_proved();
}

#[test]
fn a_killed_run_keeps_every_finished_task() {
    let (proof, mut random) = (Proof::start(3), Rng::with_seed(3));
    let files = || {
        let names = fs::read_dir(proof.desk.path("p/results")).unwrap();
        names
            .filter(|it| !it.as_ref().unwrap().file_name().to_string_lossy().starts_with('.'))
            .count()
    };
    for _ in 0..4 {
        let wanted = files() + random.usize(1..20);
        let mut run = proof.desk.start(&format!("prove run p {SMALL}"));
        eventually(|| files() >= wanted || run.child.try_wait().unwrap().is_some());
        drop(run);
        assert_eq!(proof.status()["tasks_done"], files());
    }
    proof.finish();
    proof.assert_is_proved();
}

/// Runs the tasks that a follower prints, one by one, but for those that `is_lost` picks.
fn work_for(proof: &Proof, follower: &mut Live, mut is_lost: impl FnMut(&str) -> bool) {
    while let Some(task) = follower.next_line() {
        if !is_lost(&task) {
            proof.run(&[task]);
        }
    }
}

#[test]
fn a_follower_goes_on_after_a_kill_offers_a_lost_task_again_and_ends_with_the_proof() {
    let (desk, position) = (Desk::new(), random_game("othello", 8, 13).position());
    desk.run(&format!("prove start '{position}' p --task-size 2k --threads 1")).ok();
    let (proof, follow) = (Proof { desk, position }, "prove tasks p --follow --workers 3");
    let mut follower = proof.desk.start(follow);
    let first = [(); 3].map(|()| follower.expect("_"));
    proof.desk.run(follow).fails(1, "another run is working on this proof");
    proof.run(&first[..1]);
    drop(follower);

    // Every task is lost until one is offered a second time.
    let (mut follower, mut lost, mut is_mended) = (proof.desk.start(follow), Vec::new(), false);
    work_for(&proof, &mut follower, |task| {
        is_mended |= lost.contains(&task.to_owned());
        lost.push(task.to_owned());
        !is_mended
    });
    assert!(follower.child.wait().unwrap().success() && is_mended);
    proof.assert_is_proved();
    assert!(!proof.desk.path("p/running").exists());
    assert_eq!(proof.desk.run(follow).ok(), "");
}

#[test]
fn what_a_kill_left_half_written_is_cleared_away() {
    let desk = Desk::new();
    fs::create_dir(desk.path("p")).unwrap();
    desk.write("p/.outflank-abcdef", "OFLKPROF");
    desk.run("prove start startpos p --rules 4x4").ok();
    assert!(!desk.path("p/.outflank-abcdef").exists());
    let leftovers = ["p/.outflank-ghijkl", "p/results/.outflank-mnopqr"];
    leftovers.iter().for_each(|name| desk.write(name, ""));
    desk.run(&format!("prove run p {SMALL}")).ok();
    assert!(leftovers.iter().all(|name| !desk.path(name).exists()));
}

#[test]
fn a_damaged_truncated_or_foreign_result_is_named_and_its_task_offered_again() {
    let (proof, other) = (Proof::start(4), Proof::start(5));
    let (tasks, foreign) = (proof.tasks(), other.tasks().remove(0));
    other.run(std::slice::from_ref(&foreign));
    proof.run(&tasks[..2]);
    let read = |it: &Proof, task| fs::read(it.desk.path(&format!("p/results/{task}"))).unwrap();
    let (good, neighbour) = (read(&proof, &tasks[0]), read(&proof, &tasks[1]));
    fs::remove_file(proof.desk.path(&format!("p/results/{}", tasks[1]))).unwrap();
    let changed = |place: usize| [&good[..place], &[good[place] ^ 2], &good[place + 1..]].concat();
    for (bytes, cause) in [
        (changed(good.len() - 16), "the file is damaged"),
        (changed(8), "format version 3 is not supported"),
        (good[..good.len() - 1].to_vec(), "the file is truncated"),
        (Vec::new(), "the file is truncated"),
        ([&good[..], b"\n"].concat(), "the file is damaged"),
        (b"+4\n".to_vec(), "not an Outflank result file"),
        (read(&other, &foreign), "it belongs to another proof"),
        (neighbour, "it holds the result of another task"),
    ] {
        fs::write(proof.desk.path(&format!("p/results/{}", tasks[0])), bytes).unwrap();
        let offered = proof.desk.run("prove tasks p").fails(0, &format!("{}: {cause}", tasks[0]));
        assert_eq!(Vec::from_iter(offered.lines()), tasks);
    }
    proof.desk.run(&format!("prove run p {SMALL}")).fails(0, &tasks[0]);
    // The proof may have found a way around that task.
    proof.run(&tasks[..1]);
    proof.assert_is_proved();
}

#[test]
fn two_results_that_contradict_each_other_stop_the_proof() {
    let proof = Proof::start(6);
    let task = proof.bounded_task();
    proof.falsify(&task, "copy");
    for command in ["tasks", "status", "run", "check"] {
        let run = proof.desk.run(&format!("prove {command} p"));
        assert!(run.err.contains(&task) && run.err.contains("copy"), "{run:?}");
        assert_eq!(run.fails(1, "contradict each other"), "");
    }
    let results = proof.desk.path("p/results");
    fs::rename(results.join("copy"), results.join(&task)).unwrap();
    proof.desk.run(&format!("prove run p {task}")).fails(1, &format!("{task}.again contradict"));
    proof.desk.run("prove tasks p").fails(1, "contradict each other");
    fs::remove_file(results.join(format!("{task}.again"))).unwrap();

    // Alone, a false result shows only when its task is solved again.
    proof.finish();
    proof.desk.run("prove check p --sample 0").ok();
    let run = proof.desk.run(&format!("prove check p --sample 99999 {SMALL}"));
    run.fails(1, &format!("{task}: solved again, its task has another result"));
}

#[test]
fn a_damaged_tree_is_grown_again_and_a_damaged_problem_is_refused() {
    let proof = Proof::start(7);
    proof.run(&proof.tasks());
    let done = proof.status()["tasks_done"].clone();
    proof.desk.write("p/tree", "OFLKTREE");
    proof.desk.run("prove tasks p").fails(0, "tree: the file is truncated");
    assert_eq!(proof.status()["tasks_done"], done);
    proof.finish();
    proof.assert_is_proved();
    let mut problem = fs::read(proof.desk.path("p/proof")).unwrap();
    problem[8] = 2;
    fs::write(proof.desk.path("p/proof"), problem).unwrap();
    proof.desk.run("prove run p").fails(1, "proof: format version 2 is not supported");
}

#[test]
fn wrong_calls_are_refused_by_name_and_lose_nothing() {
    let (proof, other) = (Proof::start(1), Proof::start(2));
    let (before, foreign) = (proof.status(), other.tasks().remove(0));
    proof.desk.write("two.txt", "f5d6\nf5f6\n");
    for (call, status, cause) in [
        ("start startpos p --rules 4x4", 1, "p: it holds a proof already"),
        ("start startpos . --rules 4x4", 1, "a new or an empty folder"),
        ("start startpos q", 1, "over a million times the --task-size"),
        ("start startpos q --rules 10x10", 1, "over a million times the --task-size"),
        ("start f5a1 q", 1, "illegal move a1"),
        ("start two.txt q", 1, "a second game"),
        ("start startpos q --task-size 0", 2, "a number of nodes"),
        ("tasks p --follow", 2, "--workers"),
        ("tasks p --follow --workers 0", 2, "--workers"),
        ("tasks q", 1, "q: there is no proof here"),
        ("run p ../tree", 1, "this proof has no task \"../tree\""),
        (&format!("run p {foreign}"), 1, "this proof has no task"),
    ] {
        proof.desk.run(&format!("prove {call}")).fails(status, cause);
    }
    assert!(proof.status() == before && !proof.desk.path("q").exists());
}

#[test]
fn a_folder_of_version_1_opens_whole_and_goes_on() {
    let (desk, fixture) = (Desk::new(), Path::new("tests/fixtures/version-1.proof"));
    fs::create_dir_all(desk.path("p/results")).unwrap();
    let results = fs::read_dir(fixture.join("results")).unwrap();
    let results =
        Vec::from_iter(results.map(|it| Path::new("results").join(it.unwrap().file_name())));
    for file in results.iter().chain(&["proof".into(), "tree".into()]) {
        fs::copy(fixture.join(file), desk.path("p").join(file)).unwrap();
    }
    let status = desk.run("prove status p --json").objects().remove(0);
    let position = Position::parse(status["board"].as_str().unwrap(), Default::default()).unwrap();
    let found = ["empties", "tasks_done", "nodes", "lower", "upper"].map(|field| &status[field]);
    assert_eq!(json!(found), json!([19, 21, 544_095, 36, 36]));
    let proof = Proof { desk, position };
    proof.assert_is_proved();
    for file in results.iter().filter(|file| file.to_string_lossy().ends_with("_-38_-34_100")) {
        fs::remove_file(proof.desk.path("p").join(file)).unwrap();
    }
    assert!(!proof.tasks().is_empty());
    proof.finish();
    proof.assert_is_proved();
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel"]
fn installed_gnu_parallel_drives_a_proof() {
    let (desk, position) = (Desk::new(), random_game("othello", 1, 15).position());
    desk.run(&format!("prove start '{position}' 'my proof' --task-size 3k")).ok();
    const DRIVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/prove-parallel.sh");
    let mut driver = desk.command(DRIVER, "'my proof' --will-cite --jobs 3");
    let programs = Path::new(OUTFLANK).parent().unwrap().display();
    driver.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
    let out = finish(driver.env("PARALLEL_HOME", desk.path("")).env("LC_ALL", "C"), "").ok();
    assert_has(&out, &format!("{:+} (exact)", solved(position)));
}
