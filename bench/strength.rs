//! Playing strength and reliability, measured by matches: `cargo bench -- strength CASE`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use clap::ValueEnum;
use serde_json::Value;

use crate::support::{Build, Fallible, MemoryWatch, all, judge, launch, matches, number};

const RHINO: &str = "/usr/games/gtp-rhino";
/// The engines share a machine, so little time is lost on the way.
const NO_LAG: &str = "option.MoveOverhead=1";
const NO_BOOK: &str = "option.OwnBook=false";
/// The games in which NTest is timed.
const TIMING_GAMES: u64 = 20;

#[derive(Clone, Copy, ValueEnum)]
enum Case {
    /// This build against the UCI command in BASELINE; not weaker beyond the error bar
    Baseline,
    /// Against the command in NTEST at depths 16 and 20, with its time a game; 85% and 75% of the points
    Ntest,
    /// Against NTEST with the same depth set through NBoard; ahead
    Depths,
    /// Two threads against one; ahead beyond the error bar
    Threads,
    /// Each level against the one two below; ahead
    Levels,
    /// Each variant's weights against the general evaluation; 75% of the points
    Variants,
    /// 1,000 games at 1 s, two at once; no loss on time
    Clock,
    /// 10,000 fast games on 1 to 4 threads with pondering; no forfeit, flat memory
    Soak,
    /// 200 games each against gtp-rhino, NTEST, EDAX and itself; no forfeit
    Peers,
}

#[derive(clap::Args)]
pub struct Args {
    #[arg(default_values = ["baseline", "ntest"])]
    cases: Vec<Case>,
    /// Only the matches whose names hold this text, such as 6x6 or level-07
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// Games for each pairing, in place of the case's
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The clock, in place of the case's
    #[arg(long, value_name = "SECONDS[+INCREMENT]")]
    clock: Option<String>,
    /// More flags for `outflank match`, such as "-j 2 --seed 7"
    #[arg(long, value_name = "FLAGS", default_value = "", allow_hyphen_values = true)]
    with: String,
    /// Save the games in this folder, and resume the matches that are there
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    build: Build,
}

/// The words after one `--engine`.
type Engine = Vec<String>;

fn engine(command: String, settings: &str) -> Engine {
    std::iter::once(command).chain(settings.split_whitespace().map(String::from)).collect()
}

/// The command in an environment variable. Peers read their data from their own folder.
fn peer(variable: &str, protocol: &str, more_words: &str, settings: &str) -> Option<Engine> {
    let Some(command) = env::var(variable).ok().filter(|command| !command.trim().is_empty()) else {
        println!("skipped: {variable} is not set");
        return None;
    };
    let words = shell_words::split(&command).unwrap_or_default();
    let folder = words.first().and_then(|program| Path::new(program).parent());
    let folder = folder.filter(|folder| folder.is_dir());
    let mut engine = engine(format!("{protocol}:{command} {more_words}"), settings);
    engine.extend(folder.map(|folder| format!("dir={}", folder.display())));
    Some(engine)
}

/// NTest's argument `x` selects NBoard; it is added to a command that has no argument.
fn ntest(settings: &str) -> Option<Engine> {
    let words = shell_words::split(&env::var("NTEST").unwrap_or_default()).unwrap_or_default();
    peer("NTEST", "nboard", if words.len() == 1 { "x" } else { "" }, settings)
}

struct Match<'a> {
    name: &'a str,
    engines: &'a [Engine],
    games: u64,
    clock: &'a str,
    flags: &'a str,
}

impl Args {
    pub fn measure(&self) -> Fallible<bool> {
        all(self.cases.iter().map(|case| match case {
            Case::Baseline => self.baseline(),
            Case::Ntest => self.ntest(),
            Case::Depths => self.depths(),
            Case::Threads => self.threads(),
            Case::Levels => self.levels(),
            Case::Variants => self.variants(),
            Case::Clock => self.clock(),
            Case::Soak => self.soak(),
            Case::Peers => self.peers(),
        }))
    }

    fn ours(&self, settings: &str) -> Engine {
        engine(launch("uci", &self.build.outflank), &format!("{settings} {NO_BOOK}"))
    }

    fn command(&self, plan: &Match) -> Fallible<Command> {
        let mut command = Command::new(&self.build.outflank);
        command.args(["match", "--games", &plan.games.to_string(), "--clock", plan.clock]);
        for engine in plan.engines {
            command.arg("--engine").args(engine);
        }
        command.args(plan.flags.split_whitespace()).args(shell_words::split(&self.with)?);
        if let Some(folder) = &self.out {
            fs::create_dir_all(folder)?;
            command.args(["--resume", "--out"]).arg(folder.join(format!("{}.ggf", plan.name)));
        }
        Ok(command)
    }

