//! A proof as its folder has it now, and the planning of its next tasks.

use std::path::Path;

use super::agenda::Agenda;
use super::folder::{Folder, contradiction};
use super::problem::Problem;
use super::results::Results;
use super::split::{MOST_DEPTH, Split, estimated};
use super::standing::{Contradiction, Standings};
use super::status::Status;
use super::task::Task;
use super::tree::{Id, Tree};
use crate::engine::Core;
use crate::game::Position;
use crate::tools::engines::Engines;
use crate::tools::jobs::{Failure, Outcome, progress_bar};

/// The default task size is this part of the whole. Smaller tasks keep more workers busy, but find
/// fewer transpositions in their tables.
const USUAL_SHARES: f64 = 256.0;
/// From the time that a process takes to start, to a few minutes.
const USUAL_SIZES: [f64; 2] = [2e5, 4e9];
/// The tree must fit in memory, and it has ten or twenty nodes for each share.
const MOST_SHARES: f64 = 1e6;
/// For each thread that plans. Its searches are shallow.
const PLANNING_MEGABYTES: usize = 4;

pub(crate) struct Proof {
    pub(super) folder: Folder,
    pub(super) tree: Tree,
    pub(super) results: Results,
}

fn seedling(root: Position) -> Tree {
    Tree::new(estimated(&mut Core::default(), root, MOST_DEPTH))
}

impl Proof {
    pub(crate) fn start(
        path: &Path,
        root: Position,
        is_wld: bool,
        task_size: Option<u64>,
    ) -> Outcome<Proof> {
        let (tree, mut problem) = (seedling(root), Problem::new(root, is_wld, 1));
        let standings = Standings::of(&problem, &tree, [].iter()).ok();
        let cost = standings.map_or(0.0, |it| Agenda::of(&problem, &tree, &it).cost);
        let usual = (cost / USUAL_SHARES).clamp(USUAL_SIZES[0], USUAL_SIZES[1]);
        problem.task_size = task_size.unwrap_or(usual as u64);
        if cost / problem.task_size as f64 > MOST_SHARES {
            return Err(Failure::refused(format!(
                "this proof would take about {cost:.0e} nodes, over a million times the \
                 --task-size of {}",
                problem.task_size
            )));
        }
        Ok(Proof { folder: Folder::create(path, problem)?, tree, results: Results::default() })
    }

    pub(crate) fn open(folder: Folder) -> Outcome<Proof> {
        let mut proof = Proof::with(Results::indexed(&folder), folder)?;
        proof.results.keep_index(&proof.folder);
        Ok(proof)
    }

    /// `results` are those that need not be read again.
    pub(super) fn with(mut results: Results, folder: Folder) -> Outcome<Proof> {
        let tree = folder.tree()?.unwrap_or_else(|| seedling(folder.problem.root));
        results.refresh(&folder)?;
        Ok(Proof { folder, tree, results })
    }

    pub(super) fn standings(&self) -> Outcome<Standings> {
        let standings = Standings::of(&self.folder.problem, &self.tree, self.results.answers());
        standings.map_err(|Contradiction(places)| {
            let names = places.iter().flatten().map(|&it| &self.results.stored[it as usize].name);
            contradiction(&Vec::from_iter(names.map(|name| self.folder.results().join(name))))
        })
    }

    /// Splits the leaves that are needed and too large, until none is left.
    pub(super) fn plan(&mut self, threads: usize) -> Outcome<(Vec<Task>, Status)> {
        let (problem, mut splitters) = (self.folder.problem, None);
        loop {
            let standings = self.standings()?;
            let agenda = Agenda::of(&problem, &self.tree, &standings);
            if agenda.splits.is_empty() {
                if splitters.is_some() {
                    self.folder.save_tree(&self.tree)?;
                }
                let status = Status::of(self, &standings, &agenda);
                return Ok((agenda.ready, status));
            }
            let (pool, bar) = match &splitters {
                Some(splitters) => splitters,
                None => {
                    let hash_megabytes = Some(threads * PLANNING_MEGABYTES);
                    let engines = Engines { threads, hash_megabytes, eval_file: None };
                    let pool = engines.pool(threads, |core, split: Split| split.run(core))?;
                    splitters.insert((pool, progress_bar(None, "positions split")))
                }
            };
            let submit = |&(id, cost): &(Id, f64)| {
                let position = problem.position(self.tree[id].key);
                (id, pool.submit(Split { position, standing: standings[id], cost }))
            };
            for (id, ticket) in Vec::from_iter(agenda.splits.iter().map(submit)) {
                let (children, effort) = ticket.wait()?;
                self.tree.split(id, children);
                self.tree.effort += effort;
                bar.inc(1);
            }
        }
    }

    /// The names of the tasks worth running now, and how the proof stands.
    pub(crate) fn tasks(&mut self, threads: usize) -> Outcome<(Vec<String>, Status)> {
        let (tasks, status) = self.plan(threads)?;
        Ok((tasks.iter().map(|task| task.name(&self.folder.problem)).collect(), status))
    }

    /// Searches nothing, so it leaves the tree as it is.
    pub(crate) fn status(&self) -> Outcome<Status> {
        let standings = self.standings()?;
        let agenda = Agenda::of(&self.folder.problem, &self.tree, &standings);
        Ok(Status::of(self, &standings, &agenda))
    }
}
