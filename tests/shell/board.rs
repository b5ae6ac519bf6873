//! `outflank board` as a server. `tests/board` has the page, in a browser.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::*;

const ID: &str = "2025-03-01-9f41c07be2a5";

struct Served {
    _command: Live,
    host: String,
    token: String,
}

impl Served {
    fn start(desk: &Desk, flags: &str) -> Served {
        Served::of(
            desk.start(&format!("board --no-open --games games --threads 1 --hash 1 {flags}")),
        )
    }

    fn of(mut command: Live) -> Served {
        let line = command.expect("http://127.0.0.1:");
        let parts = Vec::from_iter(line.split('/').map(String::from));
        Served { _command: command, host: parts[2].clone(), token: parts[3].clone() }
    }

    /// The status and the body. HTTP/1.0 gets an answer without chunks.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let text = format!("{request} HTTP/1.0\r\n{headers}\r\n{body}");
        stream.write_all(text.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET /{}/{path}", self.token), &format!("Host: {}\r\n", self.host), "")
    }

    fn post(&self, name: &str, length: usize, body: &str) -> (u16, String) {
        let headers = format!("Host: {}\r\n", self.host);
        let request = format!("POST /{}/api/{name}", self.token);
        self.send(&request, &format!("{headers}Content-Length: {length}\r\n"), body)
    }

    fn call(&self, name: &str, body: impl ToString) -> (u16, String) {
        self.post(name, body.to_string().len(), &body.to_string())
    }

    fn games(&self, order: Value) -> Value {
        objects(&self.call("games", order).1).pop().unwrap()["answer"].take()
    }

    fn save(&self, text: &str, bases: &[&str]) -> bool {
        self.games(json!({ "order": "save", "id": ID, "text": text, "bases": bases })) == true
    }
}

