//! `outflank drill`.

use outflank::{Move, Position};

use crate::support::*;

fn board_in(line: &str, rules: &str) -> Position {
    Position::parse(line.strip_prefix("Board: ").unwrap(), rules.parse().unwrap()).unwrap()
}

/// Each verdict, each defence and the tally are checked against plain minimax.
#[test]
fn an_endgame_is_judged_and_defended_perfectly_under_any_rules() {
    let mut random = fastrand::Rng::with_seed(1);
    for rules in ["othello", "6x6,anti", "5x5", "4x4,one-way"] {
        let call = format!("drill --empties 7 --count 4 --seed 5 --hash 1 --rules {rules}");
        let desk = Desk::new();
        let mut drill = desk.start(&call);
        let (mut solved, mut moves, mut right, mut lost) = (0, 0, 0, 0);
        for _ in 0..4 {
            let heading = drill.expect("Problem ");
            let (mut line, mut due, mut is_flawless) = (drill.expect("Board: "), None, true);
            assert_eq!(board_in(&line, rules).empties(), 7);
            while line.starts_with("Board: ") {
                let values = move_values(board_in(&line, rules));
                let best = values.iter().map(|it| it.1).max().unwrap();
                assert!(values.iter().any(|it| it.1 < best), "no real choice: {line}");
                match due {
                    None => assert_has(&heading, &format!("The best result is {best:+}.")),
                    Some(due) => assert_eq!(best, due, "the defence was not perfect"),
                }
                let (played, value) = random.choice(values).unwrap();
                drill.send(&format!("{played}\n"));
                let verdict = match best - value {
                    0 => format!("{played} is right: {value:+}."),
                    loss => format!("{played} loses {loss}: {value:+}, where"),
                };
                assert_has(&drill.expect(""), &verdict);
                (moves, right, lost) =
                    (moves + 1, right + i32::from(best == value), lost + best - value);
                (due, is_flawless) = (Some(value), is_flawless && best == value);
                let mut lines = std::iter::repeat_with(|| drill.expect(""));
                line = lines.find(|it| it.starts_with("Board: ") || it.contains(" ends ")).unwrap();
            }
            assert_has(&line, &format!("The game ends at {:+} ", due.unwrap()));
            solved += i32::from(is_flawless);
        }
        let tally = format!(
            "Solved {solved} of 4 problems. Right moves: {right} of {moves}. Discs lost: {lost}."
        );
        assert_eq!(drill.expect(" problems. "), tally);
    }
}

#[test]
fn fresh_games_reach_an_endgame_under_every_way_of_passing_and_of_ending() {
    for rules in ["free-pass", "free-pass,anti", "6x6,free-pass", "no-pass", "reversi"] {
        let call = format!("drill --empties 4 --count 1 --seed 1 --hash 1 --rules {rules}");
        assert_has(&Desk::new().pipe("quit\n", &call).ok(), "with 4 empty squares");
    }
}

#[test]
fn a_book_move_is_wrong_only_if_the_bounds_say_so() {
    let (desk, line) = (Desk::new(), "f5d6c3d3c4f4");
    let entry = desk.run(&format!("book show {line} --json")).objects().remove(0);
    let moves = list(&entry["moves"]);
    for choice in moves {
        let loss = moves[0]["score"].as_f64().unwrap() - choice["score"].as_f64().unwrap();
        let word = match choice["upper"].as_f64() < moves[0]["lower"].as_f64() {
            _ if loss < 0.995 => "is right",
            true => "loses",
            false => "may be right",
        };
        let played = choice["move"].as_str().unwrap();
        let output = desk.pipe(&format!("{played}\n"), &format!("drill --opening {line} --hash 1"));
        assert_has(&output.ok(), &format!("{played} {word}"));
    }
}

fn boards(output: &str) -> Vec<Position> {
    output
        .lines()
        .filter(|it| it.starts_with("Board: "))
        .map(|it| board_in(it, "othello"))
        .collect()
}

fn has_choice(position: &Position) -> bool {
    move_values(*position).iter().any(|it| it.1 < value(*position))
}

#[test]
fn a_file_gives_its_real_choices_in_order_or_shuffled_by_the_seed() {
    let games = Vec::from_iter((0..30).map(|seed| transcript(&random_game("othello", seed, 0))));
    let desk = Desk::with("games.txt", &(games.join("\n") + "\n"));
    let all = positions(30, 3);
    desk.write("problems.obf", &lines_of(&all));
    let set = |flags: &str| {
        boards(&desk.pipe(&"skip\n".repeat(30), &format!("drill {flags} --count 30 --hash 1")).ok())
    };
    let after_pass =
        |it: &Position| if it.must_pass() { it.play(Move::Pass).unwrap() } else { *it };
    let expected = Vec::from_iter(all.iter().map(after_pass).filter(has_choice));
    assert!((5..30).contains(&expected.len()));
    assert_eq!(set("games.txt --empties 3"), expected);
    assert_eq!(set("problems.obf"), Vec::from_iter(all.into_iter().filter(has_choice)));
    let shuffled = set("games.txt --empties 3 --shuffle --seed 1");
    assert!(shuffled != expected && expected.iter().all(|it| shuffled.contains(it)));
    assert_eq!(shuffled, set("games.txt --empties 3 --shuffle --seed 1"));
    assert_eq!(set("--seed 1 --empties 5"), set("--seed 1 --empties 5"));
    assert_ne!(set("--seed 1 --empties 5"), set("--seed 2 --empties 5"));
}

