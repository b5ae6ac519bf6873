//! No command destroys its own input.

use std::fs;

use crate::support::*;

#[test]
fn an_input_is_refused_as_the_output_under_any_of_its_names() {
    let desk = Desk::with("game.txt", "f5d6\n");
    desk.run("train selfplay --rules 5x5 --depth 2 --solve-from 6 --games 50 --out data").ok();
    desk.run("train fit data --kilobytes 200 --epochs 1 --out weights").ok();
    desk.run("review game.txt --depth 1 --json -o shard").ok();
    desk.run("book build my.book --depth 2 --positions 3").ok();
    desk.run("book export my.book edax.dat").ok();
    for (input, call) in [
        ("data", "train fit data --epochs 1 --out"),
        ("data", "train calibrate data --effort 1 --out"),
        ("game.txt", "analyze game.txt --depth 1 -o"),
        ("weights", "solve startpos --rules 5x5 --eval-file weights -o"),
        ("weights", "-o EvalFile=weights --log"),
        ("my.book", "-o BookFile=my.book --log"),
        ("shard", "merge shard --csv -o"),
        ("shard", "merge shard --html"),
        ("shard", "merge shard --by-player -o"),
        ("edax.dat", "book import edax.dat --force"),
    ] {
        let before = fs::read(desk.path(input)).unwrap();
        fs::hard_link(desk.path(input), desk.path("link")).unwrap();
        for name in [input, &format!("./{input}"), "link"] {
            desk.run(&format!("{call} {name}")).fails(1, "this is an input");
        }
        fs::remove_file(desk.path("link")).unwrap();
        assert!(fs::read(desk.path(input)).unwrap() == before, "{call}");
    }
    desk.run("merge shard -o shard").ok();
    desk.run("train calibrate data --effort 1 --eval-file weights --out weights").ok();
}

#[test]
fn an_input_is_not_taken_for_the_partial_results() {
    let desk = Desk::with("out.partial", "{ a comment } f5");
    desk.run("analyze out.partial --depth 1 -o out").fails(1, "this is an input");
    assert_eq!(desk.read("out.partial"), "{ a comment } f5");
}

#[test]
fn a_file_on_standard_input_is_an_input_too() {
    let desk = Desk::with("game.txt", "f5d6\n");
    let mut command = desk.command(OUTFLANK, "analyze - --depth 1 -o game.txt");
    let output = command.stdin(fs::File::open(desk.path("game.txt")).unwrap()).output().unwrap();
    assert_eq!((output.status.code(), desk.read("game.txt").as_str()), (Some(1), "f5d6\n"));
}

#[test]
fn a_file_is_converted_in_place_only_without_loss() {
    let pgn = "[Black \"Ann\"]\n[Event \"Open\"]\n\n1. f5 d6 *\n";
    let whole = transcript(&random_game("othello", 1, 0));
    for (text, formats, refusal) in [
        (pgn, "ggf ggf sgf pgn", ""),
        ("F5 D6\n", "transcript pgn transcript", ""),
        (&whole, "wtb wtb ggf", ""),
        ("black,moves\nAnn,f5\n", "ggf", ""),
        (&lines_of(&positions(2, 9)), "obf ggf obf", ""),
        (pgn, "obf", "would lose moves, names and events"),
        (pgn, "transcript", "would lose names and events"),
        ("f5d6\n", "obf", "would lose moves"),
        ("id,moves\na17,f5\n", "ggf", "would lose other columns"),
    ] {
        let desk = Desk::with("games", text);
        let boards = desk.run("convert games --to obf").ok();
        for format in formats.split(' ') {
            let run = desk.run(&format!("convert games --to {format} -o games --force"));
            if refusal.is_empty() {
                run.ok()
            } else {
                run.fails(1, refusal)
            };
        }
        assert_eq!(desk.run("convert games --to obf").ok(), boards);
        assert!(refusal.is_empty() || desk.read("games") == text);
    }
}

