//! A second opinion on finished games, from GRhino.

use outflank::{Color, Game, Move};

use crate::desktop::installed;
use crate::process::Process;

/// Reads moves as any protocol writes them; forced passes may be left out.
pub fn game_of<'a>(start: &str, moves: impl IntoIterator<Item = &'a str>) -> Game {
    let mut game = Game::new(outflank::Position::start(start.parse().unwrap()));
    for written in moves {
        game.play(crate::games::read_move(written)).unwrap();
    }
    game
}

/// Checks that gtp-rhino finds each move legal and the game over, with the same score.
pub fn confirm(game: &Game) {
    let mut rhino = Process::spawn(&mut installed("gtp-rhino"));
    for (side, played) in ["black", "white"].into_iter().cycle().zip(game.moves()) {
        if played != Move::Pass {
            rhino.gtp(&format!("play {side} {played}")).unwrap();
        }
    }
    let lead = game.position().final_score_for(Color::Black).rounded();
    let score = rhino.gtp("final_score").unwrap().replace("B+", "").replace("W+", "-");
    assert_eq!(score.parse(), Ok(lead));
}

/// Plays games until one holds a pass. `play` gets the game's number, from 1.
pub fn until_a_pass(mut play: impl FnMut(u32) -> Game) {
    assert!((1..=8).any(|number| play(number).moves().any(|played| played == Move::Pass)));
}
