//! What apps and sites export: moves with notes, JSON, drawings and lists of openings.

use serde_json::json;

use super::{START, WHOLE_GAME, game, outline, read};
use crate::game::{Color, Position, Score};
use crate::record::{Ending, Game, GameResult};

/// The players, the date and the result of each game.
fn details(text: &str) -> Vec<String> {
    let describe = |game: Game| {
        let result = game.result().map(|result| result.to_text(game.rules()));
        let [black, white] = game.players.clone().map(|player| player.name);
        [black, white, game.date(), result].map(Option::unwrap_or_default).join("|")
    };
    read(text).into_iter().map(|read| read.map_or_else(|error| error, describe)).collect()
}

#[test]
fn notes_belong_to_their_own_game_whether_they_lead_or_follow() {
    let notes = ["Black: Ann\nWhite: d3\nYear: 2020\n", "Black: c4\nWhite: Bo #2\n"];
    let expected = ["Ann|d3|2020|", "c4|Bo #2||"];
    for gap in ["", "\n"] {
        let after = format!("f5d6c3\n{}{gap}f5f6\n{}", notes[0], notes[1]);
        assert_eq!(
            (details(&after), outline(&after)),
            (expected.map(String::from).into(), vec!["f5d6c3".into(), "f5f6".into()])
        );
        let before = format!("{}{gap}f5d6c3\n{gap}Event: Open\nBlack: Cy\n{gap}f5f6", notes[0]);
        assert_eq!(details(&before), ["Ann|d3|2020|", "Cy|||"]);
    }
    assert_eq!(outline("Black: f5\nWhite: d6\nBlack: c3"), ["f5d6c3"]);
}

#[test]
fn sensei_and_reversatile_give_names_dates_and_results() {
    let sensei = "f5d6\nRound: 3\nBlack: Ann\nWhite: Bo\nTournament: Club\nYear: 2021\n\
                  Black disks: 40\nWhite disks: 24\nNotes: better was c3d3c4\n";
    assert_eq!(details(sensei), ["Ann|Bo|2021|40-24"]);
    assert_eq!(game(sensei).event(), Some("Club"));
    let result = game(WHOLE_GAME).result().unwrap().to_text(Default::default());
    let shared = format!(
        "Made by Reversatile\nDate: Mon Apr 07 21:30:00 GMT+02:00 2025 \n\nMoves: {WHOLE_GAME} \n\n\
         Ann  (B)  1:2  (W)  Bo B\n"
    );
    assert_eq!(details(&shared.repeat(2)), vec![format!("Ann|Bo B|2025-04-07|{result}"); 2]);
    assert_eq!(outline("f5f6\nAnn (B) - Bo (W) f5d6c3d3c4"), ["f5f6", "f5d6c3d3c4"]);
}

#[test]
fn a_square_in_the_name_of_an_opening_is_no_move() {
    let list = "Tiger = F5D6C3D3C4\n  // mine\n  C4 line=f5d6c4\n  虎(f4)=F5D6C3D3C4F4\n\
                f5f6e6f4 = Cow or e3\nThe b3 Tiger: f5d6c3d3c4b3\nC4c3\tDiagonal Opening\nSlip = f5d6a1";
    let outline = outline(list);
    assert_eq!(
        outline[..6],
        ["f5d6c3d3c4", "f5d6c4", "f5d6c3d3c4f4", "f5f6e6f4", "f5d6c3d3c4b3", "c4c3"]
    );
    assert!(outline[6].starts_with("line 8: move 3: illegal move a1"), "{outline:?}");
}

#[test]
fn a_name_with_a_square_needs_no_mark_beside_moves_that_are_one_word() {
    for line in [
        "C4 line, f5d6c4",
        "\"D2 trap\",\"F5d6C4\"",
        "Cat (e6) f5d6c4",
        "f5d6c4 Cat (d3 next)",
        "梅e6\tf5d6c4",
    ] {
        assert_eq!(outline(line), ["f5d6c4"], "{line}");
    }
    assert!(outline("f5d6c4 then d3")[0].contains("'then' is not a move"));
}

