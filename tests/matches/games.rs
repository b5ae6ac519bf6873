//! Sound engines: protocols, limits, rule sets, tournaments and statistics.

use outflank::{Color, Game, Reader};
use serde_json::json;

use crate::mock::{scripted, sound};
use crate::openings::BEFORE_A_PASS;
use crate::workspace::{Workspace, outflank, pair};

#[test]
fn the_result_is_that_of_the_moves_played() {
    let results = Workspace::new().play_mocks("--games 10 --concurrency 3");
    results.assert_played_out(10);
    assert_eq!(results.column("black"), ["first", "last"].repeat(5));
    let mut margins = Vec::new();
    for (game, moves) in results.games.iter().zip(results.column("moves")) {
        let end = moves.parse::<Game>().unwrap().position();
        let score = end.final_score_for(Color::Black).rounded();
        assert!(end.is_over());
        assert_eq!(game["score"], score);
        margins.push(if game["black"] == "first" { score } else { -score });
    }
    let count = |sign| margins.iter().filter(|margin| margin.signum() == sign).count() as u64;
    assert_eq!(results.tally(), [count(1), count(0), count(-1), 0]);
    let mut pairs = [0; 5];
    for pair in margins.chunks(2) {
        pairs[(2 + pair[0].signum() + pair[1].signum()) as usize] += 1;
    }
    assert_eq!(results.result["pairs"], json!(pairs));
    assert_eq!(results.result["mean_discs"], f64::from(margins.iter().sum::<i32>()) / 10.0);
}

#[test]
fn each_engine_is_told_its_own_limits_and_both_clocks() {
    let (workspace, mock) = (Workspace::new(), sound());
    let engines = [(&*mock, "name=a clock=600+100 nodes=7"), (&mock, "name=b depth=none")];
    workspace.play(&engines, "--clock 300 --depth 3 --games 1 --openings f5d6 --log traffic.log");
    let first_go = |name| workspace.sent_to(name).into_iter().find(|line| line.starts_with("go"));
    assert_eq!(
        first_go("a").unwrap(),
        "go btime 600000 wtime 300000 binc 100000 winc 0 depth 3 nodes 7"
    );
    let reply = first_go("b").unwrap();
    let (black, rest) = reply.strip_prefix("go btime ").unwrap().split_once(' ').unwrap();
    assert!((600_001..=700_000).contains(&black.parse().unwrap()), "{reply}");
    assert_eq!(rest, "wtime 300000 binc 100000 winc 0");
}

#[test]
fn ugi_edax_and_cassio_engines_play_through_passes() {
    let workspace = Workspace::new();
    workspace.write("list.txt", &format!("{BEFORE_A_PASS}\n{BEFORE_A_PASS} pass e3"));
    for protocol in ["ugi", "edax", "cassio"] {
        let engines = [(&*sound(), ""), (&outflank(protocol), "")];
        let results = workspace.play(&engines, "--depth 2 --games 4 --openings list.txt");
        results.assert_played_out(4);
    }
}

#[test]
fn a_shared_limit_that_a_protocol_lacks_is_dropped_with_a_warning() {
    let engines = [(&*sound(), ""), (&outflank("gtp"), "name=gtp")];
    let results = Workspace::new().play(&engines, "--depth 1 --games 1 --openings f5");
    assert!(results.warnings.contains("gtp cannot express depth=1, so gtp plays with clock=none"));
}

#[test]
fn pondering_hits_and_misses_leave_the_games_as_they_were() {
    let workspace = Workspace::new();
    let flags = "--games 2 --openings f5d6";
    let pondered = workspace.play_mocks(&format!("{flags} --ponder --log traffic.log"));
    pondered.assert_played_out(2);
    assert_eq!(pondered.column("moves"), workspace.play_mocks(flags).column("moves"));
    // Both expect the first legal move, which is what `first` plays.
    let was_sent = |name, command: &str| workspace.sent_to(name).iter().any(|line| line == command);
    assert!(was_sent("last", "ponderhit") && was_sent("first", "stop"));
}

#[test]
fn outflank_ponders_through_a_match() {
    let engines = [(&*outflank("uci"), "depth=2"), (&outflank("xboard"), "depth=2")];
    Workspace::new().play(&engines, "--ponder --games 4").assert_played_out(4);
}

#[test]
fn variants_are_played_and_saved_with_their_rules() {
    for (rules, protocol) in [
        ("6x6", "gtp"),
        ("10x10", "gtp"),
        ("handicap=2", "gtp"),
        ("parallel", "xboard"),
        ("handicap=2", "edax"),
        ("parallel", "cassio"),
        ("6x6,handicap=2", "ugi"),
        ("anti", "nboard"),
        ("octagon", "nboard"),
        ("cross,no-pass", "uci"),
        ("reversi", "uci"),
        ("5x6,anti,holes=a2,one-way", "uci"),
        ("6x6,free-pass", "uci"),
    ] {
        let workspace = Workspace::new();
        let limit = if protocol == "gtp" { "clock=none" } else { "depth=1" };
        let engines = [(&*outflank("uci"), "depth=1"), (&outflank(protocol), limit)];
        let results = workspace.play(&engines, &format!("--rules {rules} --games 2 -o games.ggf"));
        results.assert_played_out(2);
        let reload = |game: Result<Game, _>| {
            let end = game.unwrap().position();
            assert_eq!((end.rules(), end.is_over()), (rules.parse().unwrap(), true));
            end.final_score_for(Color::Black).rounded().to_string()
        };
        let saved = Reader::open(workspace.path("games.ggf")).unwrap().map(reload);
        assert_eq!(saved.collect::<Vec<_>>(), results.column("score"), "{rules}");
    }
}

