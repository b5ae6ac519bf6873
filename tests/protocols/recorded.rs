//! The logs of real clients, replayed. The engine that was logged chose other moves than ours
//! would, so each of ours is taken back and the logged one played in its place.

use crate::dialogue::each_after;
use crate::process::Process;

/// What the client sent, and what its engine answered.
fn log(name: &str) -> (Vec<String>, Vec<String>) {
    let text = std::fs::read_to_string(format!("../shared/clients/{name}.log")).unwrap();
    let lines: Vec<String> = text.lines().map(String::from).collect();
    ["> ", "< "].map(|side| each_after(side, &lines).into_iter().map(String::from).collect()).into()
}

#[test]
#[ignore = "needs ../shared"]
fn samples_of_gtp_clients_are_accepted() {
    let names = "quarry-10x10-game-clock quarry-6x6-overtime quarry-8x8-black quarry-8x8-move-clock \
                 quarry-8x8-white-gtp-rhino twogtp-10x10 twogtp-8x8-two-games";
    for name in names.split(' ') {
        let (commands, answers) = log(name);
        let replies = answers.iter().filter_map(|line| line.strip_prefix(['=', '?']));
        let mut engine = Process::outflank("--depth 1");
        assert!(commands.len() > 30, "{name}");
        for (command, logged) in commands.iter().zip(replies) {
            let mut ask = |command: &str| {
                engine.gtp(command).unwrap_or_else(|error| panic!("{name}: {command}: {error}"))
            };
            ask(command);
            if let Some(color) = command.strip_prefix("genmove ") {
                ask("undo");
                ask(&format!("play {color} {logged}"));
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn samples_of_nboard_are_accepted() {
    let (commands, _) = log("nboard-protocol-layer");
    let mut engine = Process::outflank("");
    engine.send(&commands.join("\n"));
    let (lines, _) = engine.finish();
    let errors = each_after("status Error: ", &lines);
    assert!(
        errors.len() == 1 && errors[0].starts_with("the built-in book cannot learn"),
        "{errors:?}"
    );
    assert_eq!(each_after("pong ", &lines), each_after("ping ", &commands));
    let moves = each_after("=== ", &lines);
    assert!(moves.len() == 3 && moves[1].starts_with("PA/"), "{moves:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn samples_of_cecp_clients_are_accepted() {
    for name in
        ["othellotk", "xboard-lion-parent-full-game-first", "xboard-lion-parent-full-game-second"]
    {
        let text = std::fs::read_to_string(format!("../shared/clients/{name}.log")).unwrap();
        let mut engine = Process::outflank("--depth 1");
        let mut moves = 0;
        for line in text.lines() {
            if let Some(command) = line.strip_prefix("> ") {
                engine.send(command);
            } else if let Some(logged) = line.strip_prefix("< move ") {
                let said = engine.through("move ");
                assert!(!said.iter().any(|line| line.starts_with(['E', 'I'])), "{name}: {said:?}");
                engine.send(&format!("force\nundo\nusermove {logged}\nplayother"));
                moves += 1;
            }
        }
        assert!(moves >= 29, "{name}");
    }
}
