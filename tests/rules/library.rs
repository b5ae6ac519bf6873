//! The library as another crate sees it: sets of squares, symmetries, errors and the engine.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use outflank::*;

const RULE_SETS: [&str; 8] =
    ["othello", "8x6", "octagon", "holes=c3", "6x6,one-way", "reversi", "free-pass", "9x9,no-pass"];

fn random_positions(rules: &str) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(7);
    std::iter::successors(Some(Position::start(rules.parse().unwrap())), move |position| {
        position.play(random.choice(position.legal_moves())?).ok()
    })
}

#[test]
fn sets_of_squares_agree_with_the_position() {
    for position in RULE_SETS.into_iter().flat_map(random_positions) {
        let legal = position.legal_moves().into_iter().filter_map(Move::square).collect();
        assert_eq!(position.legal_squares(), legal, "{position}");
        let [black, white] = [Color::Black, Color::White].map(|side| position.discs(side));
        assert_eq!(black.len(), position.count(Color::Black) as usize);
        assert!(black.iter().all(|square| position.disc_at(square) == Some(Color::Black)));
        assert!((black & white).is_empty() && (black | white) - white == black);
        let again = Position::from_discs(position.rules(), black, white, position.side_to_move());
        assert_eq!(again.unwrap().discs(Color::White), white);
    }
}

#[test]
fn a_bitboard_counts_from_a1_and_ends_at_h8() {
    let set = |names: &str| SquareSet::from_iter(names.split(' ').map(|it| it.parse().unwrap()));
    assert_eq!(set("a1 b1 a2 h8").to_bitboard(), Some(1 << 63 | 0x103));
    assert_eq!(SquareSet::from_bitboard(1 << 63 | 0x103), set("a1 b1 a2 h8"));
    assert_eq!([set("i1"), set("a9")].map(SquareSet::to_bitboard), [None; 2]);
    for (black, white) in [("a1", "a1"), ("a1", "i1")] {
        let position = Position::from_discs(Rules::OTHELLO, set(black), set(white), Color::Black);
        assert_eq!(position, None);
    }
}

#[test]
fn a_symmetry_maps_every_move_to_the_same_move_of_the_image() {
    for position in RULE_SETS.into_iter().flat_map(random_positions) {
        let rules = position.rules();
        for symmetry in Symmetry::of(&rules) {
            let image = symmetry.map_position(&position).unwrap();
            assert_eq!(symmetry.inverse().map_position(&image), Some(position));
            let (canonical, way) = image.canonical();
            assert_eq!(way.map_position(&image), Some(canonical));
            assert_eq!(canonical, position.canonical().0);
            for legal in position.legal_moves() {
                let after = image.play(symmetry.map_move(&rules, legal).unwrap()).ok();
                assert_eq!(after, symmetry.map_position(&position.play(legal).unwrap()));
            }
        }
    }
    let (oblong, all) = (Position::start("8x6".parse().unwrap()), Symmetry::of(&Rules::OTHELLO));
    assert_eq!(all.iter().filter_map(|symmetry| symmetry.map_position(&oblong)).count(), 4);
    assert_eq!(all[1].map_move(&Rules::OTHELLO, "j10".parse().unwrap()), None);
}

#[test]
fn folding_by_symmetry_gives_the_known_numbers_of_positions() {
    let mut positions = HashSet::from([Position::default()]);
    for count in [1, 3, 14, 60, 322] {
        let children = |position: Position| {
            let moves = position.legal_moves().into_iter();
            moves.map(move |legal| position.play(legal).unwrap().canonical().0)
        };
        positions = positions.into_iter().flat_map(children).collect();
        assert_eq!(positions.len(), count);
    }
}

