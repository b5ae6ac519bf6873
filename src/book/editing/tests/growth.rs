//! Folding, negamax, growth and merging.

use std::num::NonZeroU64;

use super::{
    after, audience, bytes, carry_out, grow, grown, learned, merge, minimax, mobility, opened,
    reach, set_leaf,
};
use crate::book::editing::check::Flaw;
use crate::book::entry::{Entry, Leaf};
use crate::book::space::discs;
use crate::book::value::Value;
use crate::book::{
    Audience, BookError, Growth, Learning, Merging, Plan, Reach, Settings, Space, Tree,
};
use crate::game::{PackedMove, Position, Rules, Score, Symmetry};

#[test]
fn a_book_of_a_whole_game_has_its_true_value() {
    for (rules, value) in [("4x4", -10), ("4x4,anti", 4), ("4x4,parallel", -4)] {
        let book = grown(rules, u64::MAX);
        let (start, file) = (book.start(), opened(&book));
        let found = file.look_up(&start).unwrap().unwrap();
        assert_eq!(found.value.score, Score::from_discs(value), "{rules}");
        let line = file.main_line(&start).unwrap();
        let end = line.iter().fold(start, |position, &played| position.play(played).unwrap());
        assert!(end.is_over());
        assert_eq!(end.final_score_for(start.side_to_move()), found.value.score);
        assert_eq!((book.flaws().count(), book.unreachable()), (0, 0));
    }
}

#[test]
fn values_equal_minimax_at_every_contempt_and_through_passes() {
    let book = grown("4x4", u64::MAX);
    let (file, mut random) = (opened(&book), fastrand::Rng::with_seed(1));
    let (mut passes, mut swayed) = (0, 0);
    for _ in 0..100 {
        let mut position = book.start();
        while let Some((_, next)) = random.choice(position.children()) {
            position = next;
            if position.empties() <= 7 {
                let draws = [-300, 0, 50].map(Score::from_centidiscs);
                let found = draws.map(|draw| {
                    file.look_up_with_contempt(&position, draw).unwrap().unwrap().value.score
                });
                assert_eq!(found, draws.map(|draw| minimax(&position, draw)), "{position:?}");
                passes += usize::from(position.must_pass());
                swayed += usize::from(found[0] != found[2]);
            }
        }
    }
    assert!(passes > 10 && swayed > 10, "{passes} {swayed}");
}

#[test]
fn symmetric_and_transposed_lines_share_their_positions() {
    let one = learned("othello", &["f5d6c3"]);
    assert_eq!(one.len(), 4);
    assert_eq!(bytes(&learned("othello", &["e6f4c3", "c4e3f6", "d3c5f6"])), bytes(&one));
    for (line, reply) in [("f5", "d6"), ("e6", "f4"), ("c4", "e3"), ("d3", "c5")] {
        let found = opened(&one).look_up(&after(line)).unwrap().unwrap();
        let linked = found.moves.iter().filter(|choice| choice.in_book);
        assert_eq!(Vec::from_iter(linked.map(|choice| choice.played.to_string())), [reply]);
    }
    assert_eq!(after("f5d6c3d3c4"), after("f5d6c4d3c3"));
    assert_eq!(learned("othello", &["f5d6c3d3c4", "f5d6c4d3c3"]).len(), 8);
}

#[test]
fn a_key_is_the_least_image_on_a_board_of_any_shape() {
    let mut random = fastrand::Rng::with_seed(2);
    for rules in ["othello", "4x4", "5x5", "7x4", "5x8", "6x6,holes=a1", "6x6,holes=a1+f6"] {
        let rules: Rules = rules.parse().unwrap();
        let (space, mut position) = (Space::new(rules).unwrap(), Position::start(rules));
        while let Some((_, next)) = random.choice(position.children()) {
            position = next;
            let image =
                |symmetry: Symmetry| position.board::<u64>().map(|set| symmetry.set(&rules, set));
            assert_eq!(
                Some(space.key(&position)),
                Symmetry::of(&rules).into_iter().map(image).min()
            );
        }
    }
}

