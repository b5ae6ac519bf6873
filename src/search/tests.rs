//! The search against plain minimax, on every kernel and with threads.

use std::collections::HashMap;

use fastrand::Rng;

use super::{Control, Goal, Limits, Report, Request, Searcher};
use crate::eval::Evaluator;
use crate::game::kernel::InstructionSet;
use crate::game::{Basis, Move, Position, Score};

fn search(searcher: &mut Searcher, request: &Request) -> Report {
    let evaluator = Evaluator::built_in(request.position.rules());
    searcher.search(&evaluator, request, &Control::new(), &mut |_| {})
}

fn searcher(megabytes: usize, threads: usize) -> Searcher {
    let mut searcher = Searcher::new(megabytes);
    searcher.threads = threads;
    searcher
}

fn random_position(rules: &str, empties: u32, random: &mut Rng) -> Position {
    loop {
        let mut position = Position::start(rules.parse().unwrap());
        while let Some((_, child)) = random.choice(position.children()) {
            if position.empties() == empties {
                return position;
            }
            position = child;
        }
    }
}

fn minimax(position: &Position, known: &mut HashMap<Position, Score>) -> Score {
    if let Some(&score) = known.get(position) {
        return score;
    }
    let best = position.children().iter().map(|(_, child)| -minimax(child, known)).max();
    *known.entry(*position).or_insert(best.unwrap_or(position.final_score()))
}

fn assert_line_is_perfect(position: Position, report: &Report) {
    let best = report.best();
    let end = best.moves.iter().fold(position, |position, &next| position.play(next).unwrap());
    assert!(best.basis == Basis::Exact && end.is_over(), "{position}");
    assert_eq!(end.final_score_for(position.side_to_move()), best.score, "{position}");
}

fn board(text: &str) -> Position {
    Position::parse(text, Default::default()).unwrap()
}

#[test]
fn every_move_is_solved_as_minimax_does_on_each_kernel() {
    let mut random = Rng::with_seed(1);
    for rules in ["othello", "anti", "5x5", "6x6,holes=b2", "10x10", "6x6,one-way", "4x6,free-pass"]
    {
        for empties in (1..=9).chain([7, 8]) {
            let (position, mut known) =
                (random_position(rules, empties, &mut random), HashMap::new());
            let best = minimax(&position, &mut known);
            for instructions in InstructionSet::available() {
                let mut searcher = searcher(1, 1);
                searcher.instructions = instructions;
                let sign = search(&mut searcher, &Request::new(position, Goal::Wld));
                assert_eq!(
                    sign.best().score.cmp(&Score::ZERO),
                    best.cmp(&Score::ZERO),
                    "{position}"
                );
                let report = search(
                    &mut searcher,
                    &Request { lines: 999, ..Request::new(position, Goal::Solve) },
                );
                assert_eq!(
                    (report.best().score, report.lines.len()),
                    (best, position.children().len())
                );
                assert_line_is_perfect(position, &report);
                for line in &report.lines {
                    assert_eq!(
                        line.score,
                        -known[&position.play(line.moves[0]).unwrap()],
                        "{position}"
                    );
                }
            }
        }
    }
}

/// Plain alpha-beta, which shares nothing with the solver but the rules.
fn beats(position: &Position, bound: Score) -> bool {
    let mut children = position.children();
    if position.empties() > 6 {
        children.sort_by_cached_key(|(_, child)| child.legal_moves().len());
    }
    let reply_bound = -bound - Score::from_discs(1);
    match children.is_empty() {
        true => position.final_score() > bound,
        false => children.iter().any(|(_, child)| !beats(child, reply_bound)),
    }
}

#[test]
fn positions_large_enough_to_share_are_solved_as_alpha_beta_does_on_any_threads() {
    let mut random = Rng::with_seed(2);
    for rules in ["othello", "othello", "anti", "6x6", "5x5"] {
        let position = random_position(rules, 15, &mut random);
        let request = Request::new(position, Goal::Solve);
        let score = search(&mut searcher(1, 1), &request).best().score;
        assert!(beats(&position, score - Score::from_discs(1)) && !beats(&position, score));
        for (instructions, threads) in
            InstructionSet::available().into_iter().flat_map(|set| [(set, 2), (set, 8)])
        {
            let mut searcher = searcher(1, threads);
            searcher.instructions = instructions;
            let report = search(&mut searcher, &request);
            assert_eq!(report.best().score, score, "{position}");
            assert_line_is_perfect(position, &report);
        }
    }
}

