//! What the board's page asks for, without a server.

use std::sync::mpsc::channel;

use outflank::{BoardBackend, Position, Stop};
use serde_json::{Value, json};

fn ask(backend: &BoardBackend, name: &str, body: impl ToString) -> Result<Value, String> {
    let answer = backend.answer(name, body.to_string().as_bytes(), &Stop::new(), &mut |_| {});
    answer.map(|json| json.parse().unwrap()).map_err(|error| error.to_string())
}

fn line(moves: &[&str]) -> Value {
    json!({ "rules": "othello", "start": Position::default(), "moves": moves })
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let backend = BoardBackend::new(1, 1);
    let course = json!({ "kind": "endgames", "rules": "othello", "empties": 60 });
    let files = json!({ "files": [{ "name": "a", "size": 9 }] });
    let filtered = |filter| json!({ "line": line(&[]), "archive": { "source": { "text": "f5" } }, "filter": filter });
    for (name, body, cause) in [
        ("format", json!({}), "no such request"),
        ("analyse", json!([]), "malformed"),
        ("analyse", json!({ "line": line(&["d4"]), "tab": 1, "serial": 1 }), "occupied"),
        ("new", json!({ "rules": "99x99" }), "99x99"),
        ("reply", json!({ "line": line(&[]), "level": 0 }), "Level"),
        ("review", json!({ "sgf": "(;GM[2])", "is_quick": true }), "no moves"),
        ("list", json!({ "source": { "path": "a.txt" }, "find": "", "skip": 0 }), "malformed"),
        ("list", json!({ "source": "file", "find": "", "skip": 0 }), "given no"),
        ("open", json!({ "source": files, "number": 1 }), "cut short"),
        ("open", json!({ "source": { "text": "f5" }, "number": 2 }), "no game 2"),
        ("write", json!({ "source": { "text": "f5a1" }, "format": "pgn" }), "illegal move a1"),
        ("explore", filtered(json!({ "years": "soon" })), "expected a year"),
        ("explore", filtered(json!({ "xot": true })), "does not pass"),
        ("drill", json!({ "order": "set", "course": course }), "2 to 20"),
    ] {
        let refusal = ask(&backend, name, body).unwrap_err();
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
}

#[test]
fn the_largest_game_that_the_page_saves_can_be_opened() {
    let hello = ask(&BoardBackend::new(1, 1), "hello", "").unwrap();
    let (start, end) = ("(;GM[2];B[f5]C[", "])");
    let text = [
        start,
        &"x".repeat(hello["most_game_bytes"].as_u64().unwrap() as usize - start.len() - end.len()),
        end,
    ]
    .concat();
    let opened =
        ask(&BoardBackend::new(1, 1), "open", json!({ "source": { "text": text }, "number": 1 }));
    assert_eq!(opened.unwrap()["is_whole"], true);
}

#[test]
fn a_text_with_more_than_its_first_game_is_not_whole() {
    for text in ["f5\nd3\n", "f5\nf5a1\n", "(;GM[2];B[f5](;W[d6])(;W[a1]))"] {
        let opened = ask(
            &BoardBackend::new(1, 1),
            "open",
            json!({ "source": { "text": text }, "number": 1 }),
        );
        assert_eq!(opened.unwrap()["is_whole"], false, "{text}");
    }
}

#[test]
fn an_analysis_makes_way_for_its_own_tab_or_else_for_the_third() {
    let (backend, stop) = (&BoardBackend::new(2, 1), &Stop::new());
    let (ending, ended) = channel();
    std::thread::scope(|scope| {
        let start = |name: &'static str, tab: u32| {
            let (ending, (beginning, begun)) = (ending.clone(), channel());
            let body = json!({ "line": line(&[]), "tab": tab, "serial": 1 }).to_string();
            scope.spawn(move || {
                let answer = backend
                    .answer("analyse", body.as_bytes(), stop, &mut |_| _ = beginning.send(()));
                ending.send((name, answer.unwrap())).unwrap();
            });
            begun.recv().unwrap();
        };
        start("first", 1);
        start("second", 2);
        let displaced = [("second again", 2), ("third", 3)].map(|(name, tab)| {
            start(name, tab);
            ended.recv().unwrap()
        });
        stop.stop();
        assert_eq!(displaced, [("second", "null".into()), ("first", "null".into())]);
    });
}

#[test]
fn an_analysis_that_a_later_one_of_its_tab_has_overtaken_is_not_begun() {
    let backend = &BoardBackend::new(2, 1);
    let line = json!({ "rules": "4x4", "start": "-----OX--XO----- X", "moves": [] });
    let answered = [(1, 2), (1, 1), (2, 1), (1, 3)].map(|(tab, serial)| {
        let body = json!({ "line": line, "tab": tab, "serial": serial });
        !ask(backend, "analyse", body).unwrap().is_null()
    });
    assert_eq!(answered, [true, false, true, true]);
}

#[test]
fn work_that_is_stopped_gives_no_answer() {
    let course = json!({ "kind": "endgames", "rules": "one-way", "empties": 20 });
    let asked = std::sync::atomic::AtomicU32::new(0);
    let stop = Stop::when(move || asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 200);
    let body = json!({ "order": "set", "course": course }).to_string();
    let refusal = BoardBackend::new(1, 1).answer("drill", body.as_bytes(), &stop, &mut |_| {});
    assert_eq!(refusal.unwrap_err().to_string(), "the request was given up");
}
