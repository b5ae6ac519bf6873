//! Pruning, listing, rechecking, shards and the Umigame number.

use std::collections::HashSet;

use super::{after, audience, bytes, carry_out, grown, learned, merge, opened, reach, set_leaf};
use crate::book::{Growth, Pruning, Recheck, Tree, Umigame};
use crate::game::{Color, Score};

const KEEP_ALL: Pruning = Pruning { loss: None, moves: None, only_from_start: false };

#[test]
fn pruning_keeps_every_value_and_narrows_no_bound() {
    let whole = grown("othello", 400);
    let loss = |discs| Pruning { loss: Some(Score::from_discs(discs)), ..KEEP_ALL };
    for pruning in [loss(0), loss(1), Pruning { moves: Some(3), ..KEEP_ALL }] {
        let mut book = opened(&whole).load().unwrap();
        book.prune(&pruning);
        assert!((3..400).contains(&book.len()), "{}", book.len());
        assert_eq!((book.unsettled().len(), book.unreachable(), book.flaws().count()), (0, 0, 0));
        for (key, entry) in book.entries() {
            let (now, before) = (entry.value.bounded(), whole.get(key).unwrap().value.bounded());
            assert!(
                now.score == before.score && now.lower <= before.lower && now.upper >= before.upper
            );
        }
    }
}

#[test]
fn lines_that_do_not_come_from_the_start_go_only_on_request() {
    let mut book = learned("othello", &["f5d6c3d3"]);
    let key = book.space.key(&after("f5d6"));
    book.layers[6].remove(&key);
    book.prune(&Pruning { loss: Some(Score::from_discs(99)), ..KEEP_ALL });
    assert_eq!(book.len(), 4);
    book.prune(&Pruning { only_from_start: true, ..KEEP_ALL });
    assert_eq!(book.len(), 2);
}

#[test]
fn a_list_has_each_position_once_with_a_line_that_leads_to_it() {
    let mut book = grown("othello", 200);
    let key = book.space.key(&after("f5d6"));
    book.layers[6].remove(&key);
    let (mut seen, mut lineless) = (HashSet::new(), 0);
    let listed = book.list(None, &mut |position, line, _| {
        let play = |at: crate::game::Position, played: &_| at.play(*played).unwrap();
        assert!(line.is_none_or(|line| line.iter().fold(after(""), play) == *position));
        lineless += u64::from(line.is_none());
        seen.insert(book.space.key(position)).then_some(()).ok_or("twice")
    });
    assert_eq!((listed, seen.len(), lineless), (Ok(()), 199, book.unreachable()));
}

#[test]
fn a_recheck_deepens_the_line_and_the_main_line_after_it_and_nothing_else() {
    let mut book = learned("othello", &["f5d6c3d3", "f5f6"]);
    for (line, score) in [("f5d6", -30), ("f5d6c3", -30)] {
        set_leaf(&mut book, line, score, 20);
    }
    book.max_depth = 60;
    let recheck = Recheck::new(&book, &"f5d6".parse().unwrap());
    carry_out(&mut book, recheck);
    let depth = |line| book.get(book.space.key(&after(line))).unwrap().leaf.depth;
    assert_eq!(["f5", "f5d6", "f5d6c3", "f5d6c3d3", "f5f6"].map(depth), [5, 5, 5, 5, 1]);
}

#[test]
fn shards_add_different_positions_and_merge_in_any_order() {
    let shards = [0, 1, 2].map(|number| {
        let mut book = grown("othello", 100);
        let mut growth = Growth::new(audience(after("")), reach(150, 1000));
        growth.keep_to_share(&book, |place| place % 3 == number);
        carry_out(&mut book, growth);
        book
    });
    let merged = |order: [usize; 3]| -> Tree {
        let mut book = grown("othello", 100);
        merge(&mut book, order.map(|number| &shards[number]));
        book
    };
    // Transpositions may bring two shards to one position.
    assert!((240..=250).contains(&merged([0, 1, 2]).len()));
    assert_eq!(bytes(&merged([0, 1, 2])), bytes(&merged([2, 0, 1])));
}

#[test]
fn a_player_needs_one_of_their_own_best_lines_and_all_of_the_opponents() {
    let mut book = learned("othello", &["f5d6c3", "f5d6c5", "f5f6", "f5f4"]);
    let leaves = [("f5d6", -9), ("f5d6c3", 0), ("f5d6c5", 0), ("f5f6", 0), ("f5f4", 5)];
    leaves.into_iter().for_each(|(line, score)| set_leaf(&mut book, line, score, 1));
    let book = opened(&book);
    let lines = |line| {
        [Color::Black, Color::White]
            .map(|side| Umigame::new(&book).lines(&after(line), side).unwrap())
    };
    assert_eq!([lines(""), lines("f5d6"), lines("f5f4e3f6")], [[2, 1], [1, 2], [1, 1]]);
}
