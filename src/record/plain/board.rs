//! Boards on one line of plain text, with moves or answers after them.

use super::notes;
use super::picture::Captions;
use super::words::{self, Content, is_separator, side};
use crate::game::{Color, Move, Rules, Square, fen, quoted};
use crate::record::error::{ambiguous, malformed, refuse};
use crate::record::{Answer, Game, RecordError, setup, text};

/// Fewer board symbols than this are taken for a word or a decoration.
const FEWEST_SYMBOLS: usize = 8;

fn is_symbol(c: char) -> bool {
    matches!(c, '-' | '.' | '#') || Color::from_symbol(c).is_some()
}

/// Whether a word is part of a board, if perhaps a mistyped one.
fn is_board_word(word: &str) -> bool {
    let start = || word.chars().take(16);
    let (length, symbols) = (start().count(), start().filter(|&c| is_symbol(c)).count());
    symbols == length
        || length >= FEWEST_SYMBOLS && 4 * symbols >= 3 * length && !words::square_at(word, 0)
}

/// The text from the board on, if the line has one.
pub(super) fn find(line: &str, rules: Rules) -> Option<&str> {
    let (mut start, mut offset) = (None, 0);
    let (mut count, mut has_disc) = (0, false);
    for piece in line.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        if is_board_word(word) {
            if start.is_none() && !word.is_empty() {
                start = Some(offset);
            }
            count += word.len();
            // The side to move has a disc's letter too, which lets an empty board through.
            has_disc |= word.contains(['X', 'x', 'O', 'o', 'W', 'w']);
            if has_disc && (count >= FEWEST_SYMBOLS.max(rules.width().into())) {
                return start.map(|start| &line[start..]);
            }
        } else {
            (start, count, has_disc) = (None, 0, false);
        }
        offset += piece.len();
    }
    None
}

/// Whether the line of a board has a word that no game keeps, such as an id, a score or a remark.
pub(super) fn has_remark(line: &str) -> bool {
    let is_kept = |word: &str| {
        is_board_word(word)
            || words::square_at(word, 0)
            || word.contains(':') && word.ends_with(char::is_numeric)
            || ["black", "white", "to", "move", "pass"].contains(&&*word.to_lowercase())
    };
    !line.split(is_separator).all(is_kept)
}

/// Whether the `#` at `index` is one of the squares of a board.
pub(super) fn has_hole_at(line: &str, index: usize, rules: Rules) -> bool {
    let count = |text: &str| text.chars().filter(|&c| !is_separator(c)).count();
    let in_board = |board: &str| {
        // `# ` comments out a whole board, or a row of one.
        let is_commented_out = board.starts_with("# ")
            && (count(board) < rules.grid().count() || read(&board[2..], rules).is_ok());
        let before = line.get(line.len() - board.len()..index);
        !is_commented_out && before.is_some_and(|before| count(before) < rules.grid().count())
    };
    find(line, rules).is_some_and(in_board)
}

