//! Writing the games of an input in another format, without losing any of it unannounced.

mod tidying;

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

pub(crate) use tidying::{Sameness, Tidying};

use super::batch::PositionChoice;
use super::jobs::warn;
use crate::record::{Entry, Format, GameFile, Input, InputError, Loss, Reader, WriteError, Writer};

pub(crate) struct Conversion<'a> {
    pub(crate) input: Input,
    pub(crate) format: Format,
    /// Where each game is cut off.
    pub(crate) cut: PositionChoice,
    pub(crate) tidying: &'a mut Tidying,
    /// Hears of each game that is read, and with an error of each that is left out for it.
    pub(crate) watch: &'a mut dyn FnMut(Option<InputError>),
}

#[derive(Default)]
struct Counts {
    written: u64,
    refused: u64,
    /// The games that end before the cut, and the first of them.
    short: u64,
    first_short: Option<InputError>,
    /// The games that came from the output's own file, and what the output lacks of them.
    own_games: u64,
    own_loss: Loss,
}

impl Counts {
    fn warn_of_short_games(&self) {
        match (self.short, &self.first_short) {
            (_, None) => {}
            (1, Some(only)) => warn(format!("left out a game that ends before the cut: {only}")),
            (count, Some(first)) => {
                warn(format!("left out {count} games that end before the cut, such as {first}"));
            }
        }
    }
}

impl Conversion<'_> {
    /// Nobody expects a rating in a transcript, so a stream warns only of annotations and surprises.
    pub(crate) fn write_to(mut self, output: impl Write) -> io::Result<()> {
        let mut writer = Writer::new(output, self.format);
        let counts = self.copy(&mut writer, &[])?;
        counts.warn_of_short_games();
        let mut loss = writer.loss().annotations();
        loss.join(&writer.shared_loss);
        warn_of("the output", &loss, writer.caveat());
        writer.finish().map(drop)
    }

    /// Writes the whole file, or leaves it as it was. Only `force` replaces one without the games
    /// that were refused. `own` names the sources that are this file: it must lose nothing.
    pub(crate) fn save(mut self, path: &Path, force: bool, own: &[Arc<str>]) -> io::Result<()> {
        let mut file = GameFile::create(path, self.format)?;
        let counts = self.copy(&mut file.writer, own)?;
        counts.warn_of_short_games();
        let Counts { written, refused, own_games, mut own_loss, .. } = counts;
        // The file to be replaced may hold the only copy of a game that was left out.
        if written == 0 {
            return Err(io::Error::other("not written, since no game could be converted"));
        } else if refused > 0 && path.exists() && !force {
            let cause = "not replaced, since games were left out; --force replaces it all the same";
            return Err(io::Error::other(cause));
        }
        let (mut loss, mut own_read) = (file.loss(), 0);
        for source in &self.input.finished {
            loss.join(&source.loss);
            if own.contains(&source.name) {
                own_read += source.games;
                own_loss.join(&source.loss);
                own_loss.join(&file.writer.shared_loss);
                // The wrong guess would be there for good.
                source.has_guessed_encoding.then(|| own_loss.add("its encoding, which is a guess"));
            }
        }
        (own_read > own_games).then(|| own_loss.add("games"));
        if !own_loss.is_empty() {
            return Err(io::Error::other(would_lose(&own_loss)));
        }
        let caveat = file.caveat();
        file.finish()?;
        warn_of(&crate::record::plain_text(&path.to_string_lossy()), &loss, caveat);
        Ok(())
    }

    fn copy(&mut self, writer: &mut Writer<impl Write>, own: &[Arc<str>]) -> io::Result<Counts> {
        let mut counts = Counts::default();
        while let Some(read) = self.input.next() {
            let cut = read.map(|entry| self.cut(entry, own, &mut counts));
            let refusal = match cut.map(|entry| self.tidying.take(entry?)) {
                Ok(Some(entry)) => self.write(entry, writer, own, &mut counts)?,
                Ok(None) => None,
                Err(error) => Some(error),
            };
            counts.refused += u64::from(refusal.is_some());
            (self.watch)(refusal);
        }
        // As with a filter, it is a fault if nothing is left.
        if let Some(mut first) = counts.first_short.take_if(|_| counts.written == 0) {
            first.cause.push_str(if counts.short > 1 {
                ", and no other game gets so far"
            } else {
                ""
            });
            (self.watch)(Some(first));
        }
        Ok(counts)
    }

    /// `None` for a game that ends before the cut, as a wipe-out in any archive may.
    fn cut(&self, mut entry: Entry, own: &[Arc<str>], counts: &mut Counts) -> Option<Entry> {
        if self.cut.ply.is_none() && self.cut.empties.is_none() {
            return Some(entry);
        }
        match self.cut.first_ply(&entry.game) {
            Ok(ply) => {
                if ply < entry.game.turns().len() && own.contains(&entry.origin.source) {
                    counts.own_loss.add("moves");
                }
                entry.game.truncate(ply);
                Some(entry)
            }
            Err(cause) => {
                counts.short += 1;
                counts.first_short.get_or_insert_with(|| entry.origin.error(cause));
                None
            }
        }
    }

    /// Returns why the format cannot express the game, if it cannot.
    fn write(
        &self,
        Entry { game, origin }: Entry,
        writer: &mut Writer<impl Write>,
        own: &[Arc<str>],
        counts: &mut Counts,
    ) -> io::Result<Option<InputError>> {
        match writer.write(&game) {
            Ok(()) => counts.written += 1,
            Err(WriteError::Io(error)) => return Err(error),
            Err(inexpressible) => return Ok(Some(origin.error(inexpressible))),
        }
        if own.contains(&origin.source) {
            counts.own_games += 1;
            counts.own_loss.add_game(&game, self.format);
        }
        Ok(None)
    }
}

/// The one warning about an output.
pub(crate) fn warn_of(output: &str, loss: &Loss, caveat: Option<&str>) {
    let left_out = (!loss.is_empty()).then(|| format!("{output} leaves out {loss}"));
    let parts = Vec::from_iter(left_out.as_deref().into_iter().chain(caveat));
    if !parts.is_empty() {
        warn(parts.join("; "));
    }
}

fn would_lose(loss: &Loss) -> String {
    format!("this is an input, which would lose {loss}; write another file")
}

/// Refuses to save over the file that a game came from, if `format` or that game lacks any of it.
pub(crate) fn check_rewriting(path: &Path, format: Format) -> Result<(), String> {
    let Ok(mut reader) = Reader::open(path) else { return Ok(()) };
    let mut loss =
        reader.next().and_then(Result::ok).map(|it| it.loss_in(format)).unwrap_or_default();
    reader.next().inspect(|_| loss.add("games"));
    loss.join(&reader.loss());
    reader.assumed_encoding().inspect(|_| loss.add("its encoding, which is a guess"));
    if loss.is_empty() { Ok(()) } else { Err(would_lose(&loss)) }
}
