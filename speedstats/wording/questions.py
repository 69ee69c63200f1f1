"""The questions about a table that can be read in several ways."""

from collections.abc import Callable
from typing import Any

from speedstats.formats.histories.model import Topic
from speedstats.language import N_, _
from speedstats.library.schema import Row
from speedstats.wording.names import level_name
from speedstats.wording.numbers import UNKNOWN, day, seconds
from speedstats.wording.run import result_name

_QUESTIONS: dict[Topic, str] = {
    "sheet": N_("Does this sheet list your games?"),
    "time_s": N_("Which column has the game's time?"),
    "level": N_("Which level are these games?"),
    "dates": N_("Which dates are right?"),
    "result": N_("Does a column say won or lost?"),
    "unit": N_("Which times are right?"),
    "odd_rows": N_("Are these rows right?"),
}
_HEADINGS = {
    "started_at": N_("Date"),
    "level": N_("Level"),
    "time_s": N_("Time"),
    "result": N_("Result"),
    "bbbv": N_("3BV"),
    "player": N_("Name"),
}
_WRITERS: dict[str, Callable[[Any], str]] = {
    "started_at": day,
    "level": level_name,
    "time_s": seconds,
    "result": result_name,
}


def asked(topic: Topic) -> str:
    return _(_QUESTIONS[topic])


def preview(rows: list[Row], *, with_result: bool = False) -> tuple[list[str], list[list[str]]]:
    """The headings and the cells of a few games."""
    keys = [key for key in _HEADINGS if any(key in row for row in rows)]
    if rows and not with_result and all(row.get("result") == "won" for row in rows):
        keys.remove("result")
    return [_(_HEADINGS[key]) for key in keys], [[_cell(row, key) for key in keys] for row in rows]


def _cell(row: Row, key: str) -> str:
    return _WRITERS.get(key, str)(row[key]) if key in row else UNKNOWN
