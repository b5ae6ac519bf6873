use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use super::agenda::Agenda;
use super::answer::{Answer, Finding};
use super::dispatch::{Dispatcher, News, Workers};
use super::problem::Problem;
use super::results::MOST_UNINDEXED;
use super::task::{EXACT, Task};
use super::tree::{Id, Node};
use super::{Folder, Proof, Status, check};
use crate::engine::{Goal, LocalEngine, Request, Setting, Stop};
use crate::game::{Basis, Discs, Position, Score};
use crate::tools::engines::Engines;
use crate::tools::jobs::{Failure, Outcome};

const ENGINES: Engines = Engines { threads: 1, hash_megabytes: Some(1), eval_file: None };
/// Rules, and the empty squares of a quick proof.
const ENDGAMES: [(&str, u32); 11] = [
    ("othello", 12),
    ("othello", 2),
    ("othello", 0),
    ("4x4", 12),
    ("4x4,reversi", 16),
    ("5x5,anti", 11),
    ("6x6,holes=b2,no-pass", 11),
    ("6x6,discs=15", 11),
    ("4x4,free-pass", 8),
    ("6x6,one-way", 7),
    ("10x10", 10),
];

fn engine() -> LocalEngine {
    LocalEngine::with([Setting::Hash(1)]).unwrap()
}

fn random_position(rules: &str, seed: u64, empties: u32) -> Position {
    let (mut random, mut position) =
        (fastrand::Rng::with_seed(seed), Position::start(rules.parse().unwrap()));
    while position.empties() > empties
        && let Some((_, child)) = random.choice(position.children())
    {
        position = child;
    }
    position
}

fn value(position: Position) -> Score {
    engine().search(&Request::new(position, Goal::Solve)).best().score
}

fn start(root: Position, is_wld: bool, task_size: u64) -> (TempDir, Proof) {
    let folder = tempfile::tempdir().unwrap();
    let proof = Proof::start(folder.path(), root, is_wld, Some(task_size)).unwrap();
    (folder, proof)
}

/// Without the wait for the disk.
fn store(folder: &Folder, name: &str, answer: Answer) {
    fs::write(folder.results().join(name), answer.to_bytes(&folder.problem)).unwrap();
}

/// Round by round, each from the files alone. No bound on the way may exclude the value.
fn finish(folder: &TempDir) -> Status {
    let (mut engine, folder) = (engine(), Folder::open(folder.path()).unwrap());
    let truth = value(folder.problem.root);
    loop {
        let (names, status) = Proof::open(folder.clone()).unwrap().tasks(1).unwrap();
        assert!((status.bounds[0]..=status.bounds[1]).contains(&truth), "{status:?}");
        assert_eq!(names.is_empty(), status.is_proved());
        if names.is_empty() {
            return status;
        }
        for name in names {
            let task = Task::parse(&name, &folder.problem).unwrap();
            store(&folder, &name, task.run(&folder.problem, &mut engine, &Stop::new()));
        }
    }
}

#[test]
fn the_value_and_the_move_are_those_of_a_solve_under_every_kind_of_rules() {
    for (rules, empties) in ENDGAMES {
        for (seed, is_wld) in [(1, false), (2, false), (3, true), (4, true)] {
            let root = random_position(rules, seed, empties);
            let (folder, _) = start(root, is_wld, if seed % 2 == 0 { 100 } else { 1000 });
            let status = finish(&folder);
            let shown = |it: Score| if is_wld { it.rounded().signum() } else { it.rounded() };
            assert_eq!(shown(status.score), shown(value(root)), "{root:?}");
            assert_eq!(status.basis, if is_wld { Basis::Wld } else { Basis::Exact });
            let reached = status.best.map(|best| shown(-value(root.play(best).unwrap())));
            assert_eq!(reached, (!root.is_over()).then(|| shown(status.score)), "{root:?}");
            check(Folder::open(folder.path()).unwrap(), &ENGINES, 5, seed).unwrap();
        }
    }
}

/// Many workers, whose tasks end in any order or are lost.
struct Crowd {
    folder: Folder,
    engine: LocalEngine,
    random: fastrand::Rng,
    now: Duration,
    running: Vec<Task>,
}

impl Workers for Crowd {
    fn count(&self) -> usize {
        64
    }

    fn now(&self) -> Duration {
        self.now
    }

    fn start(&mut self, task: Task, _: Duration) -> Outcome {
        assert!(self.running.iter().all(|other| other.key != task.key));
        self.running.push(task);
        Ok(())
    }

    fn stop(&mut self, task: Task) {
        self.running.retain(|&other| other != task);
    }

    fn wait(&mut self, _: Duration) -> Outcome<Vec<News>> {
        self.now += Duration::from_millis(1);
        self.random.shuffle(&mut self.running);
        let ended = self.running.split_off(self.running.len() / 2);
        Ok(Vec::from_iter(ended.into_iter().map(|task| {
            if self.random.u8(..8) == 0 {
                return News::Lost(task);
            }
            let answer = task.run(&self.folder.problem, &mut self.engine, &Stop::new());
            store(&self.folder, &task.name(&self.folder.problem), answer);
            News::Done(answer)
        })))
    }
}

