//! CSV and its relatives: a header that names the columns, then a game in each row.

use std::sync::Arc;

use super::board;
use super::numbers::NumberLists;
use super::words::{self, Content, moves_in};
use crate::game::{Position, Rules, quoted};
use crate::record::details::with_row;
use crate::record::error::{malformed, refuse};
use crate::record::fields::{Field, Fields};
use crate::record::tabulation::unguarded;
use crate::record::{Game, ReadOptions, RecordError, Row, setup, text};

pub(super) struct Table {
    delimiter: char,
    columns: Vec<Field>,
    names: Arc<[String]>,
    /// The column of moves, if no named one follows it: then the moves may have a cell each.
    open_ended: Option<usize>,
}

impl Table {
    /// The table that this line is the header of, if it is one.
    pub(super) fn with_header(line: &str) -> Option<Table> {
        let mut delimiters = [',', ';', '\t', '|'].into_iter().filter(|&it| line.contains(it));
        delimiters.find_map(|delimiter| {
            let names: Arc<[String]> = split(line, delimiter).into();
            let columns: Vec<Field> = names.iter().map(|name| Field::named(name)).collect();
            let known = columns.iter().filter(|&&column| column != Field::Other).count();
            let has_games = columns.contains(&Field::Moves) || columns.contains(&Field::Board);
            let last = names.iter().rposition(|name| !name.trim().is_empty());
            let open_ended = last.filter(|&last| columns[last] == Field::Moves);
            // A column may be called `d4`, but `moves,f5,d6` is a game.
            let is_game = |list: words::MoveList| {
                let is_run = |name: &String| moves_in(name).is_some_and(|it| it.len() > 1);
                let opens = columns[0] == Field::Moves && list.reach(Position::default()).1 > 1;
                !has_games || opens || names.iter().any(is_run)
            };
            let fits =
                names.len() > 1 && (has_games || known > 1) && !moves_in(line).is_some_and(is_game);
            fits.then_some(Table { delimiter, columns, names, open_ended })
        })
    }

    /// Whether a quoted cell goes on in the next line.
    pub(super) fn is_open(&self, row: &str) -> bool {
        row.matches('"').count() % 2 == 1
            && row.split(self.delimiter).any(|cell| cell.starts_with('"'))
    }

    /// Whether the line has a cell for each column, and a game in its place.
    pub(super) fn fits(&self, row: &str) -> bool {
        let cells = split(row, self.delimiter);
        let holds_game = |(column, cell): (&Field, &String)| match column {
            Field::Moves => words::only_moves(cell).is_some(),
            Field::Board => board::find(cell, Rules::OTHELLO).is_some(),
            _ => false,
        };
        cells.len() == self.columns.len() && self.columns.iter().zip(&cells).any(holds_game)
    }

    /// Whether the line is Markdown's `|---|---|`.
    pub(super) fn is_rule(&self, row: &str) -> bool {
        row.contains(self.delimiter)
            && row.chars().all(|c| c == self.delimiter || "-=+: ".contains(c))
    }

    /// `None` for a line that is not one of the table's rows.
    pub(super) fn read(
        &self,
        row: &str,
        options: ReadOptions,
    ) -> Option<Result<Game, RecordError>> {
        let mut cells = split(row, self.delimiter);
        let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        let is_bare = |cell: &String| cell.trim().is_empty() || words::only_moves(cell).is_some();
        if filled == 0
            || cells.len() == 1
            || cells.len() != self.columns.len() && cells.iter().all(is_bare)
        {
            return None;
        }
        if let Some(moves) = self.open_ended.filter(|&moves| cells.len() > moves + 1)
            && words::only_moves(&cells[moves]).is_some()
            && moves_in(&cells[moves + 1]).is_some()
        {
            let line = cells.split_off(moves).join(" ");
            cells.push(line);
        }
        let has_board = |cell: &str| board::find(cell, options.rules.unwrap_or_default()).is_some();
        let has_game = || cells.iter().any(|cell| moves_in(cell).is_some() || has_board(cell));
        let length =
            cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1);
        let is_short = cells.len() < self.columns.len();
        let game = if length > self.columns.len() {
            Err(malformed(format!(
                "the row has {length} cells, but the header has {}; put a cell with {} in quotes",
                self.columns.len(),
                quoted(&self.delimiter.to_string())
            )))
        } else {
            let cells = cells.iter().map(|cell| unguarded(cell).into());
            game_of_row(&Fields(self.columns.iter().copied().zip(cells).collect()), options)
        };
        // A spreadsheet pads a note with delimiters and has totals, and joined files repeat the header.
        let is_note = |cell: &String| matches!(words::scan(&text::to_ascii(cell)), Content::Prose);
        let is_total = ["total", "totals", "sum"].contains(&&*cells[0].trim().to_lowercase());
        let is_no_game = game.is_err()
            && (filled == 1 && is_note(&cells[0]) && self.columns[0] != Field::Moves
                || (is_short || is_total || length > self.columns.len()) && !has_game()
                || Table::with_header(row).is_some() && !has_game());
        (!is_no_game).then(|| with_row(game, Some(Row { names: Arc::clone(&self.names), cells })))
    }
}

