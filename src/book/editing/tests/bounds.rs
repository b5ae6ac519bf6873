//! Bounds, proofs, and the searches that narrow them.

use super::{
    after, audience, carry_out, grown, learned, minimax, opened, reach, set_leaf, value_after,
};
use crate::book::entry::Leaf;
use crate::book::{Growth, Learning, Noise, Plan, Reach, Tree, Uniform};
use crate::eval::Evaluator;
use crate::game::{PackedMove, Position, Rules, Score};
use crate::record::Game;
use crate::search::Goal;

/// White's three replies to f5, each with Black's score and margin after it.
fn with_replies(leaves: [(i32, i32); 3]) -> Tree {
    let lines = ["f5d6", "f5f6", "f5f4"];
    let mut book = learned("othello", &lines);
    for (line, (score, margin)) in lines.into_iter().zip(leaves) {
        set_leaf(&mut book, line, score, margin);
    }
    book
}

fn deepening(root: Position) -> Growth {
    Growth::new(audience(root), Reach { is_endless: true, ..reach(0, 0) })
}

#[test]
fn each_bound_is_backed_up_from_the_move_that_is_best_by_it() {
    let book = with_replies([(1, 1), (2, 6), (9, 2)]);
    assert_eq!(value_after(&book, "f5").to_string(), "-1.00 (-2.00 to +4.00)");
    assert_eq!(value_after(&book, "").to_string(), "+1.00 (-4.00 to +2.00)");
}

#[test]
fn the_bounds_of_a_final_score_reach_the_next_one() {
    let book = with_replies([(2, 1), (20, 3), (30, 3)]);
    assert_eq!(value_after(&book, "f5").to_string(), "-2.00 (-4.00 to +0.00)");
    let bounds = |score, margin| {
        let [score, margin] = [score, margin].map(Score::from_centidiscs);
        Leaf::new(PackedMove::NONE, score, margin, 1).value().bounded().to_string()
    };
    assert_eq!(bounds(-190, 120), "-1.90 (-4.00 to +0.20)");
    assert_eq!(bounds(-150, 120), "-1.50 (-2.70 to -0.30)");
    assert_eq!(bounds(-200, 60), "-2.00 (-4.00 to +0.00)");
    assert_eq!(bounds(-200, 0), "-2.00 (proved)");
}

#[test]
fn bounds_meet_only_where_every_other_move_is_proved_no_better() {
    let book = with_replies([(-2, 0), (20, 1), (30, 0)]);
    assert_eq!(value_after(&book, "f5").to_string(), "+2.00 (+2.00 to +2.50)");
    let book = with_replies([(-2, 0), (20, 0), (30, 0)]);
    assert_eq!(value_after(&book, "").to_string(), "-2.00 (proved)");

    // One proved refutation is enough, whatever else the opponent has.
    let mut book = learned("othello", &["f5d6", "f5f6e6", "f5f4"]);
    for (line, score, margin) in
        [("f5d6", -2, 0), ("f5f4", 0, 0), ("f5f6", 1, 9), ("f5f6e6", -4, 0)]
    {
        set_leaf(&mut book, line, score, margin);
    }
    assert!(!value_after(&book, "f5f6").is_proved());
    assert_eq!(value_after(&book, "f5").to_string(), "+2.00 (proved)");
}

#[test]
fn what_a_book_calls_proved_is_true_and_endless_growth_proves_the_rest() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..10 {
        let (mut book, mut line) =
            (learned("4x4", &[]), Game::new(Position::start("4x4".parse().unwrap())));
        (0..4).for_each(|_| {
            line.play(random.choice(line.position().legal_moves()).unwrap()).unwrap()
        });
        let (root, mut learning) = (line.position(), Learning::default());
        learning.add(&book, &line).unwrap();
        carry_out(&mut book, learning);
        book.max_depth = u8::MAX;
        super::grow(&mut book, root, 40, 100);
        for key in book.below(&root) {
            let value = book.get(key).unwrap().value.bounded();
            assert!(value.lower <= value.score && value.score <= value.upper);
            assert!(
                !value.is_proved()
                    || value.score == minimax(&book.space.position(key), Score::ZERO)
            );
        }
        carry_out(&mut book, deepening(root));
        let value = opened(&book).look_up(&root).unwrap().unwrap().value;
        assert_eq!((value.is_proved(), value.score), (true, minimax(&root, Score::ZERO)));
    }
}

