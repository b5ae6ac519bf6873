//! The fuzz target for the reader of the server's messages.

use std::time::{Duration, Instant};

use super::client::{Action, Client};
use super::message::read_messages;
use super::terms::Conditions;
use crate::engine::Line;
use crate::game::{Basis, Score};
use crate::record::{Format, Game};

/// Has `ann` hear the bytes, and answer each position with its first legal move. Every command must
/// be one plain line, and every saved game must read back.
pub fn ggs(mut bytes: &[u8]) {
    let conditions = Conditions {
        ask: None,
        accept: Some(Vec::new()),
        opponents: Vec::new(),
        least_time: Duration::ZERO,
        most_time: Duration::MAX,
        rated: false,
        tournaments: Vec::new(),
        matches: None,
    };
    let mut client = Client::new("ann".parse().expect("it is a name"), conditions);
    drop(read_messages(&mut bytes, |text| {
        client.hear(&text, Instant::now());
        while let Some((id, position, _)) = client.due() {
            let moves = vec![position.legal_moves()[0]];
            client.play(id, &Line { moves, score: Score::ZERO, basis: Basis::Estimate, depth: 1 });
        }
        client.upcoming();
        Ok(())
    }));
    client.quit();
    for action in client.actions {
        match action {
            Action::Send(command) => {
                let line = command.to_string();
                assert!(line.chars().all(|c| c.is_ascii_alphanumeric() || " ./-".contains(c)));
            }
            Action::Save(game) => {
                let text = game.to_text(Format::Ggf).expect("GGF holds every game of GGS");
                assert_eq!(text.parse::<Game>().expect(&text).position(), game.position());
            }
            _ => {}
        }
    }
}
