"""Where a table that a person made could be misread."""

import re

from speedstats.errors import FormatError, quoted
from speedstats.formats.histories.layouts import Layout
from speedstats.formats.histories.model import HistoryOptions
from speedstats.formats.tables import Table, word

_TIME_OF_DAY = re.compile(r"(?:[01]?\d|2[0-3]):[0-5]\d")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_MINUTES = re.compile(r"\bmin(?:ute[ns]?|s)?\b|分钟")


def _unused(table: Table, layout: Layout) -> dict[int, str]:
    used = set(layout.columns.values())
    return {n: heading for n, heading in enumerate(table.header.cells[:256]) if heading and n not in used}


def _all_are(shape: re.Pattern[str], table: Table, index: int) -> bool:
    cells = list(filter(None, table.column(index)))
    return bool(cells) and all(map(shape.fullmatch, cells))


def check_time_column(table: Table, layout: Layout, options: HistoryOptions) -> None:
    if (index := layout.columns.get("time_s")) is None:
        return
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
                raise FormatError(
                    f"{quoted(heading)} may be the time of day, and {quoted(name)} the game's time",
                    "say which is the game's with --column time_s=HEADING",
                    place=place,
                )


def warnings(table: Table, layout: Layout) -> list[str]:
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
