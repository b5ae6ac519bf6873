//! Edax's console and its flags, as scripts written for Edax use them.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{Receiver, channel};

use outflank::{Game, Move, Position};

use crate::dialogue::{each_after, piped, talk};
use crate::games::{BLOCKED, ENDING, OPEN, WIPEOUT, after, weak_move};
use crate::process::{OUTFLANK, PATIENCE, Process};

/// A script that sends nothing until it has seen the prompt.
struct Script {
    child: Child,
    output: Receiver<u8>,
    greeting: String,
}

impl Script {
    fn run(command: &mut Command) -> Script {
        let pipes = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = pipes.spawn().unwrap();
        let bytes = std::io::BufReader::new(child.stdout.take().unwrap()).bytes();
        let (sender, output) = channel();
        std::thread::spawn(move || bytes.map(Result::unwrap).try_for_each(|b| sender.send(b)));
        let mut script = Script { child, output, greeting: String::new() };
        script.greeting = script.until_prompt();
        script
    }

    fn with(arguments: &str) -> Script {
        Script::run(Command::new(OUTFLANK).args(arguments.split(' ')))
    }

    fn until_prompt(&self) -> String {
        let mut text = String::new();
        while text != ">" && !text.ends_with("\n>") {
            text.push(self.output.recv_timeout(PATIENCE).expect(&text).into());
        }
        text[..text.len() - 1].into()
    }

    fn send(&mut self, command: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{command}").unwrap();
    }

    fn ask(&mut self, command: &str) -> String {
        self.send(command);
        self.until_prompt()
    }

