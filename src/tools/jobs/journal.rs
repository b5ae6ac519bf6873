//! A file that finished work is added to, entry by entry, so that a stopped run can go on.
//!
//! A kill can tear only the last entry, and that one is dropped. Any other flaw is refused, and the
//! file is left as it is.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{Failure, Outcome};
use crate::platform::storage::{self, open_as_only_writer};

/// Far above the longest game or review.
pub(crate) const LONGEST_LINE_BYTES: u64 = 16 << 20;

/// How a kind of journal is divided into entries.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// What a message calls an entry.
    pub(crate) entry: &'static str,
    /// Appends the bytes of the next entry, or those that are left.
    pub(crate) read: fn(&mut dyn BufRead, &mut Vec<u8>) -> io::Result<usize>,
    /// Whether the last bytes of a file are no more than the start of an entry.
    pub(crate) is_torn: fn(&[u8]) -> bool,
}

impl Layout {
    pub(crate) const fn lines(is_torn: fn(&[u8]) -> bool) -> Layout {
        let read = |source: &mut dyn BufRead, line: &mut Vec<u8>| {
            source.take(LONGEST_LINE_BYTES).read_until(b'\n', line)
        };
        Layout { entry: "line", read, is_torn }
    }
}

/// One process at a time has a journal open.
pub(crate) struct Journal {
    file: File,
    path: PathBuf,
    /// The bytes of whole entries.
    length: u64,
}

impl Journal {
    /// Opens or starts a journal. `check` sees each entry, and says why the run cannot go on from it.
    pub(crate) fn open(
        path: &Path,
        layout: &Layout,
        mut check: impl FnMut(&[u8]) -> Result<(), String>,
    ) -> Outcome<Journal> {
        let in_file = |cause| Failure::in_file(path, cause);
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Failure::in_file(path, "not a regular file"));
        }
        let file = open_as_only_writer(path).map_err(in_file)?;
        let file =
            file.ok_or_else(|| Failure::in_file(path, "another run is writing to this file"))?;
        let mut journal = Journal { file, path: path.into(), length: 0 };
        let (mut source, mut entry) = (BufReader::new(&journal.file), Vec::new());
        for number in 1.. {
            entry.clear();
            let length = (layout.read)(&mut source, &mut entry).map_err(in_file)?;
            let is_last = source.fill_buf().map_err(in_file)?.is_empty();
            if length == 0 || is_last && (layout.is_torn)(&entry) {
                break;
            }
            check(&entry)
                .map_err(|why| journal.unusable(format!("{} {number}: {why}", layout.entry)))?;
            journal.length += length as u64;
        }
        journal.cut_back().map_err(in_file)?;
        Ok(journal)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn unusable(&self, why: impl Display) -> Failure {
        Failure::in_file(&self.path, format!("cannot resume: {why}"))
    }

    /// Writes all of `entry`, or on a full disk none of it.
    pub(crate) fn append(&mut self, entry: &[u8]) -> Outcome {
        if let Err(cause) = self.file.write_all(entry) {
            drop(self.cut_back());
            return Err(Failure::in_file(&self.path, cause));
        }
        self.length += entry.len() as u64;
        Ok(())
    }

    fn cut_back(&mut self) -> io::Result<()> {
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::End(0)).map(drop)
    }

    /// Waits until the entries are on the disk.
    pub(crate) fn sync(&self) -> Outcome {
        storage::sync(&self.file).map_err(|cause| Failure::in_file(&self.path, cause))
    }

    pub(crate) fn delete(self) -> Outcome {
        drop(self.file);
        fs::remove_file(&self.path).map_err(|cause| Failure::in_file(&self.path, cause))
    }
}
