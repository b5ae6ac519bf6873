//! Fairy-Stockfish's own rules and notation, through pyffish.

use std::collections::BTreeSet;
use std::process::Command;

use crate::desktop::python;
use crate::process::Process;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients/ask_pyffish.py");

pub struct Pyffish(Process);

impl Pyffish {
    pub fn new() -> Pyffish {
        Pyffish(Process::spawn(Command::new(python()).arg(SCRIPT)))
    }

    /// The FEN and the legal moves after `moves`.
    pub fn after(&mut self, variant: &str, moves: &[String]) -> (String, BTreeSet<String>) {
        self.0.send(&format!("{variant} {}", moves.join(" ")));
        let line = self.0.line();
        let (fen, legal) = line.split_once('|').unwrap();
        (fen.into(), legal.split_whitespace().map(String::from).collect())
    }
}

pub fn is_pass(word: &str) -> bool {
    !word.starts_with("P@")
}

fn legal_moves(engine: &mut Process, position: &str) -> BTreeSet<String> {
    engine.send(&format!("position {position}\ngo perft 1"));
    let lines = engine.through("Nodes searched");
    assert!(!lines.concat().contains("error"), "{lines:?}");
    lines[..lines.len() - 1]
        .iter()
        .filter_map(|line| line.strip_suffix(": 1"))
        .map(String::from)
        .collect()
}

#[test]
#[ignore = "needs pyffish"]
fn installed_pyffish_agrees_on_every_move_of_random_games() {
    let (mut pyffish, mut rng) = (Pyffish::new(), fastrand::Rng::with_seed(1971));
    for (variant, games) in [("flipello", 6), ("flipello10", 4), ("flipersi", 6)] {
        let mut engine = Process::outflank("");
        engine.send(&format!("setoption name UCI_Variant value {variant}"));
        let mut passes = 0;
        for _ in 0..games {
            let mut moves = Vec::new();
            loop {
                let (fen, legal) = pyffish.after(variant, &moves);
                for position in
                    [format!("startpos moves {}", moves.join(" ")), format!("fen {fen}")]
                {
                    assert_eq!(legal_moves(&mut engine, &position), legal, "{variant} {position}");
                }
                let Some(next) = rng.choice(legal) else { break };
                passes += u32::from(is_pass(&next));
                moves.push(next);
            }
        }
        assert_eq!(passes > 0, variant != "flipersi");
    }
}
