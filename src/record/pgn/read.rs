//! The meaning of PGN's tags and comments.

use super::syntax::{Pgn, Token};
use super::{ESCAPES, TAG};
use crate::game::{Color, Position, Rules, fen};
use crate::record::builder::Builder;
use crate::record::error::malformed;
use crate::record::lines::{Line, Lines};
use crate::record::setup::{self, StatedRules};
use crate::record::{Ending, Game, GameResult, RecordError, Tags, sgf, tags, text};

/// Reads the game that begins on `first`, and leaves what follows it in `lines`.
pub(in crate::record) fn read(first: Line, lines: &mut Lines) -> Result<Game, RecordError> {
    let Pgn { mut tags, tokens, terminator, has_drops, .. } = Pgn::gather(first, lines)?;
    let rules = rules(&mut tags, lines.options.rules)?;
    let [fen, _] = ["FEN", "SetUp"].map(|name| tags.take(name, |value| Some(value.to_owned())));
    // What follows the side to move is chess's business.
    let board = fen.as_ref().map(|fen| Vec::from_iter(fen.split_whitespace().take(2)).join(" "));
    let start = board.map_or(Ok(Position::start(rules)), |board| fen::parse(&board, rules));
    let start = start.map_err(malformed)?;
    // XBoard calls the side that begins White, gives it the discs that Black has, and names it first.
    let is_xboard = has_drops || fen.as_ref().is_some_and(|fen| fen.contains('['));
    let begins_as_white =
        start.side_to_move() == Color::White && start.empties() == Position::start(rules).empties();
    let is_swapped = is_xboard && (begins_as_white || fen.is_none());
    let mut game = replay(Game::new(if is_swapped { as_black(start)? } else { start }), tokens)?;

    let parse = |written: &str| GameResult::parse(written, rules, Ending::Normal);
    let scored = tags.take("Score", text::score).map(|it| GameResult::by_score(it, Ending::Normal));
    let result = scored.or(tags.take("Result", parse)).or_else(|| parse(&terminator?));
    tags.unpack(TAG);
    tags::describe(&mut game, tags, |_, ending, _| {
        let ending = ending.unwrap_or(Ending::Normal);
        Some(match result?.winner {
            Some(side) if is_xboard && !is_swapped => GameResult::won_by(side.opponent(), ending),
            _ => GameResult { ending, ..result? },
        })
    });
    if is_swapped {
        game.players.reverse();
    }
    Ok(game)
}

/// Adds the moves and their notes to `game`.
pub(super) fn replay(game: Game, tokens: Vec<Token>) -> Result<Game, RecordError> {
    let mut builder = Builder::new(game);
    for token in tokens {
        match token {
            Token::Move(read) => builder.play(None, read)?,
            Token::Mark(written) => builder.mark(&written),
            Token::Comment(comment) => read_comment(&comment, &mut builder),
            Token::Open => builder.open(true)?,
            Token::Close => builder.close(),
        }
    }
    Ok(builder.finish())
}

/// Parts the commands, such as `[%eval 1.5]`, from the words around them.
fn read_comment(comment: &str, builder: &mut Builder) {
    let mut pieces = comment.split("[%");
    let mut words = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let command = piece.split_once(']').and_then(|(command, after)| {
            let (name, value) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
            crate::record::syntax::is_tag_name(name).then_some((name, value, after))
        });
        let Some((name, value, after)) = command else {
            words.extend(["[%", piece]);
            continue;
        };
        builder.note(name, &ESCAPES.decode(value), sgf::square);
        words.push_str(if words.ends_with(' ') { after.trim_start_matches(' ') } else { after });
    }
    builder.comment(&ESCAPES.decode(&words));
}

/// The position with Black to move, holding the discs of the side that was.
fn as_black(position: Position) -> Result<Position, RecordError> {
    let swapped = Position::from_board(position.rules(), position.board::<u128>(), Color::Black);
    setup::board(&swapped.to_string(), position.rules())
}

/// Whether the value of `Variant` leaves the rules as they are. To game sites, Reversi is Othello.
pub(super) fn is_plain_variant(variant: &str) -> bool {
    let word = variant.to_ascii_lowercase().replace([' ', '-'], "");
    ["", "xot", "standard", "normal", "reversi", "othello", "fromposition"].contains(&&*word)
}

fn rules(tags: &mut Tags, given: Option<Rules>) -> Result<Rules, RecordError> {
    let words = tags.take("Rules", |words| Some(words.to_owned()));
    let variant = tags.get("Variant").filter(|it| !is_plain_variant(it)).map(str::to_lowercase);
    let is_anti = |variant: &String| {
        ["anti", "antireversi", "antiothello"].contains(&&*variant.replace([' ', '-'], ""))
    };
    let anti = variant.as_ref().is_some_and(is_anti).then_some(true);
    if variant.is_some() && (words.is_none() || anti.is_some()) {
        tags.remove("Variant");
    }
    let words = words.or(variant.filter(|_| anti.is_none()));
    StatedRules { words: words.as_deref(), shape: None, anti }.settle(given)
}
