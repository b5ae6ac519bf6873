//! Named values, and the details of a game that GGF, SGF and PGN give as such.

use std::time::Duration;

use super::drawn::XOT_MOVES;
use super::{Date, Ending, Game, GameResult, Player, TimeControl, text};

/// Named texts in their order: what a record says that has no field of its own.
///
/// A name is made of letters, digits and `_`, and its case makes no difference. It may repeat.
///
/// ```
/// use outflank::{Format, Game};
///
/// let mut game: Game = "[Annotator \"Ann\"] 1. f5 *".parse()?;
/// assert_eq!(game.tags.get("annotator"), Some("Ann"));
/// game.tags.set("Board", "12");
/// let again: Game = game.to_text(Format::Sgf)?.parse()?;
/// assert_eq!(again.tags, game.tags);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tags(Vec<(String, String)>);

/// The order counts only among the values of one name.
impl PartialEq for Tags {
    fn eq(&self, other: &Tags) -> bool {
        let sorted = |tags: &Tags| {
            let mut pairs = tags.0.clone();
            pairs.sort_by(|one, other| one.0.cmp(&other.0));
            pairs
        };
        self.0.len() == other.0.len() && (self.is_empty() || sorted(self) == sorted(other))
    }
}

impl Tags {
    /// The first value of a name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find_map(|(other, value)| other.eq_ignore_ascii_case(name).then_some(value))
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a value. Any other character in the name becomes `_`.
    pub fn push(&mut self, name: &str, value: &str) {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        self.0.push((if name.is_empty() { "_".into() } else { name }, text::prose(value).into()));
    }

    /// Makes this the only value of its name.
    pub fn set(&mut self, name: &str, value: &str) {
        self.remove(name);
        self.push(name, value);
    }

    /// Removes the values of a name, and tells whether there were any.
    pub fn remove(&mut self, name: &str) -> bool {
        self.0.extract_if(.., |(other, _)| other.eq_ignore_ascii_case(name)).count() > 0
    }

    /// Takes out the first value that `parse` understands, and placeholders such as `?`.
    pub(super) fn take<T>(&mut self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let mut found = None;
        self.0.retain(|(other, value)| {
            !other.eq_ignore_ascii_case(name)
                || match parse(value) {
                    Some(value) if found.is_none() => found.replace(value).is_some(),
                    parsed => parsed.is_some() || !value.chars().all(|c| "0?*.-/: ".contains(c)),
                }
        });
        found
    }

    /// Turns each `wrapper` whose value is `name:text` into that name with that text.
    pub(super) fn unpack(&mut self, wrapper: &str) {
        for (name, value) in std::mem::take(&mut self.0) {
            match value.split_once(':').filter(|_| name == wrapper) {
                Some((name, value)) => self.push(name, value),
                None => self.0.push((name, value)),
            }
        }
    }
}

/// The names of a tag in PGN, which are the ones in [`Game::tags`], in SGF and in GGF.
pub(super) const NAMES: [[&str; 3]; 15] = [
    ["Event", "EV", "EV"],
    ["Site", "PC", "PC"],
    ["Date", "DT", "DT"],
    ["Round", "RO", "RO"],
    ["Black", "PB", "PB"],
    ["White", "PW", "PW"],
    ["BlackElo", "BR", "RB"],
    ["WhiteElo", "WR", "RW"],
    ["TimeControl", "TM", ""],
    ["BlackTimeControl", "CB", "TB"],
    ["WhiteTimeControl", "CW", "TW"],
    ["Komi", "KM", "KM"],
    ["Termination", "EN", "EN"],
    ["Comment", "GC", "GC"],
    ["Annotator", "AN", ""],
];

/// Gives `game` the details that `tags` hold under PGN's names. What is not understood stays a tag.
/// `result` takes the format's own result out, given the stated ending and the komi.
pub(super) fn describe(
    game: &mut Game,
    mut tags: Tags,
    result: impl FnOnce(&mut Tags, Option<Ending>, Option<f64>) -> Option<GameResult>,
) {
    let shared = tags.take("TimeControl", time_control);
    game.players = [
        ["Black", "BlackElo", "BlackRating", "BlackTimeControl"],
        ["White", "WhiteElo", "WhiteRating", "WhiteTimeControl"],
    ]
    .map(|[name, elo, rating, clock]| Player {
        name: tags.take(name, text::field),
        rating: tags.take(elo, text::number).or_else(|| tags.take(rating, text::number)),
        clock: tags.take(clock, TimeControl::parse).or(shared),
    });
    [game.event, game.site, game.round] =
        ["Event", "Site", "Round"].map(|name| tags.take(name, text::field));
    game.comment = tags.take("Comment", |comment| text::field(comment).and(Some(comment.into())));
    game.komi = tags.take("Komi", text::number);
    game.date = date(&mut tags);
    let xot = tags.take("Variant", |name| name.eq_ignore_ascii_case("xot").then_some(XOT_MOVES));
    game.drawn = tags.take("DrawnMoves", |count| count.parse().ok()).or(xot).unwrap_or(0);
    let stated = tags.get("Termination").map(Ending::from_phrase);
    game.recorded_result = result(&mut tags, stated, game.komi);
    // A phrase such as "Ann won on time" says more than its ending.
    let plain = game.result().and_then(|result| result.ending.unusual_name());
    tags.take("Termination", |phrase| (Some(phrase) == plain).then_some(()));
    game.tags = tags;
}

