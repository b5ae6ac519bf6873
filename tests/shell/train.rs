//! `train` and `bench`.

use std::fs;

use serde_json::Value;

use crate::support::Desk;

const PLAY: &str = "train selfplay --rules 5x5 --depth 2 --solve-from 6";

fn succeed(desk: &Desk, arguments: &str) -> String {
    let run = desk.run(arguments);
    assert_eq!(run.status, Some(0), "{arguments}: {run:?}");
    run.out
}

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.path(name)).unwrap()
}

fn mean_error(desk: &Desk, arguments: &str) -> f64 {
    let out = succeed(desk, &format!("train report --json {arguments}"));
    serde_json::from_str::<Value>(out.lines().last().unwrap()).unwrap()["mean_error"]
        .as_f64()
        .unwrap()
}

#[test]
fn self_play_gives_the_same_file_on_any_threads_in_shards_and_after_a_kill() {
    let desk = Desk::new();
    succeed(&desk, &format!("{PLAY} --games 500 --threads 1 --out whole"));
    let whole = bytes(&desk, "whole");
    succeed(&desk, &format!("{PLAY} --games 500 --threads 3 --out threads"));
    assert!(bytes(&desk, "threads") == whole);
    for share in [1, 2] {
        succeed(&desk, &format!("{PLAY} --games 500 --shard {share}/2 --out share{share}"));
    }
    assert!([bytes(&desk, "share1"), bytes(&desk, "share2")].concat() == whole);
    for length in [3, whole.len() - 100, whole.len()] {
        fs::write(desk.path("torn"), &whole[..length]).unwrap();
        succeed(&desk, &format!("{PLAY} --games 500 --out torn"));
        assert!(bytes(&desk, "torn") == whole, "{length}");
    }
}

#[test]
fn self_play_leaves_a_damaged_file_as_it_is() {
    let desk = Desk::new();
    succeed(&desk, &format!("{PLAY} --games 260 --out whole"));
    let whole = bytes(&desk, "whole");
    let last = whole.windows(8).rposition(|word| word == b"OFLKDATA").unwrap();
    // Every byte of both headers, and of what follows them.
    for at in (0..60).chain(last..last + 60) {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x10;
        fs::write(desk.path("damaged"), &damaged).unwrap();
        desk.run(&format!("{PLAY} --games 1 --seed 9 --out damaged")).fails(1, "cannot resume");
        assert!(bytes(&desk, "damaged") == damaged, "{at}");
    }
}

#[test]
fn a_seed_goes_on_only_with_its_own_settings() {
    let desk = Desk::new();
    let play = |flags| desk.run(&format!("train selfplay --rules 6x6 --out data {flags}"));
    play("--games 2 --depth 2 --solve-from 6").ok();
    let begun = bytes(&desk, "data");
    play("--games 4 --depth 3 --solve-from 6").fails(1, "with --depth 2 --solve-from 6");
    play("--games 4 --depth 2 --solve-from 7").fails(1, "with --depth 2 --solve-from 6");
    play("--games 4 --depth 2 --solve-from 6 --eval-file general").fails(1, "other weights");
    assert!(bytes(&desk, "data") == begun);
    play("--games 2 --depth 3 --solve-from 6 --seed 1").ok();
    play("--games 4 --depth 2 --solve-from 6").ok();
}

