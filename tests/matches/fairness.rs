//! Each engine is told its time in a form that it reads, or the match is refused.

use crate::mock::{scripted, sound};
use crate::workspace::{Workspace, outflank};

/// A GTP engine of this name that has the time commands, and resigns when it is asked to move.
fn gtp(name: &str) -> String {
    let (name, commands) =
        (format!("name=>= {name}\n"), "list_commands=>= time_settings time_left\n");
    scripted("gtp", &[&name, commands, "genmove=>= resign\n", "=>=\n"])
}

fn console(name: &str) -> String {
    let version = format!("version=>{name} version 1");
    scripted("edax", &[&version, "ping=>WARNING: ping {}", "go=>Edax plays resign"])
}

/// What the engine is sent in a game as White, with `;` between the lines.
fn sent_to(engine: &str, flags: &str) -> String {
    let workspace = Workspace::new();
    let flags = format!("{flags} --games 1 --openings f5 --log traffic.log --margin 60000");
    let results = workspace.play(&[(&sound(), ""), (engine, "name=it")], &flags);
    assert_eq!(results.result["forfeits"], 0, "{:?}", results.column("reason"));
    workspace.sent_to("it").join(";") + ";"
}

#[test]
fn each_engine_gets_its_time_in_the_words_that_it_reads() {
    for (engine, flags, expected) in [
        (gtp("Edax"), "--movetime 2000", ["time_settings 2 2 1;", "time_left white 2 1;"]),
        (gtp("Edax"), "--clock 3.5+0.1", ["time_settings 3 0 0;", "time_left white 3.5 0;"]),
        (gtp("Neural Reversi"), "--movetime 2000", ["time_settings 0 2 1;", "white 2 1;"]),
        (gtp("Neural Reversi"), "--clock 10+2", ["time_settings 10 2 0;", "white 10 0;"]),
        (gtp("Other"), "--clock 10.5+0.1", ["time_settings 10 0 0;", "white 10 0;"]),
        (gtp("Other"), "--clock 5/20", ["time_settings 0 20 5;", "white 20 5;"]),
        (gtp("Other"), "--clock 0.9 --allow-unfair", ["time_settings 1 0 0;", "white 0 0;"]),
        (outflank("gtp"), "--clock 0.5+0.01", ["time_settings 0.5 0.01 0;", "white 0.5 0;"]),
        (outflank("gtp"), "--movetime 50", ["time_settings 0 0.05 1;", "white 0.05 1;"]),
        (outflank("nboard"), "--clock 90+2 --depth 1", ["set depth 1;", "TI[01:30/00:02]"]),
        (outflank("xboard"), "--clock 90+2 --depth 1", ["level 0 1:30 2;", "time 9000;"]),
        (outflank("xboard"), "--clock 5/90 --depth 1", ["level 5 1:30 0;", "setboard "]),
        (outflank("uci"), "--clock 2/90", ["wtime 90000 binc 0 winc 0 movestogo 2;", "togo 1;"]),
        (outflank("ugi"), "--clock 90+2", ["uginewgame;", "p2time 90000 p1inc 2000 p2inc 2000;"]),
        (console("Edax"), "", ["level 60;game-time 10;", "setboard "]),
        (console("Edax"), "--movetime 1500 --level 4", ["level 4;move-time 1.5;", "go;"]),
        (console("Edax") + " -- -l 4", "--clock 5 --threads 2", ["n-tasks 2;game-time 5;", "go;"]),
    ] {
        let sent = sent_to(&engine, flags);
        assert!(expected.iter().all(|words| sent.contains(words)), "{flags}: {sent}");
    }
}

#[test]
fn a_time_that_an_engine_cannot_be_told_is_refused_with_the_cure() {
    let timeless = scripted("gtp", &["=>=\n"]);
    let nboard =
        |name| scripted("nboard", &[&format!("nboard=>set myname {name}"), "ping=>pong {}"]);
    let edax_xboard = scripted("xboard", &["protover=>feature myname=\"Edax 4.6\" done=1"]);
    for (engine, flags, cure) in [
        (timeless.clone(), "", "give it clock=none"),
        (timeless, "--movetime 1000", "give it movetime=none"),
        (gtp("Other"), "--clock 0.9+0.1", "so short a clock: use --clock 10 or more"),
        (gtp("Other"), "--clock 10+1", "the increment: use --clock 39"),
        (gtp("Other"), "--movetime 1500", "whole seconds: use --movetime 2000"),
        (gtp("Other"), "--movetime 1000 --clock 10", "clock=none or movetime=none"),
        (gtp("Neural Reversi"), "--clock 10+1.5", "the increment"),
        (gtp("Edax"), "--clock 1", "use --clock 3 or more"),
        (gtp("Edax"), "--clock 10/10", "a period: use --clock 30"),
        (edax_xboard.clone(), "--movetime 20", "use --movetime 100 or more"),
        (edax_xboard, "--clock 10+1", "the increment"),
        (console("Edax"), "--movetime 500", "use --movetime 1000 or more"),
        (console("Outflank"), "--clock 10+0.1", "the increment: use --clock 13"),
        (nboard("Ntest12"), "", "give it clock=none"),
        (nboard("Other"), "--movetime 1000", "use --clock"),
        (nboard("Other"), "--clock 10/10", "a period"),
    ] {
        let run = Workspace::new().run(&[(&sound(), ""), (&engine, "")], flags);
        run.assert_refused(1, "the match would be unfair");
        run.assert_refused(1, cure);
    }
}

#[test]
fn an_engine_that_uses_little_of_its_time_is_pointed_out() {
    let mock = sound();
    let engines = [(&*mock, "name=hasty"), (&mock, "name=shallow depth=1")];
    for time in ["--clock 6000+1", "--movetime 600000"] {
        let results = Workspace::new().play(&engines, &format!("{time} --games 1 --openings f5"));
        assert!(
            results.warnings.contains("hasty used only 0% of its time"),
            "{}",
            results.warnings
        );
        assert!(!results.warnings.contains("shallow"), "{}", results.warnings);
        let used = |engine: usize| results.result["engines"][engine]["time_used"].as_f64();
        assert!(used(0).unwrap() < 0.01 && used(1).is_none());
    }
}

#[test]
fn the_runner_keeps_the_time_of_a_cassio_engine() {
    // The second search never ends, and an answer to it comes too late to count.
    let board = "---------------------------OX------XXX--------------------------O";
    let search = |depth| format!("ENGINE-PROTOCOL midgame-search {board} -64 64 {depth} ");
    let result = |played| format!("{board}, move {played}, depth 1, W+1.00 <= v <= W+1.00, node 7");
    let first = format!("{}=>{}\nready.", search(1), result("d6"));
    let (second, stop) =
        (format!("{}=>", search(3)), format!("ENGINE-PROTOCOL stop=>{}", result("a1")));
    let rules = [
        &*first,
        &second,
        &stop,
        "ENGINE-PROTOCOL midgame=>, move resign\nready.",
        "ENGINE-PROTOCOL endgame=>ready.",
        "ENGINE-PROTOCOL get-version=>version: 1\nready.",
        "ENGINE-PROTOCOL empty-hash=>",
        "ENGINE-PROTOCOL=>ready.",
    ];
    let engines = [(&*sound(), ""), (&scripted("cassio", &rules), "")];
    let flags = "--movetime 100 --margin 60000 --games 1 --openings f5";
    let results = Workspace::new().play(&engines, flags);
    assert_eq!(results.column("ending"), ["resignation"], "{:?}", results.column("reason"));
    assert!(results.column("moves")[0].starts_with("f5 d6 "));
}
