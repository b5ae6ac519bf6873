//! The file of games, and resuming from it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::mock::{ONCE, scripted, sound};
use crate::workspace::{Workspace, outflank, pair};

/// The value of a GGF property, which may stand in a comment.
fn property<'a>(game: &'a str, key: &str) -> &'a str {
    let found = game.split_once(&format!("]{key}[")).or(game.split_once(&format!("CO[{key}=")));
    found.unwrap().1.split_once(']').unwrap().0
}

/// Each saved game's number, Black and moves, in the order of the schedule.
fn saved_games(workspace: &Workspace, file: &str) -> Vec<(u64, String, Vec<outflank::Move>)> {
    let read = |line: &str| {
        assert!(line.ends_with(";)"), "{line}");
        let moves = line.parse::<outflank::Game>().unwrap().moves().collect();
        (property(line, "RO").parse().unwrap(), property(line, "PB").into(), moves)
    };
    let mut games: Vec<_> = workspace.read(file).lines().map(read).collect();
    games.sort_by_key(|game| game.0);
    games
}

/// Starts an endless run that saves to `games.ggf`, and waits until it has played some games.
fn start_endless_run(workspace: &Workspace) -> Child {
    let mut command =
        workspace.command(&pair(&sound()), "--games 1000000 -j 2 -o games.ggf --json");
    let mut run = command.stdout(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(run.stdout.as_mut().unwrap()).lines().take(5).count(), 5);
    run
}

