//! `outflank.Game`, and the files that hold games.

use std::io;
use std::path::PathBuf;

use outflank::{Color, Format, Games, Move, NamedOpening, NodeId, Rules, WriteError};
use parking_lot::Mutex;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::errors::{bad_value, in_file};
use crate::node::Node;
use crate::position::{Position, parse_rules, side_name};

/// A string may be the text itself, but a path object must lead somewhere.
fn open(source: &Bound<PyAny>, rules: Option<Rules>) -> PyResult<io::Result<Games>> {
    let is_text = source.is_instance_of::<PyString>();
    let Ok(path) = source.extract::<PathBuf>() else {
        source.cast::<PyString>().map_or(Ok(()), |text| text.to_str().map(drop))?;
        let found = source.get_type().name()?;
        return Err(PyTypeError::new_err(format!("expected a string or a path, not {found}")));
    };
    if !is_text && let Err(cause) = path.metadata() {
        return Err(in_file(&path, cause));
    }
    Ok(Games::open(path, rules))
}

/// The game that the arguments of `Game` or `Position` stand for.
pub(crate) fn read_one(
    source: Option<&Bound<PyAny>>,
    rules: Option<&str>,
) -> PyResult<outflank::Game> {
    let rules = parse_rules(rules)?;
    let Some(source) = source else {
        return Ok(outflank::Game::new(outflank::Position::start(rules.unwrap_or_default())));
    };
    let game = if let Ok(position) = source.cast::<Position>() {
        outflank::Game::new(position.get().0)
    } else if let Ok(game) = source.cast::<Game>() {
        game.get().0.clone()
    } else {
        // Text that only looks like the name of a file is bad input like any other.
        return open(source, rules)?.map_err(bad_value)?.single().map_err(bad_value);
    };
    match rules.filter(|&rules| rules != game.rules()) {
        Some(rules) => Err(bad_value(format!("its rules are {}, not {rules}", game.rules()))),
        None => Ok(game),
    }
}

/// A start position, a tree of moves from it, and what is known about the game. It is immutable, and
/// is pickled as SGF. `moves`, `position` and the result are those of the main line.
///
/// `source` and `rules` are as for `Position`. A position makes a game without moves. The
/// keywords replace what the source says.
#[pyclass(module = "outflank", frozen)]
pub(crate) struct Game(pub(crate) outflank::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (
        source=None, rules=None, *,
        black=None, white=None, event=None, date=None, site=None, round=None, comment=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        source: Option<&Bound<PyAny>>,
        rules: Option<&str>,
        black: Option<String>,
        white: Option<String>,
        event: Option<String>,
        date: Option<&str>,
        site: Option<String>,
        round: Option<String>,
        comment: Option<String>,
    ) -> PyResult<Game> {
        let mut game = read_one(source, rules)?;
        let replace =
            |known: &mut Option<String>, given: Option<String>| *known = given.or(known.take());
        replace(&mut game.player_mut(Color::Black).name, black);
        replace(&mut game.player_mut(Color::White).name, white);
        replace(&mut game.event, event);
        replace(&mut game.site, site);
        replace(&mut game.round, round);
        replace(&mut game.comment, comment);
        if let Some(date) = date {
            game.set_date(date);
        }
        Ok(Game(game))
    }

    /// The position before the first move.
    #[getter]
    fn start(&self) -> Position {
        Position(self.0.start())
    }

    /// The position after the last move.
    #[getter]
    fn position(&self) -> Position {
        Position(self.0.position())
    }

    /// The moves, with every pass, so that the sides alternate.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.moves().map(|played| played.to_string()).collect()
    }

    /// For each move, the mover's evaluation from its own side, where it was recorded.
    #[getter]
    fn move_scores(&self) -> Vec<Option<f64>> {
        self.0.move_scores().map(|score| Some(score?.discs())).collect()
    }

    /// The rules in words.
    #[getter]
    fn rules(&self) -> String {
        self.0.rules().to_string()
    }

    /// The name of the player of the black discs, if it is known.
    #[getter]
    fn black(&self) -> Option<&str> {
        self.0.player_name(Color::Black)
    }

    /// The name of the player of the white discs, if it is known.
    #[getter]
    fn white(&self) -> Option<&str> {
        self.0.player_name(Color::White)
    }

    /// The tournament or match, if it is known.
    #[getter]
    fn event(&self) -> Option<&str> {
        self.0.event()
    }

    /// The place or the server, if it is known.
    #[getter]
    fn site(&self) -> Option<&str> {
        self.0.site.as_deref()
    }

    /// The round of the event, if it is known.
    #[getter]
    fn round(&self) -> Option<&str> {
        self.0.round.as_deref()
    }

    /// Black's rating and White's, where they are known.
    #[getter]
    fn ratings(&self) -> (Option<f64>, Option<f64>) {
        (self.0.player(Color::Black).rating, self.0.player(Color::White).rating)
    }

    /// The record's other tags, as pairs of a name and a value.
    #[getter]
    fn tags(&self) -> Vec<(&str, &str)> {
        self.0.tags.iter().collect()
    }

    /// "2024-05-03", "2024-05" or "2024"; a date that is open to two readings, as it was written.
    #[getter]
    fn date(&self) -> Option<String> {
        self.0.date()
    }

    /// The remark on the whole game, if there is one.
    #[getter]
    fn comment(&self) -> Option<&str> {
        self.0.comment.as_deref()
    }

    /// The last named opening that the game passes through, if any.
    #[getter]
    fn opening(&self) -> Option<&'static str> {
        self.0.opening().map(NamedOpening::name)
    }

    /// "black", "white" or "draw"; None if the game has no result.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        Some(self.0.result()?.winner.map_or("draw", side_name))
    }

    /// The result in discs from Black's side, if it is known.
    #[getter]
    fn score(&self) -> Option<f64> {
        Some(self.0.result()?.score?.discs())
    }

    /// The node of the tree before any move.
    #[getter]
    fn root(game: &Bound<Self>) -> Node {
        Node::new(game, NodeId::ROOT)
    }

    /// The root, and then the node of each of `moves`.
    fn main_line(game: &Bound<Self>) -> Vec<Node> {
        game.get().0.main_line().map(|id| Node::new(game, id)).collect()
    }

    /// Every node, depth first: the root, the main line, and then the variations.
    fn nodes(game: &Bound<Self>) -> Vec<Node> {
        game.get().0.nodes().map(|(id, _)| Node::new(game, id)).collect()
    }

    /// The start, and then the position after each move or pass.
    fn positions(&self) -> Vec<Position> {
        self.0.positions().map(Position).collect()
    }

    /// The game with one more move, or several, as in "f5d6". A forced pass may be left out.
    fn play(&self, moves: &str) -> PyResult<Game> {
        let mut game = self.0.clone();
        for played in Move::parse_list(moves).map_err(bad_value)? {
            game.add_move(game.end(), played).map_err(bad_value)?;
        }
        Ok(Game(game))
    }

    /// The game in a text format, by one of the names that `outflank convert --to` takes.
    #[pyo3(signature = (format="transcript"))]
    fn to_text(&self, format: &str) -> PyResult<String> {
        self.0.to_text(format.parse().map_err(bad_value)?).map_err(bad_value)
    }

    fn _repr_svg_(&self) -> String {
        self.0.to_svg()
    }

    fn __repr__(&self) -> String {
        let [black, white] = [self.black(), self.white()].map(|name| name.unwrap_or("?"));
        format!("<Game {black} - {white}, {} moves>", self.0.moves().count())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (String,))> {
        Ok((py.get_type::<Game>(), (self.0.to_text(Format::Sgf).map_err(bad_value)?,)))
    }
}

