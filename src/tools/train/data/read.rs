//! Reading training data as games.

use std::io::{BufReader, Read};

use super::codec::{Batch, Label, Turn as StoredTurn, is_start};
use crate::game::{Position, Rules, Score};
use crate::platform::frame::{self, FrameError};
use crate::record::{BinaryFormat, Game, RecordError, RecordErrorKind, Turn};

/// What lets every reader of games read training data.
pub(crate) const AS_GAMES: BinaryFormat = BinaryFormat {
    is_start,
    unread: "how the games were played and scored",
    read: |source, given| {
        let (source, games) = (Some(BufReader::new(source)), Default::default());
        Box::new(Decoder { source, given, rules: Rules::OTHELLO, games })
    },
};

struct Decoder {
    /// `None` once no further batch can be found.
    source: Option<BufReader<Box<dyn Read + Send>>>,
    given: Option<Rules>,
    /// The rules and the remaining games of the batch in hand.
    rules: Rules,
    games: std::vec::IntoIter<Vec<StoredTurn>>,
}

impl Iterator for Decoder {
    type Item = Result<Game, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(turns) = self.games.next() {
                return Some(game_of(self.rules, &turns));
            } else if let Err(fault) = self.next_batch()? {
                return Some(Err(fault));
            }
        }
    }
}

impl Decoder {
    fn next_batch(&mut self) -> Option<Result<(), RecordError>> {
        let (mut source, mut bytes) = (self.source.take()?, Vec::new());
        let batch = match frame::read(&mut source, &mut bytes) {
            Ok(0) => return None,
            Ok(_) => Batch::read(&mut frame::Reader(&bytes)),
            Err(error) => return Some(Err(RecordErrorKind::Io.because(error))),
        };
        // The batches after a damaged one may be sound.
        self.source = matches!(batch, Ok(_) | Err(FrameError::Damaged(_))).then_some(source);
        Some(batch.map_err(|it| RecordErrorKind::Malformed.because(it)).and_then(|batch| {
            if let Some(given) = self.given.filter(|&given| given != batch.rules) {
                let cause =
                    format!("the game is recorded under the rules {}, not {given}", batch.rules);
                return Err(RecordErrorKind::Rules.because(cause));
            }
            (self.rules, self.games) = (batch.rules, batch.games.into_iter());
            Ok(())
        }))
    }
}

fn game_of(rules: Rules, turns: &[StoredTurn]) -> Result<Game, RecordError> {
    let mut game = Game::new(Position::start(rules));
    for turn in turns {
        let score = (turn.label != Label::None).then(|| Score::from_centidiscs(turn.score.into()));
        game.push_recorded(None, Turn { played: turn.played, score, time: None })?;
    }
    Ok(game)
}
