//! WTHOR's name files: `.JOU` for players and `.TRN` for events.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::slice::ChunksExact;

use encoding_rs::WINDOWS_1252;

use super::{HEADER_BYTES, Header};
use crate::platform::files;
use crate::platform::storage;
use crate::record::{Format, Game, Loss, WriteError, text};

/// The stems of name files that serve every game file in their folder.
const SHARED_STEMS: [&str; 2] = ["WTHOR", "WTH"];
const MOST_NAMES: usize = u16::MAX as usize;
const UNKNOWN: &str = "???";

/// The players and events that the numbers in a game file stand for.
#[derive(Clone)]
pub(crate) struct Names {
    pub(super) players: NameList,
    pub(super) events: NameList,
}

impl Default for Names {
    fn default() -> Names {
        let list =
            |extension, record_bytes| NameList { extension, record_bytes, ..NameList::default() };
        Names { players: list("JOU", 20), events: list("TRN", 26) }
    }
}

impl Names {
    /// The name files of the game file's own stem, or else the folder's. Missing ones are empty.
    pub(crate) fn beside(games: &Path) -> io::Result<Names> {
        let mut names = Names::default();
        for list in [&mut names.players, &mut names.events] {
            if let Some(path) = serving(games, list.extension) {
                let in_file = |error| io::Error::other(format!("{}: {error}", path.display()));
                files::open(&path).and_then(|file| list.load(file)).map_err(in_file)?;
            }
        }
        Ok(names)
    }

    /// As [`Names::beside`], among files that are in memory.
    pub(crate) fn among(games: &Path, given: &[(&str, impl AsRef<[u8]>)]) -> io::Result<Names> {
        let mut names = Names::default();
        for list in [&mut names.players, &mut names.events] {
            let named = |like: &Path| {
                let wanted = like.with_extension(list.extension);
                given.iter().find(|(name, _)| wanted.as_os_str().eq_ignore_ascii_case(name))
            };
            let mut stems = [games].into_iter().chain(SHARED_STEMS.map(Path::new));
            if let Some((name, bytes)) = stems.find_map(named) {
                list.load(bytes.as_ref())
                    .map_err(|it| io::Error::other(format!("{name}: {it}")))?;
            }
        }
        Ok(names)
    }

    /// The files that [`Names::beside`] reads.
    #[cfg(feature = "tools")]
    pub(crate) fn files_beside(games: &Path) -> impl Iterator<Item = PathBuf> {
        ["JOU", "TRN"].into_iter().filter_map(|extension| serving(games, extension))
    }

    /// Saves the lists that have grown, under the game file's own stem.
    ///
    /// Names are only ever added, so an older game file of that stem keeps its meaning.
    pub(crate) fn save_beside(&self, games: &Path) -> io::Result<()> {
        for list in [&self.players, &self.events].into_iter().filter(|list| list.has_grown) {
            let path = existing(games, list.extension)
                .unwrap_or_else(|| games.with_extension(list.extension));
            let mut bytes =
                Header { names: list.records().len() as u16, ..Header::default() }.to_bytes();
            bytes.extend(&list.bytes);
            storage::replace(&path, &bytes)?;
        }
        Ok(())
    }

    /// The numbers of a game's event, Black and White.
    pub(super) fn numbers_for(
        &mut self,
        game: &Game,
        loss: &mut Loss,
    ) -> Result<[u16; 3], WriteError> {
        let [event, black, white] = game.wthor.map_or([0; 3], |extras| extras.numbers);
        Ok([
            self.events.number(game.event.as_deref(), event, loss)?,
            self.players.number(game.players[0].name.as_deref(), black, loss)?,
            self.players.number(game.players[1].name.as_deref(), white, loss)?,
        ])
    }
}

fn serving(games: &Path, extension: &str) -> Option<PathBuf> {
    let shared = SHARED_STEMS.iter().map(|stem| games.with_file_name(stem));
    std::iter::once(games.into()).chain(shared).find_map(|like: PathBuf| existing(&like, extension))
}