#[test]
fn each_position_keeps_its_best_move_out_of_the_book() {
    let book = grown("othello", 300);
    assert_eq!(book.len(), 300);
    for (key, entry) in book.entries() {
        let exits = book.space.children(key).filter(|&(_, child)| !book.contains(child));
        let best = exits.map(|(_, child)| -mobility(&book.space.position(child))).max();
        assert_eq!(book.after_leaf(key, entry.leaf).map(|_| entry.leaf.score()), best);
    }
}

#[test]
fn growth_stays_within_the_loss_the_horizon_and_the_root() {
    let size_within = |loss| {
        let mut book = learned("othello", &[""]);
        book.settings.horizon = 56;
        grow(&mut book, Position::default(), u64::MAX, loss);
        book.len()
    };
    // The distinct positions of the first four moves.
    assert_eq!(size_within(1000), 1 + 1 + 3 + 14 + 60);
    assert!(size_within(0) < size_within(1) && size_within(1) < size_within(1000));

    let mut book = learned("othello", &["f5f4"]);
    grow(&mut book, after("f5f4"), 50, 1000);
    let in_book = |line| book.contains(book.space.key(&after(line)));
    assert_eq!((book.len(), in_book("f5d6"), in_book("f5f6")), (50, false, false));
}

fn grown_for(audience: Audience, reach: Reach) -> Tree {
    let (mut book, mut learning) = (learned("othello", &[""]), Learning::default());
    learning.add_every_line(&book, &audience.root, audience.full_width);
    carry_out(&mut book, learning);
    carry_out(&mut book, Growth::new(audience, reach));
    book
}

#[test]
fn a_smaller_half_loss_makes_longer_lines() {
    let total_length = |centidiscs| {
        let half_loss = Score::from_centidiscs(centidiscs);
        let book = grown_for(Audience { half_loss, ..audience(after("")) }, reach(300, 1000));
        assert_eq!(book.len(), 300);
        book.entries().map(|(key, _)| discs(key)).sum::<usize>()
    };
    assert!(total_length(0) > total_length(100) && total_length(100) > total_length(1000));
}

#[test]
fn a_round_adds_one_batch() {
    let mut book = grown("othello", 300);
    for (batch, size) in [(0, 300 / 32), (1, 1), (40, 40)] {
        let reach = Reach { batch: NonZeroU64::new(batch), ..reach(1000, 1000) };
        let round = Growth::new(audience(book.start()), reach).next_round(&mut book).unwrap();
        assert_eq!(round.len(), size);
    }
}

#[test]
fn every_line_of_the_full_width_is_a_start_whatever_it_loses() {
    let mut book = learned("othello", &[""]);
    book.settings.horizon = 56;
    let mut learning = Learning::default();
    learning.add_every_line(&book, &after(""), 9);
    assert_eq!(learning.len(), 1 + 3 + 14 + 60);

    let book = grown_for(Audience { full_width: 3, ..audience(after("")) }, reach(1000, 0));
    assert_eq!(book.layers[4 + 3].len(), 14);
    assert!(book.layers[4 + 3].keys().all(|&key| book.links(key).next().is_some()));
}

#[test]
fn searches_from_every_ply_leave_the_last_move_to_the_same_side() {
    let mut book = grown("othello", 50);
    for depth in [5, 6] {
        book.settings.depth = depth;
        for (key, _) in book.entries().filter(|(_, entry)| entry.leaf.step() != PackedMove::NONE) {
            let plies = book.request(book.task(key, 0)).limits.depth.unwrap();
            assert!([0, 1].contains(&(plies - u32::from(depth))));
            assert_eq!((book.space.empties(key) - plies) % 2, 1);
        }
    }
}

