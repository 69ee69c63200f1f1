"""How many clicks each stored win was above the least for its board. Importing never waits for this."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path

import pandas as pd

from speedstats._version import __version__
from speedstats.career import selection
from speedstats.career.replays import library_of
from speedstats.errors import in_file
from speedstats.formats import read
from speedstats.library import Library, originals
from speedstats.library.stores import read_cached, write_cached
from speedstats.metrics.columns import CLICKS_ABOVE_LEAST
from speedstats.planner import WORK_LIMIT, find_least_clicks
from speedstats.workers import OnProgress, Workers

_BATCH = 500  # replays held at a time
_FOLDER = f"least-clicks-{WORK_LIMIT}-{__version__}-1"
"""Raise the last number when the same board would give another result."""

Least = tuple[int, bool]
"""The least clicks that were found, and whether that is proven."""


def _least(task: tuple[Path, bytes]) -> Least:
    found = find_least_clicks(read(task[1]).board)
    write_cached(task[0], least := (found.least_clicks, found.proven))
    return least


def _stored(library: Library, places: list[str]) -> Iterator[tuple[str, Least]]:
    """For each replay's place. What the cache lacks is worked out on all cores."""
    with Workers() as workers:
        for start in range(0, len(places), _BATCH):
            missing = {}
            for place, data in originals.read_replays(library.disk, places[start : start + _BATCH]):
                path = library.disk.cache / _FOLDER / hashlib.sha256(data).hexdigest()[:32]
                if found := read_cached(path, tuple[int, bool]):
                    yield place, found
                else:
                    missing[place] = path, data
            for place, (_, found) in zip(missing, workers.map(_least, missing.values()), strict=True):
                yield place, found


def clicks_above_least(
    runs: pd.DataFrame, library: Library, progress: OnProgress | None = None
) -> dict[str, int]:
    """By id, for the wins that have a replay and a proven least."""
    wins = selection.wins(runs, all_wins=True)[["id", "replay", "clicks"]].dropna()
    rows, above = {row["replay"]: row for row in selection.records(wins)}, {}
    with in_file(library.folder):
        for done, (place, (least, proven)) in enumerate(_stored(library, list(rows)), 1):
            if proven:
                above[rows[place]["id"]] = rows[place]["clicks"] - least
            if progress:
                progress(done, len(rows))
    return above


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
