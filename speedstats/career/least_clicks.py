"""How many clicks each stored win was above the least for its board. Importing never waits for this."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from speedstats.career import selection
from speedstats.career.cache import Cache, library_of, stored
from speedstats.formats import read
from speedstats.library import Library
from speedstats.metrics.columns import CLICKS_ABOVE_LEAST
from speedstats.planner import WORK_LIMIT, find_least_clicks
from speedstats.workers import OnProgress


def _least(data: bytes, _folder: Path) -> tuple[int, bool]:
    found = find_least_clicks(read(data).board)
    return found.least_clicks, found.proven


LEAST = Cache(f"least-clicks-{WORK_LIMIT}", 1, tuple[int, bool], _least)


def clicks_above_least(
    runs: pd.DataFrame, library: Library, progress: OnProgress | None = None
) -> dict[str, int]:
    """By id, for the wins that have a replay and a proven least."""
    wins = selection.wins(runs, all_wins=True)[["id", "replay", "clicks"]].dropna()
    return {
        row["id"]: row["clicks"] - least
        for row, (least, proven) in stored(LEAST, library, selection.records(wins), progress)
        if proven
    }


def with_column(runs: pd.DataFrame, above: Mapping[str, int]) -> pd.DataFrame:
    return runs.assign(**{CLICKS_ABOVE_LEAST.name: runs["id"].map(above).astype("Int64")})


def with_clicks_above_least(
    runs: pd.DataFrame, *, library: Library | None = None, progress: OnProgress | None = None
) -> pd.DataFrame:
    """The runs with the column `clicks_above_least`, which a `metric=` can then name.

    It is null but for wins with a replay and a proven least. Each board is solved once, and kept in the
    library's cache. `progress(done, total)` is told of the games.
    """
    return with_column(runs, clicks_above_least(runs, library_of(library), progress))
