"""What the pointer did between one click and the next."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from speedstats.analysis.click_columns import Clicks
from speedstats.game import EventType, Replay

DETOUR_CELLS = 6
"""The least extra way that is a detour, not an overshoot. Unlike a curve, it adds half the direct way."""

_TICK_MS, _MOST_TICKS = 50, 100_000


def is_detour(extra: float, direct: float) -> bool:
    return extra >= DETOUR_CELLS and extra >= direct / 2


def pointer_columns(played: Replay) -> Clicks:
    """All is None for the first click, and for a log that has no moves."""
    run, events = played.run, np.array([click.event for click in played.clicks])
    during = slice(events[0], events[-1] + 1)
    if len(events) < 2 or run.events.type[: played.last_event + 1].min() != EventType.MOVE:
        return {name: [None] * len(events) for name in ("path", "pointer_speed", "detour")}
    x, y = run.events.x[during] / run.cell_size, run.events.y[during] / run.cell_size
    # Programs log a pointer that is off the board at made-up places.
    seen = (x >= 0) & (x < run.board.width) & (y >= 0) & (y < run.board.height)
    way, t_ms, events = x + 1j * y, run.events.t_ms[during], events - events[0]
    paths, speeds = _travel(way[seen], t_ms[seen], t_ms[events])
    detours = _detours(way, seen, events)
    return {"path": [None, *paths], "pointer_speed": [None, *speeds], "detour": [None, *detours]}


def _travel(way: NDArray[Any], t_ms: NDArray[Any], clicked: NDArray[Any]) -> tuple[list[Any], list[Any]]:
    """The speed is the mean over the way and not over the time, so that standing still does not count."""
    # Programs log at different rates, so the way is measured between even ticks.
    span = float(clicked[-1] - clicked[0])
    count = min(int(span / _TICK_MS), _MOST_TICKS) + 1
    tick = span / count or _TICK_MS
    ticks = np.arange(-1, count + 1) * tick + clicked[0]
    places = np.interp(ticks, t_ms, way)
    legs = np.abs(places[1:] - places[:-1])
    so_far = np.interp(clicked, ticks[1:], (legs + 1j * legs * legs).cumsum())
    sums = so_far[1:] - so_far[:-1]
    speeds = sums.imag / np.maximum(sums.real, 1e-9) * (1000 / tick)
    return sums.real.round(2).tolist(), speeds.round(1).tolist()


def _detours(way: NDArray[Any], seen: NDArray[np.bool_], events: NDArray[Any]) -> list[float]:
    starts, ends, lengths = way[events[:-1]], way[events[1:]], events[1:] - events[:-1]
    by_way_of = np.abs(way[:-1] - starts.repeat(lengths)) + np.abs(way[:-1] - ends.repeat(lengths))
    directs = np.abs(ends - starts)
    extras = np.maximum.reduceat(by_way_of * seen[:-1], events[:-1]) - directs
    return [
        round(extra, 2) if is_detour(extra, direct) else 0.0
        for extra, direct in zip(extras.tolist(), directs.tolist(), strict=True)
    ]
