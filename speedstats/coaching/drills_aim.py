"""Practising the hand alone: a trail of cells to click, with nothing to think about."""

import random
from dataclasses import dataclass

from speedstats.game import Board

TARGETS = 9
_SIDE, _REACH = 10, 3  # most moves of a game are this near to the one before


@dataclass(frozen=True)
class Trail:
    board: Board
    cells: list[int]


def new_trail(rng: random.Random) -> Trail:
    """Every other cell is a mine, so that no click floods, and the first miss ends the round."""
    cells = [rng.randrange(_SIDE**2)]
    while len(cells) < TARGETS:
        row, column = divmod(cells[-1], _SIDE)
        near = [
            cell
            for cell in range(_SIDE**2)
            if max(abs(cell // _SIDE - row), abs(cell % _SIDE - column)) <= _REACH and cell not in cells
        ]
        cells.append(rng.choice(near))
    board = Board(_SIDE, _SIDE, bytes(cell not in cells for cell in range(_SIDE**2)))
    return Trail(board, cells) if 0 not in map(board.numbers.__getitem__, cells) else new_trail(rng)
