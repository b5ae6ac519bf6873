//! What a reader did not keep, and what a format cannot hold.

use std::fmt;

use super::Format::{self, *};
use super::{Date, Ending, Game, GameResult, NodeId, Notes, tabulation, wthor};
use crate::game::{Color, Score};

/// The kinds of thing that were left out of a record. It displays as `variations, marks and tags`.
///
/// ```
/// use outflank::{Format, Game};
///
/// let game: Game = "[Black \"Ann\"] 1. f5! d6 (1... f6) *".parse()?;
/// assert!(game.loss_in(Format::Sgf).is_empty());
/// assert_eq!(game.loss_in(Format::Transcript).to_string(), "variations, marks and names");
/// # Ok::<(), outflank::RecordError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loss(Vec<&'static str>);

// What the readers leave out.
pub(super) const BAD_VARIATIONS: &str = "variations with a bad move";
pub(super) const OTHER_TEXT: &str = "other text";

const TREES: &[Format] = &[Sgf, Pgn];
/// A drawing has its game inside it, as GGF.
const RECORDS: &[Format] = &[Sgf, Pgn, Ggf, Svg];
const TABLES: &[Format] = &[Sgf, Pgn, Ggf, Svg, Csv, Json, JsonLines];
const SHEETS: &[Format] = &[Sgf, Pgn, Ggf, Svg, Csv, Json, JsonLines, Grid];
/// WTHOR's writer tells for itself how much of these it holds.
const DATABASES: &[Format] = &[Sgf, Pgn, Ggf, Svg, Csv, Json, JsonLines, Grid, Wthor];
const GAMES: &[Format] = &[Sgf, Pgn, Ggf, Svg, Csv, Json, JsonLines, Grid, Wthor, Transcript];

/// A name, whether a `T` has such a thing, and the formats that hold it.
type Kind<T> = (&'static str, fn(&T) -> bool, &'static [Format]);

/// The first four are a person's own work.
const NOTES: [Kind<Notes>; 8] = [
    ("comments", |it| !it.comment.is_empty() || !it.introduction.is_empty(), TREES),
    ("marks", |it| !it.nags.is_empty(), TREES),
    ("markup", |it| !it.markup.is_empty(), TREES),
    ("other notes on moves", |it| !it.other.is_empty(), TREES),
    ("clock readings", |it| it.clock.is_some(), TREES),
    ("scores", |it| it.score.is_some(), RECORDS),
    ("move times", |it| it.time.is_some(), RECORDS),
    ("depths and nodes", |it| it.depth.is_some() || it.nodes.is_some(), RECORDS),
];

const DETAILS: [Kind<Game>; 17] = [
    ("moves", Game::has_moves, GAMES),
    ("names", |it| it.players.iter().any(|player| player.name.is_some()), DATABASES),
    ("events", |it| it.event.is_some(), DATABASES),
    ("rounds", |it| it.round.is_some(), SHEETS),
    ("sites", |it| it.site.is_some(), TABLES),
    ("dates", |it| it.date.is_some(), DATABASES),
    ("dates", |it| !matches!(it.date, None | Some(Date::Year(1..))), SHEETS),
    ("times of day", |it| matches!(it.date, Some(Date::Moment(..))), RECORDS),
    ("ratings", |it| it.players.iter().any(|player| player.rating.is_some()), TABLES),
    ("clocks", |it| it.players.iter().any(|player| player.clock.is_some()), RECORDS),
    ("komi", |it| it.komi.is_some(), RECORDS),
    ("remarks", |it| it.comment.is_some(), TABLES),
    ("line breaks", |it| it.comment.as_ref().is_some_and(|it| it.contains(['\n', '\t'])), RECORDS),
    ("tags", |it| !it.tags.is_empty() || it.drawn > 0, RECORDS),
    ("answers", |it| !it.answers.is_empty(), &[Obf]),
    ("other columns", tabulation::has_own_cells, &[Csv, Json, JsonLines]),
    ("WTHOR's perfect scores", wthor::has_extras, &[Wthor]),
];

/// What `format` lacks of the result that the record gave.
fn lost_result(game: &Game, format: Format) -> Option<&'static str> {
    let (recorded, position) = (game.recorded_result?, game.position());
    let is_normal = recorded.ending == Ending::Normal;
    if is_normal && game.is_played_out() {
        let score = position.final_score_for(Color::Black);
        // Some sites do not give the empty squares to the winner, which is no mistake.
        let [black, white] = [Color::Black, Color::White].map(|it| position.count(it) as i32);
        let lead = Score::from_discs(if game.rules().anti { white - black } else { black - white });
        let agrees = recorded.winner == GameResult::by_score(score, Ending::Normal).winner
            && [None, Some(score), Some(lead)].contains(&recorded.score);
        return (!agrees).then_some("results that the board contradicts");
    }
    let holders = match (recorded.score, recorded.discs(game.rules())) {
        (Some(_), None) => TABLES,
        (Some(_), Some(_)) if is_normal => DATABASES,
        _ => SHEETS,
    };
    (!holders.contains(&format)).then_some("results")
}

impl Notes {
    /// Whether there is more than a program notes as it plays.
    pub(crate) fn has_own_work(&self) -> bool {
        NOTES[..4].iter().any(|(_, has, _)| has(self))
    }
}

impl Loss {
    /// Whether nothing was left out.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The name of each kind. The wording may change between releases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.0.iter().copied()
    }

    pub(crate) fn add(&mut self, name: &'static str) {
        if !self.0.contains(&name) {
            self.0.push(name);
        }
    }

    pub(crate) fn join(&mut self, other: &Loss) {
        other.names().for_each(|name| self.add(name));
    }

    /// Only the variations, comments, marks and markup.
    #[cfg(feature = "tools")]
    pub(crate) fn annotations(mut self) -> Loss {
        self.0.retain(|name| {
            name.starts_with("variations") || NOTES[..4].iter().any(|it| it.0 == *name)
        });
        self
    }

    /// Adds what `game` was read without, and what `format` cannot hold of it.
    pub(crate) fn add_game(&mut self, game: &Game, format: Format) {
        if !TREES.contains(&format) {
            if game.has_variations() {
                self.add("variations");
            }
            game.tree.notes.iter().for_each(|notes| self.add_kinds(&NOTES, notes, format));
            // GGF has its notes in the moves.
            game.tree.notes(NodeId::ROOT).inspect(|it| self.add_kinds(&NOTES, it, Transcript));
        }
        self.add_kinds(&DETAILS, game, format);
        lost_result(game, format).into_iter().for_each(|name| self.add(name));
        self.join(&game.unread);
    }

    fn add_kinds<T>(&mut self, kinds: &[Kind<T>], whole: &T, format: Format) {
        let lacking =
            kinds.iter().filter(|(_, has, formats)| has(whole) && !formats.contains(&format));
        lacking.for_each(|(name, ..)| self.add(name));
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.split_last() {
            None => f.write_str("nothing"),
            Some((only, [])) => f.write_str(only),
            Some((last, others)) => write!(f, "{} and {last}", others.join(", ")),
        }
    }
}

impl Game {
    /// What the game's record had that the game does not, such as a variation with an illegal move.
    pub fn unread(&self) -> &Loss {
        &self.unread
    }

    /// What the game's record would lack in `format`. [`Writer::loss`](super::Writer::loss) also
    /// knows what depends on the file, such as the length of a name in WTHOR.
    pub fn loss_in(&self, format: Format) -> Loss {
        let mut loss = Loss::default();
        loss.add_game(self, format);
        loss
    }
}
