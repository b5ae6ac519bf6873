//! Wrong calls are refused by name, before any engine starts.

use crate::mock::{ALIVE, scripted, sound};
use crate::workspace::Workspace;

#[test]
fn wrong_calls_name_their_cause() {
    let (workspace, mock) = (Workspace::new(), sound());
    for (engine, settings, flags, cause) in [
        ("outflank", "", "", "expected PROTOCOL:COMMAND"),
        ("usi:outflank", "", "", "the protocols are uci, ugi, gtp, nboard, xboard, edax, cassio"),
        ("uci:", "", "", "the command is empty"),
        ("uci:'outflank", "", "", "closing quote"),
        ("uci:x", "speed=9", "", "unknown setting"),
        ("uci:x", "name=same", "", "two engines are named"),
        ("uci:x", "dir=nowhere", "", "is not a folder"),
        ("uci:x", "depth=0", "", "depth cannot be"),
        ("uci:x", "clock=1+nan", "", "not a number of seconds"),
        ("uci:x", "option.Hash", "", "NAME=VALUE"),
        ("uci:x", "option.Book=a\u{1b}b", "", "must be one line"),
        ("uci:x", "", "--clock 0", "at least 0.001"),
        ("uci:x", "", "--games 0", "--games"),
        ("uci:x", "", "--sprt 5,0", "ELO0 must be less"),
        ("uci:x", "", "--sprt 0,5 --engine uci:y", "two engines, no more"),
        ("uci:x", "", "--resume", "--out"),
        ("uci:x", "", "--out same --log same", "a file of its own"),
        ("uci:x", "", "--rules 3x3", "3x3"),
        ("uci:x", "", "--clock 0/10", "not a number of moves"),
        ("uci:x", "", "--adjudicate-win 8,0", "the moves cannot be"),
        ("uci:x", "sweep.Hash", "", "expected sweep.NAME="),
        ("uci:x", "sweep.Hash=1,,2", "", "is empty"),
        ("uci:x", "sweep.depth=0..2", "", "depth cannot be"),
        ("uci:x", "sweep.Hash=9..1", "", "not a rising range"),
        ("uci:x", "sweep.Hash=1..9000000000000", "", "more than 256 engines"),
        ("cassio:x", "nodes=4", "", "cassio cannot express nodes=4"),
        ("edax:x", "", "--rules anti", "edax cannot express anti"),
        ("gtp:x", "depth=4", "", "gtp cannot express depth=4"),
        ("gtp:x", "", "--rules anti", "gtp cannot express anti"),
        ("nboard:x", "", "--rules no-pass", "nboard cannot express no-pass"),
        ("xboard:x", "", "--rules 6x6", "xboard cannot express 6x6"),
    ] {
        workspace.run(&[(&mock, "name=same"), (engine, settings)], flags).assert_refused(2, cause);
    }
    workspace.run(&[(&mock, "")], "").assert_refused(2, "give --engine from 2");
    assert!(!workspace.path(ALIVE).exists());
}

#[test]
fn the_log_is_not_added_to_a_file_that_an_engine_reads() {
    let workspace = Workspace::new();
    workspace.write("input", "kept");
    for engine in [
        ("uci:x", "option.EvalFile=input"),
        ("uci:x", "option.BookFile=./input"),
        ("uci:./input", ""),
    ] {
        workspace.run(&[(&sound(), ""), engine], "--log input").assert_refused(2, "of its own");
    }
    assert_eq!(workspace.read("input"), "kept");
}

#[test]
fn no_shell_reads_an_engines_command() {
    let workspace = Workspace::new();
    let engine = format!("{} > written ; $(x)", scripted("uci", &[]));
    let engines = [(&*engine, ""), (&sound(), "")];
    workspace.play(&engines, "--depth 1 --games 1 --openings f5").assert_played_out(1);
    assert!(!workspace.path("written").exists());
}