#[test]
fn errors_tell_their_kind() {
    use IllegalMoveKind::*;
    for (attempt, kind) in [("pass", Pass), ("j1", OffBoard), ("d4", Occupied), ("a1", NoFlips)] {
        let error = Position::default().play(attempt.parse().unwrap()).unwrap_err();
        assert_eq!((error.attempt().to_string().as_str(), error.kind()), (attempt, kind));
    }
    for (words, kind) in [
        ("chess", RulesErrorKind::UnknownWord),
        ("3x3", RulesErrorKind::BadValue),
        ("holes=z", RulesErrorKind::BadValue),
        ("no-pass,free-pass", RulesErrorKind::Contradiction),
        ("holes=d4", RulesErrorKind::Contradiction),
    ] {
        assert_eq!(words.parse::<Rules>().unwrap_err().kind(), kind, "{words}");
    }
    let mut engine = Engine::new().unwrap();
    for (name, kind) in [
        ("Colour", EngineErrorKind::UnknownOption),
        ("Hash", EngineErrorKind::BadValue),
        ("EvalFile", EngineErrorKind::BadFile),
        ("BookFile", EngineErrorKind::BadFile),
    ] {
        let error =
            Setting::parse(name, "nothing").and_then(|it| engine.configure(it)).unwrap_err();
        assert_eq!(error.kind(), kind);
    }
}

#[test]
fn a_search_can_be_polled_and_waited_for() {
    let mut engine = Engine::new().unwrap();
    let search = engine.start(Request::new(Position::default(), Goal::Analyze));
    let first = std::iter::repeat_with(|| search.try_next()).flatten().next();
    assert!(matches!(first, Some(Event::Progress(_))));
    assert_eq!(search.wait_timeout(Duration::from_millis(5)), None);
    search.stop();
    assert!(search.wait_timeout(Duration::MAX).unwrap().best_move().is_some());
    assert!(search.try_next().is_none());
}

#[test]
fn a_search_needs_none_of_its_callers_stack() {
    let mut engine = Engine::new().unwrap();
    let position = random_positions("10x10").find(|position| position.empties() == 12).unwrap();
    let solve = move || engine.search(&Request::new(position, Goal::Solve));
    let thread = std::thread::Builder::new().stack_size(32 << 10).spawn(solve);
    assert_eq!(thread.unwrap().join().unwrap().best().basis, Basis::Exact);
}

#[test]
fn the_evaluation_and_the_book_answer_without_a_search() {
    let mut engine = Engine::new().unwrap();
    let end = random_positions("othello").last().unwrap();
    assert_eq!(engine.evaluate(&end), end.final_score());
    let handicap = Position::start("handicap=4".parse().unwrap());
    assert!(engine.evaluate(&handicap) > engine.evaluate(&Position::default()));

    let lines = engine.book_lines(&Position::default().play_line("f5").unwrap());
    assert!(lines.len() == 3 && lines.iter().all(|line| line.basis == Basis::Book));
    assert!(lines.is_sorted_by(|one, next| one.score >= next.score));
    assert_eq!(engine.book_lines(&end), []);
}

#[test]
fn a_window_gives_the_exact_score_inside_it_and_a_true_bound_outside() {
    let (mut engine, mut random) = (Engine::new().unwrap(), fastrand::Rng::with_seed(1));
    engine.configure(Setting::Hash(1)).unwrap();
    let mut solve = |request: &Request| {
        engine.new_game();
        engine.search(request)
    };
    let mut bounds = 0;
    for rules in ["othello", "5x5", "6x6,anti", "9x9"] {
        for position in random_positions(rules).filter(|it| (1..=11).contains(&it.empties())) {
            let request = Request::new(position, Goal::Solve);
            let value = solve(&request).best().score;
            for reach in [300, 300, 3000, 20_000] {
                let alpha = value + Score::from_centidiscs(random.i32(-reach..reach));
                let beta = alpha + Score::from_centidiscs(random.i32(1..500));
                let line = solve(&request.clone().with_window(alpha, beta)).best().clone();
                let is_true = match line.basis {
                    Basis::Exact => line.score == value,
                    Basis::Bound if line.score <= alpha => value <= line.score,
                    Basis::Bound => beta <= line.score && line.score <= value,
                    _ => false,
                };
                assert!(is_true, "{position}: {value} in {alpha} to {beta}: {line:?}");
                bounds += u32::from(line.basis == Basis::Bound);
            }
        }
    }
    assert!(bounds > 0);

    let position = random_positions("othello").find(|it| it.empties() == 16).unwrap();
    let request = Request::new(position, Goal::Solve);
    let whole = solve(&request);
    let above = |discs| whole.best().score + Score::from_discs(discs);
    assert!(solve(&request.with_window(above(20), above(21))).nodes < whole.nodes);
}