#[test]
fn a_round_robin_ends_with_standings_and_a_crosstable() {
    let resigns = scripted("uci", &["go=>bestmove resign"]);
    let crashes = scripted("uci", &["ucinewgame=>!exit"]);
    let engines = [(&*crashes, "name=crashes"), (&resigns, "name=resigns"), (&sound(), "name=ok")];
    let run = Workspace::new().run(&engines, "--depth 1 --games 2 --openings f5");
    let rows: Vec<String> =
        run.output.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")).collect();
    assert_eq!(rows[4], "Game 5: resigns against ok: ok wins by resignation");
    assert!(rows[8].starts_with("ok 4 4 0 0 100.0% - +470.4 - 0 "), "{}", run.output);
    assert!(rows[10].starts_with("crashes 4 0 0 4 0.0% - -470.4 - 4 "), "{}", run.output);
    let crosstable =
        ["Crosstable 1 2 3", "1 ok - 2/2 2/2", "2 resigns 0/2 - 2/2", "3 crashes 0/2 0/2 -"];
    assert_eq!(rows[12..16], crosstable);
}

#[test]
fn sprt_stops_early_and_prints_only_numbers_whatever_the_results() {
    let workspace = Workspace::new();
    let (mock, resigns) = (sound(), scripted("uci", &["go=>bestmove resign"]));
    // The one move left makes it 32 discs each.
    workspace.write("draw.txt", &format!("-OX{}{} X", "X".repeat(29), "O".repeat(32)));
    for (first, second, more, verdict) in [
        (&mock, &resigns, "--openings f5 -j 3", json!("H1")),
        (&resigns, &mock, "--openings f5", json!("H0")),
        (&mock, &mock, "--openings draw.txt", json!("H0")),
        (&resigns, &resigns, "--openings f5 --games 2", json!(null)),
    ] {
        let engines = [(first.as_str(), ""), (second, "")];
        let flags = format!("--depth 1 --sprt 0,100 {more}");
        let results = workspace.play(&engines, &flags);
        assert_eq!(results.result["sprt"]["accepted"], verdict, "{more}");
        assert!(results.result["sprt"]["llr"].is_number() && results.result["elo"].is_number());
        assert!(results.games.len().is_multiple_of(2) && results.games.len() < 100);
        let text = workspace.run(&engines, &flags).output;
        assert!(text.contains("LLR") && !text.contains("NaN") && !text.contains("inf"), "{text}");
    }
}

#[test]
fn a_closed_output_ends_the_run_quietly() {
    let workspace = Workspace::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = workspace.command(&pair(&sound()), "--games 1000000");
    let output = command.stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    workspace.assert_no_mock_is_left();
}

#[test]
fn a_log_shows_how_the_test_is_going() {
    let (workspace, flags) = (Workspace::new(), "--games 6 --sprt 0,5");
    let log = workspace.run(&pair(&sound()), flags).output;
    let progress = log.lines().filter(|line| line.starts_with("After ") && line.contains("LLR"));
    assert_eq!(progress.count(), 3, "{log}");
    let results = workspace.play_mocks(flags);
    assert_eq!(results.games[5]["llr"].as_f64(), results.result["sprt"]["llr"].as_f64());
}

#[test]
fn weak_levels_play_the_same_match_again_under_every_protocol() {
    for protocol in ["uci", "gtp", "nboard", "xboard"] {
        let (workspace, engine) = (Workspace::new(), outflank(protocol) + " -o Level=2");
        let play = |flags: &str| {
            let engines = [(&*engine, "name=one"), (&*engine, "name=two")];
            workspace.play(&engines, &format!("--games 4 --openings f5 {flags}")).column("moves")
        };
        let games = play("");
        assert_eq!(play("-j 3"), games, "{protocol}");
        assert!(games[0] != games[2] && play("--seed 1") != games, "{protocol}");
    }
}

#[test]
fn an_engines_own_seed_is_left_alone() {
    let (workspace, plain) = (Workspace::new(), outflank("uci"));
    let seeded = format!("{plain} -o Seed=7");
    let engines = [(&*plain, "name=one option.Seed=5"), (&*seeded, "name=two")];
    workspace.play(&engines, "--games 2 --depth 1 --log traffic.log");
    let seeds = |name| workspace.sent_to(name).iter().filter(|line| line.contains("Seed")).count();
    assert_eq!([seeds("one"), seeds("two")], [1, 0]);
}
