//! `outflank ggs`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;

use super::engine_loop::SessionFlags;
use super::flags::ThreadsFlag;
use crate::tools::jobs::{Failure, Outcome, on_interrupt, spare_inputs};
use crate::tools::protocol::ggs::terms::{Conditions, GameType, GgsClock, Login, parse_time};
use crate::tools::protocol::ggs::{Account, Password, Player, SavedGames};

const PASSWORD_VARIABLE: &str = "OUTFLANK_GGS_PASSWORD";
const LONGEST_PASSWORD_BYTES: usize = 1024;
/// The server charges the time that we state, so this need not cover the network.
const OVERHEAD_MILLISECONDS: &str = "50";

/// Play on a Generic Game Server
///
/// The password is read from the variable OUTFLANK_GGS_PASSWORD, or from --password-file.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank ggs --host HOST --login NAME --accept any
  outflank ggs --host HOST --login NAME --ask s8r14 --clock 5:00 --opponent OTHER --matches 10
  outflank ggs --host HOST --login NAME --tournament 12 -o Ponder=true")]
#[command(group = clap::ArgGroup::new("wish").required(true).multiple(true))]
#[command(mut_arg("movetime", |flag| flag.help("The most milliseconds for a move")))]
#[command(mut_arg("depth", |flag| flag.help("Midgame depth limit")))]
pub(crate) struct Args {
    /// The server's name or address
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    host: String,
    /// The server's port
    #[arg(long, default_value_t = 5000)]
    port: u16,
    /// The name to log in with
    #[arg(long, value_name = "NAME")]
    login: Login,
    /// A file that holds the password
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,
    /// Ask for matches of this type, such as 8, s8r14 or 10k
    #[arg(long, value_name = "TYPE", value_parser = GameType::askable, group = "wish")]
    ask: Option<GameType>,
    /// The clock to ask for, as MAIN/INCREMENT/EXTENSION
    #[arg(long, value_parser = GgsClock::askable, default_value = "15:00//2:00", requires = "ask")]
    clock: GgsClock,
    /// Accept requests of these types, or any; r without a number stands for any number
    #[arg(long, value_name = "TYPES", value_parser = accepted, group = "wish")]
    accept: Option<Accepted>,
    /// The shortest main time to accept
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "0:10")]
    min_clock: Duration,
    /// The longest main time to accept
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "1:00:00")]
    max_clock: Duration,
    /// Ask and accept only these players [default: anyone]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    opponent: Vec<Login>,
    /// Play rated matches only, which can be resumed; it needs a registered name
    #[arg(long)]
    rated: bool,
    /// Join the tournament of this number; may be repeated
    #[arg(long, value_name = "N", group = "wish")]
    tournament: Vec<u32>,
    /// Leave after this many finished matches [default: stay]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    matches: Option<u64>,
    /// The file that each game is added to
    #[arg(long, value_name = "FILE", default_value = "ggs.ggf")]
    output: PathBuf,
    /// Seconds without an answer after which the connection counts as lost
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    timeout: u16,
    /// Give up after this many new connections in a row have failed
    #[arg(long, value_name = "N", default_value_t = 100)]
    retries: u32,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    session: SessionFlags,
}

/// Empty for any type.
#[derive(Clone)]
struct Accepted(Vec<GameType>);

fn accepted(list: &str) -> Result<Accepted, String> {
    let types = list.split(',').map(str::trim).filter(|_| !list.eq_ignore_ascii_case("any"));
    types.map(GameType::playable).collect::<Result<_, _>>().map(Accepted)
}

fn password_in(path: &Path) -> Outcome<Password> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LONGEST_PASSWORD_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Failure::in_file(path, cause))?;
    let password = match encoding_rs::UTF_8.decode(&bytes) {
        _ if bytes.len() > LONGEST_PASSWORD_BYTES => Err("this is too long for a password"),
        (_, _, true) => Err("this is not text in UTF-8"),
        (text, ..) => Password::new(text.trim()),
    };
    password.map_err(|cause| Failure::in_file(path, cause))
}

impl Args {
    fn password(&self) -> Outcome<Password> {
        match (&self.password_file, std::env::var(PASSWORD_VARIABLE)) {
            (Some(path), _) => password_in(path),
            (None, Ok(text)) => Password::new(&text)
                .map_err(|cause| Failure::usage(format!("{PASSWORD_VARIABLE}: {cause}"))),
            (None, Err(_)) => Err(Failure::usage(format!(
                "there is no password; set {PASSWORD_VARIABLE}, or give --password-file"
            ))),
        }
    }

    pub(crate) fn run(self) -> Outcome {
        if self.opponent.contains(&self.login) {
            return Err(Failure::usage("--opponent cannot be the --login"));
        } else if self.min_clock > self.max_clock {
            return Err(Failure::usage("--min-clock is above --max-clock"));
        }
        let password = self.password()?;
        spare_inputs(&self.output, &self.password_file)?;
        let games = SavedGames::open(&self.output)?;
        let mut session = self.session.open(self.password_file.iter().chain([&self.output]))?;
        let threads = self.threads.count().to_string();
        let own = [("Threads", threads), ("MoveOverhead", OVERHEAD_MILLISECONDS.into())];
        self.session.apply(&mut session, own)?;
        let conditions = Conditions {
            ask: self.ask.map(|game_type| (game_type, self.clock)),
            accept: self.accept.map(|types| types.0),
            opponents: self.opponent,
            least_time: self.min_clock,
            most_time: self.max_clock,
            rated: self.rated,
            tournaments: self.tournament,
            matches: self.matches,
        };
        let timeout = Duration::from_secs(self.timeout.into());
        let account =
            Account { host: self.host, port: self.port, login: self.login, password, timeout };
        let (interrupt, interrupts) = crossbeam_channel::unbounded();
        on_interrupt(move || _ = interrupt.send(()))?;
        Player::new(session, account, conditions, games, interrupts).run(self.retries)
    }
}
