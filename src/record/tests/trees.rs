//! Variations, notes and tags, through SGF and PGN.

use std::time::Duration;

use fastrand::Rng;

use super::round_trips::{RULES, detailed_game};
use super::{BEFORE_A_PASS, game, outline, read, written};
use crate::game::{Color, Score};
use crate::record::{Ending, Format, Game, GameResult, Markup, Nag, NodeId, Shape, text};

/// Text made of what the formats use as syntax, on several lines.
fn awkward_text(random: &mut Rng) -> String {
    const PIECES: [&str; 32] = [
        "]",
        "[",
        "\\",
        "\"",
        ";)",
        "(;GM[",
        "(;FF[4]",
        "%",
        "%5D",
        "%0A",
        "{",
        "}",
        " ",
        "”",
        "é",
        "f5",
        "\"]",
        "1-0",
        "\n",
        "\n\n",
        "[%eval 3]",
        "[%",
        "[Event \"x\"]",
        "&#125;",
        "&",
        "(",
        ")",
        ":",
        ";",
        "$1",
        "\t",
        "<svg",
    ];
    let pieces = (0..random.usize(..7)).filter_map(|_| random.choice(PIECES));
    text::prose(&(pieces.collect::<String>() + "x"[random.usize(..2)..].as_ref())).into()
}

fn annotate(game: &mut Game, at: NodeId, random: &mut Rng) {
    let squares = Vec::from_iter(game.rules().grid());
    let notes = game.notes_mut(at);
    for _ in 0..random.usize(1..6) {
        let [square, other] = [(); 2].map(|()| squares[random.usize(..squares.len())]);
        let (text, time) = (awkward_text(random), Duration::from_millis(random.u64(..9_000_000)));
        match random.u8(..11) {
            0 | 1 => notes.comment = text,
            2 => notes.introduction = text,
            3 => notes.nags.extend([Nag(random.u8(..24)), Nag(random.u8(..))]),
            4 => notes.score = Some(Score::from_centidiscs(random.i32(-6400..=6400))),
            5 => (notes.time, notes.clock) = (Some(time), Some(time * 2)),
            6 => (notes.depth, notes.nodes) = (Some(random.u32(..)), Some(random.u64(..))),
            7 | 8 => {
                let shapes =
                    [Shape::Circle, Shape::Square, Shape::Triangle, Shape::Cross, Shape::Selected];
                let others = [Shape::Label(text), Shape::Arrow(other), Shape::Line(other)];
                let shape = random.choice([&shapes[..], &others].concat()).unwrap();
                notes.markup.insert(Markup { shape, square });
            }
            _ => {
                let names = ["N", "XY", "csl", "B", "AB", "PB", "CM", "TG", "RE", "eval", "CR"];
                notes.other.push(random.choice(names).unwrap(), &format!("x{text}"));
            }
        }
    }
}

pub(super) fn annotated_game(rules: &str, random: &mut Rng) -> Game {
    let mut game = detailed_game(rules, random);
    let mut nodes = Vec::from_iter(game.nodes());
    for _ in 0..random.usize(..8) {
        let mut place = nodes[random.usize(..nodes.len())];
        for _ in 0..random.usize(..12) {
            let played = random.choice(place.1.legal_moves()).filter(|_| place.0 != game.end());
            let Some(played) = played else { break };
            place = game.append(place, played).unwrap();
            nodes.push(place);
        }
    }
    for _ in 0..random.usize(..12) {
        annotate(&mut game, nodes[random.usize(..nodes.len())].0, random);
    }
    let names = [
        "Annotator",
        "XY",
        "ECO",
        "WhiteTime",
        "C",
        "B",
        "SZ",
        "FEN",
        "Rules",
        "Variant",
        "Tag",
        "TG",
        "PB",
        "RU",
        "TY",
        "KB",
        "Score",
        "BlackElo",
        "Time",
        "TimeControl",
        "x_1",
    ];
    for _ in 0..random.usize(..4) {
        game.tags.push(random.choice(names).unwrap(), &format!("x{}", awkward_text(random)));
    }
    game.drawn = [0, 0, 6, 8][random.usize(..4)];
    game.comment = random.bool().then(|| format!("x{}", awkward_text(random)));
    if random.bool() {
        game.set_date(["2024.02.29 10:30:05", "2024.02.29 10:30:05 UTC"][random.usize(..2)]);
    }
    game
}

