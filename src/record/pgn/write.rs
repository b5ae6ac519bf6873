//! Writing PGN.

use std::borrow::Cow;
use std::collections::HashSet;
use std::time::Duration;

use super::read::is_plain_variant;
use super::{ESCAPES, TAG};
use crate::game::{Color, Move, Position, Rules, fen};
use crate::record::{Date, Game, NodeId, Notes, tags, text};

/// A line is ended once it is this long.
const LINE_LENGTH: usize = 66;
/// The tags that every game has, each with its value for an unknown one.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("Black", "?"),
    ("White", "?"),
    ("Result", "*"),
];

pub(in crate::record) fn write(game: &Game, out: &mut String) {
    let verdict = game.result().map(|result| result.to_text(game.rules()));
    let mut tags = details(game, verdict.clone());
    add_other_tags(game, &mut tags);
    for (name, unknown) in ROSTER {
        let place = tags.iter().position(|tag| tag.0.eq_ignore_ascii_case(name));
        write_tag(name, place.map(|place| tags.remove(place).1).as_deref().unwrap_or(unknown), out);
    }
    tags.iter().for_each(|(name, value)| write_tag(name, value, out));
    out.push('\n');
    let first = game.start().side_to_move();
    let mut text = MoveText { game, line_start: out.len(), out };
    if let Some(notes) = game.tree.notes(NodeId::ROOT) {
        text.notes(notes, first.opponent(), false);
        text.end_word();
    }
    text.line(NodeId::ROOT, first.index(), true);
    out.extend([verdict.as_deref().unwrap_or("*"), "\n\n"]);
}

fn write_tag(name: &str, value: &str, out: &mut String) {
    let mut value = ESCAPES.encode(value, |rest| rest.starts_with('\n'));
    if value.bytes().any(|byte| matches!(byte, b'"' | b'\\')) {
        value = value.replace('\\', "\\\\").replace('"', "\\\"").into();
    }
    out.extend(["[", name, " \"", &value, "\"]\n"]);
}

fn details(game: &Game, verdict: Option<String>) -> Vec<(&str, String)> {
    let rules = game.rules();
    let date = game.date.as_ref().map(|date| match date {
        Date::Year(_) => date.calendar('.') + ".??.??",
        Date::Month(..) => date.calendar('.') + ".??",
        _ => date.calendar('.'),
    });
    let score = game.result().filter(|it| it.discs(rules).is_none()).and_then(|it| it.score);
    let own = tags::stated([
        ("Date", date),
        ("Result", verdict),
        ("Score", score.map(|score| score.to_string())),
        ("Termination", tags::termination(game, false)),
        ("Rules", (rules != Rules::OTHELLO).then(|| rules.to_string())),
        ("FEN", (game.start() != Position::start(rules)).then(|| fen::write(&game.start(), None))),
    ]);
    own.chain(tags::details(game, true)).collect()
}

/// A name may stand only once, and not where it would change the game.
fn add_other_tags<'a>(game: &'a Game, tags: &mut Vec<(&'a str, String)>) {
    let mut taken = HashSet::new();
    if tags::others(game).next().is_some() {
        let reserved = tags.iter().map(|tag| tag.0).chain(["Rules", "FEN", "SetUp", TAG]);
        taken.extend(reserved.map(str::to_ascii_lowercase));
    }
    for (name, value) in tags::others(game) {
        let lower = name.to_ascii_lowercase();
        let changes_game = match lower.as_str() {
            "variant" => !is_plain_variant(&value),
            "result" | "score" => value.contains(|c: char| c.is_numeric()),
            _ => false,
        };
        let is_free = !changes_game && taken.insert(lower);
        tags.push(if is_free { (name, value) } else { (TAG, format!("{name}:{value}")) });
    }
}

struct MoveText<'a> {
    game: &'a Game,
    out: &'a mut String,
    line_start: usize,
}