/// The games of a source. A bad one raises `ValueError`, and the rest still follow.
#[pyclass(module = "outflank._native", frozen)]
pub(crate) struct GameReader(Mutex<Games>);

#[pymethods]
impl GameReader {
    #[new]
    fn new(
        source: &Bound<PyAny>,
        rules: Option<&str>,
        encoding: Option<&str>,
    ) -> PyResult<GameReader> {
        let games = open(source, parse_rules(rules)?)?;
        match games.and_then(|games| encoding.into_iter().try_fold(games, Games::with_encoding)) {
            Err(cause) if cause.kind() == io::ErrorKind::InvalidInput => Err(bad_value(cause)),
            games => Ok(GameReader(games?.into())),
        }
    }

    fn assumed_encoding(&self) -> Option<&'static str> {
        self.0.lock().assumed_encoding()
    }

    fn read(&self) -> PyResult<Option<Game>> {
        Ok(self.0.lock().next().transpose().map_err(bad_value)?.map(Game))
    }
}

/// A file of games that stays as it was until `finish`.
#[pyclass(module = "outflank._native")]
pub(crate) struct GameFile {
    path: PathBuf,
    /// Never locked, as in `Analyst`.
    file: Mutex<Option<outflank::GameFile>>,
}

fn finished() -> PyErr {
    bad_value("the file is finished")
}

#[pymethods]
impl GameFile {
    #[new]
    fn new(path: PathBuf, format: &str) -> PyResult<GameFile> {
        let file = outflank::GameFile::create(&path, format.parse().map_err(bad_value)?);
        Ok(GameFile { file: Some(file.map_err(|cause| in_file(&path, cause))?).into(), path })
    }

    fn add(&mut self, game: &Game) -> PyResult<()> {
        let file = self.file.get_mut().as_mut().ok_or_else(finished)?;
        file.write(&game.0).map_err(|error| match error {
            WriteError::Io(cause) => in_file(&self.path, cause),
            inexpressible => bad_value(inexpressible),
        })
    }

    /// What the file lacks, or holds only after a fashion.
    fn warnings(&mut self) -> PyResult<Vec<String>> {
        let file = self.file.get_mut().as_ref().ok_or_else(finished)?;
        let loss = Some(file.loss()).filter(|loss| !loss.is_empty());
        let loss = loss.map(|loss| format!("{} leaves out {loss}", self.path.display()));
        Ok(file.caveat().map(String::from).into_iter().chain(loss).collect())
    }

    fn finish(&mut self) -> PyResult<()> {
        let file = self.file.get_mut().take().ok_or_else(finished)?;
        file.finish().map_err(|cause| in_file(&self.path, cause))
    }
}
