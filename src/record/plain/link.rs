//! Links to a board on the web. Their parameters are read like the cells of a table's row.

use std::borrow::Cow;

use super::{board, table, words};
use crate::game::Position;
use crate::record::fields::{Field, Fields};
use crate::record::{Game, ReadOptions, RecordError};

/// `None` unless the line has a link that holds a game.
pub(super) fn read(line: &str, options: ReadOptions) -> Option<Result<Game, RecordError>> {
    let (link, rules) = (words::link_in(line)?, options.rules.unwrap_or_default());
    let (path, query) = link.split_once(['?', '#']).unwrap_or((link, ""));
    let pairs = format!("{}&{}", path.replace('/', "&"), query.replace(['#', '?'], "&"));
    let field = |(key, value): (Cow<str>, Cow<str>)| match key.to_lowercase().replace('_', "") {
        _ if value.is_empty() => Some((Field::Other, key.into())),
        key if key == "startcolor" => Some((Field::Side, value.into())),
        // A colour such as f5f6e6 looks like moves.
        key if key.contains("colo") => None,
        key => Some((Field::named(key.trim_start_matches("start")), value.into())),
    };
    let mut fields = Fields(form_urlencoded::parse(pairs.as_bytes()).filter_map(field).collect());
    // What no known key holds may be under another, or in the path.
    let mut adopt = |wanted: Field, fits: &dyn Fn(&str) -> bool| {
        // A forum has a `board=12` too.
        let known = fields.get(wanted).filter(|it| wanted == Field::Moves || it.len() >= 16);
        let value = known.or_else(|| fields.all(Field::Other).find(|it| fits(it)));
        value.map(String::from).map(|value| fields.set(wanted, &value)).is_some()
    };
    let has_board = adopt(Field::Board, &|value| board::respell(value, rules).is_some());
    let has_moves = adopt(Field::Moves, &|value| {
        let list = words::only_moves(value).unwrap_or_default();
        list.len() > 1 && (has_board || list.reach(Position::start(rules)).1 > 1)
    });
    (has_board || has_moves).then(|| {
        fields.0.retain(|(field, value)| *field != Field::Other && words::link_in(value).is_none());
        let mut game = table::game_of_row(&fields, options)?;
        board::read_part(line.split_once(link).map_or("", |(_, after)| after), &mut game)?;
        Ok(game)
    })
}
