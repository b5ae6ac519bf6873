//! Links, numbers, bitboards and the other ways in which programs and people spell a game.

use fastrand::Rng;

use super::{BEFORE_A_PASS, START, WHOLE_GAME, game, outline, random_game};
use crate::game::{Color, Move, Position};
use crate::record::{Bitboards, Format, Game, Numbering, Reader};

/// The squares after f5 d6 c3, where White is to move.
fn squares() -> String {
    game("f5d6c3").position().to_string()[..64].into()
}

fn position_of(text: &str) -> Position {
    game(text).position()
}

fn told(text: &str, numbering: Option<Numbering>, bitboards: Option<Bitboards>) -> Game {
    let mut reader = Reader::from_text(text);
    (reader.options.numbering, reader.options.bitboards) = (numbering, bitboards);
    reader.single().unwrap_or_else(|error| panic!("{error} in {text}"))
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let outline = outline(text);
    assert!(outline.len() == 1 && outline[0].contains(cause), "{text}: {outline:?}");
}

#[test]
fn a_link_is_read_by_its_parameters() {
    let (squares, site) = (squares(), "https://example.org/e6/board.html");
    for link in [
        format!("{site}?kifu=f5d6c3d3"),
        format!("{site}?frame_color=f5f6e6&rec=F5D6%20C3+D3"),
        format!("{site}#moves=f5%2Cd6%2Cc3%2Cd3&at=1"),
        format!("Look at [this]({site}/f5d6c3d3), it is good"),
        format!("{site}?&start_board={squares}&start_color=white&kifu=d3&bg_color=c4c5d2"),
        format!("example.org/?b={squares}&turn=w&m=d3&moves=d3"),
        format!("{site}?kifu=f5d6 c3d3"),
        format!("From {site}/a1b2c3d4?board=12\nf5d6c3d3 {site}"),
        format!("id,url,black,white\n7,{site}?kifu=f5d6c3d3,Ann,Bo"),
    ] {
        assert_eq!(position_of(&link), position_of("f5d6c3d3"), "{link}");
    }
    assert_eq!(game(&format!("{site}#moves=c2&rules=6x6")).rules().width(), 6);
    assert_refused(&format!("{site}?start_board={squares}&kifu=d3"), "side to move");
    assert_eq!(outline("Cat?e3=f5d6c3"), ["f5d6c3"]);
    assert_refused(&format!("{site}?frame_color=f5f6e6"), "no game");
    assert_refused(&format!("{site}?kifu=f5d6a1"), "illegal move a1");
}

#[test]
fn any_word_is_a_pass_where_one_is_forced_and_nowhere_else() {
    for pass in ["ps", "PP", "p", "zz", " passe ", " Passt ", "→パス→", " XX ", "\nps\n"] {
        assert_eq!(
            game(&format!("{BEFORE_A_PASS}{pass}e3")),
            game(&format!("{BEFORE_A_PASS}e3")),
            "{pass}"
        );
        assert!(format!("f5d6{pass}c3d3").parse::<Game>().is_err(), "{pass}");
    }
    assert_refused(&format!("{BEFORE_A_PASS} z9 e3"), "'z9' is not a move");
    assert_eq!(outline("PS: f5d6c3d3"), ["f5d6c3d3"]);
}

#[test]
fn japanese_colours_and_names_that_touch_the_moves_are_no_moves() {
    for text in [
        "黒f5→白d6→黒c3",
        "1手目 黒f5\n2手目 白d6\n3手目 黒c3",
        "F5d6C3Tiger",
        "f5d6c3Parallel-Cat II",
    ] {
        assert_eq!(outline(text), ["f5d6c3"], "{text}");
    }
    assert_refused("f5d6c3d", "'d' is not a move");
}

#[test]
fn lists_of_numbers_are_read_in_the_numbering_that_makes_them_legal() {
    let playable =
        |index: u32| index - [27, 28, 35, 36].iter().filter(|&&it| it < index).count() as u32;
    let ways: [(&dyn Fn(u32) -> u32, &str); 5] = [
        (&|index| index, "64"),
        (&|index| index + 1, "0"),
        (&|index| index / 8 * 10 + index % 8 + 11, ""),
        (&|index| playable(index) + 1, ""),
        (&playable, "-1"),
    ];
    let random = &mut Rng::with_seed(1);
    for round in 0..100 {
        let games =
            [(); 8].map(|()| random_game(Position::default(), random.usize(20..80), random));
        let (number, pass) = ways[round % 5];
        let list = |game: &Game| {
            let spell = |it: Move| {
                it.square().map_or(pass.into(), |at| number(at.index::<u64>()).to_string())
            };
            Vec::from_iter(game.moves().map(spell).filter(|it| !it.is_empty()))
        };
        let line = |game: &Game| match round / 5 % 4 {
            0 => list(game).join(" ") + "\n",
            1 => format!("tensor([{}, -100, -100])\n", list(game).join(", ")),
            2 => format!("{{\"moves\": [{}]}}\n", list(game).join(",")),
            _ => format!(
                "[{}]\n",
                Vec::from_iter(list(game).chunks(18).map(|it| it.join(" "))).join("\n ")
            ),
        };
        let text = String::from_iter(games.iter().map(line));
        assert_eq!(
            outline(&text),
            games.map(|it| it.to_text(Format::Transcript).unwrap()),
            "{text}"
        );
    }
}

