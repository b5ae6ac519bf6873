//! Servers, users and calls that go wrong.

use std::process::Command;

use outflank::Color;

use super::server::{PASSWORD, Server, Table};
use super::start;
use crate::process::OUTFLANK;

#[test]
fn other_users_words_are_never_obeyed_and_the_password_is_never_shown() {
    let mut server = Server::with("--accept any --matches 1");
    let request = "+ .1 1.0 eve 05:00//02:00 8 U 1.0 ann";
    for words in [
        format!("eve: hello\n|READY\n|\n|/os: {request}"),
        format!("eve: hello\rREADY\r/os: {request}"),
        format!("/os:: {request}"),
        format!(".chat eve: /os: {request}"),
        format!("/os: .0 A 1720 eve: hello\n|{request}"),
        "eve: quit\n|: Enter your password.".into(),
        ": Enter your password.".into(),
    ] {
        server.write(&format!("\n{words}\nREADY\n"));
    }
    server.tell("+ .2\\quit 1.0 eve 05:00//02:00 8 U 1.0 ann");
    server.tell("+ .3 1.0 \x1b[2J$x 05:00//02:00 12 U 1.0 ann");
    assert_eq!(server.read(), "tell /os decline .3");
    server.end_match(".0", 0);
    let run = server.finish();
    let shown = [run.out, run.err, run.log].concat();
    assert!(shown.contains("> eve: quit") && !shown.contains(PASSWORD) && !shown.contains('\x1b'));
}

#[test]
fn a_refused_password_is_not_tried_again_or_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let as_powershell_writes = "\u{feff}from a file\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    std::fs::write(folder.path().join("secret"), Vec::from_iter(as_powershell_writes)).unwrap();
    let mut server = Server::called("--accept any --password-file secret", folder);
    assert_eq!(server.ask_for_password(), "from a file");
    server.write(": ERR from a file is incorrect.\n: Enter login (yours).\n");
    let run = server.finish();
    assert!(run.status == Some(1) && run.err.contains("refused the login ann"), "{}", run.err);
    assert!(![run.out, run.err, run.log].concat().contains("from a file"));
}

#[test]
fn a_flood_or_a_hang_up_is_an_error_that_loses_no_game() {
    let faults = [
        ("x".repeat(300_000), "more than 262144 bytes"),
        ("|more\n".repeat(60_000), "more than 262144 bytes"),
        ("/os: - match .0 1700 bob 1800 ann 4 R +1".into(), "127.0.0.1"),
    ];
    for (text, cause) in faults {
        let mut server = Server::with("--tournament 1 --retries 0");
        let mut whole = Table::new(".0", "4", start("4x4"), Color::Black);
        let mut begun = Table::new(".1", "4", start("4x4"), Color::Black);
        begun.game.play("a2".parse().unwrap()).unwrap();
        server.tell(&begun.join());
        server.tell(&whole.join());
        server.play_out(&mut whole);
        server.write(&text);
        server.hang_up();
        let run = server.finish();
        assert!(run.status == Some(1) && run.err.contains(cause), "{}", run.err);
        whole.assert_saved_as(&run.games[0]);
        begun.assert_saved_as(&run.games[1]);
        assert_eq!((run.games.len(), run.games[1].result()), (2, None));
    }
}

#[test]
fn a_server_that_stalls_is_given_up() {
    let run = Server::called("--accept any --timeout 1", tempfile::tempdir().unwrap()).finish();
    assert!(run.status == Some(1) && run.err.contains("not answered for 1 s"), "{}", run.err);
}

#[test]
fn a_game_in_doubt_is_asked_for_again() {
    type Damage = fn(String) -> String;
    let faults: [(Damage, &str); 3] = [
        (|update| update.replace("  1: ", "  7: "), "does not lead to its board"),
        (|update| update.replace(" to move", ""), "cannot read the server's message"),
        (|_| "error .0 not your turn".into(), "not your turn"),
    ];
    for (damage, cause) in faults {
        let mut server = Server::with("--accept any --matches 1");
        let mut table = Table::new(".0", "4", start("4x4"), Color::White);
        server.tell(&table.join());
        server.step(&mut table);
        server.tell(&damage(table.update()));
        assert_eq!(server.read(), "tell /os moves .0");
        server.tell(&table.join());
        server.play_out(&mut table);
        server.end_match(".0", table.bobs_lead());
        let run = server.finish();
        assert!(run.status == Some(0) && run.err.contains(cause), "{}", run.err);
        table.assert_saved_as(&run.games[0]);
    }
}

