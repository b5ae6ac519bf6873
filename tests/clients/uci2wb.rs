//! uci2wb, the adapter through which XBoard drives a UCI engine.

use crate::desktop::installed;
use crate::process::{OUTFLANK, Process};
use crate::pyffish::{Pyffish, is_pass};

fn adapter(depth: u32) -> Process {
    let mut adapter = Process::spawn(installed("uci2wb").arg(OUTFLANK));
    adapter.send("xboard\nprotover 2");
    let mut features = String::new();
    while !features.contains("done=1") {
        features += &adapter.line();
    }
    assert!(features.contains("flipello"), "{features}");
    for command in ["new", "variant flipello", "level 0 1 0", &format!("sd {depth}"), "hard"] {
        adapter.send(command);
        // The adapter's two threads share a queue without a lock, and garble a burst of commands.
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    assert!(adapter.after("setup").contains("8/8/8/3pP3/3Pp3/8/8/8"));
    adapter
}

#[test]
#[ignore = "needs uci2wb and pyffish"]
fn installed_uci2wb_relays_whole_games() {
    let mut pyffish = Pyffish::new();
    let has_pass = |depth| {
        let (mut adapters, mut moves) = ([adapter(depth), adapter(1)], Vec::<String>::new());
        while let legal = pyffish.after("flipello", &moves).1
            && !legal.is_empty()
        {
            let mover = &mut adapters[moves.len() % 2];
            mover.send("time 6000\notim 6000");
            mover.send(&match moves.last() {
                None => "go".into(),
                Some(last) => format!("usermove {}", if is_pass(last) { "@@@@" } else { last }),
            });
            let chosen = mover.after("move ");
            assert!(legal.contains(&chosen), "{chosen} after {moves:?}");
            moves.push(chosen);
        }
        moves.iter().any(|word| is_pass(word))
    };
    assert!((4..12).any(has_pass));
}
