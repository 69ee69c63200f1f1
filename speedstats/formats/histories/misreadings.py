"""Where a table that a person made could be misread."""

import re
from statistics import median

from speedstats.errors import FormatError, quoted
from speedstats.formats.histories.layouts import Layout
from speedstats.formats.histories.model import HistoryOptions, HistoryRow
from speedstats.formats.tables import Row, TextTable, word
from speedstats.language import joined, message

_TIME_OF_DAY = re.compile(r"(?:[01]?\d|2[0-3]):[0-5]\d")
_AT_NIGHT = re.compile(r"0?[0-4]:[0-5]\d")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_MINUTES = re.compile(r"\bmin(?:ute[ns]?|s)?\b|分钟")
_SLOWEST_MEDIAN_S = 20 * 60
# About half of the fastest wins known.
_FASTEST_WIN_S = {"intermediate": 3, "expert": 13}


def _unused(table: TextTable, layout: Layout) -> dict[int, str]:
    used = set(layout.columns.values())
    return {n: heading for n, heading in enumerate(table.header.cells[:256]) if heading and n not in used}


def _all_are(shape: re.Pattern[str], table: TextTable, index: int) -> bool:
    cells = list(filter(None, table.column(index)))
    return bool(cells) and all(map(shape.fullmatch, cells))


def of_time_column(table: TextTable, layout: Layout, options: HistoryOptions) -> list[str]:
    """Refuses times that read two ways. Where one way is far more likely, it only warns."""
    if (index := layout.columns.get("time_s")) is None:
        return []
    heading, place = table.header.cells[index], message("line {line}", line=table.header.line)
    if _MINUTES.search(word(heading)) and any(map(_NUMBER.fullmatch, table.column(index))):
        raise FormatError(
            message("{heading} is in minutes, so 1.30 may mean 78 or 90 seconds", heading=quoted(heading)),
            message("write the times in seconds, or like 1:30"),
            place=place,
        )
    if "time_s" not in options.columns and _all_are(_TIME_OF_DAY, table, index):
        for other, name in _unused(table, layout).items():
            if _all_are(_NUMBER, table, other):
                doubt = FormatError(
                    message(
                        "{heading} may be the time of day, and {other} may be the game's time",
                        heading=quoted(heading),
                        other=quoted(name),
                    ),
                    message("say which column has the game's time").settled_by(
                        "columns", key="time_s", heading="HEADING"
                    ),
                    place=place,
                )
                if _all_are(_AT_NIGHT, table, index):
                    return [doubt.line]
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
        warning = message(
            "a win in {time:g} s is too fast for its level; "
            "check that the row is a won game, and that its time is in seconds",
            time=fast.figures["time_s"],
        )
        found.append(joined(": ", message("line {line}", line=fast.line), warning))
    return found


def _too_slow(heading: str, usual_s: float, times_s: list[float]) -> str:
    minutes = round(usual_s / 60)
    if 2 * sum(time_s % 60 == 0 for time_s in times_s) > len(times_s):
        return message(
            "a usual win here takes {minutes} minutes, so a spreadsheet may have read a time like 0:58 "
            "as hours and minutes; write the times under {heading} in seconds",
            minutes=minutes,
            heading=quoted(heading),
        )
    return message(
        "a usual win here takes {minutes} minutes, so the times may be in milliseconds; "
        "if they are, import the file again and say so",
        minutes=minutes,
    ).settled_by("columns", key="time_ms", heading=heading[:100])


def _is_too_fast(win: HistoryRow) -> bool:
    least_s = _FASTEST_WIN_S.get(win.figures["level"], 0)
    return bool(win.figures["game_mode"] == "standard" and win.figures["time_s"] < least_s)


def of_columns(table: TextTable, layout: Layout) -> list[str]:
    found: list[str] = []
    if unused := _unused(table, layout):
        headings = quoted(", ".join(unused.values()), 120)
        if layout.columns.keys() & {"result", "bbbv_solved"}:
            warning = message(
                "the columns {headings} are not used; you can say what a column holds", headings=headings
            )
            found.append(warning.settled_by("columns", key="KEY", heading="HEADING"))
        else:
            warning = message(
                "the columns {headings} are not used, and all rows count as wins; "
                "if a column says won or lost, say which one",
                headings=headings,
            )
            found.append(warning.settled_by("columns", key="result", heading="HEADING"))
    if "bbbv" not in layout.columns:
        warning = message(
            "these games have no 3BV, so they are not rankable; "
            "to see them in your bests, progress and report, count all wins"
        )
        found.append(warning.settled_by("all_wins"))
    return found
