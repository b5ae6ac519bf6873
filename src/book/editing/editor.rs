//! The right to change a book's file, which one process has at a time.

use std::io;
use std::path::{Path, PathBuf};

use crate::book::{Book, BookError, Tree};
use crate::platform::files;
use crate::platform::storage::{AtomicFile, Lock};

pub(crate) struct Editor {
    path: PathBuf,
    _lock: Lock,
}

impl Editor {
    pub(crate) fn lock(path: &Path) -> Result<Editor, BookError> {
        files::refuse_irregular(path)?;
        Ok(Editor { path: path.into(), _lock: Lock::beside(path)?.ok_or(BookError::Busy)? })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// `None` if there is no such file yet.
    pub(crate) fn load(&self) -> Result<Option<Tree>, BookError> {
        match Book::open(&self.path) {
            Err(BookError::Io(error)) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            opened => opened?.load().map(Some),
        }
    }

    /// Backs up the values, and replaces the file with the whole book or not at all.
    pub(crate) fn save(&self, tree: &mut Tree) -> Result<(), BookError> {
        tree.back_up();
        let mut file = AtomicFile::create(&self.path)?;
        tree.write(&mut file)?;
        Ok(file.commit()?)
    }
}
