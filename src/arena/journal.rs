//! The file of finished games, which is all that a run needs in order to resume.
//!
//! It is plain GGF, a game a line. `RO` holds the game's number in the schedule, and `EV` the
//! format's version with checksums of the engines and the openings.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{ArenaError, Entrant, Fixture, Openings, Played, Tournament};
use crate::game::quoted;
use crate::record::{Format, Game};

const SITE: &str = "outflank match";
const VERSION: &str = "format=1";
/// What differs, for each word of `EV`.
const DIFFERENCES: [&str; 3] = [
    "was saved in a format that this release does not know",
    "was played by other engines, pairings, options or limits",
    "was played from other openings, or with another seed",
];
/// Far above the longest game.
const LONGEST_LINE_BYTES: u64 = 1 << 20;

pub(super) struct Journal {
    file: File,
    path: PathBuf,
    event: String,
    /// The bytes of whole games.
    length: u64,
}

fn fault(path: &Path, cause: impl Display) -> ArenaError {
    ArenaError::Journal(format!("{}: {cause}", path.display()))
}

impl Journal {
    /// Opens or creates the file. One with anything in it is refused, unless it is to be resumed.
    pub(super) fn open(
        path: &Path,
        resume: bool,
        tournament: &Tournament,
        openings: &Openings,
    ) -> Result<Journal, ArenaError> {
        match path.metadata() {
            Ok(found) if !found.is_file() => return Err(fault(path, "not a regular file")),
            Ok(found) if found.len() > 0 && !resume => {
                return Err(fault(path, "the file exists; --resume continues the run in it"));
            }
            _ => {}
        }
        // Not opened to append: Windows cannot shorten such a file.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|error| fault(path, error))?;
        // Where a file system has no locks, the run goes on without one.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(fault(path, "another run is writing to this file"));
        }
        let mut field: Vec<String> = tournament.entrants.iter().map(Entrant::identity).collect();
        field.push(tournament.schedule.pairings().len().to_string());
        let engines = crc32fast::hash(field.join("\n").as_bytes());
        let event = format!("{VERSION} engines={engines:08x} openings={}", openings.identity());
        Ok(Journal { file, path: path.into(), event, length: 0 })
    }

    /// Passes on the games in the file, and readies it for more. A last game that a crash left
    /// half written is removed; any other flaw leaves the file as it is.
    pub(super) fn read(
        &mut self,
        tournament: &Tournament,
        mut accept: impl FnMut(Fixture, Played) -> Result<(), String>,
    ) -> Result<(), ArenaError> {
        let io_fault = |error| fault(&self.path, error);
        let mut reader = BufReader::new(&self.file);
        let (mut line, mut lacks_line_end) = (Vec::new(), false);
        for number in 1.. {
            line.clear();
            (&mut reader)
                .take(LONGEST_LINE_BYTES)
                .read_until(b'\n', &mut line)
                .map_err(io_fault)?;
            if line.is_empty() || is_torn(&line) {
                break;
            }
            let text = String::from_utf8_lossy(&line);
            if !text.trim().is_empty() {
                self.recognize(&text, tournament)
                    .and_then(|(fixture, played)| accept(fixture, played))
                    .map_err(|why| {
                        fault(&self.path, format!("cannot resume: line {number}: {why}"))
                    })?;
            }
            self.length += line.len() as u64;
            lacks_line_end = !line.ends_with(b"\n");
        }
        self.cut_back().map_err(io_fault)?;
        if lacks_line_end { self.write("\n") } else { Ok(()) }
    }

    fn recognize(&self, line: &str, tournament: &Tournament) -> Result<(Fixture, Played), String> {
        let foreign = || format!("{} is not a game that a match has saved", quoted(line.trim()));
        if !line.contains(SITE) {
            return Err(foreign());
        }
        let game = Game::parse(line, None).map_err(|error| error.cause)?;
        let number = game.round.as_deref().and_then(|number| number.parse::<u64>().ok());
        let (Some(event), Some(number @ 1..), Some(result)) = (&game.event, number, game.result())
        else {
            return Err(foreign());
        };
        if game.rules() != tournament.rules {
            return Err(format!("the game's rules are {}, not {}", game.rules(), tournament.rules));
        }
        let mut saved = event.split(' ');
        for (expected, difference) in self.event.split(' ').zip(DIFFERENCES) {
            if saved.next() != Some(expected) {
                return Err(format!("the game {difference}"));
            }
        }
        let fixture = tournament.schedule.fixture(number - 1);
        let fixture = fixture.ok_or(format!("game {number} is beyond the end of this run"))?;
        Ok((fixture, Played { game, result }))
    }

    pub(super) fn append(&mut self, fixture: &Fixture, game: &mut Game) -> Result<(), ArenaError> {
        game.site = Some(SITE.into());
        game.event = Some(self.event.clone());
        game.round = Some((fixture.index + 1).to_string());
        let text = game.to_text(Format::Ggf).map_err(|error| fault(&self.path, error))?;
        self.write(&format!("{}\n", text.trim_end()))
    }

    /// Writes all of `text`, or on a full disk none of it.
    fn write(&mut self, text: &str) -> Result<(), ArenaError> {
        if let Err(error) = self.file.write_all(text.as_bytes()) {
            drop(self.cut_back());
            return Err(fault(&self.path, error));
        }
        self.length += text.len() as u64;
        Ok(())
    }

    fn cut_back(&self) -> io::Result<()> {
        self.file.set_len(self.length)?;
        (&self.file).seek(SeekFrom::End(0)).map(drop)
    }
}

/// Whether this is the start of one of our lines, cut off by the end of the file.
fn is_torn(line: &[u8]) -> bool {
    let start = format!("(;GM[Othello]PC[{SITE}]");
    let is_whole = line.ends_with(b"\n") || line.trim_ascii_end().ends_with(b";)");
    !is_whole
        && (line.len() as u64) < LONGEST_LINE_BYTES
        && line.iter().zip(start.bytes()).all(|(&found, expected)| found == expected)
}
