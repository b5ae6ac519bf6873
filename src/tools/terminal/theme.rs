//! The board's colours.

use clap::ValueEnum;
use crossterm::style::Color as Ink;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Theme {
    Green,
    Blue,
    Wood,
    #[value(alias = "gray")]
    Grey,
    /// ASCII, without colour
    Plain,
}

/// From the 256 colours that a terminal's own scheme leaves alone.
#[derive(Clone, Copy)]
pub(crate) struct Palette {
    /// Neighbouring squares differ a little, which takes the place of lines.
    pub(crate) squares: [Ink; 2],
    pub(crate) last_move: Ink,
    /// Legal moves, hints and the pointer.
    pub(crate) marks: Ink,
}

pub(crate) const BLACK_DISC: Ink = Ink::AnsiValue(16);
pub(crate) const WHITE_DISC: Ink = Ink::AnsiValue(231);

impl Theme {
    pub(crate) fn palette(self) -> Option<Palette> {
        let numbers = match self {
            Theme::Green => [28, 29, 136, 228],
            Theme::Blue => [25, 31, 136, 228],
            Theme::Wood => [137, 173, 66, 52],
            Theme::Grey => [243, 245, 67, 226],
            Theme::Plain => return None,
        };
        let [even, odd, last_move, marks] = numbers.map(Ink::AnsiValue);
        Some(Palette { squares: [even, odd], last_move, marks })
    }
}
