use fastrand::Rng;

use super::*;
use crate::book::Book;
use crate::game::{Color, Move, Position, Score, Symmetry};
use crate::record::{Entry, Game, Input, Name, Origin};

fn explore(line: &Game, games: &[Game]) -> Exploration {
    let mut explorer = Explorer::new(line, 3);
    let origin = Origin { source: "test".into(), location: None };
    games.iter().for_each(|it| explorer.add(Entry { game: it.clone(), origin: origin.clone() }));
    explorer.finish(&Book::built_in().unwrap()).unwrap()
}

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn random_game(rules: &str, random: &mut Rng) -> Game {
    let mut game = Game::new(Position::start(rules.parse().unwrap()));
    while let Some(played) = random.choice(game.position().legal_moves()) {
        game.play(played).unwrap();
    }
    game
}

/// Small boards, on which random games often meet, pass and are symmetric.
#[test]
fn counts_equal_those_of_comparing_every_image_of_every_position() {
    let mut random = Rng::with_seed(1);
    for rules in ["4x4", "4x4,anti", "5x4", "4x4,one-way", "4x4,free-pass", "othello"] {
        let games = Vec::from_iter((0..60).map(|_| random_game(rules, &mut random)));
        let ways = Symmetry::of(&games[0].rules());
        let images = |it: &Position| Vec::from_iter(ways.iter().flat_map(|w| w.map_position(it)));
        for whole in &games[..25] {
            let mut line = whole.clone();
            line.truncate(random.usize(..=whole.turns().len().min(12)));
            let (asked, found) = (line.position(), explore(&line, &games));
            let (alike, side) = (images(&asked), asked.side_to_move());
            let ply = |game: &Game| game.positions().position(|it| alike.contains(&it));
            let reaching = Vec::from_iter(games.iter().filter_map(|it| Some((it, ply(it)?))));
            let wins = reaching.iter().filter(|it| it.0.result().unwrap().winner == Some(side));
            assert_eq!(found.results.games, reaching.len() as u64, "{asked:?}");
            assert_eq!(found.results.wins, wins.count() as u64, "{asked:?}");

            let next =
                Vec::from_iter(reaching.iter().flat_map(|(it, at)| it.positions().nth(at + 1)));
            for Continuation { played, results, .. } in &found.moves {
                let after = images(&asked.play(*played).unwrap());
                let expected = next.iter().filter(|it| after.contains(it)).count();
                assert_eq!(results.games, expected as u64, "{asked:?} {played}");
            }
            assert_eq!(
                found.moves.iter().map(|it| it.results.games).sum::<u64>(),
                next.len() as u64
            );
            for sighted in &found.listed {
                let end = sighted.sequel().try_fold(asked, |at, played| at.play(played)).unwrap();
                assert!(images(&end).contains(&sighted.entry.game.position()));
            }
        }
    }
}

#[test]
fn first_moves_count_as_f5() {
    let found = explore(&Game::default(), &["f5", "e6f4", "d3", "c4c3"].map(game));
    let moves =
        Vec::from_iter(found.moves.iter().map(|it| (it.played.to_string(), it.results.games)));
    assert_eq!(moves, [("f5".into(), 4)]);
}

#[test]
fn only_results_count_as_points_and_only_scores_in_the_mean() {
    let games = ["40-24", "32-32", "0-1", "*"].map(|it| game(&format!("[Result \"{it}\"]\n1. f5")));
    let results = explore(&game("f5"), &games).results;
    assert_eq!([results.games, results.wins, results.draws, results.losses], [4, 1, 1, 1]);
    assert_eq!((results.points(), results.mean()), (Some(0.5), Some(Score::from_discs(-8))));
}

#[test]
fn names_are_compared_without_case_accents_punctuation_or_order() {
    for (one, other) in [
        ("Lévy-Abégnoli Thierry", "THIERRY levy abegnoli"),
        ("Le\u{301}vy", "Lévy"),
        ("Jørgensen, Łukasz", "lukasz jorgensen"),
        ("O’Brien Pat", "pat obrien"),
        ("Ｔａｎｉｄａ", "tanida"),
        ("山田　太郎", "山田太郎"),
    ] {
        assert!(Name::new(one).is_written(other), "{one}");
    }
    for (one, other) in
        [("Ann Lee", "Anne Lee"), ("張", "章"), ("***", "+++"), ("a=1 b=2", "a=2 b=1")]
    {
        assert!(!Name::new(one).is_written(other), "{one}");
    }
    let holds = |whole, part| Name::new(whole).holds(&Name::new(part));
    assert!(holds("Tamenori Hideshi", "hideshi") && holds("山田太郎", "山田"));
    assert!(holds("Van den Biggelaar N", "Nicky van den Biggelaar"));
    assert!(!holds("Van den Biggelaar N", "Nicky") && !holds("Leeds Ann", "Lee"));
}

