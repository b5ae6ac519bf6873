//! `outflank perft`.

use serde_json::json;

use crate::support::*;

#[test]
fn counts_do_not_depend_on_the_threads() {
    for threads in [1, 3] {
        let depths = Desk::new().run(&format!("perft 9 --json --threads {threads}")).objects();
        let expected = json!([4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288]);
        assert_eq!(column(&depths, "nodes"), expected);
    }
}

#[test]
fn games_that_end_above_the_split_between_threads_count_once() {
    let start = outflank::Position::start("4x4".parse().unwrap());
    let depths = Desk::new().run("perft 22 --rules 4x4 --json --threads 8").objects();
    assert_eq!(depths[21]["nodes"], start.perft(22));
}

#[test]
fn divide_gives_the_count_under_each_move() {
    let expected = "d3: 14\nc4: 14\nf5: 14\ne6: 14\nNodes searched: 56\n";
    assert_eq!(Desk::new().run("perft 3 --divide").ok(), expected);
}
