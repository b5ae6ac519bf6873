//! GGF, the format of the Generic Game Server, NBoard, NTest and Edax.

use std::borrow::Cow;
use std::time::Duration;

use super::error::refuse;
use super::loss::{BAD_VARIATIONS, OTHER_TEXT};
use super::properties::{Properties, letter, push};
use super::setup::{self, StatedRules};
use super::text::Escapes;
use super::{
    Date, Ending, Game, GameResult, Notes, RecordError, Tags, TimeControl, Turn, tags, text,
};
use crate::game::{Color, Outline, Position, Rules, quoted};

/// GGF's name for the size of the octagon, which is its number of squares.
const OCTAGON: &str = "88";
/// GGF has no escapes, and other programs end a value at any `]` and a game at any `;)`.
const ESCAPES: Escapes =
    Escapes(&[('%', "%25"), ('[', "%5B"), (']', "%5D"), (';', "%3B"), ('\n', "%0A")]);

/// NBoard refuses a tag that it does not know, so these stand in comments, as in `CO[EV=Open]`.
/// `TG` holds any other tag, and `SD` and `SN` list the depth and the nodes of each move.
const IN_COMMENTS: [&str; 12] =
    ["EV", "RO", "GC", "RU", "EN", "WI", "TI", "TB", "TW", "TG", "SD", "SN"];

pub(super) fn read(properties: &Properties, given: Option<Rules>) -> Result<Game, RecordError> {
    if let Some(name) = properties.get("GM")
        && !["othello", "reversi"].contains(&name.to_ascii_lowercase().as_str())
    {
        refuse!("the game is {}, not Othello", quoted(name));
    }
    let mut tags = tags_of(properties);
    let mut game = Game::new(start(&mut tags, given)?);
    for (key, value) in properties.main_line().filter(|(key, _)| matches!(*key, "B" | "W")) {
        let turn = Turn::from_ggf(value).map_err(|error| game.at_next_move(error))?;
        let written = value.split('/').skip(1).filter(|field| !field.trim().is_empty()).count();
        let plies = game.turns().len();
        game.push_recorded(Some(if key == "B" { Color::Black } else { Color::White }), turn)?;
        let kept = usize::from(turn.score.is_some()) + usize::from(turn.time.is_some());
        if written > kept || written > 0 && game.turns().len() == plies {
            game.unread.add(OTHER_TEXT);
        }
    }
    if properties.all().any(|(key, _)| key == ")") {
        game.unread.add(BAD_VARIATIONS);
    }
    for key in ["SD", "SN"] {
        let is_list = |list: &str| list.bytes().all(|byte| byte == b',' || byte.is_ascii_digit());
        let Some(list) = tags.take(key, |list| is_list(list).then(|| list.to_owned())) else {
            continue;
        };
        let cells = Vec::from_iter(game.main_line().skip(1).zip(list.split(',')));
        for (at, cell) in cells.into_iter().filter(|(_, cell)| !cell.is_empty()) {
            game.notes_mut(at).read((key, cell), Color::Black, |_| None);
        }
    }
    let shared = tags.take("TI", TimeControl::parse);
    let remark = if tags.get("Comment").is_none() { tags.take("CO", text::field) } else { None };
    tags.unpack("TG");
    tags::describe(&mut game, tags, read_result);
    game.players.iter_mut().for_each(|player| player.clock = player.clock.or(shared));
    game.comment = game.comment.take().or(remark);
    // The kind may also say that the game was synchro, or began with random moves.
    let own = kind(&game).1;
    game.tags.take("TY", |kind| (kind == own).then_some(()));
    Ok(game)
}

/// All but the moves. A clock in a comment replaces the one that was rounded to seconds.
fn tags_of(properties: &Properties) -> Tags {
    let pairs = properties.main_line().filter(|(key, _)| !matches!(*key, "B" | "W" | "GM"));
    let pairs = Vec::from_iter(pairs.map(|(key, value)| match value.split_once('=') {
        Some((inner, value)) if key == "CO" && IN_COMMENTS.contains(&inner) => (inner, value, true),
        _ => (key, value, false),
    }));
    let has_exact = |clock: &&str| pairs.iter().any(|it| it.0 == *clock && it.2);
    let rounded = Vec::from_iter(["TI", "TB", "TW"].into_iter().filter(has_exact));
    let mut tags = Tags::default();
    for (key, value, _) in pairs.into_iter().filter(|it| it.2 || !rounded.contains(&it.0)) {
        let standard = tags::NAMES.iter().find(|names| names[2] == key && !key.is_empty());
        tags.push(standard.map_or(key, |names| names[0]), &ESCAPES.decode(value));
    }
    tags
}

