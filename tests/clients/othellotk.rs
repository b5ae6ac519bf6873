//! othelloTk, a CECP GUI that starts its engine with Edax's flags.

use crate::desktop::{Desktop, python};
use crate::process::{OUTFLANK, Process};
use crate::referee::{confirm, game_of, until_a_pass};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients/click_othellotk.py");

#[test]
#[ignore = "needs othellotk, grhino and xvfb"]
fn installed_othellotk_plays_a_game_with_an_undo() {
    until_a_pass(|number| {
        let desktop = Desktop::new();
        let seconds = format!("0.0{}", number + 1);
        let gui = Process::spawn(desktop.command(&python()).args([SCRIPT, OUTFLANK, &seconds]));
        let game = game_of("othello", gui.line().split(' '));
        confirm(&game);
        game
    });
}
