//! A book beside what people play, what has been proved, and longer searches.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use outflank::{Book, BookValue, Format, Position, Reader, Score};

use crate::support::{Build, Fallible, judge, output_of};

const POPULAR: usize = 500;
/// This much more nominal depth takes about ten times as long.
const LONGER: u32 = 4;
const SAMPLE_STRIDE: usize = 5;

fn value(book: &Book, position: &Position) -> Fallible<Option<BookValue>> {
    Ok(book.look_up(position)?.map(|entry| entry.value))
}

/// The positions that WTHOR's games reach most often after 6 to 16 moves.
fn popular(samples: &Path) -> Fallible<Vec<Position>> {
    let mut counts = HashMap::<Position, u32>::new();
    for file in fs::read_dir(samples.join("wthor"))? {
        let path = file?.path();
        if path.extension().is_some_and(|end| end == "wtb") {
            for game in Reader::open(path)?.flatten() {
                game.positions()
                    .take(17)
                    .skip(6)
                    .for_each(|at| *counts.entry(at.canonical().0).or_default() += 1);
            }
        }
    }
    let mut ranked = Vec::from_iter(counts.into_iter().filter(|&(_, count)| count > 1));
    ranked.sort_by_cached_key(|&(position, count)| (Reverse(count), position.to_string()));
    Ok(ranked.into_iter().take(POPULAR).map(|(position, _)| position).collect())
}

fn share_in(book: &Book, positions: &[Position]) -> Fallible<f64> {
    let values =
        positions.iter().map(|position| value(book, position)).collect::<Fallible<Vec<_>>>()?;
    Ok(100.0 * values.iter().flatten().count() as f64 / positions.len() as f64)
}

pub fn quality(path: &Path, samples: &Path) -> Fallible<bool> {
    let (book, bytes) = (Book::open(path)?, path.metadata()?.len());
    let (size, start) = (book.positions(), value(&book, &Position::default())?.ok_or("no start")?);
    let mut reached = Vec::new();
    for game in Reader::open(samples.join("wthor/WTH_2024.wtb"))? {
        let game = game?;
        if !game.to_text(Format::Pgn)?.contains("(XOT)") {
            reached.extend(game.positions().take(9).last());
        }
    }
    let (recent, usual) = (share_in(&book, &reached)?, share_in(&book, &popular(samples)?)?);
    let games = reached.len();
    Ok(judge(size >= 20_000, &format!("{size} positions (at least 20,000)"))
        & judge(bytes < 1_300_000, &format!("{bytes} bytes (under 1,300,000)"))
        & judge(
            start.score.discs().abs() <= 1.0,
            &format!("the start is worth {start} (within 1)"),
        )
        & judge(
            recent >= 80.0,
            &format!("{recent:.1}% of {games} games of 2024 are in the book after 8 moves (80%)"),
        )
        & judge(
            usual >= 95.0,
            &format!("{usual:.1}% of the {POPULAR} most played positions are in the book (95%)"),
        )
        & beside_proofs(&book, samples)?)
}

/// A row's window tells what was proved: from -64 that Black has a draw, up to 64 that White has.
fn beside_proofs(book: &Book, samples: &Path) -> Fallible<bool> {
    let path = samples.join("solved-values/empty50_tasklist_edax_knowledge.csv");
    let (mut found, mut close, mut allowed) = (0, 0, 0);
    for (row, game) in fs::read_to_string(&path)?.lines().skip(1).zip(Reader::open(&path)?) {
        let Some(value) = value(book, &game?.position())? else { continue };
        let [score, lower, upper] = [value.score, value.lower, value.upper].map(|it| it.discs());
        let (at_least, at_most) = (row.contains(",-64,"), row.ends_with(",64"));
        found += 1;
        close += u32::from(!(at_least && score < -1.0 || at_most && score > 1.0));
        allowed += u32::from(!(at_least && upper < 0.0 || at_most && lower > 0.0));
    }
    let finding = format!(
        "of {found} positions with a proved bound, {close} have a value within a disc of it, and {allowed} have bounds that allow it (90%)"
    );
    Ok(judge(10 * allowed >= 9 * found, &finding))
}

/// The value in a book of this one position, which is that of a plain search.
fn searched(build: &Build, position: &Position, depth: u32) -> Fallible<Score> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("one.book");
    let flags = format!("--positions 1 --depth {depth} --max-depth {depth} --threads 1");
    let mut command = Command::new(&build.outflank);
    command.args(["book", "build"]).arg(&path).arg(format!("--from={position}"));
    output_of(command.args(flags.split(' ')))?;
    Ok(value(&Book::open(path)?, position)?.ok_or("the position was not added")?.score)
}

/// The leaves that matter most are deeper than the book's least `depth`, so a sample goes further.
pub fn drift(build: &Build, path: &Path, samples: &Path, depth: u32) -> Fallible<bool> {
    let (book, popular) = (Book::open(path)?, popular(samples)?);
    for (depth, stride) in [(depth + LONGER, 1), (depth + 2 * LONGER, SAMPLE_STRIDE)] {
        let (mut distances, mut within) = (Vec::new(), 0);
        for position in popular.iter().step_by(stride) {
            let Some(value) = value(&book, position)? else { continue };
            let score = searched(build, position, depth)?;
            distances.push((score - value.score).discs().abs());
            within += u32::from((value.lower..=value.upper).contains(&score));
        }
        let (count, most) = (distances.len(), distances.iter().copied().fold(0.0, f64::max));
        let mean = distances.iter().sum::<f64>() / count as f64;
        println!(
            "{count} values lie {mean:.2} discs from searches of depth {depth} on average, and {most:.2} at most; {within} have that score within their bounds"
        );
    }
    Ok(true)
}