pub(in crate::record) fn game_of_row(
    fields: &Fields,
    options: ReadOptions,
) -> Result<Game, RecordError> {
    let rules = setup::rules(fields.get(Field::Rules), options.rules)?;
    let side = fields.get(Field::Side).unwrap_or("");
    let whole = |cell: &str| super::read_notation(cell, options);
    let board = fields.get(Field::Board).map(text::to_ascii).and_then(|cell| {
        let cell = board::respell(&cell, rules).unwrap_or(cell.into());
        whole(&cell).or_else(|| Some(board_with_side(board::find(&cell, rules)?, side, rules)))
    });
    let (has_board, mut game) =
        (board.is_some(), board.unwrap_or(Ok(Game::new(Position::start(rules))))?);
    let moves = |cell: &str| moves_in(cell).filter(|_| words::link_in(cell).is_none());
    let lists = |field| Vec::from_iter(fields.all(field).filter_map(moves));
    let mut found = lists(Field::Moves);
    // A lone number in such a column is a count of moves.
    if let Some(cell) = fields.get(Field::Moves).filter(|it| text::number(it).is_none()) {
        let mut numbers = NumberLists { are_expected: true, fitting: Vec::new() };
        found.extend(numbers.read(cell, [game.position(); 2], options.numbering).transpose()?);
    }
    let is_unread =
        |cell: &&str| cell.contains(char::is_alphabetic) && words::only_moves(cell).is_none();
    let unread = fields.all(Field::Moves).find(is_unread);
    if found.is_empty() && !has_board {
        let cells = Vec::from_iter(fields.0.iter().map(|(_, cell)| cell.as_str())).join(" ");
        if let Some(read) = whole(&cells) {
            return read.and_then(|mut game| fields.describe(&mut game).map(|()| game));
        } else if unread.is_none() {
            let has_boards = fields.0.iter().any(|(field, _)| *field == Field::Board);
            found = lists(if has_boards { Field::Board } else { Field::Other });
        }
    }
    match (found.as_slice(), unread.or(fields.get(Field::Board).filter(|_| !has_board))) {
        ([list], _) => list.play_on(&mut game)?,
        ([], Some(cell)) => refuse!("{} is neither moves nor a board", quoted(cell)),
        ([], None) if !has_board => refuse!("the row has no moves"),
        ([], None) => {}
        _ => refuse!("several columns hold moves; name just one of them 'moves'"),
    }
    fields.describe(&mut game)?;
    Ok(game)
}

/// The side to move is in the board's own cell, in another, or in both.
fn board_with_side(squares: &str, side: &str, rules: Rules) -> Result<Game, RecordError> {
    let Ok(game) = board::read(squares, rules) else {
        return board::read(&[squares, side].join(" "), rules);
    };
    if words::side(side).is_some_and(|(color, _)| color != game.start().side_to_move()) {
        refuse!("the board gives the move to one side, and the cell {} to the other", quoted(side));
    }
    Ok(game)
}

fn split(row: &str, delimiter: char) -> Vec<String> {
    // Setting up a CSV reader costs more than the rest of a row's work.
    if !row.contains('"') {
        return row.split(delimiter).map(String::from).collect();
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter as u8);
    let cells = builder.from_reader(row.as_bytes()).deserialize().next();
    cells.and_then(Result::ok).unwrap_or_default()
}
