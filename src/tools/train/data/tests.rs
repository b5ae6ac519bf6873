//! Training data, read as games.

use std::io::Cursor;

use super::{Batch, Label, Recipe, Turn};
use crate::game::{Move, Rules, Score};
use crate::record::{Format, Reader, RecordErrorKind};

/// A batch of one game, whose first move has no score.
fn batch(rules: &str, moves: &str) -> Vec<u8> {
    let turn = |(played, index): (Move, i16)| {
        let label = if index == 0 { Label::None } else { Label::Searched };
        Turn { played, score: -150 * index, label, deviates: index == 2 }
    };
    let turns = Move::parse_list(moves).unwrap().into_iter().zip(0..).map(turn).collect();
    let batch = Batch { rules: rules.parse().unwrap(), seed: 1, first_game: 0, games: vec![turns] };
    batch.to_bytes(Recipe { depth: 2, solve_from: 8, weights: 0 })
}

#[test]
fn stored_games_have_their_rules_moves_and_scores() {
    let bytes = [batch("othello", "f5d6c3"), batch("6x6", "e4")].concat();
    let [Ok(first), Ok(second)] = &Vec::from_iter(Reader::new(Cursor::new(bytes.clone())))[..]
    else {
        panic!("two games are expected")
    };
    let scores = [None, Some(-150), Some(-300)].map(|score| score.map(Score::from_centidiscs));
    assert_eq!(Vec::from_iter(first.move_scores()), scores);
    assert_eq!((second.rules().to_string(), second.moves().count()), ("6x6".into(), 1));

    let mut given = Reader::new(Cursor::new(bytes)).with_rules(Rules::OTHELLO);
    assert_eq!(given.nth(1).unwrap().unwrap_err().kind(), RecordErrorKind::Rules);
}

#[test]
fn a_damaged_batch_is_named_and_the_others_are_read() {
    let mut batches = ["f5d6", "f5f6", "f5a1", "f5f4", "f5f4"].map(|moves| batch("othello", moves));
    batches[1][30] ^= 1;
    batches[4].pop();
    let outline = Reader::new(Cursor::new(batches.concat())).map(|read| {
        read.map_or_else(|it| it.to_string(), |it| it.to_text(Format::Transcript).unwrap())
    });
    assert_eq!(
        Vec::from_iter(outline),
        [
            "f5d6",
            "record 2: the file is damaged: its checksum is wrong",
            "record 3: move 2: illegal move a1: it flips no disc for White",
            "f5f4",
            "record 5: the file is truncated",
        ]
    );
}