#[test]
fn years_are_one_or_a_range_that_may_be_open() {
    let years = |text: &str| text.parse::<Years>().ok().map(|years| years.0);
    assert_eq!(years("2024"), Some(2024..=2024));
    assert_eq!(years("2019..2024"), years("2019-2024"));
    assert_eq!(years("2019.."), Some(2019..=i16::MAX));
    assert_eq!(years("..2019"), Some(i16::MIN..=2019));
    for bad in ["", "..", "24", "2024..2019", "soon", "2019...2024"] {
        assert_eq!(years(bad), None, "{bad}");
    }
}

#[test]
fn a_date_that_is_not_understood_passes_by_its_year() {
    for (date, count) in
        [("01/02/2024", 1), ("２０２４", 1), ("2024.0", 1), ("2024/2025", 0), ("May", 0)]
    {
        let mut input = Input::open(format!("[Date \"{date}\"]\n1. f5"), None).unwrap();
        let years = "2024".parse().ok();
        Filter { years, ..Filter::default() }.apply(&mut input).unwrap();
        assert_eq!(input.flatten().count(), count, "{date}");
    }
}

#[test]
fn a_whole_name_goes_before_those_that_hold_it() {
    let chosen = |names: &[&str]| {
        let games = names.iter().map(|name| format!("(;GM[Othello]PB[{name}]TY[8]B[f5];)\n"));
        let mut input = Input::open(String::from_iter(games), None).unwrap();
        let filter = Filter { players: vec!["lee".into()], ..Filter::default() };
        let selection = filter.apply(&mut input).map_err(|error| error.to_string())?;
        Ok::<_, String>((selection.player().unwrap().to_owned(), input.flatten().count()))
    };
    assert_eq!(chosen(&["Ann Lee", "Bo Lee", "LEE", "Lee"]), Ok(("LEE".into(), 2)));
    assert_eq!(chosen(&["Ann Lee", "Leeds", "Lee, Ann"]), Ok(("Ann Lee".into(), 2)));
    assert_eq!(chosen(&["Leeds"]), Err("no player is called 'lee'".into()));
    let listing = "'lee' could be any of these players:\n  Bo Lee (2 games)\n  Ann Lee (1 game)";
    assert_eq!(chosen(&["Ann Lee", "Bo Lee", "Bo Lee"]), Err(listing.into()));
}

#[test]
fn a_repertoire_joins_mirror_images_and_transpositions() {
    let mut builder = RepertoireBuilder::new(Color::White, Position::default(), 6);
    for line in ["f5d6c3d3c4f4f6", "c4e3f6e6f5c5", "f5d6c4d3c3f4", "d3e3f4"] {
        builder.add(&game(line));
    }
    let repertoire = builder.finish(None, &Book::built_in().unwrap()).unwrap();
    let moves = |line: &Game| String::from_iter(line.moves().map(|it| it.to_string()));
    let row = |it: &Branch| {
        format!("{} {} {} {}", it.level, moves(&it.line), it.results.games, it.transposes)
    };
    let expected = [
        "0 f5 4 false",
        "1 f5d6 3 false",
        "2 f5d6c3d3c4 2 false",
        "3 f5d6c3d3c4f4 3 false",
        "2 f5d6c4d3c3 1 true",
    ];
    assert_eq!(Vec::from_iter(repertoire.branches.iter().map(row))[..5], expected);
    let [parallel] = &repertoire.departures[..] else { panic!("only f4 is a poor move") };
    assert_eq!(
        (moves(&parallel.line), parallel.played),
        ("f5".into(), "f4".parse::<Move>().unwrap())
    );
    assert!(parallel.loss > Some(Score::from_discs(2)) && parallel.results.games == 1);
}

#[test]
fn a_repertoire_that_would_fill_the_memory_gets_shallower_and_stays_exact() {
    let mut random = Rng::with_seed(2);
    let games = Vec::from_iter((0..200).map(|_| random_game("othello", &mut random)));
    let build = |depth, most_steps| {
        let mut builder = RepertoireBuilder::new(Color::Black, Position::default(), depth);
        builder.most_steps = most_steps;
        games.iter().for_each(|game| builder.add(game));
        let whole = builder.finish(Some(1), &Book::built_in().unwrap()).unwrap();
        (whole.depth, Vec::from_iter(whole.branches.into_iter().map(|it| (it.line, it.results))))
    };
    let cut = build(20, 500);
    assert!((4..10).contains(&cut.0));
    assert_eq!(cut, build(cut.0, usize::MAX));
}