    /// Ends the input, and returns standard error.
    fn warnings(mut self) -> String {
        drop(self.child.stdin.take());
        let mut text = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut text).unwrap();
        assert!(self.child.wait().unwrap().success());
        text
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn played(reply: &str) -> Move {
    let word = reply.split_once("Edax plays ").expect(reply).1.lines().next().unwrap();
    word.replace("PS", "pass").parse().unwrap()
}

/// The depth, the score and the first move of a row, cut by column.
fn cells(row: &str) -> (&str, &str, &str) {
    row[28..41].trim().parse::<u64>().expect(row);
    (row[..6].trim(), row[7..12].trim(), &row[53..55])
}

fn call(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(OUTFLANK);
    command.current_dir(folder).args(arguments.split(' ')).stdin(Stdio::null()).output().unwrap()
}

#[test]
fn a_script_that_waits_for_each_prompt_gets_whole_games_with_passes() {
    let mut script = Script::with("-q --level 2 -book-randomness 10");
    assert_eq!(script.greeting, "");
    for opening in ["", BLOCKED] {
        let mut position = after(opening);
        script.ask(&format!("setboard {position}"));
        while !position.is_over() {
            let own = weak_move(position);
            let word = own.to_string().replace("pass", "ps").to_uppercase();
            assert_eq!(script.ask(&own.to_string()), format!("\n\nYou play {word}\n"));
            position = position.play(own).unwrap();
            if !position.is_over() {
                position = position.play(played(&script.ask("go"))).unwrap();
            }
        }
        assert_eq!(script.ask("go"), "\n\n*** Game Over ***\n");
    }
    script.ask(&format!("setboard {}", after(BLOCKED)));
    assert_eq!(script.ask("go"), "\n\nEdax plays PS\n");
    script.ask("undo");
    script.ask("set pass-word = pa");
    assert_eq!(script.ask("go"), "\n\nEdax plays PA\n");
    assert_eq!(script.warnings(), "");
}

#[test]
fn the_board_has_edaxs_columns() {
    let mut script = Script::with("-edax");
    let reply = script.ask("play F5f6");
    let expected = "

  A B C D E F G H            BLACK            A  B  C  D  E  F  G  H
1 - - - - - - - - 1         0:00.000       1 |  |  |  |  |  |  |  |  | 1
2 - - - - - - - - 2    3 discs   4 moves   2 |  |  |  |  |  |  |  |  | 2
3 - - - . - - - - 3                        3 |  |  |  |  |  |  |  |  | 3
4 - - . O * - - - 4  ply  3 (58 empties)   4 |  |  |  |()|##|  |  |  | 4
5 - - - * O * - - 5    Black's turn (*)    5 |  |  |  |##|()| 1|  |  | 5
6 - - - - . O - - 6                        6 |  |  |  |  |  | 2|  |  | 6
7 - - - - - . - - 7    3 discs   5 moves   7 |  |  |  |  |  |  |  |  | 7
8 - - - - - - - - 8         0:00.000       8 |  |  |  |  |  |  |  |  | 8
  A B C D E F G H            WHITE            A  B  C  D  E  F  G  H

";
    assert_eq!(reply, expected);
    assert_eq!(script.ask("init"), format!("\n{}", script.greeting));
    let end = script.ask(&format!("play {WIPEOUT}"));
    assert!(
        end.contains("5       Black won        5") && end.ends_with("H\n\n*** Game Over ***\n\n")
    );
}

#[test]
fn a_hint_is_a_row_for_each_move_at_the_levels_depth() {
    let mut script = Script::with("-q level 4");
    script.ask(&format!("play {ENDING}"));
    let reply = script.ask("hint 2");
    let rows: Vec<_> = reply.lines().skip(1).map(cells).collect();
    assert_eq!(rows, [("8", "+02", "b3"), ("8", "+00", "a3")]);
    script.ask("l 3");
    assert_eq!(cells(&script.ask("hint")[1..]).0, "3");
    // Even where the book has moves, since scripts read the numbers.
    script.ask("i");
    assert_eq!(script.ask("hint 60").lines().skip(1).map(cells).count(), 4);
    script.ask("level 11");
    assert_eq!(cells(&script.ask("hint")[1..]).0, "11@73%");
    script.ask("level 14");
    assert_eq!(cells(&script.ask("hint")[1..]).0, "17@73%");
}

#[test]
fn modes_move_unasked_and_undo_steps_over_the_engines_move() {
    let mut script = Script::with("-l 1 -mode 0");
    let ply = |reply: String| reply.rsplit_once("ply ").unwrap().1[..2].trim().to_owned();
    assert_eq!(ply(script.ask("f5")), "3");
    assert_eq!(ply(script.ask("undo")), "1");
    assert_eq!(ply(script.ask("redo")), "3");
    assert_eq!(ply(script.ask("m 1")), "4");
    assert!(script.ask("mode 2").ends_with("*** Game Over ***\n\n"));

    let lines = piped("-q -l 1 -mode 2 -repeat 2 -auto-quit on", "hint");
    let mut games = vec![Position::default()];
    for word in each_after("Edax plays ", &lines) {
        games.extend(games.last().unwrap().is_over().then(Position::default));
        let last = games.last_mut().unwrap();
        *last = last.play(word.replace("PS", "pass").parse().unwrap()).unwrap();
    }
    assert!(games.len() == 2 && games[1].is_over(), "{lines:?}");
}

#[test]
fn stop_ends_a_search_with_its_move_and_the_mode() {
    let mut script = Script::with("-q -l 60");
    script.ask(&format!("play {OPEN}"));
    script.send("mode 2");
    let reply = script.ask("stop");
    assert_eq!(reply.matches("plays").count(), 1);
    after(OPEN).play(played(&reply)).unwrap();
    assert_eq!(script.until_prompt(), "\n");
}

#[test]
fn a_time_limits_the_search_in_each_protocol() {
    for time in ["-move-time 0.01", "--game-time 0:00.1"] {
        let flags = format!("-l 60 -book-usage off {time}");
        talk(&mut Process::outflank(&flags), "> go\n...\n< Edax plays ...");
        talk(&mut Process::outflank(&flags), "> genmove b\n< = ...");
        talk(&mut Process::outflank(&format!("xboard {flags}")), "> new\n> go\n< move ...");
    }
}

#[test]
fn a_refused_position_is_never_answered_with_the_one_before() {
    let refusals = [("setboard XO X", "malformed board"), ("load none.ggf", "none.ggf")];
    for (command, cause) in refusals {
        let mut script = Script::with("-q -l 1");
        for silent in [command, "f5", "hint", "undo"] {
            assert_eq!(script.ask(silent), "\n");
        }
        assert_eq!(script.ask("go"), "\n\nEdax plays --\n");
        script.ask("init");
        for harmless in ["a1", "castle", "level many", "perft 3", "book fix"] {
            assert_eq!(script.ask(harmless), "\n");
        }
        assert_eq!(script.ask("f5"), "\n\nYou play F5\n");
        let warnings = script.warnings();
        assert!(
            warnings.contains(cause) && warnings.contains("perft is not covered"),
            "{warnings}"
        );
        assert_eq!(warnings.matches("no position").count(), 4);
        assert_eq!(warnings.matches("WARNING: ").count(), 10);
    }
}

#[test]
fn a_saved_game_keeps_undone_moves_and_loads_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut script = Script::with("-edax");
    for name in ["a game.txt", "game.GGF", "game.sgf", "game.pgn"] {
        let path = folder.path().join(name);
        script.ask("init");
        let board = script.ask(&format!("play {OPEN}"));
        script.ask("undo");
        script.ask(&format!("save {}", path.display()));
        let saved: Game = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        assert_eq!(saved.position(), after(OPEN));
        assert_eq!(script.ask(&format!("open {}", path.display())), board);
    }
}