#[test]
fn numbers_that_are_open_to_doubt_name_the_flag() {
    assert_refused("id,moves\n1,[34]", "more than one numbering of the squares; give --numbering");
    assert_refused(&"7 ".repeat(30), "no usual numbering of the squares; give --numbering");
    assert_refused("37 43 18 19 26 29 45 0 1", "move 8: illegal move a1");
    assert_eq!(outline("３７,43.0,18,19,26,NaN,NaN"), ["f5d6c3d3c4"]);
    assert_eq!(outline("37,43,18,19,26\n37,45,n/a,29,20")[1][..8], *"line 2: ");
    assert_eq!(
        outline("n/a,45,44,29,20\n37,43,18,19,26")[0],
        "line 1: these numbers are no legal moves"
    );
    assert_eq!(outline("0,1,2,3,4\n37,43,18,19,26"), ["f5d6c3d3c4"]);
    assert_eq!(outline("34 30\nf5d6"), ["f5d6"]);
    assert_eq!(told("34", Some(Numbering::PlayableFrom(1)), None), game("f5"));
    assert_eq!(told("26 20", Some(Numbering::Backward), None), game("f5d6"));
}

#[test]
fn two_bitboards_need_the_flag_that_says_whose_they_are() {
    let position = position_of("f5d6c3");
    let (own, foe) = (position.board::<u64>().own, position.board::<u64>().foe);
    for (text, numbering, order) in [
        (format!("{foe:#x} {own:#x} O"), None, Bitboards::Of(Color::Black)),
        (format!("{own:016X},{foe:016X},white"), None, Bitboards::Of(Color::White)),
        (format!("{own} {foe} O"), None, Bitboards::Mover),
        (
            format!("{:#x} {:#x} O", foe.reverse_bits(), own.reverse_bits()),
            Some(Numbering::Backward),
            Bitboards::Of(Color::Black),
        ),
    ] {
        assert_eq!(told(&text, numbering, Some(order)).position(), position, "{text}");
        assert_refused(&text, "give --bitboards");
    }
    let sideless = told(&format!("{own:#x} {foe:#x}"), None, Some(Bitboards::Mover)).position();
    assert_eq!(
        (sideless.side_to_move(), sideless.board::<u64>()),
        (Color::Black, position.board())
    );
    assert_refused("0xff 0x0f", "in both bitboards");
}

#[test]
fn a_board_may_have_its_side_first_and_a_remark_after_it() {
    let squares = squares();
    let rows = Vec::from_iter((0..8).map(|row| &squares[8 * row..8 * row + 8]));
    let commented = |gap: &str| {
        let row =
            |row: &&str| format!("# {}\n", Vec::from_iter(row.chars().map(String::from)).join(gap));
        String::from_iter(rows.iter().map(row))
    };
    let labelled =
        String::from_iter(rows.iter().zip(1..).map(|(row, label)| format!("# {label} {row}\n")));
    for text in [
        format!("W{}", squares.replace('-', "E")),
        format!("O {squares}"),
        format!("Problem B {squares}\nWhite to move"),
        format!("White to move: {}", squares.replace('-', "_")),
        format!("{} O", squares.replace('-', "0")),
        format!("p1;{squares};w;A1 or D3 should be tried first;"),
        format!("{squares} O; Solution: d3 c4"),
        format!("#   abcdefgh\n{labelled}# Black to move\n{squares} O"),
        format!("{}{squares} O", commented(" ")),
        "8/8/3O4/3OXX2/3XX3/2X5/8/8 w".into(),
        rows.join("\n").replace('-', "□").replace('O', "○").replacen('X', "★", 1).replace('X', "●"),
    ] {
        assert_eq!(game(&text).start(), position_of("f5d6c3"), "{text}");
        assert_eq!(game(&text).moves().count(), 0, "{text}");
    }
    assert_eq!(position_of(&format!("{squares} O; d3 c4 the Tiger")), position_of("f5d6c3d3c4"));
    assert_eq!(position_of(&format!("{} -16", &START[..64])), Position::default());
    assert_refused(&format!("{} -1", &START[..64]), "malformed board");
    assert_refused(&format!("X{squares}"), "malformed board");
    let starred = rows.join("\n").replacen('X', "★", 1);
    assert_refused(&format!("{starred}\nBlack to move"), "a star could be");
}

