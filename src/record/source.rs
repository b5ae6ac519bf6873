//! What a user's argument stands for: a file, a folder, standard input, or the text itself.

use std::ffi::OsStr;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Reader, WthorNames, plain, plain_text};
use crate::game::quoted;
use crate::platform::files::{self, File, Kind};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArgumentError {
    #[error("unexpected argument {}", quoted(.0))]
    UnknownFlag(String),
    #[error("{}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
}

#[derive(Clone)]
pub(super) enum Source {
    File(PathBuf),
    StandardInput,
    Text(String),
    /// A file that was handed over, with its name and the names of its WTHOR players.
    Bytes(Arc<str>, Arc<[u8]>, Arc<WthorNames>),
    /// What a pipe held, under the pipe's name. It has one reader at a time.
    Copy(Arc<str>, Arc<File>),
}

impl Source {
    pub(super) fn of(argument: &OsStr) -> Result<Vec<Source>, ArgumentError> {
        let path = Path::new(argument);
        let text = argument.to_string_lossy();
        let is_word =
            |text: &str| text.chars().all(|c| c.is_ascii_alphabetic() || "-=".contains(c));
        let has_markup = text.contains(['[', '{', '\n']) || plain::is_link_or_fen(&text);
        let has_extension = path
            .extension()
            .and_then(OsStr::to_str)
            .is_some_and(|end| !end.is_empty() && is_word(end));
        match files::kind(path) {
            _ if text == "-" => Ok(vec![Source::StandardInput]),
            Ok(Kind::Folder) => {
                files_in(path).map_err(|error| ArgumentError::Unreadable(path.into(), error))
            }
            Ok(_) => Ok(vec![Source::File(path.into())]),
            // Boards start with hyphens too, so the parser of arguments lets any such word through.
            Err(_)
                if text.starts_with('-')
                    && text.contains(|c: char| !"xow".contains(c) && c.is_ascii_lowercase())
                    && !text.contains(' ')
                    && text.len() < 32 =>
            {
                Err(ArgumentError::UnknownFlag(text.into()))
            }
            Err(error) if !has_markup && (has_extension || text.contains(['/', '\\'])) => {
                Err(ArgumentError::Unreadable(path.into(), error))
            }
            Err(_) => Ok(vec![Source::Text(text.into_owned())]),
        }
    }

    pub(super) fn name(&self) -> Arc<str> {
        match self {
            Source::File(path) => plain_text(&path.to_string_lossy()).into(),
            Source::StandardInput => "standard input".into(),
            Source::Text(text) => format!("{} (not a file)", quoted(text)).into(),
            Source::Copy(name, _) | Source::Bytes(name, ..) => Arc::clone(name),
        }
    }

    /// Its file, or `-`.
    #[cfg(feature = "tools")]
    pub(super) fn path(&self) -> Option<&Path> {
        match self {
            Source::File(path) => Some(path),
            Source::StandardInput => Some(Path::new("-")),
            Source::Text(_) | Source::Copy(..) | Source::Bytes(..) => None,
        }
    }

    pub(super) fn reader(&self) -> io::Result<Reader> {
        match self {
            Source::File(path) => Reader::open(path),
            Source::StandardInput => Ok(Reader::new(files::standard_input())),
            Source::Text(text) => Ok(Reader::from_text(text)),
            Source::Bytes(_, bytes, names) => {
                let names = WthorNames::clone(names);
                Ok(Reader::with_names(io::Cursor::new(Arc::clone(bytes)), || Ok(names)))
            }
            Source::Copy(_, file) => {
                (&**file).rewind()?;
                Ok(Reader::new(Arc::clone(file)))
            }
        }
    }

    /// Copies what can be read only once.
    pub(super) fn make_repeatable(&mut self) -> io::Result<()> {
        let copy = match &*self {
            Source::StandardInput => files::copy_of(files::standard_input())?,
            Source::File(path) if !files::is_regular(path) => files::copy_of(files::open(path)?)?,
            _ => return Ok(()),
        };
        *self = Source::Copy(self.name(), Arc::new(copy));
        Ok(())
    }
}

/// The files that are opened for an argument: a folder's own, and the name files of a WTHOR file.
#[cfg(feature = "tools")]
pub(crate) fn files_of(argument: &Path) -> Vec<PathBuf> {
    let is_wthor = |path: &&Path| {
        let mut header = [0; super::wthor::HEADER_BYTES];
        let mut read = || io::Read::read_exact(&mut files::open(path)?, &mut header);
        files::is_regular(path) && read().is_ok() && super::wthor::is_header(&header)
    };
    let sources = Source::of(argument.as_os_str()).unwrap_or_default();
    let paths = || sources.iter().filter_map(Source::path);
    let names = paths().filter(is_wthor).flat_map(WthorNames::files_beside);
    paths().map(PathBuf::from).chain(names).collect()
}

pub(super) fn may_hold_games(path: &Path) -> bool {
    const NO_GAMES: [&str; 8] = ["jou", "trn", "md", "html", "lock", "partial", "book", "progress"];
    !path.extension().is_some_and(|end| NO_GAMES.iter().any(|it| end.eq_ignore_ascii_case(it)))
}

/// A folder's own files by name, but for those that are known to hold no games.
fn files_in(folder: &Path) -> io::Result<Vec<Source>> {
    let mut paths = files::list(folder)?;
    paths.retain(|path| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        files::is_regular(path) && !is_hidden && may_hold_games(path)
    });
    if paths.is_empty() {
        return Err(io::Error::other("this is a folder with no files of games in it"));
    }
    Ok(paths.into_iter().map(Source::File).collect())
}