#[test]
fn fitted_weights_beat_the_general_evaluation_on_unseen_games_and_solve_alike() {
    let desk = Desk::new();
    succeed(&desk, &format!("{PLAY} --games 2000 --out data"));
    succeed(&desk, &format!("{PLAY} --games 100 --seed 1 --out unseen"));
    succeed(&desk, "train fit data --out fitted --epochs 3 --kilobytes 300");
    for (out, threads) in [("weights", 3), ("alone", 1)] {
        let flags = format!("--out {out} --threads {threads} --effort 1");
        succeed(&desk, &format!("train calibrate data --eval-file fitted {flags}"));
    }
    assert!(bytes(&desk, "weights") == bytes(&desk, "alone"));
    assert!(bytes(&desk, "weights").len() <= 300_000 && !desk.path("fitted.checkpoint").exists());
    let [general, fitted] = ["general", "weights"]
        .map(|file| mean_error(&desk, &format!("unseen --all-games --eval-file {file}")));
    assert!(fitted < 0.85 * general, "{fitted} against {general}");
    let [before, after] = ["general", "weights"].map(|file| {
        let out = succeed(
            &desk,
            &format!("solve --rules 5x5 --json --eval-file {file} 'XXX---OXO--XOX--OO------- X'"),
        );
        serde_json::from_str::<Value>(&out).unwrap()["score"].clone()
    });
    assert!(before.is_number() && before == after);
}

#[test]
fn refining_keeps_what_the_weights_knew() {
    let desk = Desk::new();
    succeed(&desk, &format!("{PLAY} --games 1000 --out data"));
    succeed(&desk, &format!("{PLAY} --games 20 --seed 1 --out few"));
    succeed(&desk, "train fit data --out fitted --epochs 3 --kilobytes 300");
    succeed(&desk, "train fit few --out refined --epochs 1 --refine --eval-file fitted");
    succeed(&desk, "train fit data --out further --epochs 3 --refine --eval-file fitted");
    let [fitted, refined, further] = ["fitted", "refined", "further"]
        .map(|file| mean_error(&desk, &format!("data --all-games --eval-file {file}")));
    assert!((refined / fitted - 1.0).abs() < 0.02, "{refined} against {fitted}");
    assert!(further < fitted, "{further} against {fitted}");
    desk.run("train fit few --out none --refine --eval-file general").fails(1, "no network");
}

#[test]
fn a_fit_that_could_not_finish_goes_on_from_its_checkpoint() {
    let desk = Desk::new();
    succeed(&desk, &format!("{PLAY} --games 100 --out data"));
    let fit =
        |out: &str, epochs| format!("train fit data --kilobytes 200 --epochs {epochs} --out {out}");
    succeed(&desk, &fit("unbroken", 2));
    fs::create_dir(desk.path("blocked")).unwrap();
    assert_eq!(desk.run(&fit("blocked", 2)).status, Some(1));
    fs::remove_dir(desk.path("blocked")).unwrap();
    assert!(
        desk.run(&fit("blocked", 3))
            .err
            .contains("blocked.checkpoint: it belongs to a fit with other")
    );
    assert_eq!(succeed(&desk, &fit("blocked", 2)), "");
    assert!(bytes(&desk, "blocked") == bytes(&desk, "unbroken"));
}

#[test]
fn bad_weights_and_data_are_refused_by_name_and_left_alone() {
    let desk = Desk::new();
    succeed(&desk, &format!("{PLAY} --games 100 --out data"));
    succeed(&desk, "train fit data --kilobytes 200 --epochs 1 --out weights");
    for (name, arguments) in [
        ("data", "train report bad"),
        ("weights", "train report data --eval-file bad"),
        ("weights", "analyze f5 --eval-file bad"),
    ] {
        let good = bytes(&desk, name);
        let changed = |at: usize| [&good[..at], &[!good[at]], &good[at + 1..]].concat();
        for (bad, cause) in [
            (good[..good.len() - 1].to_vec(), "truncated"),
            (changed(0), "not an Outflank"),
            (changed(8), "version"),
            (changed(99), "checksum"),
        ] {
            fs::write(desk.path("bad"), bad).unwrap();
            let run = desk.run(arguments);
            assert!(
                run.status == Some(1) && run.err.contains("bad: ") && run.err.contains(cause),
                "{run:?}"
            );
        }
    }
    let before = [bytes(&desk, "weights"), bytes(&desk, "data")];
    assert!(
        desk.run(&format!("{PLAY} --games 1 --out weights"))
            .err
            .contains("not an Outflank training data")
    );
    assert!(desk.run("train selfplay --games 1 --out data").err.contains("rules 5x5"));
    assert!(before == [bytes(&desk, "weights"), bytes(&desk, "data")]);
}