#[test]
fn one_stop_ends_every_search_but_shares_no_limits_between_them() {
    let mut engine = LocalEngine::with([Setting::Hash(1)]).unwrap();
    let endless = Request::new(Position::default(), Goal::Analyze);
    let limited = endless.clone().within(Limits::default().with_nodes(20_000));
    let stop = Stop::new();
    for _ in 0..3 {
        engine.new_game();
        let report = engine.search_with(&limited, &stop, |_| {});
        assert!((20_000..30_000).contains(&report.nodes) && report.best().depth > 4);
    }
    let mut threaded = Engine::with([Setting::Hash(1)]).unwrap();
    threaded.search_with(&limited, &stop, |_| {});
    threaded.new_game();
    assert!(!stop.is_stopped());
    assert!(threaded.search_with(&endless, &stop, |_| stop.stop()).best_move().is_some());
    assert!(engine.search_with(&endless, &stop, |_| {}).nodes < 5_000);
}

#[test]
fn a_search_asks_its_condition_on_its_own_thread() {
    let (asked, here) = (AtomicU32::new(0), std::thread::current().id());
    let stop = Stop::when(move || {
        assert_eq!(std::thread::current().id(), here);
        asked.fetch_add(1, Ordering::Relaxed) == 20
    });
    let endless = Request::new(Position::default(), Goal::Analyze);
    let report = LocalEngine::new().search_with(&endless, &stop, |_| {});
    assert!(stop.is_stopped() && (5_000..100_000).contains(&report.nodes), "{report:?}");
}

#[test]
fn weights_and_books_from_bytes_serve_as_their_files_do() {
    let (weights, book) = ("tests/fixtures/version-1.weights", "tests/fixtures/version-1.book");
    let answers = |settings: [Setting; 2]| {
        let mut engine = LocalEngine::with(settings).unwrap();
        let starts = ["othello", "4x4", "6x6"].map(|it| Position::start(it.parse().unwrap()));
        starts.map(|start| (engine.evaluate(&start), engine.book_lines(&start)))
    };
    let read = |path| std::fs::read(path).unwrap();
    let from_bytes = answers([
        Setting::Weights(Weights::from_bytes(&read(weights)).unwrap()),
        Setting::Book(outflank::Book::from_bytes(read(book)).unwrap()),
    ]);
    let files = [Setting::EvalFile(Some(weights.into())), Setting::BookFile(Some(book.into()))];
    assert_eq!(from_bytes, answers(files));
    assert_ne!(from_bytes, answers([Setting::EvalFile(None), Setting::BookFile(None)]));

    assert_eq!(Weights::from_bytes(&read(book)).unwrap_err().kind(), EngineErrorKind::BadFile);
    assert!(matches!(
        outflank::Book::from_bytes(read(weights)),
        Err(outflank::BookError::Unreadable(_))
    ));
}

#[test]
fn a_report_comes_back_whole_from_json() {
    let mut engine = LocalEngine::with([Setting::Hash(1)]).unwrap();
    for rules in RULE_SETS {
        for position in random_positions(rules).filter(|it| it.empties() % 11 == 3) {
            let mut request = Request::new(position, Goal::Analyze);
            (request.lines, request.limits) = (3, Limits::default().with_nodes(5_000));
            engine.search_with(&request, &Stop::new(), |report| {
                let json = serde_json::to_string(report).unwrap();
                let again: Report = serde_json::from_str(&json).unwrap();
                assert_eq!((&again.lines, again.nodes), (&report.lines, report.nodes));
                assert_eq!(serde_json::to_string(&again).unwrap(), json);
            });
        }
    }
}
