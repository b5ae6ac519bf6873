//! Engines that misbehave forfeit, are started again, and leave no process behind.

use crate::mock::{ONCE, scripted, sound};
use crate::workspace::{Results, Workspace, pair};

/// Just enough of each protocol to be asked for a move.
const GTP: &[&str] = &["=>=\n"];
const NBOARD: &[&str] = &["ping=>pong {}"];
const XBOARD: &[&str] = &["protover=>feature done=1"];
const UGI: &[&str] = &["uginewgame=>", "ugi=>ugiok"];
const EDAX: &[&str] = &["ping=>WARNING: ping {}"];
const CASSIO: &[&str] = &["ENGINE-PROTOCOL empty-hash=>", "ENGINE-PROTOCOL=>ready."];
const CASSIO_SEARCH: &str = "ENGINE-PROTOCOL midgame-search";

/// Two games from one opening, between the engine `bad` and a sound one.
fn play_against_sound(bad: &str, settings: &str) -> Results {
    let bad = (bad, &*format!("name=bad {settings}"));
    Workspace::new().play(&[bad, (&sound(), "depth=1")], "--games 2 --openings f5d6")
}

#[test]
fn a_faulty_engine_forfeits_with_the_reason_and_is_restarted() {
    for (rule, reason) in [
        ("go=>!exit", "3, after writing"),
        ("ucinewgame=>!exit", "out of cheese"),
        ("go=>bestmove a1", "a1"),
        ("go=>bestmove pass", "pass"),
        ("go=>bestmove (none)", "which is not a move"),
        ("go=>bestmove", "which is not a move"),
        ("go=>info string error: no board", "no board"),
        ("go=>!flood", "flooded its output with over 16 MiB"),
        ("go=>!chatter", "flooded its output with over 100,000 lines"),
        ("go=>!endless-line", "flooded its output with a line"),
    ] {
        let results = play_against_sound(&scripted("uci", &[rule, ONCE]), "depth=1");
        assert_eq!(results.column("ending"), ["forfeit", "normal"], "{rule}");
        assert_eq!(results.column("winner")[0], "white");
        let given = &results.column("reason")[0];
        assert!(given.starts_with("bad ") && given.contains(reason), "{rule}: {given}");
        let forfeits = |engine: usize| results.result["engines"][engine]["forfeits"].as_u64();
        assert_eq!((results.tally()[3], forfeits(0), forfeits(1)), (1, Some(1), Some(0)));
    }
}

#[test]
fn a_hung_engine_loses_on_time() {
    let hangs = scripted("uci", &["go=>!hang"]);
    for limit in ["clock=0.01", "movetime=10", "clock=600 movetime=10"] {
        let results = play_against_sound(&hangs, limit);
        assert_eq!(results.column("reason"), ["bad ran out of time"; 2]);
        assert_eq!(results.column("ending"), ["time"; 2]);
        assert_eq!(results.result["engines"][0]["time_losses"], 2);
    }
}

#[test]
fn a_hung_edax_or_cassio_engine_loses_on_time() {
    let hung_search = format!("{CASSIO_SEARCH}=>!hang");
    for bad in [
        scripted("edax", &["version=>Outflank version", "go=>!hang", EDAX[0]]),
        scripted("cassio", &[&hung_search, CASSIO[0], CASSIO[1]]),
    ] {
        assert_eq!(play_against_sound(&bad, "movetime=10").column("ending"), ["time"; 2]);
    }
}

#[test]
fn silence_without_a_clock_ends_at_the_timeout() {
    let hangs = scripted("uci", &["ucinewgame=>!hang"]);
    let results = Workspace::new().play(&pair(&hangs), "--games 1 --timeout 0.05 --openings f5d6");
    assert_eq!(results.column("reason"), ["first gave no answer within 0.05 s"]);
}