#[test]
fn a_score_sheet_may_stand_in_the_tags_of_a_page() {
    let sheet = game(WHOLE_GAME).to_text(Format::Grid).unwrap();
    let rows = sheet.lines().skip(1).take(8);
    let tags =
        rows.map(|row| format!("<param name=\"Row{}\" VALUE='{}'>\n", &row[1..2], &row[3..]));
    assert_eq!(outline(format!("<applet>\n{}</applet>", String::from_iter(tags))), [WHOLE_GAME]);
}

#[test]
fn a_column_may_have_the_name_of_a_square() {
    for header in ["id,moves,d4,d8", "id,moves,c4,e3", "f5,moves,d4,x"] {
        assert_eq!(
            outline(format!("{header}\n1,f5d6,3,4\n2,f5f6,-1,2")),
            ["f5d6", "f5f6"],
            "{header}"
        );
    }
    assert_eq!(outline("moves,f5,d6,c3"), ["f5d6c3"]);
    assert_eq!(outline("id,moves,f5d6c3d3"), ["f5d6c3d3"]);
}

#[test]
fn playstrategy_tells_its_variant_by_the_event_or_by_how_the_game_ended() {
    let random = &mut Rng::with_seed(3);
    for (rules, event, plies) in [
        ("anti", "Rated AntiOthello game", 9),
        ("anti", "Friday Arena", 200),
        ("octagon", "Casual Octagon Othello game", 9),
        ("octagon", "Friday Arena", 200),
        ("10x10", "Casual Grand Othello game", 200),
        ("othello", "Atlantic Antics Arena", 9),
        ("othello", "Friday Arena", 200),
    ] {
        let played = random_game(Position::start(rules.parse().unwrap()), plies, random);
        let winner = played.result().map_or(Color::White, |result| result.winner.unwrap());
        let node = |(played, side): (Move, &str)| {
            let letters =
                played.square().map(|at| [at.column(), at.row()].map(|it| char::from(b'a' + it)));
            format!(";{side}[{}]", String::from_iter(letters.into_iter().flatten()))
        };
        let text = format!(
            "(;FF[4]GM[2]EV[{event}]RE[{}]PC[PlayStrategy: x]SZ[{}]{})",
            ["1-0", "0-1"][winner.index()],
            played.rules().width(),
            String::from_iter(played.moves().zip(["B", "W"].into_iter().cycle()).map(node)),
        );
        for read in [game(&text), game(&game(&text).to_text(Format::Sgf).unwrap())] {
            assert_eq!(
                (read.position(), read.result().unwrap().winner),
                (played.position(), Some(winner))
            );
        }
    }
}

#[test]
fn what_stands_beside_a_game_is_known_to_be_dropped() {
    let squares = squares();
    for (text, is_whole) in [
        (format!("{squares} O; D3:+2;"), true),
        (format!("{squares} White to move; d3 c4"), true),
        ("[37, 43, 18, 19]".into(), true),
        (format!("{squares} 16"), false),
        (format!("p1;{squares};w"), false),
        (format!("{squares} O; try the edge"), false),
        ("https://example.org/?kifu=f5d6".into(), false),
        ("Tiger: 37 43 18 19 26".into(), false),
        ("1. f5d6 2. c3 3 d3".into(), true),
        ("f5d6c3 +12".into(), false),
        ("f5 d6 c3 33-31".into(), false),
        ("4711 f5d6c3".into(), false),
        ("f5d6c3\n33-31".into(), false),
        ("f5d6c3\n{a fine game}".into(), false),
        ("2 (;GM[2];B[f5])".into(), true),
        ("My best: (;GM[2];B[f5])".into(), false),
        ("Black: Ann\nf5d6\nWinner: Ann".into(), true),
        ("Black: Ann\nf5d6\nWinner: Cy".into(), false),
        ("Black: Ann\nf5d6\nBlack: Bo".into(), false),
        ("Notes: one\nNotes: two\nf5d6".into(), false),
        ("Tiger = f5d6c3d3c4\nNotes: mine".into(), false),
        ("Black: Ann\n(;GM[2];B[f5])".into(), false),
        ("Event: Open\nblack,moves\nAnn,f5".into(), false),
        ("Ann (B) 1:2 (W) Bo\nf5d6".into(), false),
        ("result,winner,moves\n40-24,white,f5".into(), false),
    ] {
        let mut reader = Reader::from_text(&text);
        let [Ok(game)] = &Vec::from_iter(reader.by_ref())[..] else { panic!("{text}") };
        assert_eq!(reader.loss().is_empty() && game.unread().is_empty(), is_whole, "{text}");
    }
}
