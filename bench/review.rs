//! How long a default review takes, and how a very long batch fares.
//!
//! `cargo bench -- review` reviews games that the engine plays for the purpose, or those of
//! the file that `GAMES` names.

use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, thread};

use outflank::Position;

use crate::support::{Fallible, MemoryWatch, THIS_BUILD, judge, number, output_of};

const GAMES_PLAYED: u32 = 12;
const TARGET_SECONDS: f64 = 5.0;
/// Ten times the games of the WTHOR database.
const BATCH_POSITIONS: u64 = 1_375_480;
const BATCH_EMPTIES: u32 = 6;

pub fn measure() -> Fallible<bool> {
    let folder = tempfile::tempdir()?;
    let games = match env::var_os("GAMES") {
        Some(file) => vec![file.into()],
        None => (0..GAMES_PLAYED).map(|seed| play(folder.path(), seed)).collect::<Fallible<_>>()?,
    };
    Ok(time_reviews(&games)? & watch_long_batch()?)
}

/// A middling level makes mistakes, as people do.
fn play(folder: &Path, seed: u32) -> Fallible<PathBuf> {
    let file = folder.join(format!("{seed}.ggf"));
    let call = format!("play --side none --level 8 --threads 1 --seed {seed} --save");
    output_of(Command::new(THIS_BUILD).args(call.split(' ')).arg(&file))?;
    Ok(file)
}

fn time_reviews(games: &[PathBuf]) -> Fallible<bool> {
    let call = ["review", "--json", "--threads", "1"];
    let reviews = output_of(Command::new(THIS_BUILD).args(call).args(games))?;
    let seconds = |line| Ok(number(&serde_json::from_str::<serde_json::Value>(line)?["seconds"]));
    let seconds: Vec<f64> = reviews.lines().map(seconds).collect::<Fallible<_>>()?;
    let count = seconds.len();
    let mean = seconds.iter().sum::<f64>() / count as f64;
    let longest = seconds.into_iter().fold(0.0, f64::max);
    let finding = format!(
        "{count} default reviews on one thread take {mean:.2} s on average and {longest:.2} s \
         at most (under {TARGET_SECONDS} s)"
    );
    Ok(judge(count > 0 && longest < TARGET_SECONDS, &finding))
}

fn random_endgame(seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let next = |at: &Position| {
        at.play(rng.choice(at.legal_moves()).filter(|_| at.empties() > BATCH_EMPTIES)?).ok()
    };
    let last = std::iter::successors(Some(Position::default()), next).last();
    format!("{};\n", last.unwrap_or_default())
}

fn watch_long_batch() -> Fallible<bool> {
    let boards: Vec<String> = (0..10_000).map(random_endgame).collect();
    let began = Instant::now();
    let mut batch = Command::new(THIS_BUILD)
        .args(["solve", "-", "--json", "--threads", "1", "--hash", "1"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = BufWriter::new(batch.stdin.take().ok_or("no input")?);
    let feeder = thread::spawn(move || {
        let mut boards = boards.iter().cycle().take(BATCH_POSITIONS as usize);
        boards.try_for_each(|board| input.write_all(board.as_bytes())).and_then(|()| input.flush())
    });
    let (mut memory, mut results) = (MemoryWatch::new(BATCH_POSITIONS, false), 0);
    for line in BufReader::new(batch.stdout.take().ok_or("no output")?).lines() {
        line?;
        memory.note_game(batch.id());
        results += 1;
    }
    feeder.join().map_err(|_| "the feeding thread failed")??;
    let is_whole = batch.wait()?.success() && results == BATCH_POSITIONS;
    let rate = results as f64 / began.elapsed().as_secs_f64();
    let finding = format!("{results} positions with {BATCH_EMPTIES} empty, {rate:.0} a second");
    Ok(judge(is_whole, &finding) & memory.judge())
}