#[cfg(unix)]
pub fn signal(child: &Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

#[test]
fn games_are_saved_with_scores_times_and_endings() {
    let workspace = Workspace::new();
    fs::create_dir(workspace.path("カタカナ")).unwrap();
    workspace.write("カタカナ/list.txt", "f5d6");
    let cheats = scripted("uci", &["go=>bestmove a1", ONCE]);
    let engines = [(&*cheats, "name=a];)B[z9 dir=カタカナ"), (&sound(), "name=ヲ")];
    let files = "--openings カタカナ/list.txt -o カタカナ/games.ggf --log カタカナ/log";
    let results = workspace.play(&engines, &format!("--games 2 --clock 600 {files}"));
    assert!(workspace.path("カタカナ").join(ONCE).exists(), "the engine ran in its folder");

    let saved = workspace.read("カタカナ/games.ggf");
    let [forfeited, finished] = Vec::from_iter(saved.lines())[..] else { panic!("{saved}") };
    assert_eq!(["RE", "EN"].map(|key| property(forfeited, key)), ["-64.000:r", "forfeit"]);
    assert!(property(forfeited, "GC").contains("a1"));
    assert_eq!(property(finished, "TI"), "10:00");
    assert_eq!(property(finished, "RE").parse().ok(), results.games[1]["score"].as_f64());
    let (_, first_move) = finished.split_once("B[f5]W[d6]B[c3/1.25/").unwrap();
    assert!(first_move.split_once(']').unwrap().0.parse::<f64>().is_ok());
    let game: outflank::Game = finished.parse().unwrap();
    assert_eq!(game.player_name(outflank::Color::White), Some("a];)B[z9"));

    let log = workspace.read("カタカナ/log");
    assert!(log.contains("#1 < uci\n") && log.contains("#1 > bestmove a1\n"), "{log}");
    let has_time = |line: &str| line.split(' ').next().unwrap().parse::<jiff::Timestamp>().is_ok();
    assert!(log.lines().all(has_time));
}

#[test]
fn a_killed_run_resumes_to_the_games_of_an_unbroken_one() {
    let workspace = Workspace::new();
    let mut run = start_endless_run(&workspace);
    let second = workspace.run_beside(&pair(&sound()), "-o games.ggf --resume");
    second.assert_refused(1, "another run is writing");
    run.kill().unwrap();
    run.wait().unwrap();

    let before = workspace.read("games.ggf");
    let whole = &before[..=before.rfind('\n').unwrap()];
    let latest = whole.lines().map(|game| property(game, "RO").parse::<usize>().unwrap()).max();
    let games = latest.unwrap() + 5;
    let resumed = workspace.play_mocks(&format!("--games {games} -o games.ggf --resume"));
    assert_eq!(resumed.games.len(), games - whole.lines().count());
    assert!(workspace.read("games.ggf").starts_with(whole));

    let unbroken = workspace.play_mocks(&format!("--games {games} -o unbroken.ggf"));
    assert_eq!(saved_games(&workspace, "games.ggf"), saved_games(&workspace, "unbroken.ggf"));
    for field in ["wins", "draws", "losses", "pairs", "mean_discs", "elo", "elo_error"] {
        assert_eq!(resumed.result[field], unbroken.result[field], "{field}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_whole_games_their_result_and_no_engine() {
    let workspace = Workspace::new();
    let run = start_endless_run(&workspace);
    signal(&run, rustix::process::Signal::INT);
    let run = crate::workspace::Run::from(run.wait_with_output().unwrap());
    workspace.assert_no_mock_is_left();
    let result: serde_json::Value =
        serde_json::from_str(run.output.lines().last().unwrap()).unwrap();
    assert_eq!((run.status, result["forfeits"].as_u64()), (Some(130), Some(0)));
    assert_eq!(result["games"], saved_games(&workspace, "games.ggf").len());
}

#[test]
fn a_half_written_game_is_played_again() {
    let workspace = Workspace::new();
    let flags = "--games 3 --openings f5 -o games.ggf --resume";
    workspace.play_mocks(flags);
    let (text, games) = (workspace.read("games.ggf"), saved_games(&workspace, "games.ggf"));
    let last = text.lines().last().unwrap().len();
    for (bytes_lost, replayed) in [(0, 0), (1, 0), (2, 1), (100, 1), (last - 2, 1), (last + 2, 1)] {
        workspace.write("games.ggf", &text[..text.len() - bytes_lost]);
        assert_eq!(workspace.play_mocks(flags).games.len(), replayed, "{bytes_lost}");
        assert_eq!(saved_games(&workspace, "games.ggf"), games);
    }
}

#[test]
fn a_file_of_another_run_is_left_untouched() {
    let workspace = Workspace::new();
    workspace.play_mocks("--games 4 -o games.ggf");
    let games = workspace.read("games.ggf");
    for (text, flags, cause) in [
        (games.clone(), "", "--resume continues"),
        (games.clone(), "--resume --seed 1", "another seed"),
        (games.clone(), "--resume --nodes 5", "other engines, pairings, options or limits"),
        (games.clone(), "--resume --rules anti", "rules are othello, not anti"),
        (games.clone(), "--resume --games 2", "game 3 is beyond the end"),
        (games.repeat(2), "--resume", "line 5: game 1 is there twice"),
        (games.replace("format=2", "format=3"), "--resume", "this release does not know"),
        ("my notes".into(), "--resume", "not a game that a match has saved"),
    ] {
        workspace.write("games.ggf", &text);
        workspace.run(&pair(&sound()), &format!("-o games.ggf {flags}")).assert_refused(1, cause);
        assert_eq!(workspace.read("games.ggf"), text);
    }
}

/// The fixture was saved by release 0.1.0, and must resume in every later one.
#[test]
fn a_run_saved_in_format_1_resumes() {
    let workspace = Workspace::new();
    workspace.write("games.ggf", include_str!("../fixtures/version-1.match.ggf"));
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_outflank")).parent().unwrap();
    let mut command = workspace.command(&pair("uci:outflank"), "--games 4 --hash 1");
    let run = command.args(["-o", "games.ggf", "--resume"]).env("PATH", folder).output().unwrap();
    let run = crate::workspace::Run::from(run);
    assert!(run.output.starts_with("Game 4: last against first"), "{}", run.errors);
    let games = saved_games(&workspace, "games.ggf");
    assert_eq!(games[3].2[..8], games[2].2[..8], "the begun pair keeps its opening");
    assert_eq!(workspace.standings("games.ggf").errors, "");
}

#[test]
fn a_run_saved_in_format_2_resumes() {
    let workspace = Workspace::new();
    workspace.write("games.ggf", include_str!("../fixtures/version-2.match.ggf"));
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_outflank")).parent().unwrap();
    let resume = |more: &str| {
        let engines = [("uci:outflank", "name=first"), ("uci:outflank", "clock=5/600")];
        let flags = "--games 2 --hash 1 --depth 1 --adjudicate-solver 6 -o games.ggf --resume";
        let mut command = workspace.command(&engines, &format!("{flags} {more}"));
        crate::workspace::Run::from(command.env("PATH", folder).output().unwrap())
    };
    resume("").assert_refused(1, "changed since these games");
    let run = resume("--allow-rebuilt");
    assert!(run.output.starts_with("Game 2: outflank against first"), "{}", run.errors);
}

#[test]
fn each_move_is_saved_with_the_depth_and_nodes_that_its_protocol_tells() {
    for (protocol, file, depth) in [
        ("uci", "games.ggf", Some(2)),
        ("ugi", "games.sgf", Some(2)),
        ("xboard", "games.pgn", Some(2)),
        ("edax", "games.ggf", Some(2)),
        ("cassio", "games.ggf", Some(2)),
        ("nboard", "games.ggf", None),
    ] {
        let (workspace, engine) = (Workspace::new(), outflank(protocol) + " -o OwnBook=false");
        let flags = format!("--depth 2 --games 1 --openings f5d6 -o {file}");
        workspace.play(&[(&sound(), ""), (&engine, "")], &flags);
        let game: outflank::Game = workspace.read(file).parse().unwrap();
        let notes = Vec::from_iter(game.main_line().map(|node| game.notes(node)));
        assert_eq!((game.drawn_plies(), notes[2].depth), (2, None));
        assert_eq!((notes[3].depth, notes[3].nodes), (Some(3), Some(77)), "{file}");
        assert_eq!(notes[4].depth, depth, "{protocol}");
        assert!(notes[4].nodes > Some(1) && notes[4].score.is_some(), "{protocol}");
    }
}

#[test]
fn a_new_file_goes_by_its_name_and_resumes_after_any_cut() {
    for (file, start) in [("games.PGN", "[Event "), ("games.sgf", "(;FF[4]")] {
        let workspace = Workspace::new();
        let flags = format!("--games 2 --openings f5 -o {file} --resume");
        let played = workspace.play_mocks(&flags).column("moves");
        let text = workspace.read(file);
        let (second, whole) = (text.rfind(start).unwrap(), text.trim_end().len());
        assert!(text.starts_with(start) && second > 0, "{text}");
        let line_ends = text.match_indices('\n').map(|(at, _)| at + 1).filter(|&at| at > second);
        for length in [1, second, second + 2, whole - 1, whole].into_iter().chain(line_ends) {
            workspace.write(file, &text[..length]);
            let kept = usize::from(length >= second) + usize::from(length >= whole);
            assert_eq!(workspace.play_mocks(&flags).column("moves"), played[kept..], "{length}");
            assert_eq!(workspace.play_mocks(&flags).result["games"], 2, "{length}");
        }
    }
}

#[test]
fn a_file_with_games_keeps_its_format_whatever_its_name() {
    let workspace = Workspace::new();
    workspace.play_mocks("--games 2 -o games.ggf");
    workspace.write("games.pgn", &workspace.read("games.ggf"));
    workspace.play_mocks("--games 4 -o games.pgn --resume");
    assert_eq!(saved_games(&workspace, "games.pgn").len(), 4);
}

#[test]
fn a_run_does_not_resume_with_another_margin_or_changed_weights() {
    let (workspace, mock) = (Workspace::new(), outflank("nboard"));
    workspace.write("net", "one");
    let flags = "--games 2 --openings f5 --option EvalFile=net -o games.ggf --resume";
    workspace.play(&pair(&mock), flags);
    workspace.run(&pair(&mock), &format!("{flags} --margin 5")).assert_refused(1, "--margin");
    workspace.write("net", "two");
    workspace.run(&pair(&mock), flags).assert_refused(1, "weights or book of first changed");
}
