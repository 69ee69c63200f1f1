"""A game of the library, and where it stands among its player's games."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

import pyarrow as pa
import pyarrow.compute as pc

from speedstats.errors import LibraryError
from speedstats.filters import Filters
from speedstats.library import Library, queries
from speedstats.library.schema import Row, is_in

_ALIKE = ("level", "width", "height", "mines")


@dataclass(frozen=True)
class PlaceAmong:
    among: Literal["time", "style", "bbbv", "speed", "efficiency"]
    """By time among all such wins, those of its style or those of its 3BV; or by 3BV/s among all.

    A game that was played for efficiency is placed by that alone.
    """
    place: int
    wins: int


@dataclass(frozen=True)
class StoredGame:
    row: Row
    rival: bool
    places: list[PlaceAmong]
    """A rankable win is placed among rankable wins, and another among all wins of its mode."""
    record: Literal["is", "was"] | None
    """Whether it is its player's best, or was when it was played."""
    to_race: Row | None
    """The user's best other win on this level that has a replay."""
    instead: Row | None
    """The game with a replay that stands in for a `last` or a best that has none."""


def stored_game(library: Library, reference: str) -> StoredGame:
    """The game that an id, `last` or `pb:LEVEL` names, whether or not it has a replay."""
    row = library.find(reference)
    level = queries.counted(library.select(Filters(level=row["level"], result="won")))
    if row["level"] == "custom":
        level = _like(level, row, *_ALIKE)
    own, rival = queries.own(level), row["rival"]
    wins = _like(level, row, "owner", "player") if rival else own
    wins = _like(wins, row, "rankable" if row["rankable"] else "game_mode")
    others = queries.with_replay(own.filter(pc.invert(is_in(own["id"], [row["id"]]))))
    best = queries.ordered(
        fair if (fair := others.filter(others["rankable"])).num_rows else others, "time_s", limit=1
    )
    instead = None
    if not row["replay"]:
        with suppress(LibraryError):
            instead = library.find(reference, with_replay=True)
    places = _places(wins, row) if row["counted"] and row["result"] == "won" else []
    record = _record(wins, row) if places and row["rankable"] else None
    return StoredGame(row, rival, places, record, next(iter(best.to_pylist()), None), instead)


def _like(runs: pa.Table, row: Row, *keys: str) -> pa.Table:
    for key in keys:
        runs = runs.filter(is_in(runs[key], [row[key]]))
    return runs


def _place(wins: pa.Table, row: Row, sort: str) -> int:
    """As in the list of games."""
    ids: list[Any] = queries.ordered(wins.select(["id", "result", sort]), sort)["id"].to_pylist()
    return ids.index(row["id"]) + 1


def _places(wins: pa.Table, row: Row) -> list[PlaceAmong]:
    if row["game_mode"] == "efficiency":
        return [PlaceAmong("efficiency", _place(wins, row, "ioe"), wins.num_rows)]
    places = [PlaceAmong("time", _place(wins, row, "time_s"), wins.num_rows)]
    if row["play_style"] and (alike := _like(wins, row, "play_style")).num_rows < wins.num_rows:
        places.append(PlaceAmong("style", _place(alike, row, "time_s"), alike.num_rows))
    if row["bbbv"] and 1 < (alike := _like(wins, row, "bbbv")).num_rows < wins.num_rows:
        places.append(PlaceAmong("bbbv", _place(alike, row, "time_s"), alike.num_rows))
    if row["bbbv_per_s"]:
        places.append(PlaceAmong("speed", _place(wins, row, "bbbv_per_s"), wins.num_rows))
    return places


def _record(wins: pa.Table, row: Row) -> Literal["is", "was"] | None:
    if _place(wins, row, "time_s") == 1:
        return "is"
    if row["started_at"] is None:
        return None
    so_far = queries.select(wins, Filters(until=row["started_at"]))
    return "was" if so_far.num_rows > 1 and _place(so_far, row, "time_s") == 1 else None
