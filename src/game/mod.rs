//! The game itself: squares, moves, rules, positions and their notation.

pub(crate) mod bits;
mod color;
pub(crate) mod fen;
mod json;
pub(crate) mod kernel;
pub(crate) mod lanes;
mod moves;
mod notation;
mod opening_names;
pub(crate) mod perft;
mod position;
mod rules;
mod rules_text;
mod score;
mod shape;
mod square;
mod square_set;
mod symmetry;
mod units;
pub(crate) mod variant;

pub use color::Color;
pub(crate) use moves::PackedMove;
pub use moves::{Direction, Move};
pub use notation::NotationError;
pub(crate) use notation::{quoted, strip_word};
pub use opening_names::NamedOpening;
pub use position::{IllegalMove, IllegalMoveKind, Position};
pub use rules::Rules;
pub(crate) use rules::{Outline, Passing};
pub use rules_text::{RulesError, RulesErrorKind};
pub use score::{Basis, Score};
pub(crate) use shape::Shape;
pub use square::Square;
pub use square_set::SquareSet;
pub use symmetry::Symmetry;
pub(crate) use units::{Centidiscs, Discs};