#[test]
fn a_players_own_mistakes_are_set_again_with_the_verdicts_of_solve() {
    let moves = transcript(&random_game("othello", 4, 0));
    let desk = Desk::with("mine.pgn", &format!("[Black \"Bo\"]\n[White \"Ann Lee\"]\n\n{moves}\n"));
    let effort = "--depth 2 --exact 12 --hash 1";
    let review =
        desk.run(&format!("review mine.pgn {effort} --side white --json")).objects().remove(0);
    let faults = Vec::from_iter(list(&review["moves"]).iter().filter(|it| it["mark"].is_string()));
    let call = format!("drill mine.pgn --mistakes --player ann --count 60 {effort}");
    let set = boards(&desk.pipe(&"skip\n".repeat(60), &call).ok());
    let again = |board: &Position| {
        let fault = faults.iter().find(|it| it["board"] == board.to_string()).unwrap();
        format!("{}\n", fault["move"].as_str().unwrap())
    };
    let output = desk.pipe(&String::from_iter(set.iter().map(again)), &call).ok();
    assert_has(&output, &format!("Right moves: 0 of {}.", set.len()));
    let proved = Vec::from_iter(faults.iter().filter(|it| it["basis"] == "exact"));
    assert!(!proved.is_empty() && output.contains("(estimate)."), "{output}");
    for fault in proved {
        let solve = format!("solve {} --all-moves --json", fault["board"]);
        let solved = desk.run(&solve).objects().remove(0);
        let line = list(&solved["lines"]).iter().find(|it| it["move"] == fault["move"]).unwrap();
        let [best, score] = [&solved, line].map(|it| it["score"].as_i64().unwrap());
        let played = fault["move"].as_str().unwrap();
        assert_has(&output, &format!("White played {played} at move {}.", fault["number"]));
        assert_has(&output, &format!("{played} loses {}: {score:+}, where", best - score));
    }
}

#[test]
fn an_opening_is_played_against_the_book_until_that_ends() {
    let desk = Desk::new();
    let mut drill = desk.start("drill --opening tiger --side black --count 1 --seed 1 --hash 1");
    assert_has(&drill.expect("Problem 1"), "play Black against the book, from the Tiger");
    let mut asked = 0;
    loop {
        let line = drill.expect("");
        if line.starts_with("Board: ") {
            let call = format!("book show '{}' --json", board_in(&line, "othello"));
            let best = desk.run(&call).objects().remove(0)["move"].as_str().unwrap().to_owned();
            drill.send(&format!("{best}\n"));
            let verdict = drill.expect("");
            assert!(
                verdict.starts_with(&format!("{best} is right")) && verdict.ends_with("(book).")
            );
            asked += 1;
        } else if line.starts_with("The book ends here, after f5d6c3d3c4") {
            break;
        }
    }
    assert_has(
        &drill.expect("Right moves"),
        &format!("1 of 1 problem. Right moves: {asked} of {asked}."),
    );

    let output = desk.pipe("f4\n", "drill --opening --side white --count 1 --hash 1").ok();
    assert_has(&output, "Black plays f5.");
    assert_has(&output, "f4 loses ");
    let output = desk.pipe("f7\n", "drill --opening stephenson --count 1 --hash 1 --depth 4").ok();
    assert!(output.contains("f7 loses ") && output.contains("(estimate)."), "{output}");
}

#[test]
fn a_wrong_word_costs_nothing_and_a_shown_answer_is_no_solution() {
    let position = positions(30, 2).into_iter().find(has_choice).unwrap();
    let (best, _) = move_values(position).into_iter().max_by_key(|it| it.1).unwrap();
    let run = |typed: &str| Desk::new().pipe(typed, &format!("drill '{position}' --hash 1")).ok();
    let output = run(&format!("d4\nwhat\n\n{}\n", best.to_string().to_uppercase()));
    for part in ["error: illegal move d4", "'what' is neither", "Solved 1 of 1 problem."] {
        assert_has(&output, part);
    }
    let output = run(&format!("show\n{best}\n"));
    assert_has(&output, &format!("The best is {best}."));
    assert_has(&output, "Solved 0 of 1 problem.");
    assert_has(&run("quit\n"), "Solved 0 of 0 problems.");
}

#[test]
fn a_drill_without_problems_says_why() {
    let desk = Desk::new();
    desk.run("drill f5d6").fails(1, "no game reaches an endgame with a real choice");
    // The four first moves are mirror images, so none is a mistake.
    desk.run("drill f5 --mistakes --depth 1").fails(1, "no mistake was found");
    let far = transcript(&random_game("othello", 1, 30));
    desk.run(&format!("drill --opening {far}")).fails(1, "the book has no choice");
    desk.run("drill --opening --rules 6x6").fails(1, "the book is for othello");
    desk.run("drill --opening tigre").fails(1, "'tigre'");
    desk.run("drill --player ann").fails(2, "the filters need a file");
    desk.run("drill -").fails(2, "standard input");
    desk.run("drill --empties 40").fails(2, "2..=30");
}