impl Turn {
    /// Reads `square/eval/seconds`, in which the last two may be empty or absent.
    pub(crate) fn from_ggf(written: &str) -> Result<Turn, crate::game::NotationError> {
        let written = text::to_ascii(written);
        let mut fields = written.split('/');
        Ok(Turn {
            played: fields.next().unwrap_or_default().trim().parse()?,
            score: fields.next().and_then(text::score),
            time: fields.next().and_then(text::duration),
        })
    }
}

/// The size and whether it is an anti game. In `s8r20` the second number belongs to the `r`.
fn read_kind(kind: &str) -> (Option<&str>, bool) {
    let mut numbers = kind.split(|c: char| !c.is_ascii_digit() && !"xX".contains(c));
    (numbers.find(|size| !size.is_empty()), kind.contains(['a', 'A']))
}

fn start(tags: &mut Tags, given: Option<Rules>) -> Result<Position, RecordError> {
    let [board, words] =
        ["BO", "RU"].map(|key| tags.take(key, |value| Some(text::to_ascii(value).into_owned())));
    let board = board.as_deref().map(|it| it.split_once(char::is_whitespace).unwrap_or((it, "")));
    let kind = tags.get("TY").filter(|kind| !kind.is_empty()).map(read_kind);
    let size = board.map(|(size, _)| size).or(kind.and_then(|(size, _)| size));
    let shape = size.map(|size| match size {
        OCTAGON => "octagon".into(),
        _ if size.contains(['x', 'X']) => size.into(),
        _ => format!("{size}x{size}"),
    });
    let anti = kind.map(|(_, anti)| anti);
    let rules = StatedRules { words: words.as_deref(), shape, anti }.settle(given)?;
    let Some((_, squares)) = board else { return Ok(Position::start(rules)) };
    let mut symbols: Vec<char> = squares.chars().filter(|c| !c.is_whitespace()).collect();
    if size == Some(OCTAGON) && symbols.len() == rules.outlined().count_ones() as usize + 1 {
        for (index, square) in rules.grid().enumerate() {
            if rules.outlined() & square.bit::<u128>() == 0 {
                symbols.insert(index, '#');
            }
        }
    }
    setup::board(&String::from_iter(symbols), rules)
}

fn read_result(tags: &mut Tags, stated: Option<Ending>, komi: Option<f64>) -> Option<GameResult> {
    let winner = tags.take("WI", |side| Color::from_symbol(side.parse().ok()?));
    tags.take("RE", |written| {
        let (discs, suffix) = written.split_once(':').unwrap_or((written, ""));
        let ending = stated.unwrap_or(match suffix {
            "r" | "R" => Ending::Resignation,
            "t" | "T" => Ending::Timeout,
            "s" | "S" => Ending::Agreement,
            _ => Ending::Normal,
        });
        winner.map(|winner| GameResult::won_by(winner, ending)).or_else(|| {
            let score = text::score_of(text::number(discs)? + komi.unwrap_or(0.0))?;
            Some(GameResult::by_score(score, ending))
        })
    })
}

pub(super) fn write(game: &Game, out: &mut String) {
    out.push_str("(;GM[Othello]");
    game.site.iter().for_each(|site| push(out, "PC", &encode(site)));
    game.date.iter().for_each(|date| push(out, "DT", &encode(&date_text(date))));
    for (key, value) in [("EV", &game.event), ("RO", &game.round), ("GC", &game.comment)] {
        value.iter().for_each(|value| push_in_comment(out, key, value));
    }
    for (key, player) in ["PB", "PW"].into_iter().zip(&game.players) {
        push(out, key, &encode(player.name.as_deref().unwrap_or("?")));
    }
    for (key, player) in ["RB", "RW"].into_iter().zip(&game.players) {
        player.rating.iter().for_each(|rating| push(out, key, &rating.to_string()));
    }
    match game.players.each_ref().map(|player| player.clock) {
        [black, white] if black == white => write_clock("TI", black, out),
        [black, white] => {
            write_clock("TB", black, out);
            write_clock("TW", white, out);
        }
    }
    let (size, own) = kind(game);
    let kept = game.tags.get("TY").filter(|kept| read_kind(kept) == read_kind(&own));
    push(out, "TY", &encode(kept.unwrap_or(&own)));
    let rules = game.rules();
    let outline = if size == OCTAGON { Outline::Octagon } else { Outline::Rectangle };
    let (width, anti) = (rules.width(), rules.anti);
    if rules != (Rules { width, height: width, outline, anti, ..Rules::OTHELLO }) {
        push_in_comment(out, "RU", &rules.to_string());
    }
    game.komi.iter().for_each(|komi| push(out, "KM", &format!("{komi:.3}")));
    write_result(game, out);
    for (name, value) in tags::others(game) {
        match name {
            "TY" if kept == Some(&value) => {}
            // Each side's bid for the komi.
            "KB" | "KW" => push(out, name, &encode(&value)),
            _ => push_in_comment(out, "TG", &format!("{name}:{value}")),
        }
    }
    write_list("SD", |notes| notes.depth.map(u64::from), game, out);
    write_list("SN", |notes| notes.nodes, game, out);
    write_board(&game.start(), &size, out);
    for (color, turn) in game.colored_turns() {
        out.push_str(if color == Color::Black { "B[" } else { "W[" });
        text::push_move(out, turn.played, "PA");
        if turn.score.is_some() || turn.time.is_some() {
            out.push('/');
            out.extend(turn.score.map(|score| format!("{:.2}", score.discs())));
            out.extend(turn.time.map(|time| format!("/{}", text::seconds(time))));
        }
        out.push(']');
    }
    out.push_str(";)\n");
}