#[test]
fn quest_games_come_alone_in_arrays_or_in_bundles() {
    let quest = |last: &str| {
        json!({"created": "2024-06-01T09:00:00.000Z", "players": [{"name": "Ann", "oldR": 1500.5}, {"name": "Bo"}],
               "position": {"moves": [{"m": "f5", "t": 900}, {"m": last}, {"s": "LOSE:RESIGN"}]}})
    };
    let games = json!([quest("d6"), quest("a1"), quest("f6")]);
    for document in [games.clone(), json!({"index": [{"id": 1}], "details": games})] {
        for text in [format!("{document}"), format!("{document:#}")] {
            let place = if text.starts_with("[\n") { "line 28" } else { "line 1: game 2" };
            let fault = &format!("{place}: move 2: illegal move a1: it flips no disc for White");
            assert_eq!(details(&text), ["Ann|Bo|2024-06-01|0-1", fault, "Ann|Bo|2024-06-01|0-1"]);
        }
    }
    let one = game(&quest("d6").to_string());
    assert_eq!(one.result(), Some(GameResult::won_by(Color::White, Ending::Resignation)));
    assert_eq!(one.players[0].rating, Some(1500.5));
}

#[test]
fn an_egaroucid_game_is_replayed_from_its_first_position() {
    let original = game("f5d6c3d3c4f4f6");
    let mut object = json!({"black_player": "Ann", "white_player": "Bo", "date": "2025-01-02", "black_discs": -1, "white_discs": -1});
    let squares = std::iter::once(None).chain(original.moves().map(|played| played.square()));
    for (position, square) in original.positions().zip(squares).skip(1) {
        let board = position.board::<u64>().map(u64::reverse_bits);
        object[(64 - position.empties()).to_string()] = json!({
            "board_player": board.own, "board_opponent": board.foe, "player": position.side_to_move().index(),
            "policy": 63 - square.unwrap().index::<u64>()});
    }
    let again = game(&format!("{object:#}"));
    assert_eq!((again.start(), again.position()), (game("f5").position(), original.position()));
    assert_eq!(details(&object.to_string()), ["Ann|Bo|2025-01-02|"]);
}

#[test]
fn boards_read_as_cassio_and_chess_programs_write_them() {
    let after_f5 = game("f5").position().to_string();
    for text in [
        format!("{}F5D6", START[..64].to_lowercase().replace('-', ".")),
        format!("{}D6", &after_f5[..64]),
        format!("{} d6", after_f5.replace('O', "0")),
        format!(
            "%!PS-Adobe-3.0\n%%Othello-initial-position: {after_f5}\n%%Othello-moves: D6\n/a1 {{}} def"
        ),
        "%!PS-Adobe-3.0\n%%Othello-moves: F5D6\n%%EOF".into(),
        "8/8/3P4/3Ppp2/3Pp3/8/8/8 b - - 0 1".into(),
        "position fen 8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1 moves f5 d6".into(),
    ] {
        assert_eq!(game(&text).position(), game("f5d6").position(), "{text}");
    }
    let board = format!("-OX-----X-------O{}A1", "-".repeat(47));
    assert!(outline(&board)[0].contains("either side could have made these moves"));
}

