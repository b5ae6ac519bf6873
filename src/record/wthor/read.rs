//! Reading WTHOR's game files.

use std::io::{BufReader, Read};

use super::{GAME_BYTES, HEADER_BYTES, Header, MOVES_OFFSET, Names};
use crate::game::{Move, Position, Rules, Score, Square};
use crate::record::details::WthorExtras;
use crate::record::error::malformed;
use crate::record::found::Located;
use crate::record::lines::Source;
use crate::record::setup::StatedRules;
use crate::record::{Date, Ending, Game, GameResult, Location, RecordError, RecordErrorKind};

pub(in crate::record) struct Decoder {
    source: BufReader<Source>,
    names: Names,
    header: Header,
    /// The games that the header still promises.
    left: u32,
    count: u64,
    ended: bool,
}

impl Decoder {
    pub(in crate::record) fn new(
        source: Source,
        names: Names,
        given: Option<Rules>,
    ) -> Result<Decoder, RecordError> {
        let stated = StatedRules { words: Some("othello"), ..StatedRules::default() };
        stated.settle(given)?;
        let source = BufReader::with_capacity(1 << 16, source);
        Ok(Decoder { source, names, header: Header::default(), left: 0, count: 0, ended: false })
    }

    pub(in crate::record) fn next(&mut self, needs_moves: bool) -> Option<Located> {
        if self.ended {
            return None;
        }
        let bytes = self.next_bytes();
        self.ended = !matches!(bytes, Ok(Some(_)));
        self.count += 1;
        let location = Location::Record(self.count);
        Some(bytes.transpose()?.and_then(|bytes| {
            self.game_of(&bytes, needs_moves)
                .map(|game| (game, location))
                .map_err(|fault| fault.at(location))
        }))
    }

    fn next_bytes(&mut self) -> Result<Option<[u8; GAME_BYTES]>, RecordError> {
        let refuse = |cause: &str| Err(malformed(cause));
        // Files that were joined have a header at each seam.
        while self.left == 0 {
            let mut bytes = [0; HEADER_BYTES];
            let length = self.fill(&mut bytes)?;
            self.header = match Header::parse(&bytes[..length]) {
                _ if length == 0 => return Ok(None),
                None => return refuse("the file goes on after the games that its header counts"),
                Some(Header { games: 0, names: 1.., .. }) => {
                    return refuse("this is a WTHOR name file; give the .wtb file beside it");
                }
                Some(Header { board_size: 10, .. } | Header { kind: 1.., .. }) => {
                    return refuse("of WTHOR's files, only those of 8x8 games can be read");
                }
                Some(header) => header,
            };
            self.left = self.header.games;
        }
        let mut bytes = [0; GAME_BYTES];
        if self.fill(&mut bytes)? < GAME_BYTES {
            let cause =
                format!("the file is cut short: its header counts {} games", self.header.games);
            return Err(malformed(cause).at(Location::Record(self.count + 1)));
        }
        self.left -= 1;
        Ok(Some(bytes))
    }

    /// Reads until `bytes` is full or the input ends, and returns how many were read.
    fn fill(&mut self, bytes: &mut [u8]) -> Result<usize, RecordError> {
        let mut length = 0;
        while length < bytes.len() {
            match self.source.read(&mut bytes[length..]) {
                Ok(0) => break,
                Ok(more) => length += more,
                Err(error) => return Err(RecordErrorKind::Io.because(error)),
            }
        }
        Ok(length)
    }

    fn game_of(&self, bytes: &[u8; GAME_BYTES], needs_moves: bool) -> Result<Game, RecordError> {
        let moves = if needs_moves { &bytes[MOVES_OFFSET..] } else { &[] };
        let length = moves.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
        let mut game = replay(&moves[..length])?;
        let numbers =
            [0, 2, 4].map(|offset| u16::from_le_bytes([bytes[offset], bytes[offset + 1]]));
        game.event = self.names.events.name(numbers[0]);
        game.players[0].name = self.names.players.name(numbers[1]);
        game.players[1].name = self.names.players.name(numbers[2]);
        game.date =
            (1..=9999).contains(&self.header.year).then_some(Date::Year(self.header.year as i16));
        let (black_discs, theoretical_discs) = (i32::from(bytes[6]), bytes[7]);
        let score = Score::from_discs(2 * black_discs - 64);
        game.recorded_result =
            (black_discs <= 64).then(|| GameResult::by_score(score, Ending::Normal));
        game.wthor = Some(WthorExtras {
            numbers,
            theoretical_discs,
            solved_empties: self.header.solved_empties,
        });
        Ok(game)
    }
}

fn replay(codes: &[u8]) -> Result<Game, RecordError> {
    let square_of =
        |&code: &u8| Square::new((code % 10).wrapping_sub(1), (code / 10).wrapping_sub(1));
    if let Some(game) = Game::of_standard_squares(codes.iter().map(square_of)) {
        return Ok(game);
    }
    let mut game = Game::new(Position::default());
    for code in codes {
        let square = square_of(code)
            .ok_or_else(|| game.at_next_move(format!("the byte {code} is no square")))?;
        game.push_recorded(None, Move::Place(square).into())?;
    }
    Ok(game)
}
