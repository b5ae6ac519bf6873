//! Writing games in a chosen format.

use std::io::{self, Write};

use super::lines::LONGEST_RECORD;
use super::tabulation::Tabulation;
use super::{Format, Game, Loss, WriteError, drawing, ggf, pgn, plain, setup, sgf, wthor};
use crate::game::{Passing, Position, Rules};

impl Game {
    /// The game in a text format, without a line end after it.
    pub fn to_text(&self, format: Format) -> Result<String, WriteError> {
        let mut text = String::new();
        let mut table = Tabulation::default();
        append(self, format, &mut table, &mut text)?;
        text.push_str(&table.end(format));
        text.truncate(text.trim_end().len());
        Ok(text)
    }
}

/// Refuses a game that would read back from `format` under other rules, or from another start.
fn check(game: &Game, format: Format) -> Result<(), WriteError> {
    let (rules, start) = (game.rules(), game.start());
    let holds_rules = match format {
        Format::Wthor => rules == Rules::OTHELLO,
        // These name no rules, so they hold only those that a board shows.
        Format::Transcript | Format::Obf => {
            Rules { holes: 0, ..rules.without_start() } == Rules::OTHELLO
        }
        Format::Grid => !rules.one_way && rules.passing != Passing::AtWill,
        _ => true,
    };
    let has_discs_of =
        |other: Position| rules.grid().all(|at| start.disc_at(at) == other.disc_at(at));
    let what = match format {
        _ if !holds_rules => &format!("the rules {rules}; GGF, SGF and PGN can"),
        Format::Wthor if start != Position::default() => "a game from a set-up position",
        Format::Diagram => return Ok(()),
        _ if !setup::is_told_by_board(&start) => "a start that depends on earlier moves",
        Format::Grid if start != Position::start(rules) && has_discs_of(Position::start(rules)) => {
            "the usual start with White to move"
        }
        _ => return Ok(()),
    };
    Err(WriteError::cannot_hold(format, what))
}

fn append(
    game: &Game,
    format: Format,
    table: &mut Tabulation,
    out: &mut String,
) -> Result<(), WriteError> {
    check(game, format)?;
    match format {
        Format::Transcript => plain::write_transcript(game, out),
        Format::Obf => plain::write_obf(game, out),
        Format::Diagram => plain::write_diagram(game, out),
        Format::Wthor => {
            return Err(WriteError::Inexpressible("WTHOR is not a text format".into()));
        }
        Format::Ggf => ggf::write(game, out),
        Format::Sgf => sgf::write(game, out),
        Format::Pgn => pgn::write(game, out),
        Format::Grid => plain::write_sheet(game, out),
        Format::Svg => drawing::write_svg(game, out),
        Format::Csv | Format::Json | Format::JsonLines => table.add(game, format, out),
    }
    // It could not be read again.
    if out.len() > LONGEST_RECORD && format.is_full_record() {
        return Err(WriteError::cannot_hold(format, "a game of more than 1 MiB"));
    }
    Ok(())
}

/// Writes games one after another. The output is complete only after [`Writer::finish`].
pub struct Writer<W> {
    output: W,
    format: Format,
    text: String,
    table: Tabulation,
    pub(super) wthor: Option<wthor::Encoder>,
    loss: Loss,
    /// What is lost not through the format alone, but through the games that share the output.
    pub(crate) shared_loss: Loss,
}

impl<W: Write> Writer<W> {
    /// A writer to `output`, which it does not buffer.
    pub fn new(output: W, format: Format) -> Writer<W> {
        Writer {
            output,
            format,
            text: String::new(),
            table: Tabulation::default(),
            wthor: (format == Format::Wthor).then(wthor::Encoder::new),
            loss: Loss::default(),
            shared_loss: Loss::default(),
        }
    }

    /// Adds a game.
    pub fn write(&mut self, game: &Game) -> Result<(), WriteError> {
        if let Some(encoder) = &mut self.wthor {
            check(game, Format::Wthor)?;
            encoder.add(game, &mut self.shared_loss)?;
        } else if self.format == Format::Svg && !self.text.is_empty() {
            return Err(WriteError::cannot_hold(Format::Svg, "a second game"));
        } else {
            self.text.clear();
            append(game, self.format, &mut self.table, &mut self.text)?;
            self.output.write_all(self.text.as_bytes())?;
        }
        if self.table.has_dropped_cells {
            self.shared_loss.add("columns that the first row lacks");
        }
        self.loss.add_game(game, self.format);
        Ok(())
    }

    /// What the output lacks of the games so far, and of the records that they were read from.
    pub fn loss(&self) -> Loss {
        let mut loss = self.loss.clone();
        loss.join(&self.shared_loss);
        loss
    }

    /// A sentence on what other programs may misread in the output so far.
    pub fn caveat(&self) -> Option<&'static str> {
        self.wthor.as_ref()?.has_game_without_score.then_some(
            "a game has no score, and WTHOR needs one; it is saved with 255 discs, which stands for none",
        )
    }

    /// Completes and flushes the output, and hands it back.
    pub fn finish(mut self) -> io::Result<W> {
        if let Some(encoder) = self.wthor {
            encoder.finish(&mut self.output)?;
        }
        self.output.write_all(self.table.end(self.format).as_bytes())?;
        self.output.flush()?;
        Ok(self.output)
    }
}
