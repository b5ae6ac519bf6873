//! Choosing the protocol, and the flags of the command line.

use std::process::{Command, Stdio};

use crate::dialogue::{dialogue, each_after, piped};
use crate::games::OPEN;
use crate::process::{OUTFLANK, Process};

#[test]
fn each_clients_first_command_selects_its_protocol() {
    let openings = [
        ("protocol_version", "= 2"),
        ("name", "= Outflank"),
        ("clear_board", "= "),
        ("nboard 2", "set myname Outflank"),
        ("xboard\nping 1", "pong 1"),
        ("protover 2", "feature myname"),
        ("ENGINE-PROTOCOL init", "ready."),
        ("\n# a comment\nuci", "id name"),
        ("\u{feff}isready\r", "readyok"),
        ("go perft 0", "Nodes searched: 1"),
    ];
    for (first, answer) in openings {
        let lines = piped("", first);
        assert!(lines[0].starts_with(answer), "{first}: {lines:?}");
    }
    assert_eq!(piped("", ""), [""; 0]);
}

#[test]
fn a_flag_forces_the_protocol() {
    dialogue("--protocol gtp", "> uci\n< ? unknown command\n<");
    dialogue("-gtp", "> quit\n< =\n<");
    dialogue("-nboard -l 1 -book-usage on", "> go\n...\n< === ...\n< status Book move");
    dialogue("-xboard -l 1", "> go\n< move P@...");
    dialogue("-cassio", ">\n< ready.");
    dialogue("--protocol UCI", "> name\n< info string error: unknown command 'name'...");
}

#[test]
fn commands_that_are_in_the_pipe_at_the_start_are_all_answered() {
    let requests = [
        ("uci\ngo depth 1", "bestmove "),
        ("name\nboardsize 8\ngenmove b", "= "),
        ("nboard 2\nset depth 1\nping 1\ngo", "=== "),
        ("xboard\nprotover 2\nnew\ngo", "move P@"),
    ];
    for (script, answer) in requests.into_iter().cycle().take(200) {
        let lines = piped("--depth 1 --hash 1", script);
        let last =
            lines.iter().rfind(|line| !["", "status Book move"].contains(&line.as_str())).unwrap();
        assert!(last.strip_prefix(answer).is_some_and(|chosen| chosen.len() >= 2), "{lines:?}");
    }
}

#[test]
fn edaxs_flags_set_our_options() {
    let flags = "-n 3 -l 2 -h 20 -ponder on -book-usage off -book-randomness 2 -q -eval-file eval.dat -move-time 1:00:00";
    let lines = piped(flags, &format!("uci\nposition startpos moves {OPEN}\ngo btime 999999999"));
    for option in [
        "Threads type spin default 3 ",
        "Hash type spin default 16 ",
        "Ponder type check default true",
        "OwnBook type check default false",
        "BookVariety type spin default 200 ",
    ] {
        assert!(lines.iter().any(|line| line.contains(option)), "{option}: {lines:?}");
    }
    assert!(each_after("info depth ", &lines).last().unwrap().starts_with("2 "));
}

#[test]
fn a_wrong_call_names_its_cause_on_standard_error() {
    let calls = [
        ("--threads 0", "Threads cannot be '0'"),
        ("-o Colour=red", "unknown option 'Colour'"),
        ("-o Level", "NAME=VALUE"),
        ("--protocol telnet", "telnet"),
        ("-gtp --rules 6x4", "GTP cannot express the rules 6x4"),
        ("-nboard --rules one-way", "NBoard cannot express the rules one-way"),
        ("-xboard --rules anti", "CECP cannot express the rules anti"),
        ("-cassio --rules 6x6", "Cassio cannot express the rules 6x6"),
        ("-edax --rules 6x6", "Edax's console cannot express the rules 6x6"),
    ];
    for (arguments, cause) in calls {
        let mut command = Command::new(OUTFLANK);
        let output = command.args(arguments.split(' ')).stdin(Stdio::null()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn the_log_shows_both_directions_and_standard_error_stays_silent() {
    let folder = tempfile::tempdir().unwrap();
    let [log, errors] = ["カタカナ.log", "errors"].map(|name| folder.path().join(name));
    let mut command = Command::new(OUTFLANK);
    command.arg("--log").arg(&log).stderr(std::fs::File::create(&errors).unwrap());
    let mut engine = Process::spawn(&mut command);
    assert_eq!(engine.gtp("name").unwrap(), "Outflank");
    engine.finish();
    let log = std::fs::read_to_string(log).unwrap();
    assert!(log.contains(" > name\n") && log.contains(" < = Outflank\n"), "{log}");
    assert_eq!(std::fs::read_to_string(errors).unwrap(), "");
}
