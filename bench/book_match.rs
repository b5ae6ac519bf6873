//! Games with a book against games without it.

use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use outflank::Position;

use crate::support::{Fallible, judge, launch, matches, number};

const WITH_BOOK: &str = "book";

/// Every position after two to five moves from f5, shuffled so that a short match is a fair sample.
fn short_openings() -> Fallible<Vec<Position>> {
    let (mut layer, mut seen) = (vec![Position::default().play_line("f5")?], HashSet::new());
    let mut openings = Vec::new();
    for _ in 2..=5 {
        let children = layer.iter().flat_map(|at| {
            at.legal_moves().into_iter().filter_map(move |played| at.play(played).ok())
        });
        layer = children.filter(|&child| seen.insert(child)).collect();
        openings.extend(&layer);
    }
    fastrand::Rng::with_seed(1).shuffle(&mut openings);
    Ok(openings)
}

/// The mean, and the half width of its 95% interval.
fn mean_and_error(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|one| (one - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}

/// Without a number of `games`, each opening is played once with each colour.
pub fn play(outflank: &Path, book: &Path, games: Option<u64>, flags: &str) -> Fallible<bool> {
    let (openings, mut file) = (short_openings()?, tempfile::NamedTempFile::new()?);
    openings.iter().try_for_each(|opening| writeln!(file, "{opening};"))?;
    let (engine, games) = (launch("uci", outflank), games.unwrap_or(2 * openings.len() as u64));
    let mut command = Command::new(outflank);
    command
        .args(["match", "--engine", &engine, &format!("name={WITH_BOOK}")])
        .arg(format!("option.BookFile={}", book.display()))
        .args(["--engine", &engine, "name=no-book", "option.OwnBook=false"])
        .args(["--clock", "10", "--games", &games.to_string(), "--openings"])
        .arg(file.path())
        .args(shell_words::split(flags)?);

    // An opening's own lean cancels only over both colours, so a pair of games is one sample.
    let mut pairs = BTreeMap::<u64, Vec<f64>>::new();
    let result = matches::run(command, |game, _| {
        let sign = if game["black"] == WITH_BOOK { 1.0 } else { -1.0 };
        let pair = (number(&game["game"]) as u64).div_ceil(2);
        pairs.entry(pair).or_default().push(sign * number(&game["score"]));
    })?;
    let whole_pairs = pairs.values().filter(|leads| leads.len() == 2);
    let (discs, disc_error) =
        mean_and_error(&Vec::from_iter(whole_pairs.map(|leads| leads.iter().sum::<f64>() / 2.0)));
    let [wins, draws, losses, share, elo, elo_error, forfeits] =
        ["wins", "draws", "losses", "share", "elo", "elo_error", "forfeits"]
            .map(|field| number(&result[field]));
    let finding = format!(
        "with the book at 10 s a game: +{wins} ={draws} -{losses}, {:.1}%, {elo:+.0} ±{elo_error:.0} \
         Elo, {discs:+.2} ±{disc_error:.2} discs, {forfeits} forfeits (55%)",
        100.0 * share
    );
    Ok(judge(share >= 0.55 && forfeits == 0.0, &finding))
}
