"""Where a table that a person made could be misread."""

import re
from statistics import median

from speedstats.errors import FormatError, quoted
from speedstats.formats.histories.layouts import Layout
from speedstats.formats.histories.model import HistoryOptions, HistoryRow
from speedstats.formats.tables import Row, Table, word

_TIME_OF_DAY = re.compile(r"(?:[01]?\d|2[0-3]):[0-5]\d")
_AT_NIGHT = re.compile(r"0?[0-4]:[0-5]\d")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_MINUTES = re.compile(r"\bmin(?:ute[ns]?|s)?\b|分钟")
_SLOWEST_MEDIAN_S = 20 * 60
# About half of the fastest wins known.
_FASTEST_WIN_S = {"intermediate": 3, "expert": 13}


def _unused(table: Table, layout: Layout) -> dict[int, str]:
    used = set(layout.columns.values())
    return {n: heading for n, heading in enumerate(table.header.cells[:256]) if heading and n not in used}


def _all_are(shape: re.Pattern[str], table: Table, index: int) -> bool:
    cells = list(filter(None, table.column(index)))
    return bool(cells) and all(map(shape.fullmatch, cells))


def of_time_column(table: Table, layout: Layout, options: HistoryOptions) -> list[str]:
    """Refuses times that read two ways. Where one way is far more likely, it only warns."""
    if (index := layout.columns.get("time_s")) is None:
        return []
    heading, place = table.header.cells[index], f"line {table.header.line}"
    if _MINUTES.search(word(heading)) and any(map(_NUMBER.fullmatch, table.column(index))):
        raise FormatError(
            f"{quoted(heading)} is in minutes, where 1.30 may be 78 or 90 seconds",
            "write the times in seconds, or like 1:30",
            place=place,
        )
    if "time_s" not in options.columns and _all_are(_TIME_OF_DAY, table, index):
        for other, name in _unused(table, layout).items():
            if _all_are(_NUMBER, table, other):
                doubt = FormatError(
                    f"{quoted(heading)} may be the time of day, and {quoted(name)} the game's time",
                    "say which is the game's with --column time_s=HEADING",
                    place=place,
                )
                if _all_are(_AT_NIGHT, table, index):
                    return [str(doubt)]
                raise doubt
    return []


def of_times(rows: list[HistoryRow], header: Row, layout: Layout) -> list[str]:
    """Warnings of times that no player could believe."""
    found = []
    wins = [row for row in rows if row.figures["result"] == "won" and row.figures["level"] != "custom"]
    by_level: dict[str, list[float]] = {}
    for row in wins:
        by_level.setdefault(row.figures["level"], []).append(row.figures["time_s"])
    slowest = max(map(median, by_level.values()), default=0)
    if slowest > _SLOWEST_MEDIAN_S:
        heading = header.cells[layout.columns.get("time_s", layout.columns.get("time_ms", 0))]
        found.append(_too_slow(heading, slowest, [row.figures["time_s"] for row in wins]))
    if fast := next(filter(_is_too_fast, wins), None):
        found.append(
            f"line {fast.line}: a win in {fast.figures['time_s']:g} s is too fast for its level; "
            "check that the row is a game, that it was won, and that its time is in seconds"
        )
    return found


def _too_slow(heading: str, usual_s: float, times_s: list[float]) -> str:
    minutes = round(usual_s / 60)
    if 2 * sum(time_s % 60 == 0 for time_s in times_s) > len(times_s):
        return (
            f"a usual win here takes {minutes} minutes, so a spreadsheet may have taken a time like 0:58 "
            f"for hours and minutes; write the times under {quoted(heading)} in seconds"
        )
    return (
        f"a usual win here takes {minutes} minutes, so the times may be in milliseconds; "
        f"if they are, import again with --column time_ms={quoted(heading, 100)}"
    )


def _is_too_fast(win: HistoryRow) -> bool:
    least_s = _FASTEST_WIN_S.get(win.figures["level"], 0)
    return bool(win.figures["game_mode"] == "standard" and win.figures["time_s"] < least_s)


def of_columns(table: Table, layout: Layout) -> list[str]:
    found = []
    if unused := _unused(table, layout):
        wins = "" if layout.columns.keys() & {"result", "bbbv_solved"} else ", and rows count as wins"
        found.append(
            f"the columns {quoted(', '.join(unused.values()), 120)} are not used{wins}; "
            "--column KEY=HEADING names one, as in result=Outcome"
        )
    if "bbbv" not in layout.columns:
        found.append("with no 3BV these games are not rankable; give --all to bests, progress and report")
    return found
