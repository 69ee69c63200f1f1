"""The times that a player brings to a ranking, and those that its rules leave out."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from speedstats.analysis.summary import counted, seconds
from speedstats.errors import UsageError, quoted
from speedstats.formats.rankings import LEVEL_KEYS
from speedstats.formats.tables import CellError
from speedstats.formats.tables import seconds as parse_seconds
from speedstats.game.levels import level_title, parse_level
from speedstats.metrics.rates import unrankable_code, why_not_rankable

if TYPE_CHECKING:
    import pyarrow as pa

Figures = Mapping[str, Any]

WIN_COLUMNS = ["id", "player", "level", "result", "time_s", "bbbv", "game_mode", "play_style", "rankable"]
_RULED = itemgetter("result", "time_s", "level", "bbbv", "game_mode")
_LIST_RULES = {
    "not_nf": "this is an NF list, and the game is not known to be NF",
    "other_beginner": "8x8 and 9x9 are never mixed (--beginner chooses which counts)",
}


@dataclass(frozen=True)
class Entrant:
    times: dict[str, float]
    """By the ranking's own names for the levels."""
    names: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)
    played: bool = False
    """The times are from stored games, so a row with the very same three is this player's."""


def name_key(name: str) -> str:
    """What two spellings of one name share. Only a Latin letter's accent is dropped: バ is not ハ."""
    if not name.isascii():
        name = re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", name))
    return " ".join(name.casefold().split())


def from_times(times: Sequence[float | str | None] | Mapping[str, float | str | None]) -> Entrant:
    """Beginner, Intermediate and Expert; None or `-` for a level with no time."""
    if isinstance(times, str | bytes) or (not isinstance(times, Mapping) and len(times) != len(LEVEL_KEYS)):
        raise UsageError("three times are needed", "give Beginner, Intermediate and Expert, with - for none")
    given = times.items() if isinstance(times, Mapping) else zip(LEVEL_KEYS, times, strict=True)
    found = {parse_level(level): _time(time) for level, time in given if time not in (None, "-")}
    if odd := found.keys() - set(LEVEL_KEYS):
        raise UsageError(f"a ranking has no {level_title(odd.pop())} time", f"use {', '.join(LEVEL_KEYS)}")
    in_order = [found[key] for key in LEVEL_KEYS if key in found]
    doubt = "A larger board has a shorter time here; the order is Beginner, Intermediate, Expert."
    return Entrant(found, notes=[doubt] * (in_order != sorted(in_order)))


def _time(time: object) -> float:
    try:
        if value := round(parse_seconds(str(time)), 3):
            return value
    except CellError:
        pass
    raise UsageError(f"{quoted(time)} is not a time", "write it in seconds, like 38.39")


def ranked_levels(beginner: str) -> dict[str, str]:
    """Each level that counts, and the ranking's name for it."""
    if (level := parse_level(beginner)) not in ("beginner", "beginner_9x9"):
        raise UsageError(f"{quoted(beginner)} is not a Beginner board", "use 8x8 or 9x9")
    return dict(zip((level, *LEVEL_KEYS[1:]), LEVEL_KEYS, strict=True))


def _left_out_code(run: Figures, levels: Mapping[str, str], *, nf: bool) -> str | None:
    if code := unrankable_code(*_RULED(run)):
        return code
    if nf and run["play_style"] != "NF":
        return "not_nf"
    return None if run["level"] in levels else "other_beginner"


def why_left_out(run: Figures, levels: Mapping[str, str], *, nf: bool) -> str | None:
    code = _left_out_code(run, levels, nf=nf)
    return code and _LIST_RULES.get(code, why_not_rankable(*_RULED(run)))


def from_run(run: Figures, *, nf: bool, beginner: str) -> Entrant:
    levels = ranked_levels(beginner)
    names = (run["player"],) if run["player"] else ()
    if why := why_left_out(run, levels, nf=nf):
        return Entrant({}, names, [f"Left out: this {seconds(run['time_s'])} s game, as {why}."])
    return Entrant({levels[run["level"]]: run["time_s"]}, names, _nine_by_nine(run["level"]))


def _nine_by_nine(level: str) -> list[str]:
    return ["Beginner is your 9x9 time, which rankings of 8x8 would not accept."] * (level == "beginner_9x9")


def from_runs(runs: pa.Table, *, nf: bool, beginner: str) -> Entrant:
    """The best time on each level that the ranking's rules accept."""
    from speedstats.library import queries
    from speedstats.library.schema import is_in

    wins = runs.select(WIN_COLUMNS).filter(is_in(runs["result"], ["won"])).sort_by("time_s")
    times, notes = {}, []
    for level, key in (levels := ranked_levels(beginner)).items():
        batches = wins.filter(is_in(wins["level"], [level])).to_batches(200)
        faster: dict[str, list[Figures]] = {}
        for run in (run for batch in batches for run in batch.to_pylist()):
            if (code := _left_out_code(run, levels, nf=nf)) is None:
                times[key] = run["time_s"]
                notes += _nine_by_nine(level)
                break
            faster.setdefault(code, []).append(run)
        notes += [_left_out(alike, levels, nf=nf) for alike in faster.values()]
    if "beginner" not in times and "beginner_9x9" in queries.best_times(wins):
        notes.append("Left out: your 9x9 wins, as Beginner is 8x8 in rankings. --beginner 9x9 uses them.")
    return Entrant(times, tuple(queries.names(runs)), notes, played=True)


def _left_out(wins: list[Figures], levels: Mapping[str, str], *, nf: bool) -> str:
    """A line about the fastest of the wins that break one rule."""
    best, why = wins[0], why_left_out(wins[0], levels, nf=nf)
    ending = f"; so too {counted(len(wins) - 1, 'other win')}." if len(wins) > 1 else "."
    return f"Left out: {level_title(best['level'])} {seconds(best['time_s'])} s, as {why}{ending}"
