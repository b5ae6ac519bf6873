//! Writing WTHOR's game files.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use super::{GAME_BYTES, Header, MOVES_OFFSET, Names};
use crate::game::{Move, Rules};
use crate::platform::storage::{self, Spool};
use crate::record::{Ending, Format, Game, Loss, WriteError};

/// More discs than a board holds.
const NO_SCORE: u8 = u8::MAX;
/// With one empty square, the score that was played is the perfect one. Edax writes this too.
const UNSOLVED: u8 = 1;

/// Collects games, because the header before them tells their number.
pub(in crate::record) struct Encoder {
    games: BufWriter<Spool>,
    header: Header,
    has_mixed_depths: bool,
    pub(in crate::record) has_game_without_score: bool,
    /// Without names, a game keeps the numbers that it was read with.
    pub(in crate::record) names: Option<Names>,
}

impl Encoder {
    pub(in crate::record) fn new() -> Encoder {
        let header = Header { board_size: 8, ..Header::default() };
        Encoder {
            games: BufWriter::new(storage::spool()),
            header,
            has_mixed_depths: false,
            has_game_without_score: false,
            names: None,
        }
    }

    pub(in crate::record) fn add(
        &mut self,
        game: &Game,
        loss: &mut Loss,
    ) -> Result<(), WriteError> {
        if self.header.games == u32::MAX {
            return Err(WriteError::cannot_hold(Format::Wthor, "more games"));
        }
        let numbers = match &mut self.names {
            Some(names) => names.numbers_for(game, loss)?,
            None => game.wthor.map_or([0; 3], |extras| extras.numbers),
        };
        let has_names = game.event.is_some() || game.players.iter().any(|it| it.name.is_some());
        if has_names && self.names.is_none() && game.wthor.is_none() {
            loss.add("names, which need files of their own");
        }
        let mut bytes = [0; GAME_BYTES];
        bytes[..6].copy_from_slice(numbers.map(u16::to_le_bytes).as_flattened());
        bytes[6] = black_discs(game).unwrap_or(NO_SCORE);
        self.has_game_without_score |= bytes[6] == NO_SCORE;
        bytes[7] = game.wthor.map_or(bytes[6], |extras| extras.theoretical_discs);
        for (byte, square) in
            bytes[MOVES_OFFSET..].iter_mut().zip(game.moves().filter_map(Move::square))
        {
            *byte = 10 * (square.row() + 1) + square.column() + 1;
        }
        self.games.write_all(&bytes)?;

        // The header has one year and one depth for all games; the year 0 says that they differ.
        let year =
            game.date.as_ref().and_then(|date| u16::try_from(date.year()?).ok()).unwrap_or(0);
        let solved_empties = game.wthor.map_or(UNSOLVED, |extras| extras.solved_empties);
        let header = &mut self.header;
        if header.games == 0 {
            (header.year, header.solved_empties) = (year, solved_empties);
        }
        if header.year != year {
            header.year = 0;
            loss.add("the years, since a WTHOR file has only one");
        }
        if header.solved_empties != solved_empties {
            (header.solved_empties, self.has_mixed_depths) = (UNSOLVED, true);
            loss.add("WTHOR's perfect scores");
        }
        header.games += 1;
        Ok(())
    }

    pub(in crate::record) fn finish(self, output: &mut impl Write) -> io::Result<()> {
        let mut games = self.games.into_inner().map_err(io::IntoInnerError::into_error)?;
        games.rewind()?;
        output.write_all(&self.header.to_bytes())?;
        let (mut games, mut output) = (BufReader::new(games), BufWriter::new(output));
        let mut bytes = [0; GAME_BYTES];
        for _ in 0..self.header.games {
            games.read_exact(&mut bytes)?;
            if self.has_mixed_depths {
                bytes[7] = bytes[6];
            }
            output.write_all(&bytes)?;
        }
        output.flush()
    }
}

/// Black's discs at the end. Of the wins without a score, only a game that was given up has any.
fn black_discs(game: &Game) -> Option<u8> {
    let result = game.result()?;
    let is_given_up = !matches!(result.ending, Ending::Normal | Ending::Agreement);
    let is_counted = result.score.is_some() || result.winner.is_none() || is_given_up;
    let lead = is_counted.then(|| result.counted_score(Rules::OTHELLO))?.rounded();
    // An odd lead rounds toward the winner.
    Some((32 + (lead + lead.signum()) / 2).clamp(0, 64) as u8)
}

/// Whether the game has a perfect score, or the number of a name that no name file gave.
pub(in crate::record) fn has_extras(game: &Game) -> bool {
    let names = [&game.event, &game.players[0].name, &game.players[1].name];
    game.wthor.is_some_and(|extras| {
        extras.solved_empties != UNSOLVED
            || extras.numbers.iter().zip(names).any(|(&number, name)| number > 0 && name.is_none())
    })
}