#[test]
fn files_of_the_first_format_version_still_open() {
    let desk = Desk::new();
    fs::write(desk.path("data"), include_bytes!("../fixtures/version-1.data")).unwrap();
    fs::write(desk.path("weights"), include_bytes!("../fixtures/version-1.weights")).unwrap();
    let error = mean_error(&desk, "data --all-games --eval-file weights");
    assert_eq!(format!("{error:.3}"), "1.208");

    let checkpoint = include_bytes!("../fixtures/version-1.checkpoint");
    fs::write(desk.path("resumed.checkpoint"), checkpoint).unwrap();
    assert_eq!(succeed(&desk, "train fit data --kilobytes 40 --epochs 1 --out resumed"), "");
    let error = mean_error(&desk, "data --all-games --eval-file resumed");
    assert_eq!(format!("{error:.3}"), "5.089");
}

#[test]
fn files_of_the_second_format_version_still_open_and_go_on() {
    let desk = Desk::new();
    for (name, end) in [("data", "data"), ("weights", "weights"), ("new.checkpoint", "checkpoint")]
    {
        fs::copy(format!("tests/fixtures/version-2.{end}"), desk.path(name)).unwrap();
    }
    let error = mean_error(&desk, "data --all-games --eval-file weights");
    assert_eq!(format!("{error:.4}"), "3.2773");
    let bare = "analyze startpos --rules 4x4 --depth 0 --multipv 1 --json --eval-file weights";
    assert_eq!(desk.run(bare).objects()[0]["score"], 3.78);
    let refine = "train fit data --refine --eval-file weights --epochs 1 --out new";
    assert_eq!(succeed(&desk, refine), "");
    let play = "train selfplay --rules 4x4 --games 21 --depth 2 --solve-from 6 --eval-file weights";
    succeed(&desk, &format!("{play} --out data"));
}

#[test]
fn a_checkpoint_outlives_the_built_in_weights_that_it_began_from() {
    let desk = Desk::new();
    fs::copy("tests/fixtures/version-2.data", desk.path("data")).unwrap();
    fs::copy("tests/fixtures/version-2.checkpoint", desk.path("new.checkpoint")).unwrap();
    assert_eq!(succeed(&desk, "train fit data --refine --epochs 1 --out new"), "");
    assert!(mean_error(&desk, "data --all-games --eval-file new") < 3.2773);
}

#[test]
fn refining_carries_a_layered_network_over_to_one_that_is_no_worse() {
    let desk = Desk::new();
    fs::copy("tests/fixtures/version-2.data", desk.path("data")).unwrap();
    fs::copy("tests/fixtures/version-2.weights", desk.path("old")).unwrap();
    succeed(&desk, "train selfplay --rules 4x4 --games 200 --seed 7 --out unseen");
    succeed(&desk, "train fit data --refine --eval-file old --epochs 1 --out new");
    let [old, new] = ["old", "new"]
        .map(|file| mean_error(&desk, &format!("unseen --all-games --eval-file {file}")));
    assert!(new < old, "{new} against {old}");
}

/// A change to the search or the weights changes this number; a change for speed alone must not.
#[test]
fn the_bench_signature_is_the_same_on_the_portable_kernel() {
    const SIGNATURE: &str = "5572673 nodes";
    let desk = Desk::new();
    assert_eq!(&succeed(&desk, "bench")[..SIGNATURE.len()], SIGNATURE);
    let portable = desk
        .command(crate::support::OUTFLANK, "bench")
        .env("OUTFLANK_KERNEL", "portable")
        .output()
        .unwrap();
    let out = String::from_utf8(portable.stdout).unwrap();
    assert!(out.starts_with(SIGNATURE) && out.contains("portable"), "{out}");
}
