"""What is worked out from a replay's bytes, kept under the library's cache/ so that it is done once."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial, update_wrapper
from numbers import Integral
from pathlib import Path
from typing import Generic, TypeVar

import pandas as pd

from speedstats._version import __version__
from speedstats.career import selection
from speedstats.errors import NoReplayError, UsageError, in_file
from speedstats.language import message
from speedstats.library import Library, originals
from speedstats.library.schema import Row
from speedstats.library.stores import read_cached, write_cached
from speedstats.workers import OnProgress, Workers

T = TypeVar("T")

_BATCH = 500  # replays held at a time


@dataclass(frozen=True)
class Cache(Generic[T]):
    """The kept results of one function of a replay. A damaged or unwritable cache costs only time."""

    name: str
    version: int
    """Raise it when the same replay would give another result."""
    holds: type[T]
    work: Callable[[bytes, Path], T]
    """From a replay's bytes and the folder of all caches, where it may use another."""

    def _path(self, data: bytes, folder: Path) -> Path:
        return folder / f"{self.name}-{__version__}-{self.version}" / hashlib.sha256(data).hexdigest()[:32]

    def find(self, data: bytes, folder: Path) -> T | None:
        return read_cached(self._path(data, folder), self.holds)

    def get(self, data: bytes, folder: Path) -> T:
        if (found := self.find(data, folder)) is None:
            found = self.work(data, folder)
            write_cached(self._path(data, folder), found, compressed=True)
        return found


def stored(
    cache: Cache[T], library: Library, rows: Iterable[Row], progress: OnProgress | None = None
) -> Iterator[tuple[Row, T]]:
    """Each row with its result, in order. What the cache lacks is worked out on all cores."""
    rows, folder = list(rows), library.disk.cache
    for row in rows:
        if not row["replay"]:
            raise NoReplayError(row.get("id"))
    # Workers load the module that the function names.
    get = update_wrapper(partial(cache.get, folder=folder), cache.work, assigned=["__module__"])
    with Workers() as workers:
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            replays = dict(originals.read_replays(library.disk, [row["replay"] for row in batch]))
            files = [replays[row["replay"]] for row in batch]
            kept = [cache.find(data, folder) for data in files]
            fresh = workers.map(get, [data for data, found in zip(files, kept, strict=True) if found is None])
            for done, (row, found) in enumerate(zip(batch, kept, strict=True), start + 1):
                with in_file(library.folder):
                    result = next(fresh)[1] if found is None else found
                if progress:
                    progress(done, len(rows))
                yield row, result


_NEEDED = ("replay", "game_mode", "bbbv_solved", "play_style")


def library_of(library: Library | None) -> Library:
    if library is not None and not isinstance(library, Library):
        cause = message("{kind} is not a library", kind=type(library).__name__)
        raise UsageError(cause, message("give a Library, and a table as runs="))
    return Library() if library is None else library


def check_counts(**counts: int) -> None:
    for name, count in counts.items():
        if not isinstance(count, Integral) or count < 1:
            raise UsageError(message("{name} must be a whole number", name=name), message("give 1 or more"))


def replayed(library: Library, runs: pd.DataFrame | None, *columns: str) -> pd.DataFrame:
    """The player's games that can be coached, of these or else of the library's."""
    runs = selection.own(library.runs(mine=True) if runs is None else runs)
    if not {*_NEEDED, *columns} <= set(runs.columns):
        raise UsageError(
            message("this table of games does not have all its columns"),
            message("give whole rows of Library.runs()"),
        )
    # On a known or assisted board, moves do not show what the player can read.
    return runs[runs["replay"].notna() & runs["game_mode"].isin(["standard", "no_guess"])]
