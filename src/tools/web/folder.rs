//! The folder of kept games: an ordinary SGF file for each, and a folder within it for deleted ones.
//!
//! Only files that are named as the board names them are ever replaced or moved. Other SGF files are
//! listed too, and a change to one of their games is kept as a new file. One more file holds the
//! progress of the repertoire drill.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::platform::storage::{self, Lock};
use crate::record::{Format, Reader};
use crate::study::repertoire::Progress;

const DELETED: &str = "deleted";
const PROGRESS: &str = "repertoire.progress";
/// Another command holds the lock only for as long as one file takes to write.
const PATIENCE: Duration = Duration::from_secs(10);
/// A file with more is an archive, for Open or Explore.
const MOST_GAMES_IN_A_FILE: usize = 1000;

/// The name of a kept game's file without its ending, such as `2025-03-01-9f41c07be2a5`. It can be no
/// other path.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "String")]
struct Id(String);

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Id, Self::Error> {
        let is_part = |part: &str| part.bytes().all(|it| matches!(it, b'0'..=b'9' | b'a'..=b'f'));
        let fits = text.split('-').map(str::len).eq([4, 2, 2, 12]) && text.split('-').all(is_part);
        fits.then_some(Id(text)).ok_or("that is not the id of a kept game")
    }
}

#[derive(Deserialize)]
#[serde(tag = "order", rename_all = "lowercase")]
enum Order {
    List,
    /// Without an id, the game that was changed last.
    Load {
        id: Option<Id>,
    },
    /// The answer is false, and nothing is written, if the file holds none of `bases`.
    Save {
        id: Id,
        text: String,
        bases: Vec<String>,
    },
    Discard {
        id: Id,
        is_deleted: bool,
    },
    Progress,
    /// Only the boxes that are sent change, since another tab may have practised too.
    Practised {
        news: Progress,
    },
}

#[derive(Serialize)]
struct Kept {
    id: Option<Id>,
    text: String,
    /// In milliseconds since 1970.
    modified: u64,
    is_deleted: bool,
}

struct File {
    path: PathBuf,
    modified: Duration,
    is_deleted: bool,
}

impl File {
    /// A symbolic link could lead out of the folder, so it counts as nothing.
    fn at(path: PathBuf, is_deleted: bool) -> Option<File> {
        let is_sgf = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("sgf"));
        let found = path.symlink_metadata().ok().filter(|found| found.is_file() && is_sgf)?;
        let modified = found.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        Some(File { path, modified, is_deleted })
    }

    fn kept(&self, id: Option<Id>, text: String) -> Kept {
        Kept { id, text, modified: self.modified.as_millis() as u64, is_deleted: self.is_deleted }
    }

    fn own_game(&self) -> Option<Kept> {
        let stem = self.path.file_name()?.to_str()?.strip_suffix(".sgf")?;
        let id = Id::try_from(stem.to_owned()).ok()?;
        Some(self.kept(Some(id), fs::read_to_string(&self.path).ok()?))
    }

    fn games(&self) -> Vec<Kept> {
        if let Some(own) = self.own_game() {
            return vec![own];
        }
        let games = Reader::open(&self.path).into_iter().flatten().flatten();
        let texts = games.filter_map(|game| game.to_text(Format::Sgf).ok());
        texts.take(MOST_GAMES_IN_A_FILE).map(|text| self.kept(None, text)).collect()
    }
}

pub(crate) struct Folder(PathBuf);

