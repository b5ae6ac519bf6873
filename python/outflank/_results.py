"""What the engine finds. The names are those of the command line's `--json`."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, TypeVar

from ._native import Game, Position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

PASS: Final = 64
"""A pass, among the moves of a batch."""
NO_MOVE: Final = 65
"""The move of a finished game in a batch, and of any position at depth 0."""


@dataclass(frozen=True, slots=True)
class Line:
    """A move, its score, and the play that is expected after it."""

    move: str | None
    """None in a finished game, and for the bare evaluation."""
    score: float
    """In discs, for the side to move. A whole score is an int."""
    basis: str
    """What the score rests on: exact, wld, bound, selective P, estimate or book."""
    depth: int
    """The plies searched; the empty squares, for a search to the end."""
    pv: list[str]
    """The move and those that follow it, passes included."""


@dataclass(frozen=True, slots=True)
class BookLine(Line):
    """A move of the opening book. Its true value probably lies within the bounds."""

    lower: float
    upper: float
    """Equal to `lower` only if the score is proved."""


@dataclass(frozen=True, slots=True)
class Result(Line):
    """The best line of a search, with the others and the work done."""

    lines: list[Line] = field(repr=False)
    """Every line that was asked for, best first."""
    nodes: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move of a reviewed game, beside the best of the others. Scores are for the mover."""

    number: int
    """As players count: by the discs placed."""
    side: Literal["black", "white"]
    move: str
    score: float
    best: str
    """The move played, unless another is better."""
    best_score: float
    loss: float
    mark: Literal["?", "??"] | None
    """A mistake loses 2 discs or more, and a blunder 6 or more."""
    basis: str
    depth: int
    alternative: str | None
    """The best other move; None if there was only one."""
    alternative_score: float | None
    alternative_pv: list[str] | None = field(repr=False)
    position: Position = field(repr=False)
    """The position before the move."""
    ply: int
    """The moves before it, passes counted."""


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's totals in a review."""

    name: str | None
    moves: int
    best_moves: int
    mistakes: int
    blunders: int
    loss: float
    exact_loss: float
    """The part of the loss that is proved."""


@dataclass(frozen=True, slots=True)
class Review:
    """What each move of a game cost."""

    moves: list[Verdict] = field(repr=False)
    """In order, without the forced passes."""
    black: Tally
    white: Tally
    turning_point: Verdict | None
    """The move at which the game turned."""
    game: Game
    """The game with the review's scores and marks in its tree."""


class Labels(NamedTuple):
    """The results of a batch, in arrays of the same shape as its bitboards."""

    scores: NDArray[np.float64]
    """In discs, for the side to move."""
    moves: NDArray[np.uint8]
    """The number of the best move's bit, or PASS or NO_MOVE."""
    exact: NDArray[np.bool_]
    """Whether each score is proved."""


_Record = TypeVar("_Record", BookLine, Line, Result, Verdict, Tally)


def _build(kind: type[_Record], record: dict[str, Any], **parts: Any) -> _Record:
    record = record | parts
    return kind(*(record[each.name] for each in fields(kind)))


def book_lines_from(text: str) -> list[BookLine]:
    return [_build(BookLine, value | line) for value, line in json.loads(text)]


def result_from(text: str) -> Result:
    record = json.loads(text)
    return _build(Result, record, lines=[_build(Line, line) for line in record["lines"]])


def review_from(text: str, game: Game) -> Review:
    record, positions = json.loads(text), game.positions()
    moves = [_build(Verdict, turn, position=positions[turn["ply"]]) for turn in record["moves"]]
    turned = (
        move for move, turn in zip(moves, record["moves"], strict=True) if turn["turning_point"]
    )
    black, white = (_build(Tally, record[side]) for side in ("black", "white"))
    return Review(moves, black, white, next(turned, None), game)