#[test]
fn saving_keeps_the_notes_and_the_other_games_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two] = ["one.pgn", "two.pgn"].map(|name| folder.path().join(name));
    let game = "[Event \"x\"]\n1. f5 d6 {my note} *\n";
    for (path, text) in [(&one, game.into()), (&two, game.repeat(2))] {
        std::fs::write(path, text).unwrap();
        piped("-edax", &format!("open {0}\nundo\nf6\nsave {0}", path.display()));
    }
    assert!(std::fs::read_to_string(one).unwrap().contains("1. f5 f6 (1... d6 {my note}) *"));
    assert_eq!(std::fs::read_to_string(two).unwrap(), game.repeat(2));
}

#[test]
fn the_first_command_chooses_between_the_console_and_the_others() {
    let cases = [
        ("--depth 1", "f5\ngo", "Edax plays "),
        ("--depth 1", "play f5d6\ngo", "Edax plays "),
        ("", "set level 1\ngo", "Edax plays "),
        ("-l 1", "go", "Edax plays "),
        ("-l 1", "go depth 1", "bestmove "),
        ("--depth 1", "go", "bestmove "),
        ("-l 1", "new\ngo", "move P@"),
        ("-l 1", "play b f5", "= "),
        ("--depth 1", "set depth 1\ngo", "=== "),
        ("-l 1", "set depth 1\ngo", "Edax plays "),
        ("-l 1", "script-to-obf a b\ngo", "Edax plays "),
        ("-l 1", "set colour red\nmove-tme 1\ngo", "Edax plays "),
        ("-l 1 --rules 6x6", "go", "bestmove "),
    ];
    for (arguments, input, answer) in cases {
        assert_eq!(each_after(answer, &piped(arguments, input)).len(), 1, "{arguments}: {input}");
    }
    // A GUI that speaks only after the prompt still gets its protocol, on a line of its own.
    let mut late = Script::with("-q -n 1");
    late.send("name");
    drop(late.child.stdin.take());
    assert_eq!(String::from_utf8(late.output.iter().collect()).unwrap(), "\n= Outflank\n\n");
}

#[cfg(unix)]
#[test]
fn under_edaxs_name_it_prompts_and_reads_edax_ini() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("lEdax-x64");
    std::os::unix::fs::symlink(OUTFLANK, &link).unwrap();
    let options =
        "\u{feff}set verbose = 0\r\n% a comment\r\nlevel 2\r\nn-tasks none\r\n-o edax.ini\r\n";
    std::fs::write(folder.path().join("edax.ini"), options).unwrap();
    for (arguments, depth) in [(&[][..], "2"), (&["-l", "3"], "3")] {
        let mut script = Script::run(Command::new(&link).args(arguments).current_dir(&folder));
        assert_eq!(cells(&script.ask("hint")[1..]).0, depth);
    }
}