/// From 18 empty squares on, a solve has selective iterations, and searches that order its moves.
/// The values are those of a plain alpha-beta solver that shares no code with this one.
#[test]
fn larger_endgames_have_their_known_values_on_any_threads() {
    for (text, discs) in [
        ("--OXXXX---OXXO-X-OOOOOOOOOOXOOXX--OOOXXX--OOXXXX--XXOO-X--XXO-O- X", -22),
        ("XXXXXXXXOOOOXX-XOOOOXXOXOXOOOOO-OOXOOOOOOOOOOOO----------------- X", 36),
        ("OOOOOOO---OXXO-O-XXOOXOOXXXOOOOOXXOXOOOOXXXXXXO----O---O-------- X", -4),
        ("XXXXXXX-X-OXXX--XOXOXOOOXXOXXXXXXXOOXXX---OOXX-----XXX----X----- X", 24),
        ("O--XXX--O-XXX---OXXXXX--OOXXX-O-OOXOXO--OXXXOXX---OOOO---OOOOO-- X", -38),
    ] {
        for threads in [1, 2, 5] {
            let report = search(&mut searcher(8, threads), &Request::new(board(text), Goal::Solve));
            assert_eq!(report.best().score, Score::from_discs(discs), "{text} on {threads}");
            assert_line_is_perfect(board(text), &report);
        }
    }
}

/// Each searcher keeps its table, with whatever searches that were stopped at random left in it.
fn compare_threads_tables_and_stops(count: u32) {
    let mut random = Rng::with_seed(3);
    let mut searchers = [(1, 1), (256, 1), (1, 2), (256, 2), (1, 16), (256, 16)]
        .map(|(size, threads)| searcher(size, threads));
    for _ in 0..count {
        let position = random_position("othello", random.u32(12..=16), &mut random);
        let request = Request::new(position, Goal::Solve);
        let plain = search(&mut searcher(1, 1), &request);
        for searcher in &mut searchers {
            let alpha = random.i32(-66..66);
            let [alpha, beta] = [alpha, alpha + random.i32(1..20)].map(Score::from_discs);
            let windowed = search(searcher, &request.clone().with_window(alpha, beta));
            let (found, value) = (windowed.best(), plain.best().score);
            let is_true_bound = (value <= found.score && found.score <= alpha)
                || (beta <= found.score && found.score <= value);
            match found.basis {
                Basis::Bound => assert!(is_true_bound, "{position} from {alpha} to {beta}"),
                basis => assert_eq!((basis, found.score), (Basis::Exact, value), "{position}"),
            }
            let limits = Limits { nodes: Some(random.u64(..=plain.nodes)), ..Limits::default() };
            let stopped = search(searcher, &request.clone().within(limits));
            assert!(
                stopped.best().basis != Basis::Exact || stopped.best().score == plain.best().score
            );
            let report = search(searcher, &request);
            assert_eq!(report.best().score, plain.best().score, "{position}");
            assert_line_is_perfect(position, &report);
        }
    }
}

#[test]
fn threads_tables_windows_and_stops_change_no_score() {
    compare_threads_tables_and_stops(40);
}

#[test]
#[ignore = "takes minutes: make test-long"]
fn long_ten_thousand_endgames_agree_on_any_threads_tables_windows_and_stops() {
    compare_threads_tables_and_stops(10_000);
}

#[test]
fn inexact_iterations_leave_nothing_wrong_in_the_table() {
    let position = board("--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X");
    let mut searcher = searcher(4, 1);
    let request = Request { lines: 3, ..Request::new(position, Goal::Analyze) };
    for (depth, confidence) in [(Some(6), None), (None, Some(73)), (None, Some(95))] {
        search(
            &mut searcher,
            &request.clone().within(Limits { depth, confidence, ..Limits::default() }),
        );
    }
    let lines = search(&mut searcher, &request).lines;
    let found: Vec<_> = lines
        .iter()
        .map(|line| format!("{} {} {}", line.moves[0], line.score, line.basis))
        .collect();
    assert_eq!(found, ["g7 +32 exact", "b2 +28 exact", "e7 +22 exact"]);
}

#[test]
fn a_blocked_side_passes_with_a_score() {
    let moves = "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6c1d1g1f1h1a1g7b1a7a8b7f8h8h2g8";
    let play = |position: Position, at| {
        position.play_listed(moves[at..at + 2].parse().unwrap(), &mut Vec::new()).unwrap()
    };
    let position = (0..moves.len()).step_by(2).fold(Position::start(Default::default()), play);
    let report = search(&mut searcher(1, 1), &Request::new(position, Goal::Play));
    assert_eq!((report.best_move(), report.best().score), (Some(Move::Pass), Score::from_discs(6)));
}

#[test]
fn a_set_up_board_has_a_line_for_each_of_its_34_moves() {
    let position = board("---------O-O-OO--OXOXXO--OXXOX---O-OOXO--XX--XX-XOO--OOX-------- X");
    let request = Request { lines: 99, ..Request::new(position, Goal::Analyze) };
    let report = search(
        &mut searcher(1, 2),
        &request.within(Limits { depth: Some(5), ..Limits::default() }),
    );
    let mut moves: Vec<_> = report.lines.iter().map(|line| line.moves[0]).collect();
    moves.sort();
    moves.dedup();
    assert_eq!(moves.len(), 34);
}