#[test]
fn the_names_beside_a_wthor_file_are_inputs_too() {
    let desk = Desk::with("game.pgn", "[Black \"Ann\"] 1. f5 d6 20-44");
    desk.run("convert game.pgn -o WTHOR.wtb").ok();
    fs::rename(desk.path("WTHOR.wtb"), desk.path("2024.wtb")).unwrap();
    for call in ["convert 2024.wtb --to ggf", "analyze 2024.wtb --depth 1", "convert . --to ggf"] {
        desk.run(&format!("{call} -o WTHOR.JOU")).fails(1, "this is an input");
    }
    assert_has(&desk.run("convert 2024.wtb --to pgn").ok(), "Ann");
}

/// Whatever the command, the input and the way to it: all is still there, or the file is untouched.
#[test]
fn an_output_that_names_an_input_keeps_all_of_it_or_leaves_it_alone() {
    // Each record, with what its SGF must go on showing.
    let records: [(&str, &[&str]); 9] = [
        (
            "(;GM[2]DT[2023]XY[mine];B[f5]C[note](;W[d6])(;W[f6]))",
            &["XY[mine]", "C[note]", "W[f6]"],
        ),
        ("[Date \"2024\"]\n[Black \"Ann\"]\n1. f5! d6?? 2. c3 *", &["TE[1]", "BM[2]", "PB[Ann]"]),
        (
            "[Date \"2024.05.03\"]\n[Time \"10:30:00\"]\nf5 f4 *",
            &["2024-05-03", "10:30:00", "W[f4]"],
        ),
        (
            "(;GM[Othello]DT[2024]RB[1500]B[f5/1.5/2]W[d6]B[c5];)",
            &["BR[1500]", "V[1.5]MT[2]", "B[c5]"],
        ),
        (
            "[Result \"0-1\"]\n[Termination \"resigned\"]\nf5 d6 c4 0-1",
            &["RE[W+R]", "resigned", "B[c4]"],
        ),
        ("[Date \"2024\"]\nf5 f6 e6 20-44", &["DT[2024]", "RE[W+24]", "B[e6]"]),
        ("[Date \"2023\"]\nf5 d6 c6 20-44", &["DT[2023]", "B[c6]"]),
        ("f5d6c7", &["B[c7]"]),
        ("f5d6c3d3 % my own line", &["W[d3]", "my own line"]),
    ];
    let (mut random, mut replaced) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..120 {
        let mut pick =
            |count| Vec::from_iter((0..count).map(|_| records[random.usize(..records.len())]));
        let (own, other) = (pick(2), pick(2));
        let own = &own[random.usize(..2)..];
        let text = |records: &[(&str, _)]| {
            String::from_iter(records.iter().map(|it| format!("{}\n\n", it.0)))
        };
        let desk = Desk::with("mine", &text(own));
        desk.write("other", &text(&other));
        fs::create_dir(desk.path("folder")).unwrap();
        fs::hard_link(desk.path("mine"), desk.path("folder/link")).unwrap();

        let input = random.choice(["mine", "folder", "./mine other", "other folder", "-"]).unwrap();
        let formats = Vec::from_iter(outflank::Format::all().map(outflank::Format::name));
        let format = random.choice([&formats[..], &["sgf", "pgn"].repeat(4)].concat()).unwrap();
        let flags = random
            .choice(["", "", "", "--force", "--year 2024", "--unique=moves", "--ply 2"])
            .unwrap();
        let call = match random.u8(..8) {
            0 => format!("analyze {input} --depth 1 --csv"),
            1 => format!("review {input} --depth 1"),
            _ => format!("convert {input} --to {format} {flags}"),
        };
        let mut command = desk.command(OUTFLANK, &format!("{call} -o mine"));
        let run = command.stdin(fs::File::open(desk.path("mine")).unwrap()).output().unwrap();
        assert_ne!(run.status.code(), Some(2), "{call}: {run:?}");
        if fs::read(desk.path("mine")).unwrap() != text(own).as_bytes() {
            let now = desk.run("convert mine --to sgf").out;
            for part in own.iter().flat_map(|it| it.1) {
                let count = own.iter().filter(|it| it.1.contains(part)).count();
                assert!(now.matches(part).count() >= count, "{call} lost {part}: {now}");
            }
            replaced += 1;
        }
    }
    assert!(replaced >= 20, "{replaced}");
}