#[test]
fn annotated_trees_survive_sgf_and_pgn_in_both_directions_under_every_rule_set() {
    let random = &mut Rng::with_seed(1);
    let games = Vec::from_iter(RULES.repeat(12).iter().map(|rules| annotated_game(rules, random)));
    for formats in [[Format::Sgf, Format::Pgn], [Format::Pgn, Format::Sgf]] {
        let mut last = games.clone();
        for format in formats {
            let again = read(written(&last, format));
            for (game, again) in games.iter().zip(&again) {
                let texts = || {
                    [Ok(game), again.as_ref()].map(|it| it.map(|it| it.to_text(format).unwrap()))
                };
                assert!(again.as_ref() == Ok(game), "{:#?}", texts());
            }
            last = again.into_iter().flatten().collect();
            assert_eq!(last.len(), games.len());
        }
    }
}

fn movetext(game: &Game) -> String {
    game.to_text(Format::Pgn).unwrap().split_once("\n\n").unwrap().1.replace('\n', " ")
}

#[test]
fn what_other_programs_write_is_kept() {
    for (text, expected) in [
        (
            "(;GM[2];B[fe]C[my note]TE[1](;W[df];B[cc])(;C[or];C[side]W[ff]TR[ef]))",
            "1. f5! {my note} d6 ({or} 1... f6 {[%TR e6] side}) 2. c3 *",
        ),
        (
            "(;GM[2]C[start];B[f5]BL[90.5]N[first];GB[2]CR[aa:ab])",
            "{start} 1. f5 $19 {[%clk 0:01:30.5] [%CR a1] [%CR a2] [%N first]} *",
        ),
        (
            "[Event \"?\"] 1.f5!? $14 ; rest\nd6?? (1... f6 2. e6 (2. c4)) {a [%eval 2] b} 2. c3 *",
            "1. f5!? $14 {rest} d6?? {[%eval 2.00] a b} (1... f6 2. e6 (2. c4)) 2. c3 *",
        ),
        // What might have followed is no part of the game.
        ("[Result \"1-0\"] 1. f5 d6 (1... d6 2. c3) 1-0", "1. f5 d6 (1... d6 2. c3) 1-0"),
    ] {
        assert_eq!(movetext(&game(text)), expected);
        assert_eq!(game(&game(text).to_text(Format::Sgf).unwrap()), game(text));
    }
}

#[test]
fn a_tag_that_is_unknown_or_not_understood_stays_as_it_was() {
    for (format, text, kept) in [
        (
            Format::Sgf,
            "(;GM[2]XY[a][b]BR[3d]RE[Void]RU[Club];B[f5])",
            &["XY[a][b]", "BR[3d]", "RE[Void]", "RU[Club]"][..],
        ),
        (Format::Ggf, "(;GM[Othello]TY[s8r20]KB[f5/1.0]B[f5];)", &["TY[s8r20]", "KB[f5/1.0]"]),
        (
            Format::Pgn,
            "[Result \"0-1\"][Termination \"Bo won on time\"][TimeControl \"40/900\"][Variant \"xot\"] f5",
            &["Termination \"Bo won on time\"", "TimeControl \"40/900\"", "Variant \"xot\""],
        ),
    ] {
        for by_way_of in [Format::Sgf, Format::Pgn, Format::Ggf] {
            let again = game(&game(text).to_text(by_way_of).unwrap()).to_text(format).unwrap();
            assert!(kept.iter().all(|tag| again.matches(tag).count() == 1), "{again}");
        }
    }
}

#[test]
fn a_bad_move_cuts_only_its_own_variation_short() {
    for text in [
        "(;GM[2];B[f5](;W[d6])(;W[f6];B[a1];W[f4])(;W[zz9])(;AB[a1];W[f4])(;W[f4]))",
        "[Event \"?\"]\n1. f5 d6 (f6 a1 f4) (zz9) (f4) *",
    ] {
        assert_eq!(movetext(&game(text)), "1. f5 d6 (1... f6) (1... f4) *");
        assert_eq!(game(text).unread().to_string(), "variations with a bad move");
    }
}

#[test]
fn no_part_of_an_overlong_game_is_read_as_another() {
    let (line, next) = (format!("see f5 d6 c3 d3 {}\n", "x".repeat(1000)), "\n(;GM[2];B[d3])");
    for comment in [line.repeat(1100), format!("\n{}\n{line}", "x".repeat(2 << 20))] {
        for text in [
            format!("(;GM[2];B[f5]C[{comment}]\n(;W[d6])\n(;W[f6]))"),
            format!("[Event \"?\"]\n1. f5 {{{comment}}} *"),
        ] {
            let games = outline(text + next);
            assert!(games[0].contains("longer than the limit"), "{}", games[0]);
            assert_eq!(games[1..], ["d3"]);
        }
    }
    let games = outline(format!("(;GM[2]{}[a]\nC[\n{line}]){next}", "K".repeat(65)));
    assert_eq!(games, ["line 1: a property has a name of more than 64 letters", "d3"]);
}

