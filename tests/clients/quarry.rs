//! Quarry, a GTP GUI.

use outflank::Game;

use crate::desktop::{Desktop, wait_for};
use crate::process::{OUTFLANK, Process};
use crate::referee::{confirm, game_of, until_a_pass};

/// Where the buttons are when there is no window manager.
const NEW_GAME: &str = "mousemove 100 26 click 1";
const FORWARD_THEN_PLAY: &str = "mousemove 436 422 click 1";
const GAME_CLOCK: &str = "Time control type = 1\nTime limit for game = 0:20";
const MOVE_CLOCK: &str = "Time control type = 2\nTime limit for move = 0:05";
const OVERTIME: &str = "Time control type = 3\nMain time = 0:01\nOvertime period length = 0:10\nMoves per overtime = 5";

/// Plays Outflank as Black against the command `white`. Quarry would end the game early on a loss
/// on time.
fn play(size: u8, clock: &str, time_settings: &str, depth: u32, white: &str) -> Game {
    let desktop = Desktop::new();
    let engine = |name: &str, command: &str| {
        format!(
            "[GTP Engine \"{name}\"]\nName = \"{name}\"\nScreen name format = \"{name}\"\n\
             Command line = \"{command}\"\nSupported games = \"Reversi\"\n"
        )
    };
    let settings = format!(
        "{}{}[New Game Parameters]\nGame = \"Reversi\"\n\
         Black is computer = true\nEngine playing black = \"A\"\n\
         White is computer = true\nEngine playing white = \"B\"\n\
         [New Reversi Game Parameters]\nBoard size = {size}\n{clock}\n",
        engine("A", &format!("'{OUTFLANK}' --depth {depth} --log black.log")),
        engine("B", white),
    );
    std::fs::write(desktop.file(".quarry"), settings).unwrap();
    let _quarry = Process::spawn(&mut desktop.command("quarry"));
    wait_for("the New Game dialog", || {
        let open = desktop.xdotool("search --onlyvisible --name New.Game");
        (open || !desktop.xdotool(NEW_GAME)).then_some(())
    });
    wait_for("the engine's start", || {
        (desktop.file("black.log").exists() || !desktop.xdotool(FORWARD_THEN_PLAY)).then_some(())
    });
    let game = wait_for("the end of the game", || {
        let traffic = desktop.traffic("black.log");
        assert!(!traffic.iter().any(|line| line.starts_with("< ?")), "{traffic:#?}");
        let game = game_of(&format!("{size}x{size}"), moves(&traffic));
        game.position().is_over().then_some(game)
    });
    assert!(desktop.traffic("black.log").contains(&format!("> time_settings {time_settings}")));
    game
}

/// The moves played so far. Quarry sends commands ahead, so they are paired with replies by count.
fn moves(traffic: &[String]) -> impl Iterator<Item = &str> {
    let commands = traffic.iter().filter_map(|line| line.strip_prefix("> "));
    let replies = traffic.iter().filter_map(|line| line.strip_prefix("< = "));
    commands.zip(replies).filter_map(|(command, reply)| match command {
        "genmove black" => Some(reply),
        _ => command.strip_prefix("play white "),
    })
}

#[test]
#[ignore = "needs quarry, grhino, xvfb and xdotool"]
fn installed_quarry_plays_games_against_grhino() {
    until_a_pass(|number| {
        let game = play(8, GAME_CLOCK, "20 0 0", 3 + number, "gtp-rhino -l 1");
        confirm(&game);
        game
    });
}

#[test]
#[ignore = "needs quarry, xvfb and xdotool"]
fn installed_quarry_plays_other_sizes_under_its_other_clocks() {
    let white = format!("'{OUTFLANK}' --depth 1");
    play(6, OVERTIME, "1 10 5", 4, &white);
    play(10, MOVE_CLOCK, "0 5 1", 3, &white);
}
