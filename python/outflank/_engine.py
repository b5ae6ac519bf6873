"""The engine."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeAlias

from ._native import Analyst, Game, Position
from ._requests import ALL_LINES, Limits, Options, Task, check_whole, given
from ._results import BookLine, Labels, Result, Review, book_lines_from, result_from, review_from

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Source: TypeAlias = Position | Game | str | os.PathLike[str]
Progress: TypeAlias = Callable[[Result], object]


class Engine:
    """Searches positions. Wherever it takes one, it also takes what `Position` does.

    A search releases the interpreter's lock, and Ctrl-C stops it. Threads that share an engine
    take turns. A pickled or forked engine opens its files again, and has an empty table.

    Args:
        threads: by default one for each processor. Only a search on one thread is repeatable.
        hash: megabytes for the transposition table. A batch has as many again, shared between its
            threads. By default a table has 128, or 64 if it serves one thread.
        eval_file: weights to use in place of the built-in ones.
        book_file: an opening book to use in place of the built-in one.
        book_variety: the most discs that a book move of `play` may lose, so that games differ.
        level: the strength of `play`, from 1 to 20.
        seed: decides every random choice.
    """

    def __init__(
        self,
        *,
        threads: int | None = None,
        hash: int | None = None,
        eval_file: str | os.PathLike[str] | None = None,
        book_file: str | os.PathLike[str] | None = None,
        book_variety: float = 0,
        level: int = 20,
        seed: int | None = None,
    ) -> None:
        self.__setstate__(Options(threads, hash, eval_file, book_file, book_variety, level, seed))

    def __getstate__(self) -> Options:
        return self._options

    def __setstate__(self, options: Options) -> None:
        self._options, self._analyst, self._lock = options, Analyst(options), threading.RLock()
        self._process = os.getpid()

    @contextmanager
    def _turn(self) -> Iterator[Analyst]:
        # A forked process has none of the parent's threads, and would wait for them for ever.
        if self._process != os.getpid():
            self.__setstate__(self._options)
        with self._lock:
            yield self._analyst

    def _search(self, position: Source, task: Task, progress: Progress | None = None) -> Result:
        tell = (lambda text: progress(result_from(text)) is True) if progress else None
        with self._turn() as analyst:
            return result_from(analyst.search(Position(given(position)), task, tell))

    def solve(
        self,
        position: Source,
        *,
        lines: int | None = 1,
        wld: bool = False,
        window: tuple[int, int] | None = None,
        progress: Progress | None = None,
    ) -> Result:
        """Prove the value of a position in discs, with the play that leads to it.

        Args:
            lines: how many of the best moves to prove; None for all.
            wld: prove only win, draw or loss.
            window: two scores. For a value that is not between them, prove only a bound.
            progress: is called with the result of each iteration. If it returns True, the search
                ends with what it has.
        """
        count = ALL_LINES if lines is None else lines
        task = Task("wld" if wld else "solve", lines=count, window=window)
        return self._search(position, task, progress)

    def analyze(
        self,
        position: Source,
        *,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        lines: int | None = 1,
        moves: Iterable[str] | None = None,
        progress: Progress | None = None,
    ) -> Result:
        """Find the best moves, until the first limit is reached or the result is proved.

        Args:
            depth: in plies. At 0 the scores are bare evaluations.
            time: in seconds. Without any limit, the search gets one.
            lines: how many of the best moves to score; None for all.
            moves: the moves to choose from; by default all.
            progress: as for `solve`.
        """
        limits = Limits(depth, time, nodes).or_one_second()
        choices = [] if moves is None else moves.split() if isinstance(moves, str) else list(moves)
        if moves is not None:
            limits = limits.with_search()
            if not choices:
                raise ValueError("moves cannot be empty: expected at least one to choose from")
        task = Task("analyze", limits, ALL_LINES if lines is None else lines, choices)
        return self._search(position, task, progress)

    def play(
        self,
        position: Source,
        *,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
    ) -> Result:
        """Choose a move as in a game: the book and the level apply. Limits are as for `analyze`."""
        limits = Limits(depth, time, nodes).with_search().or_one_second()
        return self._search(position, Task("play", limits))

    def evaluate(self, position: Source) -> float:
        """Return the score by the evaluation alone, or the result of a finished game."""
        with self._turn() as analyst:
            return analyst.evaluate(Position(given(position)))

    def book(self, position: Source) -> list[BookLine]:
        """Return the opening book's moves with their bounds, best first; none outside the book."""
        with self._turn() as analyst:
            return book_lines_from(analyst.book(Position(given(position))))

    def review(
        self,
        game: Source,
        *,
        exact: int | None = None,
        ply: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
    ) -> Review:
        """Find what each move of a game cost, and where the game turned.

        Positions with `exact` empty squares or fewer are solved, and the limits apply to each
        search before that. In Othello the defaults are 22 empty squares and a depth of 18.
        The first `ply` moves and passes are left out; by default, those of a drawn opening.
        """
        check_whole("exact", exact, 0, 100)
        check_whole("ply", ply, 0, 1000)
        limits = Limits(depth, time, nodes).with_search()
        with self._turn() as analyst:
            return review_from(*analyst.review(Game(given(game)), exact, ply, limits))

    def _label(self, own: ArrayLike, opponent: ArrayLike, rules: str | None, task: Task) -> Labels:
        from ._arrays import label

        with self._turn() as analyst:
            return label(own, opponent, lambda one, other: analyst.label(one, other, rules, task))

    def solve_batch(
        self, own: ArrayLike, opponent: ArrayLike, *, wld: bool = False, rules: str | None = None
    ) -> Labels:
        """Solve many positions, each on one thread. This and the other batches need NumPy.

        `own` and `opponent` are arrays of one shape, of uint64 or int64, that hold the bitboards
        of the side to move and of the other. Bit 0 is a1, bit 1 is b1, and bit 63 is h8.
        """
        return self._label(own, opponent, rules, Task("wld" if wld else "solve"))

    def analyze_batch(
        self,
        own: ArrayLike,
        opponent: ArrayLike,
        *,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        rules: str | None = None,
    ) -> Labels:
        """Search many positions, each within the limits, of which there must be at least one."""
        limits = Limits(depth, time, nodes)
        if limits == Limits():
            raise ValueError("a batch needs a limit: give depth, time or nodes")
        return self._label(own, opponent, rules, Task("analyze", limits))

    def evaluate_batch(
        self, own: ArrayLike, opponent: ArrayLike, *, rules: str | None = None
    ) -> NDArray[np.float64]:
        """Return the bare evaluation of each of many positions."""
        return self.analyze_batch(own, opponent, depth=0, rules=rules).scores

    def clear(self) -> None:
        """Forget what earlier searches left in the table, as for a new game."""
        with self._turn() as analyst:
            analyst.clear()
