"""Which games are in the library."""

from __future__ import annotations

import math
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa

from speedstats.errors import UsageError, quoted
from speedstats.language import message
from speedstats.library import exporting, queries
from speedstats.library.schema import Row, with_ids
from speedstats.metrics import Column
from speedstats.views.scope import Scope

EXPORTS = ("csv", "parquet", "zip")


@dataclass(frozen=True)
class GameList:
    shown: pa.Table
    """The table's columns, and `rival`."""
    total: int
    """How many games fit the filters."""
    sorted_by: Column

    def rows(self) -> Iterator[Row]:
        for batch in self.shown.to_batches(2000):
            yield from batch.to_pylist()


def game_list(
    scope: Scope, sort: str = "started_at", *, reverse: bool = False, limit: int | None = None
) -> GameList:
    """Everyone's games, the best or the newest first."""
    chosen = scope.table(mine=False)
    shown = queries.ordered(chosen, sort, reverse, limit)
    shown = shown.append_column("rival", queries.is_rival(shown, scope.library.rivals))
    return GameList(shown, chosen.num_rows, queries.column_for(sort))


@dataclass(frozen=True)
class GamePage:
    games: GameList
    number: int
    pages: int
    skipped: int
    """How many games the earlier pages have."""


def game_page(scope: Scope, sort: str, *, reverse: bool, number: int, size: int) -> GamePage:
    """One page of `game_list`, counted from 1. A number past the end gives the last page."""
    games = game_list(scope, sort, reverse=reverse, limit=max(number, 1) * size)
    pages = max(math.ceil(games.total / size), 1)
    number = min(max(number, 1), pages)
    skipped = (number - 1) * size
    return GamePage(replace(games, shown=games.shown.slice(skipped)), number, pages, skipped)


def exported(scope: Scope, kind: str, ids: Sequence[str] | None = None) -> bytes:
    """The games, or those of them with these ids, as one file: a table, or a zip of their replays."""
    if kind not in EXPORTS:
        cause = message("games cannot be saved as {ending}", ending=quoted(kind))
        raise UsageError(cause, message("use one of these: {choices}", choices=", ".join(EXPORTS)))
    runs = scope.table(mine=False)
    runs = runs if ids is None else with_ids(runs, ids)
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "games" if kind == "zip" else f"games.{kind}")
        count = exporting.export(scope.library.disk, runs, out)
        if kind == "zip" and not count:
            raise UsageError(message("none of these games has a replay"), message("export them as a table"))
        return Path(shutil.make_archive(str(out), "zip", out) if kind == "zip" else out).read_bytes()