#[test]
fn a_table_loses_no_cell() {
    assert_eq!(
        outline("black,white,moves,,\nAnn,Bob,f5,d6,c3\nCy,Di,f5,f6,e6,f4"),
        ["f5d6c3", "f5f6e6f4"]
    );
    assert_eq!(game(&format!("board,side\n{START},black")).position(), Position::default());
    assert!(outline(format!("board,side\n{START},white"))[0].contains("'white' to the other"));
    assert_eq!(details("black,white,moves,date\nAnn,Bob,f5d6"), ["Ann|Bob||"]);
    assert!(
        outline("black,white,moves\nLee, Ann,Bob,f5d6")[0]
            .contains("4 cells, but the header has 3")
    );
    assert_eq!(details("| Black | Moves |\n|---|:--:|\n| Ann | f5d6 |"), ["Ann|||"]);
    assert_eq!(details("blackPlayerName,blackScore,transcript\n'=Ann,44,f5d6"), ["=Ann|||44-20"]);
    let winners =
        details("black,white,winner,moves\nA,C,-1.0,f5\nA,C,a,f5\nA,C,tie,f5\nA,C,?,f5\nA,C,2,f5");
    assert_eq!(winners[..4], ["A|C||0-1", "A|C||1-0", "A|C||1/2-1/2", "A|C||"]);
    let results = details("result,moves\nB+12,f5\nW+R,f5\nWhite wins,f5\ndraw,f5\n1,f5");
    assert_eq!(results, ["|||38-26", "|||0-1", "|||0-1", "|||32-32", "|||"]);
    assert!(details("black,white,winner,moves\nWhite,Lee,White,f5")[0].contains("the winner"));
    assert!(winners[4].starts_with("line 6: the winner '2' is neither"), "{winners:?}");
}

#[test]
fn a_spreadsheet_may_spell_dates_and_numbers_in_its_own_way() {
    for date in ["13/05/2024", "5/13/2024", "13.05.2024", "13-5-2024 10:00", "45425"] {
        assert_eq!(details(&format!("date,moves\n{date},f5\nTotal,")), ["||2024-05-13|"]);
    }
    let open = game("date,moves\n01/02/2024,f5");
    assert_eq!(
        (open.date().unwrap(), open.date.unwrap().year()),
        ("01/02/2024".into(), Some(2024))
    );
    for (cell, rating) in [
        ("1,500.5", 1500.5),
        ("1.500,5", 1500.5),
        ("1500,5", 1500.5),
        ("1 612", 1612.0),
        ("1.612", 1612.0),
        ("12.125", 12.125),
    ] {
        assert_eq!(game(&format!("black_elo;moves\n{cell};f5")).players[0].rating, Some(rating));
    }
}

#[test]
fn sgf_reads_as_its_specification_and_gogui_have_it() {
    for text in [
        "(;GaMe[2]FF[3]SiZe[8];Black[f5];White[d6])",
        "(;gm[2];b[f5];w[d6])",
        "(;GM[2]SZ[8]RU[Japanese];B[f5];W[d6])",
        "(;GM[2]SZ[8]RU[Reversi];B[f5];W[d6])",
        "(;GM[2]SZ[8];B[f5]C[see\n(;GM[2\\] above];W[d6])",
        "[Event \"x\"]\n1. f5 {see\n(;GM[2] and\n[Event \"y\"]\nabove} d6 *",
        "(;FF[4]CA[UTF-8]AP[gogui-twogtp:1.6.0]SZ[8]\nKM[6.5];B[fd];W[dc])",
        "(;FF[4]SZ[8];B[fd];W[dc])",
    ] {
        let read = game(text);
        assert_eq!((read.position(), read.komi), (game("f5d6").position(), None), "{text}");
    }
    assert!(outline("(;GM[2]RU[6x6,antti])")[0].contains("antti"));
}

#[test]
fn xboard_calls_the_first_mover_white() {
    let text = "[White \"Ann\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n[Variant \"reversi\"]\n\
                [FEN \"8/8/8/3Pp3/3pP3/8/8/8[PPPppp] w - - 0 1\"]\n[SetUp \"1\"]\n\n\
                {--------------\n. . . P p . . .\nwhite to play\n--------------}\n\
                1. P@d3 {+0.00/9} P@c3 2. P@b3 P@b2 3. P@f5 P@a3 4. P@a1 P@c1 5. -- P@e3\n{resigns} 1-0";
    assert_eq!(details(text), ["Ann|Bo||1-0"]);
    assert_eq!((game(text).start(), game(text).turns().len()), (Position::default(), 10));
    let set_up = game("[Result \"1-0\"]\n[FEN \"8/8/8/3ppp2/3Pp3/8/8/8[Pp] w\"]\n1. P@d6 1-0");
    assert_eq!(
        set_up.result().map(|result| (result.winner, result.score)),
        Some((Some(Color::White), None::<Score>))
    );
}
