"""For each line `VARIANT MOVE...`, prints Fairy-Stockfish's FEN and legal moves, split by `|`."""

import sys
from functools import cache

import pyffish


@cache
def fen_after(variant: str, moves: tuple[str, ...]) -> str:
    if not moves:
        return pyffish.start_fen(variant)
    return pyffish.get_fen(variant, fen_after(variant, moves[:-1]), [moves[-1]])


for line in sys.stdin:
    name, *played = line.split()
    fen = fen_after(name, tuple(played))
    print(f"{fen}|{' '.join(pyffish.legal_moves(name, fen, []))}", flush=True)