/// The file with the stem of `like` and this extension, in whichever case it is spelled.
fn existing(like: &Path, extension: &str) -> Option<PathBuf> {
    let wanted = like.with_extension(extension);
    let folder =
        like.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let name = wanted.file_name()?;
    let is_wanted =
        |path: &PathBuf| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
    files::list(folder).ok()?.into_iter().find(is_wanted)
}

fn name_in(record: &[u8]) -> Option<String> {
    let name = record.split(|&byte| byte == 0).next()?;
    // The format has Latin-1; a name that does not fit it is saved as UTF-8.
    text::field(&str::from_utf8(name).map_or_else(|_| WINDOWS_1252.decode(name).0, Into::into))
}

#[derive(Clone, Default)]
pub(super) struct NameList {
    extension: &'static str,
    record_bytes: usize,
    bytes: Vec<u8>,
    /// Filled when a number is first asked for.
    numbers: HashMap<Vec<u8>, u16>,
    has_grown: bool,
}

impl NameList {
    fn load(&mut self, file: impl Read) -> io::Result<()> {
        let most = HEADER_BYTES + MOST_NAMES * self.record_bytes;
        file.take(most as u64).read_to_end(&mut self.bytes)?;
        if Header::parse(&self.bytes).is_none_or(|header| header.games != 0) {
            return Err(io::Error::other("this is not a WTHOR name file"));
        }
        self.bytes.drain(..HEADER_BYTES);
        self.bytes.truncate(self.records().len() * self.record_bytes);
        Ok(())
    }

    fn records(&self) -> ChunksExact<'_, u8> {
        self.bytes.chunks_exact(self.record_bytes)
    }

    /// `None` also for a number that the list is too old to have.
    pub(super) fn name(&self, number: u16) -> Option<String> {
        name_in(self.records().nth(number.into())?)
    }

    /// The name's number, which is `earlier` if that still stands for it: players share names.
    fn number(
        &mut self,
        name: Option<&str>,
        earlier: u16,
        loss: &mut Loss,
    ) -> Result<u16, WriteError> {
        if self.bytes.is_empty() {
            self.bytes = self.record_of(UNKNOWN);
        }
        if self.name(earlier).as_deref() == name {
            return Ok(earlier);
        }
        if self.numbers.is_empty() {
            self.numbers = self.records().map(Vec::from).zip(0..).collect();
        }
        let record = self.record_of(name.unwrap_or(UNKNOWN));
        if name.is_some() && name_in(&record).as_deref() != name {
            loss.add("the ends of long names");
        }
        if let Some(&number) = self.numbers.get(&record) {
            return Ok(number);
        } else if self.records().len() == MOST_NAMES {
            let what = format!("more than {MOST_NAMES} names");
            return Err(WriteError::cannot_hold(Format::Wthor, what));
        }
        let number = self.records().len() as u16;
        self.bytes.extend(&record);
        self.numbers.insert(record, number);
        self.has_grown = true;
        Ok(number)
    }

    /// The name cut to fit before a zero byte: in Latin-1 as the format has it, or else in UTF-8.
    fn record_of(&self, name: &str) -> Vec<u8> {
        let room = self.record_bytes - 1;
        let name = text::plain_text(name);
        let mut record = match WINDOWS_1252.encode(&name) {
            (latin, _, false) => latin[..latin.len().min(room)].to_vec(),
            _ => {
                let end = (0..=room).rfind(|&end| name.is_char_boundary(end)).unwrap_or(0);
                name.as_bytes()[..end].to_vec()
            }
        };
        record.resize(self.record_bytes, 0);
        record
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs ../shared"]
    fn samples_of_name_files_have_their_counts() {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/samples");
        for (folder, counts) in [("wthor", [4448, 492]), ("wthor/other", [4412, 463])] {
            let names = Names::beside(&samples.join(folder).join("WTH_2025.wtb")).unwrap();
            assert_eq!([names.players.records().len(), names.events.records().len()], counts);
        }
    }
}
