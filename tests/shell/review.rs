//! `outflank review`.

use outflank::Move;
use serde_json::{Value, json};

use crate::support::*;

const CLOSE_GAME: &str = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1\
                          h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1";
const QUICK: &str = "--depth 2 --exact 10";
const AWKWARD_NAMES: &str = "[Black \"=1+1, </script><b id=bold>\"]\n[White \"\u{1b}[2J\"]\n\n";

#[test]
fn a_best_move_is_shown_beside_the_next_best() {
    let review =
        Desk::new().run(&format!("review {CLOSE_GAME} {QUICK} --json")).objects().remove(0);
    let judged = &review["moves"][52];
    let fields =
        ["number", "move", "best", "score", "loss", "basis", "alternative", "alternative_score"];
    let found = Value::from_iter(fields.map(|name| judged[name].clone()));
    assert_eq!(found, json!([53, "b3", "b3", 2, 0, "exact", "a3", 0]));
    assert_eq!(review["moves"][49]["basis"], "estimate");
}

#[test]
fn no_first_move_is_better_than_its_mirror_images() {
    let games = "f5d6c3d3c4\ne6f6f5f4\nd3c5f6\nc4e3f6\n";
    let reviews = Desk::new().pipe(games, "review - --depth 5 --json").objects();
    assert_eq!(reviews.len(), 4);
    for review in reviews {
        assert_eq!(review["moves"][0]["alternative_score"], review["moves"][0]["score"]);
    }
}

/// So near the root nothing is pruned, so only a deeper result left in the table could tell them apart.
#[test]
fn a_move_is_worth_what_the_next_position_is_so_no_loss_goes_uncharged() {
    let desk = Desk::new();
    let review =
        desk.run("review f5d6c3d3c4f4f6f3e6e7 --depth 2 --json --no-book").objects().remove(0);
    let (moves, number) = (list(&review["moves"]), |value: &Value| value.as_f64().unwrap());
    for pair in moves.windows(2) {
        let next = number(&pair[1]["score"]) + number(&pair[1]["loss"]);
        assert!((number(&pair[0]["score"]) + next).abs() < 0.001, "{pair:?}");
    }
    let last = moves.last().unwrap();
    let call = format!("analyze {} --depth 2 --all-moves --json", last["board"]);
    let result = desk.run(&call).objects().remove(0);
    let line = list(&result["lines"]).iter().find(|line| line["move"] == last["move"]);
    assert_eq!(line.unwrap()["score"], last["score"]);
}

#[test]
fn the_move_that_loses_every_disc_is_charged_for_it() {
    for (game, loser) in [("f5d6c3f4f6d3e3f3f2e6d7g5h5g4h4", 0), ("f5f4e3f6d3c3c4c5d6f3e6c6", 1)] {
        let review =
            Desk::new().run(&format!("review {game} --depth 8 --json")).objects().remove(0);
        let moves = list(&review["moves"]);
        let fatal = moves.iter().find(|judged| judged["score"].as_f64() == Some(-64.0)).unwrap();
        assert!(fatal["loss"].as_f64().unwrap() > 40.0, "{fatal}");
        assert_eq!(fatal["number"].as_u64().unwrap() % 2, loser);
        let winning = moves.iter().rfind(|judged| judged["score"].as_f64() == Some(64.0)).unwrap();
        assert_eq!(winning["basis"], "exact", "{winning}");
    }
}

