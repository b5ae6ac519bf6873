//! The meaning of PGN's tags and comments.

use std::time::Duration;

use super::syntax::{Pgn, Token};
use crate::game::{Color, Position, Rules, fen};
use crate::record::drawn::XOT_MOVES;
use crate::record::error::malformed;
use crate::record::lines::{Line, Lines};
use crate::record::setup::{self, StatedRules};
use crate::record::{Date, Ending, Game, GameResult, RecordError, TimeControl, Turn, text};

const READ_TAGS: [&str; 26] = [
    "event",
    "site",
    "date",
    "utcdate",
    "time",
    "timezone",
    "round",
    "black",
    "white",
    "result",
    "score",
    "termination",
    "blackelo",
    "whiteelo",
    "blackrating",
    "whiterating",
    "timecontrol",
    "blacktimecontrol",
    "whitetimecontrol",
    "komi",
    "rules",
    "variant",
    "drawnmoves",
    "fen",
    "setup",
    "comment",
];

pub(in crate::record) fn read(
    first: Line,
    lines: &mut Lines,
    given: Option<Rules>,
) -> Result<Game, RecordError> {
    let location = first.location();
    let pgn = Pgn::gather(first, lines)?;
    lines.has_skipped |= pgn.has_more_than(&READ_TAGS);
    game_of(&pgn, given).map_err(|fault| fault.at(location))
}

fn game_of(pgn: &Pgn, given: Option<Rules>) -> Result<Game, RecordError> {
    let rules = rules(pgn, given)?;
    // What follows the side to move is chess's business.
    let fen =
        pgn.tag("FEN").map(|fen| fen.split_whitespace().take(2).collect::<Vec<_>>().join(" "));
    let start = fen.map_or(Ok(Position::start(rules)), |fen| fen::parse(&fen, rules));
    let start = start.map_err(malformed)?;
    // XBoard calls the side that begins White, gives it the discs that Black has, and names it first.
    let is_xboard = pgn.has_drops || pgn.tag("FEN").is_some_and(|fen| fen.contains('['));
    let begins_as_white =
        start.side_to_move() == Color::White && start.empties() == Position::start(rules).empties();
    let is_swapped = is_xboard && (begins_as_white || pgn.tag("FEN").is_none());
    let mut game = Game::new(if is_swapped { as_black(start)? } else { start });
    game.variations.clone_from(&pgn.variations);
    for (index, token) in pgn.tokens.iter().enumerate() {
        let mut turn = match token {
            Token::Move(played) => Turn::from(*played),
            Token::Unreadable(error) => return Err(game.at_next_move(error)),
            Token::Comment(_) => continue,
        };
        if let Some(Token::Comment(comment)) = pgn.tokens.get(index + 1) {
            let mover = game.mover_of(turn.played);
            turn.score = command(comment, "[%eval ")
                .and_then(text::score)
                .map(|score| text::from_side_of(mover, score));
            turn.time = command(comment, "[%emt ").and_then(text::duration);
        }
        game.push_recorded(None, turn)?;
    }
    let field = |name: &str| pgn.tag(name).and_then(text::field);
    for (color, [name, elo, rating, clock]) in [
        (Color::Black, ["Black", "BlackElo", "BlackRating", "BlackTimeControl"]),
        (Color::White, ["White", "WhiteElo", "WhiteRating", "WhiteTimeControl"]),
    ] {
        let player = game.player_mut(if is_swapped { color.opponent() } else { color });
        player.name = field(name);
        player.rating = pgn.tag(elo).or(pgn.tag(rating)).and_then(text::number);
        player.clock = pgn
            .tag(clock)
            .map_or_else(|| pgn.tag("TimeControl").and_then(time_control), TimeControl::parse);
    }
    [game.event, game.site, game.round, game.comment] =
        ["Event", "Site", "Round", "Comment"].map(field);
    game.komi = pgn.tag("Komi").and_then(text::number);
    let is_xot = pgn.tag("Variant").is_some_and(|variant| variant.eq_ignore_ascii_case("xot"));
    let drawn = pgn.tag("DrawnMoves").and_then(|count| count.parse().ok());
    game.drawn = drawn.unwrap_or(if is_xot { XOT_MOVES } else { 0 });
    game.date = date(pgn);
    game.recorded_result = result(pgn, rules).map(|result| match result.winner {
        Some(winner) if is_xboard && !is_swapped => {
            GameResult::won_by(winner.opponent(), result.ending)
        }
        _ => result,
    });
    Ok(game)
}

/// The position with Black to move, holding the discs of the side that was.
fn as_black(position: Position) -> Result<Position, RecordError> {
    let swapped = Position::from_board(position.rules(), position.board::<u128>(), Color::Black);
    setup::board(&swapped.to_string(), position.rules())
}

fn rules(pgn: &Pgn, given: Option<Rules>) -> Result<Rules, RecordError> {
    let variant = pgn.tag("Variant").unwrap_or("").to_ascii_lowercase();
    // To game sites, Reversi is just another name for Othello.
    let (words, anti) = match variant.replace([' ', '-'], "").as_str() {
        "" | "xot" | "standard" | "normal" | "reversi" | "othello" | "fromposition" => (None, None),
        "anti" | "antireversi" | "antiothello" => (None, Some(true)),
        _ => (Some(variant.as_str()), None),
    };
    StatedRules { words: pgn.tag("Rules").or(words), shape: None, anti }.settle(given)
}

/// The argument of a command such as `[%eval 1.5]`.
fn command<'a>(comment: &'a str, opening: &str) -> Option<&'a str> {
    Some(comment.split_once(opening)?.1.split_once(']')?.0)
}

/// Reads `seconds` or `seconds+increment`.
fn time_control(written: &str) -> Option<TimeControl> {
    let (main, increment) = written.split_once('+').unwrap_or((written, "0"));
    let clock = TimeControl {
        main: text::duration(main)?,
        increment: text::duration(increment)?,
        extension: Duration::ZERO,
    };
    (clock != TimeControl::default()).then_some(clock)
}

fn date(pgn: &Pgn) -> Option<Date> {
    let date = pgn.values("Date").chain(pgn.values("UTCDate")).find_map(Date::parse)?;
    let moment = pgn.tag("Time").and_then(|time| {
        Date::parse(&format!("{} {time} {}", date.calendar('.'), pgn.tag("TimeZone").unwrap_or("")))
    });
    match (&date, moment) {
        (Date::Day(_), Some(moment @ Date::Moment(..))) => Some(moment),
        _ => Some(date),
    }
}

fn result(pgn: &Pgn, rules: Rules) -> Option<GameResult> {
    let ending = pgn.tag("Termination").map_or(Ending::Normal, Ending::from_phrase);
    if let Some(score) = pgn.tag("Score").and_then(text::score) {
        return Some(GameResult::by_score(score, ending));
    }
    let read = |written: &str| GameResult::parse(written, rules, ending);
    pgn.tag("Result").and_then(read).or_else(|| read(pgn.terminator.as_deref()?))
}
