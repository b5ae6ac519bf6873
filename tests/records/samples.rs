//! Real files, against the counts of an independent move generator.

use std::fs;
use std::path::{Path, PathBuf};

use outflank::{Color, Format, Game, Move, Reader, Writer};

use crate::book::{bytes, checked};
use crate::support::{Desk, assert_has, sample};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/samples").join(name)
}

fn games(name: &str) -> Vec<Game> {
    Reader::open(path(name)).unwrap().collect::<Result<_, _>>().expect(name)
}

fn counts(games: &[Game]) -> (usize, usize) {
    (games.len(), games.iter().filter(|game| game.position().is_over()).count())
}

fn discs(game: &Game) -> [u32; 2] {
    [Color::Black, Color::White].map(|color| game.position().count(color))
}

fn passes(game: &Game) -> usize {
    game.moves().filter(|&played| played == Move::Pass).count()
}

fn written(games: &[Game], format: Format) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format);
    games.iter().for_each(|game| writer.write(game).unwrap());
    writer.finish().unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn samples_have_their_counts_and_survive_each_markup_format() {
    for (name, expected) in [
        ("wthor/WTH_1977.wtb", (12, 12)),
        ("wthor/WTH_1985.wtb", (954, 946)),
        ("wthor/WTH_2004.wtb", (9113, 9113)),
        ("wthor/WTH_2025.wtb", (2920, 2920)),
        ("wthor/other/WTH_2025.wtb", (2010, 2010)),
        ("wthor/other/nboard-test.WTB", (1, 1)),
        ("ggf/ntest-TestGames.ggf", (12, 12)),
        ("ggf/nboard-test2.ggf", (3, 3)),
        ("ggf/ggs-variants.ggf", (7, 7)),
        ("ggf/ntest-base.ggf", (1, 0)),
        ("pgn/WTH_1977.pgn", (12, 12)),
        ("pgn/WTHOR-1980.pgn", (160, 160)),
        ("pgn/WTH_1985.pgn", (954, 946)),
        ("pgn/WTH_2021.pgn", (320, 320)),
        ("pgn/playok_normal.pgn", (1, 1)),
        ("pgn/playok_xot.pgn", (1, 1)),
        ("pgn/playok-2017.pgn", (2, 2)),
        ("pgn/flyordie_2025.pgn", (1, 0)),
        ("transcripts/eothello-first2000.csv", (2000, 2000)),
        ("transcripts/pasted.txt", (7, 4)),
        ("transcripts/reversatile-share.txt", (1, 0)),
        ("xot/openingslarge.txt", (10_784, 0)),
        ("obf/fforum-1-19.obf", (19, 0)),
        ("obf/fforum-20-39.obf", (20, 0)),
        ("obf/fforum-40-59.obf", (20, 0)),
        ("obf/fforum-60-79.obf", (20, 0)),
        ("obf/hard-20.obf", (276, 0)),
        ("obf/hard-30.obf", (289, 0)),
        ("obf/zebra-ffotest.scr", (21, 0)),
        ("solved-values/empty50_tasklist_edax_knowledge.csv", (2587, 0)),
    ] {
        let games = games(name);
        assert_eq!(counts(&games), expected, "{name}");
        for format in [Format::Ggf, Format::Sgf, Format::Pgn] {
            let text = written(&games, format);
            let again: Vec<Game> =
                Reader::new(std::io::Cursor::new(text.clone())).flatten().collect();
            assert!(again.iter().map(Game::position).eq(games.iter().map(Game::position)));
            assert!(written(&again, format) == text, "{name} as {format}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn samples_of_wthor_are_all_read_and_written_again_byte_for_byte() {
    let (mut all, mut finished, mut with_a_pass) = (0, 0, 0);
    for year in 1977..=2025 {
        let name = format!("wthor/WTH_{year}.wtb");
        let games = games(&name);
        all += games.len();
        finished += counts(&games).1;
        with_a_pass += games.iter().filter(|game| passes(game) > 0).count();
        // The first four bytes are the day of writing.
        assert!(
            written(&games, Format::Wthor)[4..] == fs::read(path(&name)).unwrap()[4..],
            "{name}"
        );
    }
    assert_eq!((all, finished, with_a_pass), (137_548, 137_135, 80_200));
}

#[test]
#[ignore = "needs ../shared"]
fn samples_of_wthor_have_the_names_of_an_independent_conversion() {
    let names = |game: &Game| {
        [Color::Black, Color::White].map(|side| game.player_name(side).map(String::from))
    };
    let [binary, text] = ["wthor/WTH_1977.wtb", "pgn/WTH_1977.pgn"].map(games);
    assert_eq!(Vec::from_iter(binary.iter().map(names)), Vec::from_iter(text.iter().map(names)));
}

#[test]
#[ignore = "needs ../shared"]
fn samples_end_with_the_known_discs() {
    for name in ["ggf/edax-*.ggf", "sgf/edax-*.sgf", "pgn/edax-*.pgn", "transcripts/edax-*.txt"] {
        let [whole, set_up] =
            ["passes", "setup"].map(|kind| games(&name.replace('*', kind)).remove(0));
        assert_eq!(
            (discs(&whole), passes(&whole), discs(&set_up)),
            ([3, 58], 5, [22, 29]),
            "{name}"
        );
        // The files name the wrong winner.
        assert_has(&whole.to_text(Format::Sgf).unwrap(), "RE[W+58]");
    }
    let pasted = games("transcripts/pasted.txt");
    assert!(games("sgf/quarry-passes.sgf")[0].moves().eq(pasted[0].moves()));
    assert_eq!(
        [0, 1, 2, 5].map(|line| discs(&pasted[line])),
        [[3, 58], [32, 32], [0, 59], [32, 32]]
    );
    let wipeout = &pasted[2];
    assert_eq!((wipeout.moves().count() - passes(wipeout), passes(wipeout)), (55, 13));
    assert_eq!(wipeout.position().final_score_for(Color::Black).rounded(), -64);
    let lead = |game: &Game| game.position().final_score_for(Color::Black).rounded();
    assert_eq!(
        Vec::from_iter(games("ggf/ggs-variants.ggf").iter().map(lead)),
        [8, 8, 6, 0, 0, -10, -10]
    );
    assert_eq!(Vec::from_iter(games("pgn/playok-2017.pgn").iter().map(discs)), [[62, 1], [17, 0]]);
    assert_eq!(discs(&games("transcripts/reversatile-share.txt")[0]), [32, 31]);
}

#[test]
#[ignore = "needs ../shared"]
fn samples_of_edax_books_import_export_and_import_unchanged() {
    for (name, positions, value) in [("libedax4dart-test_book", 38, 0.0), ("pedax-book", 1, 1.0)] {
        let (desk, name) = (Desk::new(), format!("edax-book/{name}.dat"));
        desk.run(&format!("book import {} first.book", sample(&name))).ok();
        desk.run("book export first.book book.dat").ok();
        desk.run("book import book.dat second.book").ok();
        assert_eq!(bytes(&desk, "first.book"), bytes(&desk, "second.book"));
        assert_eq!(bytes(&desk, "book.dat").len(), fs::read(path(&name)).unwrap().len());
        assert_eq!(checked(&desk, "first.book")["positions"], positions);
        assert_eq!(desk.run("book show first.book --json").objects()[0]["score"], value);
    }
}
