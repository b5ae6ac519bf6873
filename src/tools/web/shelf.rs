//! The games that the page can open: those of the command line, and those that it hands over.

use std::io::Cursor;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::calls::{Answer, Call};
use super::study::describe;
use super::tabs::lock;
use crate::game::Move;
use crate::record::{Game, Name, Reader};
use crate::tools::output::game_title;

const MOST_LISTED: usize = 100;
const MOST_FAULTS_LISTED: usize = 3;
/// The moves that a listed game shows.
const FIRST_MOVES: usize = 8;

/// No source is a path, so the page can make the server read no file.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Source {
    File,
    Upload,
    Text(String),
}

#[derive(Deserialize)]
struct Shelf {
    source: Source,
    /// For the games that do not state theirs.
    rules: Option<String>,
}

type Games<'a> = &'a mut dyn Iterator<Item = Result<Game, String>>;

impl Shelf {
    fn read<T>(&self, call: &Call, work: impl FnOnce(Games) -> T) -> Answer<T> {
        let is_wanted = |_: &Result<Game, String>| !call.control.is_stopped();
        let reader = match &self.source {
            Source::File => {
                let file = call.hall.file.as_ref().ok_or("the command was given no file")?;
                return Ok(file.read(|input| {
                    let games = input.map(|it| it.map(|it| it.game).map_err(|it| it.to_string()));
                    work(&mut games.take_while(is_wanted))
                })?);
            }
            Source::Upload => Reader::new(Cursor::new(Arc::clone(&lock(&call.tab.upload)))),
            Source::Text(text) => Reader::from_text(text),
        };
        let rules = self.rules.as_deref().map(str::parse).transpose()?;
        let games = reader.with_rules(rules).map(|read| read.map_err(|error| error.to_string()));
        Ok(work(&mut games.take_while(is_wanted)))
    }
}

pub(super) fn upload(call: &Call) -> Answer {
    *lock(&call.tab.upload) = call.body.into();
    Ok(json!({}))
}

/// The first games that have the words of `find` in their title, or have it as their number.
pub(super) fn list(call: &Call) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        shelf: Shelf,
        find: String,
    }
    let Arguments { shelf, find } = call.arguments()?;
    let (find, words) = (find.trim(), Name::new(&find));
    let is_found = |number: usize, game: &Game| {
        find.is_empty()
            || find.parse() == Ok(number)
            || game_title(game).is_some_and(|title| Name::new(&title).holds(&words))
    };
    shelf.read(call, |games| {
        let (mut total, mut found, mut bad) = (0, 0, 0);
        let (mut listed, mut faults) = (Vec::new(), Vec::new());
        for read in games {
            match read {
                Ok(game) if is_found(total + 1, &game) => {
                    (total, found) = (total + 1, found + 1);
                    listed.extend((found <= MOST_LISTED).then(|| entry(total, &game)));
                }
                Ok(_) => total += 1,
                Err(fault) => {
                    bad += 1;
                    faults.extend((bad <= MOST_FAULTS_LISTED).then_some(fault));
                }
            }
        }
        json!({ "total": total, "found": found, "games": listed, "bad": bad, "faults": faults })
    })
}

fn entry(number: usize, game: &Game) -> Value {
    let moves = game.moves().filter(|&played| played != Move::Pass).take(FIRST_MOVES);
    json!({
        "number": number,
        "title": game_title(game),
        "moves": String::from_iter(moves.map(|played| played.to_string())),
        "empties": game.position().empties(),
        "result": game.result().map(|result| result.to_text(game.rules())),
    })
}

/// The game with the number that [`list`] gave it.
pub(super) fn open(call: &Call) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        shelf: Shelf,
        number: std::num::NonZeroUsize,
    }
    let Arguments { shelf, number } = call.arguments()?;
    let game = shelf.read(call, |games| games.flatten().nth(number.get() - 1))?;
    describe(&game.ok_or_else(|| format!("there is no game {number}; open the file again"))?)
}
