//! The board's colours.

use clap::ValueEnum;
use crossterm::style::Color as Ink;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Theme {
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
pub(super) struct Palette {
    /// Neighbouring squares differ a little, which takes the place of lines.
    pub(super) squares: [Ink; 2],
    pub(super) last_move: Ink,
    /// Legal moves, hints and the pointer.
    pub(super) marks: Ink,
}

pub(super) const BLACK_DISC: Ink = Ink::AnsiValue(16);
pub(super) const WHITE_DISC: Ink = Ink::AnsiValue(231);

impl Theme {
    pub(super) fn palette(self) -> Option<Palette> {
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