/// Reads `seconds` or `seconds+increment`.
fn time_control(written: &str) -> Option<TimeControl> {
    let (main, increment) = written.split_once('+').unwrap_or((written, "0"));
    let (main, increment) = (text::duration(main)?, text::duration(increment)?);
    Some(TimeControl { main, increment, extension: Duration::ZERO })
        .filter(|clock| *clock != TimeControl::default())
}

fn date(tags: &mut Tags) -> Option<Date> {
    let date = tags.take("Date", Date::parse).or_else(|| tags.take("UTCDate", Date::parse))?;
    let (day, zone) = (date.calendar('.'), tags.get("TimeZone").unwrap_or("").to_owned());
    let moment =
        tags.take("Time", |time| match (&date, Date::parse(&format!("{day} {time} {zone}"))) {
            (Date::Day(_), Some(moment @ Date::Moment(..))) => Some(moment),
            _ => None,
        });
    moment.inspect(|_| _ = tags.take("TimeZone", |_| Some(()))).or(Some(date))
}

/// The tags that no format has a key of its own for.
pub(super) fn others(game: &Game) -> impl Iterator<Item = (&str, String)> {
    let drawn = match game.drawn {
        0 => None,
        XOT_MOVES => Some(("Variant", "xot".into())),
        count => Some(("DrawnMoves", count.to_string())),
    };
    drawn.into_iter().chain(game.tags.iter().map(|(name, value)| (name, value.into())))
}

/// The details that SGF and PGN spell alike, under PGN's names. `TimeControl` is a clock for both
/// sides, which in SGF has no increment; each side's own stands only where that does not tell all.
pub(super) fn details(game: &Game, has_increment: bool) -> impl Iterator<Item = (&str, String)> {
    let [black, white] = &game.players;
    let shared = black.clock.filter(|_| black.clock == white.clock).map(|clock| {
        let increment = if has_increment { clock.increment } else { Duration::ZERO };
        TimeControl { main: clock.main, increment, extension: Duration::ZERO }
    });
    let time_control = shared.map(|clock| match clock.increment {
        Duration::ZERO => text::seconds(clock.main),
        increment => format!("{}+{}", text::seconds(clock.main), text::seconds(increment)),
    });
    let own_clock = |player: &Player| player.clock.filter(|&clock| Some(clock) != shared);
    let moment = match &game.date {
        Some(Date::Moment(moment, zone)) => Some((moment.time(), zone)),
        _ => None,
    };
    stated([
        ("Site", game.site.clone()),
        ("Event", game.event.clone()),
        ("Round", game.round.clone()),
        ("Black", black.name.clone()),
        ("White", white.name.clone()),
        ("BlackElo", black.rating.map(|rating| rating.to_string())),
        ("WhiteElo", white.rating.map(|rating| rating.to_string())),
        ("TimeControl", time_control),
        ("BlackTimeControl", own_clock(black).map(|clock| clock.to_string())),
        ("WhiteTimeControl", own_clock(white).map(|clock| clock.to_string())),
        ("Komi", game.komi.map(|komi| komi.to_string())),
        ("Comment", game.comment.clone()),
        ("Time", moment.map(|(time, _)| time.to_string())),
        ("TimeZone", moment.map(|(_, zone)| zone.clone()).filter(|zone| !zone.is_empty())),
    ])
}

/// The names that have a value.
pub(super) fn stated<const N: usize>(
    pairs: [(&str, Option<String>); N],
) -> impl Iterator<Item = (&str, String)> {
    pairs.into_iter().filter_map(|(name, value)| Some((name, value?)))
}

/// How the game ended, unless a tag says so, or there is none and the format's result `tells` it.
pub(super) fn termination(game: &Game, tells: bool) -> Option<String> {
    let ending = game.result()?.ending;
    let is_known = match game.tags.get("Termination") {
        Some(phrase) => Ending::from_phrase(phrase) == ending,
        None => tells || ending == Ending::Normal,
    };
    (!is_known).then(|| ending.name().into())
}
