//! WTHOR, the binary database of the French Othello federation.

mod names;
mod read;
mod write;

pub(crate) use names::Names;
pub(super) use read::read;
pub(super) use write::{Encoder, has_extras};

pub(super) const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
/// Where a game's moves start, after three numbers and two scores.
const MOVES_OFFSET: usize = 8;

/// The start of a game file or a name file.
#[derive(Clone, Copy, Default)]
struct Header {
    games: u32,
    names: u16,
    year: u16,
    board_size: u8,
    kind: u8,
    solved_empties: u8,
}

impl Header {
    /// There is no magic number, but no text starts with a century, a month and a day as bytes.
    fn parse(bytes: &[u8]) -> Option<Header> {
        let bytes: &[u8; HEADER_BYTES] = bytes.first_chunk()?;
        let word = |offset: usize| u16::from_le_bytes([bytes[offset], bytes[offset + 1]]);
        let is_date = matches!(bytes, [19..=21, _, 0..=12, 0..=31, ..]);
        (is_date && matches!(bytes[12], 0 | 8 | 10)).then(|| Header {
            games: u32::from(word(4)) | u32::from(word(6)) << 16,
            names: word(8),
            year: word(10),
            board_size: bytes[12],
            kind: bytes[13],
            solved_empties: bytes[14],
        })
    }

    /// The header of a file that is made today.
    fn to_bytes(self) -> Vec<u8> {
        let today = jiff::tz::Offset::UTC.to_datetime(crate::platform::clock::now());
        let (century, year) = (today.year() / 100, today.year() % 100);
        let mut bytes = vec![century as u8, year as u8, today.month() as u8, today.day() as u8];
        bytes.extend(self.games.to_le_bytes());
        bytes.extend(self.names.to_le_bytes());
        bytes.extend(self.year.to_le_bytes());
        bytes.extend([self.board_size, self.kind, self.solved_empties, 0]);
        bytes
    }
}

pub(super) fn is_header(bytes: &[u8]) -> bool {
    Header::parse(bytes).is_some()
}
