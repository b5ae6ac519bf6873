//! The games that the page can open: those of the command line, and those that it hands over.

use std::num::NonZeroUsize;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};

use super::context::{Answer, Context};
use super::game::describe;
use crate::game::{Color, Move, Rules};
use crate::record::{Format, Game, Input, InputError, Loss, Name};
use crate::study::game_title;

const MOST_LISTED: usize = 100;
const MOST_FAULTS_LISTED: usize = 3;
/// The moves that a listed game shows.
const FIRST_MOVES: usize = 8;

/// No source is a path, so the page can have no file read.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Source {
    File,
    Archives,
    Text(String),
    Files(Vec<Upload>),
}

#[derive(Deserialize)]
struct Upload {
    name: String,
    size: usize,
}

#[derive(Deserialize)]
pub(super) struct Collection {
    source: Source,
    /// For the games that do not state theirs.
    rules: Option<Rules>,
}

impl Collection {
    pub(super) fn read<T>(
        &self,
        context: &Context,
        work: impl FnOnce(Input) -> Answer<T>,
    ) -> Answer<T> {
        let given = match &self.source {
            Source::File => &context.shared.file,
            Source::Archives => &context.shared.archives,
            Source::Text(text) => return work(Input::of_text(text, self.rules)),
            Source::Files(uploads) => {
                let (mut files, mut rest) = (Vec::new(), context.files);
                for Upload { name, size } in uploads {
                    let bytes =
                        rest.split_off(..*size).ok_or("malformed request: a file is cut short")?;
                    files.push((&name[..], Arc::from(bytes)));
                }
                return work(Input::of_files(&files, self.rules)?);
            }
        };
        let mut input =
            given.as_ref().map(Mutex::lock).ok_or("the command was given no such games")?;
        work(input.twin()?)
    }

    /// The games until the request is given up. An error names its file only among several.
    fn games<T>(
        &self,
        context: &Context,
        work: impl FnOnce(&mut dyn Iterator<Item = Result<Game, String>>) -> Answer<T>,
    ) -> Answer<T> {
        let cause = |error: InputError| match (&self.source, error.origin.location) {
            (Source::Text(_), None) => error.cause,
            (Source::Text(_), Some(location)) => format!("{location}: {}", error.cause),
            _ => error.to_string(),
        };
        self.read(context, |input| {
            let wanted = input.take_while(|_| !context.stop.is_stopped());
            work(&mut wanted.map(|read| read.map(|entry| entry.game).map_err(cause)))
        })
    }
}

/// A page of the games that have the words of `find` in their title, or have it as their number.
pub(super) fn list(context: &mut Context) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        find: String,
        skip: usize,
    }
    let Arguments { find, skip } = context.arguments()?;
    let (find, words) = (find.trim(), Name::new(&find));
    let is_found = |number: usize, game: &Game| {
        find.is_empty()
            || find.parse() == Ok(number)
            || game_title(game).is_some_and(|title| Name::new(&title).contains(&words))
    };
    context.arguments::<Collection>()?.games(context, |games| {
        let (mut total, mut found, mut bad) = (0, 0, 0);
        let (mut listed, mut faults) = (Vec::new(), Vec::new());
        for read in games {
            match read {
                Ok(game) if is_found(total + 1, &game) => {
                    (total, found) = (total + 1, found + 1);
                    let is_listed = found > skip && listed.len() < MOST_LISTED;
                    listed.extend(is_listed.then(|| entry(total, &game)));
                }
                Ok(_) => total += 1,
                Err(fault) => {
                    bad += 1;
                    faults.extend((bad <= MOST_FAULTS_LISTED).then_some(fault));
                }
            }
        }
        Ok(json!({
            "total": total,
            "found": found,
            "skip": skip,
            "most": MOST_LISTED,
            "games": listed,
            "bad": bad,
            "faults": faults,
        }))
    })
}

fn entry(number: usize, game: &Game) -> Value {
    let moves = game.moves().filter(|&played| played != Move::Pass).take(FIRST_MOVES);
    json!({
        "number": number,
        "title": game_title(game),
        "has_names": game.player_name(Color::Black).or(game.player_name(Color::White)).is_some(),
        "moves": String::from_iter(moves.map(|played| played.to_string())),
        "empties": game.position().empties(),
        "result": game.result().map(|result| result.to_text(game.rules())),
    })
}

fn told(loss: &Loss) -> Option<String> {
    (!loss.is_empty()).then(|| loss.to_string())
}

/// The game with the number that [`list`] gave it, and whether it is all that its text holds.
pub(super) fn open(context: &mut Context) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        number: NonZeroUsize,
    }
    let Arguments { number } = context.arguments()?;
    context.arguments::<Collection>()?.games(context, |games| {
        let mut fault = None;
        let good =
            games.filter_map(|read| read.map_err(|it| fault = fault.take().or(Some(it))).ok());
        let Some(game) = { good }.nth(number.get() - 1) else {
            return Err(fault.unwrap_or_else(|| format!("there is no game {number}")).into());
        };
        let is_alone = number.get() == 1 && fault.is_none() && games.next().is_none();
        let mut described = describe(&game)?;
        described["is_whole"] = (is_alone && game.unread().is_empty()).into();
        described["unread"] = told(game.unread()).into();
        Ok(described)
    })
}

/// Each good game as text, with what the format leaves out of it.
pub(super) fn write(context: &mut Context) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        format: String,
    }
    let format: Format = context.arguments::<Arguments>()?.format.parse()?;
    context.arguments::<Collection>()?.games(context, |games| {
        let (mut texts, mut fault) = (Vec::new(), None);
        for read in games {
            match read {
                Ok(game) => texts.push(json!({ "text": game.to_text(format)? + "\n", "loss": told(&game.loss_in(format)) })),
                Err(cause) => fault = Some(cause),
            }
        }
        fault.filter(|_| texts.is_empty()).map_or(Ok(texts.into()), |cause| Err(cause.into()))
    })
}
