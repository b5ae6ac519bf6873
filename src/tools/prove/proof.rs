//! A proof as its folder has it now, and the planning of its next tasks.

use std::path::Path;

use super::agenda::Agenda;
use super::folder::{Folder, contradiction};
use super::problem::Problem;
use super::results::Results;
use super::split::{Split, Splitters, seedling};
use super::standing::{Contradiction, Standings};
use super::status::Status;
use super::task::Task;
use super::tree::{Id, Tree};
use crate::game::Position;
use crate::tools::jobs::{Failure, Outcome, progress_bar};

/// The default task size is this part of the whole. Smaller tasks keep more workers busy, but find
/// fewer transpositions in their tables.
const USUAL_SHARES: f64 = 256.0;
/// From the time that a process takes to start, to a few minutes.
const USUAL_SIZES: [f64; 2] = [2e5, 4e9];
/// The tree must fit in memory, and it has ten or twenty nodes for each share.
const MOST_SHARES: f64 = 1e6;

pub(crate) struct Proof {
    pub(super) folder: Folder,
    pub(super) tree: Tree,
    pub(super) results: Results,
    /// Whether the tree is larger than in its file.
    has_grown: bool,
}

impl Proof {
    pub(crate) fn start(
        path: &Path,
        root: Position,
        is_wld: bool,
        task_size: Option<u64>,
    ) -> Outcome<Proof> {
        let (tree, mut problem) = (seedling(root)?, Problem::new(root, is_wld, 1));
        let standings = Standings::of(&problem, &tree, [].iter()).ok();
        let cost = standings.map_or(0.0, |it| Agenda::of(&problem, &tree, &it, 1).cost);
        let usual = (cost / USUAL_SHARES).clamp(USUAL_SIZES[0], USUAL_SIZES[1]);
        problem = Problem::new(root, is_wld, task_size.unwrap_or(usual as u64));
        if cost / problem.task_size as f64 > MOST_SHARES {
            return Err(Failure::refused(format!(
                "this proof would take about {cost:.0e} nodes, over a million times the \
                 --task-size of {}",
                problem.task_size
            )));
        }
        Ok(Proof {
            folder: Folder::create(path, problem)?,
            tree,
            results: Results::default(),
            has_grown: false,
        })
    }

    pub(crate) fn open(folder: Folder) -> Outcome<Proof> {
        let mut proof = Proof::with(Results::indexed(&folder), folder)?;
        proof.results.keep_index(&proof.folder);
        Ok(proof)
    }

    /// `results` are those that need not be read again.
    pub(super) fn with(mut results: Results, folder: Folder) -> Outcome<Proof> {
        let tree = folder.tree()?.map_or_else(|| seedling(folder.problem.root), Ok)?;
        results.refresh(&folder)?;
        Ok(Proof { folder, tree, results, has_grown: false })
    }

    pub(super) fn standings(&self) -> Outcome<Standings> {
        let standings = Standings::of(&self.folder.problem, &self.tree, self.results.answers());
        standings.map_err(|Contradiction(places)| {
            let names = places.iter().flatten().map(|&it| &self.results.stored[it as usize].name);
            contradiction(&Vec::from_iter(names.map(|name| self.folder.results().join(name))))
        })
    }

    /// The splits that `agenda` asks for. Tasks take `overrun` times what is predicted.
    pub(super) fn splits(
        &self,
        agenda: &Agenda,
        standings: &Standings,
        overrun: f64,
    ) -> Vec<(Id, Split)> {
        Vec::from_iter(agenda.splits.iter().map(|&(id, need)| {
            let (position, standing) =
                (self.folder.problem.position(self.tree[id].key), standings[id]);
            (id, Split { position, standing, cost: need.cost * overrun, margin: need.margin })
        }))
    }

    /// Gives these leaves their children.
    pub(super) fn split(
        &mut self,
        leaves: impl IntoIterator<Item = (Id, Split)>,
        splitters: &mut Splitters,
    ) -> Outcome {
        let submit = |(id, split)| Ok((id, splitters.submit(split)?));
        for (id, ticket) in leaves.into_iter().map(submit).collect::<Outcome<Vec<_>>>()? {
            let (children, effort) = ticket.wait()?;
            self.tree.split(id, children);
            self.tree.effort += effort;
            self.has_grown = true;
        }
        Ok(())
    }

    /// Saves the tree, and reads the results that others have left.
    pub(super) fn synchronise(&mut self) -> Outcome {
        self.save_tree()?;
        self.results.refresh(&self.folder)?;
        self.results.keep_index(&self.folder);
        Ok(())
    }

    fn save_tree(&mut self) -> Outcome {
        if std::mem::take(&mut self.has_grown) { self.folder.save_tree(&self.tree) } else { Ok(()) }
    }

    /// Splits the leaves that are needed and too large, until none is left.
    pub(super) fn plan(&mut self, threads: usize) -> Outcome<(Vec<Task>, Status)> {
        let (mut splitters, mut bar) = (Splitters::new(threads), None);
        loop {
            let standings = self.standings()?;
            let agenda = Agenda::of(&self.folder.problem, &self.tree, &standings, 1);
            if agenda.splits.is_empty() {
                self.save_tree()?;
                return Ok((agenda.ready(), self.status_by(&standings, &agenda)));
            }
            let bar = bar.get_or_insert_with(|| progress_bar(None, "positions split"));
            self.split(self.splits(&agenda, &standings, 1.0), &mut splitters)?;
            bar.inc(agenda.splits.len() as u64);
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
        let agenda = Agenda::of(&self.folder.problem, &self.tree, &standings, 1);
        Ok(self.status_by(&standings, &agenda))
    }

    fn status_by(&self, standings: &Standings, agenda: &Agenda) -> Status {
        Status::of(&self.folder.problem, &self.tree, &self.results, standings, agenda)
    }
}
