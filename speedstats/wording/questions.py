"""The questions about a table that can be read in several ways."""

from collections.abc import Callable
from typing import Any

from speedstats.language import N_, _
from speedstats.library.questions import Answer, Question, Topic
from speedstats.library.schema import Row
from speedstats.wording.names import level_name
from speedstats.wording.numbers import UNKNOWN, day, seconds
from speedstats.wording.run import result_name

_QUESTIONS: dict[Topic, str] = {
    "encoding": N_("Which text looks right?"),
    "time_s": N_("Which column has the game's time?"),
    "level": N_("Which level are these games?"),
    "day_first": N_("Which dates are right?"),
    "time_ms": N_("Are these times in seconds or in milliseconds?"),
    "result": N_("Does a column say won or lost?"),
}
_AS_IT_IS: dict[Topic, str] = {
    "time_s": N_("The times as they are here"),
    "level": N_("Leave out the rows with no level"),
    "day_first": N_("The year is first"),
    "time_ms": N_("Seconds"),
    "result": N_("No, all these games are wins"),
}
_ENCODINGS = {
    "gb18030": N_("Simplified Chinese"),
    "big5": N_("Traditional Chinese"),
    "cp932": N_("Japanese"),
    "cp949": N_("Korean"),
    "cp1252": N_("Western European"),
    "cp1250": N_("Central European"),
    "cp1251": N_("Cyrillic"),
}
_HEADINGS = {
    "text": N_("Text"),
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


def asked(question: Question) -> str:
    return _(_QUESTIONS[question.topic])


def label(question: Question, answer: Answer) -> str:
    topic, value = question.topic, answer.value
    if value is None:
        return _(_AS_IT_IS[topic])
    if isinstance(value, bool):
        return _("The day is first") if value else _("The month is first")
    if topic == "encoding":
        return _(_ENCODINGS[value])
    if topic == "level":
        return level_name(value)
    return _("Milliseconds") if topic == "time_ms" else _("The column {heading}").format(heading=value)


def preview(question: Question, answer: Answer) -> tuple[list[str], list[list[str]]]:
    """The headings and the cells of an answer's rows."""
    keys = [key for key in _HEADINGS if any(key in row for row in answer.rows)]
    if question.topic != "result" and all(row.get("result") == "won" for row in answer.rows):
        keys.remove("result")
    return [_(_HEADINGS[key]) for key in keys], [[_cell(row, key) for key in keys] for row in answer.rows]


def _cell(row: Row, key: str) -> str:
    return _WRITERS.get(key, str)(row[key]) if key in row else UNKNOWN