    /// Plays a match unless `--only` leaves it out, and judges it. Any forfeit misses the target.
    fn play(
        &self,
        plan: Match,
        mut on_game: impl FnMut(&Value, u32),
        target: &str,
        is_met: impl Fn(&Value) -> bool,
    ) -> Fallible<bool> {
        if !plan.name.contains(&self.only) {
            return Ok(true);
        }
        let games = self.games.unwrap_or(plan.games);
        let plan = Match { games, clock: self.clock.as_deref().unwrap_or(plan.clock), ..plan };
        let result = matches::run(self.command(&plan)?, |game, runner| {
            game["reason"].as_str().inspect(|why| println!("game {}: {why}", game["game"]));
            on_game(game, runner);
        })?;
        let finding = format!("{} ({target})\n{}", plan.name, describe(&result));
        Ok(judge(is_met(&result) && result["forfeits"] == 0, &finding))
    }

    fn duel(&self, plan: Match, target: &str, is_met: impl Fn(&Value) -> bool) -> Fallible<bool> {
        self.play(plan, |_, _| {}, target, is_met)
    }

    fn baseline(&self) -> Fallible<bool> {
        let Some(old) = peer("BASELINE", "uci", "", &format!("name=baseline {NO_BOOK}")) else {
            return Ok(true);
        };
        let engines = &[self.ours(""), old];
        let plan = Match { name: "baseline", engines, games: 400, clock: "1+0.01", flags: "" };
        self.duel(plan, "not weaker beyond the error bar", |result| {
            number(&result["elo"]) + result["elo_error"].as_f64().unwrap_or(0.0) >= 0.0
        })
    }

    fn ntest(&self) -> Fallible<bool> {
        all([(16, 200, 85.0), (20, 100, 75.0)].map(|(depth, games, percent)| {
            let name = &format!("ntest-{depth}");
            let ntest = ntest(&format!("depth={depth} clock=none"));
            let Some(ntest) = ntest.filter(|_| name.contains(&self.only)) else { return Ok(true) };
            let clock = &match &self.clock {
                Some(clock) => clock.clone(),
                None => format!("{:.2}", self.seconds_a_game(&ntest)?),
            };
            let engines = &[self.ours(NO_LAG), ntest];
            let plan = Match { name, engines, games, clock, flags: "" };
            let target = format!("{percent}% of the points");
            self.duel(plan, &target, |result| 100.0 * number(&result["share"]) >= percent)
        }))
    }

    fn depths(&self) -> Fallible<bool> {
        all([8, 12, 16, 20].map(|depth| {
            let (name, limits) =
                (&format!("depth-{depth:02}"), format!("depth={depth} clock=none"));
            let Some(ntest) = ntest(&limits) else { return Ok(true) };
            let command = format!("{} -o OwnBook=false", launch("nboard", &self.build.outflank));
            let engines = &[engine(command, &limits), ntest];
            let plan = Match { name, engines, games: 60, clock: "1", flags: "" };
            self.duel(plan, "ahead", |result| number(&result["share"]) > 0.5)
        }))
    }

    /// The mean time that an engine without a clock takes for its side of a game against ours.
    fn seconds_a_game(&self, engine: &Engine) -> Fallible<f64> {
        let engines = &[self.ours(NO_LAG), engine.clone()];
        let plan = Match { name: "timing", engines, games: TIMING_GAMES, clock: "1", flags: "" };
        let result = matches::run(self.command(&plan)?, |_, _| {})?;
        Ok(number(&result["engines"][1]["seconds"]) / TIMING_GAMES as f64)
    }

    fn threaded(&self, threads: u32) -> Engine {
        self.ours(&format!("name=threads-{threads} option.Threads={threads} {NO_LAG}"))
    }

    fn threads(&self) -> Fallible<bool> {
        let engines = &[2, 1].map(|threads| self.threaded(threads));
        let plan = Match { name: "threads", engines, games: 400, clock: "1", flags: "" };
        self.duel(plan, "ahead beyond the error bar", |result| {
            number(&result["elo"]) > number(&result["elo_error"])
        })
    }

    fn levels(&self) -> Fallible<bool> {
        all((3..=20).map(|level| {
            let at = |level| self.ours(&format!("name=level-{level} level={level} {NO_LAG}"));
            let (name, engines) = (&format!("level-{level:02}"), &[level, level - 2].map(at));
            let plan = Match { name, engines, games: 60, clock: "3", flags: "--hash 16" };
            self.duel(plan, "ahead", |result| number(&result["share"]) > 0.5)
        }))
    }

