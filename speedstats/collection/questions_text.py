"""The questions about a table that can be read in several ways."""

from collections.abc import Callable
from typing import Any

from speedstats.formats.histories.columns import AMOUNTS, COUNTS
from speedstats.formats.histories.model import Topic
from speedstats.language import N_, _, joined
from speedstats.library.questions import Question
from speedstats.library.schema import Row
from speedstats.metrics.columns import COLUMNS
from speedstats.replay.text import result_name
from speedstats.ui.names import level_name
from speedstats.ui.numbers import UNKNOWN, day, seconds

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
_OTHER_COLUMNS = {
    "clock": N_("Time of day at the start"),
    "ended_at": N_("Time of day at the end"),
    "time_ms": N_("Time in milliseconds"),
    "nf": N_("No flags (NF)"),
    "year": N_("Year"),
    "month": N_("Month"),
    "day": N_("Day"),
    "hour": N_("Hour of the day"),
    "minute": N_("Minute of the hour"),
    "second": N_("Second of the minute"),
}
_ENCODINGS = {
    "utf-8": N_("Unicode"),
    "gb18030": N_("Simplified Chinese"),
    "big5": N_("Traditional Chinese"),
    "cp932": N_("Japanese"),
    "cp949": N_("Korean"),
    "cp1252": N_("Western European"),
    "cp1250": N_("Central European"),
    "cp1251": N_("Cyrillic"),
    "cp1253": N_("Greek"),
    "cp1254": N_("Turkish"),
}
_WRITERS: dict[str, Callable[[Any], str]] = {
    "started_at": day,
    "level": level_name,
    "time_s": seconds,
    "result": result_name,
}


def asked(topic: Topic) -> str:
    return _(_QUESTIONS[topic])


def cause(question: Question) -> str:
    """Without the remedy, as the answers stand beside it."""
    error = question.doubts[0].error
    return joined(": ", question.table.name, error.place, error.cause)


def column_name(key: str) -> str:
    text = _HEADINGS.get(key) or _OTHER_COLUMNS.get(key)
    return _(text or (COLUMNS[key].label if key in COLUMNS else key))


def column_choices() -> dict[str, str]:
    """What a column can be said to hold, the usual ones first."""
    others = ("play_style", "game_mode", "program", "clicks", "ioe", *COUNTS, *AMOUNTS)
    names = {key: column_name(key) for key in (*_HEADINGS, *others, *_OTHER_COLUMNS)}
    return names | {"time_s": _("The game's time")}


def encodings() -> dict[str, str]:
    return {name: f"{_(text)} ({name})" for name, text in _ENCODINGS.items()}


def preview(rows: list[Row], *, with_result: bool = False) -> tuple[list[str], list[list[str]]]:
    """The headings and the cells of a few games."""
    given = dict.fromkeys(key for row in rows for key in row)
    keys = [key for key in _HEADINGS | given if key in given]
    if rows and not with_result and all(row.get("result") == "won" for row in rows):
        keys.remove("result")
    return [column_name(key) for key in keys], [[_cell(row, key) for key in keys] for row in rows]


def _cell(row: Row, key: str) -> str:
    return _WRITERS.get(key, str)(row[key]) if key in row else UNKNOWN
