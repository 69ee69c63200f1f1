"""A game's review: its guesses, mistakes and hesitations, and why it was lost."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from msgspec import structs

from speedstats.analysis.figures import Analysis, Played, analyze
from speedstats.analysis.judging import Move, Verdict, judge
from speedstats.analysis.pauses import find_pauses
from speedstats.game import EventType, Replay
from speedstats.game.engine import cells_under, play
from speedstats.solver import solve_view
from speedstats.solver.regions import TooHardError

if TYPE_CHECKING:
    import pandas as pd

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


_PAUSES_LISTED = 5


@dataclass(frozen=True)
class Hesitation:
    t_ms: int
    """When the pause began."""
    duration_ms: int
    x: int
    y: int
    needed: str | None
    """The pattern that the next move needed, or its verdict if it was not safe."""


@dataclass(frozen=True, repr=False)
class Review:
    """A run's guesses, mistakes and hesitations, and why it was lost."""

    game: Analysis
    moves: list[Move]

    @property
    def exact(self) -> bool:
        """False if a position was too hard to count. Its move is then left unjudged, never estimated."""
        return all(move.risk is not None for move in self.moves)

    @property
    def pluck(self) -> float | None:
        """The luck that the run needed: 0 is none, and each 0.3 is a coin toss won."""
        survived = [move.risk for move in self.moves[: -1 if self.game.result == "lost" else None]]
        if None in survived:
            return None
        return sum((-math.log1p(-risk) for risk in survived if risk), 0.0) / math.log(10)

    @property
    def survival(self) -> float | None:
        """The chance of coming this far with these guesses. However small, it is above 0."""
        return None if (pluck := self.pluck) is None else max(10**-pluck, 1e-300)

    @property
    def counts(self) -> dict[str, int]:
        """The number of moves with each verdict, without the opening clicks."""
        counts = Counter(move.counts_as for move in self.moves)
        return {verdict: counts[verdict] for verdict in get_args(Verdict)}

    @property
    def opening_clicks(self) -> int:
        """The clicks after the first that were made at random, to find an opening."""
        return sum(move.opening_click for move in self.moves)

    @property
    def loss(self) -> Loss | None:
        """What killed the run, if it was lost."""
        return loss_of(self.game.replay, self.moves[-1] if self.moves else None)

    def pauses(self, most: int = _PAUSES_LISTED) -> list[Hesitation]:
        """The run's longest pauses, with what the next move needed."""
        times, found = [move.t_ms for move in self.moves], []
        for start, end in find_pauses(self.game.replay).spans_ms:
            if (position := bisect_left(times, end)) < len(times):
                move = self.moves[position]
                needed = move.pattern if move.verdict == "safe" else move.counts_as
                found.append(Hesitation(start, end - start, move.x, move.y, needed))
        return sorted(found, key=lambda pause: -pause.duration_ms)[:most]

    def move_table(self) -> pd.DataFrame:
        """A row per judged move."""
        import pandas as pd

        return pd.DataFrame(map(structs.astuple, self.moves), columns=list(Move.__struct_fields__))

    def to_dict(self) -> dict[str, Any]:
        return {
            "result": self.game.result,
            "time_s": self.game.time_s,
            "pluck": self.pluck,
            "exact": self.exact,
            "counts": self.counts,
            "opening_clicks": self.opening_clicks,
            "loss": {"cause": lost.cause} if (lost := self.loss) else None,
            "pauses": [asdict(pause) for pause in self.pauses()],
            "moves": [structs.asdict(move) for move in self.moves],
        }

    def __repr__(self) -> str:
        guesses = sum(count for verdict, count in self.counts.items() if verdict.endswith("guess"))
        pluck = "unknown" if self.pluck is None else f"{self.pluck:.2f}"
        return f"<Review: {len(self.moves)} moves, {guesses} guesses, pluck {pluck}>"


def review(source: Played) -> Review:
    """Judge every move of a run from exact mine probabilities."""
    game = analyze(source)
    return Review(game, list(judge(game.replay)))
