//! Named values of a game: a table's columns, `Black: Ann` lines, and the keys of a JSON object.

use super::error::refuse;
use super::loss::OTHER_TEXT;
use super::{Date, Ending, Game, GameResult, RecordError, text};
use crate::game::{Color, Score, quoted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Field {
    Moves,
    Board,
    Side,
    Rules,
    Player(Color),
    Rating(Color),
    Discs(Color),
    BlackLead,
    Result,
    Winner,
    Ending,
    Date,
    Event,
    Site,
    Round,
    Comment,
    Other,
}

impl Field {
    pub(super) fn named(name: &str) -> Field {
        let name = text::to_ascii(name).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        for (word, color) in [("black", Color::Black), ("white", Color::White)] {
            match name.strip_prefix(word) {
                Some("" | "player" | "name" | "playername") => return Field::Player(color),
                Some("rating" | "elo") => return Field::Rating(color),
                Some("discs" | "disks" | "score") => return Field::Discs(color),
                _ => {}
            }
        }
        match name.as_str() {
            "moves" | "gamemoves" | "movelist" | "transcript" | "sequence" | "kifu" | "棋譜" => {
                Field::Moves
            }
            "board" | "obf" | "position" => Field::Board,
            "side" | "turn" | "tomove" | "sidetomove" => Field::Side,
            "rules" => Field::Rules,
            "黒" => Field::Player(Color::Black),
            "白" => Field::Player(Color::White),
            "blacklead" => Field::BlackLead,
            "result" => Field::Result,
            "winner" => Field::Winner,
            "ending" | "termination" => Field::Ending,
            // Reversatile writes in the language of its user.
            "date" | "year" | "created" | "datum" => Field::Date,
            "event" | "tournament" | "tournamentname" => Field::Event,
            "site" | "place" => Field::Site,
            "round" => Field::Round,
            "comment" | "notes" | "memo" => Field::Comment,
            _ => Field::Other,
        }
    }

    /// Whether it tells about a game, and not how the game went on the board.
    pub(super) fn is_detail(self) -> bool {
        !matches!(self, Field::Moves | Field::Board | Field::Side | Field::Rules | Field::Other)
    }
}

/// Reads a line such as `Black: Ann`.
pub(super) fn note(line: &str) -> Option<(Field, &str)> {
    const LONGEST_KEY: usize = 24;
    let (end, colon) =
        line.char_indices().take(LONGEST_KEY).find(|(_, c)| matches!(c, ':' | '：'))?;
    let key = line[..end].trim_start();
    let field = Field::named(key);
    (field.is_detail() && key.starts_with(char::is_alphabetic))
        .then(|| (field, line[end + colon.len_utf8()..].trim()))
}

#[derive(Default)]
pub(super) struct Fields(pub(super) Vec<(Field, String)>);

impl Fields {
    /// The values of a field that are not blank.
    pub(super) fn all(&self, wanted: Field) -> impl Iterator<Item = &str> {
        let values = self.0.iter().filter(move |(field, _)| *field == wanted);
        values.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    pub(super) fn get(&self, wanted: Field) -> Option<&str> {
        self.all(wanted).next()
    }

    /// Tells whether another value is lost.
    pub(super) fn set(&mut self, field: Field, value: &str) -> bool {
        let is_lost = self.get(field).is_some_and(|old| old != value);
        self.0.retain(|(other, _)| *other != field);
        self.0.push((field, value.into()));
        is_lost
    }

    /// Gives `game` the details that are here. Only a winner that cannot be told is a fault.
    pub(super) fn describe(&self, game: &mut Game) -> Result<(), RecordError> {
        /// Whether another value is lost.
        fn replace<T: PartialEq>(detail: &mut Option<T>, value: Option<T>) -> bool {
            value.is_some_and(|value| detail.replace(value).is_some_and(|old| *detail != Some(old)))
        }
        let words = |field| self.get(field).and_then(text::field);
        let rating = |color| self.get(Field::Rating(color)).and_then(text::cell_number);
        let [black, white] = &mut game.players;
        let has_replaced = replace(&mut black.name, words(Field::Player(Color::Black)))
            | replace(&mut white.name, words(Field::Player(Color::White)))
            | replace(&mut black.rating, rating(Color::Black))
            | replace(&mut white.rating, rating(Color::White))
            | replace(&mut game.event, words(Field::Event))
            | replace(&mut game.site, words(Field::Site))
            | replace(&mut game.round, words(Field::Round))
            | replace(&mut game.comment, words(Field::Comment))
            | replace(&mut game.date, self.get(Field::Date).and_then(Date::parse));
        let result = self.result(game).map(|it| game.recorded_result = it.or(game.recorded_result));
        let mut details = self.0.iter().filter(|(field, _)| field.is_detail());
        if has_replaced || !details.all(|(field, value)| self.is_kept(*field, value.trim(), game)) {
            game.unread.add(OTHER_TEXT);
        }
        result
    }

    /// Whether `game`, which these fields describe, has all that one of their values says.
    fn is_kept(&self, field: Field, value: &str, game: &Game) -> bool {
        let is_understood = match field {
            Field::Rating(_) | Field::Discs(_) | Field::BlackLead => {
                text::cell_number(value).is_some()
            }
            Field::Result => game.recorded_result.is_some() && text::number(value).is_none(),
            Field::Winner => {
                game.recorded_result.is_some_and(|it| Some(it.winner) == winner(value, game))
            }
            Field::Ending => {
                game.result().is_some_and(|result| result.ending.name().eq_ignore_ascii_case(value))
            }
            _ => true,
        };
        is_understood && self.get(field) == Some(value)
            || text::field(value).is_none()
            || is_no_result(value)
    }

    fn result(&self, game: &Game) -> Result<Option<GameResult>, RecordError> {
        let ending = self.get(Field::Ending).map_or(Ending::Normal, Ending::from_phrase);
        let stated =
            self.get(Field::BlackLead).and_then(|cell| text::score(&cell.replace(',', ".")));
        let lead = stated.or_else(|| self.lead(game));
        let scored = lead.map(|lead| GameResult::by_score(lead, ending));
        let written = || {
            let cell = self.get(Field::Result)?;
            // A bare number may be a winner, a lead or a count of discs.
            if text::number(cell).is_some() {
                return None;
            }
            GameResult::parse(cell, game.rules(), ending).or_else(|| {
                let stated = ending.unusual_name().and(Some(ending));
                let named =
                    || Some(GameResult { winner: winner(cell, game)?, score: None, ending });
                GameResult::parse_sgf(cell, stated, None).or_else(named)
            })
        };
        match (scored.or_else(written), self.get(Field::Winner).and_then(text::field)) {
            (None, Some(cell)) => match winner(&cell, game) {
                Some(winner) => Ok(Some(GameResult { winner, score: None, ending })),
                None if game.position().is_over() || is_no_result(&cell) => Ok(None),
                None => refuse!(
                    "the winner {} is neither black (1), white (-1), draw (0) nor one player's name",
                    quoted(&cell)
                ),
            },
            (result, _) => Ok(result),
        }
    }

    /// Black's lead by the counts of discs, of which one is enough.
    fn lead(&self, game: &Game) -> Option<Score> {
        let (rules, position) = (game.rules(), game.position());
        let size = rules.playable().count_ones();
        let count = |color| {
            let count = self.get(Field::Discs(color)).and_then(text::cell_number);
            count.filter(|count| (0.0..=f64::from(size)).contains(count)).map(|count| count as u32)
        };
        let (black, white) = match (count(Color::Black), count(Color::White)) {
            (Some(black), white) => (black, white.unwrap_or(size - black)),
            (None, white) => (size - white?, white?),
        };
        // Counts that only describe the board of an unfinished game are no result.
        let describes = [black, white] == [Color::Black, Color::White].map(|c| position.count(c));
        let lead = Score::from_discs(black as i32 - white as i32);
        let is_result = position.is_over() || !describes && black + white > 0;
        is_result.then_some(if rules.anti { -lead } else { lead })
    }
}

/// The inner `None` is a draw.
fn winner(cell: &str, game: &Game) -> Option<Option<Color>> {
    let word = cell.to_lowercase();
    let is_named = |color| game.player_name(color).is_some_and(|name| name.to_lowercase() == word);
    let said = match (text::number(&word), word.strip_suffix(" wins").unwrap_or(&word)) {
        (Some(1.0), _) | (_, "black" | "b" | "x" | "1-0" | "黒") => Some(Some(Color::Black)),
        (Some(-1.0), _) | (_, "white" | "w" | "o" | "0-1" | "白") => Some(Some(Color::White)),
        (Some(0.0), _) | (_, "draw" | "tie" | "1/2-1/2") => Some(None),
        _ => None,
    };
    let named = match (is_named(Color::Black), is_named(Color::White)) {
        (true, true) => return None,
        (false, false) => return said,
        (is_black, _) => Some(if is_black { Color::Black } else { Color::White }),
    };
    // A Mr White who had Black leaves it open.
    (word.len() < "black".len() || said.is_none_or(|said| said == named)).then_some(named)
}

fn is_no_result(cell: &str) -> bool {
    let placeholders = ["*", "none", "null", "nan", "na", "n/a", "unknown", "unfinished"];
    placeholders.iter().any(|word| cell.eq_ignore_ascii_case(word))
}
