//! Writing SGF.

use std::collections::BTreeMap;

use super::read::stated_rules;
use super::{COMMAND, STRUCTURE, TAG, tag_of};
use crate::game::bits::Bits;
use crate::game::{Color, Move, Passing, Position, Rules};
use crate::record::properties::{LONGEST_KEY, letter, push};
use crate::record::{Ending, Game, NodeId, Notes, notes, tags, text};

type Property<'a> = (&'a str, String);

pub(in crate::record) fn write(game: &Game, out: &mut String) {
    out.push_str("(;FF[4]GM[2]CA[UTF-8]");
    write_start(&game.start(), out);
    out.push('\n');
    let first = game.start().side_to_move();
    let mut root = details(game);
    if let Some(notes) = game.tree.notes(NodeId::ROOT) {
        root.extend(properties_of(notes, first.opponent(), true));
    }
    push_all(root, out);
    write_line(game, NodeId::ROOT, first, 0, out);
    out.push_str(")\n");
}

fn write_start(start: &Position, out: &mut String) {
    let rules = start.rules();
    let (width, height) = (rules.width(), rules.height());
    push(out, "SZ", &if width == height { width.to_string() } else { format!("{width}:{height}") });
    if !has_plain_rules(rules) {
        push(out, "RU", &rules.to_string());
    }
    for (color, mut key) in [(Color::Black, "AB"), (Color::White, "AW")] {
        for square in start.disc_bits(color).squares() {
            out.extend([std::mem::take(&mut key), "["]);
            text::push_move(out, Move::Place(square), "");
            out.push(']');
        }
    }
    // A record that sets up nothing would begin from the usual start.
    if start.count(Color::Black) + start.count(Color::White) == 0 {
        push(out, "AB", "");
    }
    push(out, "PL", letter(start.side_to_move()));
}

fn details(game: &Game) -> Vec<Property<'_>> {
    let result = result(game);
    let tells_ending = result.as_ref().is_some_and(|it| it.ends_with(char::is_alphabetic));
    let ending = tags::stated([("RE", result), ("EN", tags::termination(game, tells_ending))]);
    let keyed = |tag| property_of(tag, game);
    let known = tags::stated([("DT", game.date())]).chain(tags::details(game, false).map(keyed));
    known.chain(ending).chain(tags::others(game).map(keyed)).collect()
}

/// A tag under its key, or under its own name if that would not be misread.
fn property_of<'a>((name, value): Property<'a>, game: &Game) -> Property<'a> {
    let standard = tags::NAMES.iter().find(|names| names[0] == name).map(|names| names[1]);
    let is_key = || match name {
        "RE" => game.result().is_none(),
        "RU" => {
            let ascii = text::to_ascii(&value);
            let stated = stated_rules(&ascii, true);
            stated.words.is_none() && stated.anti.is_none() && has_plain_rules(game.rules())
        }
        _ => is_free(name) && !notes::is_key(name),
    };
    match standard.or_else(|| is_key().then_some(name)) {
        Some(key) => (key, value),
        None => (TAG, format!("{name}:{value}")),
    }
}

/// Whether the size tells all the rules.
fn has_plain_rules(rules: Rules) -> bool {
    rules == Rules { width: rules.width(), height: rules.height(), ..Rules::OTHELLO }
}

/// Whether a name can be a key, and says nothing about the game as one.
fn is_free(name: &str) -> bool {
    name.len() <= LONGEST_KEY
        && name.bytes().all(|byte| byte.is_ascii_uppercase())
        && !STRUCTURE.contains(&name)
        && tag_of(name).is_none()
        && name != COMMAND
}

fn result(game: &Game) -> Option<String> {
    let result = game.result()?;
    let discs = result.score.map(|score| score.discs() - game.komi.unwrap_or(0.0));
    Some(match (discs, result.winner, result.ending) {
        (Some(0.0), ..) | (None, None, _) => "0".into(),
        (Some(discs), ..) => {
            format!("{}+{}", if discs > 0.0 { "B" } else { "W" }, (discs.abs() * 1e3).round() / 1e3)
        }
        (None, Some(winner), Ending::Resignation) => format!("{}+R", letter(winner)),
        (None, Some(winner), Ending::Timeout) => format!("{}+T", letter(winner)),
        (None, Some(winner), Ending::Forfeit) => format!("{}+F", letter(winner)),
        (None, Some(winner), _) => format!("{}+", letter(winner)),
    })
}

