//! What the sample files say beside their moves.

use std::collections::HashSet;

use crate::record::{Game, Reader};

fn games(name: &str) -> impl Iterator<Item = Game> + use<> {
    let path = format!("{}/../shared/samples/{name}", env!("CARGO_MANIFEST_DIR"));
    Reader::open(path).unwrap().map(Result::unwrap)
}

#[test]
#[ignore = "needs ../shared"]
fn samples_record_the_winner_that_the_board_shows() {
    for name in ["transcripts/eothello-first2000.csv", "ggf/ggs-variants.ggf", "pgn/WTH_2021.pgn"] {
        for game in games(name) {
            assert_eq!(
                game.recorded_result.unwrap().winner,
                game.result().unwrap().winner,
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn samples_of_wthor_have_their_events_in_latin_1() {
    let all = (1977..=2025).flat_map(|year| games(&format!("wthor/WTH_{year}.wtb")));
    let events: HashSet<String> = all.filter_map(|game| game.event).collect();
    assert!(events.iter().any(|event| event.contains('é')));
    assert!(events.iter().flat_map(|event| event.chars()).all(|c| c <= 'ÿ'));
}

#[test]
#[ignore = "needs ../shared"]
fn samples_of_pastes_have_their_expected_readings() {
    let folder = format!("{}/../shared/expected/pastes", env!("CARGO_MANIFEST_DIR"));
    let cases = std::fs::read_to_string(format!("{folder}/cases.tsv")).unwrap();
    for case in cases.lines().skip(1) {
        let [name, kind, expected, names, ..] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let games: Vec<Game> = Reader::open(format!("{folder}/{name}"))
            .unwrap()
            .collect::<Result<_, _>>()
            .expect(name);
        let reading = |game: &Game| match kind {
            "position" => game.position().to_string(),
            "pgn" => game.to_text(crate::record::Format::Pgn).unwrap().replace('\n', " "),
            _ => game.to_text(crate::record::Format::Transcript).unwrap(),
        };
        let found = games.iter().map(reading).collect::<Vec<_>>().join(" ");
        let holds_all = || games.len() == 1 && expected.split(" && ").all(|it| found.contains(it));
        assert!(if kind == "pgn" { holds_all() } else { found == expected }, "{name}: {found}");
        for game in games.iter().filter(|_| !names.is_empty()) {
            let players = game.players.clone().map(|player| player.name.unwrap_or_default());
            assert_eq!(players.join("|"), names, "{name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn samples_of_obf_answer_every_legal_move() {
    for name in
        ["fforum-1-19", "fforum-20-39", "fforum-40-59", "fforum-60-79", "hard-20", "hard-30"]
    {
        for game in games(&format!("obf/{name}.obf")) {
            assert_eq!(game.answers.len(), game.position().legal_moves().len(), "{name}");
        }
    }
}
