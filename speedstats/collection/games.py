"""Which games are in the library."""

from __future__ import annotations

import math
import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from speedstats.errors import LibraryError, UsageError, one_of, quoted
from speedstats.filters import Filters
from speedstats.language import message
from speedstats.library import ImportSummary, Library, exports, players, queries, recent
from speedstats.library.commits import current, read_journal
from speedstats.library.import_summary import note_owners
from speedstats.library.imports import PastImport
from speedstats.library.names import NameGroup
from speedstats.library.schema import Row, with_ids, without
from speedstats.metrics import Column
from speedstats.ui.scope import Scope

EXPORTS = ("csv", "parquet", "zip")


@dataclass(frozen=True)
class GameList:
    shown: pa.Table
    total: int
    """How many games fit the filters."""
    sorted_by: Column

    def rows(self) -> Iterator[Row]:
        for batch in self.shown.to_batches(2000):
            yield from batch.to_pylist()


class Only(NamedTuple):
    """What narrows a list beside the shared filters."""

    replay: bool = False
    mine: bool = False
    timed: bool = False
    """The games with a time of day, as no other is in a sitting."""


_ALL = Only()


def _chosen(scope: Scope, only: Only) -> pa.Table:
    runs = scope.library.select(scope.filters, mine=only.mine)
    if only.timed:
        runs = runs.filter(pc.less_equal(runs["stamp_step_s"].fill_null(0), 60))
    return queries.with_replay(runs) if only.replay else runs


def game_list(
    scope: Scope,
    sort: str = "started_at",
    *,
    reverse: bool = False,
    limit: int | None = None,
    only: Only = _ALL,
) -> GameList:
    """Everyone's games, the best or the newest first."""
    chosen = _chosen(scope, only)
    shown = queries.ordered(chosen, sort, reverse, limit)
    return GameList(shown, chosen.num_rows, queries.column_for(sort))


@dataclass(frozen=True)
class GamePage:
    games: GameList
    number: int
    pages: int
    descending: bool


def game_page(
    scope: Scope, sort: str, *, reverse: bool, number: int, size: int, only: Only = _ALL
) -> GamePage:
    """One page of `game_list`, counted from 1. A number past the end gives the last page."""
    games = game_list(scope, sort, reverse=reverse, limit=max(number, 1) * size, only=only)
    pages = max(math.ceil(games.total / size), 1)
    number = min(max(number, 1), pages)
    games = replace(games, shown=games.shown.slice((number - 1) * size))
    return GamePage(games, number, pages, queries.best_is_highest(games.sorted_by) != reverse)


def exported(library: Library, runs: pa.Table, kind: str) -> BinaryIO:
    """The games as one file: a table, or a zip of their replays.

    The file is temporary, and goes when it is closed. A career's replays may be too large for the memory.
    """
    if kind not in EXPORTS:
        cause = message("games cannot be saved as {ending}", ending=quoted(kind))
        raise UsageError(cause, one_of(EXPORTS))
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as copy:
        out = Path(folder, "games" if kind == "zip" else f"games.{kind}")
        count = exports.export(library.disk, runs, out)
        if kind == "zip" and not count:
            raise UsageError(message("none of these games has a replay"), message("export them as a table"))
        with Path(shutil.make_archive(str(out), "zip", out) if kind == "zip" else out).open("rb") as made:
            shutil.copyfileobj(made, copy)
        copy.seek(0)
        return os.fdopen(os.dup(copy.fileno()), "rb")  # a plain file, which on Windows `copy` is not


@dataclass(frozen=True)
class Holdings:
    games: int
    with_replay: int
    imports: list[PastImport]
    """Newest first."""
    players: list[Row]
    waiting: Counter[str]
    name_questions: list[NameGroup]
    gaps: list[LibraryError]
    removed: list[Row]
    """The newest of the removed games."""
    removed_total: int


def waiting_games(library: Library) -> Counter[str]:
    """By name, the games that count for no best until the user says whose they are."""
    return players.games_by_name(recent.unless_changed(library.disk).table.runs)["unknown"]


def likely_players(library: Library) -> list[NameGroup]:
    """The groups of names that may be one player's."""
    return [group for group in library.name_questions() if group.owner != "unknown"]


def as_it_stands(summary: ImportSummary, library: Library) -> ImportSummary:
    """With the owners and names that its games have now."""
    runs = current(library.disk).runs
    brought = with_ids(runs.select(["id", "rival", "counted"]), summary.ids)
    mine = set(queries.counted(queries.own(brought))["id"].to_pylist())
    now = replace(summary, new_bests=[best for best in summary.new_bests if best["id"] in mine])
    note_owners(now, runs)
    return now


def restorable(library: Library) -> pa.Table:
    """The removed games, but for those whose every import has been taken back since."""
    table = current(library.disk)
    if not table.removed.num_rows:
        return table.removed
    journal = read_journal(library.disk, table)
    gone = set(journal.ids(journal.readings.values())).difference(journal.ids(journal.active.values()))
    return without(table.removed, gone)


def holdings(library: Library, *, most_removed: int = 100) -> Holdings:
    runs = library.select(Filters())
    removed = restorable(library).select(["id", "started_at", "level", "result", "time_s", "player"])
    return Holdings(
        runs.num_rows,
        queries.with_replay(runs.select(["replay"])).num_rows,
        library.imports(),
        library.players(),
        waiting_games(library),
        likely_players(library),
        library.gaps(),
        removed.sort_by([("started_at", "descending")]).slice(0, most_removed).to_pylist(),
        removed.num_rows,
    )
