"""What killed a lost run."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from speedstats.analysis.judging import Move
from speedstats.game import EventType, Replay
from speedstats.game.playback import cells_under, play
from speedstats.solver import solve_view
from speedstats.solver.regions import TooHardError

_SLIP_CELLS = 0.2

Cause = Literal[
    "forced_guess",
    "needless_guess",
    "early_guess",
    "misread",
    "wrong_flag",
    "slip",
    "first_click",
    "opening_click",
    "unknown",
]


@dataclass(frozen=True)
class Loss:
    cause: Cause
    move: Move | None = None
    """The fatal move, unless it was the first click."""
    beside: tuple[int, int] | None = None
    """The wrong flag, or the safe cell that a slip missed."""

    @property
    def sentence(self) -> str:
        from speedstats.replay.review_text import loss

        return loss(self)


def loss_of(played: Replay, move: Move | None) -> Loss | None:
    """`move` is the run's last judged move."""
    if played.game.result != "lost":
        return None
    if move is None:
        return Loss("first_click")
    if move.opening_click:
        return Loss("opening_click", move)
    if move.kind == "chord":
        board = played.run.board
        around = board.neighbours[played.clicks[-1].cell]
        flag = next(
            board.xy(cell) for cell in around if played.game.is_flagged(cell) and not board.layout[cell]
        )
        return Loss("wrong_flag", move, flag)
    if move.verdict is None:
        return Loss("unknown", move)
    if meant := _safe_cell_just_missed(played):
        return Loss("slip", move, meant)
    match move.verdict:
        case "forced_guess" | "needless_guess" | "early_guess":
            return Loss(move.verdict, move)
    return Loss("misread", move)


def _safe_cell_just_missed(played: Replay) -> tuple[int, int] | None:
    """A provably safe neighbour that the button went down on, or that the pointer was all but over."""
    run, last, cell = played.run, played.last_event, played.clicks[-1].cell
    x, y = run.events.x[last] / run.cell_size, run.events.y[last] / run.cell_size
    presses = (run.events.type[:last] == EventType.LEFT_DOWN).nonzero()[0][-1:]
    pressed = cells_under(run, presses).tolist() if run.events.type[last] == EventType.LEFT_UP else []
    exact = run.cell_size > 1 or x % 1 or y % 1  # a log of columns and rows says nothing of the edges

    def missed(other: int) -> bool:
        column, row = run.board.xy(other)
        reach = np.hypot(max(column - x, x - column - 1, 0), max(row - y, y - row - 1, 0))
        return other in pressed or bool(exact and reach <= _SLIP_CELLS)

    if not (near := [run.board.xy(other) for other in run.board.neighbours[cell] if missed(other)]):
        return None
    try:
        chances = solve_view(play(run, last).view(), run.board.mines).probabilities
    except TooHardError:
        return None
    return next(((column, row) for column, row in near if chances[row][column] == 0), None)
