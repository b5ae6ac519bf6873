//! Stock XBoard, in match mode.

use outflank::{Color, Score};

use crate::desktop::Desktop;
use crate::process::{OUTFLANK, Process};
use crate::referee::{confirm, game_of, until_a_pass};

#[test]
#[ignore = "needs xboard, grhino and xvfb"]
fn installed_xboard_plays_and_saves_games() {
    until_a_pass(|number| {
        let desktop = Desktop::new();
        let mut xboard = desktop.command("xboard");
        xboard.args(["-fcp", &format!("'{OUTFLANK}' --depth {} --log first.log", 3 + number)]);
        xboard.args(["-scp", &format!("'{OUTFLANK}' --depth 1")]);
        let flags = "-variant reversi -xlegal -mg 1 -tc 1 -xexit -xanimate -sgf game.pgn";
        xboard.args(["-soundMove", ""]);
        assert!(Process::spawn(xboard.args(flags.split(' '))).finish().1.success());

        let traffic = desktop.traffic("first.log");
        assert!(!traffic.iter().any(|line| line.starts_with("< Error")), "{traffic:#?}");
        let moves = (traffic.iter())
            .filter_map(|line| line.strip_prefix("< move ").or(line.strip_prefix("> usermove ")));
        let game = game_of("othello", moves);
        confirm(&game);
        let result = match game.position().final_score_for(Color::Black).cmp(&Score::ZERO) {
            std::cmp::Ordering::Greater => "1-0",
            std::cmp::Ordering::Less => "0-1",
            std::cmp::Ordering::Equal => "1/2-1/2",
        };
        let saved = std::fs::read_to_string(desktop.file("game.pgn")).unwrap();
        assert!(saved.contains(&format!("[Result \"{result}\"]")), "{saved}");
        game
    });
}