#[test]
fn proved_losses_equal_minimax_under_any_rules() {
    let all_rules = ["othello", "6x6,anti", "5x4,no-pass", "4x4,one-way", "4x4,free-pass", "cross"];
    for (rules, seed) in all_rules.into_iter().flat_map(|rules| [(rules, 1), (rules, 2)]) {
        let game = random_game(rules, seed, 0);
        let call =
            format!("review {} --rules {rules} --depth 1 --exact 6 --json", transcript(&game));
        let review = Desk::new().run(&call).objects().remove(0);
        let (mut position, mut reviewed) = (game.start(), list(&review["moves"]).iter());
        for played in game.moves() {
            let before = position;
            position = position.play(played).unwrap();
            let Some(judged) = (!before.must_pass()).then(|| reviewed.next().unwrap()) else {
                continue;
            };
            assert_eq!(judged["move"], played.to_string(), "{call}");
            if before.empties() <= 6 {
                let (score, best) = (-value(position), value(before));
                let found = ["score", "loss", "basis"].map(|name| judged[name].clone());
                assert_eq!(json!(found), json!([score, best - score, "exact"]), "{call}");
                let named: Move = judged["best"].as_str().unwrap().parse().unwrap();
                assert!(move_values(before).contains(&(named, best)), "{call}");
            }
        }
        assert_eq!(reviewed.next(), None, "{call}");
    }
}

#[test]
fn the_losses_of_a_solved_game_add_up_to_its_result() {
    const VALUE_OF_4X4: i64 = -10;
    let games: String =
        (0..10).map(|seed| transcript(&random_game("4x4", seed, 0)) + "\n").collect();
    let reviews = Desk::new().pipe(&games, "review - --rules 4x4 --json").objects();
    assert_eq!(reviews.len(), 10);
    for review in reviews {
        let [black, white] = ["black", "white"].map(|side| review[side]["exact_loss"].as_i64());
        assert_eq!(review["score"], VALUE_OF_4X4 - black.unwrap() + white.unwrap());
    }
}

#[test]
fn passes_are_not_numbered_and_empty_squares_go_to_the_winner() {
    let game = "f5f6f7g7h7h8e6h6g6g5h5h4g8f8d3g4h3h2g3f4d7e7d8e8d6c8b8c4b5b4b3a6b6c6b7a8a4d2b2b1\
                c2e2f1f2f3g2h1e1e3c1d1a1c3a5c7";
    let review = Desk::new().run(&format!("review {game} {QUICK} --json")).objects().remove(0);
    assert_eq!(column(list(&review["moves"]), "number"), json!(Vec::from_iter(1..=55)));
    assert_eq!([&review["passes"], &review["score"], &review["white"]["discs"]], [13, -64, 59]);
}

#[test]
fn the_table_marks_the_turning_point_in_the_row_the_graph_and_the_summary() {
    let desk = Desk::new();
    let won_by_black = |game: &outflank::Game| {
        game.position().final_score_for(outflank::Color::Black).rounded() > 0
    };
    let game = (0..).map(|seed| random_game("4x4", seed, 0)).find(won_by_black).unwrap();
    let call = format!("review {} --rules 4x4", transcript(&game));
    let number = &desk.run(&format!("{call} --json")).objects()[0]["turning_point"];
    let table = desk.run(&call).ok();
    let row = table.lines().find(|line| line.ends_with("<- the game turned")).unwrap();
    assert!(row.trim_start().starts_with(&format!("{number}  White")), "{table}");
    assert_has(&table, "^ turned");
    assert_has(&table, &format!("The game turned at move {number}: White played"));
    assert!(table.is_ascii());
}

#[test]
fn a_page_holds_a_thousand_games_and_says_so() {
    let desk = Desk::with("games.txt", &"f5\n".repeat(1003));
    let out =
        desk.run("review games.txt --depth 1 --hash 1 --json --html p").fails(0, "first 1000");
    assert_eq!((out.lines().count(), desk.read("p").matches("{\"index\":").count()), (1003, 1000));
}

#[test]
fn names_stay_plain_text() {
    let desk = Desk::with("game.pgn", &format!("{AWKWARD_NAMES}1. f5 d6\n"));
    let table = desk.run("review game.pgn --depth 1 --html page.html").ok();
    assert!(table.contains("</script><b id=bold> (Black)") && !table.contains('\u{1b}'), "{table}");
    let page = desk.read("page.html");
    assert!(page.contains("id=bold") && !page.contains("<b id=bold"));
    assert!(!page.contains("://"), "the page must need nothing else");
    assert_has(&desk.run("review game.pgn --depth 1 --csv").ok(), ",\"'=1+1, </script>");
}

