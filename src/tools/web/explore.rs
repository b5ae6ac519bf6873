//! What the book and the archives say about a position.

use serde::Deserialize;
use serde_json::{Value, json};

use super::calls::{Answer, Call};
use super::study::Line;
use crate::book::BookMove;
use crate::game::NamedOpening;
use crate::record::{Format, Input};
use crate::study::archive::{Explorer, Filter, Sighted};
use crate::tools::output::archive::exploration_object;

const MOST_LISTED: usize = 20;

/// As `explore --json --games`, with all the book's moves and each listed game in full.
pub(super) fn explore(call: &Call) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        line: Line,
        player: Option<String>,
    }
    let Arguments { line, player } = call.arguments()?;
    let (line, book) = (line.game()?, call.hall.book()?);
    let (mut explorer, mut faults) = (Explorer::new(&line, MOST_LISTED), (0, None));
    let search = |mut input: Input| -> Answer<Option<String>> {
        let filter = Filter { players: Vec::from_iter(player), ..Filter::default() };
        let selection = filter.apply(&mut input)?;
        for read in input.take_while(|_| !call.control.is_stopped()) {
            match read {
                Ok(entry) => explorer.add(entry),
                Err(fault) => faults = (faults.0 + 1, faults.1.take().or(Some(fault))),
            }
        }
        Ok(selection.player().map(String::from))
    };
    let player = match &call.hall.archives {
        Some(archives) => archives.read(search)??,
        None => None,
    };

    let (found, position) = (explorer.finish(&book)?, line.position());
    let mut answer = exploration_object(&found, player.as_deref(), true);
    let book_move = |BookMove { played, value, .. }: BookMove| {
        let opening = position.play(played).ok().and_then(|child| NamedOpening::at(&child));
        let opening = opening.map(NamedOpening::name);
        json!({ "move": played.to_string(), "book": value.score, "lower": value.lower, "upper": value.upper, "opening": opening })
    };
    let choices = book.look_up(&position)?.into_iter().flat_map(|entry| entry.moves);
    answer["book_moves"] = choices.map(book_move).collect();
    answer["records"] = found.listed.iter().map(record).collect();
    answer["bad"] = faults.0.into();
    answer["fault"] = json!(faults.1.map(|fault| fault.to_string()));
    Ok(answer)
}

fn record(sighted: &Sighted) -> Value {
    let (game, ply) = sighted.turned();
    json!({ "text": game.to_text(Format::Ggf).unwrap_or_default(), "ply": ply })
}