/// A number for each move, if any move has one.
fn write_list(key: &str, number: fn(&Notes) -> Option<u64>, game: &Game, out: &mut String) {
    if game.tree.notes.iter().any(|notes| number(notes).is_some()) {
        let numbers = game.tree.main_line().map(|(_, notes)| number(notes?));
        let cells = numbers.map(|number| number.map_or(String::new(), |it| it.to_string()));
        push_in_comment(out, key, &Vec::from_iter(cells).join(","));
    }
}

fn push_in_comment(out: &mut String, key: &str, value: &str) {
    out.extend(["CO[", key, "=", &encode(value), "]"]);
}

/// To GGS and NBoard a dot in a clock counts days, so they get whole seconds.
fn write_clock(key: &str, clock: Option<TimeControl>, out: &mut String) {
    let Some(clock) = clock else { return };
    let [main, increment, extension] = [clock.main, clock.increment, clock.extension]
        .map(|time| Duration::from_secs(time.as_secs()));
    let whole = TimeControl { main, increment, extension };
    push(out, key, &whole.to_string());
    if whole != clock {
        push_in_comment(out, key, &clock.to_string());
    }
}

/// The board's size, and the value of `TY`.
fn kind(game: &Game) -> (String, String) {
    let rules = game.rules();
    let size = match (rules.outline, rules.width(), rules.height()) {
        (Outline::Octagon, ..) => OCTAGON.into(),
        (_, width, height) if width == height => width.to_string(),
        (_, width, height) => format!("{width}x{height}"),
    };
    let komi = if game.komi.is_some() { "k" } else { "" };
    let kind = [size.as_str(), komi, if rules.anti { "a" } else { "" }].concat();
    (size, kind)
}

fn write_board(start: &Position, size: &str, out: &mut String) {
    let rules = start.rules();
    let listed = if size == OCTAGON { rules.outlined() } else { u128::MAX };
    let star = |symbol| if symbol == 'X' { '*' } else { symbol };
    out.extend(["BO[", size]);
    for square in rules.grid() {
        if square.column() == 0 {
            out.push(' ');
        }
        if listed & square.bit::<u128>() != 0 {
            out.push(star(start.symbol_at(square)));
        }
    }
    out.extend([' ', star(start.side_to_move().symbol()), ']']);
}

fn write_result(game: &Game, out: &mut String) {
    let Some(result) = game.result() else { return push(out, "RE", "?") };
    let tells = !matches!(result.ending, Ending::Forfeit | Ending::Agreement);
    tags::termination(game, tells).iter().for_each(|ending| push_in_comment(out, "EN", ending));
    let suffix = match result.ending {
        // NBoard refuses GGS's `:s` for an agreed score.
        Ending::Normal | Ending::Agreement => "",
        Ending::Resignation | Ending::Forfeit => ":r",
        Ending::Timeout => ":t",
    };
    // GGF has no win without a score, unless the game was given up.
    if let GameResult { winner: Some(winner), score: None, ending: Ending::Normal } = result {
        push(out, "RE", "?");
        return push_in_comment(out, "WI", letter(winner));
    }
    let discs = result.counted_score(game.rules()).discs() - game.komi.unwrap_or(0.0);
    push(out, "RE", &format!("{discs:+.3}{suffix}"));
}

fn date_text(date: &Date) -> String {
    match date {
        Date::Moment(time, zone) => {
            format!("{}_{}.{zone}", date.calendar('.'), time.time()).trim_end_matches('.').into()
        }
        _ => date.calendar('.'),
    }
}

fn encode(value: &str) -> Cow<'_, str> {
    ESCAPES.encode(value, |rest| !rest.starts_with('%'))
}
