"""A game cut into steps, each from one move to the next, with what the hand did on the way."""

import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from speedstats.analysis.judging import Move
from speedstats.career.cache import Cache
from speedstats.coaching.reviews import REVIEWS
from speedstats.formats import read
from speedstats.game import EventType, Replay, Run
from speedstats.game.engine import replay
from speedstats.metrics.one_five import shows_button_timing
from speedstats.playing.slips import is_detour, unchorded_flags
from speedstats.solver.knowledge import PLAIN

PLAIN_MOVE = "plain"
_TICK_MS, _MOST_TICKS = 50, 100_000


class Step(Struct, array_like=True, gc=False):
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


class Pair(Struct, array_like=True, gc=False):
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


def play_of(played: Replay, moves: list[Move]) -> Play:
    clicks, times, xy = played.clicks, played.click_ms, played.run.board.xy
    pairs, idle = dict(_pairs(played)), _idle_flags(played)
    first = next(index for index, click in enumerate(clicks) if click.opened)
    steps: list[Step] = []
    for before, move in zip([first, *(move.click for move in moves)], moves, strict=False):
        needed = move.pattern if move.verdict == "safe" else move.counts_as
        step = Step(
            *(times[before], move.t_ms - times[before], move.x, move.y),
            needed=PLAIN_MOVE if needed in PLAIN else needed or "unjudged",
            risk=move.risk or 0.0,
            chord=move.kind == "chord",
            news=math.log2(len(clicks[before].opened)),
        )
        route = [clicks[before].cell]
        for index in range(before + 1, move.click + 1):
            click = clicks[index]
            if click.opened or (click.mark == "flag" and index not in idle):
                route.append(click.cell)
                step.used_flags += not click.opened
            else:
                kind = idle.get(index, "taken_back") if click.mark else f"wasted_{click.kind}"
                setattr(step, kind, getattr(step, kind) + 1)
            _add_detour(step, played, clicks[index - 1].event, click.event)
        legs = [math.dist(xy(a), xy(b)) for a, b in pairwise(route)]
        step.cells, step.bits = sum(legs), sum(map(_bits, legs))
        step.separate_pairs = int(move.click in pairs and not pairs[move.click].one_five)
        if step.wasted_left and all(earlier.needed == "opening_click" for earlier in steps):
            step.needed = "opening_click"  # the last clicks at random fell into the opening that they found
        steps.append(step)
    gaps = np.diff([t_ms for t_ms, click in zip(times, clicks, strict=True) if click.effective])
    click_ms = float(np.median(gaps)) if len(gaps) else 0.0
    return Play(steps, list(pairs.values()), click_ms, _pointer_speed(played))


def _pointer_speed(played: Replay) -> float:
    """The mean over the way and not over the time, so that standing still does not count."""
    run, during = played.run, slice(played.first_event, played.last_event + 1)
    x, y, t_ms = run.events.x[during], run.events.y[during], run.events.t_ms[during]
    seen = _on_board(run, x, y)
    if not seen.any() or run.events.type[during].min() != EventType.MOVE:
        return 0.0
    # Programs log at different rates, so the way is measured between even ticks.
    ticks = np.linspace(t_ms[0], t_ms[-1], min(int((t_ms[-1] - t_ms[0]) / _TICK_MS), _MOST_TICKS) + 2)
    legs = np.abs(np.diff(np.interp(ticks, t_ms[seen], (x + 1j * y)[seen]))) / run.cell_size
    return float(legs @ legs / legs.sum() * 1000 / (ticks[1] - ticks[0])) if legs.any() else 0.0


def _on_board(run: Run, x: NDArray[Any], y: NDArray[Any]) -> NDArray[np.bool_]:
    """Programs log a pointer that is off the board at made-up places."""
    right, bottom = run.board.width * run.cell_size, run.board.height * run.cell_size
    return (x >= 0) & (x < right) & (y >= 0) & (y < bottom)


def _bits(cells: float) -> float:
    return math.log2(1 + cells)


def _add_detour(step: Step, played: Replay, start: int, end: int) -> None:
    """Note it if, between two clicks, the pointer went to somewhere well out of its way."""
    run = played.run
    x, y = run.events.x[start : end + 1], run.events.y[start : end + 1]
    way = (x + 1j * y) / run.cell_size
    out, back = np.abs(way - way[0]), np.abs(way - way[-1])
    turn, direct = int(((out + back) * _on_board(run, x, y)).argmax()), float(out[-1])
    if is_detour(extra := float(out[turn] + back[turn]) - direct, direct):
        step.detours += 1
        step.detour_cells += extra
        step.detour_bits += _bits(out[turn]) + _bits(back[turn]) - _bits(direct)


def _idle_flags(played: Replay) -> dict[int, str]:
    """What became of each flag that served no chord, and could not have if the game had gone on."""
    board, around = played.run.board, played.run.board.neighbours
    taken_back, waiting = unchorded_flags(board, played.clicks)
    return dict.fromkeys(taken_back, "taken_back") | {
        index: "unused_flags"
        for flag, index in waiting.items()
        if all(board.layout[c] or played.game.is_open(c) for near in around[flag] for c in around[near])
    }


def _pairs(played: Replay) -> Iterator[tuple[int, Pair]]:
    """Each pair, after its chord's position among the clicks. None where buttons cannot be timed."""
    run, times = played.run, played.click_ms
    if run.left_chord or not shows_button_timing(played):
        return
    releases = (run.events.type == EventType.RIGHT_UP).nonzero()[0]
    for index, (flag, chord) in enumerate(pairwise(played.clicks)):
        beside = flag.mark == "flag" and chord.cell in run.board.neighbours[flag.cell]
        if beside and chord.kind == "chord" and chord.opened:
            release = min([chord.event, *releases[releases > flag.event][:1]])
            held_ms = round(float(run.events.t_ms[release] - run.events.t_ms[flag.event]))
            gap_ms, joined = times[index + 1] - times[index], chord.one_five == index
            yield index + 1, Pair(times[index], gap_ms, *run.board.xy(flag.cell), joined, held_ms)


def _play(data: bytes, folder: Path) -> Play:
    return play_of(replay(read(data)), REVIEWS.get(data, folder))


PLAYS = Cache(f"steps-{REVIEWS.version}", 3, Play, _play)
