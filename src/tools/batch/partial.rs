//! The journal of a run with `--output`.
//!
//! It is JSON lines: a [`Heading`], then an [`Entry`] for each result, in input order. In version 2,
//! each entry begins with a field `seal`, the checksum of the rest of its line. Version 1 has neither
//! that nor the checksums of the weights and of a game's details.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::output::partial_of;
use super::{Item, Piece};
use crate::game::{Color, Score};
use crate::platform::storage::AtomicFile;
use crate::record::{InputError, Player, Row};
use crate::tools::jobs::journal::{Journal, Layout};
use crate::tools::jobs::{Failure, Outcome};

const VERSION: u32 = 2;
const LAYOUT: Layout = Layout::lines(|line| line.starts_with(b"{") && !line.ends_with(b"\n"));
const REMEDY: &str = "delete it to start afresh";

#[derive(Serialize, Deserialize)]
struct Heading {
    outflank_partial: u32,
    /// The command and the options that shape its results.
    call: String,
    /// The checksum of `--eval-file`.
    weights: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Entry<P> {
    checksum: u32,
    details: Option<u32>,
    #[serde(flatten)]
    piece: P,
}

type Entries = Box<dyn Iterator<Item = io::Result<Entry<Piece>>>>;

pub(super) struct Partial {
    journal: Journal,
    output: PathBuf,
    /// The results of earlier runs whose items the input has not yet come to.
    earlier: Entries,
    unclaimed: usize,
    /// Whether it is of version 1, whose results have none of the later columns.
    pub(super) is_first_version: bool,
}

impl Partial {
    /// Opens or starts the journal of the file `output`.
    pub(super) fn open(output: &Path, call: String, weights: Option<u32>) -> Outcome<Partial> {
        let heading = Heading { outflank_partial: VERSION, call, weights };
        let (mut lines, mut version) = (0, VERSION);
        let mut journal = Journal::open(&partial_of(output), &LAYOUT, |line| {
            lines += 1;
            if lines == 1 {
                version =
                    check_heading(line, &heading).map_err(|why| format!("{why}; {REMEDY}"))?;
            } else if !is_intact(line, version) {
                return Err("it is damaged; delete that line and all after it to go on".into());
            }
            Ok(())
        })?;
        if lines == 0 {
            journal.append(format!("{}\n", json!(heading)).as_bytes())?;
        }
        let (earlier, unclaimed) = (entries(journal.path())?, lines.max(1) - 1);
        Ok(Partial {
            journal,
            output: output.into(),
            earlier,
            unclaimed,
            is_first_version: version == 1,
        })
    }

    pub(super) fn unclaimed(&self) -> usize {
        self.unclaimed
    }

    /// The next result of an earlier run, which must be for the item with these checksums.
    pub(super) fn claim(&mut self, item: Checksums) -> Outcome<Piece> {
        self.unclaimed -= 1;
        match self.earlier.next().transpose()? {
            Some(entry)
                if entry.checksum == item.moves
                    && entry.details.is_none_or(|it| it == item.details) =>
            {
                Ok(entry.piece)
            }
            _ => Err(self.other_input()),
        }
    }

    pub(super) fn check_all_claimed(&self) -> Outcome {
        if self.unclaimed == 0 { Ok(()) } else { Err(self.other_input()) }
    }

    fn other_input(&self) -> Failure {
        self.journal.unusable(format!("it was begun on another input; {REMEDY}"))
    }

    pub(super) fn append(&mut self, item: Checksums, piece: &Piece) -> Outcome {
        let entry = Entry { checksum: item.moves, details: Some(item.details), piece };
        let fields = format!("{}\n", json!(entry)).split_off(1);
        self.journal.append((seal(fields.as_bytes()) + &fields).as_bytes())
    }

    /// Writes the finished output, and deletes the journal.
    pub(super) fn publish(self, header: &str, footer: &str) -> Outcome {
        let entries = entries(self.journal.path())?;
        let write = || {
            let mut output = AtomicFile::create(&self.output)?;
            output.write_all(header.as_bytes())?;
            for entry in entries {
                output.write_all(entry?.piece.text.as_bytes())?;
            }
            output.write_all(footer.as_bytes())?;
            output.commit()
        };
        write().map_err(|cause| Failure::in_file(&self.output, cause))?;
        self.discard()
    }

    pub(super) fn discard(self) -> Outcome {
        drop(self.earlier);
        self.journal.delete()
    }
}

/// Returns the file's version.
fn check_heading(line: &[u8], wanted: &Heading) -> Result<u32, String> {
    let Heading { outflank_partial: version, call, weights } =
        serde_json::from_slice(line).map_err(|_| "it is not a file of partial results")?;
    match version {
        _ if version > VERSION => Err("it is from a later release".into()),
        _ if call != wanted.call => Err(format!("it was begun as `{}`", call.escape_debug())),
        2.. if weights != wanted.weights => Err("its --eval-file has changed since".into()),
        _ => Ok(version),
    }
}

/// What goes before an entry's other fields.
fn seal(fields: &[u8]) -> String {
    format!("{{\"seal\":\"{:08x}\",", crc32fast::hash(fields.trim_ascii_end()))
}

fn is_intact(line: &[u8], version: u32) -> bool {
    let parts = line.split_at_checked(seal(b"").len());
    let is_sealed = parts.is_some_and(|(start, fields)| start == seal(fields).as_bytes());
    (is_sealed || version == 1) && serde_json::from_slice::<Entry<Piece>>(line).is_ok()
}

fn entries(path: &Path) -> Outcome<Entries> {
    let file = File::open(path).map_err(|cause| Failure::in_file(path, cause))?;
    let lines = BufReader::new(file).lines().skip(1);
    Ok(Box::new(lines.map(|line| Ok(serde_json::from_str(&line?)?))))
}

/// What tells an item from any other. What goes into these is part of the format.
#[derive(Clone, Copy)]
pub(super) struct Checksums {
    /// Of its place in the input, its start, its moves and its answers.
    moves: u32,
    /// Of all else that a result may show.
    details: u32,
}

impl Checksums {
    pub(super) fn of(Item { index, game, ply }: &Item) -> Checksums {
        let moves = game.moves().map(|played| played.to_string());
        let answers = game.answers.iter().map(|it| format!("{}:{}", it.played, it.score));
        let words: Vec<String> = moves.chain(answers).collect();
        let text = format!("{index} {} {} {}", game.rules(), game.start(), words.join(" "));
        let player = |it: &Player| json!([it.name, it.rating, it.clock.map(|it| it.to_string())]);
        let times = Vec::from_iter(game.turns().map(|turn| turn.time));
        let notes = [&game.event, &game.site, &game.round, &game.comment, &game.date()];
        let result = game.result().map(|it| {
            (it.winner.map(Color::index), it.score.map(Score::centidiscs), it.ending as u8)
        });
        let players = game.players.each_ref().map(player);
        let details = json!([ply, players, notes, result, game.komi, times, cells(&game.row)]);
        Checksums { moves: checksum(text), details: checksum(details) }
    }

    pub(super) fn of_refusal(index: u64, error: &InputError) -> Checksums {
        Checksums { moves: checksum(index), details: checksum(cells(&error.row)) }
    }
}

fn cells(row: &Option<Arc<Row>>) -> Value {
    json!(row.as_ref().map(|row| (&*row.names, &row.cells)))
}

fn checksum(text: impl ToString) -> u32 {
    crc32fast::hash(text.to_string().as_bytes())
}
