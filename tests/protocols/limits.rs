//! Overlong and garbled lines, scarce memory, and pipes that close.

use crate::dialogue::talk;
use crate::process::Process;

const LONGEST_LINE_BYTES: usize = 1 << 20;

#[test]
fn an_overlong_line_gets_each_protocols_error_and_the_loop_goes_on() {
    let cases = [
        (
            "uci",
            "position ",
            "< info string error: ...\n> go\n< ... no position...\n< bestmove (none)",
        ),
        ("gtp", "5 play ", "< ?5 the line is longer than 1048576 bytes\n<\n> name\n< = Outflank"),
        ("nboard", "set game ", "< status Error: the line is longer...\n> ping 1\n< pong 1"),
        ("xboard", "quit ", "< Error (the line is longer...): quit ...\n> ping 1\n< pong 1"),
        ("cassio", "ENGINE-PROTOCOL ", "< ERROR: the line is longer...\n< ready.\n>\n< ready."),
    ];
    for (protocol, start, script) in cases {
        let mut engine = Process::outflank(&format!("--protocol {protocol}"));
        engine.send(&(start.to_owned() + &"é".repeat(LONGEST_LINE_BYTES)));
        talk(&mut engine, script);
    }
}

#[test]
fn a_line_of_just_the_limit_is_read() {
    let mut engine = Process::outflank("");
    for (length, answer) in [(0, "readyok"), (1, "info string error: the line is longer...")] {
        engine.send(&("isready".to_owned() + &" ".repeat(LONGEST_LINE_BYTES + length - 7)));
        talk(&mut engine, &format!("< {answer}"));
    }
}

#[test]
fn invalid_and_control_bytes_get_an_error_line() {
    let mut engine = Process::outflank("");
    engine.write(b"isready\nposition startpos moves \xff\xfe\nqu\x00it\ngo\x1b depth 1\n");
    let script = "< readyok
                  < info string error: the line is not valid UTF-8...
                  < info string error: the line holds a control character...
                  < info string error: the line holds a control character...
                  > position startpos
                  > go perft 3
                  ...
                  < Nodes searched: 56";
    talk(&mut engine, script);
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_line_and_a_huge_table_are_refused_within_little_memory() {
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "ulimit -v 2000000 && exec \"$0\" --hash 1", crate::process::OUTFLANK]);
    let mut engine = Process::spawn(&mut command);
    talk(&mut engine, "> isready\n< readyok");
    let before = engine.peak_kilobytes().unwrap();
    engine.send(&"x".repeat(60 << 20));
    talk(&mut engine, "< info string error: the line is longer...\n> isready\n< readyok");
    assert!(engine.peak_kilobytes().unwrap() < before + 10_000);
    let script = "> setoption name Hash value 4096
                  > isready
                  < info string error: ...
                  < readyok
                  > setoption name Rules value 4x4
                  > go solve
                  ...
                  < info ... score cp -1000 basis exact ...";
    talk(&mut engine, script);
}

#[test]
fn a_closed_output_ends_a_search_whose_input_stays_open() {
    use std::io::{Read, Write};
    use std::process::{Command, Stdio};

    let mut command = Command::new(crate::process::OUTFLANK);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"isready\ngo solve\n").unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    assert!(child.wait().unwrap().success());
}
