//! Openings from a file, and the check that every engine can be told the game.

use super::Entrant;
use crate::game::{Position, Rules};
use crate::record::{Entry, Game, Input, InputError};

/// The first `plies` moves of each game. All must have `rules`, or else those of the first.
pub(crate) fn read_openings(
    input: Input,
    mut rules: Option<Rules>,
    plies: Option<usize>,
    entrants: &[Entrant],
) -> Result<Vec<Game>, InputError> {
    let mut list = Vec::new();
    for entry in input {
        let Entry { game, origin } = entry?;
        let rules = *rules.get_or_insert(game.rules());
        // Only the moves are kept: names, times and results belong to another game.
        let mut opening = Game::new(game.start());
        for played in game.moves().take(plies.unwrap_or(usize::MAX)) {
            opening.play(played).map_err(|illegal| origin.error(illegal))?;
        }
        let fit = if game.rules() != rules {
            Err(format!("the opening's rules are {}, not {rules}", game.rules()))
        } else if opening.position().is_over() {
            Err("the game is over; --opening-plies takes the first moves of each".into())
        } else {
            check_protocols(entrants, &opening.start())
        };
        fit.map_err(|why| origin.error(why))?;
        list.push(opening);
    }
    Ok(list)
}

pub(crate) fn check_protocols(entrants: &[Entrant], start: &Position) -> Result<(), String> {
    entrants.iter().try_for_each(|Entrant { name, protocol, .. }| {
        protocol.check_start(start).map_err(|why| format!("{name} cannot play: {why}"))
    })
}