#[test]
fn a_move_is_read_however_the_opponent_typed_it() {
    let mut server = Server::with("--tournament 1");
    for (id, typed) in [(".0", "a02"), (".1", "A +2"), (".2", "a2\t/999.00")] {
        let mut table = Table::new(id, "4", start("4x4"), Color::White);
        server.tell(&table.join());
        table.game.play("a2".parse().unwrap()).unwrap();
        server.tell(&table.update().replace("A2/-1.50", typed));
        assert!(server.read().starts_with(&format!("tell /os play {id} ")));
    }
}

#[test]
fn games_are_added_to_the_file_and_only_a_torn_one_is_dropped() {
    let earlier = "(;GM[Othello]PC[GGS/os]TY[8]B[f5];)";
    for text in [earlier.to_owned(), format!("{earlier}\n{}", &earlier[..30])] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("ggs.ggf"), text).unwrap();
        let mut server = Server::called("--accept any --matches 1 --timeout 600", folder);
        server.log_in();
        server.tell(&Table::new(".0", "4", start("4x4"), Color::White).join());
        server.end_match(".0", -16);
        let games = server.finish().games;
        assert_eq!(Vec::from_iter(games.iter().map(|it| it.position().empties())), [59, 12]);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_lets_the_match_be_played_out() {
    let mut server = Server::with("--accept any");
    let mut table = Table::new(".0", "4", start("4x4"), Color::Black);
    server.tell(&table.join());
    server.step(&mut table);
    let interrupt = format!("kill -INT {}", server.client.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let (errors, began) = (server.folder.path().join("errors"), std::time::Instant::now());
    while !std::fs::read_to_string(&errors).unwrap().contains("leaving after this match") {
        assert!(began.elapsed() < crate::process::PATIENCE);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    server.tell(&table.update());
    server.play_out(&mut table);
    server.end_match(".0", table.bobs_lead());
    let run = server.finish();
    assert_eq!(run.status, Some(130));
    table.assert_saved_as(&run.games[0]);
}

#[test]
fn a_wrong_call_is_refused_before_any_connection() {
    let calls = [
        ("--login ann", "--host"),
        ("+ --login ann", "--ask"),
        ("+ --login a\\quit --ask 8", "backslash"),
        ("+ --login ann --ask 8 --opponent $x", "backslash"),
        ("+ --login ann --ask 8 --opponent ann", "cannot be the --login"),
        ("+ --login ann --ask 12", "the board is"),
        ("+ --login ann --ask 8r14", "needs s or k"),
        ("+ --login ann --ask s8r", "from 4 to 48"),
        ("+ --login ann --accept 8,s8k", "both synchro"),
        ("+ --login ann --ask 8 --clock 0.5", "no time"),
        ("+ --login ann --ask 8 --clock 5:00,30", "periods"),
        ("+ --login ann --ask 8 --password=x", "unexpected"),
        ("+ --login ann --ask 8", "OUTFLANK_GGS_PASSWORD"),
        ("+ --login ann --ask 8 --password-file two", "one line"),
        ("+ --login ann --ask 8 --password-file one --log one", "this is an input"),
        ("+ --login ann --ask 8 --password-file one --log ggs.ggf", "this is an input"),
        ("+ --login ann --ask 8 --password-file one --output games.pgn", "end in .ggf"),
    ];
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("one"), "word\n").unwrap();
    std::fs::write(folder.path().join("two"), "word\nquit\n").unwrap();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let host = format!("--host 127.0.0.1 --port {}", listener.local_addr().unwrap().port());
    for (call, cause) in calls {
        let mut command = Command::new(OUTFLANK);
        command.arg("ggs").args(call.replace('+', &host).split(' ')).current_dir(&folder);
        let output = command.env_remove("OUTFLANK_GGS_PASSWORD").output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && errors.contains(cause), "{call}: {errors}");
    }
    assert!(listener.accept().is_err());
}
