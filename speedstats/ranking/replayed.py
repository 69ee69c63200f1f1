"""A ranking made from replays, by their replayed times and not their claims."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from speedstats.analysis.intake import Original, examine_all
from speedstats.errors import SpeedstatsError
from speedstats.formats.finding import Found, find_files
from speedstats.formats.rankings import LEVEL_KEYS, SCORES
from speedstats.formats.spreadsheet import write_csv
from speedstats.library import Library, queries, schema, unpacking
from speedstats.library.library import UNNAMED_RIVAL
from speedstats.library.schema import Row
from speedstats.ranking.entrant import BrokenRule, broken_rule, name_key, ranked_levels
from speedstats.workers import Workers

Reason = BrokenRule | Literal["no_name", "same_game"]


@dataclass(frozen=True)
class TurnedDown:
    game: Row
    player: str | None
    code: Reason
    first: str | None
    """The first player who has this game."""


@dataclass(frozen=True)
class Leaderboard:
    players: list[Row]
    """In order: `rank`, `name`, the three levels and `total`. A player who lacks a level has no rank,
    unless all played one and the same.
    """
    left_out: list[TurnedDown]
    errors: list[SpeedstatsError]

    @property
    def turned_down(self) -> list[Row]:
        """`file`, `player`, `time_s` and `why`, which is in English."""
        from speedstats.wording.ranking import why_turned_down_in_english as why

        return [
            {"file": r.game["file_name"], "player": r.player, "time_s": r.game["time_s"], "why": why(r)}
            for r in self.left_out
        ]

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save it as a CSV that `rank` reads."""
        keys = ("rank", "name", *SCORES)
        write_csv(
            path, [key.title() for key in keys], ([player[key] for key in keys] for player in self.players)
        )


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
    chosen = queries.Filters.of(filters)
    tables = [
        source.select(chosen)
        if isinstance(source, Library)
        else queries.select(schema.to_table(list(_replays(source, errors))), chosen)
        for source in sources or (Library(),)
    ]
    runs = [run for table in tables for run in table.filter(table["game_key"].is_valid()).to_pylist()]
    runs.sort(key=lambda run: run["started_at"] or datetime.max)
    names = {name_key(spelling): name for spelling, name in (aliases or {}).items()}
    levels = ranked_levels(beginner)
    players: dict[str, Row] = {}
    played_by: dict[str, str] = {}
    turned_down = []
    for run in runs:
        name = names.get(name_key(run["player"] or ""), run["player"] or "")
        name = "" if name == UNNAMED_RIVAL else name
        first = played_by.setdefault(run["game_key"], name) if name else None
        if code := _why_turned_down(run, levels, name, first):
            turned_down.append(TurnedDown(run, name or None, code, first))
            continue
        player = players.setdefault(name_key(name), {"rank": None, "name": name, **dict.fromkeys(SCORES)})
        key = levels[run["level"]]
        player[key] = min(player[key] or run["time_s"], run["time_s"])
    return Leaderboard(_ranked(players.values()), turned_down, errors)


def _why_turned_down(run: Row, levels: Mapping[str, str], name: str, first: str | None) -> Reason | None:
    if rule := broken_rule(run, levels, nf=False):
        return rule
    if first is None:
        return "no_name"
    return None if name_key(first) == name_key(name) else "same_game"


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
            yield from (s.figures | {"game_key": s.game_key, "file_name": name} for s in contents.accounts)


def _ranked(players: Iterable[Row]) -> list[Row]:
    """The lowest sum leads; equal sums go to the better Expert time, then the better Intermediate."""

    def order(player: Row) -> tuple[float, ...]:
        return tuple(player[key] or math.inf for key in reversed(SCORES))

    players = list(players)
    for player in players:
        if all(player[key] for key in LEVEL_KEYS):
            player["total"] = round(sum(player[key] for key in LEVEL_KEYS), 3)
    players.sort(key=order)
    one_level = sum(any(player[key] for player in players) for key in LEVEL_KEYS) == 1
    ranks: dict[tuple[float, ...], int] = {}
    for position, player in enumerate(players, 1):
        player["rank"] = ranks.setdefault(order(player), position) if player["total"] or one_level else None
    return players