#[test]
fn a_line_that_looks_bad_gets_a_second_look_only_if_it_is_uncertain() {
    let first_choice = |leaves| {
        let mut book = with_replies(leaves);
        book.max_depth = 9;
        let key = deepening(after("f5")).next_round(&mut book).unwrap()[0].key;
        ["f5d6", "f5f6", "f5f4"].into_iter().find(|line| book.space.key(&after(line)) == key)
    };
    assert_eq!(first_choice([(0, 10), (30, 12), (30, 10)]), Some("f5d6"));
    assert_eq!(first_choice([(0, 10), (6, 30), (6, 10)]), Some("f5f6"));
}

#[test]
fn growth_both_adds_and_deepens_and_an_added_position_is_as_deep_as_its_leaf() {
    let mut book = learned("othello", &[""]);
    book.max_depth = 9;
    super::grow(&mut book, after(""), 300, 12);
    assert_eq!(book.len(), 300);
    assert!(book.entries().any(|(_, entry)| entry.leaf.depth > 1));

    let mut book = learned("othello", &[]);
    (book.settings.depth, book.max_depth) = (9, 9);
    let learn = |book: &mut Tree, line: Game| {
        let mut learning = Learning::default();
        learning.add(book, &line).unwrap();
        carry_out(book, learning);
    };
    learn(&mut book, Game::default());
    book.settings.depth = 1;
    learn(&mut book, "f5d6".parse().unwrap());
    let depth = |line| book.get(book.space.key(&after(line))).unwrap().leaf.depth;
    assert_eq!(["f5", "f5d6"].map(depth), [8, 7]);
}

#[test]
fn values_from_weaker_weights_are_less_sure_and_better_weights_search_them_again() {
    let of = |evaluator| Noise::of(&evaluator, &Rules::OTHELLO);
    let trained = of(Evaluator::built_in(Rules::OTHELLO));
    assert_eq!(of(Evaluator::general(Rules::OTHELLO)), Noise::UNTRAINED);
    let mut book = grown("othello", 30);
    let before = value_after(&book, "").width();
    assert!(Uniform::new(&book, None, |_| true).next_round(&mut book).is_none());
    book.noise = trained;
    let again = Uniform::new(&book, None, |_| true);
    carry_out(&mut book, again);
    assert!(value_after(&book, "").width() < before);
}

#[test]
fn a_search_goes_to_the_end_selectively_before_it_can_solve() {
    let mut book = learned("othello", &[""]);
    book.max_depth = u8::MAX;
    let request = |depth| book.request(book.task(book.space.key(&after("")), depth));
    let asked =
        [20, 40, 60].map(request).map(|it| (it.goal, it.limits.depth, it.limits.confidence));
    let solve = |percent| (Goal::Solve, Some(60), Some(percent));
    assert_eq!(asked, [(Goal::Analyze, Some(33), None), solve(73), solve(100)]);
}

#[test]
fn moves_that_are_yet_to_be_searched_again_keep_the_upper_bound_open() {
    let mut book = learned("othello", &["f5"]);
    set_leaf(&mut book, "f5", 1, 3);
    let key = book.space.key(&after("f5"));
    let task = book.task(book.after_leaf(key, book.get(key).unwrap().leaf).unwrap(), 1);
    book.complete(task, &super::search_by(&book.request(task), |_| Score::from_discs(-40)));
    book.back_up();
    let value = value_after(&book, "f5");
    assert_eq!((book.unsettled().len(), value.score.rounded(), value.upper.rounded()), (1, -40, 4));
}