/// A board that is one word, in our own signs and with its side to move after it.
pub(super) fn respell(line: &str, rules: Rules) -> Option<String> {
    const NAMES: [char; 4] = ['B', 'W', 'b', 'w'];
    let size = rules.grid().count();
    let is_squares = |squares: &str| {
        squares.chars().all(|c| is_symbol(c) || "0Ee_".contains(c))
            && squares.contains(|c| Color::from_symbol(c).is_some())
    };
    let word = line.split(is_separator).find(|word| word.get(..size).is_some_and(is_squares))?;
    let mut before = &line[..line.find(word)?];
    // Only a letter that the squares do not use can be told from a1.
    if word.len() == size + 1 && word.rfind(NAMES) == Some(0) && is_squares(&word[1..]) {
        before = &line[..=before.len()];
    }
    let (squares, after) = line[before.len()..].split_at(size);
    let squares = squares.replace(['E', 'e', '_'], "-");
    let zero = match (squares.contains(['O', 'o', 'W', 'w']), squares.contains(['-', '.'])) {
        (false, true) if squares.contains('0') => "O",
        (true, false) => "-",
        _ => "0",
    };
    let is_zero_next = after.split(is_separator).find(|word| !word.is_empty()) == Some("0");
    let after =
        if zero == "O" && is_zero_next { after.replacen('0', "O", 1) } else { after.into() };
    let leading = || {
        let mut captions = Captions::default();
        let last = before.split([',', ';', '|', '\t']).rfind(|cell| !cell.trim().is_empty())?;
        captions.read_last(last.trim_start_matches(|c: char| c.is_numeric() || c == '.').trim());
        captions.side().ok()?
    };
    // Training data has a score in that place, and X to move. 1 and -1 may be codes for a side.
    let is_score = text::number(after.trim_matches(is_separator)).is_some_and(|it| it.abs() != 1.0);
    let scored = (is_score && !squares.contains(NAMES)).then_some(Color::Black);
    let lacks_side = side(&after).is_none() && after.chars().next().is_none_or(is_separator);
    let side = lacks_side.then(|| leading().or(scored)).flatten();
    let side = side.map_or(String::new(), |side| format!(" {}", side.symbol()));
    Some([squares.replace('0', zero), side, after].concat())
}

/// Reads a line that is a FEN, perhaps in a command such as `position fen FEN moves f5`.
pub(super) fn read_fen(line: &str, given: Option<Rules>) -> Option<Result<Game, RecordError>> {
    let is_disc = |c| c != '*' && Color::from_symbol(c).is_some();
    let is_fen = |word: &&str| {
        word.matches('/').count() >= 3
            && (word.contains(['p', 'P'])
                || word.contains(is_disc) && word.contains(char::is_numeric))
            && word.chars().all(|c| c.is_ascii_digit() || is_disc(c) || "pP/*[]-".contains(c))
    };
    let placement = line.split_whitespace().take(3).find(is_fen)?;
    let (_, written) = line.split_once(placement)?;
    let placement = placement.replace(['X', 'x', 'B', 'b'], "p").replace(['O', 'o', 'W', 'w'], "P");
    let (written, moves) = written.split_once(" moves").unwrap_or((written, ""));
    let size = placement.matches('/').count() + 1;
    let written = format!("{placement}{}", written.trim_end_matches([';', '"']));
    let rules = given.map_or_else(|| format!("{size}x{size}").parse(), Ok);
    Some(rules.map_err(RecordError::from).and_then(|rules| {
        let mut game = Game::new(fen::parse(&written, rules).map_err(malformed)?);
        read_part(&moves.replace("P@", ""), &mut game).map(|()| game)
    }))
}

/// Reads a board, its side to move, and any moves and answers after that.
pub(super) fn read(text: &str, rules: Rules) -> Result<Game, RecordError> {
    let size = rules.grid().count();
    let mut symbols = text.char_indices().filter(|&(_, c)| !is_separator(c));
    let squares: String = symbols.by_ref().take(size).map(|(_, c)| c).collect();
    let after = symbols.next().map_or("", |(index, _)| &text[index..]);
    let is_clean =
        |rest: &str| side(rest).is_none_or(|(_, more)| more.starts_with(' ') && more.len() > 2);
    let Some((color, rest)) =
        side(after).filter(|(_, rest)| squares.chars().all(is_symbol) && is_clean(rest))
    else {
        return match text.strip_prefix(&squares).filter(|rest| Square::split_off(rest).is_some()) {
            Some(moves) if squares.chars().all(is_symbol) => {
                read_without_side(&squares, moves, rules)
            }
            _ => Err(diagnose(text, rules)),
        };
    };
    read_after(&squares, color, rest, rules)
}

