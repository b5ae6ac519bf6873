//! `outflank play`, through pipes.

use outflank::{Format, Game};

use crate::support::*;

const TWO_PEOPLE: &str = "play --side both";

fn moves_in(desk: &Desk, name: &str) -> String {
    transcript(&desk.read(name).parse().unwrap())
}

#[test]
fn the_board_marks_the_legal_moves_and_the_last_one() {
    let expected = "\
Black plays f5.

    a  b  c  d  e  f  g  h
 1  -  -  -  -  -  -  -  -      X Black   4  Human
 2  -  -  -  -  -  -  -  -    > O White   1  Human
 3  -  -  -  -  -  -  -  -
 4  -  -  -  O  X  .  -  -     1. f5
 5  -  -  -  X  X (X) -  -
 6  -  -  -  .  -  .  -  -
 7  -  -  -  -  -  -  -  -
 8  -  -  -  -  -  -  -  -
White to move.
To go on: outflank play f5 --side both --level 5
";
    let out = Desk::new().pipe("F5\n", TWO_PEOPLE).ok();
    assert!(out.ends_with(expected), "{out}");
    assert_has(&Desk::new().run("play --theme blue").ok(), "\u{1b}[48;5;25m");
}

#[test]
fn the_engine_plays_any_rules_to_the_end_and_the_file_keeps_them() {
    for rules in ["4x4,anti", "5x4,one-way,free-pass", "6x6,holes=b2,reversi", "cross"] {
        let desk = Desk::new();
        let call = format!("play --side none --level 1 --movetime 5 --rules {rules} --save g.ggf");
        assert_has(&desk.run(&call).ok(), "To review the game: outflank review g.ggf");
        let end = desk.read("g.ggf").parse::<Game>().unwrap().position();
        assert!(end.is_over() && end.rules() == rules.parse().unwrap(), "{end:?}");
    }
}

#[test]
fn undo_takes_back_the_engines_reply_too_and_redo_restores_it() {
    let desk = Desk::new();
    let out = desk.pipe("f5\nundo\nundo\nredo\nredo\n", "play --movetime 5 --save g.ggf").ok();
    assert_eq!(out.matches("White plays").count(), 1);
    assert_has(&out, "error: there is no move of yours to undo");
    assert_has(&out, "error: there is no move to redo");
    let moves = moves_in(&desk, "g.ggf");
    assert_has(&out, &format!("White plays {}.", moves.strip_prefix("f5").unwrap()));
    desk.pipe("undo\n", "play --save g.ggf").ok();
    assert_eq!(moves_in(&desk, "g.ggf"), moves);
    desk.pipe("side both\nundo\nundo\nd3\n", "play --save g.ggf").ok();
    assert_eq!(moves_in(&desk, "g.ggf"), "d3");
}

#[test]
fn a_refused_command_is_explained_and_the_game_goes_on() {
    let refusals = [
        ("a1", "illegal move a1: it flips no disc for Black"),
        ("pass", "Black has a move and may not pass"),
        ("castle", "'castle' is neither a move nor a command"),
        ("level 0", "from 1 to 20"),
        ("theme pink", "expected one of green"),
        ("save", "name a file"),
        ("save nowhere/g.ggf", "cannot save nowhere/g.ggf"),
    ];
    let input = refusals.map(|(command, _)| command).join("\n") + "\nf5\nhistory\n";
    let out = Desk::new().pipe(&input, TWO_PEOPLE).ok();
    refusals.iter().for_each(|(_, cause)| assert_has(&out, cause));
    assert_has(&out, "\n 1. f5\n");
}

#[test]
fn a_hint_scores_the_moves() {
    let position = positions(9, 5).into_iter().find(|it| it.legal_moves().len() > 1).unwrap();
    let out = Desk::new().pipe("hint\n", &format!("play '{position}' --movetime 600000")).ok();
    for (first, value) in move_values(position) {
        assert_has(&out, &format!("{first} {value:+}"));
    }
    assert_has(&out, "(exact)");
}

