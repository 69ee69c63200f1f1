"""The times that a player brings to a ranking, and those that its rules leave out."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Literal

from speedstats.errors import UsageError, one_of, quoted
from speedstats.formats.rankings import LEVEL_KEYS
from speedstats.formats.tables import CellError, seconds
from speedstats.game.levels import level_title, parse_level, ranked_levels
from speedstats.language import message
from speedstats.metrics.rates import unrankable_code

if TYPE_CHECKING:
    import pyarrow as pa

Figures = Mapping[str, Any]

WIN_COLUMNS = ["id", "player", "level", "result", "time_s", "bbbv", "game_mode", "play_style", "rankable"]
_RULED = itemgetter("result", "time_s", "level", "bbbv", "game_mode")

BrokenRule = Literal["unrankable", "not_nf", "other_beginner"]
RemarkCode = Literal[
    "odd_order",
    "uses_9x9",
    "unused_9x9",
    "name_not_found",
    "listed_by_name",
    "listed_by_times",
    "table_has_no_total",
    "no_total",
    "levels_among_listed",
]


@dataclass(frozen=True)
class Remark:
    """Something to know about a standing, and what it concerns."""

    code: RemarkCode | BrokenRule
    names: Sequence[str] = ()
    levels: Sequence[str] = ()
    games: Sequence[Figures] = ()
    """Those that break the rule, the fastest first."""


@dataclass(frozen=True)
class Entrant:
    times: dict[str, float]
    """By the ranking's own names for the levels."""
    names: tuple[str, ...] = ()
    remarks: list[Remark] = field(default_factory=list)
    played: bool = False
    """The times are from stored games, so a row with the very same three is this player's."""


def from_times(times: Sequence[float | str | None] | Mapping[str, float | str | None]) -> Entrant:
    """Beginner, Intermediate and Expert; None or `-` for a level with no time."""
    if isinstance(times, str | bytes) or (not isinstance(times, Mapping) and len(times) != len(LEVEL_KEYS)):
        raise UsageError(
            message("three times are needed"),
            message("give Beginner, Intermediate and Expert, and write - for a level with no time"),
        )
    given = times.items() if isinstance(times, Mapping) else zip(LEVEL_KEYS, times, strict=True)
    found = {parse_level(level): _time(time) for level, time in given if time not in (None, "-")}
    if odd := found.keys() - set(LEVEL_KEYS):
        cause = message("a ranking has no {level} time", level=message(level_title(odd.pop())))
        raise UsageError(cause, one_of(LEVEL_KEYS))
    in_order = [found[key] for key in LEVEL_KEYS if key in found]
    return Entrant(found, remarks=[] if in_order == sorted(in_order) else [Remark("odd_order")])


def _time(time: object) -> float:
    try:
        if value := round(seconds(str(time)), 3):
            return value
    except CellError:
        pass
    raise UsageError(
        message("{text} is not a time", text=quoted(time)), message("write it in seconds, like 38.39")
    )


def broken_rule(run: Figures, levels: Mapping[str, str], *, nf: bool) -> BrokenRule | None:
    if unrankable_code(*_RULED(run)):
        return "unrankable"
    if nf and run["play_style"] != "NF":
        return "not_nf"
    return None if run["level"] in levels else "other_beginner"


def from_run(run: Figures, *, nf: bool, beginner: str) -> Entrant:
    levels = ranked_levels(beginner)
    names = (run["player"],) if run["player"] else ()
    if rule := broken_rule(run, levels, nf=nf):
        return Entrant({}, names, [Remark(rule, games=[run])])
    remarks = [Remark("uses_9x9")] if run["level"] == "beginner_9x9" else []
    return Entrant({levels[run["level"]]: run["time_s"]}, names, remarks)


def from_runs(runs: pa.Table, *, nf: bool, beginner: str) -> Entrant:
    """The best time on each level that the ranking's rules accept."""
    from speedstats.library import queries
    from speedstats.library.schema import is_in

    wins = runs.select(WIN_COLUMNS).filter(is_in(runs["result"], ["won"]))
    bests = queries.best_times(wins.filter(is_in(wins["play_style"], ["NF"])) if nf else wins)
    levels = ranked_levels(beginner)
    times = {key: bests[level]["time_s"] for level, key in levels.items() if level in bests}
    remarks = [Remark("uses_9x9")] if "beginner_9x9" in levels.keys() & bests.keys() else []
    for level, key in levels.items():
        alike: dict[tuple[BrokenRule, str | None], list[Figures]] = {}
        for win in _faster(wins.filter(is_in(wins["level"], [level])), times.get(key, math.inf)):
            if rule := broken_rule(win, levels, nf=nf):
                alike.setdefault((rule, unrankable_code(*_RULED(win))), []).append(win)
        remarks += [Remark(rule, levels=[key], games=games) for (rule, _), games in alike.items()]
    if "beginner" not in times and "beginner_9x9" in bests:
        remarks.append(Remark("unused_9x9"))
    return Entrant(times, tuple(queries.names(runs)), remarks, played=True)


def _faster(wins: pa.Table, time_s: float) -> Iterator[Figures]:
    in_order = (win for batch in wins.sort_by("time_s").to_batches(200) for win in batch.to_pylist())
    return takewhile(lambda win: (win["time_s"] or 0) < time_s, in_order)