impl Folder {
    /// `None` stands for the user's data folder. Nothing is made until there is something to keep.
    pub(crate) fn new(path: Option<PathBuf>) -> io::Result<Folder> {
        let usual = || Some(dirs::data_dir()?.join("outflank").join("games"));
        let homeless = || io::Error::other("there is no data folder; name one with --games");
        let path = std::path::absolute(path.or_else(usual).ok_or_else(homeless)?)?;
        if path.exists() && !path.is_dir() {
            return Err(io::Error::other(format!("{}: not a folder", path.display())));
        }
        Ok(Folder(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// A new folder is its owner's alone.
    pub(crate) fn create(&self) -> io::Result<()> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.0)
    }

    /// Answers an order of the page, whose shape `page/transport.js` shows.
    pub(super) fn answer(&self, body: &[u8]) -> Result<Value, String> {
        let order = serde_json::from_slice(body);
        let done = match order.map_err(|error| format!("malformed request: {error}"))? {
            Order::List => {
                self.files().map(|all| json!(Vec::from_iter(all.iter().flat_map(File::games))))
            }
            Order::Load { id: Some(id) } => {
                Ok(json!(File::at(self.path_of(&id, false), false).and_then(|it| it.own_game())))
            }
            Order::Load { id: None } => self.files().map(|all| {
                json!(all.iter().filter(|file| !file.is_deleted).find_map(File::own_game))
            }),
            Order::Save { id, text, bases } => self.save(&id, &text, &bases).map(Value::from),
            Order::Discard { id, is_deleted } => self.discard(&id, is_deleted).map(Value::from),
            Order::Progress => self.progress().map(|progress| json!(progress)),
            Order::Practised { news } => self.practised(news).map(Value::from),
        };
        done.map_err(|error| format!("{}: {error}", self.0.display()))
    }

    fn path_of(&self, Id(stem): &Id, is_deleted: bool) -> PathBuf {
        self.0.join(if is_deleted { DELETED } else { "" }).join(format!("{stem}.sgf"))
    }

    /// The latest first.
    fn files(&self) -> io::Result<Vec<File>> {
        let mut files = Vec::new();
        for (folder, is_deleted) in [(self.0.clone(), false), (self.0.join(DELETED), true)] {
            match folder.read_dir() {
                Err(error) if error.kind() == ErrorKind::NotFound || is_deleted => {}
                entries => files
                    .extend(entries?.flatten().filter_map(|it| File::at(it.path(), is_deleted))),
            }
        }
        files.sort_by_key(|file| Reverse(file.modified));
        Ok(files)
    }

    /// No other tab or command changes a file while this is held.
    fn lock(&self) -> io::Result<Lock> {
        self.create()?;
        let (began, name) = (Instant::now(), self.0.join(".games"));
        if name.is_symlink() || name.with_extension("lock").is_symlink() {
            return Err(io::Error::other("its lock is a symbolic link"));
        }
        while began.elapsed() < PATIENCE {
            match Lock::beside(&name)? {
                Some(lock) => return Ok(lock),
                None => std::thread::sleep(Duration::from_millis(2)),
            }
        }
        Err(io::Error::other("another program keeps the folder locked"))
    }

    fn save(&self, id: &Id, text: &str, bases: &[String]) -> io::Result<bool> {
        let (_lock, path) = (self.lock()?, self.path_of(id, false));
        let is_free = match fs::read(&path) {
            _ if path.is_symlink() => false,
            Ok(old) => {
                bases.iter().map(String::as_str).chain([text]).any(|it| it.as_bytes() == old)
            }
            Err(error) if error.kind() == ErrorKind::NotFound => !self.path_of(id, true).exists(),
            Err(error) => return Err(error),
        };
        if is_free {
            storage::replace(&path, text.as_bytes())?;
        }
        Ok(is_free)
    }

    /// Moves a game among the deleted ones, or back.
    fn discard(&self, id: &Id, is_deleted: bool) -> io::Result<()> {
        let (_lock, deleted) = (self.lock()?, self.0.join(DELETED));
        let (from, to) = (self.path_of(id, !is_deleted), self.path_of(id, is_deleted));
        if deleted.is_symlink() {
            return Err(io::Error::other(format!("{DELETED} is a symbolic link")));
        }
        fs::create_dir_all(deleted)?;
        match [&from, &to].map(|path| path.symlink_metadata().is_ok()) {
            [true, true] => Err(io::Error::other(format!("{} is in the way", to.display()))),
            // Another tab has done it already.
            [false, true] => Ok(()),
            _ => fs::rename(from, to),
        }
    }

    fn progress(&self) -> io::Result<Progress> {
        let path = self.0.join(PROGRESS);
        if path.is_symlink() {
            return Err(io::Error::other(format!("{PROGRESS} is a symbolic link")));
        }
        Progress::load(&path).map_err(|cause| io::Error::other(format!("{PROGRESS}: {cause}")))
    }

    fn practised(&self, news: Progress) -> io::Result<()> {
        let (_lock, mut progress) = (self.lock()?, self.progress()?);
        progress.update(news);
        progress.save(&self.0.join(PROGRESS))
    }
}
