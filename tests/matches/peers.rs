//! Other people's engines and opening lists.

use crate::openings::BEFORE_A_PASS;
use crate::workspace::{Workspace, outflank};

#[test]
#[ignore = "needs gtp-rhino, from Debian's grhino"]
fn installed_gtp_rhino_plays_a_match_without_a_forfeit() {
    let workspace = Workspace::new();
    workspace.write("pass.txt", &format!("{BEFORE_A_PASS}\n{BEFORE_A_PASS} pass e3"));
    let engines = [(&*outflank("uci"), "depth=2"), ("gtp:/usr/games/gtp-rhino -l 1", "clock=600")];
    workspace.play(&engines, "--games 10 -j 2").assert_played_out(10);
    workspace.play(&engines, "--games 4 --openings pass.txt").assert_played_out(4);
}

#[test]
#[ignore = "needs the samples"]
fn samples_of_xot_serve_as_openings() {
    let workspace = Workspace::new();
    let list = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/samples/xot/openingslarge.txt");
    std::fs::copy(list, workspace.path("xot.txt")).unwrap();
    let results = workspace.play_mocks("--openings xot.txt --games 20");
    results.assert_played_out(20);
    let played = results.column("opening").into_iter().step_by(2);
    let played: Vec<String> = played.map(|moves| moves.replace(' ', "")).collect();
    assert_eq!(played, Vec::from_iter(workspace.read("xot.txt").to_lowercase().lines().take(10)));
}
