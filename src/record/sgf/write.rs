//! Writing SGF.

use std::collections::BTreeMap;
use std::time::Duration;

use super::read::stated_rules;
use super::{COMMAND, STRUCTURE, TAG, tag_of};
use crate::game::bits::Bits;
use crate::game::{Color, Move, Passing, Position, Rules};
use crate::record::properties::{LONGEST_KEY, push};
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
            push(out, std::mem::take(&mut key), &square.to_string());
        }
    }
    // A record that sets up nothing would begin from the usual start.
    if start.count(Color::Black) + start.count(Color::White) == 0 {
        push(out, "AB", "");
    }
    push(out, "PL", letter(start.side_to_move()));
}

fn letter(color: Color) -> &'static str {
    if color == Color::Black { "B" } else { "W" }
}

fn details(game: &Game) -> Vec<Property<'_>> {
    let [black, white] = &game.players;
    let shared = black.clock.filter(|_| black.clock == white.clock);
    // Each side's clock is written only where `TM` does not tell all of it.
    let told = shared.is_some_and(|clock| clock.increment + clock.extension == Duration::ZERO);
    let result = result(game);
    let tells_ending = result.as_ref().is_some_and(|it| it.ends_with(char::is_alphabetic));
    let known = [
        ("PC", game.site.clone()),
        ("DT", game.date()),
        ("EV", game.event.clone()),
        ("RO", game.round.clone()),
        ("TM", shared.map(|clock| text::seconds(clock.main))),
        ("PB", black.name.clone()),
        ("BR", black.rating.map(|rating| rating.to_string())),
        ("CB", black.clock.filter(|_| !told).map(|clock| clock.to_string())),
        ("PW", white.name.clone()),
        ("WR", white.rating.map(|rating| rating.to_string())),
        ("CW", white.clock.filter(|_| !told).map(|clock| clock.to_string())),
        ("KM", game.komi.map(|komi| komi.to_string())),
        ("RE", result),
        ("EN", tags::termination(game, tells_ending)),
        ("GC", game.comment.clone()),
    ];
    let others = tags::time_of_day(game).chain(tags::others(game));
    let others = others.map(|(name, value)| {
        let standard = tags::NAMES.iter().find(|names| names[0] == name).map(|names| names[1]);
        let is_key = match name {
            "RE" => game.result().is_none(),
            "RU" => {
                let ascii = text::to_ascii(&value);
                let stated = stated_rules(&ascii, true);
                stated.words.is_none() && stated.anti.is_none() && has_plain_rules(game.rules())
            }
            _ => is_free(name) && !notes::is_key(name),
        };
        match standard.or(is_key.then_some(name)) {
            Some(key) => (key, value),
            None => (TAG, format!("{name}:{value}")),
        }
    });
    known.into_iter().filter_map(|(key, value)| Some((key, value?))).chain(others).collect()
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
    while let Some(next) = game.children(at).next() {
        let notes = game.tree.notes(next);
        let is_introduced = notes.is_some_and(|notes| !notes.introduction.is_empty());
        if is_introduced || game.children(at).nth(1).is_some() {
            for child in game.children(at) {
                out.push_str("\n(");
                write_node(game, child, mover, out);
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
            out.extend(count.is_multiple_of(NODES_IN_A_LINE).then_some('\n'));
            write_node(game, next, mover, out);
            count += 1;
        }
        (at, mover) = (next, mover.opponent());
    }
}

fn write_node(game: &Game, at: NodeId, mover: Color, out: &mut String) {
    let notes = game.tree.notes(at);
    if let Some(notes) = notes.filter(|notes| !notes.introduction.is_empty()) {
        out.push(';');
        push_all(vec![("C", notes.introduction.clone())], out);
    }
    out.push_str(if mover == Color::Black { ";B[" } else { ";W[" });
    match game.move_at(at) {
        None | Some(Move::Pass) => out.push_str("PA"),
        Some(played) => text::push_move(out, played),
    }
    out.push(']');
    if let Some(notes) = notes {
        push_all(properties_of(notes, mover, false), out);
    }
}

/// In the root, an unknown key would be taken for a tag of the game.
fn properties_of(notes: &Notes, mover: Color, is_root: bool) -> Vec<Property<'_>> {
    let text = |text: &String| (!text.is_empty()).then(|| text.clone());
    let known = [
        ("V", notes.score.map(|score| text::from_side_of(mover, score).discs().to_string())),
        ("MT", notes.time.map(text::seconds)),
        (if mover == Color::Black { "BL" } else { "WL" }, notes.clock.map(text::seconds)),
        ("SD", notes.depth.map(|depth| depth.to_string())),
        ("SN", notes.nodes.map(|nodes| nodes.to_string())),
        ("C", text(&notes.comment)),
        (COMMAND, text(&notes.introduction).filter(|_| is_root).map(|it| format!("before:{it}"))),
    ];
    let known = known.into_iter().filter_map(|(key, value)| Some((key, value?)));
    let others = notes.other.iter().map(|(name, value)| match is_free(name) && !is_root {
        true => (name, value.into()),
        false => (COMMAND, format!("{name}:{value}")),
    });
    known.chain(notes.marks()).chain(notes.drawings()).chain(others).collect()
}

/// Writes the properties of a node. A key may stand there only once, with all its values.
fn push_all(mut properties: Vec<Property>, out: &mut String) {
    let mut places = BTreeMap::new();
    for (place, &(key, _)) in properties.iter().enumerate() {
        places.entry(key).or_insert(place);
    }
    properties.sort_by_key(|(key, _)| places[key]);
    let mut last = "";
    for (key, value) in properties {
        out.extend([if key == last { "" } else { key }, "["]);
        let mut previous = '[';
        for c in text::prose(&value).chars() {
            // A line of a text must not look like the start of another game.
            out.extend((matches!((previous, c), (_, '\\' | ']') | ('(', ';'))).then_some('\\'));
            out.push(c);
            previous = c;
        }
        out.push(']');
        last = key;
    }
}
