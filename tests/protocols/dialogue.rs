//! Exchanges in the notation of `protocol.md`.
//!
//! `> ` starts a line to send and `< ` a line to expect, in which `...` stands for any text.
//! `...` alone stands for any number of lines.

use crate::process::Process;

const ANYTHING: &str = "...";

pub fn fits(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once(ANYTHING) else { return pattern == line };
    line.strip_prefix(start).is_some_and(|line| {
        (0..=line.len()).any(|skipped| line.get(skipped..).is_some_and(|end| fits(rest, end)))
    })
}

/// Holds the exchange, and returns whether it ends by allowing any lines.
pub fn talk(engine: &mut Process, script: &str) -> bool {
    let mut skipping = false;
    for step in script.lines().map(str::trim).filter(|step| !step.is_empty()) {
        let text = step.get(2..).unwrap_or("");
        match &step[..1] {
            ">" => engine.send(text),
            "<" => loop {
                let line = engine.line();
                if fits(text, line.trim_end()) {
                    break skipping = false;
                }
                // An error is never part of the lines that `...` stands for.
                let is_error = ["error", "illegal"].iter().any(|w| line.to_lowercase().contains(w));
                assert!(skipping && !is_error, "expected {text:?}, got {line:?} in\n{script}");
            },
            _ if step == ANYTHING => skipping = true,
            _ => panic!("{step:?} is no step of an exchange"),
        }
    }
    skipping
}

/// Holds the exchange with a new engine, which must then exit cleanly with nothing more to say.
pub fn dialogue(arguments: &str, script: &str) {
    let mut engine = Process::outflank(arguments);
    let open_ended = talk(&mut engine, script);
    let (rest, status) = engine.finish();
    assert!(status.success(), "{status} after\n{script}");
    assert!(open_ended || rest.is_empty(), "{rest:#?} after\n{script}");
}

/// The output of an engine that gets all of `input` at once.
pub fn piped(arguments: &str, input: &str) -> Vec<String> {
    let mut engine = Process::outflank(arguments);
    engine.send(input);
    let (lines, status) = engine.finish();
    assert!(status.success(), "{status} after {lines:#?}");
    lines
}

/// What follows `start` in each line that starts with it.
pub fn each_after<'a>(start: &str, lines: &'a [String]) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(start)).collect()
}

#[test]
fn dots_stand_for_any_text_and_nothing_else_does() {
    assert!(fits("a ... c ...", "a b b c d"));
    assert!(!fits("a ... c", "a b c d"));
    assert!(!fits("a", "a b"));
}

#[test]
fn the_examples_of_the_manual_hold() {
    let manual = include_str!("../../protocol.md").replace('\r', "");
    let examples: Vec<&str> = manual.split("```exchange\n").skip(1).collect();
    assert!(examples.len() >= 10);
    for example in examples {
        let (call, script) = example.split_once("```").unwrap().0.split_once('\n').unwrap();
        dialogue(call.strip_prefix("$ outflank").unwrap(), script);
    }
}
