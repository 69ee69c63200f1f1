"""How far the pointer travelled."""

import numpy as np

from speedstats.game import Replay

CELL_PX = 16


def path_px(played: Replay) -> float | None:
    """Pointer travel over the board from the first opened cell on, in 16 px cells; None with no moves."""
    run = played.run
    if run.events.type[: played.last_event + 1].min():
        return None
    during = slice(played.first_event, played.last_event + 1)
    x, y = run.events.x[during], run.events.y[during]
    right, bottom = run.board.width * run.cell_size, run.board.height * run.cell_size
    if x.min() < 0 or y.min() < 0 or x.max() >= right or y.max() >= bottom:  # in most games it never leaves
        on_board = (x >= 0) & (x < right) & (y >= 0) & (y < bottom)
        x, y = x[on_board], y[on_board]
    dx, dy = x[1:] - x[:-1], y[1:] - y[:-1]
    return float(np.sqrt(dx * dx + dy * dy).sum()) * CELL_PX / run.cell_size
