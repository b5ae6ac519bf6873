"""Files of games."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Iterator

from ._native import Game, GameFile, GameReader, Position
from ._requests import given


def read_games(
    source: str | os.PathLike[str],
    rules: str | None = None,
    *,
    encoding: str | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Game]:
    """Yield the games of a file, a folder or a text, in any format, one at a time.

    A lone position is a game without moves. `rules` apply to games that do not state their own.
    A bad game raises ValueError with its line and the cause. If `on_error` is given, it gets that
    error instead, and the reading goes on. `encoding` is a label such as "shift_jis"; without it
    the encoding is detected, with a warning if that is a guess.
    """
    reader = GameReader(source, rules, encoding)

    def games() -> Iterator[Game]:
        guesses: set[str] = set()
        while True:
            try:
                game = reader.read()
            except ValueError as error:
                if on_error is None:
                    raise
                on_error(error)
                continue
            if game is None:
                return
            if (guess := reader.assumed_encoding()) and guess not in guesses:
                guesses.add(guess)
                advice = "if names look wrong, give `encoding`"
                warnings.warn(f"assuming the encoding {guess}; {advice}", stacklevel=2)
            yield game

    return games()


def write_games(
    path: str | os.PathLike[str], games: Iterable[Game | Position], format: str | None = None
) -> None:
    """Write games or positions to a file, which is replaced only once all of them are written.

    `format` is a name that `outflank convert --to` takes, and by default the file's extension.
    A game that the format cannot hold raises ValueError, and a warning names any notes or details
    that it leaves out. SGF and PGN hold the whole tree.
    """
    if isinstance(games, str):
        raise TypeError("expected an iterable of games, not a string")
    extension = os.path.splitext(path)[1][1:]
    if not (format or extension):
        raise ValueError(f"the name {os.fspath(path)!r} does not tell a format; give one")
    file = GameFile(path, format or extension)
    for number, game in enumerate(games, 1):
        try:
            file.add(Game(given(game)))
        except ValueError as error:
            raise ValueError(f"game {number}: {error}") from None
    # These come first, so that a filter which makes them errors also saves the old file.
    for warning in file.warnings():
        warnings.warn(warning, stacklevel=2)
    file.finish()
