//! `outflank.Position`.

use outflank::{Color, Format, Move, NamedOpening, Rules, Square, SquareSet, Symmetry};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::bad_value;
use crate::game::read_one;

/// The discs, the side to move and the rules. It is immutable and hashable, and can be pickled.
///
/// `source` is what the command line takes: moves, a board string, a FEN, a diagram, a game in any
/// format, an opening's name, or a file that holds one of these. Without it, this is the start.
/// `rules` are words such as "6x6,anti".
#[pyclass(module = "outflank", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position(pub(crate) outflank::Position);

const SIDES: [Color; 2] = [Color::Black, Color::White];

/// The arguments of `Position._restore`: the board, the rules, the discs in each hand, and the passes
/// at will that have just been made. Stored pickles hold them, so they must not change.
type State = (String, String, u8, u8, u8);

pub(crate) fn parse_rules(words: Option<&str>) -> PyResult<Option<Rules>> {
    words.map(str::parse).transpose().map_err(bad_value)
}

pub(crate) fn side_name(side: Color) -> &'static str {
    if side == Color::Black { "black" } else { "white" }
}

/// A negative number is taken as two's complement, as PyTorch has to hold a bitboard.
fn bitboard(number: &Bound<PyAny>) -> PyResult<u64> {
    let bits = number.extract().or_else(|_| number.extract().map(i64::cast_unsigned));
    bits.map_err(|_| bad_value(format!("{number:?} is no bitboard: expected a 64-bit integer")))
}

impl Position {
    fn bitboard_of(&self, squares: SquareSet) -> PyResult<u64> {
        let rules = self.0.rules();
        let bits = squares.to_bitboard().filter(|_| rules.width().max(rules.height()) <= 8);
        bits.ok_or_else(|| bad_value(format!("the board of {rules} does not fit in a bitboard")))
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (source=None, rules=None))]
    fn new(source: Option<&Bound<PyAny>>, rules: Option<&str>) -> PyResult<Position> {
        Ok(Position(read_one(source, rules)?.position()))
    }

    /// The position in which `side` is to move with the discs `own`. Bit 0 is a1, bit 1 is b1, and
    /// bit 63 is h8.
    #[staticmethod]
    #[pyo3(signature = (own, opponent, side="black", rules=None))]
    fn from_bitboards(
        own: &Bound<PyAny>,
        opponent: &Bound<PyAny>,
        side: &str,
        rules: Option<&str>,
    ) -> PyResult<Position> {
        let color = SIDES.into_iter().find(|&it| side_name(it) == side);
        let color =
            color.ok_or_else(|| bad_value(format!("{side:?} is no side: expected black or white")));
        let (rules, board) = (parse_rules(rules)?, [bitboard(own)?, bitboard(opponent)?]);
        let position = outflank::Position::from_bitboards(rules.unwrap_or_default(), board, color?);
        position.map(Position).map_err(bad_value)
    }

    /// The discs of the side to move, and those of its opponent. The board must fit in 8x8.
    #[getter]
    fn bitboards(&self) -> PyResult<(u64, u64)> {
        let (side, of) = (self.0.side_to_move(), |side| self.bitboard_of(self.0.discs(side)));
        Ok((of(side)?, of(side.opponent())?))
    }

    /// The squares on which the side to move can put a disc, as a bitboard.
    #[getter]
    fn legal_bitboard(&self) -> PyResult<u64> {
        self.bitboard_of(self.0.legal_squares())
    }

    /// The side to move: "black" or "white".
    #[getter]
    fn side(&self) -> &'static str {
        side_name(self.0.side_to_move())
    }

    /// The rules in words, such as "othello" or "6x6,anti".
    #[getter]
    fn rules(&self) -> String {
        self.0.rules().to_string()
    }

    /// The number of Black's discs, and of White's.
    #[getter]
    fn discs(&self) -> (u32, u32) {
        (self.0.count(Color::Black), self.0.count(Color::White))
    }

    /// The number of empty squares.
    #[getter]
    fn empties(&self) -> u32 {
        self.0.empties()
    }

    /// Whether the game is finished.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Whether the game goes on, but the side to move can only pass.
    #[getter]
    fn must_pass(&self) -> bool {
        self.0.must_pass()
    }

    /// The score for the side to move if the game ended here. Empty squares go to the winner.
    #[getter]
    fn final_score(&self) -> i32 {
        self.0.final_score().rounded()
    }

    /// The name of the opening that ends in this position or in a mirror image of it, if any.
    #[getter]
    fn opening(&self) -> Option<&'static str> {
        NamedOpening::at(&self.0).map(NamedOpening::name)
    }

    /// "black" or "white" for the disc on a square such as "d4", or None.
    fn disc_at(&self, square: &str) -> PyResult<Option<&'static str>> {
        match square.parse::<Square>().map_err(bad_value)? {
            square if self.0.rules().contains(square) => Ok(self.0.disc_at(square).map(side_name)),
            square => Err(bad_value(format!("the board has no square {square}"))),
        }
    }

    /// The legal moves in board order: just "pass" for a blocked side, none in a finished game.
    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().iter().map(ToString::to_string).collect()
    }

    /// The position after a move, or after several, as in "f5d6". A forced pass may be left out.
    fn play(&self, moves: &str) -> PyResult<Position> {
        self.0.play_line(moves).map(Position).map_err(bad_value)
    }

    /// The image under each rotation and reflection that the board has, always in the same order,
    /// beginning with the position itself. A square board has eight.
    fn images(&self) -> Vec<Position> {
        let symmetries = Symmetry::of(&self.0.rules());
        symmetries.iter().filter_map(|way| way.map_position(&self.0)).map(Position).collect()
    }

    /// The one of `images` that stands for them all.
    fn canonical(&self) -> Position {
        Position(self.0.canonical().0)
    }

    /// A picture of the board in text.
    fn diagram(&self) -> PyResult<String> {
        outflank::Game::new(self.0).to_text(Format::Diagram).map_err(bad_value)
    }

    fn _repr_svg_(&self) -> String {
        outflank::Game::new(self.0).to_svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        match self.0.rules() {
            Rules::OTHELLO => format!("Position('{}')", self.0),
            rules => format!("Position('{}', rules='{rules}')", self.0),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, State)> {
        let [black, white] = SIDES.map(|side| self.0.supply(side).unwrap_or(0));
        let restore = py.get_type::<Position>().getattr("_restore")?;
        Ok((restore, (self.0.to_string(), self.rules(), black, white, self.0.passes_at_will())))
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<PyType>,
        board: String,
        rules: String,
        black_hand: u8,
        white_hand: u8,
        passes: u8,
    ) -> PyResult<Position> {
        let shown = outflank::Position::parse(&board, rules.parse().map_err(bad_value)?);
        let shown = shown.map_err(bad_value)?;
        let side = (0..passes).fold(shown.side_to_move(), |side, _| side.opponent());
        let [black, white] = SIDES.map(|side| shown.discs(side));
        let before = outflank::Position::from_discs(shown.rules(), black, white, side);
        let before = before.unwrap_or(shown).with_supplies([black_hand, white_hand]);
        (0..passes).try_fold(before, |at, _| at.play(Move::Pass)).map(Position).map_err(bad_value)
    }
}
