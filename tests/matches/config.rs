//! A tournament in a TOML file, and sweeps.

use std::fs;

use crate::mock::{ALIVE, sound};
use crate::workspace::{Results, Workspace};

fn engines(results: &Results, field: &str) -> Vec<String> {
    let engines = results.result["engines"].as_array().unwrap();
    engines.iter().map(|engine| engine[field].as_str().unwrap().into()).collect()
}

fn tournament() -> String {
    let command = serde_json::Value::from(sound());
    format!(
        "games = 2\ndepth = 3\ngauntlet = true\nopenings = 'list.txt'\nstart_timeout = 30.5\n\
         out = 'games.ggf'\n\
         [[engine]]\ncommand = {command}\nname = 'base'\nclock = 600\noption.Level = 2\n\
         [[engine]]\ncommand = {command}\nname = 'new'\nsweep.depth = [1, 2]\n"
    )
}

#[test]
fn a_file_describes_a_tournament_and_its_paths_start_beside_it() {
    let workspace = Workspace::new();
    fs::create_dir(workspace.path("cup")).unwrap();
    workspace.write("cup/list.txt", "f5d6c3");
    workspace.write("cup/cup.toml", &format!("\u{feff}{}", tournament().replace('\n', "\r\n")));
    let results = workspace.play(&[], "--config cup/cup.toml");
    assert_eq!(results.column("opening"), ["f5 d6 c3"; 4]);
    assert_eq!(engines(&results, "name"), ["base", "new depth=1", "new depth=2"]);
    assert_eq!(engines(&results, "limits"), ["clock=600+0 depth=3", "depth=1", "depth=2"]);
    assert!(workspace.path("cup").join(ALIVE).exists(), "the engines ran beside the file");
    assert_eq!(workspace.play(&[], "--resume --games 3 --config=cup/cup.toml").games.len(), 2);
}

#[test]
fn flags_override_the_file() {
    let (workspace, mock) = (Workspace::new(), sound());
    workspace.write("cup.toml", &tournament());
    let flags = "--games 1 --config cup.toml --gauntlet=false --openings f5 --depth 4";
    let results = workspace.play(&[], flags);
    assert_eq!(results.column("opening"), ["f5"; 3]);
    assert_eq!(engines(&results, "limits")[0], "clock=600+0 depth=4");
    let results = workspace.play(&[(&mock, "name=a"), (&mock, "name=b")], &format!("{flags} -o b"));
    assert_eq!(engines(&results, "name"), ["a", "b"]);
}

#[test]
fn a_fault_in_the_file_is_named() {
    let workspace = Workspace::new();
    for (text, cause) in [
        ("gmaes = 2", "cup.toml: gmaes: unknown key"),
        ("config = 'cup.toml'", "config: unknown key"),
        ("games = 0", "cup.toml: games: invalid value '0'"),
        ("gauntlet = 'yes'", "gauntlet: expected true or false"),
        ("seed = 2024-01-01", "not a datetime"),
        ("games = 2\nclock = 10+0.1", "line 2"),
        ("[engine]\ncommand = 'uci:x'", "[[engine]]"),
        ("[[engine]]\nname = 'x'", "engine 1: expected command"),
        ("[[engine]]\ncommand = '--json'", "hyphen"),
        ("[[engine]]\ncommand = 'uci:x'\nsweep.Rules = ['6x6,anti']", "has a comma"),
        (&"#".repeat(2 << 20), "larger than 1 MiB"),
    ] {
        workspace.write("cup.toml", text);
        workspace.run(&[], "--config cup.toml").assert_refused(1, cause);
    }
    workspace.run(&[], "--config missing.toml").assert_refused(1, "missing.toml");
    workspace.write("cup.toml", &tournament());
    workspace
        .run(&[], "--config cup.toml --openings f5 --log cup.toml")
        .assert_refused(2, "its own");
}

#[test]
fn a_sweep_enters_an_engine_once_for_each_combination() {
    let (workspace, mock) = (Workspace::new(), sound());
    let swept = [(&*mock, "name=m sweep.Level=1,2 sweep.nodes=10..25:10")];
    let results = workspace.play(&swept, "--games 1 --gauntlet --openings f5 --log traffic.log");
    let names = ["1 nodes=10", "1 nodes=20", "2 nodes=10", "2 nodes=20"];
    assert_eq!(engines(&results, "name"), names.map(|name| format!("m Level={name}")));
    let log = workspace.read("traffic.log");
    for sent in ["m Level=2 nodes=20#4 < setoption name Level value 2", "nodes=20#4 < go nodes 20"]
    {
        assert!(log.contains(sent), "{sent}");
    }
}
