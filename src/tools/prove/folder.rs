//! The files of a proof. Each is replaced whole, so a kill or a second writer never leaves half of one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::answer::Answer;
use super::problem::{Flaw, Problem};
use super::task::Task;
use super::tree::Tree;
use crate::platform::frame::FrameError;
use crate::platform::storage::{Lock, remove_leftovers, replace};
use crate::tools::jobs::{Failure, Outcome, warn};

const PROBLEM: &str = "proof";
const TREE: &str = "tree";
/// Far more than a result or the problem takes.
const SMALL_FILE_BYTES: u64 = 4096;

#[derive(Clone)]
pub(crate) struct Folder {
    pub(super) path: PathBuf,
    pub(super) problem: Problem,
}

fn read_small(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(256);
    File::open(path)?.take(SMALL_FILE_BYTES).read_to_end(&mut bytes).map(|_| bytes)
}

fn save(path: &Path, bytes: &[u8]) -> Outcome {
    replace(path, bytes).map_err(|cause| Failure::in_file(path, cause))
}

impl Folder {
    pub(super) fn create(path: &Path, problem: Problem) -> Outcome<Folder> {
        let in_file = |cause| Failure::in_file(path, cause);
        fs::create_dir_all(path).map_err(in_file)?;
        remove_leftovers(path);
        if path.join(PROBLEM).exists() {
            return Err(Failure::in_file(path, "it holds a proof already; `prove run` goes on"));
        } else if path.read_dir().map_err(in_file)?.next().is_some() {
            return Err(Failure::in_file(path, "a proof needs a new or an empty folder"));
        }
        let folder = Folder { path: path.into(), problem };
        save(&path.join(PROBLEM), &problem.to_bytes())?;
        fs::create_dir(folder.results()).map_err(in_file)?;
        Ok(folder)
    }

    pub(crate) fn open(path: &Path) -> Outcome<Folder> {
        let file = path.join(PROBLEM);
        if !file.is_file() {
            return Err(Failure::in_file(path, "there is no proof here; `prove start` makes one"));
        }
        let bytes = read_small(&file).map_err(|cause| Failure::in_file(&file, cause))?;
        let problem = Problem::from_bytes(&bytes).map_err(|it| Failure::in_file(&file, it))?;
        Ok(Folder { path: path.into(), problem })
    }

    /// Two runs to the end would do the same tasks. Each first clears up after those that were killed.
    pub(super) fn lock(&self) -> Outcome<Lock> {
        [&self.path, &self.results()].into_iter().for_each(|folder| remove_leftovers(folder));
        let lock = Lock::beside(&self.path.join(PROBLEM));
        let lock = lock.map_err(|cause| Failure::in_file(&self.path, cause))?;
        lock.ok_or_else(|| Failure::in_file(&self.path, "another run is working on this proof"))
    }

    /// `None` if it must be grown again, which loses no result.
    pub(super) fn tree(&self) -> Outcome<Option<Tree>> {
        let path = self.path.join(TREE);
        let bytes = fs::read(&path).map_err(Flaw::from);
        match bytes.and_then(|bytes| Tree::from_bytes(&bytes, &self.problem)) {
            Ok(tree) => Ok(Some(tree)),
            Err(Flaw::Unreadable(cause)) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(flaw @ (Flaw::Unreadable(_) | Flaw::Frame(FrameError::Version { .. }))) => {
                Err(Failure::in_file(&path, flaw))
            }
            Err(flaw) => {
                warn(format!("{}: {flaw}; the next tasks come from a new tree", path.display()));
                Ok(None)
            }
        }
    }

    pub(super) fn save_tree(&self, tree: &Tree) -> Outcome {
        save(&self.path.join(TREE), &tree.to_bytes(&self.problem))
    }

    pub(super) fn results(&self) -> PathBuf {
        self.path.join("results")
    }

    pub(super) fn running(&self) -> PathBuf {
        self.path.join("running")
    }

    /// A result may have any name but that of another task.
    pub(super) fn answer(&self, path: &Path) -> Result<Answer, Flaw> {
        let answer = Answer::from_bytes(&read_small(path)?, &self.problem)?;
        let named = path.file_name().and_then(|name| Task::parse(name.to_str()?, &self.problem));
        if named.is_some_and(|task| task != answer.task) {
            Err(Flaw::OtherTask)
        } else {
            Ok(answer)
        }
    }

    /// An earlier result of the task that proves something stays. If this one contradicts it, both do.
    pub(super) fn save_answer(&self, answer: &Answer) -> Outcome {
        let (results, bytes) = (self.results(), answer.to_bytes(&self.problem));
        fs::create_dir_all(&results).map_err(|cause| Failure::in_file(&results, cause))?;
        let path = results.join(answer.task.name(&self.problem));
        match self.answer(&path) {
            Ok(earlier) if earlier.finding.contradicts(answer.finding) => {
                let second = path.with_extension("again");
                save(&second, &bytes).and(Err(contradiction(&[path, second])))
            }
            Ok(earlier) if earlier.finding.is_proved() => Ok(()),
            _ => save(&path, &bytes),
        }
    }
}

/// Of two results, or of one with the end of a game.
pub(super) fn contradiction(paths: &[PathBuf]) -> Failure {
    let names = Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(" and ");
    Failure::refused(match paths.len() {
        2 => format!("the results {names} contradict each other; delete both to do them again"),
        _ => format!("the result {names} is impossible; delete it to do it again"),
    })
}
