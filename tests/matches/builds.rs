//! An engine is known by what its files hold, and not only by its name.

use serde_json::Value;

use crate::mock::{scripted, sound};
use crate::workspace::{Workspace, pair};

fn names(workspace: &Workspace, arguments: &str) -> Vec<String> {
    let output = workspace.standings(&format!("{arguments} --json")).output;
    let result: Value = serde_json::from_str(&output).unwrap();
    let row = |it: &Value| format!("{}: {}", it["name"].as_str().unwrap(), it["games"]);
    result["engines"].as_array().unwrap().iter().map(row).collect()
}

/// Makes `./engine` a script that runs a mock. A shell writes it, since a program cannot be run
/// while a child of another test's thread has inherited it open for writing.
#[cfg(unix)]
fn build(workspace: &Workspace, prelude: &str) {
    workspace.write("source", &format!("#!/bin/sh\n{prelude}\nexec {} \"$@\"", &sound()[4..]));
    let mut install = std::process::Command::new("sh");
    install.args(["-c", "cp source engine && chmod +x engine"]).current_dir(workspace.path(""));
    assert!(install.status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_rebuilt_program_resumes_only_on_purpose() {
    for launch in ["uci:./engine", "uci:env ./engine"] {
        let (workspace, mock) = (Workspace::new(), sound());
        let engines = [(&*mock, "name=old"), (launch, "name=new")];
        let flags =
            |games| format!("--depth 1 --openings f5 -o games.ggf --resume --games {games}");
        build(&workspace, "# one");
        workspace.play(&engines, &flags(1));
        build(&workspace, "# two");
        workspace.run(&engines, &flags(2)).assert_refused(1, "of new changed since these games");
        workspace.play(&engines, &(flags(2) + " --allow-rebuilt")).assert_played_out(1);
        workspace.play(&engines, &flags(3)).assert_played_out(1);
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_is_rebuilt_during_a_run_stops_it_and_the_games_are_kept() {
    let workspace = Workspace::new();
    build(&workspace, "echo >> engine");
    let engines = [("uci:./engine go=>!exit", ""), (&*sound(), "")];
    let run = workspace.run(&engines, "--depth 1 --games 2 --openings f5 -o games.ggf");
    assert!(run.errors.contains("of engine changed during the run"), "{}", run.errors);
    assert_eq!((run.status, workspace.read("games.ggf").lines().count()), (Some(1), 1));
}

#[test]
fn scripts_and_weights_in_the_command_count_and_a_log_does_not() {
    for (argument, file, counts) in [
        ("bot.py", "bot.py", true),
        ("EvalFile=net", "net", true),
        ("eval-file net", "net", true),
        ("log=notes.txt", "notes.txt", false),
    ] {
        let (workspace, engine) = (Workspace::new(), format!("{} {argument}", sound()));
        let flags = "--games 1 --openings f5 -o games.ggf --resume";
        workspace.write(file, "one");
        workspace.play(&pair(&engine), flags);
        workspace.write(file, "two");
        let run = workspace.run(&pair(&engine), flags);
        assert_eq!(run.errors.contains("--allow-rebuilt"), counts, "{argument}: {}", run.errors);
    }
}

#[test]
fn standings_join_unnamed_engines_only_if_they_are_the_same() {
    let (workspace, engine) = (Workspace::new(), scripted("uci", &["bot.py"]));
    for (file, code, settings) in
        [("a", "one", ""), ("b", "one", ""), ("c", "two", ""), ("d", "one", "level=2")]
    {
        workspace.write("bot.py", code);
        let flags = format!("--depth 1 --games 1 --openings f5 -o {file}");
        workspace.play(&[(&engine, "name=named"), (&engine, settings)], &flags);
    }
    let program = names(&workspace, "a")[1].replace(": 1", "");
    let apart = [" (1): 2", " (2): 1", " (3): 1"].map(|end| format!("{program}{end}"));
    assert_eq!(names(&workspace, "a b c d"), [&["named: 4".into()][..], &apart].concat());
    assert_eq!(
        names(&workspace, "a b c d --by-name"),
        ["named: 4".into(), format!("{program}: 4")]
    );
}

#[test]
fn files_of_format_1_cannot_tell_namesakes_apart_and_say_so() {
    let (workspace, games) = (Workspace::new(), include_str!("../fixtures/version-1.match.ggf"));
    workspace.write("a.ggf", games);
    workspace.write("b.ggf", &games.replace("engines=4", "engines=5"));
    assert_eq!(workspace.standings("a.ggf a.ggf").errors, "");
    assert!(workspace.standings("a.ggf b.ggf").errors.contains("'first' counts as one engine"));
}
