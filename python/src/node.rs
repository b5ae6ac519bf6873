//! `outflank.Node`: a place in a game's tree.

use std::time::Duration;

use outflank::{Markup, Move, Nag, NodeId, Notes, Score, Shape, Square};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::errors::bad_value;
use crate::game::Game;
use crate::position::Position;

/// A shape's name, its square, and a label's text or the square where an arrow or a line ends.
type Drawing = (String, String, Option<String>);

/// The arguments of `Node._restore`: the game, and the place in its depth-first order.
type State = (Py<Game>, usize);

const PLAIN_SHAPES: [(&str, Shape); 5] = [
    ("circle", Shape::Circle),
    ("square", Shape::Square),
    ("triangle", Shape::Triangle),
    ("cross", Shape::Cross),
    ("selected", Shape::Selected),
];

/// The start of a game, or the position after one of its moves, with what is noted about it.
///
/// A game is immutable, so each edit returns a node of a new game, which is its `game`.
#[pyclass(module = "outflank", frozen)]
pub(crate) struct Node {
    /// The game that it belongs to.
    #[pyo3(get)]
    game: Py<Game>,
    id: NodeId,
}

impl Node {
    pub(crate) fn new(game: &Bound<Game>, id: NodeId) -> Node {
        Node { game: game.clone().unbind(), id }
    }

    fn tree(&self) -> &outflank::Game {
        &self.game.get().0
    }

    fn notes(&self) -> &Notes {
        self.tree().notes(self.id)
    }

    /// The node that `edit` returns, in a copy of the game that it has changed.
    fn edited(
        &self,
        py: Python,
        edit: impl FnOnce(&mut outflank::Game) -> PyResult<NodeId>,
    ) -> PyResult<Node> {
        let mut game = self.tree().clone();
        let id = edit(&mut game)?;
        Ok(Node { game: Py::new(py, Game(game))?, id })
    }

    fn read_drawing(&self, (name, square, more): Drawing) -> PyResult<Markup> {
        let on_board = |name: &str| match name.parse::<Square>().map_err(bad_value)? {
            square if self.tree().rules().contains(square) => Ok(square),
            square => Err(bad_value(format!("the board has no square {square}"))),
        };
        let plain = PLAIN_SHAPES.into_iter().find(|(known, _)| *known == name);
        let shape = match (&*name, more, plain) {
            (_, None, Some((_, shape))) => shape,
            ("label", Some(text), _) => Shape::Label(text),
            ("arrow", Some(end), _) => Shape::Arrow(on_board(&end)?),
            ("line", Some(end), _) => Shape::Line(on_board(&end)?),
            _ => {
                return Err(bad_value(format!(
                    "cannot draw {name:?}: expected circle, square, triangle, cross or selected with \
                     None, label with a text, or arrow or line with a second square"
                )));
            }
        };
        Ok(Markup { shape, square: on_board(&square)? })
    }

    fn set(&self, notes: &mut Notes, name: &str, value: &Bound<PyAny>) -> PyResult<()> {
        let refusal = || bad_value(format!("{name} cannot be {value:?}"));
        let time = || {
            let seconds = value.extract::<Option<f64>>()?;
            seconds.map(Duration::try_from_secs_f64).transpose().map_err(|_| refusal())
        };
        let count = || {
            let count = value.extract::<Option<i128>>()?;
            count.map(u64::try_from).transpose().map_err(|_| refusal())
        };
        match name {
            "comment" => notes.comment = value.extract()?,
            "introduction" => notes.introduction = value.extract()?,
            "marks" => {
                let marks = value.extract::<Vec<String>>()?;
                let nags = Option::from_iter(marks.iter().map(|mark| Nag::parse(mark)));
                notes.nags = nags.ok_or_else(refusal)?;
            }
            "markup" => {
                let drawings = value.extract::<Vec<Drawing>>()?.into_iter();
                notes.markup = PyResult::from_iter(drawings.map(|it| self.read_drawing(it)))?;
            }
            "score" => {
                notes.score = match value.extract::<Option<f64>>()? {
                    Some(discs) if !(-100.0..=100.0).contains(&discs) => return Err(refusal()),
                    discs => discs.map(|it| Score::from_centidiscs((it * 100.0).round() as i32)),
                }
            }
            "time" => notes.time = time()?,
            "clock" => notes.clock = time()?,
            "depth" => {
                notes.depth = count()?.map(u32::try_from).transpose().map_err(|_| refusal())?
            }
            "nodes" => notes.nodes = count()?,
            _ => return Err(PyTypeError::new_err(format!("there is no note called {name:?}"))),
        }
        Ok(())
    }
}

