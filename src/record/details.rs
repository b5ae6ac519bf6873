//! What a record says besides the moves: players, clocks, results and known answers.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::{Game, RecordError, text};
use crate::game::{Color, Move, Rules, Score};

/// What a record says about one of its players.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// The name, on one line.
    pub name: Option<String>,
    /// The rating before the game, on whichever scale the record uses.
    pub rating: Option<f64>,
    /// The clock at the start of the game.
    pub clock: Option<TimeControl>,
}

/// The time that a player has for a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    /// On the clock at the start.
    pub main: Duration,
    /// Added for each move.
    pub increment: Duration,
    /// Granted once, when the main time has run out.
    pub extension: Duration,
}

impl TimeControl {
    /// Reads GGF's `main/increment/extension`, each as `[[[D.]H:]M:]S`. A clock of zero is no clock.
    pub(super) fn parse(written: &str) -> Option<TimeControl> {
        let mut fields = written.split('/').map(|field| {
            // GGS may add a count of moves after a comma.
            let time = field.split(',').next().unwrap_or(field).trim();
            match time.split_once('.').filter(|(_, rest)| rest.contains(':')) {
                _ if time.is_empty() => Some(Duration::ZERO),
                Some((days, rest)) => {
                    let days = Duration::from_secs(u64::from(days.parse::<u8>().ok()?) * 86_400);
                    Some(days + text::duration(rest)?)
                }
                None => text::duration(time),
            }
        });
        let mut next = || fields.next().unwrap_or(Some(Duration::ZERO));
        let clock = TimeControl { main: next()?, increment: next()?, extension: next()? };
        (clock != TimeControl::default()).then_some(clock)
    }
}

/// The form that [`TimeControl::parse`] reads, such as `05:00//02:00`.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let optional =
            |time: Duration| if time.is_zero() { String::new() } else { text::minutes(time) };
        let fields = [text::minutes(self.main), optional(self.increment), optional(self.extension)];
        f.write_str(fields.join("/").trim_end_matches('/'))
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Played out, or the record does not say.
    Normal,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Timeout,
    /// An illegal move, a crash or the like.
    Forfeit,
    /// Agreed by the players or adjudicated.
    Agreement,
}

impl Ending {
    /// The word of PGN's `Termination` tag.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Ending::Normal => "normal",
            Ending::Resignation => "resignation",
            Ending::Timeout => "time forfeit",
            Ending::Forfeit => "forfeit",
            Ending::Agreement => "adjudication",
        }
    }

    pub(super) fn unusual_name(self) -> Option<&'static str> {
        (self != Ending::Normal).then(|| self.name())
    }

    /// Understands [`Ending::name`] and the phrases of game sites.
    pub(super) fn from_phrase(phrase: &str) -> Ending {
        const STEMS: [(&str, Ending); 8] = [
            ("resign", Ending::Resignation),
            ("time", Ending::Timeout),
            ("forfeit", Ending::Forfeit),
            ("infraction", Ending::Forfeit),
            ("abandon", Ending::Forfeit),
            ("disconnect", Ending::Forfeit),
            ("adjudicat", Ending::Agreement),
            ("agree", Ending::Agreement),
        ];
        let phrase = phrase.to_ascii_lowercase();
        STEMS.iter().find(|(stem, _)| phrase.contains(stem)).map_or(Ending::Normal, |found| found.1)
    }
}

/// Who won a game, by how much and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameResult {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// The score from Black's side, before komi, if it is known.
    pub score: Option<Score>,
    /// How the game ended.
    pub ending: Ending,
}

impl GameResult {
    /// The result that a score from Black's side stands for.
    pub fn by_score(score: Score, ending: Ending) -> GameResult {
        let leader = if score > Score::ZERO { Color::Black } else { Color::White };
        GameResult { winner: (score != Score::ZERO).then_some(leader), score: Some(score), ending }
    }

    /// A win without a score.
    pub fn won_by(winner: Color, ending: Ending) -> GameResult {
        GameResult { winner: Some(winner), score: None, ending }
    }