#[test]
fn merging_equals_learning_both_sets_of_lines() {
    let lines = ["f5d6c3d3", "f5f6e6f4", "f5d6c5f4", "f5f4e3"];
    let mut book = learned("othello", &lines[..2]);
    merge(&mut book, [&learned("othello", &lines[2..])]);
    assert_eq!(bytes(&book), bytes(&learned("othello", &lines)));
    let refused = Merging::default().add(&mut book, &learned("anti", &[""]));
    assert!(matches!(refused, Err(BookError::OtherRules { .. })));
}

#[test]
fn merging_keeps_the_surer_search() {
    let with_start = |score, margin| {
        let mut book = learned("othello", &[""]);
        set_leaf(&mut book, "", score, margin);
        book
    };
    for (mut book, other) in
        [(with_start(1, 2), with_start(2, 5)), (with_start(2, 5), with_start(1, 2))]
    {
        merge(&mut book, [&other]);
        assert_eq!(bytes(&book), bytes(&with_start(1, 2)));
    }
}

#[test]
fn a_shallow_line_that_replaces_a_deep_leaf_is_searched_as_deeply() {
    let deep = || {
        let mut book = learned("othello", &["f5"]);
        let key = book.space.key(&after("f5"));
        let (step, _) = book.space.children(key).next().unwrap();
        book.insert(
            key,
            Entry::new(Leaf::new(step, Score::from_discs(9), Score::from_discs(1), 9)),
        );
        book
    };
    for (mut book, other) in [(deep(), grown("othello", 30)), (grown("othello", 30), deep())] {
        let key = book.space.key(&after("f5"));
        let (_, heir) = book.space.children(key).next().unwrap();
        book.max_depth = u8::MAX;
        merge(&mut book, [&other]);
        let (plies, end) = (1..).zip(book.main_line(heir)).last().unwrap();
        assert_eq!(plies + book.get(end).unwrap().leaf.depth, 9);
    }
}

#[test]
fn a_proof_outlasts_the_shallow_lines_that_are_merged_into_it() {
    let mut book = learned("4x4", &[]);
    let start = book.start();
    (book.settings.depth, book.max_depth) = (12, u8::MAX);
    let mut learning = Learning::default();
    learning.add(&book, &crate::record::Game::new(start)).unwrap();
    carry_out(&mut book, learning);
    let value = |book: &Tree| book.get(book.space.key(&start)).unwrap().value.bounded();
    let (proved, shallow) = (value(&book), grown("4x4", 3));
    assert!(proved.is_proved() && !value(&shallow).is_proved());
    book.settings.depth = 1;
    merge(&mut book, [&shallow]);
    assert_eq!((value(&book), book.len()), (proved, 3));
}

#[test]
fn a_check_finds_illegal_moves_and_wrong_values() {
    let mut book = learned("othello", &["f5d6"]);
    let [start, last] = ["", "f5d6"].map(|line| book.space.key(&after(line)));
    let mut entry = book.get(start).unwrap();
    entry.value = Value::new(Score::from_discs(30), Score::ZERO);
    book.insert(start, entry);
    assert_eq!(Vec::from_iter(book.flaws()), [Flaw::WrongValue(book.space.position(start))]);

    let corner = Leaf::new(PackedMove::place(0), Score::from_discs(60), Score::ZERO, 1);
    book.insert(last, Entry::new(corner));
    assert!(book.flaws().any(|flaw| flaw == Flaw::IllegalLeaf(book.space.position(last))));
    assert_eq!(opened(&book).look_up(&after("f5d6")).unwrap().unwrap().moves, []);
}

#[test]
fn rules_without_books_are_refused() {
    for rules in ["10x10", "reversi", "free-pass", "no-pass", "one-way"] {
        let made = Tree::new(rules.parse().unwrap(), Settings::of_depth(1));
        assert!(matches!(made, Err(BookError::Unsupported(_))), "{rules}");
    }
}
