//! The commands on the README's first screen, as a newcomer types them in a fresh clone.
#![cfg(unix)]

use std::path::Path;

use crate::support::*;

#[test]
fn every_command_on_the_first_screen_runs_as_typed() {
    let (first_screen, _) = include_str!("../../README.md").split_once("<img").unwrap();
    let blocks = first_screen.split("```sh\n").skip(1).filter_map(|it| it.split("```").next());
    let lines = Vec::from_iter(blocks.flat_map(str::lines).filter(|it| !it.starts_with("cargo ")));
    assert!(lines.len() > 5, "{lines:?}");
    let desk = Desk::new();
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    std::os::unix::fs::symlink(examples, desk.path("examples")).unwrap();
    let programs = Path::new(OUTFLANK).parent().unwrap().display();
    for line in lines {
        // The test must not open a browser.
        let typed = line.replace("outflank board", "exec outflank board --no-open");
        let mut shell = desk.command("sh", "-c");
        shell.arg(&typed).env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
        shell.env("HOME", desk.path("")).env("XDG_DATA_HOME", desk.path(""));
        if typed == line {
            let run = finish(&mut shell, "");
            assert!(run.status == Some(0) && !run.out.is_empty(), "{line}: {run:?}");
        } else {
            Live::start(&mut shell).expect("http://");
        }
    }
}
