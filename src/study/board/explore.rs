//! What the book and the archives say about a position.

use serde::Deserialize;
use serde_json::{Value, json};

use super::collection::Collection;
use super::context::{Answer, Context};
use super::game::Line;
use crate::game::{Color, Move, NamedOpening};
use crate::record::{Format, Input, InputError};
use crate::study::archive::{Explorer, Filter, Results, Sighted};

const MOST_LISTED: usize = 20;

/// The filters of the page's form.
#[derive(Deserialize)]
struct Form {
    player: Option<String>,
    colour: Option<Color>,
    event: Option<String>,
    years: Option<String>,
    xot: Option<bool>,
}

impl Form {
    fn filter(self) -> Answer<Filter> {
        let with = |colour| self.player.clone().filter(|_| self.colour == colour);
        Ok(Filter {
            players: Vec::from_iter(with(None)),
            black: with(Some(Color::Black)),
            white: with(Some(Color::White)),
            years: self.years.as_deref().map(str::parse).transpose()?,
            event: self.event,
            drawn: self.xot,
            position: None,
            takes_fragments: true,
        })
    }
}

/// The moves that were played, as `outflank explore` counts them, and then the book's others.
pub(super) fn explore(context: &mut Context) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        line: Line,
        archive: Option<Collection>,
        filter: Form,
    }
    let Arguments { line, archive, filter } = context.arguments()?;
    let line = line.game()?;
    let (book, position) = (context.shared.book(line.rules())?, line.position());
    let mut explorer = Explorer::new(&line, MOST_LISTED);
    let (mut bad, mut first_fault, mut last_fault) = (0, None, None::<InputError>);
    let search = |mut input: Input| {
        let selection = filter.filter()?.apply(&mut input)?;
        for read in input.take_while(|_| !context.stop.is_stopped()) {
            match read {
                Ok(entry) => explorer.add(entry),
                Err(fault) => {
                    first_fault.get_or_insert_with(|| fault.to_string());
                    (bad, last_fault) = (bad + 1, Some(fault));
                }
            }
        }
        Ok(selection.player().map(String::from))
    };
    let player = archive.map(|archive| archive.read(context, search)).transpose()?;
    let (found, entry) = (explorer.finish(&book)?, book.look_up(&position)?);
    if let Some(fault) = last_fault.filter(|_| found.searched == 0) {
        return Err(fault.into());
    }

    let row = |played: Move, results: Results| {
        let opening = position.play(played).ok().and_then(|child| NamedOpening::at(&child));
        json!({
            "move": played,
            "games": results.games,
            "wins": results.wins,
            "draws": results.draws,
            "losses": results.losses,
            "mean": results.mean(),
            "book": entry.as_ref().and_then(|entry| entry.value_of(played)),
            "opening": opening.map(NamedOpening::name),
        })
    };
    let in_book = entry.iter().flat_map(|entry| &entry.moves).map(|it| it.played);
    let unplayed = in_book.filter(|&played| found.moves.iter().all(|it| it.played != played));
    let rows = found.moves.iter().map(|it| row(it.played, it.results));
    Ok(json!({
        "games": found.results.games,
        "searched": found.searched,
        "player": player,
        "moves": Value::from_iter(rows.chain(unplayed.map(|it| row(it, Results::default())))),
        "list": found.listed.iter().map(listed).collect::<Answer<Vec<_>>>()?,
        "bad": bad,
        "fault": first_fault,
    }))
}

fn listed(sighted: &Sighted) -> Answer {
    let (game, ply) = sighted.turned();
    Ok(json!({
        "black": game.player_name(Color::Black),
        "white": game.player_name(Color::White),
        "event": game.event(),
        "date": game.date(),
        "result": game.result().map(|result| result.to_text(game.rules())),
        "source": sighted.entry.origin.to_string(),
        "next": sighted.sequel().next(),
        "sgf": game.to_text(Format::Sgf)?,
        "ply": ply,
    }))
}