#[test]
fn flags_are_taken_with_any_dashes() {
    for dashes in ["", "-", "--", "---"] {
        let flags = "+n-tasks 2 +level 2 +book-usage no +eval-file eval.dat +noise 3 +mode 3 \
                     +selectivity 2 +t 5:00 +o options.ini +cpu +vv +alpha -1";
        let lines = piped(&flags.replace('+', dashes), "uci");
        for option in ["Threads type spin default 2 ", "OwnBook type check default false"] {
            assert!(lines.iter().any(|line| line.contains(option)), "{dashes}: {lines:?}");
        }
        let protocols = [
            ("gtp", "uci", "? unknown"),
            ("nboard", "go", "=== "),
            ("xboard", "go", "move "),
            ("cassio", "", "ready."),
        ];
        for (protocol, input, answer) in protocols {
            let lines = piped(&format!("{dashes}{protocol} --depth 1"), input);
            assert_eq!(each_after(answer, &lines).len(), 1, "{dashes}{protocol}: {lines:?}");
        }
    }
    let here = Path::new(".");
    assert!(call(here, "-v -h").stderr.starts_with(b"Outflank version "));
    for (arguments, cause) in
        [("-wtest a.wtb", "not covered"), ("-l", "needs a value"), ("-t soon", "not a time")]
    {
        let output = call(here, arguments);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn our_own_files_are_used_under_edaxs_flags() {
    let flags = "-q -book-file tests/fixtures/version-1.book --eval-file data/anti.weights";
    let options = piped(flags, "uci").join("\n");
    assert!(options.contains("version-1.book") && options.contains("anti.weights"), "{options}");
}

#[test]
fn each_option_that_is_not_followed_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my.ini"), "level many\nauto-store on\n-cpu\no my.ini\n")
        .unwrap();
    let cases = [
        ("-eval-file eval.dat", "eval-file is not followed"),
        ("-book-file book.dat", "there is no 'book.dat'"),
        ("-auto-store on", "outflank book learn"),
        ("-alpha -1", "--window"),
        ("-ggs-password secret", "outflank ggs"),
        ("-inc-cutnode-sort-depth 2", "inc-cutnode-sort-depth is not followed"),
        ("-follow-cassio", "follow-cassio is not followed"),
        ("-edax -ponder on", "ponder is not followed"),
        ("-gtp -selectivity 2", "selectivity is not followed"),
        ("-nboard -t 5:00", "game-time is not followed"),
        ("-o none.ini", "no plain file 'none.ini'"),
        ("-o my.ini", "my.ini: level cannot be 'many'"),
        ("-o my.ini", "auto-store is not followed"),
        ("-o my.ini", "cpu is not followed"),
        ("-o my.ini", "cannot name another"),
    ];
    for (flags, warning) in cases {
        let output = call(folder.path(), &format!("-q {flags}"));
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && errors.contains(warning), "{flags}: {errors}");
        assert!(!errors.contains("secret"));
    }
    assert_eq!(call(folder.path(), "-gtp -ponder on -t 60 -auto-store off -echo no").stderr, b"");
    let mut script = Script::with("-q");
    script.ask("auto-store on");
    script.ask("ponder on");
    assert_eq!(script.warnings().matches("is not followed").count(), 2);
}

#[test]
fn at_a_level_a_book_is_played_only_on_request_and_it_may_be_edaxs() {
    let folder = tempfile::tempdir().unwrap();
    let outflank = |arguments: &str| {
        let mut command = Command::new(OUTFLANK);
        Process::spawn(command.current_dir(&folder).args(arguments.split(' ')))
    };
    let build = "book build my.book --depth 2 --moves 6 --positions 3 --threads 1";
    for job in [build, "book export my.book book.dat"] {
        assert!(outflank(job).finish().1.success());
    }
    let before = std::fs::read(folder.path().join("book.dat")).unwrap();
    let cases = [
        ("-n 1", "f5", true),
        ("-l 1", "f5", false),
        ("-l 1 -book-file none.dat", "f5", false),
        ("-book-usage on -l 1", "f5d6c3", true),
        ("-l 1 -book-randomness 1", "f5", true),
        ("-l 1 -book-file book.dat", "", true),
        ("-l 1 -book-file book.dat", "f5d6c3", false),
        ("-book-usage off -book-file book.dat -l 1", "", false),
    ];
    for (flags, moves, is_from_book) in cases {
        let mut engine = outflank(&format!("--protocol uci {flags}"));
        engine.send(&format!("position startpos moves {moves}\ngo depth 1"));
        let answer = engine.through("bestmove").concat();
        assert_eq!(answer.contains("basis book"), is_from_book, "{flags}: {answer}");
    }
    assert_eq!(std::fs::read(folder.path().join("book.dat")).unwrap(), before);
    std::fs::write(folder.path().join("book.dat"), &before[..before.len() - 9]).unwrap();
    assert_eq!(call(folder.path(), "-book-file book.dat").status.code(), Some(2));
}

