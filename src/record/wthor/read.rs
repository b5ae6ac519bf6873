//! Reading WTHOR's game files.

use std::io::{BufReader, Read};

use super::{GAME_BYTES, HEADER_BYTES, Header, MOVES_OFFSET, Names};
use crate::game::{Move, Position, Score, Square};
use crate::record::details::WthorExtras;
use crate::record::error::{Located, malformed, refuse};
use crate::record::lines::{BUFFER_BYTES, Source};
use crate::record::{Date, Ending, Game, GameResult, Location, ReadOptions};
use crate::record::{RecordError, RecordErrorKind, setup};

pub(in crate::record) fn read(
    source: Source,
    names: Names,
    options: ReadOptions,
) -> Result<impl Iterator<Item = Located>, RecordError> {
    setup::rules(Some("othello"), options.rules)?;
    let source = BufReader::with_capacity(BUFFER_BYTES, source);
    let mut file = Some(Records { source, header: Header::default(), left: 0, bytes: Vec::new() });
    Ok((1..).map(Location::Record).map_while(move |location| {
        let records = file.as_mut()?;
        match records.advance(location).transpose()? {
            Ok(()) => Some(location.holds(records.game(&names, options))),
            // Where the records lie is not known any more.
            Err(fault) => file.take().and(Some(Err(fault))),
        }
    }))
}

struct Records {
    source: BufReader<Source>,
    header: Header,
    /// The games that the header still promises.
    left: u32,
    /// What was read last.
    bytes: Vec<u8>,
}

impl Records {
    /// Reads the bytes of the next game, if there is one.
    fn advance(&mut self, location: Location) -> Result<Option<()>, RecordError> {
        // Files that were joined have a header at each seam.
        while self.left == 0 {
            self.header = match Header::parse(self.fill(HEADER_BYTES)?) {
                _ if self.bytes.is_empty() => return Ok(None),
                None => refuse!("the file goes on after the games that its header counts"),
                Some(Header { games: 0, names: 1.., .. }) => {
                    refuse!("this is a WTHOR name file; give the .wtb file beside it")
                }
                Some(Header { board_size: 10, .. } | Header { kind: 1.., .. }) => {
                    refuse!("of WTHOR's files, only those of 8x8 games can be read")
                }
                Some(header) => header,
            };
            self.left = self.header.games;
        }
        if self.fill(GAME_BYTES)?.len() < GAME_BYTES {
            let count = self.header.games;
            let cause = format!("the file is cut short: its header counts {count} games");
            return Err(malformed(cause).at(location));
        }
        self.left -= 1;
        Ok(Some(()))
    }

    /// The next `length` bytes, or as many as are left.
    fn fill(&mut self, length: usize) -> Result<&[u8], RecordError> {
        self.bytes.clear();
        let read = self.source.by_ref().take(length as u64).read_to_end(&mut self.bytes);
        read.map(|_| &self.bytes[..]).map_err(|error| RecordErrorKind::Io.because(error))
    }

    fn game(&self, names: &Names, options: ReadOptions) -> Result<Game, RecordError> {
        let Records { bytes, header: Header { year, solved_empties, .. }, .. } = self;
        let moves = if options.skips_moves { &[] } else { &bytes[MOVES_OFFSET..] };
        let length = moves.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
        let mut game = replay(&moves[..length])?;
        let numbers = [0, 2, 4].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        game.event = names.events.name(numbers[0]);
        game.players[0].name = names.players.name(numbers[1]);
        game.players[1].name = names.players.name(numbers[2]);
        game.date = (1..=9999).contains(year).then_some(Date::Year(*year as i16));
        let (black_discs, theoretical_discs) = (i32::from(bytes[6]), bytes[7]);
        let result = GameResult::by_score(Score::from_discs(2 * black_discs - 64), Ending::Normal);
        game.recorded_result = (black_discs <= 64).then_some(result);
        game.wthor =
            Some(WthorExtras { numbers, theoretical_discs, solved_empties: *solved_empties });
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
