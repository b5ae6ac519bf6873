//! The mock engine, which is this test program started again with a script as its arguments.
//!
//! A rule `PREFIX=>REPLY` answers the commands that start with `PREFIX`; `{}` in the reply stands
//! for the rest of the command, and a reply that starts with `!` is a misdeed. Commands without a
//! rule go to an [`InstantEngine`], whose score the word `score=N` sets.

use std::fs::File;
use std::process::{Command, exit};
use std::time::Duration;
use std::{env, io, thread};

use crate::instant_engine::InstantEngine;

/// Every mock holds a shared lock on this file for as long as it lives.
pub const ALIVE: &str = "alive";
/// With this word in the script, only the first process to start follows the rules.
pub const ONCE: &str = "once";
const ENTRY: [&str; 5] = ["--ignored", "--exact", "--nocapture", "mock::engine", "as-engine"];
const LINGER: &str = "linger";

/// The value of `--engine` for a mock.
pub fn scripted(protocol: &str, script: &[&str]) -> String {
    let program = env::current_exe().unwrap().to_str().unwrap().replace('\\', "/");
    let words = [&[program.as_str()], &ENTRY[..], script].concat();
    format!("{protocol}:{}", shell_words::join(words))
}

/// A mock that does nothing wrong.
pub fn sound() -> String {
    scripted("uci", &[])
}

#[test]
#[ignore = "not a test: the mock engine's entry point"]
fn engine() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    if !ENTRY.into_iter().all(has) {
        return;
    }
    let alive = File::options().create(true).append(true).read(true).open(ALIVE).unwrap();
    alive.lock_shared().unwrap();
    // Ends the test harness's unfinished line.
    println!();
    if has(LINGER) {
        println!("lingering");
        hang();
    }
    let follows_rules = !has(ONCE) || File::create_new(ONCE).is_ok();
    let rules: Vec<_> = arguments.iter().filter_map(|rule| rule.split_once("=>")).collect();
    let mut engine = InstantEngine::default();
    let score = arguments.iter().find_map(|word| word.strip_prefix("score=")?.parse().ok());
    engine.score = score.unwrap_or(125);
    for command in io::stdin().lines().map_while(Result::ok).take_while(|line| line != "quit") {
        let apply = |(prefix, reply): &(&str, &str)| {
            Some(reply.replace("{}", command.strip_prefix(prefix)?.trim()))
        };
        let scripted = rules.iter().find_map(apply).filter(|_| follows_rules);
        if let Some(reply) = scripted.or_else(|| engine.answer(&command)) {
            perform(&reply);
        }
    }
    exit(0);
}

fn perform(reply: &str) {
    match reply {
        "!exit" => {
            eprintln!("out of cheese");
            exit(3);
        }
        "!hang" => hang(),
        "!flood" => loop {
            println!("{}", "chatter ".repeat(1000));
        },
        "!chatter" => loop {
            print!("{}", ".\n".repeat(1000));
        },
        "!endless-line" => loop {
            print!("{}", "x".repeat(10_000));
        },
        "!leave-a-child" => {
            let mut child = Command::new(env::current_exe().unwrap());
            drop(child.args(ENTRY).arg(LINGER).status());
        }
        _ => println!("{reply}"),
    }
}

/// Deaf to `quit` and to the end of input, and for longer than any test waits.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(300));
    exit(4)
}
