"""Where on the board a player is slow: the time of a useful click in each zone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from speedstats.career.selection import Floats
from speedstats.library import Library
from speedstats.workers import OnProgress

MAP_WINS = 500
LEAST_CLICKS = 30
_LEAST_GAMES = 10
_SURE = 2.6  # standard errors: 1 in 100 by chance, as Expert has 60 zones
_ZONE_CELLS, _MOST_ZONES = 3.5, 10
_TIMES = ["hand_ms", "extra_ms", "pause_ms"]


@dataclass(frozen=True)
class SlowMap:
    level: str
    style: str
    wins: int
    columns: NDArray[np.int64]
    """Where the zones begin and end, in cells."""
    rows: NDArray[np.int64]
    click_ms: float
    """The mean over the whole board."""
    slower: Floats
    """By row and column of zones: 0.1 is 10% above the mean. NaN where there are too few clicks."""
    is_sure: NDArray[np.bool_]
    """The zones whose difference is more than chance."""
    edge: float | None
    """How much longer a click takes on the outermost cells than on the others, if that is sure."""


def _zones(cells: int) -> NDArray[np.int64]:
    """The edge is played differently, so it is a zone of its own."""
    inner = min(max(round((cells - 2) / _ZONE_CELLS), 1), _MOST_ZONES)
    return np.unique(np.r_[0, np.linspace(1, cells - 1, inner + 1).round(), cells].astype(np.int64))


def slow_map(library: Library, wins: pd.DataFrame, progress: OnProgress | None = None) -> SlowMap:
    """For what `split_wins` gives, if that is any. The search for an opening has no place on the map."""
    wins, first = wins.tail(MAP_WINS), wins.iloc[0]
    rows, columns = _zones(first["height"]), _zones(first["width"])
    clicks = library.click_table(wins, ["x", "y", "role", "in_start", *_TIMES], progress=progress)
    clicks = clicks[~clicks["in_start"]]
    places = pd.factorize(clicks["id"])[0], clicks["y"], clicks["x"]
    ms, useful = (
        np.histogramdd(places, (np.arange(len(wins) + 1), rows, columns), weights=weights.astype(float))[0]
        for weights in (clicks[_TIMES].sum(axis=1), clicks["role"] == "useful")
    )
    # Each game is measured by its own pace, so that a slow day makes no slow place.
    pace = ms.sum(axis=(1, 2)) / useful.sum(axis=(1, 2)).clip(1)
    expected = useful * pace[:, None, None]
    slower, is_sure = _above(ms, expected)
    has_enough = useful.sum(axis=0) >= LEAST_CLICKS
    return SlowMap(
        *(first["level"], first["play_style"], len(wins), columns, rows),
        click_ms=float(ms.sum() / max(useful.sum(), 1)),
        slower=np.where(has_enough, slower, np.nan),
        is_sure=is_sure & has_enough,
        edge=_edge(ms, expected),
    )


def _above(ms: Floats, expected: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """The share by which the games' sum is above what was expected, and whether they agree on that."""
    whole = np.where(expected.any(axis=0), expected.sum(axis=0), np.nan)
    ratio = ms.sum(axis=0) / whole
    error = np.sqrt(((ms - ratio * expected) ** 2).sum(axis=0)) / whole
    return ratio - 1, (np.abs(ratio - 1) > _SURE * error) & (len(ms) >= _LEAST_GAMES)


def _edge(ms: Floats, expected: Floats) -> float | None:
    inner_ms, inner_expected = (one[:, 1:-1, 1:-1].sum(axis=(1, 2)) for one in (ms, expected))
    edge, is_sure = _above(ms.sum(axis=(1, 2)) - inner_ms, expected.sum(axis=(1, 2)) - inner_expected)
    inside = _above(inner_ms, inner_expected)[0]
    return float((1 + edge) / (1 + inside) - 1) if is_sure and inside > -1 else None