impl MoveText<'_> {
    /// What follows `at`. Black's plies are even, and White's move has a number only after a break.
    fn line(&mut self, mut at: NodeId, mut ply: usize, mut is_after_break: bool) {
        let game = self.game;
        while let Some(main) = game.children(at).next() {
            self.node(main, ply, is_after_break, false);
            is_after_break = false;
            for other in game.children(at).skip(1) {
                self.out.push('(');
                self.node(other, ply, true, true);
                self.line(other, ply + 1, false);
                self.out.pop();
                self.line_start = self.line_start.min(self.out.len());
                self.out.push(')');
                self.end_word();
                is_after_break = true;
            }
            (at, ply) = (main, ply + 1);
        }
    }

    fn node(&mut self, at: NodeId, ply: usize, is_after_break: bool, opens_variation: bool) {
        let (mover, notes) = ([Color::Black, Color::White][ply % 2], self.game.tree.notes(at));
        if let Some(notes) = notes.filter(|it| opens_variation && !it.introduction.is_empty()) {
            self.out.extend(["{", &encode(&notes.introduction, false), "} "]);
        }
        if mover == Color::Black || is_after_break {
            self.out.push_str(itoa::Buffer::new().format(ply / 2 + 1));
            self.out.push_str(if mover == Color::Black { ". " } else { "... " });
        }
        // Edax writes `pass`, but stops reading at it.
        text::push_move(self.out, self.game.move_at(at).unwrap_or(Move::Pass), "--");
        if let Some(notes) = notes {
            self.notes(notes, mover, opens_variation);
        }
        self.end_word();
    }

    fn notes(&mut self, notes: &Notes, mover: Color, is_introduced: bool) {
        let follows_move = !self.out.ends_with('\n');
        let mut words = Vec::from_iter(notes.nags.iter().map(|nag| format!("${}", nag.0)));
        if let Some(symbol) = notes.nags.first().and_then(|it| it.symbol()).filter(|_| follows_move)
        {
            self.out.push_str(symbol);
            words.remove(0);
        }
        let introduction = Some(&notes.introduction).filter(|it| !is_introduced && !it.is_empty());
        let commands = tags::stated([
            ("eval", notes.score.map(|it| format!("{:.2}", text::from_side_of(mover, it).discs()))),
            ("emt", notes.time.map(text::seconds)),
            ("clk", notes.clock.map(clock_face)),
            ("depth", notes.depth.map(|depth| depth.to_string())),
            ("nodes", notes.nodes.map(|nodes| nodes.to_string())),
            ("before", introduction.cloned()),
        ]);
        let others = notes.other.iter().map(|(name, value)| (name, value.into()));
        let commands = commands.chain(notes.drawings()).chain(others);
        let commands = commands.map(|(name, value)| format!("[%{name} {}]", encode(&value, true)));
        let comment = Some(encode(&notes.comment, false)).filter(|it| !it.is_empty());
        let inside = Vec::from_iter(commands.chain(comment.map(String::from))).join(" ");
        words.extend((!inside.is_empty()).then(|| format!("{{{inside}}}")));
        self.out.extend((follows_move && !words.is_empty()).then_some(' '));
        self.out.push_str(&words.join(" "));
    }

    fn end_word(&mut self) {
        let is_full = self.out.len() - self.line_start >= LINE_LENGTH;
        self.out.push(if is_full { '\n' } else { ' ' });
        self.line_start = if is_full { self.out.len() } else { self.line_start };
    }
}

/// `H:MM:SS`, with any fraction of a second.
fn clock_face(time: Duration) -> String {
    let hours = time.as_secs() / 3600;
    format!("{hours}:{}", text::minutes(time - Duration::from_secs(hours * 3600)))
}

/// Text that neither ends its comment nor looks like a command, a tag or another game.
fn encode(text: &str, is_in_command: bool) -> Cow<'_, str> {
    ESCAPES.encode(text, |rest| match rest.strip_prefix('\n') {
        Some(line) => line.trim_start_matches([' ', '\t']).starts_with(['[', '%']),
        None => {
            ["}", "[%", "(;"].iter().any(|syntax| rest.starts_with(syntax))
                || is_in_command && rest.starts_with(']')
        }
    })
}
