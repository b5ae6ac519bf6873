//! The rules of a game, for someone who has never played it.

use crate::game::{Passing, Rules};

/// Lines that fit a terminal of 80 columns.
pub(super) fn explain(rules: &Rules) -> String {
    let flips = match rules.one_way {
        false => "in any of the eight directions. Every line so enclosed flips to your colour.",
        true => "in any of the eight directions. Just one line flips; choose it as in f4:w.",
    };
    let passing = match rules.passing {
        Passing::WhenBlocked => {
            "With no such move you pass. The game ends when neither side can move."
        }
        Passing::Never => "Nobody passes: the game ends when the side to move has no move.",
        Passing::AtWill => "You may pass at any time. Two passes in a row end the game.",
    };
    let winning = match rules.anti {
        false => "More discs win. A corner can never flip, so take care beside an empty one.",
        true => "Fewer discs win. A corner can never flip, so try not to take one.",
    };
    let lines = [
        Some("Black (X) and White (O) take turns to put a disc on an empty square. It must"),
        Some("enclose a straight line of the other side's discs up to one of your own,"),
        Some(flips),
        rules
            .free_start
            .then_some("First, though, the four centre squares are filled, with no flips."),
        rules
            .discs
            .map(|_| "Each side has only so many discs, and cannot move once they are gone."),
        (rules.holes != 0).then_some("A hole takes no disc, and no line passes through it."),
        Some(passing),
        Some(winning),
        Some("Dots mark your legal moves. A hint's number is the lead in discs that you can"),
        Some("expect at the end; empty squares count for the side with more discs."),
    ];
    Vec::from_iter(lines.into_iter().flatten()).join("\n")
}
