"""Outflank: an Othello/Reversi engine and exact solver.

>>> Engine().solve(Position(rules="4x4")).score
-10

A score is the final difference in discs for the side to move, or an estimate of it. A move is a
string such as "f5" or "pass". Bad input raises ValueError.
"""

from ._engine import Engine
from ._games import read_games, write_games
from ._native import VERSION, Game, Node, Position
from ._results import NO_MOVE, PASS, BookLine, Labels, Line, Result, Review, Tally, Verdict

__version__ = VERSION
__all__ = [
    "NO_MOVE",
    "PASS",
    "BookLine",
    "Engine",
    "Game",
    "Labels",
    "Line",
    "Node",
    "Position",
    "Result",
    "Review",
    "Tally",
    "Verdict",
    "read_games",
    "write_games",
]
