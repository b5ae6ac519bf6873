//! Where each game of a match's file begins and ends, in GGF, SGF and PGN.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use crate::record::Format;
use crate::tools::jobs::journal::{LONGEST_LINE_BYTES, Layout};
use crate::tools::jobs::warn;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub(super) format: Format,
    /// What each of our games begins with, and what follows it.
    start: &'static str,
    pub(super) end: &'static str,
    pub(super) layout: Layout,
}

const GGF: Dialect = Dialect {
    format: Format::Ggf,
    start: "(;GM[Othello]PC[outflank match]",
    end: "\n",
    layout: Layout::lines(|line| GGF.is_torn(line, |text| text.ends_with(";)"))),
};
const SGF: Dialect = Dialect {
    format: Format::Sgf,
    start: "(;FF[4]GM[2]",
    end: "\n",
    layout: Layout {
        entry: "game",
        read: |source, game| read_lines(source, game, |line| line.ends_with(b"])")),
        is_torn: |game| SGF.is_torn(game, |text| text.ends_with("])")),
    },
};
const PGN: Dialect = Dialect {
    format: Format::Pgn,
    start: "[Event \"format=",
    end: "\n\n",
    layout: Layout {
        entry: "game",
        read: |source, game| {
            // A blank line follows the tags, and another the moves.
            let mut blocks = 0;
            let mut is_in_block = false;
            read_lines(source, game, |line| {
                blocks += u32::from(
                    std::mem::replace(&mut is_in_block, !line.is_empty()) && line.is_empty(),
                );
                blocks == 2
            })
        },
        is_torn: |game| {
            PGN.is_torn(game, |text| {
                let last = text.split_whitespace().last().unwrap_or_default();
                text.contains(&format!("[Result \"{last}\"]"))
            })
        },
    },
};

impl Dialect {
    /// A file with games in it keeps its format, and a new one goes by its name.
    pub(super) fn of(path: &Path) -> Dialect {
        let mut first = Vec::new();
        if path.is_file() {
            // Opening the journal reports a file that cannot be read.
            drop(File::open(path).and_then(|file| file.take(3).read_to_end(&mut first)));
        }
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if first.is_empty() && (extension == "wtb" || extension == "obf") {
            warn(format!("{}: that format cannot hold a match, so this is GGF", path.display()));
        }
        let fits = |dialect: &Dialect| match first.len() {
            3 => dialect.start.as_bytes().starts_with(&first),
            _ => extension == dialect.format.extension(),
        };
        [SGF, PGN].into_iter().find(fits).unwrap_or(GGF)
    }

    /// Whether this is the start of one of our games, cut off by the end of the file.
    fn is_torn(&self, game: &[u8], is_whole: fn(&str) -> bool) -> bool {
        let text = String::from_utf8_lossy(game);
        let is_ours = self.start.starts_with(&*text) || text.starts_with(self.start);
        let is_one_game = text.matches(self.start).count() <= 1;
        let has_ended =
            is_whole(text.trim_end()) || self.format == Format::Ggf && text.ends_with('\n');
        is_ours && is_one_game && !has_ended
    }
}

/// Reads up to the line that `is_last` picks.
fn read_lines(
    source: &mut dyn BufRead,
    game: &mut Vec<u8>,
    mut is_last: impl FnMut(&[u8]) -> bool,
) -> io::Result<usize> {
    let mut source = source.take(LONGEST_LINE_BYTES);
    loop {
        let start = game.len();
        if source.read_until(b'\n', game)? == 0 || is_last(game[start..].trim_ascii()) {
            return Ok(game.len());
        }
    }
}
