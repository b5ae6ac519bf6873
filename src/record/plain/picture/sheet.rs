//! The grid of a score sheet: each move's number on its square.

use super::frame::Picture;
use super::row::{Cell, color_of, last_move_color};
use crate::game::{Color, Move, Position, Square};
use crate::record::error::{ambiguous, refuse};
use crate::record::fields::{Field, Fields};
use crate::record::{Game, RecordError, setup};

pub(super) fn read(picture: &Picture) -> Result<Game, RecordError> {
    let numbered = |(square, cell): (Square, &Cell)| match *cell {
        Cell::Number(number @ 1..) => Some((number, square)),
        _ => None,
    };
    let mut moves: Vec<_> = picture.rules.grid().zip(&picture.cells).filter_map(numbered).collect();
    moves.sort_unstable();
    if let Some([(number, one), (_, other)]) = moves.windows(2).find(|it| it[0].0 == it[1].0) {
        refuse!(
            "the grid has the number {number} on both {one} and {other}; \
             a score sheet has each once, and a board is drawn with X and O"
        );
    }
    let mut games: Vec<_> = starts(picture)?.into_iter().map(|start| play(start, &moves)).collect();
    games.sort_by_key(Result::is_err);
    if let [Ok(_), Ok(_)] = games[..] {
        let cause =
            "either side could have made the first move; add a line such as 'Black to move'";
        return Err(ambiguous(cause));
    }
    let mut game = games.swap_remove(0)?;
    players(&picture.margins, &game).describe(&mut game)?;
    Ok(game)
}

/// The discs that are drawn, or else the usual start, with each side that may be to move.
fn starts(picture: &Picture) -> Result<Vec<Position>, RecordError> {
    let rules = picture.rules;
    let symbol = |cell: &Cell| match *cell {
        Cell::Sign('#') => '#',
        Cell::Sign(sign) => color_of(sign).or(last_move_color(sign)).map_or('-', Color::symbol),
        _ => '-',
    };
    let squares: String = picture.cells.iter().map(symbol).collect();
    let start = |side: Color| setup::board(&format!("{squares} {}", side.symbol()), rules);
    let discs = squares.matches(['X', 'O']).count() as u32;
    let usual = Position::start(rules);
    // Under a sheet from the usual start, a side that is named is the one to move at its end.
    if discs == 0 && !rules.free_start || start(Color::Black)? == usual {
        return Ok(vec![usual]);
    }
    match picture.captions.side()? {
        Some(side) => Ok(vec![start(side)?]),
        None if discs == 4 => Ok(vec![start(Color::Black)?]),
        None => {
            let both = [start(Color::Black)?, start(Color::White)?];
            Ok(both.into_iter().filter(|start| !start.must_pass()).collect())
        }
    }
}

fn play(start: Position, moves: &[(u32, Square)]) -> Result<Game, RecordError> {
    let mut game = Game::new(start);
    let mut last = None;
    for &(number, square) in moves {
        // Some sheets give a pass a number.
        let skipped = last.map_or(0, |last| number - last - 1);
        if skipped > u32::from(game.position().must_pass()) {
            return Err(game.at_next_move(format!("the grid has no number {}", number - skipped)));
        }
        game.push_recorded(None, Move::Place(square).into())?;
        last = Some(number);
    }
    Ok(game)
}

/// Two names beside the grid, each with its discs. Black's is the first, unless the board says not.
fn players(margins: &[String], game: &Game) -> Fields {
    let named = |margin: &String| {
        let (name, discs) = margin.rsplit_once(' ')?;
        Some((name.trim().to_owned(), discs.parse::<u32>().ok()?))
    };
    let mut fields = Fields::default();
    let Ok(mut players) = <[_; 2]>::try_from(margins.iter().filter_map(named).collect::<Vec<_>>())
    else {
        return fields;
    };
    let (position, [first, second]) = (game.position(), [players[0].1, players[1].1]);
    let lead = position.count(Color::Black).cmp(&position.count(Color::White));
    let is_reversed = position.is_over() && lead.is_ne() && lead == second.cmp(&first);
    if players[0].0.eq_ignore_ascii_case("white") || is_reversed {
        players.reverse();
    }
    for (color, (name, discs)) in [Color::Black, Color::White].into_iter().zip(players) {
        fields.set(Field::Discs(color), &discs.to_string());
        if !name.eq_ignore_ascii_case(&color.to_string()) {
            fields.set(Field::Player(color), &name);
        }
    }
    fields
}