#[test]
fn every_protocol_reports_crashes_illegal_moves_and_resignations() {
    for (protocol, manners, request, illegal, resignation) in [
        ("gtp", GTP, "genmove", "= A1\n", "= resign\n"),
        ("nboard", NBOARD, "go", "=== A1/0.5/0.1", "=== resign"),
        ("xboard", XBOARD, "go", "move P@a1", "resign"),
        ("ugi", UGI, "go", "bestmove a1", "bestmove resign"),
        ("edax", EDAX, "go", "Edax plays A1", "Edax plays resign"),
        ("cassio", CASSIO, CASSIO_SEARCH, ", move A1\nready.", ", move resign\nready."),
    ] {
        for (reply, ending, reason) in [
            ("!exit", "forfeit", "bad exited"),
            ("!endless-line", "forfeit", "bad flooded"),
            (illegal, "forfeit", "a1"),
            (resignation, "resignation", "null"),
        ] {
            let rule = format!("{request}=>{reply}");
            let bad = scripted(protocol, &[&[rule.as_str()], manners].concat());
            let results =
                play_against_sound(&bad, if protocol == "gtp" { "clock=none" } else { "depth=1" });
            assert_eq!(results.column("ending"), [ending; 2], "{protocol}: {rule}");
            assert!(results.column("reason")[1].contains(reason), "{:?}", results.games);
            assert_eq!(results.tally(), [0, 0, 2, if ending == "forfeit" { 2 } else { 0 }]);
        }
    }
}

#[test]
fn refusing_a_legal_move_is_a_forfeit() {
    for bad in [
        scripted("gtp", &["play=>? not today\n", GTP[0]]),
        scripted("xboard", &["P@=>Illegal move: not today", XBOARD[0]]),
        scripted("edax", &["setboard=>WARNING: not today", EDAX[0]]),
        scripted("cassio", &[&format!("{CASSIO_SEARCH}=>ERROR: not today"), CASSIO[0], CASSIO[1]]),
    ] {
        for reason in play_against_sound(&bad, "clock=none").column("reason") {
            assert!(reason.starts_with("bad refused") && reason.contains("not today"), "{reason}");
        }
    }
}

#[test]
fn an_nboard_engine_that_ignores_its_clock_gets_one_piece_of_advice() {
    let results = play_against_sound(&scripted("nboard", NBOARD), "clock=0.01");
    assert_eq!(results.column("ending"), ["time"; 2]);
    assert_eq!(results.warnings.matches("give bad depth=N clock=none").count(), 1);
}

#[test]
fn an_engine_that_cannot_start_stops_the_run() {
    for (bad, flags, cause) in [
        ("uci:./no-such-engine".into(), "", "could not be run: ./no-such-engine"),
        (scripted("uci", &["uci=>!exit"]), "", "out of cheese"),
        (scripted("uci", &["uci=>!hang"]), "--start-timeout 0.05", "no answer within 0.05 s"),
        (scripted("uci", &["setoption=>info string error: too low"]), "--level 0", "too low"),
        (sound(), "--option Colour=blue", "Colour"),
        (sound(), "--rules 6x6", "Rules"),
        (scripted("gtp", GTP), "--level 3", "has no set_level command"),
        (scripted("gtp", GTP), "--rules handicap=2", "has no gogui-setup command"),
        (scripted("gtp", &["boardsize=>? only 8\n", GTP[0]]), "--rules 6x6", "only 8"),
        (
            scripted("gtp", &["list_c=>= time_settings\n", "time=>? no\n", GTP[0]]),
            "",
            "time_settings",
        ),
        (scripted("edax", &["Colour=>WARNING: what?", EDAX[0]]), "--option Colour=blue", "what?"),
        (scripted("cassio", CASSIO), "--option Colour=blue", "put 'Colour' in its command"),
        (scripted("xboard", XBOARD), "--rules parallel", "has no setboard command"),
    ] {
        let run = Workspace::new().run(&[(&bad, "name=bad"), (&sound(), "")], flags);
        run.assert_refused(1, "cannot start bad");
        run.assert_refused(1, cause);
    }
}

#[cfg(unix)]
#[test]
fn what_an_engine_started_ends_with_it() {
    let workspace = Workspace::new();
    let parent = scripted("uci", &["go=>!leave-a-child"]);
    let mut run = workspace.command(&pair(&parent), "--games 2 --openings f5 --log traffic.log");
    let mut run = run.spawn().unwrap();
    crate::workspace::wait_until("the engine's child runs", || {
        std::fs::read_to_string(workspace.path("traffic.log"))
            .is_ok_and(|log| log.contains("lingering"))
    });
    crate::saving::signal(&run, rustix::process::Signal::TERM);
    assert_eq!(run.wait().unwrap().code(), Some(130));
    workspace.assert_no_mock_is_left();
}
