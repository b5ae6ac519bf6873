//! How good the moves and scores of a short search are: `cargo bench -- search FILE`.

use std::fs;
use std::path::PathBuf;

use crate::support::{Build, Fallible, judge, number};

#[derive(clap::Args)]
pub struct Args {
    /// An OBF file with the exact score of every move, such as hard-30.obf
    file: Option<PathBuf>,
    /// Milliseconds for each position
    #[arg(long, default_value_t = 100)]
    movetime: u32,
    #[command(flatten)]
    build: Build,
}

/// The moves of an OBF line, with their scores.
fn scored_moves(line: &str) -> Vec<(String, f64)> {
    let answers = line.split(';').filter_map(|answer| answer.trim().split_once(':'));
    answers.filter_map(|(name, score)| Some((name.to_lowercase(), score.parse().ok()?))).collect()
}

impl Args {
    pub fn measure(self) -> Fallible<bool> {
        let Some(file) = &self.file else {
            println!("skipped: no file of positions was given");
            return Ok(true);
        };
        let known: Vec<_> = fs::read_to_string(file)?
            .lines()
            .map(scored_moves)
            .filter(|moves| !moves.is_empty())
            .collect();
        let answers = self
            .build
            .answers(&format!("analyze --threads 1 --movetime {}", self.movetime), file)?;
        if answers.len() != known.len() {
            return Err("every position needs the scores of its moves".into());
        }
        let (mut best_moves, mut score_error, mut loss, mut depth) = (0.0, 0.0, 0.0, 0.0);
        for (answer, moves) in answers.iter().zip(&known) {
            let best = moves.iter().map(|(_, score)| *score).fold(f64::MIN, f64::max);
            let chosen = moves.iter().find(|(name, _)| answer["move"] == *name);
            let lost = best - chosen.ok_or("the file lacks the move that was chosen")?.1;
            best_moves += f64::from(lost == 0.0);
            loss += lost;
            score_error += (number(&answer["score"]) - best).abs();
            depth += number(&answer["depth"]);
        }
        let [share, error, loss, depth] =
            [100.0 * best_moves, score_error, loss, depth].map(|sum| sum / known.len() as f64);
        println!("{} positions, mean depth {depth:.1}, {loss:.2} discs lost a move", known.len());
        Ok(judge(share >= 78.0, &format!("a best move in {share:.1}% (78)"))
            & judge(error <= 2.2, &format!("mean score error {error:.2} discs (2.2)")))
    }
}
