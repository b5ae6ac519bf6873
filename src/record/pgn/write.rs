//! Writing PGN.

use std::fmt::Write;

use crate::game::{Color, Move, Position, Rules, fen};
use crate::record::drawn::XOT_MOVES;
use crate::record::{Date, Game, NodeId, Tree, Turn, text};

/// A line is ended once it is this long.
const LINE_LENGTH: usize = 66;

pub(in crate::record) fn write(game: &Game, out: &mut String) {
    write_around(game, out, |out| write_turns(game, out));
}

/// The details of `game`, and the moves of `tree`.
pub(in crate::record) fn write_tree(game: &Game, tree: &Tree, out: &mut String) {
    write_around(game, out, |out| write_branches(tree, Tree::ROOT, first_ply(game), true, out));
}

fn write_around(game: &Game, out: &mut String, write_moves: impl FnOnce(&mut String)) {
    let result = game.result();
    let counts = result.and_then(|result| result.disc_counts(game.rules()));
    let verdict = &result.map_or("*".into(), |result| result.to_text(game.rules()));
    let date = game.date.as_ref().map_or("????.??.??".into(), |date| match date {
        Date::Year(_) => date.calendar('.') + ".??.??",
        Date::Month(..) => date.calendar('.') + ".??",
        _ => date.calendar('.'),
    });
    for (name, value) in [
        ("Event", game.event.as_deref()),
        ("Site", game.site.as_deref()),
        ("Date", Some(&date)),
        ("Round", game.round.as_deref()),
        ("Black", game.player_name(Color::Black)),
        ("White", game.player_name(Color::White)),
        ("Result", Some(verdict.as_str())),
    ] {
        tag(out, name, value.unwrap_or("?"));
    }
    if let Some(score) = result.and_then(|result| result.score).filter(|_| counts.is_none()) {
        tag(out, "Score", &score.to_string());
    }
    write_optional_tags(game, out);
    out.push('\n');
    write_moves(out);
    out.extend([verdict.as_str(), "\n\n"]);
}

fn tag(out: &mut String, name: &str, value: &str) {
    out.extend(["[", name, " \""]);
    for c in text::plain_text(value).chars() {
        if matches!(c, '"' | '\\') {
            out.push('\\');
        }
        out.push(c);
    }
    out.push_str("\"]\n");
}

fn write_optional_tags(game: &Game, out: &mut String) {
    let mut optional =
        |name: &str, value: Option<String>| value.iter().for_each(|value| tag(out, name, value));
    optional(
        "Termination",
        game.result().and_then(|result| result.ending.unusual_name()).map(Into::into),
    );
    if let Some(Date::Moment(moment, zone)) = &game.date {
        optional("Time", Some(moment.time().to_string()));
        optional("TimeZone", Some(zone.clone()).filter(|zone| !zone.is_empty()));
    }
    let [black, white] = &game.players;
    optional("BlackElo", black.rating.map(|rating| rating.to_string()));
    optional("WhiteElo", white.rating.map(|rating| rating.to_string()));
    let shared = black.clock.filter(|_| black.clock == white.clock);
    optional(
        "TimeControl",
        shared.map(|clock| {
            let both = format!("{}+{}", text::seconds(clock.main), text::seconds(clock.increment));
            both.strip_suffix("+0").unwrap_or(&both).into()
        }),
    );
    if shared.is_none_or(|clock| !clock.extension.is_zero()) {
        optional("BlackTimeControl", black.clock.map(|clock| clock.to_string()));
        optional("WhiteTimeControl", white.clock.map(|clock| clock.to_string()));
    }
    optional("Komi", game.komi.map(|komi| komi.to_string()));
    optional("Variant", (game.drawn == XOT_MOVES).then(|| "xot".into()));
    optional("DrawnMoves", (![0, XOT_MOVES].contains(&game.drawn)).then(|| game.drawn.to_string()));
    let rules = game.rules();
    optional("Rules", (rules != Rules::OTHELLO).then(|| rules.to_string()));
    optional(
        "FEN",
        (game.start() != Position::start(rules)).then(|| fen::write(&game.start(), None)),
    );
    optional("Comment", game.comment.clone());
}

/// Black's plies are even.
fn first_ply(game: &Game) -> usize {
    game.start().side_to_move().index()
}

fn write_turns(game: &Game, out: &mut String) {
    for (index, turn) in game.turns().iter().enumerate() {
        write_turn(first_ply(game) + index, index == 0, turn, out);
    }
}

/// The main move from `at`, the others in brackets, and then what follows the main move.
fn write_branches(tree: &Tree, at: NodeId, ply: usize, is_first: bool, out: &mut String) {
    let mut turns = tree.turns_from(at);
    let Some((main, turn)) = turns.next() else { return };
    write_turn(ply, is_first, &turn, out);
    for (other, turn) in turns {
        out.push('(');
        write_turn(ply, true, &turn, out);
        write_branches(tree, other, ply + 1, false, out);
        out.truncate(out.trim_end().len());
        out.push_str(") ");
    }
    write_branches(tree, main, ply + 1, tree.nodes()[at].children.len() > 1, out);
}

/// White's move has a number only if it `is_first` in a run of moves.
fn write_turn(ply: usize, is_first: bool, turn: &Turn, out: &mut String) {
    let color = [Color::Black, Color::White][ply % 2];
    if color == Color::Black || is_first {
        // Writing to a string cannot fail.
        let _ = write!(out, "{}{} ", ply / 2 + 1, if color == Color::Black { "." } else { "..." });
    }
    match turn.played {
        // Edax writes `pass`, but stops reading at it.
        Move::Pass => out.push_str("--"),
        played => text::push_move(out, played),
    }
    write_comment(color, turn, out);
    let line_start = out.rfind('\n').map_or(0, |end| end + 1);
    out.push(if out.len() - line_start >= LINE_LENGTH { '\n' } else { ' ' });
}

fn write_comment(color: Color, turn: &Turn, out: &mut String) {
    if turn.score.is_none() && turn.time.is_none() {
        return;
    }
    let score =
        turn.score.map(|score| format!("[%eval {:.2}]", text::from_side_of(color, score).discs()));
    let time = turn.time.map(|time| format!("[%emt {}]", text::seconds(time)));
    let commands: Vec<String> = score.into_iter().chain(time).collect();
    out.extend([" {", &commands.join(" "), "}"]);
}