#[test]
fn under_one_way_a_square_with_one_line_needs_no_direction() {
    let out = Desk::new().pipe("f5\n", "play --side both --rules one-way").ok();
    assert_has(&out, "Black plays f5:w.");
}

#[test]
fn a_saved_game_goes_on_with_its_rules_side_level_and_clock() {
    for name in ["g.ggf", "g.sgf", "g.pgn"] {
        let desk = Desk::new();
        let call = "play --rules 4x4,anti --side white --level 2 --clock 6000+600";
        let before = desk.pipe(&format!("save {name}\n"), call).ok();
        let after = desk.run(&format!("play {name}")).ok();
        let picture = |out: &str| -> Vec<String> {
            out.lines().skip_while(|line| !line.contains(" a ")).take(10).map(Into::into).collect()
        };
        assert_has(&before, "Outflank level 2");
        assert_eq!(picture(&after), picture(&before), "{name}");
    }
}

#[test]
fn a_game_saved_by_the_first_release_goes_on() {
    let desk = Desk::with("g.ggf", include_str!("../fixtures/unfinished.ggf"));
    let out = desk.run("play g.ggf").ok();
    assert_has(&out, "X Black   5  99:50  Outflank level 7");
    assert_has(&out, "> O White   2");
    assert_has(&out, "6x6,anti");
}

#[test]
fn the_last_line_is_a_command_that_brings_the_game_back() {
    let desk = Desk::new();
    let set_up = random_game("6x6,anti", 3, 20).position();
    let call = format!("{TWO_PEOPLE} '{set_up}' --rules 6x6,anti");
    let out = desk.pipe(&format!("{}\n", set_up.legal_moves()[0]), &call).ok();
    let (_, again) = out.split_once("To go on: outflank ").unwrap();
    let resumed = desk.run(again).ok();
    assert!(out.ends_with(&resumed), "{out}{resumed}");
}

#[test]
fn no_other_game_is_saved_over_without_a_word() {
    let other = "f5f6".parse::<Game>().unwrap().to_text(Format::Ggf).unwrap();
    let desk = Desk::with("other.ggf", &other);
    desk.run("play --save other.ggf").fails(1, "holds another game");
    desk.run("play f5 --save other.ggf").fails(1, "holds another game");
    assert_has(&desk.pipe("save other.ggf\n", "play other.ggf").ok(), "other.ggf exists");
    assert_eq!(desk.read("other.ggf"), other);
    desk.pipe("d3\nsave! other.ggf\nc3\nnew\nf5\n", TWO_PEOPLE).ok();
    assert_eq!(moves_in(&desk, "other.ggf"), "d3c3");
}

#[test]
fn a_player_loses_on_time_while_the_program_waits() {
    let desk = Desk::new();
    let mut live = desk.start("play --clock 0.05 --save g.ggf");
    live.expect("White wins on time");
    live.send("f5\n");
    live.expect("error: the game is over");
    assert_has(&desk.run("play g.ggf").ok(), "White wins on time");
}

#[test]
fn resigning_ends_the_game() {
    assert_has(&Desk::new().pipe("f5\nresign\n", TWO_PEOPLE).ok(), "Black wins by resignation");
}

#[test]
#[cfg(unix)]
fn a_signal_ends_the_game_and_tells_how_to_go_on() {
    use rustix::process::{Pid, Signal, kill_process};

    let desk = Desk::new();
    let mut live = desk.start("play f5d6");
    live.expect("Black to move");
    kill_process(Pid::from_child(&live.child), Signal::TERM).unwrap();
    live.expect("To go on: outflank play f5d6");
    assert_eq!(live.child.wait().unwrap().code(), Some(130));
}

#[test]
fn looking_back_leaves_a_finished_game_as_it_is() {
    for (call, input) in [("--side none", ""), ("--side both --clock 60", "c2\nb2\nresign\n")] {
        let desk = Desk::new();
        desk.pipe(input, &format!("play --rules 6x6 --level 1 --save g.ggf {call}")).ok();
        let finished = desk.read("g.ggf");
        for commands in ["side both\nu\nu\nu\nr\nq\n", "u\nu\n", "goto 2\n", "goto 1\ngoto end\n"] {
            let out = desk.pipe(commands, "play --save g.ggf").ok();
            assert_has(&out, "To review the game");
            assert!(desk.read("g.ggf") == finished && !out.contains("error"), "{commands}{out}");
        }
    }
}

