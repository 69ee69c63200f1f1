"""What killed a lost run, in a sentence."""

from dataclasses import dataclass

import numpy as np

from speedstats.analysis.judging import Move
from speedstats.analysis.summary import chance, seconds
from speedstats.game import EventType, Replay
from speedstats.game.playback import cells_under, play
from speedstats.solver import solve_view
from speedstats.solver.regions import TooHardError

_SLIP_CELLS = 0.2
_GUESSES = {
    "forced_guess": "a forced guess: no cell was provably safe",
    "needless_guess": "a needless guess: logic would have settled it",
    "early_guess": "an early guess: safe cells remained, but logic would never have settled it",
}


@dataclass(frozen=True)
class Loss:
    cause: str
    """A guess's verdict, or `misread`, `wrong_flag`, `slip`, `first_click` or `unknown`."""
    sentence: str


def loss_of(played: Replay, move: Move | None) -> Loss | None:
    """`move` is the run's last judged move."""
    if played.game.result != "lost":
        return None
    if move is None:
        return Loss("first_click", "Lost on the first click, which was on a mine.")
    where = f"({move.x}, {move.y})"
    start = f"Lost at {seconds(move.t_ms / 1000)} s to"
    guess = _GUESSES.get(move.verdict or "")
    odds = f"The risk was {chance(move.risk)}"
    if move.kind == "chord":
        board = played.run.board
        around = board.neighbours[played.clicks[-1].cell]
        flag = next(
            board.xy(cell) for cell in around if played.game.is_flagged(cell) and not board.layout[cell]
        )
        why = f" It was {guess}. {odds}." if guess else ""
        return Loss("wrong_flag", f"{start} a chord on {where} with a wrong flag at {flag}.{why}")
    if move.verdict is None:
        return Loss("unknown", f"{start} a mine at {where}, in a position too hard to judge exactly.")
    if meant := _safe_cell_just_missed(played):
        return Loss(
            "slip", f"{start} a likely slip of the pointer: it hit {where}, just beside the safe {meant}."
        )
    if guess:
        safer = "" if move.least_risk == move.risk else f", and {move.safest} had {chance(move.least_risk)}"
        return Loss(move.verdict, f"{start} {guess}. {odds} at {where}{safer}.")
    return Loss("misread", f"{start} a misread: {where} was provably a mine ({move.pattern}).")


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