#[test]
fn notes_at_the_edge_of_what_is_read_come_back_the_same() {
    for notes in ["C[a\u{FEFF} \nb]", "MT[999999999.9999]"] {
        let original = game(&format!("(;GM[2];B[f5]{notes})"));
        for format in [Format::Sgf, Format::Pgn] {
            assert_eq!(game(&original.to_text(format).unwrap()), original);
        }
    }
}

#[test]
fn nesting_past_the_limit_is_refused_and_the_next_game_is_read() {
    for (depth, is_read) in [(1000, true), (1001, false), (200_000, false)] {
        let (open, close) = ("(".repeat(depth), ")".repeat(depth));
        for text in
            [format!("(;GM[2]{open};B[f5]{close})"), format!("[A \"b\"] f5 {open}e6{close} *")]
        {
            let games = outline(text + "\nd3");
            assert!(if is_read { games[0] == "f5" } else { games[0].contains("limit of 1000") });
            assert_eq!(games[1..], ["d3"]);
        }
    }
}

#[test]
fn edits_keep_the_nodes_and_move_the_main_line() {
    let mut game = game("f5d6c3");
    game.set_result(Some(GameResult::won_by(Color::Black, Ending::Resignation)));
    let [_, f5, d6, c3] = Vec::from_iter(game.main_line())[..] else { panic!() };
    let add = |game: &mut Game, at, played: &str| game.add_move(at, played.parse().unwrap());
    let f6 = add(&mut game, f5, "f6").unwrap();
    let [e6, c4] = ["e6", "c4"].map(|played| add(&mut game, f6, played).unwrap());
    assert!(add(&mut game, f5, "a1").is_err() && add(&mut game, f5, "d6") == Ok(d6));
    assert_eq!(movetext(&game), "1. f5 d6 (1... f6 2. e6 (2. c4)) 2. c3 1-0");
    game.promote(c4);
    assert_eq!(movetext(&game), "1. f5 d6 (1... f6 2. c4 (2. e6)) 2. c3 1-0");
    game.promote_to_main_line(e6);
    assert_eq!(movetext(&game), "1. f5 f6 (1... d6 2. c3) 2. e6 (2. c4) *");
    assert_eq!(game.position(), game.position_at(e6));
    game.remove(f6);
    assert_eq!((game.end(), game.node(e6.index()), game.has_variations()), (c3, None, false));
    game.truncate(1);
    assert_eq!(game, super::game("f5"));

    let mut game = super::game(&format!("{BEFORE_A_PASS}e3"));
    let (before, end) = (game.main_line().nth(8).unwrap(), game.end());
    assert_eq!(add(&mut game, before, "e3"), Ok(end));
}

#[test]
fn a_mirror_turns_the_variations_and_the_markup() {
    let original = game("(;GM[2];B[e6]AR[e6:a2](;W[f4])(;W[f6]))");
    let images = crate::game::Symmetry::all().map(|way| movetext(&original.clone().mapped(way)));
    assert!(Vec::from_iter(images).contains(&"1. f5 {[%AR f5:b1]} d6 (1... f6) *".into()));
}

#[test]
fn ggf_keeps_each_moves_depth_and_nodes() {
    let mut original = game("f5d6c3");
    let notes = original.notes_mut(original.end());
    (notes.depth, notes.nodes) = (Some(18), Some(123_456));
    let text = original.to_text(Format::Ggf).unwrap();
    assert!(text.contains("CO[SD=,,18]CO[SN=,,123456]BO["), "{text}");
    assert_eq!(game(&text), original);
}

#[test]
fn a_clock_may_have_days_and_a_rule_a_typographic_dash() {
    let clock = game("(;GM[Othello]TI[1.00:00:30//00:00.5];)").players[0].clock.unwrap();
    assert_eq!((clock.main.as_secs(), clock.extension.as_millis()), (86_430, 500));
    assert_eq!(game("(;GM[2]RU[no–pass];B[f5])").rules().to_string(), "no-pass");
}

#[test]
fn the_keys_that_we_add_keep_their_meaning() {
    let pgn = include_str!("../../../tests/fixtures/annotated.pgn");
    let original = game(include_str!("../../../tests/fixtures/annotated.sgf"));
    assert_eq!(original.to_text(Format::Pgn).unwrap(), pgn.trim_end());
    assert_eq!(game(pgn), original);
}

