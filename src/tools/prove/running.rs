//! The folder `running`, through which a follower and its workers keep in touch.
//!
//! It is there only for a follower. A worker then makes a file with its task's name, and touches it
//! as a sign of life. The follower deletes the file to stop the task.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use crossbeam_utils::atomic::AtomicCell;

use super::folder::Folder;
use super::task::Task;

/// A worker looks at its file after each tenth of its time so far, within these limits.
const BEAT: [Duration; 2] = [Duration::from_millis(5), Duration::from_millis(500)];

/// A worker's side.
pub(super) struct Heartbeat {
    path: PathBuf,
    began: Instant,
    next_beat: AtomicCell<Instant>,
}

impl Heartbeat {
    /// `None` if the proof is not being followed.
    pub(super) fn start(folder: &Folder, task: Task) -> Option<Heartbeat> {
        let (path, began) = (folder.running().join(task.name(&folder.problem)), Instant::now());
        File::create(&path).ok().map(|_| Heartbeat { path, began, next_beat: began.into() })
    }

    /// Gives a sign of life if one is due.
    pub(super) fn is_wanted(&self) -> bool {
        let now = Instant::now();
        if now < self.next_beat.load() {
            return true;
        }
        self.next_beat.store(now + ((now - self.began) / 10).clamp(BEAT[0], BEAT[1]));
        let file = File::options().write(true).open(&self.path);
        let touched = file.and_then(|file| file.set_modified(SystemTime::now()));
        !touched.is_err_and(|cause| cause.kind() == io::ErrorKind::NotFound)
    }
}

impl Drop for Heartbeat {
    fn drop(&mut self) {
        drop(fs::remove_file(&self.path));
    }
}

/// When the worker of the task with this name last touched its file, by that worker's clock.
pub(super) fn last_beat(folder: &Folder, name: &str) -> Option<SystemTime> {
    // Opening it makes a network file system ask the server.
    File::open(folder.running().join(name)).and_then(|file| file.metadata()?.modified()).ok()
}

pub(super) fn stop_all_but(folder: &Folder, is_wanted: impl Fn(&str) -> bool) {
    let entries = fs::read_dir(folder.running()).into_iter().flatten().flatten();
    let unwanted = entries.filter(|entry| !is_wanted(&entry.file_name().to_string_lossy()));
    unwanted.for_each(|entry| drop(fs::remove_file(entry.path())));
}
