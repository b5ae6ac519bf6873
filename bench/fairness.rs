//! Outflank against itself over every pair of protocols: `cargo bench -- fairness`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::support::{Build, Fallible, all, judge, launch, matches, number};

const PROTOCOLS: [&str; 7] = ["uci", "ugi", "gtp", "nboard", "xboard", "edax", "cassio"];
/// Of 21 fair pairs, one is likely to fall outside its 95% interval. So each gets an interval this
/// much wider, which holds all of them 95% of the time: 3.04 standard errors in place of 1.96.
const WIDENING: f64 = 3.04 / 1.96;

#[derive(clap::Args)]
pub struct Args {
    /// Games for each pair of protocols
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// The clock. Edax's console has no increment, and NBoard no time for a move
    #[arg(long, default_value = "0.5")]
    clock: String,
    /// The protocols to pair
    #[arg(long, value_delimiter = ',', value_parser = PROTOCOLS, default_values = PROTOCOLS)]
    protocols: Vec<String>,
    /// Games to play at once
    #[arg(short, default_value_t = 1)]
    j: u16,
    /// Save the games in this folder, and resume from it
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    build: Build,
}

impl Args {
    pub fn measure(&self) -> Fallible<bool> {
        let pairs = self.protocols.iter().enumerate().flat_map(|(index, first)| {
            self.protocols[index + 1..].iter().map(move |second| [first.as_str(), second])
        });
        all(pairs.map(|pair| self.play(pair)))
    }

    fn play(&self, pair: [&str; 2]) -> Fallible<bool> {
        let mut command = Command::new(&self.build.outflank);
        command.arg("match");
        for protocol in pair {
            // Cassio's protocol has no book.
            let engine = launch(protocol, &self.build.outflank) + " --hash 16 -o OwnBook=false";
            command.args(["--engine", &engine, &format!("name={protocol}")]);
        }
        // The margin is for a busy machine. No engine is told of it.
        command.args(["--clock", &self.clock, "--margin", "1000"]);
        command.args(["--games", &self.games.to_string(), "-j", &self.j.to_string()]);
        if let Some(folder) = &self.out {
            fs::create_dir_all(folder)?;
            command.args(["--resume", "--out"]).arg(folder.join(pair.join("-") + ".ggf"));
        }
        let result = matches::run(command, |_, _| {})?;
        let [share, elo, error, forfeits] =
            ["share", "elo", "elo_error", "forfeits"].map(|field| number(&result[field]));
        let used = [0, 1].map(|engine| 100.0 * number(&result["engines"][engine]["time_used"]));
        let finding = format!(
            "{}: {:.1}%, {elo:+.0} ±{error:.0} Elo; time used {:.0}% and {:.0}%; {forfeits} forfeits",
            pair.join(" against "),
            100.0 * share,
            used[0],
            used[1]
        );
        Ok(judge(elo.abs() <= error * WIDENING && forfeits == 0.0, &finding))
    }
}
