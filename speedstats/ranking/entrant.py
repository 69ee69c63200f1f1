"""The times that a player brings to a ranking, and those that its rules leave out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from speedstats.analysis.summary import counted, seconds
from speedstats.errors import UsageError, quoted
from speedstats.formats.rankings import LEVEL_KEYS
from speedstats.formats.tables import CellError
from speedstats.formats.tables import seconds as parse_seconds
from speedstats.game.levels import level_title, parse_level
from speedstats.metrics.rates import why_not_rankable

if TYPE_CHECKING:
    import pyarrow as pa

Figures = Mapping[str, Any]

WIN_COLUMNS = ["id", "player", "level", "result", "time_s", "bbbv", "game_mode", "play_style", "rankable"]


@dataclass(frozen=True)
class Entrant:
    times: dict[str, float]
    """By the ranking's own names for the levels."""
    names: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)
    played: bool = False
    """The times are from stored games, so a row with the very same three is this player's."""


def from_times(times: Sequence[float | str | None] | Mapping[str, float | str | None]) -> Entrant:
    """Beginner, Intermediate and Expert; None or `-` for a level with no time."""
    if not isinstance(times, Mapping) and len(times) != len(LEVEL_KEYS):
        raise UsageError("three times are needed", "give Beginner, Intermediate and Expert, with - for none")
    given = times.items() if isinstance(times, Mapping) else zip(LEVEL_KEYS, times, strict=True)
    return Entrant({parse_level(level): _time(time) for level, time in given if time not in (None, "-")})


def _time(time: object) -> float:
    try:
        if value := round(parse_seconds(str(time)), 3):
            return value
    except CellError:
        pass
    raise UsageError(f"{quoted(time)} is not a time", "write it in seconds, like 38.39")


def beginner_level(beginner: str) -> str:
    if (level := parse_level(beginner)) not in ("beginner", "beginner_9x9"):
        raise UsageError(f"{quoted(beginner)} is not a Beginner board", "use 8x8 or 9x9")
    return level


def why_left_out(run: Figures, *, nf: bool) -> str | None:
    why = why_not_rankable(run["result"], run["time_s"], run["level"], run["bbbv"], run["game_mode"])
    if why is None and nf and run["play_style"] != "NF":
        return "this is an NF list, and the game is not known to be NF"
    return why


def from_run(run: Figures, *, nf: bool, beginner: str) -> Entrant:
    why = why_left_out(run, nf=nf)
    levels = dict(zip((beginner_level(beginner), *LEVEL_KEYS[1:]), LEVEL_KEYS, strict=True))
    if why is None and run["level"] not in levels:
        why = "8x8 and 9x9 are never mixed (--beginner chooses which counts)"
    names = (run["player"],) if run["player"] else ()
    if why:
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
    for level, key in zip((beginner_level(beginner), *LEVEL_KEYS[1:]), LEVEL_KEYS, strict=True):
        batches = wins.filter(is_in(wins["level"], [level])).to_batches(200)
        faster: list[tuple[float, str]] = []
        for run in (run for batch in batches for run in batch.to_pylist()):
            if (why := why_left_out(run, nf=nf)) is None:
                times[key] = run["time_s"]
                notes += _nine_by_nine(level)
                break
            faster.append((run["time_s"], why))
        notes += _left_out(level, faster)
    if "beginner" not in times and "beginner_9x9" in queries.best_times(wins):
        notes.append("Left out: your 9x9 wins, as Beginner is 8x8 in rankings. --beginner 9x9 uses them.")
    return Entrant(times, tuple(queries.names(runs)), notes, played=True)


def _left_out(level: str, faster: list[tuple[float, str]]) -> list[str]:
    """A line for each reason, about the fastest win that it applies to."""
    by_reason: dict[str, list[tuple[float, str]]] = {}
    for time_s, why in faster:
        by_reason.setdefault("3BV" if why.startswith("3BV") else why, []).append((time_s, why))
    return [
        f"Left out: {level_title(level)} {seconds(wins[0][0])} s, as {wins[0][1]}"
        + (f"; so too {counted(len(wins) - 1, 'other win')}." if len(wins) > 1 else ".")
        for wins in by_reason.values()
    ]