#[test]
#[ignore = "needs Chromium"]
fn installed_chromium_draws_the_page() {
    let desk = Desk::with("game.pgn", &format!("{AWKWARD_NAMES}{CLOSE_GAME}\n"));
    desk.run(&format!("review game.pgn {QUICK} --html page.html")).ok();
    let presses = "for (const id of ['last', 'previous']) document.getElementById(id).click();";
    desk.write(
        "page.html",
        &format!("{}<script type=module>{presses}</script>", desk.read("page.html")),
    );
    let mut chromium = desk.command(
        "chromium",
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
         --disable-component-update --disable-sync --user-data-dir=profile --dump-dom",
    );
    // Chromium will not start its sandbox as root.
    #[cfg(unix)]
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let page = finish(chromium.arg(desk.path("page.html")), "").out;
    assert_has(&page, "<h1 id=\"title\">=1+1, &lt;/script&gt;&lt;b id=bold&gt; against");
    assert_has(&page, "<p id=\"verdict\">60. Black plays c1 for +2 (exact)");
    assert_eq!(page.matches("class=\"square\"").count(), 64);
}

#[test]
fn every_form_states_the_depth() {
    let desk = Desk::with("game.txt", &transcript(&random_game("othello", 1, 0)));
    let run = |flags: &str| desk.run(&format!("review game.txt --depth 2 --exact 6 {flags}"));
    assert_has(&run("").ok(), "searched to depth 2 or more, and solved from 6 empty squares");
    let review = run("--json").objects().remove(0);
    assert_eq!([&review["depth"], &review["exact_from"], &review["moves"][1]["depth"]], [2, 6, 2]);
    let table = run("--csv").ok();
    let last_cells = table.lines().take(3).map(|row| row.rsplit(',').next().unwrap());
    assert_eq!(Vec::from_iter(last_cells), ["depth", "3", "2"]);
}

#[test]
fn an_output_named_like_a_game_gets_the_annotated_game() {
    let game = random_game("othello", 1, 0);
    let desk = Desk::with("game.csv", &format!("black,moves\nAnn,{}\n", transcript(&game)));
    let call = "review game.csv --depth 2 --exact 6";
    let review = desk.run(&format!("{call} --json")).objects().remove(0);
    let scores =
        Vec::from_iter(list(&review["moves"]).iter().map(|it| it["score"].as_f64().unwrap()));
    for name in ["out.ggf", "out.sgf", "out.pgn"] {
        desk.run(&format!("{call} -o {name}")).ok();
        let annotated: outflank::Game = desk.read(name).parse().unwrap();
        assert!(annotated.moves().eq(game.moves()), "{name}");
        assert_eq!(annotated.player_name(outflank::Color::Black), Some("Ann"));
        assert_eq!(Vec::from_iter(annotated.move_scores().flatten().map(|it| it.discs())), scores);
        assert_has(&desk.read(name), "depth 2");
        assert_has(&desk.read(name), "?? loses");
    }
}

#[test]
fn a_review_adds_to_a_persons_notes_and_replaces_only_its_own() {
    let game = "[Rules \"4x4\"] [Comment \"Mine\"] 1. c4 {[%eval 7] my note} d4! (1... b4) \
                2. d3 b4 3. a1 d2 4. a4 c1 5. d1 a3 6. b1 a2 *";
    let desk = Desk::with("game.pgn", game);
    desk.run("review game.pgn -o once.pgn").ok();
    let once = desk.read("once.pgn").replace('\n', " ");
    for part in [
        "Mine&#10;Reviewed",
        "[%OV 7] my note",
        "d4! {",
        "(1... b4)",
        "a3?? {",
        "Loses 12 against b1.} (5... b1 {",
    ] {
        assert_has(&once, part);
    }
    desk.run("review once.pgn -o twice.sgf").ok();
    desk.run("review twice.sgf -o thrice.pgn").ok();
    assert_eq!(desk.read("thrice.pgn"), desk.read("once.pgn"));

    // What a person has changed is theirs.
    desk.write(
        "edited.pgn",
        &desk
            .read("once.pgn")
            .replace("5... b1 {", "5... b1! {")
            .replace("against b1.}", "against b1. I saw it!}"),
    );
    desk.run("review edited.pgn --side black -o again.pgn").ok();
    let again = desk.read("again.pgn").replace('\n', " ");
    assert!(again.contains("a3 {") && again.contains("I saw it!} (5... b1! {"), "{again}");

    let warning = desk.run("review game.pgn -o out.ggf").err;
    assert_has(&warning, "leaves out variations, comments, marks and the players' own scores");
}