/// What follows `at`, where `mover` is to move. `count` nodes have been written since a bracket.
fn write_line(game: &Game, mut at: NodeId, mut mover: Color, mut count: usize, out: &mut String) {
    const NODES_IN_A_LINE: usize = 10;
    let mut children = game.children(at);
    while let Some(next) = children.next() {
        let notes = game.tree.notes(next);
        if children.next().is_some() || notes.is_some_and(|notes| !notes.introduction.is_empty()) {
            for child in game.children(at) {
                out.push_str("\n(");
                let notes = game.tree.notes(child);
                if let Some(notes) = notes.filter(|notes| !notes.introduction.is_empty()) {
                    out.push(';');
                    push_all(vec![("C", notes.introduction.clone())], out);
                }
                write_node(game.move_at(child), notes, mover, out);
                write_line(game, child, mover.opponent(), 1, out);
                out.push(')');
            }
            return;
        }
        // Quarry and Cassio know no pass, so one is written only where it tells something.
        let is_implied = game.move_at(next) == Some(Move::Pass)
            && game.rules().passing == Passing::WhenBlocked
            && notes.is_none()
            && game.children(next).next().is_some();
        if !is_implied {
            if count.is_multiple_of(NODES_IN_A_LINE) {
                out.push('\n');
            }
            write_node(game.move_at(next), notes, mover, out);
            count += 1;
        }
        (at, mover, children) = (next, mover.opponent(), game.children(next));
    }
}

#[inline(always)]
fn write_node(played: Option<Move>, notes: Option<&Notes>, mover: Color, out: &mut String) {
    out.push_str(if mover == Color::Black { ";B[" } else { ";W[" });
    text::push_move(out, played.unwrap_or(Move::Pass), "PA");
    out.push(']');
    if let Some(notes) = notes {
        push_all(properties_of(notes, mover, false), out);
    }
}

/// In the root, an unknown key would be taken for a tag of the game.
fn properties_of(notes: &Notes, mover: Color, is_root: bool) -> Vec<Property<'_>> {
    let text = |text: &String| (!text.is_empty()).then(|| text.clone());
    let known = tags::stated([
        ("V", notes.score.map(|score| text::from_side_of(mover, score).discs().to_string())),
        ("MT", notes.time.map(text::seconds)),
        (if mover == Color::Black { "BL" } else { "WL" }, notes.clock.map(text::seconds)),
        ("SD", notes.depth.map(|depth| depth.to_string())),
        ("SN", notes.nodes.map(|nodes| nodes.to_string())),
        ("C", text(&notes.comment)),
        (COMMAND, text(&notes.introduction).filter(|_| is_root).map(|it| format!("before:{it}"))),
    ]);
    let others = notes.other.iter().map(|(name, value)| match is_free(name) && !is_root {
        true => (name, value.into()),
        false => (COMMAND, format!("{name}:{value}")),
    });
    known.chain(notes.marks()).chain(notes.drawings()).chain(others).collect()
}

/// Writes the properties of a node. A key may stand there only once, with all its values.
fn push_all(mut properties: Vec<Property>, out: &mut String) {
    // Most nodes have a few keys with a value each, and need no sorting.
    let is_new = |at: usize| at < 16 && properties[..at].iter().all(|it| it.0 != properties[at].0);
    if !(0..properties.len()).all(is_new) {
        let mut places = BTreeMap::new();
        places.extend(properties.iter().enumerate().rev().map(|(place, it)| (it.0, place)));
        properties.sort_by_key(|(key, _)| places[key]);
    }
    let mut last = "";
    for (key, value) in &properties {
        let mut value = text::prose(value);
        // A line of a text must not look like the start of another game.
        if value.bytes().any(|byte| matches!(byte, b'\\' | b']' | b';')) {
            value = value.replace('\\', "\\\\").replace(']', "\\]").replace("(;", "(\\;").into();
        }
        push(out, if *key == last { "" } else { key }, &value);
        last = key;
    }
}