    fn variants(&self) -> Fallible<bool> {
        let engines = &["name=trained", "name=general option.EvalFile=general"]
            .map(|settings| self.ours(&format!("{settings} {NO_LAG}")));
        // With more time, both sides would solve most of a 6x6 game.
        let clocks = [("6x6", "0.04"), ("6x6,anti", "0.04"), ("10x10", "0.6"), ("anti", "0.4")];
        all(clocks.map(|(name, clock)| {
            let flags = &format!("--rules {name} --hash 16");
            let plan = Match { name, engines, games: 200, clock, flags };
            self.duel(plan, "75% of the points", |result| number(&result["share"]) >= 0.75)
        }))
    }

    fn clock(&self) -> Fallible<bool> {
        let engines = &[self.ours(""), self.ours("")];
        let plan = Match { name: "clock", engines, games: 1000, clock: "1", flags: "-j 2" };
        let mut longest = 0.0;
        let note = |game: &Value, _| {
            longest =
                number(&game["black_seconds"]).max(number(&game["white_seconds"])).max(longest);
        };
        let is_met = self.play(plan, note, "no loss on time", |_| true)?;
        println!("  the most that a side took in a game: {longest:.3} s");
        Ok(is_met)
    }

    fn soak(&self) -> Fallible<bool> {
        const PAIRINGS: u64 = 6;
        let engines = &[1, 2, 3, 4].map(|threads| self.threaded(threads));
        let games = self.games.unwrap_or(10_000u64.div_ceil(2 * PAIRINGS) * 2);
        // Seven threads may be searching at once, on fewer processors: hence the margin.
        let flags = "--ponder --hash 4 --margin 1000";
        let plan = Match { name: "soak", engines, games, clock: "0.06+0.001", flags };
        let mut memory = MemoryWatch::new(PAIRINGS * games, true);
        let is_met =
            self.play(plan, |_, runner| memory.note_game(runner), "no forfeit", |_| true)?;
        Ok(is_met & memory.judge())
    }

    fn peers(&self) -> Fallible<bool> {
        let rhino = Path::new(RHINO).exists();
        if !rhino {
            println!("skipped: {RHINO} is not installed");
        }
        let edax = |protocol, level: &str, settings| {
            peer(
                "EDAX",
                protocol,
                &format!("-{protocol} -n 1 -h 16 -book-usage off {level}"),
                settings,
            )
        };
        let itself = |protocol: &str, more: &str, settings| {
            Some(engine(
                format!("{} --hash 16 {more}", launch(protocol, &self.build.outflank)),
                settings,
            ))
        };
        let opponents = [
            ("rhino", rhino.then(|| engine(format!("gtp:{RHINO} -l 1"), ""))),
            ("ntest-nboard", ntest("depth=4")),
            // Told of a clock over GTP, Edax leaves its level.
            ("edax-gtp", edax("gtp", "-l 4", "clock=none")),
            ("edax-xboard", edax("xboard", "", "depth=4")),
            ("edax-nboard", edax("nboard", "", "depth=4")),
            ("itself-uci", itself("uci", "", "depth=3")),
            ("itself-gtp", itself("gtp", "--depth 3", "")),
            ("itself-xboard", itself("xboard", "", "depth=3")),
            ("itself-nboard", itself("nboard", "", "depth=3")),
        ];
        all(opponents.map(|(name, opponent)| {
            let Some(opponent) = opponent else { return Ok(true) };
            let engines = &[self.ours("depth=4 option.Hash=16"), opponent];
            let plan = Match { name, engines, games: 200, clock: "60", flags: "" };
            self.duel(plan, "no forfeit", |_| true)
        }))
    }
}

fn describe(result: &Value) -> String {
    let line = |engine: &Value| {
        let text = |field: &str| engine[field].as_str().unwrap_or_default();
        let [games, wins, draws, losses, share, discs, elo, forfeits, seconds] = [
            "games",
            "wins",
            "draws",
            "losses",
            "share",
            "mean_discs",
            "elo",
            "forfeits",
            "seconds",
        ]
        .map(|field| number(&engine[field]));
        let error = engine["elo_error"].as_f64().map(|error| format!(" ±{error:.0}"));
        format!(
            "  {} ({}): +{wins} ={draws} -{losses}, {:.1}%, {discs:+.1} discs, {elo:+.0}{} Elo, \
             {forfeits} forfeits, {:.3} s a game",
            text("name"),
            text("limits"),
            100.0 * share,
            error.unwrap_or_default(),
            seconds / games,
        )
    };
    Vec::from_iter(result["engines"].as_array().into_iter().flatten().map(line)).join("\n")
}