#[test]
fn a_table_kept_through_a_game_gives_the_exact_scores_of_a_fresh_one() {
    let (mut kept, mut exact) = (searcher(1, 1), 0);
    let mut position = random_position("othello", 30, &mut Rng::with_seed(4));
    while !position.is_over() {
        let limits = Limits { nodes: Some(300_000), ..Limits::default() };
        let report = search(&mut kept, &Request::new(position, Goal::Play).within(limits));
        if report.best().basis == Basis::Exact {
            let fresh = search(&mut searcher(1, 1), &Request::new(position, Goal::Solve));
            assert_eq!(report.best().score, fresh.best().score, "{position}");
            exact += 1;
        }
        position = position.play(report.best().moves[0]).unwrap();
    }
    assert!(exact >= 12);
}

#[test]
fn a_table_does_not_carry_scores_into_other_rules() {
    let (mut kept, text) =
        (searcher(1, 1), random_position("othello", 14, &mut Rng::with_seed(5)).to_string());
    for rules in ["othello", "anti", "one-way", "othello", "no-pass"] {
        let request =
            Request::new(Position::parse(&text, rules.parse().unwrap()).unwrap(), Goal::Solve);
        assert_eq!(
            search(&mut kept, &request).best().score,
            search(&mut searcher(1, 1), &request).best().score,
            "{rules}"
        );
    }
}

#[test]
fn a_stopped_solve_has_a_move_and_is_not_exact() {
    let request = Request::new(random_position("othello", 30, &mut Rng::with_seed(6)), Goal::Solve);
    for nodes in [0, 10_000, 1_000_000] {
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let report = search(&mut searcher(1, 2), &request.clone().within(limits));
        assert_ne!(report.best().basis, Basis::Exact);
        assert!(request.position.legal_moves().contains(&report.best().moves[0]));
    }
}

#[test]
fn play_analysis_and_every_kernel_search_the_same_tree() {
    let mut random = Rng::with_seed(7);
    for (rules, empties, depth) in
        [("othello", 44, 8), ("othello", 18, 18), ("10x10", 70, 5), ("anti", 30, 6)]
    {
        let position = random_position(rules, empties, &mut random);
        let limits = Limits { depth: Some(depth), ..Limits::default() };
        let analysis =
            search(&mut searcher(2, 1), &Request::new(position, Goal::Analyze).within(limits));
        for instructions in InstructionSet::available() {
            let mut searcher = searcher(2, 1);
            searcher.instructions = instructions;
            let play = search(&mut searcher, &Request::new(position, Goal::Play).within(limits));
            assert_eq!((&play.lines, play.nodes), (&analysis.lines, analysis.nodes), "{position}");
        }
    }
}

fn to_depth(position: Position, depth: u32) -> Request {
    Request::new(position, Goal::Analyze).within(Limits { depth: Some(depth), ..Limits::default() })
}

#[test]
fn a_midgame_search_that_hands_every_move_over_gives_the_final_score() {
    let mut random = Rng::with_seed(5);
    for rules in ["othello", "anti", "5x5", "10x10"] {
        for empties in [7, 8, 9] {
            let position = random_position(rules, empties, &mut random);
            let report = search(&mut searcher(1, 1), &to_depth(position, 6));
            assert_eq!(report.best().score, minimax(&position, &mut HashMap::new()), "{position}");
        }
    }
}

#[test]
fn a_score_that_the_solver_left_in_the_table_starts_no_long_search_for_an_early_end() {
    let (mut random, mut searcher) = (Rng::with_seed(6), searcher(4, 1));
    for _ in 0..3 {
        let position = random_position("othello", 18, &mut random);
        let every_move = Request { lines: 999, ..Request::new(position, Goal::Solve) };
        let exact = search(&mut searcher, &every_move).best().score;
        let report = search(&mut searcher, &to_depth(position, 14));
        assert!(report.best().score == exact && report.nodes < 60_000, "{report:?}");
    }
}

#[test]
fn a_repeated_request_does_not_repeat_the_wipe_out_search() {
    let (position, mut searcher) =
        (random_position("othello", 40, &mut Rng::with_seed(7)), searcher(4, 1));
    let [first, second] =
        [9, 9].map(|depth| search(&mut searcher, &to_depth(position, depth)).nodes);
    assert!(second * 5 < first, "{first} and then {second}");
    searcher.forget();
    assert_eq!(search(&mut searcher, &to_depth(position, 9)).nodes, first);
}

#[test]
fn a_wipe_out_is_found_again_and_after_a_search_of_other_moves() {
    let play = |position: Position, word: &str| position.play(word.parse().unwrap()).unwrap();
    let position = "d3 c3 b3 d2 e1 d6 d7 e3".split(' ').fold(Position::default(), play);
    let (mut searcher, winner) = (searcher(1, 1), "f4".parse::<Move>().unwrap());
    let others = position.legal_moves().into_iter().filter(|&other| other != winner).collect();
    search(&mut searcher, &Request { moves: others, ..to_depth(position, 1) });
    for _ in 0..2 {
        let report = search(&mut searcher, &to_depth(position, 1));
        assert_eq!((&report.best().moves[..], report.best().basis), (&[winner][..], Basis::Exact));
    }
}
