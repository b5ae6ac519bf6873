//! The established English names of openings. `docs/database.md` gives their sources.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Move, Position, Rules};

/// A line for each opening: its moves, its usual name, and after commas any others.
const TABLE: &str = include_str!("opening_names.txt");
/// No name with a whole game after it is longer.
const LONGEST_TEXT_BYTES: usize = 400;

static OPENINGS: LazyLock<Vec<NamedOpening>> =
    LazyLock::new(|| TABLE.lines().map(NamedOpening::parse).collect());

static BY_POSITION: LazyLock<HashMap<Position, &NamedOpening>> =
    LazyLock::new(|| OPENINGS.iter().map(|it| (it.position.canonical().0, it)).collect());

/// An opening of standard Othello. Its name belongs to a position, however that is reached or mirrored.
///
/// ```
/// use outflank::{Game, NamedOpening};
///
/// let tiger = NamedOpening::called("tiger").unwrap();
/// assert_eq!((tiger.name(), tiger.moves()), ("Tiger", "f5d6c3d3c4"));
///
/// let mirrored: Game = "e6f4c3c4d3".parse()?;
/// assert_eq!(mirrored.opening(), Some(tiger));
/// assert_eq!(NamedOpening::at(&mirrored.position()), Some(tiger));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct NamedOpening {
    pub(crate) moves: &'static str,
    names: &'static str,
    position: Position,
}

impl NamedOpening {
    fn parse(line: &'static str) -> NamedOpening {
        let (moves, names) = line.split_once(' ').expect("the table has two columns");
        let position = Position::default().play_line(moves).expect("the table's lines are legal");
        NamedOpening { moves, names: names.trim(), position }
    }

    /// Every opening that has a name.
    pub fn all() -> &'static [NamedOpening] {
        &OPENINGS
    }

    /// The usual way there, from f5.
    pub fn moves(&self) -> &'static str {
        self.moves
    }

    /// The position after those moves.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The usual name.
    pub fn name(&self) -> &'static str {
        self.names().next().unwrap_or_default()
    }

    /// The usual name, then the others.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split(", ")
    }

    /// The opening that has just this position.
    pub fn at(position: &Position) -> Option<&'static NamedOpening> {
        (position.rules() == Rules::OTHELLO)
            .then(|| BY_POSITION.get(&position.canonical().0))?
            .copied()
    }

    /// The last opening that a game's `positions` pass through.
    pub(crate) fn along(
        positions: impl IntoIterator<Item = Position>,
    ) -> Option<&'static NamedOpening> {
        positions.into_iter().filter_map(|position| NamedOpening::at(&position)).last()
    }

    /// The opening with this name, in any case and with any punctuation.
    pub fn called(name: &str) -> Option<&'static NamedOpening> {
        let wanted = spelling(name);
        OPENINGS.iter().find(|opening| opening.names().any(|name| spelling(name) == wanted))
    }

    /// The moves that a name stands for, with any that follow it, as in `Tiger f4 f6`. `None` for
    /// other text, and where the name only labels a whole game, as in `Tiger f5d6c3d3c4`.
    pub(crate) fn spell_out(text: &str) -> Option<String> {
        if text.len() > LONGEST_TEXT_BYTES || text.trim().contains('\n') {
            return None;
        }
        let mut ends = text.match_indices(' ').map(|(index, _)| index).chain([text.len()]);
        let (opening, rest, moves) = ends.find_map(|end| {
            let (name, rest) = text.split_at(end);
            let moves = Move::parse_list(rest).ok()?;
            Some((NamedOpening::called(name)?, rest, moves))
        })?;
        let is_label = Position::default().play_line(rest).is_ok()
            && (opening.is_reached_by(&moves) || opening.position.play_line(rest).is_err());
        (!is_label).then(|| format!("{}{rest}", opening.moves))
    }

    fn is_reached_by(&self, moves: &[Move]) -> bool {
        let mut moves = moves.iter();
        std::iter::successors(Some(Position::default()), |at| at.play(*moves.next()?).ok())
            .any(|position| position.canonical().0 == self.position.canonical().0)
    }
}

/// What counts in a name: its letters and digits, without the words that people add or leave out.
fn spelling(name: &str) -> String {
    let letters = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let letters = letters.strip_prefix("the").unwrap_or(&letters);
    letters.replace("opening", "").replace("variation", "")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name_at(line: &str) -> Option<&'static str> {
        NamedOpening::at(&Position::default().play_line(line).unwrap()).map(NamedOpening::name)
    }

    #[test]
    fn each_name_has_a_position_of_its_own_and_leads_back_to_it() {
        assert!(OPENINGS.len() >= 60);
        assert_eq!(BY_POSITION.len(), OPENINGS.len());
        for opening in NamedOpening::all() {
            for name in opening.names() {
                assert_eq!(NamedOpening::spell_out(name).as_deref(), Some(opening.moves), "{name}");
            }
        }
    }

    #[test]
    fn a_name_is_found_by_any_mirror_image_and_order_of_moves() {
        for line in ["f5d6c3d3c4", "c4e3f6e6f5", "d3c5f6f5e6", "e6f4c3c4d3", "f5d6c4d3c3"] {
            assert_eq!(name_at(line), Some("Tiger"), "{line}");
        }
        assert_eq!(name_at("f5f6e6f4c3"), Some("Buffalo"));
        assert_eq!(name_at("f5d6c3d3c4f4"), None);
    }

    #[test]
    fn moves_after_a_name_go_on_from_it_unless_they_are_the_whole_game() {
        for (text, moves) in [
            ("the RACCOON dog opening", Some("f5f6e6d6d7")),
            ("leaders tiger", Some("f5d6c3d3c4f4e6")),
            ("Tiger f4 f6", Some("f5d6c3d3c4 f4 f6")),
            ("Diagonal e6 d6", Some("f5f6 e6 d6")),
            ("Tiger a1", Some("f5d6c3d3c4 a1")),
            ("Diagonal c4 c3", None),
            ("Tiger f5d6c3d3c4f4", None),
            ("Tiger\nf5d6", None),
            ("Tigre", None),
            ("f5d6", None),
            ("", None),
        ] {
            assert_eq!(NamedOpening::spell_out(text).as_deref(), moves, "{text}");
        }
    }
}
