//! Tables of positions with their scores, such as `solve --csv` writes, as data to learn from.

use std::io::Read;
use std::path::Path;

use bytemuck::{Pod, Zeroable};

use super::TrainError;
use crate::game::bits::Board;
use crate::game::{Basis, Rules, quoted};
use crate::record::{Game, Reader};

/// A board as a position keeps it, and the mover's score in hundredths of a disc.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Labelled {
    pub(super) own: u128,
    pub(super) foe: u128,
    pub(super) score: i16,
}

/// Whether a file that begins with `start` is a table. A frame has its version in bytes 8 to 11,
/// and no text has three zeros together.
pub(super) fn is_text(start: &[u8]) -> bool {
    start.len() >= 12 && !start[9..12].iter().all(|&byte| byte == 0) && !start.starts_with(b"OFLK")
}

/// The rows that have something to learn from, with their rules.
pub(super) fn read(
    path: &Path,
    source: impl Read + Send + 'static,
    rules: Option<Rules>,
) -> impl Iterator<Item = Result<(Rules, Labelled), TrainError>> {
    let mut reader = Reader::new(source).with_rules(rules);
    let rows = std::iter::from_fn(move || reader.next_located()).map(|row| {
        let (game, location) = row.map_err(|error| error.to_string())?;
        labelled(&game).map_err(|cause| format!("{location}: {cause}"))
    });
    rows.filter_map(Result::transpose)
        .map(|row| row.map_err(|cause| TrainError::Table { path: path.into(), cause }))
}

fn labelled(game: &Game) -> Result<Option<(Rules, Labelled)>, String> {
    let cell = |wanted: &str| {
        let row = game.row.as_ref()?;
        let at = row.names.iter().position(|name| name.trim().eq_ignore_ascii_case(wanted))?;
        Some(row.cells.get(at)?.trim())
    };
    let text = cell("score")
        .ok_or("not an Outflank training data file, nor a table with a score column")?;
    let (mut position, rules) = (game.position(), game.rules());
    let most = f64::from(rules.playable().count_ones());
    // Spreadsheets write a decimal comma in many countries, and word processors a true minus sign.
    let discs = text.replace(',', ".").replace('−', "-").parse::<f64>().ok();
    let mut discs = discs.filter(|discs| discs.abs() <= most).ok_or_else(|| {
        format!("the score {} is not a number of discs from -{most} to {most}", quoted(text))
    })?;
    let is_bound =
        |basis: &&str| [Basis::Wld, Basis::Bound].iter().any(|one| one.to_string() == *basis);
    if let Some(basis) = cell("basis").filter(is_bound) {
        return Err(format!("a score of basis {basis} is only a bound"));
    }
    // Later ranks are the scores of worse moves, and not of the position.
    if position.is_over() || cell("rank").is_some_and(|rank| rank != "1") {
        return Ok(None);
    }
    if position.must_pass() {
        (position, discs) = (position.children()[0].1, -discs);
    }
    let Board { own, foe } = position.board();
    Ok(Some((rules, Labelled { own, foe, score: (discs * 100.0).round() as i16 })))
}