    /// Reads the discs, as in `34-30`, or `1-0`, `0-1` or `1/2-1/2`. Black stands first.
    pub(super) fn parse(written: &str, rules: Rules, ending: Ending) -> Option<GameResult> {
        match &*text::to_ascii(written.trim()) {
            "1-0" => Some(GameResult::won_by(Color::Black, ending)),
            "0-1" => Some(GameResult::won_by(Color::White, ending)),
            "1/2-1/2" => Some(GameResult::by_score(Score::ZERO, ending)),
            written => {
                let (black, white) = written.split_once(['-', ':'])?;
                let lead = text::score_of(text::number(black)? - text::number(white)?)?;
                Some(GameResult::by_score(if rules.anti { -lead } else { lead }, ending))
            }
        }
    }

    /// Reads SGF's `B+12`, `W+R` or `0`, in which the discs are those after komi.
    pub(super) fn parse_sgf(
        written: &str,
        stated_ending: Option<Ending>,
        komi: Option<f64>,
    ) -> Option<GameResult> {
        let written = written.to_ascii_lowercase();
        let (winner, how) = match written.split_once('+') {
            Some(("b", how)) => (Color::Black, how),
            Some(("w", how)) => (Color::White, how),
            None if ["0", "draw"].contains(&written.as_str()) => (Color::Black, "0"),
            _ => return None,
        };
        let ending = stated_ending.unwrap_or(match how.chars().next() {
            Some('r') => Ending::Resignation,
            Some('t') => Ending::Timeout,
            Some('f') => Ending::Forfeit,
            _ => Ending::Normal,
        });
        let sign = if winner == Color::Black { 1.0 } else { -1.0 };
        let score =
            text::number(how).and_then(|discs| text::score_of(sign * discs + komi.unwrap_or(0.0)));
        Some(score.map_or(GameResult::won_by(winner, ending), |score| {
            GameResult::by_score(score, ending)
        }))
    }

    /// Black's discs and White's, with the empty squares given to the winner, where they tell the score.
    pub(super) fn discs(self, rules: Rules) -> Option<[i32; 2]> {
        let (size, score) = (rules.playable().count_ones() as i32, self.score?);
        let lead = score.rounded();
        let fits = !rules.anti
            && score.centidiscs() % 100 == 0
            && lead.abs() <= size
            && (size + lead) % 2 == 0;
        fits.then_some([(size + lead) / 2, (size - lead) / 2])
    }

    /// The score; as in tournaments, a win that has none counts the whole board.
    pub(super) fn counted_score(self, rules: Rules) -> Score {
        let whole_board = Score::from_discs(rules.playable().count_ones() as i32);
        let won = self.winner.map(|winner| text::from_side_of(winner, whole_board));
        self.score.or(won).unwrap_or(Score::ZERO)
    }

    /// The form that [`GameResult::parse`] reads.
    pub(crate) fn to_text(self, rules: Rules) -> String {
        match (self.discs(rules), self.winner) {
            (Some([black, white]), _) => format!("{black}-{white}"),
            (None, Some(Color::Black)) => "1-0".into(),
            (None, Some(Color::White)) => "0-1".into(),
            (None, None) => "1/2-1/2".into(),
        }
    }
}

/// The row of a table that a game was read from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    /// The table's header.
    pub(crate) names: Arc<[String]>,
    pub(crate) cells: Vec<String>,
}

/// A row goes with its game, or with its game's fault.
pub(super) fn with_row(
    mut read: Result<Game, RecordError>,
    row: Option<Row>,
) -> Result<Game, RecordError> {
    *read.as_mut().map_or_else(|fault| &mut fault.row, |game| &mut game.row) = row.map(Arc::new);
    read
}

/// The exact value of a move, for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    pub(crate) played: Move,
    pub(crate) score: Score,
}

/// What only WTHOR says about a game, kept for writing it as WTHOR again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WthorExtras {
    /// The event, Black and White, as places in the name files.
    pub(super) numbers: [u16; 3],
    /// Black's discs under perfect play from `solved_empties`.
    pub(super) theoretical_discs: u8,
    /// 0 stands for 22.
    pub(super) solved_empties: u8,
}