#[test]
fn a_file_has_one_player_at_a_time() {
    let desk = Desk::new();
    let mut first = desk.start("play --side both --save g.ggf");
    first.expect("Black to move");
    desk.run("play --save ./g.ggf").fails(1, "another game is being played");
    assert_has(&desk.pipe("save! g.ggf\n", TWO_PEOPLE).ok(), "another game is being played");

    // This one has read the file before the first one's move.
    let mut reader = desk.start("play g.ggf");
    reader.expect("Black to move");
    first.send("f5\nq\n");
    assert!(first.child.wait().unwrap().success());
    assert_eq!(desk.path("").read_dir().unwrap().count(), 1);
    reader.send("save\n");
    reader.expect("g.ggf exists");
    assert_eq!(moves_in(&desk, "g.ggf"), "f5");
}

#[test]
fn moves_are_numbered_as_in_a_review_and_goto_finds_them() {
    let (desk, moves) = (Desk::new(), "d3c3b3b2f5a3a1c1e3");
    let out =
        desk.pipe("history\ngoto 9\ngoto 10\ngoto x\n", &format!("{TWO_PEOPLE} {moves}")).ok();
    let review = desk.run(&format!("review {moves} --depth 1 --json")).objects().remove(0);
    for turn in list(&review["moves"]) {
        assert_has(&out, &format!("{}. {}", turn["number"], turn["move"].as_str().unwrap()));
    }
    for text in
        ["    pass  9. e3", "Move 9, where White played e3.", "no move 10", "cannot take 'x'"]
    {
        assert_has(&out, text);
    }
}

#[test]
fn the_engine_plays_over_later_moves_only_when_told() {
    let call = "play f5d6c3d3c4f4 --level 1 --save g.ggf";
    for (input, length) in
        [("goto 2\nhint\nf6\n", 12), ("goto 2\ngo\n", 4), ("goto 3\nresign\n", 4)]
    {
        let desk = Desk::new();
        let out = desk.pipe(input, &format!("{call} --movetime 5")).ok();
        assert_eq!(moves_in(&desk, "g.ggf").len(), length, "{out}");
        assert_eq!(out.contains("The earlier one: f5d6c3d3c4f4"), length == 4);
    }
}

#[test]
fn a_game_starts_from_any_game_of_a_file_or_from_a_drawn_opening() {
    let games = Vec::from_iter((0..3).map(|seed| transcript(&random_game("othello", seed, 0))));
    let desk = Desk::with("games.txt", &games.join("\n"));
    let start = |flags: &str| {
        let out = desk.run(&format!("{TWO_PEOPLE} {flags}")).ok();
        out.split_once("To go on: outflank play ").unwrap().1.split(' ').next().unwrap().to_owned()
    };
    assert_eq!(start("games.txt --game 2 --empties 50").replace("pass", ""), games[1][..20]);
    let drawn =
        (0..12).map(|seed| start(&format!("games.txt --game random --empties 50 --seed {seed}")));
    assert_eq!(std::collections::HashSet::<String>::from_iter(drawn).len(), 3);
    let out = desk.run("play games.txt --game random --seed 1").ok();
    let number: usize = out["Game ".len()..][..1].parse().unwrap();
    assert_has(&out, &format!("outflank review {}", games[number - 1]));
    desk.run("play games.txt").fails(1, "--game N");
    desk.run("play games.txt --game 4").fails(1, "no game 4");

    let [one, again, other] = [1, 1, 2].map(|seed| start(&format!("--xot --seed {seed}")));
    assert!(one.len() == 16 && one == again && one != other, "{one} {other}");
    assert_eq!(start("--xot -o Seed=1"), one);
    let score = &desk.run(&format!("analyze {one} --depth 6 --json")).objects()[0]["score"];
    assert!(score.as_f64().unwrap().abs() <= 3.0, "{score}");
}