/// Reads the moves and answers in `rest`, after `squares` with `side` to move.
pub(super) fn read_after(
    squares: &str,
    side: Color,
    rest: &str,
    rules: Rules,
) -> Result<Game, RecordError> {
    let mut game = Game::new(setup::board(&format!("{squares} {}", side.symbol()), rules)?);
    rest.split(';').try_for_each(|part| read_part(part, &mut game)).map(|()| game)
}

/// Cassio runs a board straight into the moves, which then have to tell who began.
fn read_without_side(squares: &str, moves: &str, rules: Rules) -> Result<Game, RecordError> {
    let [black, white] =
        [Color::Black, Color::White].map(|it| read_after(squares, it, moves, rules));
    match (black, white) {
        (Ok(black), Ok(white)) if black.start().must_pass() => Ok(white),
        (Ok(_), Ok(white)) if !white.start().must_pass() => {
            Err(ambiguous("either side could have made these moves; put X or O after the board"))
        }
        (Err(black), Err(white)) if white.move_number > black.move_number => Err(white),
        (Err(_), Ok(white)) => Ok(white),
        (black, _) => black,
    }
}

fn diagnose(text: &str, rules: Rules) -> RecordError {
    let words = text.split(';').next().unwrap_or(text).split(is_separator);
    let board: String =
        words.take_while(|word| word.chars().count() == 1 || is_board_word(word)).collect();
    match setup::board(&board, rules) {
        _ if board.chars().count() == rules.grid().count() => malformed(format!(
            "malformed board: expected {} squares and then the side to move, X or O; one is missing",
            board.chars().count()
        )),
        Err(fault) => fault,
        Ok(_) => malformed(format!("malformed board: {} has no clear side to move", quoted(text))),
    }
}

/// Reads what stands between semicolons: answers such as `G8:+18`, or moves.
pub(super) fn read_part(part: &str, game: &mut Game) -> Result<(), RecordError> {
    let part = part.trim_matches(is_separator);
    let is_answer =
        part.split_once(':').is_some_and(|(played, _)| played.trim().parse::<Move>().is_ok())
            && (!game.rules().one_way
                || part.matches(':').count() > 1 && part.ends_with(|c: char| c.is_ascii_digit()));
    let no_answer = |text: &str| refuse!("{} is not an answer such as g8:+18", quoted(text));
    if !is_answer {
        // In `a1 or c4 is best` the squares are part of a remark, and so is an answer's line.
        let is_word =
            |word: &str| word == "or" || word.len() > 2 && !word.contains(char::is_numeric);
        let is_remark = |list: &words::MoveList| {
            let is_sentence = list.has_words_beside && part.split(' ').any(is_word);
            is_sentence && !part.contains(':') && list.len() <= 2 && !list.reach(game.position()).0
        };
        return match words::scan(part) {
            Content::Moves(list) if notes::is_answer(part) || is_remark(&list) => Ok(()),
            Content::Moves(list) if game.answers.is_empty() => list.play_on(game),
            Content::Moves(_) => no_answer(part),
            Content::Prose if part.contains(':') && part.len() <= 8 => no_answer(part),
            _ => Ok(()),
        };
    }
    let entries = part.replace(": ", ":").replace(" :", ":");
    for entry in entries.split(is_separator).filter(|entry| !entry.is_empty()) {
        let answer = entry
            .rsplit_once(':')
            .and_then(|(played, discs)| Some((played.parse().ok()?, text::number(discs)?)));
        match answer.map(|(played, discs)| (played, text::score_of(discs))) {
            // Edax closes a list with `--:-127`.
            Some((Move::Pass, None)) => {}
            Some((played, Some(score))) => match game.position().play(played) {
                Ok(_) => game.answers.push(Answer { played, score }),
                Err(_) if played == Move::Pass && game.position().is_over() => {}
                Err(illegal) => refuse!("the answer {}: {illegal}", quoted(entry)),
            },
            _ => return no_answer(entry),
        }
    }
    Ok(())
}
