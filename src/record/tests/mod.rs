//! The readers and writers, through the one [`Reader`] and [`Writer`].

mod arrival;
mod exports;
mod markup;
mod notations;
mod pictures;
mod plain_text;
mod round_trips;
mod samples;
mod trees;
mod wthor;

use super::{Format, Game, Reader, Writer};
use crate::game::Position;

/// A finished game of 60 moves.
const WHOLE_GAME: &str = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7\
                          g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1";
/// After these moves Black must pass, and White can play e3.
const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";
const START: &str = "---------------------------OX------XO--------------------------- X";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Game, String>> {
    let reader = Reader::new(std::io::Cursor::new(bytes.as_ref().to_vec()));
    reader.map(|read| read.map_err(|error| error.to_string())).collect()
}

/// Each game as its transcript, and each refusal as its message.
fn outline(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let transcript = |game: Game| game.to_text(Format::Transcript).unwrap();
    read(bytes).into_iter().map(|read| read.map_or_else(|error| error, transcript)).collect()
}

fn game(text: &str) -> Game {
    text.parse().unwrap_or_else(|error| panic!("{error} in {text}"))
}

fn written(games: &[Game], format: Format) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format);
    games.iter().for_each(|game| writer.write(game).unwrap());
    writer.finish().unwrap()
}

/// Up to `plies` random moves.
fn random_game(start: Position, plies: usize, random: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(start);
    for _ in 0..plies {
        let Some(played) = random.choice(game.position().legal_moves()) else { break };
        game.play(played).unwrap();
    }
    game
}