#[test]
fn only_its_own_host_origin_and_token_are_let_in() {
    let desk = Desk::new();
    let (board, other) = (Served::start(&desk, ""), Served::start(&desk, ""));
    let (host, token) = (&board.host, &board.token);
    let port = host.split_once(':').unwrap().1;
    let own = format!("Host: {host}\r\n");
    for (token, headers, status) in [
        (&token[..], own.clone(), 200),
        (token, format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n"), 200),
        (&other.token, own.clone(), 403),
        (&token[..31], own.clone(), 403),
        ("", own.clone(), 403),
        (token, String::new(), 403),
        (token, format!("Host: elsewhere.example:{port}\r\n"), 403),
        (token, format!("Host: {}\r\n", other.host), 403),
        (token, format!("{own}Origin: http://{}\r\n", other.host), 403),
        (token, format!("{own}Origin: null\r\n"), 403),
    ] {
        assert_eq!(board.send(&format!("GET /{token}/"), &headers, "").0, status, "{headers}");
    }
}

#[test]
fn every_source_of_the_page_is_served_and_no_other_file() {
    let board = Served::start(&Desk::with("game.txt", "f5"), "game.txt");
    for folder in ["web/page", "output/drawing"] {
        let files = std::fs::read_dir(format!("{}/src/tools/{folder}", env!("CARGO_MANIFEST_DIR")));
        for path in files.unwrap().map(|file| file.unwrap().path()) {
            let name = path.file_name().unwrap().to_str().unwrap();
            if !name.ends_with(".d.ts") {
                let text = std::fs::read_to_string(&path).unwrap();
                assert!(board.get(&format!("{folder}/{name}")) == (200, text), "{name}");
            }
        }
    }
    for path in ["game.txt", "../game.txt", "board/mod.rs"] {
        assert_eq!(board.get(path).0, 404, "{path}");
    }
}

#[test]
fn a_bad_request_is_refused_with_its_cause_and_the_next_is_answered() {
    let board = Served::start(&Desk::new(), "");
    let save = |id| json!({ "order": "save", "id": id, "text": "", "bases": [] });
    // The answer to a request that is too large comes before any of its body.
    for ((status, text), expected, cause) in [
        (board.post("list", 34 << 20, ""), 413, "larger than 33 MiB"),
        (board.get("api/hello"), 405, "POST"),
        (board.call("analyse", "[".repeat(10_000)), 400, "malformed"),
        (board.call("games", save("../outside")), 400, "not the id"),
        (board.call("games", save("2025-03-01-../../../out")), 400, "not the id"),
    ] {
        assert!(status == expected && text.contains(cause), "{cause}: {status} {text}");
    }
    let position = random_game("othello", 1, 6).position();
    let line = json!({ "rules": "othello", "start": position, "moves": [] });
    let last = objects(&board.call("analyse", json!({ "line": line, "tab": 1, "serial": 1 })).1)
        .pop()
        .unwrap();
    assert_eq!(last["answer"]["lines"][0]["score"], value(position));
}

#[test]
fn two_commands_never_overwrite_each_others_work() {
    let desk = Desk::new();
    let boards = [(); 2].map(|()| Served::start(&desk, ""));
    assert!(boards[0].save("", &[]));
    // Each adds its letter to what it has last seen, until it has done so twenty times.
    std::thread::scope(|scope| {
        for (board, letter) in boards.iter().zip(["a", "b"]) {
            let add = move || {
                let kept = board.games(json!({ "order": "load", "id": ID }));
                let seen = kept["text"].as_str().unwrap();
                board.save(&format!("{seen}{letter}"), &[seen])
            };
            scope.spawn(move || std::iter::repeat_with(add).filter(|&is_saved| is_saved).nth(19));
        }
    });
    assert_eq!(desk.read(&format!("games/{ID}.sgf")).len(), 40);
}

#[test]
fn a_deleted_game_is_not_written_over_and_comes_back() {
    let desk = Desk::new();
    let board = Served::start(&desk, "");
    let discard = |is_deleted| json!({ "order": "discard", "id": ID, "is_deleted": is_deleted });
    assert!(board.save("(;GM[2])", &[]));
    board.games(discard(true));
    assert!(!board.save("(;GM[2];B[f5])", &["(;GM[2])"]));
    assert_eq!(board.games(json!({ "order": "load", "id": null })), Value::Null);
    board.games(discard(false));
    assert_eq!(desk.read(&format!("games/{ID}.sgf")), "(;GM[2])");
}

#[test]
fn two_commands_add_to_one_progress_and_leave_a_damaged_one_alone() {
    let desk = Desk::new();
    let boards = [(); 2].map(|()| Served::start(&desk, ""));
    let practised = |news| json!({ "order": "practised", "news": news });
    boards[0].games(practised(json!({ "one": 0, "other": 2 })));
    boards[1].games(practised(json!({ "other": 3 })));
    assert_eq!(boards[0].games(json!({ "order": "progress" })), json!({ "one": 0, "other": 3 }));

    desk.write("games/repertoire.progress", "{");
    let (_, cause) = boards[0].call("games", practised(json!({ "one": 1 })));
    assert!(cause.contains("repertoire.progress: not a file of a drill's progress"), "{cause}");
    assert_eq!(desk.read("games/repertoire.progress"), "{");
}

#[cfg(unix)]
#[test]
fn no_link_leads_a_write_out_of_the_folder() {
    let desk = Desk::with("outside.sgf", "(;GM[2])");
    std::fs::create_dir(desk.path("games")).unwrap();
    std::os::unix::fs::symlink("../outside.sgf", desk.path(&format!("games/{ID}.sgf"))).unwrap();
    std::os::unix::fs::symlink("../outside.sgf", desk.path("games/repertoire.progress")).unwrap();
    let board = Served::start(&desk, "");
    assert!(!board.save("changed", &["(;GM[2])"]));
    let (_, cause) = board.call("games", json!({ "order": "practised", "news": {} }));
    assert!(cause.contains("is a symbolic link"), "{cause}");
    assert_eq!(desk.read("outside.sgf"), "(;GM[2])");
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_given_a_private_file_and_not_the_token() {
    use std::os::unix::fs::PermissionsExt;

    let desk =
        Desk::with("xdg-open", "#!/bin/sh\necho \"$1\" > asked.part; /bin/mv asked.part asked\n");
    std::fs::set_permissions(desk.path("xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = desk.command(OUTFLANK, "board --hash 1");
    command.env("PATH", desk.path("")).env("XDG_DATA_HOME", desk.path("data"));
    let board = Served::of(Live::start(&mut command));
    eventually(|| desk.path("asked").exists());
    let file = std::path::PathBuf::from(desk.read("asked").trim());
    assert_eq!(file.parent(), Some(&*desk.path("data/outflank/games")));
    assert!(!desk.read("asked").contains(&board.token));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0);
    assert!(std::fs::read_to_string(&file).unwrap().contains(&board.token));
    board.get("");
    eventually(|| !file.exists());
}

#[test]
fn bad_arguments_are_refused_before_anything_is_served() {
    let desk = Desk::with("bad.txt", "f5a1\n");
    let board = Served::start(&desk, "");
    let taken = format!("--port {}", board.host.split_once(':').unwrap().1);
    for (flags, cause) in [
        ("bad.txt", "illegal move a1"),
        ("absent.ggf", "absent.ggf"),
        ("--in absent", "absent"),
        ("--games bad.txt", "not a folder"),
        ("--book bad.txt", "bad.txt"),
        (&taken, "cannot listen on port"),
    ] {
        assert_eq!(desk.run(&format!("board --no-open {flags}")).fails(1, cause), "");
    }
}
