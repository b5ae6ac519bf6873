//! Reading files, folders and standard input. [`storage`](super::storage) writes files.

use std::fs;
pub(crate) use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What a path leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Regular {
        bytes: u64,
    },
    Folder,
    /// A pipe or a device, which can be read only once, and may keep its reader waiting.
    Stream,
}

pub(crate) fn kind(path: &Path) -> io::Result<Kind> {
    Ok(match fs::metadata(path)? {
        found if found.is_file() => Kind::Regular { bytes: found.len() },
        found if found.is_dir() => Kind::Folder,
        _ => Kind::Stream,
    })
}

pub(crate) fn is_regular(path: &Path) -> bool {
    matches!(kind(path), Ok(Kind::Regular { .. }))
}

/// An error for a folder or a stream. A path that leads nowhere passes.
pub(crate) fn refuse_irregular(path: &Path) -> io::Result<()> {
    match kind(path) {
        Ok(Kind::Folder | Kind::Stream) => Err(io::Error::other("not a regular file")),
        _ => Ok(()),
    }
}

pub(crate) fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub(crate) fn standard_input() -> impl Read + Send {
    io::stdin()
}

/// What a folder holds, in order of name.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Changes when a file is replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stamp(u64, SystemTime);

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some(Stamp(metadata.len(), metadata.modified().ok()?))
}

/// A file without a name that holds all of `stream`.
pub(crate) fn copy_of(mut stream: impl Read) -> io::Result<File> {
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut stream, &mut copy)?;
    Ok(copy)
}