#[test]
fn many_workers_prove_the_value_in_any_order_and_leave_no_task_running() {
    for (rules, empties) in ENDGAMES {
        for (seed, is_wld) in [(5, false), (6, true)] {
            let root = random_position(rules, seed, empties);
            let (_folder, mut proof) = start(root, is_wld, 300);
            let (folder, random) = (proof.folder.clone(), fastrand::Rng::with_seed(seed));
            let (now, running) = Default::default();
            let mut crowd = Crowd { folder, engine: engine(), random, now, running };
            let status = Dispatcher::new(&mut proof, &mut crowd, 1).run(|_| Ok(())).unwrap();
            let shown = |it: Score| if is_wld { it.rounded().signum() } else { it.rounded() };
            assert_eq!(shown(status.score), shown(value(root)), "{root:?}");
            assert_eq!(crowd.running, []);
            check(crowd.folder, &ENGINES, 0, 0).unwrap();
        }
    }
}

#[test]
fn many_workers_get_spare_tasks_and_two_get_none() {
    let (_folder, mut proof) = start(random_position("othello", 1, 17), false, 3000);
    proof.plan(1).unwrap();
    let standings = proof.standings().unwrap();
    let [one, two, many] = [1, 2, 64].map(|workers| {
        let agenda = Agenda::of(&proof.folder.problem, &proof.tree, &standings, workers);
        Vec::from_iter(agenda.steps.iter().map(|step| step.id))
    });
    assert_eq!(one, two);
    assert!(many.len() > one.len());
}

#[test]
fn mirror_images_and_transpositions_are_one_node() {
    let (_folder, mut proof) = start(Position::start("4x4".parse().unwrap()), false, 10);
    proof.plan(1).unwrap();
    assert_eq!(proof.tree[Id::ROOT].children.len(), 1);
    let (_folder, mut proof) = start(random_position("othello", 1, 15), false, 100);
    proof.plan(1).unwrap();
    let moves: usize = proof.tree.nodes().iter().map(|node| node.children.len()).sum();
    assert!(moves >= proof.tree.nodes().len(), "no node has two parents");
}

#[test]
fn a_task_that_gives_up_is_split() {
    let (folder, mut proof) = start(random_position("othello", 1, 16), false, 1 << 30);
    let task = proof.plan(1).unwrap().0[0];
    let impatient = Problem { patience: 0, ..proof.folder.problem };
    let answer = task.run(&impatient, &mut engine(), &Stop::new());
    assert_eq!(answer.finding, Finding::GaveUp);
    store(&proof.folder, "gave-up", answer);
    let mut proof = Proof::open(proof.folder).unwrap();
    assert!(!proof.plan(1).unwrap().0.contains(&task));
    assert!(!proof.tree[proof.tree.find(task.key).unwrap()].children.is_empty());
    assert_eq!(finish(&folder).score, value(proof.folder.problem.root));
}

#[test]
fn a_result_that_contradicts_one_further_down_is_named_with_it() {
    let (_folder, mut proof) = start(random_position("othello", 1, 15), false, 100);
    proof.plan(1).unwrap();
    let tree = &proof.tree;
    let parent = tree.nodes()[1..].iter().find(|node| !node.children.is_empty()).unwrap();
    let lost = Finding::Proved([Discs(-64), Discs(-2)]);
    for (name, key) in [("above", parent.key), ("below", tree[parent.children[0]].key)] {
        let task = Task { key, window: [Discs(-2), Discs(0)], confidence: EXACT };
        store(&proof.folder, name, Answer { task, finding: lost, nodes: 1, seconds: 0.0 });
    }
    let Err(Failure::Refused(cause)) = Proof::open(proof.folder).unwrap().status() else {
        panic!()
    };
    assert!(cause.contains("above") && cause.contains("below"), "{cause}");
}

#[test]
fn a_check_finds_a_tree_that_leaves_out_a_move() {
    let (folder, _) = start(random_position("othello", 1, 10), false, 100);
    finish(&folder);
    let mut proof = Proof::open(Folder::open(folder.path()).unwrap()).unwrap();
    let children = proof.tree[Id::ROOT].children.iter().map(|&id| proof.tree[id].clone());
    let fewer: Vec<Node> = children.skip(1).collect();
    proof.tree.split(Id::ROOT, fewer);
    proof.folder.save_tree(&proof.tree).unwrap();
    let Err(Failure::Refused(cause)) = check(proof.folder, &ENGINES, 0, 0) else { panic!() };
    assert!(cause.contains("breaks the rules"), "{cause}");
}

#[test]
fn the_index_hides_no_change_to_a_result() {
    let (folder, mut proof) = start(random_position("othello", 1, 10), false, 100);
    let answer =
        proof.plan(1).unwrap().0[0].run(&proof.folder.problem, &mut engine(), &Stop::new());
    (0..MOST_UNINDEXED).for_each(|copy| store(&proof.folder, &copy.to_string(), answer));
    let read =
        || Vec::from_iter(Proof::open(proof.folder.clone()).unwrap().results.answers().copied());
    assert_eq!(read(), [answer; MOST_UNINDEXED]);
    assert_eq!(super::results::Results::indexed(&proof.folder).stored.len(), MOST_UNINDEXED);
    fs::remove_file(proof.folder.results().join("1")).unwrap();
    fs::write(proof.folder.results().join("2"), "").unwrap();
    assert_eq!(read(), [answer; MOST_UNINDEXED - 2]);
    fs::write(folder.path().join("index"), "OFLKINDX").unwrap();
    assert_eq!(read(), [answer; MOST_UNINDEXED - 2]);
}
