//! All the results in a folder, and an index that spares opening each of them every time.

use std::collections::{HashMap, HashSet};
use std::fs::{self, DirEntry};
use std::io;
use std::time::UNIX_EPOCH;

use super::answer::Answer;
use super::folder::Folder;
use super::problem::Flaw;
use crate::platform::frame::Format;
use crate::platform::storage::replace;
use crate::tools::jobs::{Failure, Outcome, warn};

const FORMAT: Format = Format { name: "proof index", signature: *b"OFLKINDX", version: 1 };
const INDEX: &str = "index";
/// The index is written again once it lacks this many results.
pub(super) const MOST_UNINDEXED: usize = 1000;

/// A file's length and the time of its last change, in nanoseconds.
type Mark = [u64; 2];

pub(super) struct Stored {
    pub(super) name: String,
    mark: Mark,
    pub(super) answer: Answer,
}

#[derive(Default)]
pub(super) struct Results {
    /// In the order of their names, after a refresh.
    pub(super) stored: Vec<Stored>,
    unindexed: usize,
    /// The files that were named as unusable.
    pub(super) refused: HashSet<String>,
}

impl Results {
    /// Those of the index, which count only once `refresh` has found their files unchanged.
    pub(super) fn indexed(folder: &Folder) -> Results {
        let read = || -> Result<Vec<Stored>, Flaw> {
            let bytes = fs::read(folder.path.join(INDEX))?;
            let (mut input, mut stored) = (folder.problem.open(&FORMAT, &bytes)?, Vec::new());
            while !input.0.is_empty() {
                let (name, mark) = (input.text()?, input.array()?);
                stored.push(Stored { name, mark, answer: Answer::read(&mut input)? });
            }
            Ok(stored)
        };
        Results { stored: read().unwrap_or_default(), ..Results::default() }
    }

    /// Reads the files that are new or have changed, and names those that cannot be used.
    pub(super) fn refresh(&mut self, folder: &Folder) -> Outcome {
        let path = folder.results();
        let entries = match fs::read_dir(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            listing => listing.and_then(Iterator::collect),
        };
        let known = self.stored.iter().enumerate().map(|(place, it)| (it.name.as_str(), place));
        let known: HashMap<&str, usize> = known.collect();
        let (mut is_kept, mut new) = (vec![false; self.stored.len()], Vec::new());
        for entry in entries.map_err(|cause| Failure::in_file(&path, cause))? {
            let name = entry.file_name().to_string_lossy().into_owned();
            // Files that are still being written or copied are hidden.
            if name.starts_with('.') {
                continue;
            }
            let read = mark(&entry).map_err(Flaw::from).and_then(|mark| {
                match known.get(name.as_str()).filter(|&&place| self.stored[place].mark == mark) {
                    Some(&place) => is_kept[place] = true,
                    None => {
                        let answer = folder.answer(&entry.path())?;
                        new.push(Stored { name: name.clone(), mark, answer });
                    }
                }
                Ok(())
            });
            if let Err(flaw) = read
                && self.refused.insert(name)
            {
                let path = entry.path();
                warn(format!("{}: {flaw}; its task counts as not done", path.display()));
            }
        }
        let mut is_kept = is_kept.into_iter();
        self.stored.retain(|_| is_kept.next() == Some(true));
        self.unindexed += new.len();
        self.stored.extend(new);
        self.stored.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(())
    }

    /// One that is known to be in the folder. The next refresh reads its file.
    pub(super) fn add(&mut self, answer: Answer, folder: &Folder) {
        let name = answer.task.name(&folder.problem);
        self.stored.push(Stored { name, mark: Mark::default(), answer });
    }

    /// A folder that cannot be written to is only slower to read.
    pub(super) fn keep_index(&mut self, folder: &Folder) {
        if self.unindexed >= MOST_UNINDEXED {
            let mut out = folder.problem.stamped();
            for Stored { name, mark, answer } in &self.stored {
                out.text(name);
                out.all(mark);
                answer.write(&mut out);
            }
            drop(replace(&folder.path.join(INDEX), &FORMAT.frame(out)));
            self.unindexed = 0;
        }
    }

    pub(super) fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.stored.iter().map(|stored| &stored.answer)
    }
}

fn mark(entry: &DirEntry) -> io::Result<Mark> {
    let is_link = entry.file_type()?.is_symlink();
    let metadata = if is_link { fs::metadata(entry.path()) } else { entry.metadata() }?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let changed = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok([metadata.len(), changed.as_nanos() as u64])
}
