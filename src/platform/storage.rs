//! Writing files so that a kill or a full disk never leaves half of one.

#[cfg(feature = "tools")]
use std::fs::TryLockError;
use std::fs::{self};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

#[cfg(unix)]
use rustix::io::Errno;
#[cfg(feature = "tools")]
use same_file::Handle;
use tempfile::NamedTempFile;
pub(crate) use tempfile::SpooledTempFile as Spool;

/// Bytes that wait in memory while they are few, and then in a temporary file if there can be one.
pub(crate) fn spool() -> Spool {
    Spool::new(if cfg!(target_family = "wasm") { usize::MAX } else { 1 << 20 })
}

/// How the name of an [`AtomicFile`] starts, until it is complete.
const UNFINISHED: &str = ".outflank-";

/// Deletes the unfinished files that killed processes have left in `folder`.
#[cfg(feature = "tools")]
pub(crate) fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_abandoned = || fs::File::open(entry.path()).is_ok_and(|it| it.try_lock().is_ok());
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED) && is_abandoned() {
            drop(fs::remove_file(entry.path()));
        }
    }
}

/// A file that replaces its destination only once it is complete. Dropping it leaves the
/// destination as it was.
pub(crate) struct AtomicFile {
    writer: BufWriter<NamedTempFile>,
    destination: PathBuf,
}

impl AtomicFile {
    pub(crate) fn create(path: &Path) -> io::Result<AtomicFile> {
        // Replace what a symbolic link points to, not the link.
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let existing = fs::metadata(&destination).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("not a regular file"));
        }
        // A temporary file is private by default; this one gets the permissions of any new file.
        let file = tempfile::Builder::new()
            .prefix(UNFINISHED)
            .make_in(folder_of(&destination), |path| fs::File::create_new(path))?;
        // This tells it from a leftover. Where there are no locks, none is taken for one.
        drop(file.as_file().try_lock());
        if let Some(metadata) = existing {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(AtomicFile { writer: BufWriter::new(file), destination })
    }

    /// Puts the file in place.
    pub(crate) fn commit(self) -> io::Result<()> {
        let file = self.writer.into_inner().map_err(io::IntoInnerError::into_error)?;
        sync(file.as_file())?;
        // On Windows the standard library can replace a file that a reader has open, such as an
        // engine's book; `NamedTempFile::persist` cannot.
        let mut path = file.into_temp_path();
        fs::rename(&path, &self.destination)?;
        path.disable_cleanup(true);
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Waits until what was written is on the disk.
pub(crate) fn sync(file: &fs::File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that is `F_FULLFSYNC`, which most SMB servers lack.
    #[cfg(unix)]
    if let Err(error) = &synced
        && let Some(errno) = Errno::from_io_error(error)
        && [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL].contains(&errno)
    {
        return Ok(rustix::fs::fsync(file)?);
    }
    synced
}

/// Replaces the file at `path` with `bytes`, or leaves it as it was.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Where slow output for `path` can gather. It has no name, so a kill leaves nothing behind.
pub(crate) fn draft_for(path: &Path) -> io::Result<BufWriter<fs::File>> {
    let trial = AtomicFile::create(path)?;
    tempfile::tempfile_in(folder_of(&trial.destination)).map(BufWriter::new)
}

/// Replaces the file at `path` with what `draft` holds, or leaves it as it was.
pub(crate) fn replace_with_draft(path: &Path, draft: BufWriter<fs::File>) -> io::Result<()> {
    let mut draft = draft.into_inner().map_err(io::IntoInnerError::into_error)?;
    let mut file = AtomicFile::create(path)?;
    draft.rewind()?;
    io::copy(&mut draft, file.writer.get_mut().as_file_mut())?;
    file.commit()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether two paths lead to one file, which need not exist yet.
#[cfg(feature = "tools")]
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    let place = |path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    place(one).is_some_and(|one| Some(one) == place(other))
        || handle(one).is_some_and(|one| Some(one) == handle(other))
}

/// To open a pipe would wait for its other end.
#[cfg(feature = "tools")]
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Whether the file at `path` is one of `inputs`, in which `-` is standard input.
#[cfg(feature = "tools")]
pub(crate) fn is_input(path: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> bool {
    let is_it = |input: &Path| match input == Path::new("-") {
        true => handle(path).is_some_and(|file| Handle::stdin().is_ok_and(|it| it == file)),
        false => is_same_file(input, path),
    };
    path.exists() && inputs.into_iter().any(|input| is_it(input.as_ref()))
}

/// Opens or creates a file that others may read, but that only this process writes. `None` while
/// another process has it so.
#[cfg(feature = "tools")]
pub(crate) fn open_as_only_writer(path: &Path) -> io::Result<Option<fs::File>> {
    let mut options = fs::File::options();
    // Not to append: Windows cannot shorten such a file.
    options.read(true).write(true).create(true).truncate(false);
    // A lock would bar readers too on Windows, so there the file is just not shared with writers.
    #[cfg(windows)]
    {
        const SHARE_READ_AND_DELETE: u32 = 1 | 4;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_READ_AND_DELETE);
    }
    const SHARING_VIOLATION: i32 = 32;
    match options.open(path) {
        Err(error) if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
        // Some cluster file systems have no locks; the work goes ahead there.
        Ok(file) if !cfg!(windows) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) => {
            Ok(None)
        }
        opened => opened.map(Some),
    }
}

/// The right to replace a file, which one process has at a time. The file itself cannot carry the
/// lock, so an empty one beside it does. The system lets go of it however the process ends.
#[cfg(feature = "tools")]
pub(crate) struct Lock {
    path: PathBuf,
    held: Handle,
}

#[cfg(feature = "tools")]
impl Lock {
    /// `None` while another process has it.
    pub(crate) fn beside(path: &Path) -> io::Result<Option<Lock>> {
        let mut path = fs::canonicalize(path).unwrap_or_else(|_| path.into()).into_os_string();
        path.push(".lock");
        while let Some(file) = open_as_only_writer(path.as_ref())? {
            let held = Handle::from_file(file)?;
            // The last holder may have deleted the file between the opening and the locking.
            match Handle::from_path(&path) {
                Ok(named) if named == held => return Ok(Some(Lock { path: path.into(), held })),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(None)
    }
}

#[cfg(feature = "tools")]
impl Drop for Lock {
    fn drop(&mut self) {
        if self.held.as_file().metadata().is_ok_and(|file| file.len() == 0) {
            drop(fs::remove_file(&self.path));
        }
    }
}
