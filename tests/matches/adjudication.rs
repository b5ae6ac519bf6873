//! Games that end before the board is full.

use outflank::{Color, Game, Position};

use crate::mock::{scripted, sound};
use crate::workspace::{Workspace, pair};

fn minimax(position: Position) -> i32 {
    let replies = position.legal_moves().into_iter().map(|it| -minimax(position.play(it).unwrap()));
    replies.max().unwrap_or_else(|| position.final_score_for(position.side_to_move()).rounded())
}

#[test]
fn the_solver_gives_the_exact_score_which_is_saved_and_counted() {
    for file in ["games.ggf", "games.sgf", "games.pgn"] {
        let workspace = Workspace::new();
        let flags = format!("--games 4 --adjudicate-solver 7 -o {file} --resume");
        let results = workspace.play_mocks(&flags);
        assert_eq!(results.column("ending"), ["adjudication"; 4]);
        for (game, moves) in results.games.iter().zip(results.column("moves")) {
            let end = moves.parse::<Game>().unwrap().position();
            let sign = if end.side_to_move() == Color::Black { 1 } else { -1 };
            assert_eq!((end.empties(), &game["score"]), (7, &(sign * minimax(end)).into()));
        }
        let resumed = workspace.play_mocks(&flags).result;
        for field in ["wins", "draws", "mean_discs"] {
            assert!(
                resumed[field].is_number() && resumed[field] == results.result[field],
                "{file}"
            );
        }
        let played_out = format!("--games 4 -o {file} --resume");
        workspace.run(&pair(&sound()), &played_out).assert_refused(1, "other adjudication");
    }
}

#[test]
fn scores_end_a_game_only_if_both_engines_agree() {
    for (black, white, flags, expected) in [
        (900, -800, "--adjudicate-win 8", Some(("black", 8))),
        (-900, 900, "--adjudicate-win 8,1", Some(("white", 4))),
        (0, 0, "--adjudicate-draw 50,2", Some(("null", 10))),
        (900, -799, "--adjudicate-win 8", None),
        (900, 900, "--adjudicate-win 8", None),
        (0, 1, "--adjudicate-draw 50", None),
        (6400, -6400, "", None),
    ] {
        let [black, white] = [black, white].map(|it| scripted("uci", &[&format!("score={it}")]));
        let (workspace, engines) = (Workspace::new(), [(&*black, ""), (&*white, "")]);
        let flags = format!("{flags} --depth 1 --games 1 --openings f5d6 -o games.ggf --resume");
        let results = workspace.play(&engines, &flags);
        let Some((winner, plies)) = expected else {
            results.assert_played_out(1);
            continue;
        };
        assert_eq!(
            [results.column("ending"), results.column("winner")],
            [["adjudication"], [winner]]
        );
        assert_eq!(results.games[0]["moves"].as_array().unwrap().len(), plies, "{flags}");
        // The score was only an estimate, whatever the file has to say in its place.
        assert!(workspace.play(&engines, &flags).result["mean_discs"].is_null());
    }
}
