//! Writing games in a chosen format.

use std::io::{self, Write};

use super::lines::LONGEST_RECORD;
use super::tabulation::Tabulation;
use super::{Format, Game, WriteError, WthorNames, drawing, ggf, pgn, plain, setup, sgf, wthor};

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

fn append(
    game: &Game,
    format: Format,
    table: &mut Tabulation,
    out: &mut String,
) -> Result<(), WriteError> {
    match format {
        Format::Transcript => plain::write_transcript(game, out)?,
        Format::Obf => plain::write_obf(game, out)?,
        Format::Diagram => plain::write_diagram(game, out),
        Format::Wthor => {
            return Err(WriteError::Inexpressible("WTHOR is not a text format".into()));
        }
        _ if !setup::is_told_by_board(&game.start()) => {
            return Err(WriteError::cannot_hold(format, "a start that depends on earlier moves"));
        }
        Format::Ggf => ggf::write(game, out),
        Format::Sgf => sgf::write(game, out),
        Format::Pgn => pgn::write(game, out),
        Format::Grid => plain::write_sheet(game, out)?,
        Format::Svg => drawing::write_svg(game, out),
        Format::Csv | Format::Json | Format::JsonLines => table.add(game, format, out),
    }
    // It could not be read again.
    if out.len() > LONGEST_RECORD && matches!(format, Format::Ggf | Format::Sgf | Format::Pgn) {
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
    wthor: Option<wthor::Encoder>,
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
        }
    }

    /// Makes a WTHOR writer number players and events by `names`, adding those that are missing.
    pub(crate) fn with_wthor_names(mut self, names: WthorNames) -> Writer<W> {
        if let Some(encoder) = &mut self.wthor {
            encoder.names = Some(names);
        }
        self
    }

    pub(crate) fn wthor_names(&self) -> Option<&WthorNames> {
        self.wthor.as_ref()?.names.as_ref()
    }

    /// What the format will say about `game` in a way that other programs may misread, or leave out.
    pub(crate) fn caveat(&self, game: &Game) -> Option<&'static str> {
        match self.format {
            Format::Wthor if wthor::black_discs(game).is_none() => Some(
                "the game has no score, and WTHOR needs one; it is saved with 255 discs, which stands for none",
            ),
            Format::Csv if self.table.lacks_columns_of(game) => Some(
                "the row has columns that the first one lacks; they are left out, and JSON would keep them",
            ),
            _ => None,
        }
    }

    /// Adds a game.
    pub fn write(&mut self, game: &Game) -> Result<(), WriteError> {
        if let Some(encoder) = &mut self.wthor {
            return encoder.add(game);
        }
        if self.format == Format::Svg && !self.text.is_empty() {
            return Err(WriteError::cannot_hold(Format::Svg, "a second game"));
        }
        self.text.clear();
        append(game, self.format, &mut self.table, &mut self.text)?;
        Ok(self.output.write_all(self.text.as_bytes())?)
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
