"""A game cut into steps, each from one move to the next, with what the hand did on the way."""

import math
from collections.abc import Iterable
from itertools import pairwise
from statistics import median

from msgspec import Struct

from speedstats.analysis.click_columns import Clicks
from speedstats.analysis.clicks import clicks_of, moves_in
from speedstats.analysis.judging import Move
from speedstats.coaching.reviews import stored_clicks
from speedstats.game import Replay
from speedstats.library import Library
from speedstats.library.schema import Row
from speedstats.solver.knowledge import PLAIN
from speedstats.workers import OnProgress

PLAIN_MOVE = "plain"
_IDLE = {"unused": "unused_flags", "taken_back": "taken_back"}


class Step(Struct, gc=False):
    start_ms: int
    ms: int
    x: int
    y: int
    needed: str
    """`plain`, a pattern, `opening_click`, or the verdict of a move that was not safe."""
    risk: float
    chord: bool
    news: float
    """How much the move before gave to read: log2 of the cells that it opened."""
    cells: float = 0
    """The direct way through the clicks that the move needed."""
    bits: float = 0
    """The same by Fitts's law."""
    used_flags: int = 0
    unused_flags: int = 0
    taken_back: int = 0
    """Clicks that undid a flag, or placed one that was undone."""
    wasted_left: int = 0
    wasted_right: int = 0
    wasted_chord: int = 0
    separate_pairs: int = 0
    detours: int = 0
    detour_cells: float = 0
    detour_bits: float = 0


class Pair(Struct, gc=False):
    """A flag, and straight after it a chord beside it that opened cells."""

    t_ms: int
    ms: int
    x: int
    y: int
    one_five: bool
    held_ms: int
    """How long the right button stayed down."""


class Play(Struct):
    steps: list[Step]
    pairs: list[Pair]
    click_ms: float
    """The median time from one effective click to the next."""
    pointer_speed: float = 0
    """Cells a second, while it moves. 0 if the log has no moves."""


def stored_plays(
    library: Library, rows: Iterable[Row], progress: OnProgress | None = None
) -> list[tuple[Row, Play]]:
    return [(row, _play(clicks)) for row, clicks in stored_clicks(library, rows, progress)]


def play_of(played: Replay, moves: list[Move]) -> Play:
    return _play(clicks_of(played, moves))


def _play(clicks: Clicks) -> Play:
    times, opened, moves = clicks["t_ms"], clicks["opened"], moves_in(clicks)
    pairs = {
        index: Pair(times[index - 1], ms, clicks["x"][index - 1], clicks["y"][index - 1], joined, held_ms)
        for index, (ms, joined, held_ms) in enumerate(
            zip(clicks["pair_ms"], clicks["one_five"], clicks["held_ms"], strict=True)
        )
        if held_ms is not None and opened[index]
    }
    first = next(index for index, cells in enumerate(opened) if cells)
    steps: list[Step] = []
    for before, move in zip([first, *(move.click for move in moves)], moves, strict=False):
        needed = move.pattern if move.verdict == "safe" else move.counts_as
        step = Step(
            *(times[before], move.t_ms - times[before], move.x, move.y),
            needed=PLAIN_MOVE if needed in PLAIN else needed or "unjudged",
            risk=move.risk or 0.0,
            chord=move.kind == "chord",
            news=math.log2(opened[before]),
        )
        for index in range(before + 1, move.click + 1):
            _add_click(step, clicks, index)
        step.separate_pairs = int(move.click in pairs and not pairs[move.click].one_five)
        if step.wasted_left and all(earlier.needed == "opening_click" for earlier in steps):
            step.needed = "opening_click"  # the last clicks at random fell into the opening that they found
        steps.append(step)
    effective = (t_ms for t_ms, changed in zip(times, clicks["effective"], strict=True) if changed)
    click_ms = float(median([after - before for before, after in pairwise(effective)] or [0]))
    ways = [way for way in zip(clicks["path"], clicks["pointer_speed"], strict=True) if way[0]]
    speed = sum(path * speed for path, speed in ways) / sum(path for path, _ in ways) if ways else 0.0
    return Play(steps, list(pairs.values()), click_ms, speed)


def _add_click(step: Step, clicks: Clicks, index: int) -> None:
    if clicks["role"][index] == "useful":
        step.used_flags += not clicks["opened"][index]
        step.cells += clicks["reach"][index]
        step.bits += _bits(clicks["reach"][index])
    else:
        kind = _IDLE.get(clicks["idle"][index]) or f"wasted_{clicks['kind'][index]}"
        setattr(step, kind, getattr(step, kind) + 1)
    if extra := clicks["detour"][index]:
        direct = clicks["distance"][index]
        step.detours += 1
        step.detour_cells += extra
        step.detour_bits += 2 * _bits((direct + extra) / 2) - _bits(direct)  # as if it turned halfway


def _bits(cells: float) -> float:
    return math.log2(1 + cells)
