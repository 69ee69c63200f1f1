"""A ranking made from replays, by their replayed times and not their claims."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np

from speedstats.analysis.intake import Original, examine_all
from speedstats.errors import SpeedstatsError
from speedstats.formats.finding import Found, find_files
from speedstats.formats.rankings import LEVEL_KEYS, SCORES
from speedstats.formats.spreadsheet import write_csv
from speedstats.formats.tables import word
from speedstats.library import Library, queries, schema, unpacking
from speedstats.library.schema import Row
from speedstats.ranking.entrant import beginner_level, why_left_out
from speedstats.ranking.table import Ranking
from speedstats.workers import Workers


@dataclass(frozen=True)
class Leaderboard:
    players: list[Row]
    """In order: `rank`, `name`, the three levels and `total`. A player who lacks a level has no rank."""
    turned_down: list[Row]
    """`file`, `player`, `time_s` and `why`."""
    errors: list[SpeedstatsError]
    nf: bool

    def to_ranking(self) -> Ranking:
        times = {key: np.array([player[key] for player in self.players], np.float64) for key in SCORES}
        return Ranking("leaderboard", [player["name"] for player in self.players], times, nf=self.nf)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save it as a CSV that `rank` reads."""
        keys = ("rank", "name", *SCORES)
        write_csv(path, map(str.title, keys), ([player[key] for key in keys] for player in self.players))


def leaderboard(
    *sources: Library | str | os.PathLike[str],
    beginner: str = "8x8",
    aliases: Mapping[str, str] | None = None,
    **filters: Any,
) -> Leaderboard:
    """Rank everyone in libraries, folders, zips or files. `aliases` maps a spelling to the player's name.

    The filters are those of `Library.runs`; `style="NF"` makes an NF list.
    """
    errors: list[SpeedstatsError] = []
    chosen = queries.Filters(**filters)
    tables = [
        source.select(chosen)
        if isinstance(source, Library)
        else queries.select(schema.to_table(list(_replays(source, errors))), chosen)
        for source in sources or (Library(),)
    ]
    runs = [run for table in tables for run in table.filter(table["game_key"].is_valid()).to_pylist()]
    runs.sort(key=lambda run: run["started_at"] or datetime.max)
    names = {word(spelling): name for spelling, name in (aliases or {}).items()}
    levels = dict(zip((beginner_level(beginner), *LEVEL_KEYS[1:]), LEVEL_KEYS, strict=True))
    players: dict[str, Row] = {}
    played_by: dict[str, str] = {}
    turned_down = []
    for run in runs:
        name = names.get(word(run["player"] or ""), run["player"])
        first = played_by.setdefault(run["game_key"], name) if name else None
        if why := _why_turned_down(run, levels, name, first):
            turned_down.append(
                {"file": run["file_name"], "player": name, "time_s": run["time_s"], "why": why}
            )
            continue
        player = players.setdefault(word(name), {"rank": None, "name": name, **dict.fromkeys(SCORES)})
        key = levels[run["level"]]
        player[key] = min(player[key] or run["time_s"], run["time_s"])
    return Leaderboard(_ranked(players.values()), turned_down, errors, str(chosen.style).upper() == "NF")


def _why_turned_down(run: Row, levels: Mapping[str, str], name: str | None, first: str | None) -> str | None:
    if why := why_left_out(run, nf=False):
        return why
    if run["level"] not in levels:
        return "8x8 and 9x9 are never mixed (--beginner chooses which counts)"
    if name is None or first is None:
        return "it has no player's name"
    return None if word(first) == word(name) else f"it is the same game as one of {first}'s"


def _replays(path: str | os.PathLike[str], errors: list[SpeedstatsError]) -> Iterator[Row]:
    def originals() -> Iterator[Original]:
        for found in find_files(path):
            blank = Original(found.path, b"", found.named) if isinstance(found, Found) else None
            for item in unpacking.unpack_file(blank) if blank else [found]:
                if isinstance(item, Original):
                    yield item
                elif isinstance(item, SpeedstatsError):
                    errors.append(item)

    with Workers() as workers:
        for original, contents in examine_all(originals(), workers):
            errors += contents.problems
            name = original.name.encode(errors="replace").decode()
            yield from (s.figures | {"game_key": s.game_key, "file_name": name} for s in contents.sightings)


def _ranked(players: Iterable[Row]) -> list[Row]:
    """The lowest sum leads; equal sums go to the better Expert time, then the better Intermediate."""

    def order(player: Row) -> tuple[float, ...]:
        return tuple(player[key] or np.inf for key in reversed(SCORES))

    players = list(players)
    for player in players:
        if all(player[key] for key in LEVEL_KEYS):
            player["total"] = round(sum(player[key] for key in LEVEL_KEYS), 3)
    players.sort(key=order)
    ranks: dict[tuple[float, ...], int] = {}
    for position, player in enumerate(players, 1):
        player["rank"] = ranks.setdefault(order(player), position) if player["total"] else None
    return players
