//! `outflank board` as a server. `tests/board` has the page, in a browser.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::support::*;

struct Served {
    _command: Live,
    host: String,
    token: String,
}

impl Served {
    fn start(desk: &Desk, flags: &str) -> Served {
        let mut command = desk.start(&format!("board --no-open --threads 1 --hash 1 {flags}"));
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
        let headers = format!("Host: {}\r\nOutflank-Tab: 1\r\n", self.host);
        let request = format!("POST /{}/api/{name}", self.token);
        self.send(&request, &format!("{headers}Content-Length: {length}\r\n"), body)
    }

    fn call(&self, name: &str, body: impl ToString) -> (u16, String) {
        self.post(name, body.to_string().len(), &body.to_string())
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
        let files = std::fs::read_dir(format!("{}/src/{folder}", env!("CARGO_MANIFEST_DIR")));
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
fn a_bad_call_is_refused_with_its_cause_and_the_next_is_answered() {
    let board = Served::start(&Desk::new(), "");
    let position = random_game("othello", 1, 6).position();
    let line = |moves: &[&str]| json!({ "rules": "othello", "start": position.to_string(), "moves": moves });
    let shelf = json!({ "source": { "path": "game.txt" } });
    let course = json!({ "kind": "endgames", "rules": "othello", "empties": 60 });
    let record = json!({ "record": "f5", "main": [], "nodes": [[7, "f5"]], "format": "sgf" });
    // The answer to a request that is too large comes before any of its body.
    for ((status, text), expected, cause) in [
        (board.post("analyse", 3 << 20, ""), 413, "larger than 2 MiB"),
        (board.post("upload", 33 << 20, ""), 413, "larger than 32 MiB"),
        (board.call("format", "{}"), 404, "no such"),
        (board.get("api/hello"), 405, "POST"),
        (board.call("analyse", "{\"rules\":"), 400, "malformed"),
        (board.call("analyse", "[".repeat(10_000)), 400, "malformed"),
        (board.call("analyse", line(&["d4"])), 400, "occupied"),
        (board.call("new", json!({ "rules": "99x99" })), 400, "99x99"),
        (board.call("reply", json!({ "line": line(&[]), "level": 0 })), 400, "Level"),
        (board.call("review", json!({ "line": line(&[]), "is_quick": true })), 400, "no moves"),
        (board.call("list", json!({ "shelf": shelf, "find": "" })), 400, "malformed"),
        (board.call("write", record), 400, "parent"),
        (board.call("drill", json!({ "order": "begin", "course": course })), 400, "2 to 20"),
        (board.call("drill", json!({ "order": "next" })), 400, "start another"),
    ] {
        assert!(status == expected && text.contains(cause), "{cause}: {status} {text}");
    }
    let scores = objects(&board.call("analyse", line(&[])).1).pop().unwrap();
    assert_eq!(scores["lines"][0]["score"], value(position));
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
        ("--book bad.txt", "bad.txt"),
        (&taken, "cannot listen on port"),
    ] {
        assert_eq!(desk.run(&format!("board --no-open {flags}")).fails(1, cause), "");
    }
}
