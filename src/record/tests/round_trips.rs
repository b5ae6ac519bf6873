//! Seeded properties: what is written reads back, and no damage to it causes a panic.

use std::time::Duration;

use fastrand::Rng;

use super::{START, game, random_game, read, written};
use crate::game::{Color, Move, Passing, Position, Rules, Score};
use crate::record::{Answer, Date, Ending, Format, Game, GameResult, Player, TimeControl, Turn};

const WITH_MARKUP: [Format; 3] = [Format::Ggf, Format::Sgf, Format::Pgn];
pub(super) const RULES: [&str; 20] = [
    "othello",
    "4x4",
    "6x6,anti",
    "5x7",
    "10x10",
    "10x4,parallel",
    "octagon",
    "octagon,anti,holes=c3",
    "cross",
    "anti",
    "holes=a1+c3",
    "parallel",
    "free-start",
    "reversi",
    "6x6,discs=10",
    "no-pass",
    "6x6,free-pass",
    "one-way",
    "10x10,one-way,free-pass",
    "handicap=3",
];

/// Text made of what the formats use as syntax.
fn awkward_name(random: &mut Rng) -> Option<String> {
    const PIECES: [&str; 24] = [
        "]", "[", "\\", "\"", ";)", "(;GM[2]", "%", "%5D", "{", "}", " ", "”", "é", "高梨", "f5",
        "\"]", "1-0", "=1+1", "'", ",", "<svg", "%!PS", "white", "@",
    ];
    let name: String = (0..random.usize(1..5)).filter_map(|_| random.choice(PIECES)).collect();
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

fn random_clock(random: &mut Rng) -> Option<TimeControl> {
    let mut time = |most: u64| Duration::from_millis(random.u64(..2) * random.u64(..most));
    let main = Duration::from_secs(1) + time(9_000_000);
    let clock = TimeControl { main, increment: time(9000), extension: time(200_000) };
    random.bool().then_some(clock)
}

pub(super) fn detailed_game(rules: &str, random: &mut Rng) -> Game {
    let mut start = Position::start(rules.parse().unwrap());
    if start.rules().has_plain_moves() && random.bool() {
        start = random_game(start, random.usize(..12), random).position();
    }
    let mut game = Game::new(start);
    for played in random_game(start, random.usize(..140), random).moves() {
        let score = random.bool().then(|| Score::from_centidiscs(random.i32(-6400..=6400)));
        let time = random.bool().then(|| Duration::from_millis(random.u64(..100_000)));
        game.push(Turn { played, score, time }).unwrap();
    }
    let shared_clock = random.bool().then(|| random_clock(random));
    game.players = [(); 2].map(|()| Player {
        name: awkward_name(random),
        rating: random.bool().then(|| f64::from(random.u16(..)) / 20.0),
        clock: shared_clock.unwrap_or_else(|| random_clock(random)),
    });
    [game.event, game.site, game.round, game.comment] = [(); 4].map(|()| awkward_name(random));
    game.date = random.choice(["1999", "2024-02", "2024-02-29", "?"]).and_then(Date::parse);
    game.komi = (random.u8(..4) == 0).then(|| f64::from(2 * random.i8(-9..9) + 1) / 2.0);
    let endings =
        [Ending::Normal, Ending::Resignation, Ending::Timeout, Ending::Forfeit, Ending::Agreement];
    let score = Score::from_discs(random.i32(-16..=16));
    let ending = random.choice(endings).filter(|_| random.bool());
    game.recorded_result = ending.map(|ending| GameResult::by_score(score, ending));
    game.recorded_result = game.result();
    game
}

#[test]
fn markup_formats_keep_everything_under_every_rule_set() {
    let random = &mut Rng::with_seed(1);
    let games: Vec<Game> =
        RULES.iter().cycle().take(400).map(|rules| detailed_game(rules, random)).collect();
    for format in WITH_MARKUP {
        let again = read(written(&games, format));
        for (game, again) in games.iter().zip(&again) {
            assert_eq!(again.as_ref(), Ok(game), "{}", game.to_text(format).unwrap());
        }
        assert_eq!(again.len(), games.len());
    }
}

#[test]
fn pictures_keep_what_they_show_under_every_rule_set() {
    let random = &mut Rng::with_seed(7);
    let games: Vec<Game> =
        RULES.iter().cycle().take(400).map(|rules| detailed_game(rules, random)).collect();
    let discs = |position: Position| {
        let side = (!position.is_over()).then(|| position.side_to_move());
        (position.rules(), position.to_string().split(' ').next().map(String::from), side)
    };
    // A diagram shows neither the discs in hand nor a pass at will.
    let drawn: Vec<Game> = games
        .iter()
        .filter(|game| game.rules().discs.is_none() && game.rules().passing != Passing::AtWill)
        .cloned()
        .collect();
    let again = read(written(&drawn, Format::Diagram));
    for (game, again) in drawn.iter().zip(&again) {
        let text = game.to_text(Format::Diagram).unwrap();
        assert_eq!(
            again.as_ref().map(|again| discs(again.start())),
            Ok(discs(game.position())),
            "{text}"
        );
    }
    assert_eq!(again.len(), drawn.len());

    let sheets: Vec<Game> =
        games.iter().filter(|game| game.to_text(Format::Grid).is_ok()).cloned().collect();
    let again = read(written(&sheets, Format::Grid));
    let shown = |game: &Game| {
        let names = game.players.clone().map(|player| player.name);
        let result = game.result().map(|result| (result.winner, result.ending));
        (game.rules(), placed(game), names, game.event.clone(), game.date.clone(), result)
    };
    for (game, again) in sheets.iter().zip(&again) {
        assert_eq!(
            again.as_ref().map(shown),
            Ok(shown(game)),
            "{}",
            game.to_text(Format::Grid).unwrap()
        );
    }
    assert!(again.len() == sheets.len() && sheets.len() > 300);

    for original in &games {
        assert_eq!(&game(&original.to_text(Format::Svg).unwrap()), original);
    }
}

#[test]
fn tables_keep_the_moves_the_names_and_the_result_under_every_rule_set() {
    let random = &mut Rng::with_seed(8);
    let mut games: Vec<Game> =
        RULES.iter().cycle().take(600).map(|rules| detailed_game(rules, random)).collect();
    for game in games.iter_mut().step_by(3) {
        let winner = if random.bool() { Color::Black } else { Color::White };
        game.recorded_result = Some(GameResult::won_by(winner, Ending::Normal));
    }
    let held = |game: &Game| {
        let players = game.players.clone().map(|player| (player.name, player.rating));
        let notes = [&game.event, &game.round, &game.site, &game.comment].map(Clone::clone);
        (game.rules(), placed(game), players, notes, game.date.clone(), game.result())
    };
    for format in [Format::Csv, Format::Json, Format::JsonLines, Format::Ggf] {
        let again = read(written(&games, format));
        for (game, again) in games.iter().zip(&again) {
            let text = game.to_text(format).unwrap();
            assert_eq!(again.as_ref().map(held), Ok(held(game)), "{text}");
        }
        assert_eq!(again.len(), games.len());
    }
}

#[test]
fn ggf_has_only_the_tags_and_clocks_that_nboard_reads() {
    const KNOWN: [&str; 17] = [
        "GM", "PC", "DT", "PB", "PW", "RB", "RW", "TI", "TB", "TW", "TY", "KM", "RE", "CO", "BO",
        "B", "W",
    ];
    let random = &mut Rng::with_seed(6);
    for rules in RULES.repeat(10) {
        let text = detailed_game(rules, random).to_text(Format::Ggf).unwrap();
        for (key, value) in text[2..].split(']').filter_map(|pair| pair.split_once('[')) {
            assert!(KNOWN.contains(&key), "{text}");
            assert!(!(key.starts_with('T') && value.contains('.')), "{text}");
            assert!(!(key == "RE" && value.ends_with(":s")), "{text}");
        }
    }
}

fn placed(game: &Game) -> (String, Vec<Move>) {
    (game.start().to_string(), game.moves().filter(|&played| played != Move::Pass).collect())
}

#[test]
fn transcripts_and_wthor_keep_the_moves() {
    let random = &mut Rng::with_seed(2);
    let standard = |random: &mut Rng| random_game(Position::default(), random.usize(..90), random);
    let from_start: Vec<Game> = (0..2000).map(|_| standard(random)).collect();
    let mut mixed = from_start.clone();
    for rules in ["othello", "holes=a1+c3", "parallel", "handicap=2"].repeat(50) {
        mixed.push(detailed_game(rules, random));
    }
    random.shuffle(&mut mixed);
    for (format, games) in [(Format::Wthor, from_start), (Format::Transcript, mixed)] {
        let again = read(written(&games, format));
        for (game, again) in games.iter().zip(&again) {
            assert_eq!(again.as_ref().map(placed), Ok(placed(game)), "{format}");
        }
        assert_eq!(again.len(), games.len());
    }
}

#[test]
fn short_transcripts_are_never_taken_for_one_wrapped_game() {
    let (random, mut refused) = (&mut Rng::with_seed(3), 0);
    for _ in 0..2000 {
        let games = [(); 3].map(|()| random_game(Position::default(), random.usize(..5), random));
        let text = written(&games, Format::Transcript);
        let again = read(&text);
        let is_refused =
            again.iter().any(|read| read.as_ref().is_err_and(|e| e.contains("begin another")));
        refused += usize::from(is_refused);
        assert!(is_refused || again == games.map(Ok), "{}", String::from_utf8_lossy(&text));
    }
    assert!(refused < 100, "{refused}");
}

#[test]
fn a_start_without_the_discs_of_one_side_or_both_is_kept() {
    for board in [START.replace(['X', 'O'], "-"), START.replace('X', "-"), START.replace('O', "-")]
    {
        let start = Position::parse(&format!("{} O", &board[..64]), Rules::OTHELLO).unwrap();
        for format in [Format::Ggf, Format::Sgf, Format::Pgn, Format::Obf, Format::Transcript] {
            let text = Game::new(start).to_text(format).unwrap();
            assert_eq!(game(&text).start(), start, "{text}");
        }
    }
}

#[test]
fn obf_keeps_the_last_position_and_its_answers() {
    let random = &mut Rng::with_seed(4);
    for rules in ["othello", "holes=a1+h8"].repeat(200) {
        let played =
            random_game(Position::start(rules.parse().unwrap()), random.usize(..70), random);
        let mut problem = Game::new(played.position());
        let answer = |played| Answer { played, score: Score::from_discs(random.i32(-64..=64)) };
        problem.answers = played.position().legal_moves().into_iter().map(answer).collect();
        assert_eq!(game(&problem.to_text(Format::Obf).unwrap()), problem);
    }
}

#[test]
fn rules_that_a_format_cannot_name_are_refused() {
    for rules in ["6x6", "anti", "reversi", "no-pass", "free-pass", "one-way", "octagon"] {
        let game = Game::new(Position::start(rules.parse().unwrap()));
        for format in [Format::Transcript, Format::Obf, Format::Wthor] {
            let error = crate::record::Writer::new(Vec::new(), format).write(&game).unwrap_err();
            assert!(error.to_string().contains(&format!("the rules {}", game.rules())), "{error}");
        }
    }
}

#[test]
fn a_damaged_file_gives_games_or_errors_but_no_panic() {
    const INSERTS: [&str; 20] = [
        "[",
        "]",
        "(;",
        ")",
        ";",
        "\n",
        "\"",
        "{",
        ":",
        "#",
        "é",
        "１",
        "99999999999",
        "-",
        " ",
        "\0",
        "\\",
        "1e308",
        "j10",
        ",",
    ];
    let random = &mut Rng::with_seed(5);
    let mut files = vec![b"black,white,moves\n\"A, B\",C,f5d6\nD,E,f5f6\n".to_vec()];
    for format in WITH_MARKUP {
        files.extend(RULES.map(|rules| written(&[detailed_game(rules, random)], format)));
    }
    let formats = [
        Format::Transcript,
        Format::Obf,
        Format::Wthor,
        Format::Grid,
        Format::Diagram,
        Format::Csv,
        Format::Json,
    ];
    for format in formats.repeat(10) {
        files
            .push(written(&[(); 2].map(|()| random_game(Position::default(), 30, random)), format));
    }
    for file in files.iter().cycle().take(6000) {
        let mut bytes = file.clone();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=bytes.len());
            let end = bytes.len().min(start + random.usize(..4));
            bytes.splice(start..end, random.choice(INSERTS).unwrap().bytes());
        }
        for game in read(&bytes).into_iter().flatten() {
            let again = super::game(&game.to_text(Format::Ggf).unwrap());
            assert_eq!(again.position().count(Color::Black), game.position().count(Color::Black));
        }
    }
}
