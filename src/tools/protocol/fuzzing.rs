//! The fuzz target for the engine loop.

use std::io;

use super::{Choice, Protocol, Session};
use crate::game::Rules;
use crate::tools::protocol::wire::input::Line;

/// Lines with these words would reach files, or ask for much memory or many threads.
const UNSAFE_WORDS: [&str; 6] = ["file", "loadsgf", "hash", "memory", "threads", "cores"];
/// So would these commands of Edax's console.
const UNSAFE_COMMANDS: [&str; 9] = ["s", "save", "o", "open", "load", "solve", "h", "n", "n-tasks"];

/// Runs each line in the protocol that the first selects. Every search is stopped at once.
pub fn protocols(bytes: &[u8]) {
    let lines = bytes.split(|&byte| byte == b'\n').map(Line::new).filter(|line| {
        let letters = line.text.to_lowercase().replace(|c: char| !c.is_ascii_alphabetic(), "");
        let letters = letters.replace("feedhash", "");
        !UNSAFE_WORDS.iter().any(|word| letters.contains(word))
    });
    let mut lines = lines.peekable();
    let detect = |line: &Line| Protocol::detect(&line.text, Choice::Detected, Rules::OTHELLO);
    let Some(protocol) = lines.peek().and_then(detect) else { return };
    let is_safe = |line: &Line| {
        let mut words = line.text.split_whitespace().map(str::to_lowercase);
        protocol != Protocol::Edax || !words.any(|word| UNSAFE_COMMANDS.contains(&&*word))
    };
    let mut session =
        Session::new(Box::new(io::sink()), Box::new(io::sink())).expect("the engine starts");
    session.set_option("Hash", "1").expect("a megabyte is free");
    let mut front = protocol.front_end(&session).expect("every protocol plays Othello");
    front.greet(&mut session);
    for line in lines.filter(is_safe) {
        front.turn(&line.text);
        match line.flaw.filter(|&flaw| !front.tolerates(flaw)) {
            Some(flaw) => front.reject(&mut session, &line.text, flaw),
            None => front.execute(&mut session, &line.text),
        }
        front.stop(&mut session);
        front.cancel(&mut session);
    }
}