#[test]
fn a_level_lifts_an_earlier_time_for_each_move() {
    for (flags, commands) in
        [("-q -move-time 0.001 -l 8", "book off"), ("-q -move-time 0.001", "level 8")]
    {
        let mut script = Script::with(flags);
        script.ask(commands);
        script.ask(&format!("play {OPEN}"));
        assert_eq!(cells(&script.ask("hint")[1..]).0, "8");
    }
}

#[test]
fn a_forced_opening_is_kept_to_in_any_mirror_image() {
    let mut script = Script::with("-q -l 1");
    assert_eq!(played(&script.ask("go")).to_string(), "f5");
    script.ask("force f5f4g3g6g5");
    for (moves, answer) in
        [("f5", "f4"), ("f5f4", "g3"), ("f5f4g3g6", "g5"), ("c4c5", "b6"), ("e6d6c7f7", "e7")]
    {
        script.ask("new");
        script.ask(&format!("play {moves}"));
        assert_eq!(played(&script.ask("go")).to_string(), answer, "{moves}");
    }
    assert_eq!(script.warnings(), "");
}

#[test]
fn play_keeps_the_moves_before_a_faulty_one() {
    for (moves, cause) in [("f5d6a1c3", "move 3"), ("f5 d6 z9", "z9")] {
        let mut script = Script::with("-edax");
        let expected = script.ask("play f5d6");
        script.ask("init");
        assert_eq!(script.ask(&format!("play {moves}")), expected);
        assert!(script.warnings().contains(cause));
    }
}

#[test]
fn solve_prints_a_row_for_each_problem_and_checks_its_answers() {
    let folder = tempfile::tempdir().unwrap();
    let [ending, over] = [ENDING, WIPEOUT].map(after);
    let problems = format!(
        "% four\n{ending}; B3:+2; A3:+0;\n{ending}; A3:+4; B3:+2;\n{ending}; B3:+6;\n{over}"
    );
    std::fs::write(folder.path().join("four.obf"), problems).unwrap();
    let output = call(folder.path(), "--solve four.obf -l 4");
    let text = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    assert!(output.status.success() && lines.len() == 9, "{text}");
    assert!(lines[0].starts_with(" # | depth|score|") && lines[1] == lines[6]);
    assert_eq!(
        (&lines[2][..4], cells(&lines[2][4..]), lines[2].len()),
        ("  1|", ("8", "+02", "b3"), 77)
    );
    assert_eq!(&lines[3][77..], " Erroneous move: A3 expected, with score +4, error = +2");
    assert_eq!(&lines[4][77..], " Erroneous score: +6 expected");
    assert_eq!(cells(&lines[5][4..]), ("51", "-64", "  "));
    assert!(lines[7].starts_with("four.obf: ") && lines[7].ends_with(" nodes/s)."));
    assert!(lines[8].starts_with("4 positions; 1 erroneous move; 2 erroneous score;"));

    let mut script = Script::run(Command::new(OUTFLANK).arg("edax").current_dir(&folder));
    assert!(script.ask("solve four.obf").contains(lines[8]));

    std::fs::write(
        folder.path().join("bad.obf"),
        format!("{}\n{ending}\n", &ending.to_string()[1..]),
    )
    .unwrap();
    let output = call(folder.path(), "-solve bad.obf");
    assert!(String::from_utf8_lossy(&output.stdout).contains("\n1 positions;"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 1"), "{output:?}");
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(call(folder.path(), "-solve none.obf").status.code(), Some(1));
}

#[cfg(unix)]
#[test]
fn solve_answers_each_line_of_a_pipe_before_the_next_comes() {
    let mut engine = Process::outflank("-solve /dev/stdin -level 4 -verbose 3");
    for (moves, depth) in [(ENDING, "8"), (OPEN, "4")] {
        engine.send(&format!("{};", after(moves)));
        engine.through("------+");
        let rows = engine.through("------+");
        assert_eq!(cells(&rows[rows.len() - 3]).0, depth);
    }
}
