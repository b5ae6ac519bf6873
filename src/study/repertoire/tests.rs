use fastrand::Rng;

use super::*;
use crate::book::Book;
use crate::game::{Color, Move, Position};
use crate::record::Game;

fn games(lines: &[&str]) -> Vec<Game> {
    lines.iter().map(|line| line.parse().unwrap()).collect()
}

fn black(lines: &[&str]) -> Repertoire {
    Repertoire::new(&games(lines), Some(Color::Black)).unwrap()
}

fn text(moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(|played| played.to_string()).collect()
}

/// Plays a line, with `choose` for each question, and returns its moves.
fn rehearse(
    repertoire: &Repertoire,
    mut rehearsal: Rehearsal,
    progress: &mut Progress,
    choose: impl Fn(&Position, Move) -> Move,
) -> String {
    while let Some(due) = rehearsal.due(repertoire) {
        let position = rehearsal.line.position();
        if rehearsal.reply(repertoire).is_none() {
            progress.note(&position, rehearsal.answer(repertoire, choose(&position, due)).unwrap());
        }
    }
    text(rehearsal.line.moves())
}

#[test]
fn variations_transpositions_and_mirror_images_make_one_tree() {
    let sgf = "(;GM[2]SZ[8];B[f5](;W[d6];B[c3]C[Tiger];W[d3];B[c4])(;W[f6];B[e6];W[f4]))";
    let repertoire = Repertoire::new(&games(&[sgf, "e6f4c3", "f5"]), None).unwrap();
    let after = |line| Position::default().play_line(line).unwrap();
    assert_eq!((repertoire.side, repertoire.line_count()), (Color::Black, 2));
    assert_eq!(text(repertoire.moves(&after("e6"))), "f4f6");
    assert_eq!(repertoire.comment(&after("c4e3f6")), Some("Tiger"));
    assert_eq!(
        Vec::from_iter(repertoire.choices().iter().map(|it| it.1.to_string())),
        ["c3", "c4", "e6"]
    );
    assert!(Repertoire::new(&games(&["f5d6c3"]), None).is_none());
}

#[test]
fn every_line_comes_up_and_a_missed_one_comes_back_until_it_is_known() {
    let repertoire = black(&["f5d6c3", "f5f6e6", "f5f4e3", "f5d6c3d3c4", "f5d6c3g5g6"]);
    let (mut progress, mut random, mut last) = (Progress::default(), Rng::with_seed(1), None);
    let mut next = |progress: &mut Progress, errs: bool| {
        let rehearsal = repertoire.next_line(progress, last, &mut random).unwrap();
        last = Some(rehearsal.number);
        let wrong = |position: &Position| {
            position.legal_moves().into_iter().find(|it| !repertoire.moves(position).contains(it))
        };
        rehearse(
            &repertoire,
            rehearsal,
            progress,
            |at, due| if errs { wrong(at).unwrap() } else { due },
        )
    };
    let mut first = [(); 4].map(|()| next(&mut progress, false));
    first.sort();
    assert_eq!(first, ["f5d6c3d3c4", "f5d6c3g5g6", "f5f4e3", "f5f6e6"]);
    (0..12).for_each(|_| drop(next(&mut progress, false)));
    let missed = next(&mut progress, true);
    assert!(repertoire.lines_missed(&progress) > 0);
    let later = [(); 6].map(|()| next(&mut progress, false) == missed);
    assert_eq!(later, [false, true, false, true, false, true]);
    assert_eq!(repertoire.lines_missed(&progress), 0);
}

#[test]
fn any_of_the_players_own_moves_is_right_and_a_second_choice_is_drilled_too() {
    let repertoire = black(&["f5d6c3d3c4", "f5d6c5f4e3"]);
    let (mut progress, mut random) = (Progress::default(), Rng::with_seed(1));
    let lines =
        [0, 1].map(|last| repertoire.next_line(&progress, Some(last), &mut random).unwrap());
    assert_eq!(lines.each_ref().map(|it| text(it.line.moves())), ["f5d6c5", ""]);
    let [_, whole] = lines;
    let last_choice = |at: &Position, _| *repertoire.moves(at).last().unwrap();
    assert_eq!(rehearse(&repertoire, whole, &mut progress, last_choice), "f5d6c5f4e3");
    assert_eq!(repertoire.lines_missed(&progress), 0);
}

#[test]
fn a_gap_is_a_reply_without_an_answer_in_any_orientation() {
    let repertoire = black(&["f5d6c3", "f5f6"]);
    let mut replies = Replies::new(&repertoire);
    games(&["f5f4e3", "e6d6", "c4c5", "f5f6e6", "f5d6c3d3", "f5d6c5f4"])
        .iter()
        .for_each(|game| replies.add(game));
    let gaps = replies.gaps(&Book::built_in().unwrap()).unwrap();
    let row = |gap: &Gap| (text(gap.line.moves().chain([gap.reply])), gap.games, gap.is_past_end);
    let expected = [("f5f4", [3, 6], false), ("f5f6", [1, 6], false), ("f5d6c3d3", [1, 1], true)];
    assert_eq!(
        Vec::from_iter(gaps.iter().take(3).map(row)),
        expected.map(|(line, games, end)| (line.to_string(), games, end))
    );
    assert!(gaps[0].loss.unwrap().discs() > 2.0 && gaps[0].answer.is_some());
}