#[pymethods]
impl Node {
    /// The move that leads here; None at the root.
    #[getter]
    fn r#move(&self) -> Option<String> {
        Some(self.tree().move_at(self.id)?.to_string())
    }

    /// The moves from the start to here, with every pass.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.tree().moves_to(self.id).iter().map(Move::to_string).collect()
    }

    /// The position here.
    #[getter]
    fn position(&self) -> Position {
        Position(self.tree().position_at(self.id))
    }

    /// The node one move earlier; None at the root.
    #[getter]
    fn parent(&self, py: Python) -> Option<Node> {
        Some(Node::new(self.game.bind(py), self.tree().parent(self.id)?))
    }

    /// The nodes one move later. The first continues the line, and the others begin variations.
    #[getter]
    fn children(&self, py: Python) -> Vec<Node> {
        self.tree().children(self.id).map(|id| Node::new(self.game.bind(py), id)).collect()
    }

    /// The comment after the move, or "".
    #[getter]
    fn comment(&self) -> &str {
        &self.notes().comment
    }

    /// The comment before the move, which introduces its variation, or "".
    #[getter]
    fn introduction(&self) -> &str {
        &self.notes().introduction
    }

    /// Marks such as "!" and "??". One without a symbol has its number in PGN, as in "$14".
    #[getter]
    fn marks(&self) -> Vec<String> {
        let name = |nag: &Nag| nag.symbol().map_or_else(|| format!("${}", nag.0), String::from);
        self.notes().nags.iter().map(name).collect()
    }

    /// What is drawn on the board, such as ("circle", "f5", None), ("label", "d3", "A") and
    /// ("arrow", "a1", "c3"). The other shapes are square, triangle, cross, selected and line.
    #[getter]
    fn markup(&self) -> Vec<Drawing> {
        let drawing = |Markup { shape, square }: &Markup| {
            let (name, more) = match shape {
                Shape::Label(text) => ("label", Some(text.clone())),
                Shape::Arrow(end) => ("arrow", Some(end.to_string())),
                Shape::Line(end) => ("line", Some(end.to_string())),
                _ => (PLAIN_SHAPES.iter().find(|(_, plain)| plain == shape)?.0, None),
            };
            Some((name.into(), square.to_string(), more))
        };
        self.notes().markup.iter().filter_map(drawing).collect()
    }

    /// The evaluation in discs, from the side of the player who made the move.
    #[getter]
    fn score(&self) -> Option<f64> {
        self.notes().score.map(Score::discs)
    }

    /// The seconds that this player thought.
    #[getter]
    fn time(&self) -> Option<f64> {
        Some(self.notes().time?.as_secs_f64())
    }

    /// The seconds that were left on this player's clock.
    #[getter]
    fn clock(&self) -> Option<f64> {
        Some(self.notes().clock?.as_secs_f64())
    }

    /// The depth of the search that chose the move.
    #[getter]
    fn depth(&self) -> Option<u32> {
        self.notes().depth
    }

    /// The nodes of that search.
    #[getter]
    fn nodes(&self) -> Option<u64> {
        self.notes().nodes
    }

    /// The record's other properties of this node, as pairs of a name and a value.
    #[getter]
    fn tags(&self) -> Vec<(&str, &str)> {
        self.notes().other.iter().collect()
    }

    /// The node after a move, or after several, as in "f5d6". Moves that are new are added, as a
    /// variation if the line goes on already. A forced pass may be left out.
    fn play(&self, py: Python, moves: &str) -> PyResult<Node> {
        let moves = Move::parse_list(moves).map_err(bad_value)?;
        self.edited(py, |game| {
            moves
                .into_iter()
                .try_fold(self.id, |at, next| game.add_move(at, next))
                .map_err(bad_value)
        })
    }

    /// This node with other notes: any of `comment`, `introduction`, `marks`, `markup`, `score`,
    /// `time`, `clock`, `depth` and `nodes`. Those that are not given stay.
    #[pyo3(signature = (**notes))]
    fn annotate(&self, py: Python, notes: Option<&Bound<PyDict>>) -> PyResult<Node> {
        self.edited(py, |game| {
            for (name, value) in notes.into_iter().flatten() {
                self.set(game.notes_mut(self.id), &name.to_string(), &value)?;
            }
            Ok(self.id)
        })
    }

    /// This node in a game whose main line passes through it.
    fn promote(&self, py: Python) -> PyResult<Node> {
        self.edited(py, |game| {
            game.promote_to_main_line(self.id);
            Ok(self.id)
        })
    }

    /// The parent, in a game without this node and what follows it. The root only loses its moves.
    fn remove(&self, py: Python) -> PyResult<Node> {
        self.edited(py, |game| {
            game.remove(self.id);
            Ok(self.tree().parent(self.id).unwrap_or(NodeId::ROOT))
        })
    }

    fn __eq__(&self, other: &Node) -> bool {
        self.game.is(&other.game) && self.id == other.id
    }

    fn __hash__(&self) -> usize {
        self.game.as_ptr() as usize ^ self.id.index()
    }

    fn __repr__(&self) -> String {
        format!("<Node after '{}'>", self.moves().join(" "))
    }

    /// A node's id does not outlast the pickle, but its place in the depth-first order does.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, State)> {
        let place = self.tree().nodes().take_while(|(id, _)| *id != self.id).count();
        Ok((py.get_type::<Node>().getattr("_restore")?, (self.game.clone_ref(py), place)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, game: &Bound<Game>, place: usize) -> PyResult<Node> {
        let found = game.get().0.nodes().nth(place);
        Ok(Node::new(game, found.ok_or_else(|| bad_value("the game has no such node"))?.0))
    }
}