#[test]
fn one_sides_moves_can_be_listed_alone() {
    let review =
        Desk::new().run("review f5d6c3d3 --depth 1 --side White --json").objects().remove(0);
    assert_eq!(column(list(&review["moves"]), "number"), serde_json::json!([2, 4]));
}

const XOT_GAME: &str = "f5 d6 c3 f3 c5 e6 d3 g5 d7 c7 f6 f4";

#[test]
fn drawn_moves_are_nobodys_mistakes() {
    let first_judged = |record: &str, flags: &str| {
        let call = format!("review - --depth 2 --json {flags}");
        let review = Desk::new().pipe(record, &call).objects().remove(0);
        let counted = ["black", "white"].map(|side| review[side]["moves"].as_u64().unwrap());
        let from_ply = review["from_ply"].as_u64().unwrap();
        assert_eq!(counted[0] + counted[1], 12 - from_ply);
        assert_eq!(review["moves"][0]["number"], from_ply + 1);
        assert!(review["left_book"]["number"].as_u64().is_none_or(|number| number > from_ply));
        from_ply
    };
    for (tag, flags, from_ply) in [
        (r#"Variant "xot""#, "", 8),
        (r#"Event "Oslo (XOT)""#, "", 8),
        (r#"DrawnMoves "6""#, "", 6),
        (r#"Event "Exotic Open""#, "", 0),
        (r#"Event "Non-XOT Cup""#, "", 0),
        (r#"Black "XOT""#, "", 0),
        (r#"Event "Oslo""#, "--ply 5", 5),
        (r#"Variant "xot""#, "--ply 0", 0),
    ] {
        let record = format!("[{tag}]\n\n{XOT_GAME} *\n");
        let rewritten = Desk::new().pipe(&record, "convert - --to pgn").ok();
        assert_eq!([record, rewritten].map(|it| first_judged(&it, flags)), [from_ply; 2], "{tag}");
    }
    let quest =
        r#"{"position":{"startPos":"f5d6c3f3c5e6d3g5d7c7","moves":[{"m":"f6"},{"m":"f4"}]}}"#;
    assert_eq!(first_judged(quest, ""), 10);
    Desk::new().run("review f5d6 --ply 2").fails(1, "no moves to review after the first 2");
}

#[test]
fn an_xot_game_that_starts_from_its_board_is_judged_whole() {
    let desk = Desk::new();
    let board = desk.run("convert f5d6c3f3c5e6d3g5 --to obf").ok();
    let table = format!("event,board,moves\nXOT,{},d7c7\n", board.trim_end_matches([';', '\n']));
    let review = desk.pipe(&table, "review - --xot --depth 1 --json").objects().remove(0);
    assert_eq!(list(&review["moves"]).len(), 2);
}

#[test]
fn drills_and_filters_know_drawn_openings() {
    let opening = "f5 d6 c3 f3 c5 e6 d3 g5";
    let games = format!("[Variant \"xot\"]\n\n{opening} *\n\n[Event \"Open\"]\n\nf5 f6 *\n");
    let desk = Desk::with("games.pgn", &games);
    assert_eq!(desk.run("convert games.pgn --xot --to txt").ok(), "f5d6c3f3c5e6d3g5\n");
    assert_eq!(desk.run("convert games.pgn --no-xot --to txt").ok(), "f5f6\n");
    let drill = "drill games.pgn --mistakes --xot --depth 4 --hash 1";
    desk.run(drill).fails(1, "no mistake was found");
    assert_has(&desk.run(&format!("{drill} --ply 0")).out, "Problem 1");
}
