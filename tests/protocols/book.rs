//! Book values, marked as such in each protocol.

use std::collections::BTreeSet;
use std::process::Command;

use crate::dialogue::{each_after, talk};
use crate::process::{OUTFLANK, Process};

#[test]
fn each_protocol_marks_what_comes_from_the_book() {
    let folder = tempfile::tempdir().unwrap();
    let outflank = |arguments: &str| {
        let mut command = Command::new(OUTFLANK);
        Process::spawn(command.current_dir(&folder).args(arguments.split(' ')))
    };
    let building =
        outflank("book build カタカナ.book --depth 2 --moves 6 --positions 3 --threads 1");
    assert!(building.finish().1.success());
    let engine = || outflank("--depth 2 -o BookFile=カタカナ.book");

    talk(&mut engine(), "> go depth 2\n< info depth ... basis book ...\n< bestmove ...");
    talk(&mut engine(), "> outflank-hint\n< = ... book");
    let script =
        "> new\n> post\n> bk\n<  ... P@...\n...\n<\n> go\n< ... P@... {book}\n...\n< move ...";
    talk(&mut engine(), script);

    let mut nboard = engine();
    talk(&mut nboard, "> nboard 2\n> hint 1\n...\n< status Analysing\n< book ...\n< status");
    nboard.send("move F5\nhint 64");
    nboard.through("status Analysing");
    let lines = nboard.through("status");
    // The book holds one of the three replies, and the search must supply just the other two.
    let moves = |source| BTreeSet::from_iter(each_after(source, &lines).iter().map(|at| &at[..2]));
    let (known, searched) = (moves("book "), moves("search "));
    assert!(known.len() == 1 && searched.len() == 2 && known.is_disjoint(&searched), "{lines:?}");
}
