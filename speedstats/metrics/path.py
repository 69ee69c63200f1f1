"""How far the pointer travelled."""

import numpy as np

from speedstats.game import Replay

CELL_PX = 16


def path_px(played: Replay) -> float | None:
    """Pointer travel over the board from the first opened cell on, in 16 px cells; None with no moves."""
    run = played.run
    if np.count_nonzero(run.events.type[: played.last_event + 1]) > played.last_event:  # a move is 0
        return None
    during = slice(played.first_event, played.last_event + 1)
    x, y = run.events.x[during], run.events.y[during]
    right, bottom = run.board.width * run.cell_size, run.board.height * run.cell_size
    if x.min() < 0 or y.min() < 0 or x.max() >= right or y.max() >= bottom:  # in most games it never leaves
        on_board = (x >= 0) & (x < right) & (y >= 0) & (y < bottom)
        x, y = x[on_board], y[on_board]
    dx, dy = x[1:] - x[:-1], y[1:] - y[:-1]
    dx *= dx  # in place, so that a long game's columns stay in the processor's cache
    dy *= dy
    dx += dy
    return float(np.sqrt(dx, out=dx).sum()) * CELL_PX / run.cell_size