#[test]
fn numbered_moves_with_annotations_are_pgn_without_any_tag() {
    for (text, expected) in [
        ("1. f5 d6 (1... f6 2. e6) 2. c3 d3", &["1. f5 d6 (1... f6 2. e6) 2. c3 d3 *"][..]),
        ("1. f5 d6 (f6 e6) 2. c3", &["1. f5 d6 (1... f6 2. e6) 2. c3 *"]),
        ("1. f5! d6?? 2. c3 0-1", &["1. f5! d6?? 2. c3 0-1"]),
        (
            "1. f5 d6\n2. c3 (2. c4\n{or\nso} d3)\nd3 3. c4",
            &["1. f5 d6 2. c3 (2. c4 {or so} d3) 2... d3 3. c4 *"],
        ),
        ("1. f5 d6\n(1... f6)\n2. c3", &["1. f5 d6 (1... f6) 2. c3 *"]),
        ("1. f5 {a} d6\n1. e6 {b} f4", &["1. f5 {a} d6 *", "1. e6 {b} f4 *"]),
        // These brackets hold no variations.
        ("1. f5 (d6) 2. c3 (d3)", &["1. f5 d6 2. c3 d3 *"]),
        ("1. f5 d6 2. c3 d3 3. c4 (Tiger)", &["1. f5 d6 2. c3 d3 3. c4 *"]),
    ] {
        let games = read(text).into_iter().map(|game| movetext(&game.unwrap()));
        assert_eq!(Vec::from_iter(games), expected, "{text}");
    }
    assert!(read("Game one: 1. f5 d6 (1... f6 2. e6) 2. c3")[0].is_err());
}

/// A loss that is not named would let a file be replaced by a poorer one.
#[test]
fn a_game_that_a_format_is_said_to_hold_comes_back_whole() {
    let random = &mut Rng::with_seed(3);
    let mut whole = std::collections::HashMap::new();
    for _ in 0..300 {
        let rich = annotated_game("othello", random);
        let mut game =
            Game::new(if random.u8(..4) == 0 { rich.start() } else { Default::default() });
        if random.u8(..4) > 0 {
            game = super::random_game(game.start(), random.usize(..90), random);
        }
        let (side, at) = (random.usize(..2), game.end());
        match random.u8(..14) {
            0 => game.players[side].name = rich.players[side].name.clone(),
            1 => game.players[side].rating = rich.players[side].rating,
            2 => game.players[side].clock = rich.players[side].clock,
            3 => game.event = rich.event,
            4 => game.round = rich.round,
            5 => game.site = rich.site,
            6 => game.date = rich.date,
            7 => game.comment = rich.comment,
            8 => (game.tags, game.drawn) = (rich.tags, rich.drawn),
            9 => game.komi = rich.komi,
            10 | 11 => game.recorded_result = rich.recorded_result,
            _ => annotate(&mut game, at, random),
        }
        for format in Format::all() {
            let mut writer = crate::record::Writer::new(Vec::new(), format);
            if writer.write(&game).is_err() || !writer.loss().is_empty() {
                continue;
            }
            let again = read(writer.finish().unwrap()).remove(0).unwrap();
            let spelled = |game: &Game| {
                let mut game = game.clone();
                if game.move_at(game.end()) == Some(crate::game::Move::Pass)
                    && game.notes(game.end()).is_empty()
                {
                    let result = game.result();
                    game.remove(game.end());
                    game.set_result(result);
                }
                game.to_text(Format::Sgf).unwrap()
            };
            assert_eq!(spelled(&again), spelled(&game), "{format}");
            *whole.entry(format).or_insert(0) += 1;
        }
    }
    assert!(Format::all().all(|format| whole[&format] >= 3), "{whole:?}");
}

#[test]
fn a_tree_that_is_read_from_damaged_text_survives_both_formats() {
    let random = &mut Rng::with_seed(4);
    let tree = |game: &Game| {
        let node = |(at, position)| (position, game.children(at).count(), game.notes(at).clone());
        Vec::from_iter(game.nodes().map(node))
    };
    for _ in 0..200 {
        let original = annotated_game(["4x4", "4x4,free-pass"][random.usize(..2)], random);
        let mut bytes = written(&[original], [Format::Sgf, Format::Pgn][random.usize(..2)]);
        for _ in 0..random.usize(1..6) {
            let [from, to] = [(); 2].map(|()| random.usize(..bytes.len()));
            let piece = bytes[from..].iter().take(random.usize(..12)).copied().collect::<Vec<_>>();
            let piece = if random.u8(..4) == 0 { vec![random.u8(..128)] } else { piece };
            bytes.splice(to..to + random.usize(..2), piece);
        }
        for original in read(bytes).into_iter().flatten() {
            for text in [Format::Sgf, Format::Pgn].into_iter().flat_map(|it| original.to_text(it)) {
                let again = game(&text);
                assert_eq!(
                    (tree(&again), &again.comment),
                    (tree(&original), &original.comment),
                    "{text}"
                );
                assert!(again.unread().is_empty());
            }
        }
    }
}