#[test]
fn each_new_game_gets_another_drawn_opening() {
    let out = Desk::new().pipe("new\n", "play --even-opening --seed 1").ok();
    let after = |text: &str| out.split_once(text).unwrap().1.split_whitespace().next().unwrap();
    let [first, second] = ["The last one: ", "To go on: outflank play "].map(after);
    assert!(second.len() == 16 && first != second, "{out}");
}

#[test]
fn in_a_finished_game_either_side_can_try_another_move() {
    let call = "play --rules 4x4 c4d4d3b4a1d2a4c1d1a3b1a2";
    for (commands, reply) in
        [("goto 10\nb1\n", "White plays b1"), ("goto 1\nb1\n", "Black plays b1")]
    {
        let out = Desk::new().pipe(commands, call).ok();
        assert!(out.contains(reply) && !out.contains("Outflank level"), "{out}");
    }
}

#[test]
fn the_rules_are_explained_and_a_review_is_offered_at_the_end() {
    let desk = Desk::new();
    assert_has(&desk.pipe("rules\n", "play").ok(), "More discs win");
    assert_has(&desk.pipe("rules\n", "play --rules anti").ok(), "Fewer discs win");
    let out = desk.pipe("review\n", "play --rules 4x4 c4d4d3b4a1d2a4c1d1a3b1a2").ok();
    assert_has(&out, "Type review");
    assert_has(&out, "Move 10: White's a3?? loses 12 against b1.");
    assert_has(&out, "solved from 12 empty squares");
}

#[test]
fn full_strength_varies_among_equal_book_moves() {
    let desk = Desk::new();
    let first_moves = |flags: &str| {
        let call = format!("play --side white --threads 1 --hash 1 {flags}");
        let first = |run: u32| {
            desk.run(&call.replace("RUN", &run.to_string())).ok().lines().next().unwrap().to_owned()
        };
        std::collections::HashSet::<String>::from_iter((0..16).map(first)).len()
    };
    assert!(first_moves("--level 20 --seed RUN") > 1);
    assert!(first_moves("--level 20") > 1 && first_moves("--level 3") > 1);
    assert_eq!(first_moves("--level 20 --seed 3"), 1);
    assert_eq!(first_moves("--level 20 --seed RUN -o BookVariety=0"), 1);
}

#[test]
fn a_book_of_ones_own_is_played_at_full_strength() {
    let desk = Desk::new();
    desk.run("book build my.book --depth 2 --positions 10").ok();
    assert_has(&desk.run("play --book my.book").ok(), "Outflank level 20");
    desk.run("play --book my.book --level 3").fails(0, "only level 20");
    desk.run("play --book my.book --rules 6x6").fails(1, "my.book");
    desk.run("play -o Colour=red").fails(2, "unknown option");
}

#[test]
fn notes_in_a_saved_game_stay_in_it() {
    let desk = Desk::new();
    desk.pipe("f5\nd6\nc3\n", "play --side both --save g.sgf").ok();
    let noted =
        desk.read("g.sgf").replace("B[c3]", "B[c3]C[my note]").replace("PB[Human]", "PB[Ann]");
    desk.write("g.sgf", &noted);
    let lines = || {
        let game: outflank::Game = desk.read("g.sgf").parse().unwrap();
        assert!(
            desk.read("g.sgf").contains("C[my note]") && desk.read("g.sgf").contains("PB[Ann]")
        );
        (transcript(&game), game.has_variations())
    };
    desk.pipe("d3\n", "play --save g.sgf").ok();
    assert_eq!(lines(), ("f5d6c3d3".into(), false));
    desk.pipe("undo\nundo\nc4\n", "play --save g.sgf").ok();
    assert_eq!(lines(), ("f5d6c4".into(), true));
    desk.pipe("undo\nresign\n", "play --save g.sgf").ok();
    assert_eq!(lines(), ("f5d6".into(), true));

    let titled = format!("My best game\n{noted}");
    desk.write("g.sgf", &titled);
    desk.pipe("d3\n", "play --save g.sgf").fails(1, "would lose other text");
    assert_eq!(desk.read("g.sgf"), titled);
}
